"""All that an actor's conditions and abilities add up to, worked out once for each combination."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence, Set
from functools import cached_property, lru_cache, partial
from itertools import product
from math import inf

from msgspec import Struct

from bot.engine.mechanics import shorthand
from bot.engine.model.abilities import Ability, Filter
from bot.engine.model.book import Book
from bot.engine.model.effects import BEARER_TAG, VERSUS_TAG, Defence, RollEffect
from bot.engine.model.rules import Condition
from bot.engine.model.state import ActiveCondition, Actor
from bot.engine.refusal import listed
from bot.engine.text import fold

_Given = tuple[tuple[str, Condition | None], ...]  # each condition's name, and its custom rules
_AVERAGE_HIT_DIE = 4.5


class RollEffects(Struct, frozen=True):
    """The effects of one condition or ability on one side of a roll, and the tags they wait for."""

    owner: Condition | Ability
    key: str  # the condition's, or "" for an ability
    label: str  # with whatever implies it: "Helpless (Sleeping)"
    effects: Sequence[RollEffect]
    when: frozenset[str]


class Profile:
    """What is true of every actor with these conditions, abilities and traits."""

    def __init__(
        self, book: Book, given: _Given, own: tuple[Ability, ...], traits: tuple[str, ...]
    ) -> None:
        found: dict[str, Condition] = {}
        self.causes: dict[str, list[str]] = {}  # the labels of the conditions that imply each
        self.givers: dict[str, list[int]] = {}  # the places in `given` of those that bring each
        # Sorted, so that the order in which conditions came never shows.
        for place, (name, custom) in sorted(enumerate(given), key=lambda each: each[1][0]):
            (_, rule), *implied = book.implied(ActiveCondition(name, custom=custom))
            found |= {name: rule, **dict(implied)}
            self.givers.setdefault(name, []).append(place)
            for key, _ in implied:
                self.causes.setdefault(key, []).append(rule.label)
                self.givers.setdefault(key, []).append(place)
        self.conditions = {key: found[key] for key in sorted(found)}  # implied ones too
        rules = self.conditions.values()
        self.traits = frozenset((*traits, *self.conditions, *(t for r in rules for t in r.tags)))
        self.in_play = not any(rule.out_of_play for rule in rules)
        common = (each for each in book.common_abilities if _has_traits(each.user, self.traits))
        self.abilities = [*own, *common]
        effects = [effect for rule in rules for effect in rule.effects]
        effects += [effect for ability in self.abilities for effect in ability.effects]
        self.effect_count = len(effects)
        self.defences = [effect for effect in effects if isinstance(effect, Defence)]
        self.own_abilities = [
            a for own in self.abilities for a in (own, *shorthand.recharging(own))
        ]
        of_conditions = [a for rule in rules for a in shorthand.condition_abilities(rule)]
        self.triggers = Counter[str](each.when for each in self.own_abilities + of_conditions)
        self.triggers.update(moment for rule in rules for moment in rule.offer_end_when)

    @cached_property
    def tags_as_bearer(self) -> frozenset[str]:
        return frozenset(BEARER_TAG + trait for trait in self.traits)

    @cached_property
    def tags_as_opponent(self) -> frozenset[str]:
        return frozenset(VERSUS_TAG + trait for trait in self.traits)

    @cached_property
    def roll_effects(self) -> dict[str, list[RollEffects]]:
        """Those on the actor's "own" rolls, and those on rolls "against" it."""
        owners: list[tuple[Condition | Ability, str, str]] = [
            *((rule, key, self._label(key)) for key, rule in self.conditions.items()),
            *((ability, "", ability.name) for ability in self.abilities),
        ]
        found: dict[str, list[RollEffects]] = {"own": [], "against": []}
        for (owner, key, label), on in product(owners, found):
            if effects := [e for e in owner.effects if isinstance(e, RollEffect) and e.on == on]:
                when = frozenset(tag for effect in effects for tag in effect.when)
                found[on].append(RollEffects(owner, key, label, effects, when))
        return found

    def _label(self, key: str) -> str:
        through = listed(dict.fromkeys(self.causes.get(key, ())), most=3).replace(" and ", ", ")
        return self.conditions[key].label + (f" ({through})" if through else "")


def _has_traits(who: Filter, traits: Set[str]) -> bool:
    """Whether the actor could fit, leaving aside the traits that change from moment to moment."""
    possible = traits | {"wounded", "burning", "concentrating"}
    return (not who.only or not possible.isdisjoint(who.only)) and traits.isdisjoint(who.never)


@lru_cache(maxsize=8)
def _profiles_of(book: Book) -> Callable[..., Profile]:
    return lru_cache(maxsize=256)(partial(Profile, book))


def profile(book: Book, actor: Actor) -> Profile:
    given = tuple([(active.name, active.custom) for active in actor.conditions])
    traits = ("character" if actor.character else "monster", *actor.sheet.traits)
    return _profiles_of(book)(given, actor.sheet.abilities, traits)


def in_play(book: Book, actor: Actor) -> bool:
    """False for the dead, and for others whom a condition has taken out of the fight."""
    return not actor.conditions or profile(book, actor).in_play


def source_of(active: ActiveCondition) -> tuple[int, str]:
    """What tells one source from another."""
    return (active.source_id, "") if active.source_id else (0, fold(active.source))


def condition_level(book: Book, actor: Actor, key: str) -> int:
    return total_level(actor.conditions[at] for at in profile(book, actor).givers.get(key, ()))


def total_level(actives: Iterable[ActiveCondition]) -> int:
    """Levels from different sources add; the same source counts once."""
    by_source: dict[tuple[int, str], int] = {}
    for active in actives:
        source = source_of(active)
        by_source[source] = max(active.level, by_source.get(source, 0))
    return sum(by_source.values())


def level_of(actor: Actor) -> int:
    """Its level or hit dice. With none on its sheet, the hit dice that its hit points suggest."""
    if actor.sheet.level:
        return actor.sheet.level
    count, is_dice, _ = actor.sheet.hit_dice.partition("d")
    if is_dice and count.isdecimal():
        return int(count)
    return 1 if actor.character else max(1, round((actor.max_hp or 0) / _AVERAGE_HIT_DIE))


def _within_levels(who: Filter, actor: Actor) -> bool:
    plus = actor.sheet.hit_dice.rpartition("+")[2].strip()
    rank = level_of(actor), int(plus) if "+" in actor.sheet.hit_dice and plus.isdecimal() else 0
    most_plus = inf if who.most_plus is None else who.most_plus
    return (who.least_level is None or rank >= (who.least_level, who.least_plus)) and (
        who.most_level is None or rank <= (who.most_level, most_plus)
    )


def fits(book: Book, who: Filter, actor: Actor, more_traits: Set[str] = frozenset()) -> bool:
    """Whether the actor meets a filter's demands on traits, level, hit points and score."""
    traits = profile(book, actor).traits | more_traits
    if actor.hp != actor.max_hp:
        traits |= {"wounded"}
    if actor.fire:
        traits |= {"burning"}
    return (
        (not who.only or not traits.isdisjoint(who.only))
        and traits.issuperset(who.all)
        and traits.isdisjoint(who.never)
        and _within_levels(who, actor)
        and (who.most_hp is None or (actor.hp or 0) <= who.most_hp)
        and (not who.skill or _has_score(actor, who.skill, who.most))
    )


def _has_score(actor: Actor, skill: str, most: int | None) -> bool:
    score = actor.sheet.score(skill)
    return score is not None and (most is None or score <= most)
