"""Checks that all the dice in a book can be rolled, and that every name in it means something.

An import runs these checks on the book of an old export, so they must never grow stricter.
A check for new uploads alone belongs in `vocabulary`.
"""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import groupby
from typing import Any, get_args, get_type_hints

from msgspec import Struct

from bot.engine import limits
from bot.engine.dice import parse, parse_damage
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.classes import CharacterClass, ClassLevel, Creation
from bot.engine.model.data import Amount, Holds, Scaled
from bot.engine.model.effects import (
    BEARER_TAG,
    ESCAPE_FROM,
    SCORE_OF,
    SHEET_NUMBERS,
    SKILL_TAG,
    TAGS,
    VERSUS_TAG,
    Armour,
    Bonus,
    Defence,
    ExtraDamage,
    NumberEffect,
    RollEffect,
)
from bot.engine.model.exploring import (
    Exploring,
    Rest,
    Task,
    Terrain,
    Travel,
    Wanderers,
    WanderingTable,
)
from bot.engine.model.items import Item
from bot.engine.model.pursuit import Lure, PursuitRules
from bot.engine.model.rules import Condition, FireRules, Monster, RollRule, Skill, System, Weapon
from bot.engine.model.treasure import Find
from bot.engine.parsing.amounts import read_amount, read_each_round
from bot.engine.parsing.durations import fixed_rounds, read_duration
from bot.engine.parsing.entries import monsters_named
from bot.engine.parsing.files import Mistakes, at, need_among
from bot.engine.parsing.typed import read_chance
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold

_SCALES = ("level", "own level", "hp", "max hp", "lost hp", "damage")


def check(book: Book, part: Struct) -> None:
    """Checks a part of the book, such as its rules or its catalogue, and all that is inside it."""
    checker, mistakes = _Checker(book), Mistakes()
    for entry, tables in groupby(structs_in(part), key=lambda each: each[0].split(".")[:2]):
        with mistakes.noted():
            for where, value in tables:
                checker.check(value, where)
        if entry[0] in ("system", "skills"):
            mistakes.refuse_if_any()  # the other entries are read by these
    mistakes.refuse_if_any()


def structs_in(value: object, where: str = "") -> Iterator[tuple[str, Struct]]:
    """Every table inside a value, each with its path in the file."""
    if isinstance(value, Struct):
        yield where, value
        for name, key in zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True):
            yield from structs_in(getattr(value, name), f"{where}.{key}" if where else key)
    elif isinstance(value, dict):
        for key, entry in value.items():
            yield from structs_in(entry, f"{where}.{key}")
    elif isinstance(value, tuple):
        for index, entry in enumerate(value):
            yield from structs_in(entry, f"{where}[{index}]")


def declared_tags(book: Book) -> tuple[str, ...]:
    """The engine's tags, and those that the book lists or has as damage types and skills."""
    skills = (SKILL_TAG + key for key in book.skills)
    return (*TAGS, *book.rules.tags, *book.system.damage_types, *skills)


