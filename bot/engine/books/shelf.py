"""Builds a table's Book from the shipped files and its house rules, checking every reference."""

from collections.abc import Callable
from functools import cache, lru_cache
from graphlib import CycleError, TopologicalSorter
from importlib.resources import files
from typing import Any, Literal, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from bot.engine import limits
from bot.engine.books.rulebook import (
    SKILL_TAG,
    TAGS,
    Book,
    Condition,
    Critical,
    Data,
    FireRules,
    Name,
    Names,
    Roles,
    Skill,
    System,
    Weapon,
)
from bot.engine.parsing.amounts import read_amount, read_each_round
from bot.engine.parsing.durations import read_duration
from bot.engine.parsing.files import at, checked
from bot.engine.parsing.typed import fold, read_name
from bot.engine.refusal import Refusal, listed, quoted

BOOKS = ("ose", "striker")
Entry = TypeVar("Entry", Condition, Weapon, FireRules)


class HouseRules(Data, frozen=True):
    """Entries stay raw because each holds only the keys that differ from the book's."""

    name: Name
    extends: Literal["ose", "striker"]
    critical: Critical | None = None
    skills: Names = ()
    fire: dict[str, Any] = msgspec.field(default_factory=dict)
    weapons: dict[str, Any] = msgspec.field(default_factory=dict)
    conditions: dict[str, Any] = msgspec.field(default_factory=dict)


class _BookFile(Data, frozen=True):
    system: System
    skills: dict[str, Skill]
    conditions: dict[str, Condition]


class _CommonFile(Data, frozen=True):
    roles: Roles
    conditions: dict[str, Condition]


class _OseFile(_BookFile, frozen=True):
    fire: FireRules
    weapons: dict[str, Weapon]


def shipped_text(name: str) -> str:
    return files("data").joinpath("rules", f"{name}.toml").read_text(encoding="utf-8")


@cache
def _shipped() -> tuple[_OseFile, _BookFile, _CommonFile]:
    return (
        msgspec.toml.decode(shipped_text("ose"), type=_OseFile),
        msgspec.toml.decode(shipped_text("striker"), type=_BookFile),
        msgspec.toml.decode(shipped_text("common"), type=_CommonFile),
    )


@lru_cache(maxsize=64)
def open_book(name: str, house: str = "") -> Book:
    """A shipped book by name, or house rules from the JSON in which they are stored."""
    if house:
        return build(checked(msgspec.json.decode(house), HouseRules, ""))
    return build(checked({"name": name, "extends": name}, HouseRules, ""))


def build(house: HouseRules) -> Book:
    ose, striker, common = _shipped()
    own, other = (ose, striker) if house.extends == "ose" else (striker, ose)
    conditions = _conditions(own, other, common, house)
    closures = _closures(conditions)
    system = replace(own.system, critical=house.critical or own.system.critical)

    def bringing(test: Callable[[Condition], bool]) -> frozenset[str]:
        found = {key for key, rule in conditions.items() if test(rule)}
        return frozenset(key for key in closures if found.intersection(closures[key]))

    book = Book(
        name=house.name,
        system=system,
        roles=common.roles,
        fire=_fire(_amended(ose.fire, house.fire, "fire")),
        conditions=conditions,
        spellings=_spellings(conditions),
        closures=closures,
        weapons=_weapons(ose.weapons, house, system),
        skills={fold(name): Skill(read_name(name)) for name in house.skills} | own.skills,
        credits={file.system.title: file.system.credit for file in (ose, striker)},
        borrowed=frozenset(k for k, rule in conditions.items() if rule.book == other.system.title),
        fire_from="" if own is ose else ose.system.title,
        out_of_play=bringing(lambda rule: rule.out_of_play),
        lingering=bringing(lambda rule: rule.lingers),
    )
    tags = [*TAGS, *(SKILL_TAG + skill for skill in book.skills | other.skills)]
    for key, rule in conditions.items():
        _check_condition(book, rule, f"conditions.{key}", tags)
    return book


def _conditions(
    own: _BookFile, other: _BookFile, common: _CommonFile, house: HouseRules
) -> dict[str, Condition]:
    conditions = _labelled(own.conditions, own.system.title)
    taken = _spellings(conditions)
    borrowed = {key: rule for key, rule in other.conditions.items() if key not in taken}
    conditions |= _labelled(borrowed, other.system.title) | _labelled(common.conditions, "")
    conditions |= _house_conditions(house, conditions)
    spellings = _spellings(conditions)
    return {key: _resolved(key, rule, spellings) for key, rule in conditions.items()}


def _labelled(conditions: dict[str, Condition], book: str) -> dict[str, Condition]:
    return {
        key: replace(rule, label=rule.label or key.title(), book=book)
        for key, rule in conditions.items()
    }


