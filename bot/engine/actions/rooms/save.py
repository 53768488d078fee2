"""/room upload, /room save and /room delete

The reader is imported only when it is needed, because its patterns take up memory.
"""

from collections.abc import Callable, Sequence
from itertools import count
from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.core.base import ActionContext, Draft, SaveRequest
from bot.engine.actions.rooms.held import room_loot
from bot.engine.actions.rooms.names import by_key, called, room_named, room_with_id
from bot.engine.actions.rooms.trap import described
from bot.engine.model.book import Book
from bot.engine.model.rooms import Room, RoomChanges, RoomName
from bot.engine.parsing.entries import monsters_named
from bot.engine.parsing.files import read_text
from bot.engine.parsing.gear.wording import holding_texts
from bot.engine.parsing.typed import read_name
from bot.engine.refusal import Refusal, counted, listed
from bot.engine.text import fold, one_line
from bot.engine.views.rooms import RoomReading, RoomsDeleted, RoomsSaved

if TYPE_CHECKING:
    from bot.engine.parsing.rooms.contents import Contents
    from bot.engine.parsing.rooms.groups import Group


class UploadKey(SaveRequest, frozen=True, tag="upload key"):
    """Stores a key's rooms in place of their namesakes in the caller's key of that name."""

    file: bytes
    file_name: str

    def draft(self, ctx: ActionContext) -> Draft:
        book, is_saved = ctx.book, _saved_names(ctx)
        rooms, saved = ctx.services.in_thread(lambda: self._read(book, is_saved))
        had = ctx.services.room_names()
        key, dropped = _settled_key(ctx, saved.key, rooms, had)
        first = _next_position(had)
        stored = [replace(room, key=key, position=first + n) for n, room in enumerate(rooms)]
        changes = RoomChanges(tuple(stored), tuple(room.id for room in dropped))
        replaced = _need_space(had, changes)
        deleted = [room.name for room in dropped]
        return Draft(changes, replace(saved, key=key, replaced=replaced, deleted=deleted))

    def _read(self, book: Book, is_saved: Callable[[str], bool]) -> tuple[list[Room], RoomsSaved]:
        from bot.engine.parsing.rooms.key import read_key

        stem = one_line((self.file_name.rpartition(".")[0] or self.file_name).replace("_", " "))
        key = read_key(book, read_text(self.file), stem or "Key", is_saved)
        readings = [_reading(book, room, contents) for room, contents in key.rooms]
        saved = RoomsSaved(readings, key.name, headings=key.headings, unread=key.unread)
        return [room for room, _ in key.rooms], saved


def _settled_key(
    ctx: ActionContext, name: str, rooms: list[Room], had: Sequence[RoomName]
) -> tuple[str, list[RoomName]]:
    """The key that the rooms go into, and those that it loses. Nothing is lost unasked."""
    keys = {fold(key): its_rooms for key, its_rooms in by_key(had).items()}
    earlier, names = keys.get(fold(name), []), {fold(room.name) for room in rooms}
    name = earlier[0].key if earlier else name
    missing = [room for room in earlier if fold(room.name) not in names]
    if not missing:
        return name, []
    other = next(each for n in count(2) if fold(each := f"{name} ({n})") not in keys)
    lacks = listed((room.name for room in missing), most=5)
    choice = ctx.ask(
        f"Your key {name} has {counted(len(missing), 'room')} that this file lacks: {lacks}.",
        {
            "replace": "Replace the whole key",
            "add": "Add the file's rooms to it",
            "apart": f"Keep the file apart, as {other}",
        },
    )
    return (other if choice == "apart" else name), (missing if choice == "replace" else [])


