"""Finding a book's monsters, spells, classes and abilities by what people call them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.classes import CharacterClass
from bot.engine.model.exploring import Rest, Terrain
from bot.engine.model.rules import Monster
from bot.engine.model.state import ActiveCondition
from bot.engine.parsing.typed import suggestion
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold, squeezed, words_of

Entry = TypeVar("Entry", Ability, Monster, CharacterClass, Rest, Terrain)
# A first word that says whose it is, with or without its apostrophe. "Mass" is not one.
_OWNER = re.compile(r"^\S+(?:[^s\s]s|s'|'s) ")


@lru_cache(maxsize=4096)
def _spellings(*names: str) -> frozenset[object]:
    """The forms in which names are compared, ignoring spacing, punctuation and word order."""
    return frozenset((*map(squeezed, names), *map(words_of, names)))


_WITH_LEVEL = re.compile(r"(.+?) (?:level )?([0-9]{1,4})")


def entries_named(entries: Iterable[tuple[str, Entry]], typed: str) -> dict[str, Entry]:
    """By key, those that have this name or alias, or else this key."""
    wanted = _spellings(typed[:200])
    by_name: dict[str, Entry] = {}
    by_key: dict[str, Entry] = {}
    for key, entry in entries:
        if not wanted.isdisjoint(_spellings(entry.name, *entry.aliases)):
            by_name[key] = entry
        elif not wanted.isdisjoint(_spellings(key)):
            by_key[key] = entry
    return {k: e for k, e in by_name.items() if squeezed(e.name) in wanted} or by_name or by_key


def monsters_named(book: Book, typed: str) -> dict[str, Monster]:
    """As `entries_named`, without going through the whole bestiary."""
    index = _monsters_by_spelling(book)
    places = {each for spelling in _spellings(typed[:200]) for each in index.get(spelling, ())}
    return entries_named(((key, book.monsters[key]) for _, key in sorted(places)), typed)


@lru_cache(maxsize=4)
def _monsters_by_spelling(book: Book) -> dict[object, list[tuple[int, str]]]:
    """The place and key of each monster that a spelling may mean."""
    index: dict[object, list[tuple[int, str]]] = {}
    for place, (key, monster) in enumerate(book.monsters.items()):
        for spelling in _spellings(key, monster.name, *monster.aliases):
            index.setdefault(spelling, []).append((place, key))
    return index


def entries_like(entries: Iterable[tuple[str, Entry]], typed: str) -> dict[str, Entry]:
    """The entries of that name, or else with those words in their name, as for `cure light`.

    Failing that, an owner before the name is passed over, as in `Ada's Tiny Hut`.
    """
    every = list(entries)
    return (
        entries_named(every, typed)
        or _with_words(every, typed)
        or _named_but_for_owner(every, typed)
    )


def _with_words(entries: list[tuple[str, Entry]], typed: str) -> dict[str, Entry]:
    words = words_of(typed)
    return {key: entry for key, entry in entries if words and words <= words_of(entry.name)}


def _named_but_for_owner(entries: list[tuple[str, Entry]], typed: str) -> dict[str, Entry]:
    name = _OWNER.sub("", fold(typed))
    renamed = {key: entry for key, entry in entries if _OWNER.sub("", fold(entry.name)) == name}
    return entries_named(entries, name) or renamed


def entries_within(entries: Iterable[tuple[str, Entry]], typed: str) -> dict[str, Entry]:
    """The entries whose whole name is among the typed words, as Sleep is in `deep sleep`."""
    words = words_of(typed)
    return {key: entry for key, entry in entries if words_of(entry.name) <= words}


def condition_list(book: Book, typed: str) -> list[str]:
    """The parts of `Blinded, Dulled and Prone`, unless it is all the name of one condition."""
    parts = [] if book.find_condition(typed) else re.split(r"(?i),? and |,", typed)
    return list(dict.fromkeys(filter(None, map(str.strip, parts)))) or [typed]


def level_after(typed: str) -> int:
    """The level that follows a condition's name, or 0."""
    parts = _WITH_LEVEL.fullmatch(fold(typed))
    return int(parts[2]) if parts else 0


def condition_named(book: Book, typed: str, also: Iterable[str] = ()) -> ActiveCondition:
    """The book's condition of that name, at any level that follows it.

    `also` are made-up ones that a refusal may suggest.
    """
    if active := book.find_condition(typed):
        return active
    parts = _WITH_LEVEL.fullmatch(fold(typed))
    if parts and (active := book.find_condition(parts[1])) and book.rule_of(active).levelled:
        return replace(active, level=int(parts[2]))
    fire = [book.fire.label] if book.rules.fire else []
    labels = [*(rule.label for rule in book.listed_conditions), *fire, *also]
    hint = suggestion(typed, labels, "Pick one from the list, or use /condition custom.")
    raise Refusal(f"There is no condition called {quoted(typed)}. {hint}")
