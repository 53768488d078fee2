"""Each server's settings."""

from cachetools import LRUCache
from msgspec import Struct, json
from msgspec.structs import replace

from bot.engine.books.loader import DEFAULT_BOOK
from bot.store.database import Database


class Settings(Struct, frozen=True, omit_defaults=True):
    """What a server has chosen for all of its channels."""

    referee_role: int = 0
    rerolls: int = 1
    reactions: bool = False
    rules: str = DEFAULT_BOOK  # the name of its default book


async def add_server(database: Database, guild: int) -> None:
    """Makes the row that everything else of a server refers to, unless it is there."""
    await database.run("INSERT OR IGNORE INTO guilds (id) VALUES (?)", guild)


class SettingsStore:
    """Reads and changes servers' settings, and keeps those in use in memory."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: LRUCache[int, Settings] = LRUCache(maxsize=1024)

    async def get(self, guild: int) -> Settings:
        if settings := self._cache.get(guild):
            return settings
        rows = await self._database.run("SELECT settings FROM guilds WHERE id = ?", guild)
        settings = self._cache[guild] = json.decode((rows and rows[0][0]) or "{}", type=Settings)
        return settings

    async def change(self, guild: int, **changes: object) -> None:
        old = await self.get(guild)
        if replace(old, **changes) == old:
            return
        await add_server(self._database, guild)
        await self._database.run(
            "UPDATE guilds SET settings = json_patch(coalesce(settings, '{}'), ?) WHERE id = ?",
            json.encode(changes).decode(),
            guild,
        )
        self.forget()

    def forget(self) -> None:
        """Drops the copies in memory, after any server's settings have changed."""
        self._cache.clear()
