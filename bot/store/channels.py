"""A channel's encounter in memory, and the commit that alone may change it."""

import asyncio
import logging
import sqlite3
from weakref import WeakValueDictionary

from cachetools import LRUCache
from msgspec import json, msgpack

from bot.engine import limits
from bot.engine.refusal import Refusal
from bot.engine.stored.record import Clock, Cursor, Record
from bot.engine.stored.state import Table
from bot.store.database import Database
from bot.store.replay import UNREADABLE, Replayed, replay, replay_past_damage
from bot.store.seats import Seats
from bot.store.shards import Shards

log = logging.getLogger(__name__)

_KEPT_IN_MEMORY = 128
_REPLAYED_AT_ONCE = 32
_BYTES_BETWEEN_STATES = 32_000
_encode = json.Encoder().encode
_pack = msgpack.Encoder().encode

# The channel's own row, and then its records from the last whole state on.
_LOAD = """
    SELECT 0, due, coalesce(state_seq, 0), state,
        (SELECT json_group_object(seat, user) FROM seats WHERE channel = ?1)
    FROM channels LEFT JOIN states ON channel = id WHERE id = ?1
    UNION ALL
    SELECT seq, NULL, NULL, body, NULL FROM records
    WHERE channel = ?1 AND seq >= coalesce((SELECT state_seq FROM states WHERE channel = ?1), 0)
    ORDER BY 1"""


class AlreadyApplied(Exception):
    """The request behind this commit has taken effect before."""


class Channel:
    """One channel's encounter as last committed, with the lock that its actions take."""

    def __init__(self, id: int, guild: int) -> None:
        self.id = id
        self.guild = guild
        self.lock = asyncio.Lock()
        self.loaded = False
        self.table = Table()
        self.seq = 0  # the number of its latest record
        self.cursor = Cursor()
        self.clock = Clock()
        self.seats = Seats()
        self.state_bytes = 0  # the size of the last whole state that was stored
        self.bytes_since = 0  # the size of the records after that state
        self.salvaged = False  # it was loaded past damage, so its next commit stores it whole

    def next_seq(self, now: float) -> int:
        """The number for a new record: the time in milliseconds, and always above the last.

        Buttons in Discord hold these numbers for ever. A count would hand them out a second
        time after a restore or an erasure, and an old button would then act on a new record.
        """
        return max(self.seq + 1, int(now * 1000))