def _amended(entry: Entry, changes: object, where: str) -> Entry:
    return checked(asdict(entry) | checked(changes, dict[str, Any], where), type(entry), where)


def _entries(section: str, given: dict[str, Any]) -> list[tuple[str, Any]]:
    if len(given) > limits.BOOK_ENTRIES:
        raise Refusal(f"At {section}: a book holds {limits.BOOK_ENTRIES} of them at most.")
    entries = [(read_name(name), changes) for name, changes in given.items()]
    if len({fold(name) for name, _ in entries}) < len(entries):
        raise Refusal(f"At {section}: two names differ only in case, accents or spaces.")
    return entries


def _house_conditions(house: HouseRules, known: dict[str, Condition]) -> dict[str, Condition]:
    spellings = _spellings(known)
    made = {}
    for name, changes in _entries("conditions", house.conditions):
        key = spellings.get(fold(name), fold(name))
        new = Condition(label=name.title() if name.islower() else name)
        rule = _amended(known.get(key, new), changes, f"conditions.{name}")
        made[key] = replace(rule, label=read_name(rule.label), book=house.name)
    return made


def _spellings(conditions: dict[str, Condition]) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for key, rule in conditions.items():
        for spelling in map(fold, (key, rule.label, *rule.aliases)):
            if spellings.setdefault(spelling, key) != key:
                clash = f"{quoted(spelling)} already means {spellings[spelling]}"
                raise Refusal(f"At conditions.{key}: {clash}. Choose another name.")
    return spellings


def _resolved(key: str, rule: Condition, spellings: dict[str, str]) -> Condition:
    """References to other conditions, in the table's own spelling."""
    links = {"implies": rule.implies, "leaves": rule.leaves, "replaces": rule.replaces}
    for field, names in links.items():
        for name in names:
            if fold(name) not in spellings:
                raise Refusal(
                    f"At conditions.{key}.{field}: there is no condition {quoted(name)}. "
                    f"Allowed there: {listed(dict.fromkeys(spellings.values()), 'or')}."
                )
        links[field] = tuple(spellings[fold(name)] for name in names)
    return replace(rule, **links)


def _closures(conditions: dict[str, Condition]) -> dict[str, tuple[str, ...]]:
    graph = {key: (*rule.implies, *rule.leaves) for key, rule in conditions.items()}
    try:
        order = list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        circle = error.args[1][::-1]
        raise Refusal(
            f"At conditions.{circle[0]}.implies: {' → '.join(circle[:12])} is a circle. "
            "Take one of those links out."
        ) from None
    closures: dict[str, tuple[str, ...]] = {}
    reach: dict[str, set[str]] = {}
    for key in order:
        implied = (name for link in conditions[key].implies for name in closures[link])
        closures[key] = tuple(dict.fromkeys((key, *implied)))
        reach[key] = {key}.union(*(reach[link] for link in graph[key]))
        if len(reach[key]) > limits.CONDITIONS:
            raise Refusal(f"At conditions.{key}: it brings over {limits.CONDITIONS} conditions.")
    return closures


def _check_condition(book: Book, rule: Condition, where: str, tags: list[str]) -> None:
    if book.fire.is_named(rule.label):
        raise Refusal(f"At {where}: fire has its own rules. Change them under [fire].")
    for index, effect in enumerate(rule.effects):
        for field in ("when", "only", "unless"):
            for tag in getattr(effect, field):
                if tag not in tags:
                    raise Refusal(
                        f"At {where}.effects[{index}].{field}: there is no tag {quoted(tag)}. "
                        f"Allowed there: {listed(tags, 'or', most=120)}."
                    )
    for field in ("damage_each_round", "healing_each_round"):
        if dice := getattr(rule, field):
            with at(f"{where}.{field}"):
                read_each_round(dice)
    with at(f"{where}.level_durations"):
        for duration in rule.level_durations:
            read_duration(duration, book.system)


def _fire(fire: FireRules) -> FireRules:
    if list(fire.ladder) != sorted(set(fire.ladder)):
        raise Refusal("At fire.ladder: list each die once, smallest first, like [4, 6, 8].")
    if fire.start not in fire.ladder:
        raise Refusal(f"At fire.start: allowed there: {listed(map(str, fire.ladder), 'or')}.")
    return fire


def _weapons(known: dict[str, Weapon], house: HouseRules, system: System) -> dict[str, Weapon]:
    weapons = {key: replace(weapon, name=key) for key, weapon in known.items()}
    for name, changes in _entries("weapons", house.weapons):
        base = weapons.get(fold(name), Weapon(name, system.damage))
        weapons[fold(name)] = replace(_amended(base, changes, f"weapons.{name}"), name=name)
        if damage := weapons[fold(name)].damage:
            with at(f"weapons.{name}.damage"):
                read_amount(damage)
    return weapons
