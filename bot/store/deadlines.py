"""When the channels' turn timers run out."""

from bot.store.database import Database
from bot.store.shards import Shards


class Deadlines:
    """Queries over the timers of the servers in these shards. Commits set the deadlines."""

    def __init__(self, database: Database, shards: Shards) -> None:
        self._run = database.run
        self._ours = shards.where("guild")

    async def passed(self, now: int) -> list[tuple[int, int]]:
        """The id and server of each channel whose timer has run out, the earliest first."""
        return await self._run(
            f"""SELECT channels.id, guild FROM channels CROSS JOIN guilds ON guilds.id = guild
            WHERE due > 0 AND due <= ? AND left_at IS NULL AND {self._ours} ORDER BY due""",
            now,
        )

    async def next_after(self, now: int) -> int:
        """When the next timer runs out, or 0."""
        rows = await self._run(
            f"""SELECT due FROM channels
            WHERE due > 0 AND due > ? AND {self._ours} ORDER BY due LIMIT 1""",
            now,
        )
        return int(rows[0][0]) if rows else 0
