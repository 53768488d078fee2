"""Which effects of an actor's conditions and abilities apply to a roll or an act.

A roll is described by tags, such as attack and melee. An effect "meets" it if it asks for one of
them. Each that does becomes a Reason, which both changes the roll and explains it.
"""

import re
from collections.abc import Collection, Iterator, Set
from functools import lru_cache

from bot.engine.dice import parse_damage
from bot.engine.mechanics.core.filters import fits, passing_traits
from bot.engine.mechanics.core.levels import level_of, total_level
from bot.engine.mechanics.core.number_effects import additions, total
from bot.engine.mechanics.core.profiles import SITUATIONS, Kinds, RollEffects, profile
from bot.engine.mechanics.core.scaling import Scale
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.effects import (
    AC,
    BEARER_TAG,
    MARKED_TAG,
    TAGS,
    VERSUS_TAG,
    WEAPON_TAG,
    Armour,
    Bonus,
    Does,
    ExtraDamage,
    ExtraSpeed,
    Gate,
    Magic,
    Minimum,
    RollEffect,
    Speed,
    TopSpeed,
)
from bot.engine.model.events import Reason, Reasons, ref
from bot.engine.model.rules import Condition
from bot.engine.model.state import ActiveCondition, Actor
from bot.engine.refusal import Refusal, listed
from bot.engine.text import fold, stem, without_implied, words_of

_SHOWN = 12
# For one source of a condition: the roll's tags with those that it adds, and if it is suspended.
_Case = tuple[frozenset[str], bool]
_Applying = tuple[RollEffect, Scale, RollEffects]  # an effect, its scale and its group


def reasons_for(
    book: Book,
    actor: Actor | None,
    tags: Set[str],
    target: Actor | None = None,
    sense: str = "",
    does: Kinds = (),
) -> Reasons:
    """Every effect that meets the roll: the actor's own, then those against the target."""
    own = reasons_of(book, actor, "own", tags, target, sense, does) if actor else ()
    against = reasons_of(book, target, "against", tags, actor, sense, does) if target else ()
    return own + against


def bans_for(
    book: Book, actor: Actor | None, tags: Set[str], target: Actor | None = None
) -> Reasons:
    """The effects that forbid an act."""
    return reasons_for(book, actor, tags, target, does=("forbid",))


def reasons_of(
    book: Book,
    bearer: Actor,
    on: str,
    tags: Set[str],
    other: Actor | None,
    sense: str = "",
    does: Kinds = (),
) -> Reasons:
    """The effects on the bearer's "own" roll at `other`, or on other's roll "against" it."""
    known = profile(book, bearer)
    effects = known.roll_effects(on, does)
    groups = effects and [g for g in effects if g.needs_parties or not g.when.isdisjoint(tags)]
    if not groups:
        return ()
    tags = _with_parties(book, tags, bearer, other)
    applying: list[_Applying] = []
    for group in groups:
        if group.when.isdisjoint(tags) and group.when.isdisjoint(SITUATIONS):
            continue
        if isinstance(rule := group.owner, Condition):
            actives = [bearer.conditions[place] for place in known.givers[group.key]]
            cases = {
                (_with_situation(book, rule, bearer, a, other, sense, tags), a.suspended)
                for a in actives
            }
            applying += _applying(group, Scale(book, bearer, total_level(rule, actives)), cases)
        elif fits(book, rule.user, bearer):
            applying += _applying(group, Scale(book, bearer, level_of(bearer)), [(tags, False)])
    replaced = [key for e, _, _ in applying if isinstance(e, ExtraDamage) for key in e.instead_of]
    found = (
        _reason(effect, scale, group)
        for effect, scale, group in applying
        if not (group.key in replaced and isinstance(effect, ExtraDamage))
    )
    return tuple(dict.fromkeys(filter(_matters, found)))


def situation_reasons(book: Book, actor: Actor | None, tags: Set[str], does: Kinds) -> Reasons:
    """The book's `range_effects` that meet an attack. They are nobody's, so everyone sees them."""
    waiting = [e for e in book.system.range_effects if e.kind in does and tags & set(e.when)]
    if waiting and actor:
        tags = _with_parties(book, tags, actor, None)
    found = []
    for effect in (each for each in waiting if _meets(each, tags, False)):
        tag = next(each for each in effect.when if each in tags)
        amount, dice = _amount(effect, Scale(book, actor, level_of(actor) if actor else 1))
        found.append(Reason(effect.kind, None, effect.note or TAGS.get(tag, tag), "", amount, dice))
    return tuple(found)


def _with_parties(book: Book, tags: Set[str], bearer: Actor, other: Actor | None) -> frozenset[str]:
    """The roll's tags, with those for the traits of its two parties."""
    own = (BEARER_TAG + trait for trait in passing_traits(bearer))
    found = profile(book, bearer).tags_as_bearer.union(tags, own)
    if not other:
        return found
    theirs = (VERSUS_TAG + trait for trait in passing_traits(other))
    return found.union(profile(book, other).tags_as_opponent, theirs)


def _applying(group: RollEffects, scale: Scale, cases: Collection[_Case]) -> Iterator[_Applying]:
    """Each of the group's effects that applies in any of the cases."""
    for effect in group.effects:
        for tags, suspended in cases:
            if scale.level >= effect.from_level and _meets(effect, tags, suspended):
                yield effect, scale, group
                break


