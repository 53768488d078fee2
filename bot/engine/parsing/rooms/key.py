"""A whole key, as rooms to store and an account of how each was read."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from bot.engine import limits
from bot.engine.model.book import Book
from bot.engine.model.rooms import Room
from bot.engine.parsing.rooms.contents import Blocks, Contents, monster_reader, read_contents
from bot.engine.parsing.rooms.markdown import plain
from bot.engine.parsing.rooms.missed import looks_playable
from bot.engine.parsing.rooms.monster_names import kind_of
from bot.engine.parsing.rooms.monsters import MonsterReader
from bot.engine.parsing.rooms.outline import Passage, read_outline, short, unique_names
from bot.engine.parsing.rooms.parts import Parts, block_texts, parts_of
from bot.engine.parsing.rooms.words import Unread
from bot.engine.refusal import Refusal, counted

_TOO_LONG = f"It is over {limits.ROOM_TEXT:,} characters, so it was not saved. Split it up."
_IN_NO_ROOM = "It is in no room, so it is not kept. A heading such as ## 3. Guard room starts one."


class Key(Struct, frozen=True):
    """A key's rooms, each with its contents. `headings` are those that were taken for no room."""

    name: str
    rooms: list[tuple[Room, Contents]]
    headings: list[str]
    unread: list[Unread]


def read_key(book: Book, text: str, file_name: str, is_saved: Callable[[str], bool]) -> Key:
    """Reads a key, which is named by its title or else by its file."""
    outline = read_outline(text)
    _need_rooms(len(outline.rooms))
    name = short(outline.title or file_name)
    named = dict(zip(unique_names(outline.rooms), outline.rooms, strict=True))
    unread = [(each, _TOO_LONG) for each, room in named.items() if not _fits(room)]
    parts = {each: parts_of(room.text) for each, room in named.items() if _fits(room)}
    others = [parts_of(f"## {other.name}\n{other.text}") for other in outline.others]
    texts = (text for each in (*others, *parts.values()) for text in block_texts(each))
    is_usual = monster_reader(book, {}, is_saved).is_usual
    blocks = Blocks((text for text in texts if len(text) <= limits.ROOM_TEXT), is_usual)
    rooms = []
    for each, its_parts in parts.items():
        contents = read_contents(book, its_parts, blocks.by_kind, is_saved)
        borrowed = blocks.borrowed_by(contents.groups)
        rooms.append((Room(each, name, text=named[each].text, blocks=borrowed), contents))
    reader = monster_reader(book, blocks.by_kind, is_saved)
    unread += _outside_rooms(book, others, outline.title, rooms, reader)
    headings = [other.name for other in outline.others if other.name]
    return Key(name, rooms, list(dict.fromkeys(headings)), unread)


def _need_rooms(count: int) -> None:
    if not count:
        raise Refusal(
            "That file has no rooms. Start each with a heading, such as ## 3. Guard room. "
            "/help rooms shows a key."
        )
    if count > limits.KEY_ROOMS:
        raise Refusal(
            f"That key has {count:,} rooms, and the most is {limits.KEY_ROOMS:,}. "
            "Upload each level as a file of its own."
        )


def _outside_rooms(
    book: Book,
    others: list[Parts],
    title: str,
    rooms: list[tuple[Room, Contents]],
    reader: MonsterReader,
) -> Iterator[Unread]:
    """What could be played under the other headings, but for stat blocks that a room uses."""
    kinds = {kind_of(group.name) for _, contents in rooms for group in contents.groups}
    used = {text for room, _ in rooms for text in room.blocks}
    for other in others:
        other.prose = [line for line in other.prose if line != title]
        other.blocks = [text for text in other.blocks if text not in used]
        yield from _outside(book, other, reader, kinds)


def _fits(room: Passage) -> bool:
    return len(room.text) <= limits.ROOM_TEXT


def _outside(book: Book, parts: Parts, reader: MonsterReader, kinds: set[str]) -> Iterator[Unread]:
    """What could be played under a heading that is no room. Its notes share one warning."""
    yield from ((label.value, _IN_NO_ROOM) for label in parts.labels if label.value)
    notes = (*parts.aloud, *parts.prose)
    lines = [line for line in notes if looks_playable(book, line, reader, kinds)]
    lines += (plain(text).lstrip("# ") for text in (*parts.uncertain, *parts.blocks) if text)
    if lines:
        more = f" That goes for {counted(len(lines) - 1, 'more line')} under its heading."
        yield lines[0], _IN_NO_ROOM + more * (len(lines) > 1)


def read_room(book: Book, room: Room, is_saved: Callable[[str], bool]) -> Contents:
    return read_contents(book, parts_of(room.text), Blocks(room.blocks).by_kind, is_saved)
