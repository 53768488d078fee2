"""Reading a channel's history, and noting which of it the channel has been told."""

from collections.abc import AsyncIterator, Sequence

from msgspec import Struct, json, msgpack

from bot.engine.stored.record import Record
from bot.pace import Pace
from bot.store.database import Database
from bot.store.shards import Shards

_PAGE = 8  # one record can pass a megabyte, and a read holds up every commit
_decode = msgpack.Decoder(Record).decode


class Stored(Struct, frozen=True):
    record: Record
    undone: bool


class Delivery(Struct, frozen=True, array_like=True):
    channel: int
    seq: int
    post: int
    message: int


class Records:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    async def at(self, channel: int, seq: int) -> Record | None:
        sql = "SELECT body FROM records WHERE channel = ? AND seq = ?"
        rows = await self._run(sql, channel, seq) if seq else []
        return _decode(rows[0][0]) if rows else None

    async def latest_version(self, channel: int, post: int) -> Stored | None:
        """A post as it stands: its last reroll that was not undone, or else the original."""
        rows = await self._run(
            """SELECT body, undone FROM records WHERE channel = ?1 AND seq = coalesce(
                (SELECT seq FROM records INDEXED BY records_root
                    WHERE channel = ?1 AND root = ?2 AND offer = '' AND NOT undone
                    ORDER BY seq DESC LIMIT 1), ?2)""",
            channel,
            post,
        )
        return Stored(_decode(rows[0][0]), bool(rows[0][1])) if rows else None

    async def offer_taken(self, channel: int, post: int, key: str) -> bool:
        sql = "SELECT 1 FROM records WHERE channel = ? AND root = ? AND offer = ? AND NOT undone"
        return bool(await self._run(sql, channel, post, key))

    async def of_encounter(
        self, channel: int, number: int, last: int, newest_first: bool = False, recent: int = 0
    ) -> AsyncIterator[Stored]:
        """In pages, so that a long log holds up nobody else."""
        starts = range(max(number, last - recent + 1) if recent else number, last + 1, _PAGE)
        pace = Pace()
        for start in reversed(starts) if newest_first else starts:
            rows = await self._run(
                """SELECT body, undone FROM records
                WHERE channel = ? AND seq BETWEEN ? AND ? ORDER BY seq""",
                channel,
                start,
                min(last, start + _PAGE - 1),
            )
            for body, undone in reversed(rows) if newest_first else rows:
                record = _decode(body)
                if record.encounter == number:
                    yield Stored(record, bool(undone))
                await pace.give_way()

    async def owed(self, channel: int) -> list[int]:
        rows = await self._run("SELECT seq FROM outbox WHERE channel = ? ORDER BY seq", channel)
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

    async def message_of(self, channel: int, post: int) -> int:
        sql = "SELECT coalesce(max(message), 0) FROM posts WHERE channel = ? AND seq = ?"
        return int((await self._run(sql, channel, post))[0][0])

    async def post_of(self, channel: int, message: int) -> int:
        rows = await self._run(
            "SELECT seq FROM posts WHERE message = ? AND channel = ?", message, channel
        )
        return int(rows[0][0]) if rows else 0

    async def timers_due(self, shards: Shards, now: int) -> list[tuple[int, int]]:
        return await self._run(
            f"""SELECT channels.id, guild FROM channels CROSS JOIN guilds ON guilds.id = guild
            WHERE due > 0 AND due <= ? AND left_at IS NULL AND {shards.where("guild")}""",
            now,
        )

    async def next_due(self, shards: Shards, now: int) -> int:
        rows = await self._run(
            f"""SELECT due FROM channels
            WHERE due > 0 AND due > ? AND {shards.where("guild")} ORDER BY due LIMIT 1""",
            now,
        )
        return int(rows[0][0]) if rows else 0
