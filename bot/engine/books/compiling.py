"""Lays a rules file over the book that it extends, and adds what it borrows."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import field
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.model.abilities import Ability, Steps
from bot.engine.model.book import spellings_of
from bot.engine.model.classes import CharacterClass, Creation
from bot.engine.model.data import Data, Label, Name, Names, Note
from bot.engine.model.effects import SKILL_TAG, TAGS
from bot.engine.model.exploring import Exploring, Rest, Terrain, Travel, WanderingTable
from bot.engine.model.items import Coin, Item, LoadRules
from bot.engine.model.pursuit import PursuitRules
from bot.engine.model.rules import (
    Act,
    Catalogue,
    Condition,
    CriticalRule,
    FireRules,
    HitDiceRow,
    Monster,
    RollRule,
    Rules,
    Skill,
    System,
    Weapon,
)
from bot.engine.model.treasure import Treasure
from bot.engine.parsing.files import Mistakes, at, checked
from bot.engine.parsing.typed import read_name
from bot.engine.refusal import Refusal
from bot.engine.text import fold, titled

Entry = TypeVar("Entry", bound=Data)
Named = TypeVar("Named", Ability, Monster, CharacterClass, Rest, Terrain)
Section = dict[str, Any]
Loan = Literal["conditions", "weapons", "fire"]


class RulesFile(Data, frozen=True):
    """A rules file. Its entries stay raw, because each holds only the keys that it changes."""

    name: Label
    extends: Name = ""
    borrows: Names | dict[Name, tuple[Loan, ...]] = ()  # whole books, or these parts of each
    critical: CriticalRule | None = None  # short for the same key under [system]
    system: Section = field(default_factory=dict)
    rolls: Section = field(default_factory=dict)
    tags: dict[Label, Note] = field(default_factory=dict)
    acts: Section = field(default_factory=dict)
    skills: Names | Section = ()
    fire: Section = field(default_factory=dict)
    weapons: Section = field(default_factory=dict)
    conditions: Section = field(default_factory=dict)
    abilities: Section = field(default_factory=dict)
    features: Section = field(default_factory=dict)
    spells: Section = field(default_factory=dict)
    monsters: Section = field(default_factory=dict)
    classes: Section = field(default_factory=dict)
    riders: dict[Label, Steps] = field(default_factory=dict)
    rests: Section = field(default_factory=dict)
    exploring: Section = field(default_factory=dict)
    travel: Section = field(default_factory=dict)
    terrains: Section = field(default_factory=dict)
    pursuit: Section = field(default_factory=dict)
    wandering: Section = field(default_factory=dict)
    hit_dice: Section = field(default_factory=dict)
    items: Section = field(default_factory=dict)
    coins: Section = field(default_factory=dict)
    load: Section = field(default_factory=dict)
    creation: Section = field(default_factory=dict)
    treasure: Section = field(default_factory=dict)
    looks: dict[Label, Names] = field(default_factory=dict)
    scrolls: dict[Label, Item] = field(default_factory=dict)


def _as_it_is(name: str, entry: Entry) -> Entry:
    return entry


def laid_over(file: RulesFile, base: Rules, catalogue: Catalogue, title: str) -> Rules:
    """The base with the file's entries. `title` is where its cards say that they are from.

    An entry that the base or its catalogue has keeps the keys that the file does not give.
    """
    mistakes = Mistakes()
    critical = {"critical": file.critical} if file.critical else {}
    system = _amended(base.system, System, file.system | critical, "system")
    system = replace(system, senses=_folded(system.senses), counters=_folded(system.counters))
    skills = file.skills if isinstance(file.skills, dict) else {name: {} for name in file.skills}
    fire = file.fire and _amended(base.fire, FireRules, file.fire, "fire")
    exploring = file.exploring and _amended(base.exploring, Exploring, file.exploring, "exploring")
    creation = file.creation and _amended(base.creation, Creation, file.creation, "creation")
    travel = file.travel and _amended(base.travel, Travel, file.travel, "travel")
    pursuit = file.pursuit and _amended(base.pursuit, PursuitRules, file.pursuit, "pursuit")

    def merged(
        section: str, shape: type[Entry], finish: Callable[[str, Entry], Entry] = _as_it_is
    ) -> dict[str, Entry]:
        own: dict[str, Entry] = getattr(base, section)
        known = getattr(catalogue, section, {}) | own
        return own | _section(mistakes, section, shape, getattr(file, section), known, finish)

    rules = Rules(
        name=file.name,
        catalogue=base.catalogue,
        system=system,
        rolls=merged("rolls", RollRule),
        tags=base.tags | {fold(tag): words for tag, words in file.tags.items()},
        acts=merged("acts", Act),
        skills=base.skills | _section(mistakes, "skills", Skill, skills, base.skills, _skill),
        fire=replace(fire, book=fire.book or title) if fire else base.fire,
        weapons=base.weapons | _weapons(mistakes, file, base, system),
        conditions=base.conditions | _conditions(mistakes, file, base, catalogue, title),
        abilities=merged("abilities", Ability, with_name),
        features=merged("features", Ability, with_name),
        spells=merged("spells", Ability, with_name),
        monsters=merged("monsters", Monster, with_name),
        classes=merged("classes", CharacterClass, with_name),
        riders=base.riders | {fold(word): steps for word, steps in file.riders.items()},
        credits=base.credits | ({title: system.credit} if "credit" in file.system else {}),
        borrowed=base.borrowed,
        rests=merged("rests", Rest, with_name),
        exploring=exploring or base.exploring,
        travel=travel or base.travel,
        terrains=merged("terrains", Terrain, with_name),
        pursuit=pursuit or base.pursuit,
        wandering=merged("wandering", WanderingTable),
        hit_dice=merged("hit_dice", HitDiceRow),
        items=merged("items", Item, finished_item),
        coins=merged("coins", Coin),
        treasure=merged("treasure", Treasure),
        looks=base.looks | {fold(noun): words for noun, words in file.looks.items()},
        scrolls=base.scrolls | file.scrolls,
        load=_amended(base.load, LoadRules, file.load, "load"),
        creation=creation or base.creation,
    )
    mistakes.refuse_if_any()
    return rules


def with_borrowed(rules: Rules, lender: Rules, parts: Collection[Loan]) -> Rules:
    """Adds these parts of the lender's own rules, wherever the book has none."""
    weapons = lender.weapons if "weapons" in parts else {}
    if "conditions" not in parts:
        of_weapons = {tag for weapon in weapons.values() for tag in weapon.tags}
        tags = {tag: words for tag, words in lender.tags.items() if tag in of_weapons}
        lender = replace(lender, conditions={}, tags=tags, skills={})
    taken, title = spellings_of(rules.conditions), lender.system.title
    conditions = {
        key: replace(rule, aliases=tuple(a for a in rule.aliases if fold(a) not in taken))
        for key, rule in lender.conditions.items()
        if key not in taken
    }
    # The lender's words for the engine's own tags, such as main-act, are for its own table.
    lent_tags = {tag: words for tag, words in lender.tags.items() if tag not in TAGS}
    skill_tags = {SKILL_TAG + key: skill.label for key, skill in lender.skills.items()}
    return replace(
        rules,
        conditions=rules.conditions | conditions,
        weapons=rules.weapons | {k: w for k, w in weapons.items() if k not in rules.weapons},
        fire=rules.fire or (lender.fire if "fire" in parts else None),
        tags=skill_tags | lent_tags | rules.tags,
        credits=lender.credits | rules.credits,
        borrowed=(*rules.borrowed, title),
    )


