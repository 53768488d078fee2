"""Keeps each encounter's pinned message current, after the answer and at a gentle pace."""

import logging
from contextlib import suppress
from dataclasses import dataclass, field

import discord
from msgspec.structs import replace

from bot.chores import Chores, Throttle
from bot.delivery.courier import Courier
from bot.delivery.faults import FAULTS, Fault, fault_of
from bot.delivery.messages import room_in_one
from bot.delivery.reply import Reply
from bot.engine.books.shelf import open_book
from bot.engine.stored.record import Record
from bot.engine.viewer import PUBLIC, REFEREE
from bot.render.listings import monsters_now
from bot.render.post import Post, note
from bot.render.scene import Scene
from bot.render.tracker import tracker
from bot.store.rooms import Pin, Room, Rooms

log = logging.getLogger(__name__)

EDIT_EVERY = 2.0
_RETRY_AFTER = (5, 30, 300)
_WARNINGS = {
    "pin": "I could not pin the tracker. That needs Pin Messages here, and room among the pins.",
    "embed": "I may not use embeds here, so posts are plain text. Embed Links would fix that.",
    "send": "I cannot post in this channel, so there is no tracker, and timers and results that "
    "go through the channel wait. I need View Channel and Send Messages (in threads, Send "
    "Messages in Threads).",
}


@dataclass
class _Aside:
    """What waits to be told to the referee who last acted."""

    reply: Reply
    hurt: set[int] = field(default_factory=set)


class Tracker:
    def __init__(self, rooms: Rooms, courier: Courier, chores: Chores) -> None:
        self._rooms, self._courier, self._chores = rooms, courier, chores
        self._pace = Throttle(chores, EDIT_EVERY)
        self._asides: dict[int, _Aside] = {}

    def touch(self, room: Room, tries: int = 0) -> None:
        if room.table.open or room.pin.message:
            self._pace.ask(room.id, lambda: self._refresh(room, tries))

    def keep_referee_informed(self, room: Room, reply: Reply, record: Record | None) -> None:
        """Monsters' hit points go to the referee in one note, however fast the actions come."""
        aside = self._asides.setdefault(room.id, _Aside(reply))
        aside.reply = reply
        if record:
            aside.hurt.update(id for id, was in record.back.actors.items() if was and "hp" in was)

    async def _refresh(self, room: Room, tries: int) -> None:
        aside = self._asides.pop(room.id, None)
        await self._rooms.read(room.id, room.guild)
        troubles = ["embed"] if room.plain else []
        try:
            await self._show(room)
            troubles += await self._pin(room)
        except FAULTS as error:
            log.warning("The tracker in %d could not be updated: %s", room.id, error)
            troubles += ["send"] if fault_of(error) is Fault.FORBIDDEN else []
            if fault_of(error) is Fault.PASSING and tries < len(_RETRY_AFTER):
                self._chores.later(
                    ("tracker", room.id), _RETRY_AFTER[tries], lambda: self._again(room, tries)
                )
        if aside and room.table.open:
            await self._confide(room, aside, troubles)

    async def _again(self, room: Room, tries: int) -> None:
        self.touch(room, tries + 1)

    def _post(self, room: Room) -> Post:
        scene = Scene(open_book(room.table.rules, room.table.house), room.table, PUBLIC)
        return tracker(scene, room.clock.due, room.cursor.undo, room_in_one(room.plain))

    async def _show(self, room: Room) -> None:
        number = room.table.number
        if room.pin.message and room.pin.encounter != number:
            await self._retire(room)
        if room.pin.message and await self._edited(room):
            return
        if room.table.open:
            message = await self._courier.send(room, self._post(room))
            warned = room.pin.warned if room.pin.encounter == number else ()
            await self._rooms.keep_pin(room, Pin(message, number, warned=warned))

    async def _edited(self, room: Room) -> bool:
        try:
            await self._courier.edit(room, room.pin.message, self._post(room))
        except FAULTS as error:
            if fault_of(error) is Fault.UNEDITABLE or isinstance(error, discord.RateLimited):
                await self._retire(room)
            elif fault_of(error) is not Fault.MESSAGE_GONE:
                raise
            return False
        return True

    async def _retire(self, room: Room) -> None:
        with suppress(*FAULTS):
            await self._courier.message(room, room.pin.message).delete()
        await self._rooms.keep_pin(room, replace(room.pin, message=0, pinned=False))

    async def _pin(self, room: Room) -> list[str]:
        pin, wanted = room.pin, room.table.open
        message = self._courier.message(room, pin.message)
        if not wanted:
            # An ended encounter's tracker stays as its last word, and is let go.
            if pin.pinned:
                with suppress(*FAULTS):
                    await message.unpin()
            await self._rooms.keep_pin(room, Pin())
        elif not pin.pinned and room.pin_refused != pin.message:
            try:
                await message.pin()
            except discord.HTTPException as error:
                if error.status >= 500:
                    raise
                room.pin_refused = pin.message
            else:
                await self._rooms.keep_pin(room, replace(pin, pinned=True))
        return ["pin"] if wanted and not room.pin.pinned else []

    async def _confide(self, room: Room, aside: _Aside, troubles: list[str]) -> None:
        table = room.table
        # Their seat may have gone since they acted.
        if room.seats.get(aside.reply.interaction.user.id) not in table.referees:
            return
        if untold := [trouble for trouble in troubles if trouble not in room.pin.warned]:
            warned = (*room.pin.warned, *untold)
            await self._rooms.keep_pin(
                room, replace(room.pin, encounter=table.number, warned=warned)
            )
            await aside.reply.tell(
                note(" ".join(_WARNINGS[each] for each in untold) + " Play goes on.")
            )
        scene = Scene(open_book(table.rules, table.house), table, REFEREE)
        if post := monsters_now(scene, aside.hurt):
            await aside.reply.tell(post)
