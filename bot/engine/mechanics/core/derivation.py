"""An actor's numbers in force, worked out from its build, its gear and its conditions.

They are stored as `Actor.sheet` and `Actor.max_hp`, so a roll only reads them.
`Transaction.update_actor` works them out again when something that they come from changes.
"""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.dice import parse
from bot.engine.mechanics.core.class_sheets import class_level, class_named, class_sheet, is_score
from bot.engine.mechanics.core.counter_limits import with_sheet
from bot.engine.mechanics.core.hit_dice import AVERAGE, HitDice
from bot.engine.mechanics.core.levels import condition_level
from bot.engine.mechanics.core.number_effects import (
    additions,
    base_parts,
    changed,
    divisor,
    total,
    unchanged,
)
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.scaling import Scale
from bot.engine.mechanics.core.sides import in_play
from bot.engine.model.book import Book
from bot.engine.model.data import Amount, Scaled
from bot.engine.model.effects import AC, ATTACK, INITIATIVE, LEVEL, MAX_HP, SHEET_NUMBERS
from bot.engine.model.events import Reason, Reasons
from bot.engine.model.state import Actor, Build, Sheet

T = TypeVar("T")
DERIVED_FROM = frozenset({"build", "conditions", "gear"})  # fields of an actor
TYPED = "typed"  # the label of a number that is an override
_ROLLED_OR_TYPED = "rolled or typed"  # that of an ability score


class Derivation:
    """The `sheet` and `max_hp` that a build comes to, and the `parts` that add up to each number.

    The parts are by a skill's key, or by one of SHEET_NUMBERS. The first of each is its base.
    """

    def __init__(self, book: Book, actor: Actor, build: Build) -> None:
        self.parts: dict[str, Reasons] = {}
        self._book, self._build, self._actor = book, build, actor
        self._kind = class_named(book, build.class_name)
        self._take_class(build.level_left)
        drained = (Reason("bonus", label="drained", amount=-build.drained),) * bool(build.drained)
        level = self._settle(LEVEL, _base(build.level or None, TYPED) + drained)
        if level is not None and level != build.level_left:
            self._take_class(max(1, level))
        self._take_skills()
        self._take_combat_numbers()
        self.sheet = self._actor.sheet
        most = self._settle(MAX_HP, self._hit_points())
        self.max_hp = None if most is None else max(1, min(most, limits.HIT_POINTS))

    def _write(self, **fields: object) -> None:
        self._actor = replace(self._actor, sheet=replace(self._actor.sheet, **fields))

    def _settle(self, number: str, own: Reasons, gear: bool = True) -> int | None:
        parts = changed(self._book, self._actor, number, own, gear)
        if parts:
            self.parts[number] = parts
        return total(parts) if parts else None

    def _take_class(self, level: int) -> None:
        build, given = self._build, class_sheet(self._book, self._build.class_name, level)
        self._origin = f"level {level} {build.class_name}" if build.class_name else ""
        self._given = given
        counters = given.counters | build.counters
        self._write(
            class_name=build.class_name,
            level=level,
            scores=given.scores | build.scores,
            bonuses=given.bonuses | build.bonuses,
            morale=given.morale if build.morale is None else build.morale,
            traits=tuple(dict.fromkeys(build.traits + given.traits)),
            immune=tuple(dict.fromkeys(build.immune + given.immune)),
            abilities=build.abilities + given.abilities,
            counters={name: limit for name, limit in counters.items() if limit},
        )

    def _take_skills(self) -> None:
        book, build, sheet = self._book, self._build, self._actor.sheet
        scores, bonuses, morale = dict(sheet.scores), dict(sheet.bonuses), book.system.morale_skill
        if sheet.morale is not None:
            scores[morale] = sheet.morale
        typed = {*build.scores, *build.bonuses, *[morale] * (build.morale is not None)}
        touched = profile(book, self._actor).number_effects
        for key in dict.fromkeys((*scores, *bonuses, *touched)):
            held = scores if key in scores or key == morale or is_score(book, key) else bonuses
            given = _ROLLED_OR_TYPED if book.skill(key).ability_score else TYPED
            own = _base(held.get(key), given if key in typed else self._origin)
            if key not in SHEET_NUMBERS and (number := self._settle(key, own)) is not None:
                held[key] = max(0, number) if key in touched and held is scores else number
        self._write(morale=scores.pop(morale, None), scores=scores, bonuses=bonuses)

    def _take_combat_numbers(self) -> None:
        build, kind = self._build, self._kind
        attack = self._own(build.bonus, self._given.bonus, self._origin)
        initiative = self._own(build.initiative, kind.initiative, build.class_name)
        unarmoured = kind.ac
        if unarmoured is None and self._actor.gear and additions(self._book, self._actor, AC):
            unarmoured = self._book.system.unarmoured
        self._write(
            # Whoever types an armour class has counted the armour.
            ac=self._settle(AC, self._own(build.ac, unarmoured, "base"), gear=build.ac is None),
            bonus=self._settle(ATTACK, attack),
            initiative=self._settle(INITIATIVE, initiative),
        )

    def _own(self, typed: int | None, given: Amount | None, label: str) -> Reasons:
        if typed is not None or given is None:
            return _base(typed, TYPED)
        return base_parts(Scale(self._book, self._actor, self._actor.sheet.level), given, label)

    def _hit_points(self) -> Reasons:
        """The parts of its maximum hit points. A level that an effect lends adds none."""
        build, level = self._build, min(self.sheet.level, self._build.level_left)
        if build.hp is not None:
            lost = build.hp - build.hp * level // build.level if 0 < level < build.level else 0
            lost_levels = (Reason("bonus", label="lost levels", amount=-lost),) * bool(lost)
            return _base(build.hp, TYPED) + lost_levels
        text, each = class_level(self._kind, level).hit_dice, self._kind.hp_each_die
        if not (text and build.rolls):
            return ()
        dice = HitDice(AVERAGE, each_hit_die(self._book, self._actor), build.rolls)
        whole, rolled = parse(text).roll(dice).total, sum(dice.faces)
        added = dice.added_to(dice.faces)
        more = {modifier_label(self._book, each): added, self._origin: whole - rolled - added}
        label = f"rolled ({', '.join(map(str, dice.faces))})"
        extras = (Reason("bonus", label=why, amount=n) for why, n in more.items() if n)
        return (*_base(rolled, label), *extras)