def _folded(names: Mapping[str, str]) -> dict[str, str]:
    return {fold(other): fold(name) for other, name in names.items()}


def _amended(old: Entry | None, shape: type[Entry], changes: object, where: str) -> Entry:
    keys = msgspec.to_builtins(old) if old else {}
    return checked(keys | checked(changes, Section, where), shape, where)


def _section(
    mistakes: Mistakes,
    section: str,
    shape: type[Entry],
    given: Section,
    known: Mapping[str, Entry],
    finish: Callable[[str, Entry], Entry] = _as_it_is,
    spellings: Mapping[str, str] | None = None,
) -> dict[str, Entry]:
    """A section's entries by key, each amending the known one of that name if there is one."""
    if len(given) > limits.BOOK_ENTRIES:
        raise Refusal(f"At {section}: a book holds {limits.BOOK_ENTRIES} of them at most.")
    entries: dict[str, Entry] = {}
    for typed, changes in given.items():
        with at(section):
            name = read_name(typed)
        key, where = (spellings or {}).get(fold(name), fold(name)), f"{section}.{name}"
        if key in entries:
            raise Refusal(f"At {where}: another name there differs only in case or spelling.")
        with mistakes.noted():
            entry = _amended(known.get(key), shape, changes, where)
            with at(where):
                entries[key] = finish(name, entry)
    return entries


def with_name(key: str, entry: Named) -> Named:
    return replace(entry, name=read_name(entry.name or titled(key)))


def with_label(key: str, rule: Condition, title: str) -> Condition:
    return replace(rule, label=read_name(rule.label or titled(key)), book=title)


def finished_item(key: str, item: Item) -> Item:
    """An item is named by its key, since that is how a carried one finds its rules."""
    name = item.name or key
    if fold(name) != fold(key):
        raise Refusal("an item's name is its key, in any case. List others in aliases.")
    return replace(item, name=name, weapon=fold(item.weapon), counter=fold(item.counter))


def _skill(name: str, skill: Skill) -> Skill:
    return replace(
        skill, label=skill.label or titled(name), aliases=tuple(map(fold, skill.aliases))
    )


def _weapons(mistakes: Mistakes, file: RulesFile, base: Rules, system: System) -> dict[str, Weapon]:
    def finish(name: str, weapon: Weapon) -> Weapon:
        return replace(weapon, name=name, listed_as=fold(name))

    plain = {fold(name): Weapon(damage=system.damage) for name in file.weapons}
    return _section(mistakes, "weapons", Weapon, file.weapons, plain | base.weapons, finish)


def _conditions(
    mistakes: Mistakes, file: RulesFile, base: Rules, catalogue: Catalogue, title: str
) -> dict[str, Condition]:
    return _section(
        mistakes,
        "conditions",
        Condition,
        file.conditions,
        catalogue.conditions | base.conditions,
        lambda name, rule: with_label(name, rule, title),
        spellings_of(catalogue.conditions) | spellings_of(base.conditions),
    )