class Channels:
    """Loads channels, keeps the recent ones in memory, and commits their actions."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # A Channel that is in use stays the only one with its id, even once it is evicted.
        self._live: WeakValueDictionary[int, Channel] = WeakValueDictionary()
        self._recent = LRUCache[int, Channel](_KEPT_IN_MEMORY)

    def get(self, id: int, guild: int) -> Channel:
        """The channel, which may not be loaded yet."""
        channel = self._recent.get(id)
        if channel is None:
            channel = self._recent[id] = self._live.setdefault(id, Channel(id, guild))
        return channel

    async def read(self, id: int, guild: int) -> Channel:
        """The channel, loaded."""
        channel = self.get(id, guild)
        if not channel.loaded:
            async with channel.lock:
                await self.load(channel)
        return channel

    def forget(self) -> None:
        """After an erasure: every channel reads itself from the disk again."""
        for channel in self._live.values():
            channel.loaded = False
            channel.seats.names.clear()

    async def load(self, channel: Channel) -> None:
        """The caller holds the channel's lock."""
        if channel.loaded:
            return
        rows = await self._database.run(_LOAD, channel.id)
        due, state_seq, state, seats = rows[0][1:] if rows else (0, 0, None, "{}")
        records = [(row[0], row[3]) for row in rows[1:]]
        try:
            replayed, channel.salvaged = replay(state, state_seq, records), False
        except UNREADABLE:
            replayed, channel.salvaged = await self._salvage(channel.id, state, state_seq), True
        channel.table, channel.cursor = replayed.table, replayed.last.cursor
        channel.seq = records[-1][0] if records else state_seq
        channel.clock = Clock(due, replayed.last.clock.idle)
        channel.state_bytes = len(state or "")
        channel.bytes_since = sum(len(body) for _, body in records)
        channel.seats.fill(json.decode(seats, type=dict[int, int | None]))
        channel.loaded = True

    async def _salvage(self, id: int, state: bytes | None, after: int) -> Replayed:
        """Loads all that can still be read. A damaged state is rebuilt from the first record."""
        try:
            replayed = replay(state, after, [])
        except UNREADABLE as error:
            log.error("The state of channel %d cannot be read, and is rebuilt: %r", id, error)
            replayed, after = replay(None, 0, []), 0
        sql = "SELECT seq, body FROM records WHERE channel = ? AND seq > ? ORDER BY seq LIMIT ?"
        while records := await self._database.run(sql, id, after, _REPLAYED_AT_ONCE):
            replayed, after = replay_past_damage(replayed, id, records), records[-1][0]
        return replayed

    async def commit(
        self,
        channel: Channel,
        table: Table,
        record: Record,
        request: int | None,
        owed: bool,
    ) -> None:
        """Stores one action whole. Memory changes only once the disk has it."""
        body, newcomers = _pack(record), channel.seats.pending
        state = _state_to_store(channel, table, record, len(body))
        try:
            await self._database.run(
                "INSERT INTO commits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                channel.guild,
                channel.id,
                record.seq,
                request,
                record.root if record.kind == "reroll" or record.offer else None,
                record.offer,
                body,
                owed,
                state,
                record.clock.due,
                _encode(newcomers).decode() if newcomers else None,
                record.target or None,
                record.kind == "undo",
                channel.seq == 0,
            )
        except BaseException as error:
            # A failed write may or may not have landed, so the disk is asked again.
            channel.loaded = False
            if isinstance(error, sqlite3.IntegrityError) and "records.interaction" in str(error):
                raise AlreadyApplied from None
            raise
        channel.table, channel.seq, channel.cursor, channel.clock = (
            table,
            record.seq,
            record.cursor,
            record.clock,
        )
        channel.salvaged = False
        channel.bytes_since = 0 if state else channel.bytes_since + len(body)
        channel.state_bytes = len(state) if state else channel.state_bytes
        if newcomers:
            channel.seats.fill(channel.seats.with_pending())

    async def store_state(self, channel: Channel) -> None:
        """Stores the whole state as of the latest record. The caller holds the channel's lock."""
        sql = "INSERT OR REPLACE INTO states VALUES (?, ?, ?)"
        await self._database.run(sql, channel.id, channel.seq, _encode(channel.table))

    async def abandon(self, channel: Channel) -> None:
        """The channel is gone, so nothing more is due or owed there."""
        await self._database.run("UPDATE channels SET due = 0 WHERE id = ?", channel.id)
        await self._database.run("DELETE FROM outbox WHERE channel = ?", channel.id)
        channel.loaded = False

    async def timers_due(self, shards: Shards, now: int) -> list[tuple[int, int]]:
        """The id and server of each channel whose timer has run out, the earliest first."""
        return await self._database.run(
            f"""SELECT channels.id, guild FROM channels CROSS JOIN guilds ON guilds.id = guild
            WHERE due > 0 AND due <= ? AND left_at IS NULL AND {shards.where("guild")}
            ORDER BY due""",
            now,
        )

    async def next_due(self, shards: Shards, now: int) -> int:
        """When the next timer runs out, or 0."""
        rows = await self._database.run(
            f"""SELECT due FROM channels
            WHERE due > 0 AND due > ? AND {shards.where("guild")} ORDER BY due LIMIT 1""",
            now,
        )
        return int(rows[0][0]) if rows else 0


def _state_to_store(
    channel: Channel, table: Table, record: Record, body_bytes: int
) -> bytes | None:
    """The whole state, once replaying the records since would cost more than storing it."""
    since = channel.bytes_since + body_bytes
    # Records are MessagePack, which is never under half the size of the same in JSON.
    may_be_too_big = channel.state_bytes + 2 * since > limits.ENCOUNTER_BYTES
    due = since >= max(_BYTES_BETWEEN_STATES, 4 * channel.state_bytes)
    if not (due or may_be_too_big or channel.salvaged):
        return None
    state = _encode(table)
    # The limit keeps every encounter exportable. It never stops a roll or a round.
    adds = record.kind == "action" and not record.left and table.passes == channel.table.passes
    if adds and len(state) > limits.ENCOUNTER_BYTES and len(state) > len(_encode(channel.table)):
        raise Refusal(
            f"An encounter holds {limits.ENCOUNTER_BYTES:,} bytes of actors, conditions and rules "
            "at most. Remove some first."
        )
    return state
