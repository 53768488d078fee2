"""A sheet in plain words. Only those who may know an actor's numbers are given these."""

from collections import Counter
from collections.abc import Mapping

from bot.engine.mechanics.abilities.steps.base import steps_text
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.rules import Routine, Weapon
from bot.engine.model.state import Sheet
from bot.engine.refusal import counted


def sheet_facts(book: Book, sheet: Sheet) -> list[str]:
    """Each thing that the sheet holds, apart from its counters and abilities."""
    numbers = [f"{book.skill(key).label} {n}" for key, n in sheet.scores.items()]
    numbers += [f"{book.skill(key).label} {n:+}" for key, n in sheet.bonuses.items()]
    # A block that prints only hit points has that number in place of dice.
    hit_dice = "" if sheet.hit_dice.isdigit() else sheet.hit_dice
    facts = [
        (sheet.class_name or not hit_dice) and sheet.level and sheet.level_and_class,
        book.armour_text(sheet.ac),
        hit_dice and f"hit dice {hit_dice}",
        sheet.bonus and f"attack {sheet.bonus:+}",
        sheet.speed is not None and f"speed {sheet.speed} ft",
        sheet.morale and f"{book.system.morale_skill} {sheet.morale}",
        sheet.initiative and f"initiative {sheet.initiative_text}",
        ", ".join(numbers),
        routine_text(book, sheet.weapons),
        " or ".join(routine_text(book, routine) for routine in sheet.routines),
        not sheet.class_name and ", ".join(dict.fromkeys(sheet.traits)),
        sheet.harmed_only_by and f"harmed only by {' or '.join(sheet.harmed_only_by)}",
        sheet.resist and f"resists {', '.join(sheet.resist)}",
        sheet.immune and f"immune to {', '.join(sheet.immune)}",
        sheet.weak and f"weak to {', '.join(sheet.weak)}",
        sheet.spells and f"spells: {', '.join(sheet.spells)}",
    ]
    return [str(fact) for fact in facts if fact]


def counter_facts(sheet: Sheet, counters: Mapping[str, int]) -> list[str]:
    """Such as "arrows 19/20"."""
    limits = {name: limit.most for name, limit in sheet.counters.items()}
    return [
        f"{name} {value}" + ("" if limits.get(name) is None else f"/{limits[name]}")
        for name, value in counters.items()
    ]


def ability_text(book: Book, ability: Ability) -> str:
    """Its name, and what it does."""
    what = ability.text or steps_text(book, ability.steps)
    return f"{ability.name}: {what}" if what and ability.name else ability.name or what


def routine_text(book: Book, routine: Routine) -> str:
    texts = ((_weapon_text(book, weapon), count) for weapon, count in Counter(routine).items())
    return ", ".join(f"{count} × {text}" if count > 1 else text for text, count in texts)


def _weapon_text(book: Book, weapon: Weapon) -> str:
    damage = "" if weapon.damage == "0" else weapon.damage
    parts = (damage, steps_text(book, weapon.on_hit), weapon.note)
    hit = " + ".join(filter(None, parts)).removesuffix(".")
    after = f", after {counted(weapon.needs_hits, 'hit')}" if weapon.needs_hits else ""
    return f"{weapon.name or 'attack'} ({hit or 'no damage'}, {weapon.kind}{after})"
