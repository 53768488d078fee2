"""A format 2 sheet, with today's copy of all that it took from a monster, a class or the book."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from bot.engine.mechanics.actors.bestiary import monster_sheet, namesake_of
from bot.engine.mechanics.core.class_sheets import class_sheet
from bot.engine.mechanics.core.counter_limits import with_ability_counters
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.holdings import Stack
from bot.engine.model.rules import BREAKS, Weapon
from bot.engine.model.state import Sheet
from bot.engine.parsing.entries import monsters_named
from bot.engine.parsing.weapons import described, with_ammunition
from bot.engine.text import fold, stem
from bot.upgrade.format_2.books import Editions
from bot.upgrade.format_2.merging import merged


def renewed_sheet(books: Editions, name: str, sheet: Sheet) -> Sheet:
    was, now = _origin(books, name, sheet)
    sheet = replace(sheet, traits=tuple(dict.fromkeys(sheet.traits)))  # "retainer" could repeat

    def weapons(own: Iterable[Weapon]) -> tuple[Weapon, ...]:
        return tuple(_weapon(books, weapon, was, now) for weapon in own)

    routines = tuple(map(weapons, sheet.routines))
    return with_ability_counters(
        replace(
            merged(sheet, was, now),
            weapons=weapons(sheet.weapons),
            routines=now.routines if sheet.routines == was.routines else routines,
            abilities=_abilities(books, sheet.abilities, was.abilities, now.abilities),
        )
    )


def renewed_weapons(
    books: Editions, name: str, sheet: Sheet, weapons: Iterable[Weapon]
) -> tuple[Weapon, ...]:
    """The weapons with which the owner of this format 2 sheet attacked."""
    was, now = _origin(books, name, sheet)
    return tuple(_weapon(books, weapon, was, now) for weapon in weapons)


def _origin(books: Editions, name: str, sheet: Sheet) -> tuple[Sheet, Sheet]:
    """What its bestiary entry, namesake or class gave in 0.2.0, and what that gives today."""
    key = _monster(books, name, sheet) if sheet.hit_dice else None
    if key and key in books.now.monsters:
        return _bestiary(books)[key], monster_sheet(books.now, books.now.monsters[key])
    was, now = (namesake_of(book, stem(name))[1] for book in (books.was, books.now))
    if was and sheet.traits == was:
        return Sheet(traits=was), Sheet(traits=now)
    kind = sheet.class_name, sheet.level
    return class_sheet(books.was, *kind), class_sheet(books.now, *kind)


@lru_cache(maxsize=8)
def _bestiary(books: Editions) -> dict[str, Sheet]:
    return {key: monster_sheet(books.was, entry) for key, entry in books.was.monsters.items()}


def _monster(books: Editions, name: str, sheet: Sheet) -> str | None:
    """The entry with its name and either its hit dice or its attacks, or else with its rules."""
    entries = _bestiary(books)
    named = [(key, entries[key]) for key in monsters_named(books.was, stem(name))]
    for key, entry in named:
        if (entry.hit_dice, entry.xp) == (sheet.hit_dice, sheet.xp):
            return key
    for key, entry in named:
        if (entry.routines, entry.abilities) == (sheet.routines, sheet.abilities):
            return key
    renamed = [key for key, entry in entries.items() if _rules_of(entry) == _rules_of(sheet)]
    if len(renamed) > 1:
        renamed = [
            k for k in renamed if (entries[k].ac, entries[k].morale) == (sheet.ac, sheet.morale)
        ]
    return next(iter(renamed), None)


def _rules_of(sheet: Sheet) -> object:
    return sheet.xp, sheet.level, sheet.routines, sheet.abilities, sheet.traits


def _weapon(books: Editions, own: Weapon, was: Sheet, now: Sheet) -> Weapon:
    """Today's weapon of its monster, or else of the book."""
    if old := _named(own, was.all_weapons()):
        return merged(own, old, _named(own, now.all_weapons()))
    # One that was typed with its own dice goes by its name. Then the book had no grenade.
    key = own.listed_as or fold(own.name)
    listed = books.now.weapons.get(key)
    if not listed or (listed.kind != own.kind and not own.listed_as):
        return _breakable(books.now, own)
    return replace(
        merged(own, books.was.weapons.get(key, Weapon()), listed), listed_as=own.listed_as
    )


def _breakable(book: Book, own: Weapon) -> Weapon:
    """A thrown weapon that its name says is used up, such as a frag grenade, is not left lying."""
    if own.kind != "thrown":
        return own
    typed = with_ammunition(book, replace(described(book, own.name, own.damage), kind=own.kind))
    if not book.item_of(Stack(own.name, 1, weapon=typed)).consumed:
        return own
    return replace(own, tags=(*own.tags, BREAKS), ammunition=own.ammunition or typed.ammunition)


def _named(weapon: Weapon, among: list[Weapon]) -> Weapon | None:
    return next((each for each in among if each.name == weapon.name), None)


def _abilities(
    books: Editions, own: tuple[Ability, ...], was: tuple[Ability, ...], now: tuple[Ability, ...]
) -> tuple[Ability, ...]:
    """Today's abilities of its origin, if it has all that that gave, and then its others."""
    if not all(each in own for each in was):
        was = now = ()
    others = (_feature(books, each) for each in own if each not in was)
    return (*now, *(each for each in others if each not in now))


def _feature(books: Editions, own: Ability) -> Ability:
    """Today's copy of an ability that was taken from the book."""
    key = fold(own.name)
    return books.now.features.get(key, own) if books.was.features.get(key) == own else own
