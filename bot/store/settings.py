"""Each server's settings."""

from cachetools import LRUCache
from msgspec import Struct, json
from msgspec.structs import replace

from bot.store.database import Database


class Settings(Struct, frozen=True, omit_defaults=True):
    """What a server has chosen for all of its channels."""

    referee_role: int = 0
    rerolls: int = 1
    reactions: bool = False
    rules: str = "ose"  # the name of its default book


class Server(Struct, frozen=True):
    """What every action needs to know of its server."""

    settings: Settings
    house_rules: str  # the default book as stored, or "" if that is a shipped one


async def add_server(database: Database, guild: int) -> None:
    """Makes the row that everything else of a server refers to, unless it is there."""
    await database.run("INSERT OR IGNORE INTO guilds (id) VALUES (?)", guild)


class SettingsStore:
    """Reads and changes servers' settings, and keeps those in use in memory."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: LRUCache[int, Server] = LRUCache(maxsize=1024)

    async def get(self, guild: int) -> Server:
        if server := self._cache.get(guild):
            return server
        rows = await self._database.run(
            """SELECT settings, (SELECT rules FROM books
                WHERE guild = ?1 AND name = json_extract(settings, '$.rules'))
            FROM guilds WHERE id = ?1""",
            guild,
        )
        settings, house_rules = rows[0] if rows else (None, None)
        server = Server(json.decode(settings or "{}", type=Settings), house_rules or "")
        self._cache[guild] = server
        return server

    async def change(self, guild: int, **changes: object) -> None:
        old = (await self.get(guild)).settings
        if replace(old, **changes) == old:
            return
        await add_server(self._database, guild)
        await self._database.run(
            "UPDATE guilds SET settings = json_patch(coalesce(settings, '{}'), ?) WHERE id = ?",
            json.encode(changes).decode(),
            guild,
        )
        self.forget(guild)

    def forget(self, guild: int) -> None:
        """Drops the copy in memory, after a change to the server's settings or books."""
        self._cache.pop(guild, None)
