"""A channel's encounter in memory, and the commit that alone may change it."""

import asyncio
import sqlite3
from collections import OrderedDict
from weakref import WeakValueDictionary

from msgspec import Struct, json, msgpack

from bot.engine import limits
from bot.engine.refusal import Refusal
from bot.engine.stored.patch import Patch, patched
from bot.engine.stored.record import Clock, Cursor, Record
from bot.engine.stored.state import Table
from bot.store.database import Database

_KEPT_IN_MEMORY = 128
_BYTES_BETWEEN_STATES = 32_000
_encode = json.Encoder().encode
_pack = msgpack.Encoder().encode

# The channel's own row, and then its records from the last whole state on.
_LOAD = """
    SELECT 0, due, tracker, coalesce(state_seq, 0), state,
        (SELECT json_group_object(seat, user) FROM seats WHERE channel = ?1)
    FROM channels LEFT JOIN states ON channel = id WHERE id = ?1
    UNION ALL
    SELECT seq, NULL, NULL, NULL, body, NULL FROM records
    WHERE channel = ?1 AND seq >= coalesce((SELECT state_seq FROM states WHERE channel = ?1), 0)
    ORDER BY 1"""


class Repeated(Exception):
    """This interaction has already taken effect."""


class Pin(Struct, frozen=True, omit_defaults=True):
    """Where a channel's tracker is, and what its referee has been told about it."""

    message: int = 0
    encounter: int = 0
    pinned: bool = False
    warned: tuple[str, ...] = ()


class _Change(Struct):
    """The part of a record that loading needs."""

    seq: int
    cursor: Cursor
    on: Patch = Patch()
    clock: Clock = Clock()


_decode_change = msgpack.Decoder(_Change).decode


class Room:
    def __init__(self, id: int, guild: int) -> None:
        self.id = id
        self.guild = guild
        self.lock = asyncio.Lock()
        self.loaded = False
        self.table = Table()
        self.seq = 0
        self.cursor = Cursor()
        self.clock = Clock()
        self.users: dict[int, int | None] = {}  # by seat
        self.seats: dict[int, int] = {}  # by user
        self.nicks: dict[int, str] = {}  # by seat; never stored
        self.newcomers: dict[int, int] = {}  # seats that the action under way would add
        self.erased: frozenset[int] = frozenset()
        self.state_bytes = 0
        self.bytes_since = 0
        self.pin = Pin()
        self.pin_refused = 0  # the tracker that Discord would not pin, so it is not tried again
        self.reactions = False  # the server's setting, as of the last action
        self.plain = False  # the bot may not use embeds here

    def seat_of(self, user: int, nick: str) -> int:
        """Only for an action, which holds the lock. A new seat lasts if that action commits."""
        seats = {each: seat for seat, each in self.newcomers.items()}
        seat = self.seats.get(user) or seats.get(user)
        if not seat:
            seat = len(self.users) + len(self.newcomers) + 1
            self.newcomers[seat] = user
        self.nicks[seat] = nick
        return seat


