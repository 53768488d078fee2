"""Which effects of an actor's conditions and abilities meet a roll or act, by its tags."""

from collections.abc import Iterable, Iterator, Set

from bot.engine.dice import parse_damage
from bot.engine.mechanics.numbers import Scale
from bot.engine.mechanics.profiles import fits, level_of, profile, total_level
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.effects import (
    BEARER_TAG,
    VERSUS_TAG,
    Armour,
    Bonus,
    Does,
    Effect,
    ExtraDamage,
    Gate,
    RollEffect,
)
from bot.engine.model.events import Reason, Reasons, ref
from bot.engine.model.rules import Condition
from bot.engine.model.state import ActiveCondition, Actor
from bot.engine.refusal import Refusal, listed

_SHOWN = 12


def reasons_for(
    book: Book, actor: Actor | None, tags: Set[str], target: Actor | None = None, sense: str = ""
) -> Reasons:
    """Every effect that meets the roll: the actor's own, then those against the target."""
    own = reasons_of(book, actor, "own", tags, target, sense) if actor else ()
    against = reasons_of(book, target, "against", tags, actor, sense) if target else ()
    return own + against


def reasons_of(
    book: Book, bearer: Actor, on: str, tags: Set[str], other: Actor | None, sense: str = ""
) -> Reasons:
    """The effects on the bearer's "own" roll at `other`, or on other's roll "against" it."""
    known = profile(book, bearer)
    if not known.effect_count:
        return ()
    tags = tags | {BEARER_TAG + trait for trait in known.traits}
    if other:
        tags = tags | {VERSUS_TAG + trait for trait in profile(book, other).traits}
    found: list[Reason] = []
    possible = tags | {"related", "lost-sense"}
    for key, rule in known.conditions.items():
        if effects := _roll_effects(rule.effects, on, possible):
            actives = [bearer.conditions[place] for place in known.givers[key]]
            situations = {_situation(book, rule, active, other, sense) for active in actives}
            tries = [(tags | more, suspended) for more, suspended in situations]
            met = [effect for effect in effects if any(_meets(effect, *each) for each in tries)]
            scale = Scale(book, bearer, total_level(actives))
            found += _from_condition(rule, known.causes.get(key, ()), met, scale)
    found += _from_abilities(book, bearer, known.abilities, on, tags)
    return tuple(dict.fromkeys(filter(_matters, found)))


def _from_condition(
    rule: Condition, causes: Iterable[str], met: list[RollEffect], scale: Scale
) -> Iterator[Reason]:
    through = listed(dict.fromkeys(causes), most=3).replace(" and ", ", ")
    label = f"{rule.label} ({through})" if through else rule.label
    for effect in met:
        if scale.level >= effect.from_level:
            yield _reason(effect, scale, label, rule.noun, rule.secret)


def _situation(
    book: Book, rule: Condition, active: ActiveCondition, other: Actor | None, sense: str
) -> tuple[frozenset[str], bool]:
    """The tags that one source of a condition adds to a roll, and whether it is suspended."""
    related = other and other.id == active.source_id
    lost = sense and rule.sense and sense == book.sense(active.detail or rule.sense)
    return frozenset(["related"] * bool(related) + ["lost-sense"] * bool(lost)), active.suspended


def _from_abilities(
    book: Book, bearer: Actor, abilities: list[Ability], on: str, tags: Set[str]
) -> Iterator[Reason]:
    for ability in abilities:
        for effect in _roll_effects(ability.effects, on, tags):
            if _meets(effect, tags, False) and fits(book, ability.user, bearer):
                scale = Scale(book, bearer, level_of(bearer))
                if scale.level >= effect.from_level:
                    yield _reason(effect, scale, ability.name, noun=True)


def _roll_effects(effects: tuple[Effect, ...], on: str, tags: Set[str]) -> list[RollEffect]:
    """Those that could meet such a roll."""
    return [
        effect
        for effect in effects
        if isinstance(effect, RollEffect) and effect.on == on and not tags.isdisjoint(effect.when)
    ]


def _meets(effect: RollEffect, tags: Set[str], suspended: bool) -> bool:
    return (
        not tags.isdisjoint(effect.when)
        and (not effect.only or not tags.isdisjoint(effect.only))
        and tags.isdisjoint(effect.unless)
        and not (effect.situational and suspended)
    )


def _reason(
    effect: RollEffect, scale: Scale, label: str, noun: bool, secret: bool = False
) -> Reason:
    amount, dice = scale.level if isinstance(effect, Gate) else 0, ""
    if isinstance(effect, Bonus | ExtraDamage | Armour):
        formula = parse_damage(scale.dice(effect.amount) or "0")
        plain = not formula.random and "[" not in formula.text
        amount, dice = (formula.most, "") if plain else (0, formula.text)
    return Reason(effect.kind, ref(scale.actor), label, effect.note, amount, dice, noun, secret)


def _matters(reason: Reason) -> bool:
    return reason.does not in ("bonus", "damage") or bool(reason.amount or reason.dice)


def with_effect(reasons: Reasons, *kinds: Does) -> Reasons:
    """The reasons whose effect is of one of these kinds."""
    return tuple([reason for reason in reasons if reason.does in kinds])


def shown(reasons: Reasons) -> Reasons:
    """As many reasons as an event keeps. House rules can make hundreds meet one roll."""
    return reasons[:_SHOWN]


def because(reasons: Reasons) -> str:
    """Such as "Ann is Blind and Grappled"."""
    labels: dict[str, dict[str, None]] = {}
    for reason in reasons:
        if reason.who:
            subject = f"{reason.who.name} {'has' if reason.noun else 'is'}"
            labels.setdefault(subject, {})["hindered" if reason.secret else reason.label] = None
    return "; ".join(f"{subject} {listed(borne, most=6)}" for subject, borne in labels.items())


def refuse_if_forbidden(reasons: Reasons, what: str) -> None:
    if forbidding := with_effect(reasons, "forbid"):
        raise Refusal(f"{what}: {because(forbidding)}. /condition info gives the rule.")


def aim(actor: Actor, target: Actor | None) -> set[str]:
    """The tag of an act that is aimed at someone else."""
    return {"other"} if target and target.id != actor.id else set()