def _base(amount: int | None, label: str) -> Reasons:
    return () if amount is None else (Reason("bonus", label=label, amount=amount),)


def each_hit_die(book: Book, actor: Actor) -> int:
    """What the actor's class and scores add to each of its hit dice."""
    amount = class_named(book, actor.sheet.class_name).hp_each_die
    return Scale(book, actor, actor.sheet.level).number(amount, AVERAGE)


def modifier_label(book: Book, amount: Amount) -> str:
    return book.skill(amount.of).label if isinstance(amount, Scaled) else "its class"


def rebuilt(book: Book, actor: Actor, build: Build) -> Actor:
    """The actor with this build and its numbers. Wounds stay, but leave at least 1 hp.

    So a drained actor at 1 hp may have any number of wounds, and regains only the maximum.
    """
    now = _with_numbers_of(book, actor, build)
    if actor.hp is None or actor.max_hp is None or now.max_hp is None:
        return replace(now, hp=now.max_hp)
    if actor.build and build.drained < actor.build.drained and actor.hp == 1 < actor.max_hp:
        return now
    return replace(now, hp=actor.hp and max(1, actor.hp + now.max_hp - actor.max_hp))


def rederived(book: Book, was: Actor, now: Actor) -> Actor:
    """The actor after a change to its build, its gear or its conditions.

    A condition that raises the maximum brings as many hit points, and takes only those above it.
    One that divided the maximum brings none back as it ends.
    """
    if now.build and now.build is not was.build:
        return rebuilt(book, replace(now, build=was.build), now.build)
    if _bearing_on_numbers(book, was) == _bearing_on_numbers(book, now):
        return now
    build = build_of(book, was)
    if now.conditions == was.conditions or now.hp is None or now.max_hp is None:
        return rebuilt(book, now, build)
    after = _with_numbers_of(book, now, build)
    most = after.max_hp or now.max_hp
    heals = in_play(book, now) and divisor(book, now, MAX_HP) >= divisor(book, was, MAX_HP)
    gained = max(0, most - now.max_hp) if heals else 0
    return replace(after, hp=min(now.hp + gained, most))


def _bearing_on_numbers(book: Book, actor: Actor) -> object:
    """The effects, traits and condition levels that the actor's numbers are derived from."""
    known = profile(book, actor)
    if not known.number_effects:
        return None
    levels = [condition_level(book, actor, key) for key in known.conditions]
    return known.number_effects, known.traits, levels


