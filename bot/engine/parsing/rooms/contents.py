"""All that a room holds, as one book reads it, and each line that could not be read."""

import re
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from bot.engine import limits
from bot.engine.model.book import Book
from bot.engine.model.rooms import Trap
from bot.engine.parsing.entries import monsters_named
from bot.engine.parsing.rooms.groups import Group
from bot.engine.parsing.rooms.markdown import plain
from bot.engine.parsing.rooms.missed import missed_notes
from bot.engine.parsing.rooms.monster_names import kind_of
from bot.engine.parsing.rooms.monsters import MonsterReader, blocks_in
from bot.engine.parsing.rooms.parts import Parts, values_of
from bot.engine.parsing.rooms.provisos import DEPENDS
from bot.engine.parsing.rooms.traps import read_trap
from bot.engine.parsing.rooms.treasure import read_treasure
from bot.engine.parsing.rooms.words import Unread
from bot.engine.parsing.statblock.printed import StatBlock
from bot.engine.refusal import Refusal

_NO_HEADING = "It looks like another room. Start each with a heading, such as ## 3. Guard room."
_HIDING = re.compile(
    r"(?i)\b(?:hid|ambush|invisib|unseen|lurk|disguis|conceal|camoufl|surpris|pretend|pose|feign"
    r"|wait|behind|beneath|under|inside|emerge|rise|animate|appear|drop|secret)"
)
_WITHHELD = "This quote may be secret, so it is a note. A plain quote at the top is read aloud."
_AFTER_STRUCK = "It may be a remark on what is struck out, so it is a note."


class Contents(Struct, frozen=True):
    """What a room holds. Its `treasure` is in the words that /loot takes."""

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


def monster_reader(
    book: Book, blocks: Mapping[str, StatBlock], is_saved: Callable[[str], bool]
) -> MonsterReader:
    return MonsterReader(lambda name: is_saved(name) or bool(monsters_named(book, name)), blocks)


def read_contents(
    book: Book, parts: Parts, blocks: Mapping[str, StatBlock], is_saved: Callable[[str], bool]
) -> Contents:
    """Reads a room's parts. `blocks` are the key's, and `is_saved` tests a monster's name."""
    reader = monster_reader(book, blocks, is_saved)
    monsters = reader.read(parts.blocks, values_of(parts, "monsters"), values_of(parts, "distance"))
    unread, treasure = monsters.unread, []
    traps: list[Trap] = []
    for line in values_of(parts, "treasure"):
        for piece in read_treasure(book, line):
            if piece.text and piece.written.startswith(parts.after_struck):
                unread.append((piece.written, _AFTER_STRUCK))
                continue
            treasure += [piece.text] if piece.text else []
            unread += [(piece.written, piece.doubt)] if piece.doubt else []
    for line in values_of(parts, "trap"):
        try:
            if len(traps) == limits.ROOM_TRAPS:
                raise Refusal(f"A room has {limits.ROOM_TRAPS} traps at most.")
            trap, doubt = read_trap(book, line)
            traps.append(trap)
            unread += [(line, doubt)] if doubt else []
        except Refusal as refusal:
            unread.append((line, f"{refusal} It is only a note."))
    unread += missed_notes(book, parts, reader, {kind_of(group.name) for group in monsters.groups})
    unread += ((quote, _WITHHELD) for quote in parts.withheld)
    unread += ((plain(text), DEPENDS) for text in parts.uncertain if text)
    unread[:0] = ((line, _NO_HEADING) for line in parts.like_rooms)
    said = (*parts.prose, *parts.blocks, *values_of(parts, "monsters"))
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