class SaveRoom(SaveRequest, frozen=True, tag="save room"):
    """Stores what a form holds: over the room with this `id`, or else under this name."""

    name: str
    text: str
    id: int = 0

    def draft(self, ctx: ActionContext) -> Draft:
        from bot.engine.parsing.rooms.key import read_room

        if not self.text:
            raise Refusal("That room is empty. Fill in at least one box.")
        if len(self.text) > limits.ROOM_TEXT:
            raise Refusal(f"A room can be {limits.ROOM_TEXT:,} characters at most.")
        had = ctx.services.room_names()
        if self.id:
            room = replace(room_with_id(ctx, self.id), text=self.text)
        else:
            room = Room(read_name(self.name), position=_next_position(had), text=self.text)
        book, is_saved, changes = ctx.book, _saved_names(ctx), RoomChanges((room,))
        contents = ctx.services.in_thread(lambda: read_room(book, room, is_saved))
        reading = _reading(book, room, contents)
        return Draft(changes, RoomsSaved([reading], replaced=_need_space(had, changes)))


class DeleteRoom(SaveRequest, frozen=True, tag="delete room"):
    """Deletes a room, or after asking a whole key, and hands back its Markdown."""

    name: str

    def draft(self, ctx: ActionContext) -> Draft:
        had = ctx.services.room_names()
        key = [room for room in had if room.key and fold(room.key) == fold(self.name)]
        if key and not called(had, self.name):
            name = key[0].key
            ctx.ask(f"{name} is a key of {counted(len(key), 'room')}.", {"all": "Delete them all"})
            rooms = [room_with_id(ctx, room.id) for room in key]
        else:
            rooms = [room_named(ctx, self.name)]
            name = rooms[0].name
        changes = RoomChanges(deleted=tuple(room.id for room in rooms))
        return Draft(changes, RoomsDeleted(name, _markdown(rooms)))


def _markdown(rooms: list[Room]) -> str:
    """A key of these rooms, with the stat blocks that they took from elsewhere at its end."""
    title = [f'---\ntitle: "{rooms[0].key}"\n---'] if rooms[0].key else []
    blocks = dict.fromkeys(block for room in rooms for block in room.blocks)
    appendix = ["# Appendix", *blocks] if blocks else []
    return "\n\n".join([*title, *(f"# {r.name}\n{r.text}" for r in rooms), *appendix]) + "\n"


def _saved_names(ctx: ActionContext) -> Callable[[str], bool]:
    names = {fold(saved.name) for saved in ctx.services.saved(None)}
    return lambda name: fold(name) in names


def _next_position(had: Sequence[RoomName]) -> int:
    return had[-1].position + 1 if had else 1


def _need_space(had: Sequence[RoomName], changes: RoomChanges) -> int:
    """Refuses too many rooms, and gives how many are replaced."""
    before, stored = {room.id for room in had}, {room.id for room in changes.stored}
    total = len((before | stored).difference(changes.deleted))
    if total > limits.ROOMS:
        raise Refusal(
            f"You can keep {limits.ROOMS:,} rooms on a server, and that would make {total:,}. "
            "/room delete takes a room, or a whole key."
        )
    return len(before & stored)


def _reading(book: Book, room: Room, contents: "Contents") -> RoomReading:
    return RoomReading(
        room.name,
        " ".join(contents.aloud),
        [_group_text(book, group) for group in contents.groups],
        contents.feet,
        [text for piece in contents.treasure for text in _treasure_texts(book, piece)],
        [described(book, trap) for trap in contents.traps],
        bool(contents.notes),
        contents.unread,
    )


def _treasure_texts(book: Book, piece: str) -> list[str]:
    loot = room_loot(book, [piece])
    return [*loot.words, *holding_texts(book, loot.things)]


def _group_text(book: Book, group: "Group") -> str:
    """Such as "4 × Goblin (hp 3, 4, 5, 2)"."""
    kinds = {} if group.block else monsters_named(book, group.name)
    names = {monster.name for monster in kinds.values()}
    remarks = (
        f"hp {', '.join(map(str, group.hp))}" * bool(group.hp),
        f"HD {group.hit_dice}" * bool(group.hit_dice),
        "stat block" + " from elsewhere in the key" * group.is_borrowed if group.block else "",
        "you choose which on opening" * (len(kinds) > 1 and not group.hit_dice),
    )
    name, remark = names.pop() if len(names) == 1 else group.name, "; ".join(filter(None, remarks))
    return f"{group.count} × " * (group.count != "1") + name + f" ({remark})" * bool(remark)
