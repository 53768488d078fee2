"""Which effects of an actor's conditions and abilities meet a roll or act, by its tags."""

from collections.abc import Iterator, Set

from bot.engine.dice import parse_damage
from bot.engine.mechanics.numbers import Scale
from bot.engine.mechanics.profiles import condition_level, fits, level_of, profile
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
from bot.engine.model.state import Actor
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
    if not profile(book, bearer).effect_count:
        return ()
    tags = tags | {BEARER_TAG + trait for trait in profile(book, bearer).traits}
    if other:
        tags = tags | {VERSUS_TAG + trait for trait in profile(book, other).traits}
    found = (
        *_from_conditions(book, bearer, on, tags, other, sense),
        *_from_abilities(book, bearer, on, tags),
    )
    return tuple(dict.fromkeys(filter(_matters, found)))


def _from_conditions(
    book: Book, bearer: Actor, on: str, tags: Set[str], other: Actor | None, sense: str
) -> Iterator[Reason]:
    known, situations = profile(book, bearer), _situations(book, bearer, other, sense)
    # Sorted, so that the order in which conditions came never shows.
    for key, rule in sorted(known.conditions.items()):
        met = [
            effect
            for effect in _roll_effects(rule.effects, on)
            if any(_meets(effect, tags | more, suspended) for more, suspended in situations[key])
        ]
        if not met:
            continue
        through = listed(dict.fromkeys(known.causes.get(key, ())), most=3).replace(" and ", ", ")
        label = f"{rule.label} ({through})" if through else rule.label
        needs_level = rule.levelled or any(isinstance(e, Gate | Bonus | ExtraDamage) for e in met)
        scale = Scale(book, bearer, condition_level(book, bearer, key) if needs_level else 1)
        for effect in met:
            if scale.level >= effect.from_level:
                yield _reason(effect, scale, label, rule.noun, rule.secret)


def _situations(
    book: Book, bearer: Actor, other: Actor | None, sense: str
) -> dict[str, set[tuple[frozenset[str], bool]]]:
    """For each condition and each of its sources: the tags that it adds, and if it is suspended."""
    found: dict[str, set[tuple[frozenset[str], bool]]] = {}
    for active in bearer.conditions:
        related = frozenset({"related"} if other and other.id == active.source_id else ())
        for key, rule in book.implied(active):
            lost = sense and rule.sense and sense == book.sense(active.detail or rule.sense)
            more = related | {"lost-sense"} if lost else related
            found.setdefault(key, set()).add((more, active.suspended))
    return found


def _from_abilities(book: Book, bearer: Actor, on: str, tags: Set[str]) -> Iterator[Reason]:
    for ability in profile(book, bearer).abilities:
        for effect in _roll_effects(ability.effects, on):
            if _meets(effect, tags, False) and fits(book, ability.user, bearer):
                scale = Scale(book, bearer, level_of(bearer))
                if scale.level >= effect.from_level:
                    yield _reason(effect, scale, ability.name, noun=True)


def _roll_effects(effects: tuple[Effect, ...], on: str) -> list[RollEffect]:
    return [effect for effect in effects if isinstance(effect, RollEffect) and effect.on == on]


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