def with_maximum(book: Book, actor: Actor, most: int) -> Build:
    """The actor's build with typed hit points, such that its maximum as it stands is `most`."""
    build, own = build_of(book, actor), min(unchanged(book, actor, MAX_HP, most), limits.HIT_POINTS)
    return replace(build, hp=max(1, own), level=build.level_left, drained=0)


def with_trait(book: Book, actor: Actor, trait: str) -> Actor:
    build = build_of(book, actor)
    return rebuilt(book, actor, replace(build, traits=tuple(dict.fromkeys((*build.traits, trait)))))


def without_conditions(book: Book, actor: Actor) -> Actor:
    """The actor with no conditions, and the numbers that it then has."""
    return rederived(book, actor, replace(actor, conditions=()))


def checked_build(book: Book, actor: Actor) -> Actor:
    """An imported actor, without its build if that disagrees with its sheet."""
    if actor.build is None:
        return actor
    is_sound = 0 <= actor.build.drained < max(1, actor.build.level)
    derived = Derivation(book, actor, actor.build)
    agrees = (derived.sheet, derived.max_hp) == (actor.sheet, actor.max_hp)
    return actor if is_sound and agrees else replace(actor, build=None)


def _with_numbers_of(book: Book, actor: Actor, build: Build) -> Actor:
    derived = Derivation(book, actor, build)
    now = replace(with_sheet(actor, derived.sheet), max_hp=derived.max_hp)
    says_more = build.class_name or build.drained or profile(book, now).number_effects
    return replace(now, build=build if says_more or actor.character else None)


def build_of(book: Book, actor: Actor) -> Build:
    """The actor's build, or else one that comes to the numbers that it has now.

    A monster has none, nor has what format 2 stored. Of those, whatever differs from what its
    class gives was typed. So is all that a class gave, under a book that lacks the class.
    """
    build = actor.build
    if build and (not build.class_name or build.class_name in book.classes):
        return build
    return _inferred_build(book, actor)


def _inferred_build(book: Book, actor: Actor) -> Build:
    less_effects = partial(_less_effects, book, actor)
    sheet = actor.sheet
    given = class_sheet(book, sheet.class_name, sheet.level)
    build = Build(
        class_name=sheet.class_name,
        level=sheet.level and max(1, less_effects(LEVEL, sheet.level) or 1),
        hp=less_effects(MAX_HP, actor.max_hp),
        scores=_typed({k: less_effects(k, n) or 0 for k, n in sheet.scores.items()}, given.scores),
        bonuses=_typed(
            {
                k: n if is_score(book, k) else less_effects(k, n) or 0
                for k, n in sheet.bonuses.items()
            },
            given.bonuses,
        ),
        morale=less_effects(book.system.morale_skill, sheet.morale),
        counters=dict.fromkeys(given.counters.keys() - sheet.counters.keys())
        | _typed(sheet.counters, given.counters),
        traits=tuple(each for each in sheet.traits if each not in given.traits),
        immune=tuple(each for each in sheet.immune if each not in given.immune),
        abilities=tuple(each for each in sheet.abilities if not _gives(given, each.name)),
    )
    return _with_typed_combat_numbers(book, actor, build)


def _with_typed_combat_numbers(book: Book, actor: Actor, build: Build) -> Build:
    """The build with whichever of armour class, attack and initiative it does not yet come to."""
    sheet, less_effects = actor.sheet, partial(_less_effects, book, actor)
    usual = Derivation(book, actor, build).sheet
    same_initiative = usual.initiative == sheet.initiative and not sheet.initiative_fixed
    return replace(
        build,
        ac=None if usual.ac == sheet.ac else less_effects(AC, sheet.ac, gear=False),
        bonus=None if usual.bonus == sheet.bonus else less_effects(ATTACK, sheet.bonus),
        initiative=None if same_initiative else less_effects(INITIATIVE, sheet.initiative),
    )


def _less_effects(
    book: Book, actor: Actor, number: str, value: int | None, gear: bool = True
) -> int | None:
    return None if value is None else unchanged(book, actor, number, value, gear)


def _typed(own: Mapping[str, T], given: Mapping[str, T]) -> dict[str, T]:
    return {key: value for key, value in own.items() if given.get(key) != value}


def _gives(given: Sheet, ability: str) -> bool:
    return any(each.name == ability for each in given.abilities)
