"""The limit on how much one server may store."""

from cachetools import TTLCache

from bot.engine.refusal import Refusal
from bot.store.database import Database

MEGABYTE = 1_000_000
DEFAULT_LIMIT = 500 * MEGABYTE
# A server with this much to spare is not looked up again for a minute.
_PLENTY = 100 * MEGABYTE


def size_text(size: int) -> str:
    """Such as "12 KB" or "3.4 MB"."""
    if size < MEGABYTE:
        return f"{-(-size // 1000)} KB"
    return f"{size / MEGABYTE:,.1f}".removesuffix(".0") + " MB"


class Quota:
    """Refuses to add to a server that has reached the host's limit. Triggers do the counting."""

    def __init__(self, database: Database) -> None:
        self.limit = DEFAULT_LIMIT
        self._run = database.run
        self._have_plenty: TTLCache[int, bool] = TTLCache(maxsize=4096, ttl=60)

    async def used(self, guild: int) -> int:
        """The bytes in the server's records, states, saved characters and books."""
        rows = await self._run("SELECT bytes FROM guilds WHERE id = ?", guild)
        return int(rows[0][0]) if rows else 0

    async def need_space(self, guild: int) -> None:
        if guild in self._have_plenty:
            return
        free = self.limit - await self.used(guild)
        if free <= 0:
            raise Refusal(
                f"This server has filled its {size_text(self.limit)} of storage, so nothing "
                "changed. Someone with Manage Server can make room: /privacy, then Erase ended "
                "encounters. /encounter end still works, and whoever hosts me can raise the limit."
            )
        if free >= _PLENTY:
            self._have_plenty[guild] = True
