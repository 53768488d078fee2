"""All that an actor's conditions and abilities add up to, worked out once for each combination."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from functools import cached_property, lru_cache, partial
from itertools import chain
from operator import attrgetter

from msgspec import Struct

from bot.engine.mechanics.core import shorthand
from bot.engine.mechanics.core.gear_effects import EQUIPPED, granted_by
from bot.engine.mechanics.core.memo import once_per_actor
from bot.engine.model.abilities import Ability, Filter
from bot.engine.model.book import Book
from bot.engine.model.effects import (
    BEARER_TAG,
    PASSING_TRAITS,
    VERSUS_TAG,
    Defence,
    Does,
    Effect,
    Forbid,
    NumberEffect,
    RollEffect,
    TopSpeed,
)
from bot.engine.model.rules import Condition
from bot.engine.model.state import ActiveCondition, Actor
from bot.engine.refusal import listed

ABOUT_TO_RISE = "about to rise"  # the trait of one whose death ends as a condition runs out
OTHER_FORM = "other form"  # the tag of a condition that takes its bearer's own powers away
_IMMOBILE = "immobile"  # the trait of one whom a condition keeps where it is
SITUATIONS = ("related", "lost-sense", "other-weapon")  # tags that a condition's source adds
_Given = tuple[tuple[str, Condition | None], ...]  # each condition's name, and its custom rules
Kinds = tuple[Does, ...]  # of effect; none means all
_name_and_rules = attrgetter("name", "custom")


class RollEffects(Struct, frozen=True, gc=False):
    """The effects of one condition or ability on one side of a roll, and the tags they wait for."""

    owner: Condition | Ability
    key: str  # the condition's, or "" for an ability
    label: str  # with whatever implies it: "Helpless (Sleeping)"
    effects: Sequence[RollEffect]
    when: frozenset[str]
    needs_parties: bool  # one of those tags comes of who the parties are, and not of the roll


# An effect on a number, with its owner, the owner's key if that is a condition, and its label.
OwnedEffect = tuple[NumberEffect, Condition | Ability, str, str]


class Profile:
    """What is true of every actor with these conditions, abilities and traits."""

    def __init__(
        self,
        book: Book,
        given: _Given,
        own: tuple[Ability, ...],
        traits: tuple[str, ...],
        character: bool,
    ) -> None:
        # Each given condition's name and rules, followed by those of all that it implies.
        self._given = [book.implied(ActiveCondition(name, custom=rule)) for name, rule in given]
        found = dict(chain.from_iterable(self._given))
        # Sorted, so that the order in which conditions came never shows.
        self.conditions = {key: found[key] for key in sorted(found)}
        rules = self.conditions.values()
        kind = "character" if character else "monster"
        self.traits = frozenset({kind}).union(traits, found, *(rule.tags for rule in rules))
        if any(book.revives(rule.steps_on_expiry()) for rule in rules):
            self.traits |= {ABOUT_TO_RISE}
        if any(_holds_fast(effect) for rule in rules for effect in rule.effects):
            self.traits |= {_IMMOBILE}
        common = (each for each in book.common_abilities if _has_traits(each.user, self.traits))
        self.abilities = [*own, *common]
        # Whatever has effects, with its key if it is a condition.
        self._owners: list[tuple[str, Condition | Ability]] = [
            *self.conditions.items(),
            *(("", ability) for ability in self.abilities),
        ]
        self._roll_effects: dict[tuple[str, Kinds], list[RollEffects]] = {}
        self.implication_count = sum(map(len, self._given)) - len(given)
        self.effect_count = sum(len(owner.effects) for _, owner in self._owners)

    @cached_property
    def causes(self) -> dict[str, tuple[str, ...]]:
        """For each implied condition, the labels of those that imply it."""
        causes: dict[str, list[str]] = {}
        for (_, rule), *implied in sorted(self._given, key=lambda each: each[0][0]):
            for key, _ in implied:
                causes.setdefault(key, []).append(rule.label)
        return {key: tuple(labels) for key, labels in causes.items()}

    @cached_property
    def givers(self) -> dict[str, tuple[int, ...]]:
        """For each condition, the places among the actor's of those that are it or imply it."""
        givers: dict[str, list[int]] = {}
        for place, implied in enumerate(self._given):
            for key, _ in implied:
                givers.setdefault(key, []).append(place)
        return {key: tuple(places) for key, places in givers.items()}

    @cached_property
    def defences(self) -> list[Defence]:
        return [e for _, owner in self._owners for e in owner.effects if isinstance(e, Defence)]

    @cached_property
    def secret_defences(self) -> list[Defence]:
        secret = (owner for _, owner in self._owners if owner.secret)
        return [e for owner in secret for e in owner.effects if isinstance(e, Defence)]

    @cached_property
    def number_effects(self) -> dict[str, list[OwnedEffect]]:
        """By the number of the sheet that they change."""
        found: dict[str, list[OwnedEffect]] = {}
        for key, owner in self._owners:
            for effect in (each for each in owner.effects if isinstance(each, NumberEffect)):
                found.setdefault(effect.number, []).append(
                    (effect, owner, key, self._label(key, owner))
                )
        return found

    @cached_property
    def own_abilities(self) -> list[Ability]:
        """Those that do not come from a condition, with the rolls that recharge them."""
        return [each for own in self.abilities for each in (own, *shorthand.recharging(own))]

    @cached_property
    def triggers(self) -> Counter[str]:
        """How many abilities and endings each moment, such as "tick", sets off."""
        rules = self.conditions.values()
        of_conditions = [each for rule in rules for each in shorthand.condition_abilities(rule)]
        triggers = Counter[str](each.when for each in self.own_abilities + of_conditions)
        triggers.update(moment for rule in rules for moment in rule.offer_end_when + rule.ends_when)
        return triggers

    @cached_property
    def tags_as_bearer(self) -> frozenset[str]:
        return frozenset(BEARER_TAG + trait for trait in self.traits)

    @cached_property
    def tags_as_opponent(self) -> frozenset[str]:
        return frozenset(VERSUS_TAG + trait for trait in self.traits)

    def roll_effects(self, on: str, does: Kinds) -> list[RollEffects]:
        """Those of these kinds on the actor's "own" rolls, or on rolls "against" it."""
        if (on, does) not in self._roll_effects:
            self._roll_effects[on, does] = [
                RollEffects(owner, key, self._label(key, owner), *found)
                for key, owner in self._owners
                if (found := _roll_effects_of(owner, on, does))
            ]
        return self._roll_effects[on, does]

    def _label(self, key: str, owner: Condition | Ability) -> str:
        if isinstance(owner, Ability):
            return owner.name
        through = listed(dict.fromkeys(self.causes.get(key, ())), most=3).replace(" and ", ", ")
        return owner.label + (f" ({through})" if through else "")