class _Checker:
    """Checks one table of a rules file at a time, by what each of its keys holds."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.tags = dict.fromkeys(declared_tags(book))
        self.checks: dict[type, dict[str, Callable[[Any], object]]] = {
            System: {
                "damage": read_amount,
                "character_at_zero": self.own_condition,
                "monster_at_zero": self.own_condition,
                "killed": self.own_condition,
                "unarmed": lambda name: need_among(name, book.weapons, "weapon"),
                "seconds": _has_round,
                "initiative_skill": self.skill,
            },
            Skill: {
                "roll": self.roll,
                "based_on": self.base_skill,
                "best_of": self.choice_of_skills,
                "opposed_by": self.skill,
            },
            Weapon: {"damage": read_amount, "range": _rising},
            Condition: {
                "label": self.not_fire,
                "damage_each_round": read_each_round,
                "healing_each_round": read_each_round,
                "level_durations": lambda durations: list(map(self.duration, durations)),
            },
            RollEffect: dict.fromkeys(("when", "only", "unless"), self.known_tags),
            Defence: {"unless": self.known_tags},
            Bonus: {"amount": self.amount},
            ExtraDamage: {
                "amount": self.amount,
                "instead_of": lambda names: [*map(self.condition, names)],
            },
            Exploring: {
                "turn": self.fixed_duration,
                "chance": _chance,
                "trap_chance": _chance,
                "meeting": self.procedures,
            },
            Find: {
                **dict.fromkeys(("number", "value", "charges"), parse),
                "coin": lambda name: need_among(fold(name), book.coins, "coin"),
                "item": lambda name: need_among(fold(name), book.items, "item"),
                "roll": lambda name: need_among(fold(name), book.treasure, "treasure"),
            },
            Item: {"charges": parse, "waits": lambda names: [*map(self.condition, names)]},
            Task: {"check": self.skill, "use": lambda name: self.features([name])},
            Travel: {
                "camp": lambda name: need_among(fold(name), book.rules.rests, "rest"),
                "forage_chance": _chance,
                "forage": read_amount,
                "distance_if_surprised": lambda name: self.procedures([name]),
            },
            Terrain: {"lost": _chance, "chance": _chance, "tables": self.wandering_tables},
            PursuitRules: {"catching_up": _chance},
            Lure: {"chance": _chance},
            Wanderers: {"number": read_amount},
            steps.Filter: {"skill": self.skill},
            steps.Aura: {"condition": self.condition},
            Rest: {"lasts": self.fixed_duration},
            Armour: {"amount": self.amount},
            NumberEffect: {"number": self.number, "amount": self.fixed_amount},
            Scaled: {"of": self.scale},
            Monster: {"hit_dice": read_amount, "numbers": self.skills, "abilities": self.features},
            CharacterClass: {"least": self.skills, "abilities": self.features, "ac": self.amount},
            Creation: {"scores": parse, "coins": parse, "employer_score": self.skill},
            ClassLevel: {"hit_dice": read_amount, "numbers": self.skills},
            Ability: {
                "most_targets": self.amount,
                "budget": self.amount,
                "shots": self.amount,
                "source_of": self.condition,
                "acts": self.known_tags,
            },
        }
        by_content: dict[Holds, Callable[[Any], object]] = {
            Holds.AMOUNT: self.amount,
            Holds.DURATION: self.duration,
            Holds.EACH_ROUND: read_each_round,
            Holds.CHANCE: _chance,
            Holds.SKILL: self.skill,
            Holds.CONDITION: self.condition,
            Holds.FEATURE: lambda name: self.features([name]),
        }
        for kind in get_args(steps.Step):
            self.checks[kind] = {key: by_content[holds] for key, holds in _keys_of(kind).items()}

    def check(self, value: Struct, where: str) -> None:
        if isinstance(value, FireRules):
            _check_fire(value)
        if isinstance(value, Find):
            with at(where):
                self.find(value)
        if isinstance(value, RollRule):
            _check_totals(value, where)
        if isinstance(value, Ability) and value.area:
            with at(f"{where}.area"):
                _check_area(value, value.area)
        if isinstance(value, Task) and bool(value.check) == bool(value.use):
            raise Refusal(f"At {where}: give either a check or a use.")
        if isinstance(value, WanderingTable) and value.level is None:
            self.table_of_a_terrain(value, where)
        if isinstance(value, Wanderers) and not value.note:
            with at(f"{where}.monster"):
                self.monster(value.monster)
        for shape in type(value).__mro__:
            for key, check_key in self.checks.get(shape, {}).items():
                if (given := getattr(value, key)) not in ("", None):
                    with at(f"{where}.{key}"):
                        check_key(given)

    def amount(self, amount: Amount) -> None:
        for text in _texts(amount):
            parse_damage(text)

    def fixed_amount(self, amount: Amount) -> None:
        if any(parse_damage(text).random for text in _texts(amount)):
            raise Refusal("this amount cannot be dice. Write a number, such as 2.")

    def number(self, name: str) -> None:
        if not self.book.system.open_skills:
            need_among(name, [*SHEET_NUMBERS, *self.book.skills], "number")

    def duration(self, duration: Amount) -> None:
        for text in _texts(duration):
            read_duration(text, self.book.system)

    def fixed_duration(self, duration: str) -> None:
        if read_duration(duration, self.book.system).count.random:
            raise Refusal("this length cannot be dice. Write one like 1 turn or 8 hours.")
        fixed_rounds(duration, self.book.system)

    def scale(self, name: str) -> None:
        if name.startswith(SCORE_OF):
            need_among(name.removeprefix(SCORE_OF), self.book.skills, "skill")
        elif not self.book.find_condition(name.removeprefix(ESCAPE_FROM)):
            need_among(name, [*_SCALES, *self.book.skills], "number or condition")

    def known_tags(self, tags: Collection[str]) -> None:
        for tag in tags:
            if not tag.startswith((VERSUS_TAG, BEARER_TAG)):
                need_among(tag, self.tags, "tag")

    def roll(self, name: str) -> None:
        need_among(name, [*self.book.rules.rolls, "save", "check"], "roll")

    def skill(self, name: str) -> None:
        if name not in self.book.skills:
            for key, skill in self.book.skills.items():
                if fold(name) in skill.aliases:
                    raise Refusal(f"{quoted(name)} is another name for {key}. Write {key}.")
        need_among(name, self.book.skills, "skill")

    def base_skill(self, name: str) -> None:
        bases = [
            key for key, skill in self.book.skills.items() if not (skill.based_on or skill.best_of)
        ]
        need_among(name, bases, "skill that stands by itself called")

    def choice_of_skills(self, names: Collection[str]) -> None:
        plain = [key for key, skill in self.book.skills.items() if not skill.best_of]
        for name in names:
            need_among(name, plain, "skill without a best_of called")

    def skills(self, names: Collection[str]) -> None:
        if not self.book.system.open_skills:
            for name in names:
                self.skill(name)

    def features(self, abilities: Collection[Ability | str]) -> None:
        for name in abilities:
            if isinstance(name, str):
                need_among(fold(name), self.book.features, "ability")

    def procedures(self, names: Collection[str]) -> None:
        known = [key for key, ability in self.book.abilities.items() if ability.procedure]
        for name in names:
            need_among(fold(name), known, "procedure")

    def wandering_tables(self, names: Collection[str]) -> None:
        for name in names:
            need_among(fold(name), self.book.wandering, "table under [wandering] called")

    def table_of_a_terrain(self, table: WanderingTable, where: str) -> None:
        names = (fold(name) for each in self.book.terrains.values() for name in each.tables)
        if not any(self.book.wandering.get(name) == table for name in names):
            raise Refusal(f"At {where}: give it a level, or name it among a terrain's tables.")

    def monster(self, name: str) -> None:
        if not monsters_named(self.book, name):
            raise Refusal(f"there is no monster {quoted(name)}. Add it, or give this row a note.")

    def find(self, find: Find) -> None:
        if sum(map(bool, (find.coin, find.item, find.roll, find.spell_list))) != 1:
            raise Refusal("give just one of coin, item, roll and spell_list.")
        if find.value and not self.book.coins:
            raise Refusal("a value needs coins. Add them in [coins].")

    def own_condition(self, name: str) -> None:
        need_among(fold(name), self.book.spellings, "condition")

    def condition(self, name: str) -> None:
        if not self.book.find_condition(name):
            self.own_condition(name)

    def not_fire(self, label: str) -> None:
        if self.book.is_fire(label):
            raise Refusal("fire has its own rules. Change them under [fire].")


@cache
def _keys_of(kind: type) -> dict[str, Holds]:
    """What each key of a kind of step holds, where its type says so."""
    found = {}
    for key, hint in get_type_hints(kind, include_extras=True).items():
        if marks := [each for each in get_args(hint) if isinstance(each, Holds)]:
            found[key] = marks[0]
        elif hint in (Amount, Amount | None):
            found[key] = Holds.AMOUNT
    return found


def _texts(amount: Amount) -> list[str]:
    if isinstance(amount, Scaled):
        return [str(part) for part in (amount.base, amount.each) if part]
    return [str(amount)]


def _has_round(seconds: Collection[str]) -> None:
    if "round" not in seconds:
        raise Refusal("the length of a round is missing. Add it, as in round = 6.")


def _chance(typed: str) -> None:
    if not read_chance(typed):
        raise Refusal(f"{quoted(typed)} is not a chance. Write one like 2-in-6 or 25%.")


def _rising(bands: tuple[int, ...]) -> None:
    if list(bands) != sorted(set(bands)):
        raise Refusal("list where each band ends, nearest first, like [50, 100, 150].")


def _check_area(ability: Ability, area: steps.Area) -> None:
    if ability.target in ("self", "other"):
        raise Refusal('an area needs a target. Add target = "enemy", "friend" or "any".')
    if ability.most_targets == 1:
        raise Refusal(f"an area catches several. Add most_targets = {limits.ACTORS}, or fewer.")
    if area.shape == "burst" and not ability.range:
        raise Refusal('a burst needs a range. For one around its user, write shape = "aura".')
    if area.shape == "aura" and ability.range:
        raise Refusal('an aura has no range. For one around a point, write shape = "burst".')
    if area.shape != "aura" and ability.when != "used":
        raise Refusal('only an aura can go off by itself. Write shape = "aura", or no `when`.')


def _check_totals(roll: RollRule, where: str) -> None:
    least, most = roll.count, roll.count * roll.sides
    for key in ("passes_on", "fails_on", "critical_on"):
        for total in getattr(roll, key):
            if not least <= total <= most:
                raise Refusal(
                    f"At {where}.{key}: {roll.count}d{roll.sides} never comes to {total}. "
                    f"Give totals from {least} to {most}, or [] for none."
                )


def _check_fire(fire: FireRules) -> None:
    if list(fire.ladder) != sorted(set(fire.ladder)):
        raise Refusal("At fire.ladder: list each die once, smallest first, like [4, 6, 8].")
    if fire.start not in fire.ladder:
        raise Refusal(f"At fire.start: allowed there: {listed(map(str, fire.ladder), 'or')}.")
    if not fold(fire.label):
        raise Refusal("At fire.label: a name cannot be blank.")