class Rooms:
    def __init__(self, database: Database) -> None:
        self._database = database
        # A room that is in use stays the only one for its channel, even once it is evicted.
        self._live: WeakValueDictionary[int, Room] = WeakValueDictionary()
        self._recent: OrderedDict[int, Room] = OrderedDict()

    def get(self, channel: int, guild: int) -> Room:
        room = self._recent.get(channel)
        if room:
            self._recent.move_to_end(channel)
            return room
        room = self._recent[channel] = self._live.setdefault(channel, Room(channel, guild))
        if len(self._recent) > _KEPT_IN_MEMORY:
            self._recent.popitem(last=False)
        return room

    async def read(self, channel: int, guild: int) -> Room:
        room = self.get(channel, guild)
        if not room.loaded:
            async with room.lock:
                await self.load(room)
        return room

    def forget(self) -> None:
        """After an erasure: every room reads itself from the disk again."""
        for room in self._live.values():
            room.loaded = False
            room.nicks.clear()

    async def load(self, room: Room) -> None:
        """The caller holds the room's lock."""
        if room.loaded:
            return
        rows = await self._database.run(_LOAD, room.id)
        due, tracker, state_seq, state, seats = rows[0][1:] if rows else (0, None, 0, None, "{}")
        bodies = [row[4] for row in rows[1:]]
        changes = list(map(_decode_change, bodies))
        last = changes[-1] if changes else _Change(0, Cursor())
        table = json.decode(state or "{}", type=Table)
        room.table = patched(table, (change.on for change in changes if change.seq > state_seq))
        room.seq, room.cursor, room.clock = last.seq, last.cursor, Clock(due, last.clock.idle)
        room.state_bytes, room.bytes_since = len(state or ""), sum(map(len, bodies))
        room.pin = json.decode(tracker or "{}", type=Pin)
        room.plain = room.plain or "embed" in room.pin.warned
        _seat(room, json.decode(seats, type=dict[int, int | None]))
        room.loaded = True

    async def commit(
        self,
        room: Room,
        table: Table,
        record: Record,
        interaction: int | None,
        owed: bool,
    ) -> None:
        """Stores one action whole. Memory changes only once the disk has it."""
        body, newcomers = _pack(record), room.newcomers
        state = _state_to_store(room, table, record, len(body))
        try:
            await self._database.run(
                "INSERT INTO commits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                room.guild,
                room.id,
                record.seq,
                interaction,
                record.root if record.kind == "reroll" or record.offer else None,
                record.offer,
                body,
                owed,
                state,
                record.clock.due,
                _encode(newcomers).decode() if newcomers else None,
                record.target or None,
                record.kind == "undo",
            )
        except BaseException as error:
            # A failed write may or may not have landed, so the disk is asked again.
            room.loaded = False
            if isinstance(error, sqlite3.IntegrityError) and "records.interaction" in str(error):
                raise Repeated from None
            raise
        room.table, room.seq, room.cursor, room.clock = (
            table,
            record.seq,
            record.cursor,
            record.clock,
        )
        room.bytes_since = 0 if state else room.bytes_since + len(body)
        room.state_bytes = len(state) if state else room.state_bytes
        if newcomers:
            _seat(room, room.users | newcomers)

    async def keep_pin(self, room: Room, pin: Pin) -> None:
        if pin != room.pin:
            room.pin = pin
            await self._database.run(
                "UPDATE channels SET tracker = ? WHERE id = ?", _encode(pin), room.id
            )

    async def abandon(self, room: Room) -> None:
        """The channel is gone, so nothing more is due or owed there."""
        await self._database.run("UPDATE channels SET due = 0 WHERE id = ?", room.id)
        await self._database.run("DELETE FROM outbox WHERE channel = ?", room.id)
        room.loaded = False


def _seat(room: Room, users: dict[int, int | None]) -> None:
    room.users = users
    room.seats = {user: seat for seat, user in users.items() if user}
    room.erased = frozenset(seat for seat, user in users.items() if not user)


def _state_to_store(room: Room, table: Table, record: Record, body_bytes: int) -> bytes | None:
    """The whole state, once replaying the records since would cost more than storing it."""
    since = room.bytes_since + body_bytes
    # Records are MessagePack, which is never under half the size of the same in JSON.
    may_be_too_big = room.state_bytes + 2 * since > limits.ENCOUNTER_BYTES
    if since < max(_BYTES_BETWEEN_STATES, 4 * room.state_bytes) and not may_be_too_big:
        return None
    state = _encode(table)
    # The limit keeps every encounter exportable. It never stops a roll or a round.
    adds = record.kind == "action" and not record.left and table.passes == room.table.passes
    if adds and len(state) > limits.ENCOUNTER_BYTES and len(state) > len(_encode(room.table)):
        raise Refusal(
            f"An encounter holds {limits.ENCOUNTER_BYTES:,} bytes of actors, conditions and rules "
            "at most. Remove some first."
        )
    return state
