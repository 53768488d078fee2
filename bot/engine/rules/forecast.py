"""The exact odds of a fire, by carrying every state's probability forward round by round."""

from collections import Counter, defaultdict

from msgspec import Struct

from bot.engine.books.rulebook import FireRules
from bot.engine.rules.wounds import felt
from bot.engine.stored.state import Actor, Fire

ROUNDS = 10


class Odds(Struct, frozen=True):
    """The chance that each has happened by the end of this round, the next, and so on."""

    out: list[float]
    dropped: list[float] | None


def forecast(rules: FireRules, actor: Actor, fire: Fire, round: int, smothers: int = 0) -> Odds:
    """`smothers` is the number of rounds, from this one, in which it is smothered before it burns.

    The two columns are separate questions: the fire's odds assume that its bearer lasts.
    """
    out, _ = _follow(rules, actor, fire, round, smothers, None)
    if not actor.hp:
        return Odds(out, None)
    life = actor.hp + actor.temp
    worst = ROUNDS * felt(actor.sheet, rules.damage_type, rules.ladder[-1])[0]
    if life > worst:
        return Odds(out, [0.0] * ROUNDS)
    return Odds(out, _follow(rules, actor, fire, round, smothers, life)[1])


# For each die that the fire may be on, the chance of each amount of life left.
_States = dict[int, dict[int, float]]


def _follow(
    rules: FireRules, actor: Actor, fire: Fire, round: int, smothers: int, life: int | None
) -> tuple[list[float], list[float]]:
    states: _States = {fire.die: {life or 0: 1.0}}
    out, dropped, fallen, burns = [], [], 0.0, 0
    for ahead in range(ROUNDS):
        if ahead < smothers:
            states = _moved(rules, states, {-1: 1.0})
        if ahead or fire.burned != round:
            burns += 1
            if life is not None:
                fallen += _hurt(rules, actor, states)
            states = _moved(rules, states, _spread(rules, fire, burns))
        out.append(1 - sum(sum(lives.values()) for lives in states.values()))
        dropped.append(fallen)
    return out, dropped


def _spread(rules: FireRules, fire: Fire, burns: int) -> dict[int, float]:
    """The chance of each step with fuel still left."""
    lasts = 1 - fire.chance[0] / fire.chance[1] if fire.chance else float(burns != fire.fuel)
    return {steps: lasts * n / len(rules.spread) for steps, n in Counter(rules.spread).items()}


def _moved(rules: FireRules, states: _States, moves: dict[int, float]) -> _States:
    after: _States = defaultdict(lambda: defaultdict(float))
    for die, lives in states.items():
        for steps, chance in moves.items():
            if chance and (next_die := rules.stepped(die, steps)):
                merged = after[next_die]
                for life, weight in lives.items():
                    merged[life] += weight * chance
    return after


def _hurt(rules: FireRules, actor: Actor, states: _States) -> float:
    """Applies one burn to every state, and gives the chance that it was the last straw."""
    fallen = 0.0
    for die, lives in states.items():
        hits = [felt(actor.sheet, rules.damage_type, face)[0] for face in range(1, die + 1)]
        after: dict[int, float] = defaultdict(float)
        for life, weight in lives.items():
            for hit in hits:
                after[life - hit if life > hit else 0] += weight / die
        fallen += after.pop(0, 0.0)
        states[die] = after
    return fallen
