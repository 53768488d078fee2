"""Reading a channel's history, and noting which of it the channel has been told."""

from collections.abc import AsyncIterator, Sequence

from msgspec import Struct, json, msgpack
from msgspec.structs import replace

from bot.engine.model.record import Record, StoredRecord, undo_or_redo_outcomes
from bot.engine.refusal import Refusal
from bot.store.database import Database
from bot.store.replay import ROW, UNREADABLE, report_damage
from bot.store.shards import Shards
from bot.timeslice import TimeSlice

_PAGE = 8  # one record can pass a megabyte, and a read holds up every commit
_record_in = msgpack.Decoder(Record).decode


class DamagedRecord(Refusal):
    """A stored record cannot be decoded, so it cannot be shown, undone or rerolled."""


def _decode(channel: int, seq: int, body: bytes, target: bytes | None) -> Record:
    """An undo or redo gets the events of its target, which it does not store again."""
    try:
        record = _record_in(body)
        return (
            replace(record, outcomes=undo_or_redo_outcomes(_record_in(target)))
            if target
            else record
        )
    except UNREADABLE as error:
        report_damage(channel, seq, error)
        raise DamagedRecord(
            "The record of that action is damaged, so I cannot go back to it. "
            "Play can go on from here."
        ) from None


class Delivery(Struct, frozen=True, array_like=True):
    """Says that record `seq` has been shown in `message`, which is the post of record `post`."""

    channel: int
    seq: int
    post: int
    message: int


class Records:
    """Queries over the records, the outbox and the ids of posts."""

    def __init__(self, database: Database) -> None:
        self._run = database.run

    async def at(self, channel: int, seq: int) -> Record | None:
        sql = f"SELECT {ROW} FROM records WHERE channel = ? AND seq = ?"
        rows = await self._run(sql, channel, seq) if seq else []
        return _decode(channel, *rows[0]) if rows else None

    async def latest_version(self, channel: int, post: int, before: int = 0) -> StoredRecord | None:
        """A post as it stands: its last reroll that was not undone, or else the original.

        With `before`, that record and later ones do not count.
        """
        rows = await self._run(
            f"""SELECT {ROW}, undone FROM records WHERE channel = ?1 AND seq = coalesce(
                (SELECT seq FROM records INDEXED BY records_root
                    WHERE channel = ?1 AND root = ?2 AND offer = '' AND NOT undone
                    AND (seq < ?3 OR NOT ?3) ORDER BY seq DESC LIMIT 1), ?2)""",
            channel,
            post,
            before,
        )
        for seq, body, target, undone in rows:
            return StoredRecord(_decode(channel, seq, body, target), bool(undone))
        return None

    async def offer_taken(self, channel: int, post: int, key: str, last: int) -> bool:
        """Whether a record up to `last` took the offer, and was not undone."""
        sql = """SELECT 1 FROM records INDEXED BY records_root
            WHERE channel = ? AND root = ? AND offer = ? AND NOT undone AND seq <= ?"""
        return bool(await self._run(sql, channel, post, key, last))

    async def offers_taken(self, channel: int, first: int, last: int) -> list[tuple[int, str]]:
        """The post and key of each offer that these records took, unless they were undone."""
        sql = """SELECT root, offer FROM records INDEXED BY records_root WHERE channel = ?
            AND root IS NOT NULL AND offer != '' AND seq BETWEEN ? AND ? AND NOT undone"""
        return [(post, key) for post, key in await self._run(sql, channel, first, last)]

    async def of_encounter(
        self, channel: int, number: int, last: int, newest_first: bool = False, recent: int = 0
    ) -> AsyncIterator[StoredRecord]:
        """An encounter's records up to `last`, or those among the channel's `recent` latest.

        Damaged ones are skipped. They are read in pages, so that a long log holds up nobody.
        """
        first = max(number, await self._nth_latest(channel, last, recent)) if recent else number
        sql = f"""SELECT {ROW}, undone FROM records WHERE channel = ? AND seq BETWEEN ? AND ?
            ORDER BY seq {"DESC" if newest_first else "ASC"} LIMIT {_PAGE}"""
        time_slice = TimeSlice()
        while rows := await self._run(sql, channel, first, last):
            for seq, body, target, undone in rows:
                try:
                    record = _decode(channel, seq, body, target)
                except DamagedRecord:
                    continue
                if record.encounter == number:
                    yield StoredRecord(record, bool(undone))
                await time_slice.yield_to_loop()
            reached = rows[-1][0]
            first, last = (first, reached - 1) if newest_first else (reached + 1, last)

    async def _nth_latest(self, channel: int, last: int, count: int) -> int:
        sql = """SELECT seq FROM records WHERE channel = ? AND seq <= ?
            ORDER BY seq DESC LIMIT 1 OFFSET ?"""
        rows = await self._run(sql, channel, last, count - 1)
        return int(rows[0][0]) if rows else 0

    async def owed(self, channel: int, last: int) -> list[int]:
        """The records up to `last` that the channel has yet to be told of, in order."""
        sql = "SELECT seq FROM outbox WHERE channel = ? AND seq <= ? ORDER BY seq"
        rows = await self._run(sql, channel, last)
        return [seq for (seq,) in rows]

    async def channels_owed(self, shards: Shards) -> list[tuple[int, int]]:
        return await self._run(
            f"""SELECT id, guild FROM channels
            WHERE id IN (SELECT channel FROM outbox) AND {shards.where("guild")}"""
        )

    async def note_delivered(self, deliveries: Sequence[Delivery]) -> None:
        columns = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(4))
        await self._run(
            f"INSERT INTO deliveries SELECT {columns} FROM json_each(?)",
            json.encode(deliveries).decode(),
        )

    async def first_messages(self, channel: int, post: int) -> list[int]:
        """The first message of each time that a post or a reroll of it was sent, oldest first."""
        sql = "SELECT message FROM posts WHERE channel = ? AND seq = ? ORDER BY message"
        return [int(row[0]) for row in await self._run(sql, channel, post)]

    async def has_later_posts(self, channel: int, post: int) -> bool:
        sql = "SELECT 1 FROM posts WHERE channel = ? AND seq > ? LIMIT 1"
        return bool(await self._run(sql, channel, post))

    async def post_of(self, channel: int, message: int) -> int:
        rows = await self._run(
            "SELECT seq FROM posts WHERE message = ? AND channel = ?", message, channel
        )
        return int(rows[0][0]) if rows else 0
