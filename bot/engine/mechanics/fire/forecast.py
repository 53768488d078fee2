"""The exact odds of a fire, by carrying every state's probability forward round by round."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby
from math import ceil, gcd

from msgspec import Struct

from bot.engine.mechanics.core.defences import Defences
from bot.engine.model.book import Book
from bot.engine.model.rules import FireRules
from bot.engine.model.state import Actor, Fire

ROUNDS = 10
# For each die that the fire may be on, the chance of each amount of damage survived so far.
_States = dict[int, list[float]]


class Odds(Struct, frozen=True):
    """The chance that each has happened by the end of this round, the next, and so on."""

    out: list[float]
    dropped: list[float] | None


def forecast(
    book: Book,
    actor: Actor,
    fire: Fire,
    round: int,
    smothers: Sequence[int],
    with_secrets: bool = True,
) -> Odds:
    """`smothers` is the steps by which it is smothered in each round, before it burns.

    The two columns are separate questions: the fire's odds assume that its bearer lasts.
    """
    rules, defences = book.fire, Defences(book, actor, with_secrets)
    out, _ = _follow(rules, fire, round, smothers, 1, [0] * rules.ladder[-1])
    if not actor.hp:
        return Odds(out, None)
    faces = range(1, rules.ladder[-1] + 1)
    hits = [defences.after_resistance(rules.damage_type, frozenset(), face)[0] for face in faces]
    life = actor.hp + actor.temp
    if life > ROUNDS * hits[-1]:
        return Odds(out, [0.0] * ROUNDS)
    unit = gcd(*hits)
    _, dropped = _follow(rules, fire, round, smothers, ceil(life / unit), [h // unit for h in hits])
    return Odds(out, dropped)


def _follow(
    rules: FireRules, fire: Fire, round: int, smothers: Sequence[int], life: int, hits: list[int]
) -> tuple[list[float], list[float]]:
    """`hits` is the damage that each face of the Damage Die deals."""
    states: _States = {fire.die: [1.0] + [0.0] * (life - 1)}
    out, dropped, fallen, burns = [], [], 0.0, 0
    for ahead in range(ROUNDS):
        if ahead < len(smothers) and smothers[ahead]:
            states = _moved(rules, states, {-smothers[ahead]: 1.0})
        if ahead or fire.burned != round:
            burns += 1
            alive = _total(states)
            states = {die: _hurt(chances, hits[:die]) for die, chances in states.items()}
            fallen += alive - _total(states)
            states = _moved(rules, states, _spread(rules, fire, burns))
        out.append(1 - _total(states))
        dropped.append(fallen)
    return out, dropped


def _total(states: _States) -> float:
    return sum(map(sum, states.values()))


def _spread(rules: FireRules, fire: Fire, burns: int) -> dict[int, float]:
    """The chance of each step with fuel still left."""
    lasts = 1 - fire.chance[0] / fire.chance[1] if fire.chance else float(burns != fire.fuel)
    return {steps: lasts * n / len(rules.spread) for steps, n in Counter(rules.spread).items()}


def _moved(rules: FireRules, states: _States, moves: dict[int, float]) -> _States:
    after: _States = {}
    for die, chances in states.items():
        for steps, chance in moves.items():
            if chance and (next_die := rules.stepped(die, steps)):
                so_far = after.get(next_die) or [0.0] * len(chances)
                after[next_die] = [a + b * chance for a, b in zip(so_far, chances, strict=True)]
    return after


def _hurt(chances: list[float], hits: list[int]) -> list[float]:
    """One burn. Equally likely hits lie in runs, so each run is one difference of running sums."""
    size, after = len(chances), [0.0] * len(chances)
    sums = [0.0] * (hits[-1] + 1) + list(accumulate(chances))
    for faces, run in groupby(Counter(hits).items(), key=lambda pair: pair[1]):
        amounts, share = [amount for amount, _ in run], faces / len(hits)
        upper = sums[hits[-1] + 1 - amounts[0] :][:size]
        lower = sums[hits[-1] - amounts[-1] :][:size]
        after = [a + (high - low) * share for a, high, low in zip(after, upper, lower, strict=True)]
    return after