def _with_situation(
    book: Book,
    rule: Condition,
    bearer: Actor,
    active: ActiveCondition,
    other: Actor | None,
    sense: str,
    tags: frozenset[str],
) -> frozenset[str]:
    """The roll's tags, with those that this source of a condition adds."""
    if other and is_source(rule, active, other):
        tags |= {"related"}
    if other and other.conditions:
        source = active.source_id or bearer.id
        marks = (each for each in other.conditions if each.source_id == source)
        tags |= {MARKED_TAG + each.name for each in marks if not _differ_in_detail(each, active)}
    if sense and rule.sense and sense in _lost_senses(book, rule.sense, active.detail):
        tags |= {"lost-sense"}
    if active.detail and _is_with_another_weapon(tags, active.detail):
        tags |= {"other-weapon"}
    return tags


@lru_cache(maxsize=256)
def _lost_senses(book: Book, own: str, detail: str) -> frozenset[str]:
    """Those that the detail lists. A note, such as "darkness", leaves the rule's own lost too."""
    listed = re.split(r",|/|&|\band\b", fold(detail).removeprefix("sense of "))
    named = frozenset(book.sense(each.strip()) for each in listed)
    return named if any(map(book.is_sense, named)) else named | {book.sense(own)}


def is_source(rule: Condition, active: ActiveCondition, actor: Actor) -> bool:
    """Whether the actor gave the condition, or is of the band that did."""
    return actor.id == active.source_id or (
        rule.from_band and bool(active.source) and stem(actor.name) == stem(active.source)
    )


def _differ_in_detail(one: ActiveCondition, other: ActiveCondition) -> bool:
    return bool(one.detail and other.detail) and one.detail != other.detail


def _is_with_another_weapon(tags: Set[str], name: str) -> bool:
    """Whether the roll is with a weapon whose name lacks one of the words of `name`."""
    used = (tag.removeprefix(WEAPON_TAG) for tag in tags if tag.startswith(WEAPON_TAG))
    return any(not words_of(name) <= words_of(each) for each in used)


def _meets(effect: RollEffect, tags: Set[str], suspended: bool) -> bool:
    return (
        not tags.isdisjoint(effect.when)
        and (not effect.only or not tags.isdisjoint(effect.only))
        and tags.isdisjoint(effect.unless)
        and not (effect.situational and suspended)
    )


def _reason(effect: RollEffect, scale: Scale, group: RollEffects) -> Reason:
    rule = group.owner
    if effect.kind == "forbid" and (cause := _condition_behind(rule, scale)):
        # The table can see the condition, but may not know of the ability.
        return Reason("forbid", ref(scale.actor), cause.label, noun=cause.noun, secret=cause.secret)
    noun, secret = rule.noun if isinstance(rule, Condition) else True, rule.secret
    amount, dice = _amount(effect, scale)
    if isinstance(effect, Armour) and effect.plus_magic and scale.actor:
        amount += total(additions(scale.book, scale.actor, AC, gear=False))
    who, innate = ref(scale.actor), not group.key
    return Reason(effect.kind, who, group.label, effect.note, amount, dice, noun, secret, innate)


def _condition_behind(rule: Condition | Ability, scale: Scale) -> Condition | None:
    """The actor's condition that switches this ability on, unless the ability is secret."""
    if isinstance(rule, Condition) or rule.secret or not scale.actor:
        return None
    borne = profile(scale.book, scale.actor).conditions
    return next((borne[name] for name in rule.user.only if name in borne), None)


def _amount(effect: RollEffect, scale: Scale) -> tuple[int, str]:
    """How much the effect is, as a number or else as dice."""
    if isinstance(effect, Bonus | ExtraDamage | Armour | Minimum):
        formula = parse_damage(scale.dice(effect.amount) or "0")
        plain = not formula.random and "[" not in formula.text
        return (formula.most, "") if plain else (0, formula.text)
    if isinstance(effect, Magic):
        return 0, effect.type
    if isinstance(effect, Speed | ExtraSpeed | TopSpeed):
        return effect.amount, ""
    return (scale.level if isinstance(effect, Gate) else 0), ""


def _matters(reason: Reason) -> bool:
    """False for a bonus or extra damage that comes to nothing."""
    return reason.does not in ("bonus", "damage") or bool(reason.amount or reason.dice)


def with_effect(reasons: Reasons, *kinds: Does) -> Reasons:
    """The reasons whose effect is of one of these kinds."""
    return reasons and tuple([reason for reason in reasons if reason.does in kinds])


def capped(reasons: Reasons) -> Reasons:
    """As many reasons as an event keeps. House rules can make hundreds meet one roll."""
    return reasons[:_SHOWN]


def because(reasons: Reasons) -> str:
    """Such as "Ann is Blind and Grappled"."""
    labels: dict[str, dict[str, None]] = {}
    for reason in reasons:
        if reason.who:
            subject = f"{reason.who.name} {'has' if reason.noun and not reason.secret else 'is'}"
            labels.setdefault(subject, {})["hindered" if reason.secret else reason.label] = None
    return "; ".join(
        f"{subject} {listed(without_implied(borne), most=6)}" for subject, borne in labels.items()
    )


def refuse_if_forbidden(reasons: Reasons, what: str) -> None:
    if forbidding := with_effect(reasons, "forbid"):
        hint = "" if all(each.innate for each in forbidding) else " /condition info gives the rule."
        advice = next((f" {each.advice}" for each in forbidding if each.advice), "")
        raise Refusal(f"{what}: {because(forbidding)}.{advice or hint}")


def aim(actor: Actor, target: Actor | None) -> set[str]:
    """The tag of an act that is aimed at someone else."""
    return {"other"} if target and target.id != actor.id else set()
