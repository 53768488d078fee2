"""All that a room holds, as one book reads it, and each line that could not be read."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec import Struct

from bot.engine import limits
from bot.engine.model.book import Book
from bot.engine.model.rooms import Trap
from bot.engine.parsing.entries import monsters_named
from bot.engine.parsing.rooms.blocks import STATS
from bot.engine.parsing.rooms.markdown import plain
from bot.engine.parsing.rooms.monsters import (
    Group,
    MonsterReader,
    blocks_in,
    kind_of,
    says_none,
)
from bot.engine.parsing.rooms.parts import Parts
from bot.engine.parsing.rooms.provisos import DEPENDS
from bot.engine.parsing.rooms.traps import MECHANISMS, read_trap
from bot.engine.parsing.rooms.treasure import mentions_treasure, read_treasure, sums_in
from bot.engine.parsing.rooms.words import Unread, words_of
from bot.engine.parsing.statblock import StatBlock
from bot.engine.refusal import Refusal

_LIKE_A_TRAP = re.compile(
    r"(?i)\bsaves? (?:vs?\b|versus|against|or\b)|\bsaving throw\b|[0-9]\)? (?:\w+ ){0,3}"
    r"(?:damage|dmg)\b|(?<!no )\btrap(?:s|ped)?\b(?![ -]?door)|\bpressure plate|\btrip ?wire"
    r"|\b(?:covered|concealed|hidden|spiked) pit\b|\bpoison(?:ed)? (?:needle|dart|gas)"
)
_NO_HEADING = "It looks like another room. Start each with a heading, such as ## 3. Guard room."
_HIDING = re.compile(
    r"(?i)\b(?:hid|ambush|invisib|unseen|lurk|disguis|conceal|camoufl|surpris|pretend|pose|feign"
    r"|wait|behind|beneath|under|inside|emerge|rise|animate|appear|drop|secret)"
)
_WITHHELD = "This quote may be secret, so it is a note. A plain quote at the top is read aloud."
_AFTER_STRUCK = "It may be a remark on what is struck out, so it is a note."
_LIKE_MONSTERS = re.compile(r"(?i)\bhps?:? ?[0-9]|[0-9] ?hps?\b|^mo(?:n|b)s?(?:t\w*)?\b.*[0-9:]")
_DICE = re.compile(
    r"(?i)\b[0-9]*d(?:[2468]|1[02]|20|3)\b(?![-+0-9]* (?:round|turn|minute|hour|day))"
)
_A_NUMBER = re.compile(r"[0-9](?![0-9]| ?(?:['’]|f(?:ee|oo)?t\b))")  # that is no length


class Contents(Struct, frozen=True):
    """`treasure` is in the words that /loot takes."""

    aloud: list[str]
    notes: list[str]
    groups: list[Group]
    feet: int | None
    treasure: list[str]
    traps: list[Trap]
    unread: list[Unread]
    in_plain_sight: bool  # nothing in the room's words suggests that its monsters are not


class Blocks:
    """The stat blocks of a key, each with the text that it was read from. The first one wins.

    One that `is_usual` stands in for no monster.
    """

    def __init__(
        self, texts: Iterable[str], is_usual: Callable[[StatBlock], bool] = lambda _: False
    ) -> None:
        self.by_kind: dict[str, StatBlock] = {}
        self.texts: dict[str, str] = {}
        for text in dict.fromkeys(texts):
            for block in blocks_in(text):
                if not isinstance(block, StatBlock) or is_usual(block):
                    continue
                if kind_of(block.name) not in self.by_kind:
                    self.by_kind[kind_of(block.name)], self.texts[kind_of(block.name)] = block, text

    def borrowed_by(self, groups: Iterable[Group]) -> tuple[str, ...]:
        kinds = (kind_of(group.name) for group in groups if group.is_borrowed)
        return tuple(dict.fromkeys(self.texts[kind] for kind in kinds))


def block_texts(parts: Parts) -> list[str]:
    return [*parts.blocks, *filter(STATS.search, _values(parts, "monsters"))]


def _values(parts: Parts, kind: str) -> list[str]:
    values = (label.value for label in parts.labels if label.kind == kind)
    return [value for value in values if value and not says_none(value)]


def monster_reader(
    book: Book, blocks: Mapping[str, StatBlock], is_saved: Callable[[str], bool]
) -> MonsterReader:
    return MonsterReader(lambda name: is_saved(name) or bool(monsters_named(book, name)), blocks)


def read_contents(
    book: Book, parts: Parts, blocks: Mapping[str, StatBlock], is_saved: Callable[[str], bool]
) -> Contents:
    """`blocks` are those from elsewhere in the key, and `is_saved` tests a monster's name."""
    reader = monster_reader(book, blocks, is_saved)
    monsters = reader.read(parts.blocks, _values(parts, "monsters"), _values(parts, "distance"))
    unread, treasure = monsters.unread, []
    traps: list[Trap] = []
    for line in _values(parts, "treasure"):
        for piece in read_treasure(book, line):
            if piece.text and piece.written.startswith(parts.after_struck):
                unread.append((piece.written, _AFTER_STRUCK))
                continue
            treasure += [piece.text] if piece.text else []
            unread += [(piece.written, piece.doubt)] if piece.doubt else []
    for line in _values(parts, "trap"):
        try:
            if len(traps) == limits.ROOM_TRAPS:
                raise Refusal(f"A room has {limits.ROOM_TRAPS} traps at most.")
            trap, doubt = read_trap(book, line)
            traps.append(trap)
            unread += [(line, doubt)] if doubt else []
        except Refusal as refusal:
            unread.append((line, f"{refusal} It is only a note."))
    unread += _missed(book, parts, reader, {kind_of(group.name) for group in monsters.groups})
    unread += ((quote, _WITHHELD) for quote in parts.withheld)
    unread += ((plain(text), DEPENDS) for text in parts.uncertain if text)
    unread[:0] = ((line, _NO_HEADING) for line in parts.like_rooms)
    said = (*parts.prose, *parts.blocks, *_values(parts, "monsters"))
    may_hide = any(group.remark for group in monsters.groups) or any(map(_HIDING.search, said))
    return Contents(
        parts.aloud,
        parts.notes,
        monsters.groups,
        monsters.feet,
        treasure,
        traps,
        list(dict.fromkeys(unread)),
        not may_hide,
    )


