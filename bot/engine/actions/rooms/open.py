"""/room open

The reader is imported only when it is needed, because its patterns take up memory.
"""

from itertools import chain, repeat
from typing import TYPE_CHECKING

from msgspec import Struct, msgpack
from msgspec.structs import replace

from bot.engine.actions.actors import roster
from bot.engine.actions.actors.add import bestiary_monster
from bot.engine.actions.actors.carry_over import sheet_under
from bot.engine.actions.actors.hit_points import as_monster
from bot.engine.actions.actors.paste import add_printed, chosen_size
from bot.engine.actions.core import rights
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.stale import stored_post
from bot.engine.actions.rooms.held import opening_in, remember_rooms
from bot.engine.actions.rooms.names import room_named, room_with_id
from bot.engine.actions.time import guides
from bot.engine.actions.time.explore import EXPLORE, end_any_fight, offer_to_leave, still_hidden
from bot.engine.actions.time.meeting import meet
from bot.engine.dice import parse_damage
from bot.engine.mechanics.time.travel import need_a_walker
from bot.engine.model.events import Lurking, ReadAloud, RoomOpened
from bot.engine.model.rooms import ELSEWHERE, Room
from bot.engine.model.state import Actor, SavedActor
from bot.engine.parsing.actor_numbers import read_hit_points
from bot.engine.text import fold

if TYPE_CHECKING:
    from bot.engine.parsing.rooms.contents import Contents
    from bot.engine.parsing.rooms.groups import Group


class _Copy(Struct, frozen=True, array_like=True):
    """A room as it stood, with the saved monsters that it names, by their folded names."""

    room: Room
    saves: dict[str, SavedActor]


class OpenRoom(Action, frozen=True, tag="open room"):
    """Opens the caller's room of that name or id. Once it is settled, it holds a `copy` instead."""

    name: str = ""
    id: int = 0
    copy: bytes = b""

    def is_secret(self) -> bool:
        return True

    def settled(self, ctx: ActionContext) -> "OpenRoom":
        _need_referee(ctx)
        room = room_with_id(ctx, self.id) if self.id else room_named(ctx, self.name)
        saves = {fold(saved.name): saved for saved in ctx.services.saved(None)}
        groups = _contents(ctx, _Copy(room, saves)).groups if saves else []
        named = saves.keys() & {fold(group.name) for group in groups}
        return OpenRoom(copy=msgpack.encode(_Copy(room, {name: saves[name] for name in named})))

    def run(self, ctx: ActionContext) -> None:
        _need_referee(ctx)
        copy = msgpack.decode(self.copy, type=_Copy)
        if _only_shown_again(ctx, copy):
            return
        guides.need_all_able(ctx, EXPLORE)
        need_a_walker(ctx.book, ctx.encounter, EXPLORE)
        _leave_last_room(ctx)
        end_any_fight(ctx)
        contents = _contents(ctx, copy)
        remember_rooms(ctx, [copy.room.id])
        if contents.aloud:
            ctx.emit(ReadAloud(tuple(contents.aloud)))
        held = tuple(contents.treasure), tuple(contents.traps)
        notes, unread = tuple(contents.notes), tuple(contents.unread)
        ctx.emit(RoomOpened(ctx.seq, copy.room.name, notes, *held, unread))
        ids: list[int] = []
        for group in contents.groups:
            ids += _bring_in(ctx, group, copy.saves)
            _tell_of_other_size(ctx, group, ctx.actors[ids[-1]])
        if ids:
            meet(ctx, ids, contents.feet, contents.in_plain_sight)


def _need_referee(ctx: ActionContext) -> None:
    roster.ensure_open(ctx)
    rights.need_referee(ctx, "open a room")


def _contents(ctx: ActionContext, copy: _Copy) -> "Contents":
    book = ctx.book

    def read() -> "Contents":
        from bot.engine.parsing.rooms.key import read_room

        return read_room(book, copy.room, lambda name: fold(name) in copy.saves)

    return ctx.services.in_thread(read)


def _only_shown_again(ctx: ActionContext, copy: _Copy) -> bool:
    """Asks before a room is opened a second time. The referee may only have lost its notes."""
    room, post = copy.room, ctx.encounter.opened_rooms.get(copy.room.id)
    if not post:
        return False
    where, earlier = "this", opening_in(ctx, post, room.id)
    if post == ELSEWHERE:  # the buttons for its treasure and traps stay there
        where = "another"
        earlier = RoomOpened(ctx.seq, room.name, tuple(_contents(ctx, copy).notes))
    choices = {"again": "Open it again"} | ({"notes": "Only show its notes"} if earlier else {})
    anew = "Opening it again brings all its monsters and treasure anew."
    answer = ctx.ask(f"{room.name} has been opened in {where} channel before. {anew}", choices)
    if earlier and answer == "notes":
        ctx.emit(earlier)
        if post != ELSEWHERE and (hidden := still_hidden(ctx, stored_post(ctx, post).record)):
            ctx.emit(Lurking(hidden))
    return answer == "notes"


def _leave_last_room(ctx: ActionContext) -> None:
    """Monsters that were never revealed would otherwise take a turn in every later fight."""
    post = max(ctx.encounter.opened_rooms.values(), default=0)
    stored = ctx.services.latest_version(post) if post else None
    if unmet := [ctx.actors[id] for id in still_hidden(ctx, stored.record)] if stored else []:
        offer_to_leave(ctx, unmet, "Still hidden in the last room")


def _tell_of_other_size(ctx: ActionContext, group: "Group", monster: Actor) -> None:
    """Only the bestiary's monsters can be made the size that a key prints."""
    if group.hit_dice and group.hit_dice != monster.sheet.level:
        ctx.warn(
            f"{group.name} has its own numbers, and not the key's {group.hit_dice} hit dice. "
            "/actor edit changes them."
        )


def _bring_in(ctx: ActionContext, group: "Group", saves: dict[str, SavedActor]) -> range:
    """Adds a group, hidden, and gives its ids. Hit points that are not printed are rolled."""
    count = max(1, parse_damage(group.count).roll(ctx).total)
    roster.need_room(ctx, count)
    ids, printed = roster.next_ids(ctx, count), group.hp * count if len(group.hp) == 1 else group.hp
    if group.block:
        block = chosen_size(ctx, group.block)
        if block.each_hp and not printed:  # those are another group's
            printed = tuple(read_hit_points(ctx, block.hit_dice)[0] for _ in ids)
        add_printed(ctx, replace(block, name=group.name, each_hp=printed), count, hidden=True)
        return ids
    if saved := saves.get(fold(group.name)):
        model = replace(saved, sheet=sheet_under(ctx, saved.sheet, saved.game, agreed=False))
    else:
        model = bestiary_monster(ctx, group.name, group.hit_dice)
    names = roster.numbered(ctx, model.name, count, hidden=True)
    bare = Actor("", sheet=model.sheet, hidden=True, counters=model.sheet.full_counters())
    monsters = [
        replace(bare, name=name, hp=hp, max_hp=hp)
        if hp
        else as_monster(ctx, replace(bare, name=name), model.hp, None)
        for name, hp in zip(names, chain(printed, repeat(0)), strict=False)
    ]
    roster.bring_in(ctx, monsters)
    return ids