@lru_cache(maxsize=1024)
def _roll_effects_of(
    owner: Condition | Ability, on: str, does: Kinds
) -> tuple[tuple[RollEffect, ...], frozenset[str], bool] | None:
    """Its effects of these kinds on one side of a roll, and the tags that they wait for."""
    on_that_side = (e for e in owner.effects if isinstance(e, RollEffect) and e.on == on)
    effects = tuple(effect for effect in on_that_side if not does or effect.kind in does)
    when = frozenset(tag for each in effects for tag in each.when)
    of_parties = (tag in SITUATIONS or tag.startswith((BEARER_TAG, VERSUS_TAG)) for tag in when)
    return (effects, when, any(of_parties)) if effects else None


def _holds_fast(effect: Effect) -> bool:
    """Whether it stops every move. A lost turn, which stops main acts too, is no hold."""
    if not (isinstance(effect, Forbid) or (isinstance(effect, TopSpeed) and not effect.amount)):
        return False
    has_exceptions = effect.only or effect.unless or effect.situational or effect.from_level
    is_hold = "move" in effect.when and "main-act" not in effect.when
    return effect.on == "own" and is_hold and not has_exceptions


def _has_traits(who: Filter, traits: Set[str]) -> bool:
    """Whether the actor could fit, leaving aside the traits that change from moment to moment."""
    possible = traits | {*PASSING_TRAITS}
    return (not who.only or not possible.isdisjoint(who.only)) and traits.isdisjoint(who.never)


@lru_cache(maxsize=4)
def _profiles_of(book: Book) -> Callable[..., Profile]:
    return lru_cache(maxsize=256)(partial(Profile, book))


def innate_abilities(book: Book, actor: Actor) -> tuple[Ability, ...]:
    """Those of its sheet. While it lives in another form, only those that its numbers rest on."""
    own = actor.sheet.abilities
    rules = (rule for active in actor.conditions for _, rule in book.implied(active))
    is_changed = own and any(OTHER_FORM in rule.tags for rule in rules)
    if is_changed and all(active.name != book.killed for active in actor.conditions):
        return tuple(a for a in own if any(isinstance(e, NumberEffect) for e in a.effects))
    return own


@once_per_actor
def profile(book: Book, actor: Actor) -> Profile:
    given, sheet = tuple(map(_name_and_rules, actor.conditions)), actor.sheet
    abilities, traits = innate_abilities(book, actor), sheet.traits
    if actor.gear or actor.equipped:
        granted = granted_by(book, actor.gear)
        abilities, traits = abilities + granted.abilities, traits + granted.traits
        traits += (EQUIPPED,) * actor.equipped
    return _profiles_of(book)(given, abilities, traits, actor.character)
