"""What was stored reaches the channel: at once if it can, and otherwise late, never rerolled."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from bot.chores import Chores, Throttle
from bot.delivery.courier import Courier
from bot.delivery.faults import FAULTS, Fault, fault_of
from bot.delivery.messages import fits_in_one
from bot.engine.stored.record import Record
from bot.engine.viewer import PUBLIC
from bot.render.post import Post, note
from bot.render.stories import Teller
from bot.store.records import Delivery, Records
from bot.store.rooms import Room, Rooms
from bot.store.shards import Shards

log = logging.getLogger(__name__)

RETRY_AFTER = (0, 2, 10, 60, 300, 1800, 7200, 21_600)
_NOTES_AT_ONCE = 200
_LATE = "🕓 *Posted late. It was rolled and stored when it was made.*"
_REJECTED = "Discord would not take a result as written. It is stored: see /encounter log."


class Outbox:
    def __init__(self, rooms: Rooms, records: Records, courier: Courier, chores: Chores) -> None:
        self._rooms, self._records, self._courier, self._chores = rooms, records, courier, chores
        self._noting = Throttle(chores, 0)  # what arrives during one write shares the next
        self._unnoted: dict[tuple[int, int], Delivery] = {}
        self._draining: set[int] = set()
        self.under_way: set[tuple[int, int]] = set()
        self.behind: dict[int, int] = {}  # channels that are owed something, and tries so far
        self.caught_up: Callable[[Room], None] = lambda room: None

    def delivered(self, room: Room, record: Record, message: int, post: Post | None) -> None:
        """Noted off the answer's path. A crash before then only repeats a post."""
        self._unnoted[room.id, record.seq] = Delivery(room.id, record.seq, record.post, message)
        self._noting.ask("deliveries", self.note_deliveries)
        if room.reactions and post and record.kind == "action" and post.has_reroll:
            self._chores.start(lambda: self._courier.offer_reaction(room, message))

    async def note_deliveries(self) -> None:
        waiting = list(self._unnoted.values())
        for start in range(0, len(waiting), _NOTES_AT_ONCE):
            batch = waiting[start : start + _NOTES_AT_ONCE]
            await self._records.note_delivered(batch)
            for delivery in batch:
                self._unnoted.pop((delivery.channel, delivery.seq), None)

    async def deliver(self, room: Room, record: Record, late: bool = False) -> Fault | None:
        """Tells the channel of a record through its own routes, and gives what stopped that."""
        try:
            message, post = await self._deliver(room, record, late)
        except FAULTS as error:
            log.warning("Record %d could not be posted in %d: %s", record.seq, room.id, error)
            fault = fault_of(error)
            if fault is Fault.CHANNEL_GONE:
                await self.abandon(room)
                return None
            # A repeated nonce whose message has been deleted: it was posted, and seen to.
            if fault not in (Fault.REJECTED, Fault.MESSAGE_GONE):
                return fault
            if fault is Fault.REJECTED:
                with suppress(*FAULTS):
                    await self._courier.send(room, note(_REJECTED))
            message, post = 0, None
        self.delivered(room, record, message, post)
        return None

    async def _deliver(self, room: Room, record: Record, late: bool) -> tuple[int, Post | None]:
        if record.kind == "reroll" and await self._refreshed(room, record):
            return 0, None
        stored = await self._records.latest_version(room.id, record.seq) if late else None
        shown, teller = stored.record if stored else record, Teller(PUBLIC, room.users, room.nicks)
        steps = shown.own_steps() if record.kind == "reroll" else None
        post = teller.post(shown, steps, undone=bool(stored and stored.undone))
        if post is None:
            return 0, None
        post = teller.signed(replace(post, lines=[*[_LATE] * late, *post.lines]), record)
        message = await self._courier.send(room, post, record.seq)
        if late:
            await self.mark_moved(room, record)
        return message, post

    async def _refreshed(self, room: Room, reroll: Record) -> bool:
        """Whether editing the post has shown the reroll. Only a post's first message is edited."""
        try:
            post = await self._refresh(room, reroll.post)
        except FAULTS as error:
            if fault_of(error) not in (Fault.MESSAGE_GONE, Fault.UNEDITABLE):
                raise
            return False
        return post is not None and fits_in_one(post, room.plain)

    async def mark_moved(self, room: Room, record: Record) -> None:
        """Strikes out the post that an undo took back, or restores it after a redo."""
        if record.kind in ("undo", "redo"):
            with suppress(*FAULTS, sqlite3.Error):
                await self._refresh(room, record.root)

    async def _refresh(self, room: Room, seq: int) -> Post | None:
        await self.note_deliveries()
        message = await self._records.message_of(room.id, seq)
        stored = await self._records.latest_version(room.id, seq) if message else None
        post = stored and Teller(PUBLIC, room.users, room.nicks).post(
            stored.record, undone=stored.undone
        )
        if post:
            await self._courier.edit(room, message, post)
        return post or None

    async def abandon(self, room: Room) -> None:
        self.behind.pop(room.id, None)
        await self._rooms.abandon(room)

    async def recover(self, shards: Shards) -> None:
        """Posts all that is owed, as after a crash or a lost connection."""
        for channel, guild in await self._records.channels_owed(shards):
            self.wake(channel, guild)

    def wake(self, channel: int, guild: int) -> None:
        self.behind[channel] = 0
        self.retry(channel, guild, Fault.PASSING)

    def retry(self, channel: int, guild: int, fault: Fault) -> None:
        """Without the right to post, or out of tries, it waits until someone acts there."""
        tries = self.behind.setdefault(channel, 0)
        if fault is not Fault.FORBIDDEN and tries < len(RETRY_AFTER):
            self._chores.later(
                ("outbox", channel), RETRY_AFTER[tries], lambda: self._drain(channel, guild)
            )

    async def _drain(self, channel: int, guild: int) -> None:
        if channel in self._draining:
            return
        self._draining.add(channel)
        try:
            room = await self._rooms.read(channel, guild)
            fault = await self._post_owed(room)
        except sqlite3.Error:
            log.exception("The outbox of %d could not be read", channel)
            fault = Fault.PASSING
        finally:
            self._draining.discard(channel)
        if fault:
            self.behind[channel] = self.behind.get(channel, 0) + 1
            self.retry(channel, guild, fault)
        else:
            self.behind.pop(channel, None)
            self.caught_up(room)

    async def _post_owed(self, room: Room) -> Fault | None:
        while not self._chores.closing:
            keys = [(room.id, seq) for seq in await self._records.owed(room.id)]
            waiting = [
                key[1] for key in keys if key not in self.under_way and key not in self._unnoted
            ]
            record = await self._records.at(room.id, waiting[0]) if waiting else None
            if record is None:
                break
            if fault := await self.deliver(room, record, late=True):
                return fault
        return None
