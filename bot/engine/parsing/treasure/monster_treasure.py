"""Reads a monster's treasure as its stat block prints it, such as `R (C)` or `E + 5,000gp`."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from bot.engine.model.book import Book
from bot.engine.model.treasure import Find, Kept
from bot.engine.parsing.treasure.finds import TYPE, read_find
from bot.engine.parsing.treasure.loot import BETWEEN
from bot.engine.refusal import Refusal

_CLAUSES = re.compile(r"\(([^()]*)\)?|([^();]+)")
_PARTS = re.compile(rf"(?i){BETWEEN}| \+ ?|(?<![0-9])\+| and | plus ")
_LAIR = re.compile(r"(?i)\b(?:in )?(?:the |its |their )?lairs?\b:?")
_EACH = re.compile(r"(?i)\b(?:each|(?:per |on )?individuals?)\b:?")
_NOTHING = re.compile(r"(?i)\W*(?:none|nil|no|n/a|nothing)?\W*")


class MonsterTreasure(Struct, frozen=True):
    """What a monster has, by where that is kept, and the words that could not be read."""

    finds: dict[Kept, list[Find]]
    unread: list[str]


def has_treasure(printed: str) -> bool:
    return not _NOTHING.fullmatch(printed)


def read_monster_treasure(book: Book, printed: str) -> MonsterTreasure:
    """Sorts the treasure by where it is kept. Brackets, and coins beside a hoard, mean the lair."""
    found = MonsterTreasure({"lair": [], "each": [], "group": []}, [])
    for clause, kept in _clauses(printed):
        parts = filter(has_treasure, _PARTS.split(_EACH.sub("", _LAIR.sub("", clause))))
        read = [(part.strip(), _find(book, part)) for part in parts]
        found.unread.extend(part for part, find in read if not find)
        finds = [find for _, find in read if find]
        types = [book.treasure[find.roll] for find in finds if find.roll.startswith(TYPE)]
        loose: Kept = "lair" if any(each.kept == "lair" for each in types) else "each"
        for find in finds:
            own = book.treasure[find.roll].kept if find.roll.startswith(TYPE) else loose
            found.finds[kept or own].append(find)
    return found


def _clauses(printed: str) -> Iterator[tuple[str, Kept | None]]:
    """Each clause, and where it says that its treasure is, if it does."""
    for bracketed, plain in _CLAUSES.findall(printed):
        clause = bracketed or plain
        if _EACH.search(clause) and _LAIR.search(clause):
            yield clause, None
        elif _EACH.search(clause):
            yield clause, "each"
        else:
            yield clause, "lair" if bracketed or _LAIR.search(clause) else None


def _find(book: Book, part: str) -> Find | None:
    with suppress(Refusal):
        return read_find(book, part)
    return None
