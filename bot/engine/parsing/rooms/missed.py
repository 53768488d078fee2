"""Finds the notes of a room that look as if they were meant to be played."""

import re
from collections.abc import Iterator

from bot.engine.model.book import Book
from bot.engine.parsing.rooms.monsters import MonsterReader
from bot.engine.parsing.rooms.parts import Parts, block_texts, values_of
from bot.engine.parsing.rooms.traps import MECHANISMS
from bot.engine.parsing.rooms.treasure import mentions_treasure, sums_in
from bot.engine.parsing.rooms.words import Unread, words_of

_LIKE_A_TRAP = re.compile(
    r"(?i)\bsaves? (?:vs?\b|versus|against|or\b)|\bsaving throw\b|[0-9]\)? (?:\w+ ){0,3}"
    r"(?:damage|dmg)\b|(?<!no )\btrap(?:s|ped)?\b(?![ -]?door)|\bpressure plate|\btrip ?wire"
    r"|\b(?:covered|concealed|hidden|spiked) pit\b|\bpoison(?:ed)? (?:needle|dart|gas)"
)
_LIKE_MONSTERS = re.compile(r"(?i)\bhps?:? ?[0-9]|[0-9] ?hps?\b|^mo(?:n|b)s?(?:t\w*)?\b.*[0-9:]")
_DICE = re.compile(
    r"(?i)\b[0-9]*d(?:[2468]|1[02]|20|3)\b(?![-+0-9]* (?:round|turn|minute|hour|day))"
)
_A_NUMBER = re.compile(r"[0-9](?![0-9]| ?(?:['’]|f(?:ee|oo)?t\b))")  # that is no length


def missed_notes(
    book: Book, parts: Parts, reader: MonsterReader, kinds: set[str]
) -> Iterator[Unread]:
    """The notes that look as if they were meant to be played."""
    beside_monsters = (line for text in block_texts(parts) for line in text.split("\n"))
    for line in (*beside_monsters, *values_of(parts, "monsters")):
        if coins := sums_in(book, line):
            yield coins[0][0], "Beside monsters it is only a note. Start a new line with Treasure:"
    has_trap = bool(values_of(parts, "trap"))
    for line in parts.prose:
        if labels := _labels_for(book, line, reader, kinds, has_trap):
            yield line, f"It is only a note. To play it, start a line with {' or '.join(labels)}"
        elif _DICE.search(line):
            yield line, "It is only a note, so its dice are yours to roll."


def looks_playable(book: Book, line: str, reader: MonsterReader, kinds: set[str]) -> bool:
    return bool(_DICE.search(line) or _labels_for(book, line, reader, kinds, has_trap=True))


def _labels_for(
    book: Book, line: str, reader: MonsterReader, kinds: set[str], has_trap: bool
) -> list[str]:
    """The labels that a note may be missing. `kinds` are the monsters that the room has."""
    trap, named = _LIKE_A_TRAP.search(line), reader.names.kinds_in(line)
    has_numbers = _A_NUMBER.search(line) and not MECHANISMS.isdisjoint(words_of(line))
    has_others = named if "|" in line else named - kinds
    likenesses = {
        "Monsters:": has_others or _LIKE_MONSTERS.search(line) or reader.is_counted_in(line),
        "Treasure:": mentions_treasure(book, line),
        "Trap:": has_numbers or (trap and not (has_trap and trap[0].lower().startswith("trap"))),
    }
    return [label for label, is_like in likenesses.items() if is_like]