def _missed(book: Book, parts: Parts, reader: MonsterReader, kinds: set[str]) -> Iterator[Unread]:
    """The notes that look as if they were meant to be played."""
    beside_monsters = (line for text in block_texts(parts) for line in text.split("\n"))
    for line in (*beside_monsters, *_values(parts, "monsters")):
        if coins := sums_in(book, line):
            yield coins[0][0], "Beside monsters it is only a note. Start a new line with Treasure:"
    has_trap = bool(_values(parts, "trap"))
    for line in parts.prose:
        if labels := labels_for(book, line, reader, kinds, has_trap):
            yield line, f"It is only a note. To play it, start a line with {' or '.join(labels)}"
        elif _DICE.search(line):
            yield line, "It is only a note, so its dice are yours to roll."


def looks_playable(book: Book, line: str, reader: MonsterReader, kinds: set[str]) -> bool:
    return bool(_DICE.search(line) or labels_for(book, line, reader, kinds, has_trap=True))


def labels_for(
    book: Book, line: str, reader: MonsterReader, kinds: set[str], has_trap: bool
) -> list[str]:
    """The labels that a note may have been meant to have. It may talk of the `kinds` that come."""
    trap, named = _LIKE_A_TRAP.search(line), reader.kinds_in(line)
    has_numbers = _A_NUMBER.search(line) and not MECHANISMS.isdisjoint(words_of(line))
    has_others = named if "|" in line else named - kinds
    likenesses = {
        "Monsters:": has_others or _LIKE_MONSTERS.search(line) or reader.is_counted_in(line),
        "Treasure:": mentions_treasure(book, line),
        "Trap:": has_numbers or (trap and not (has_trap and trap[0].lower().startswith("trap"))),
    }
    return [label for label, is_like in likenesses.items() if is_like]
