"""The characters and monsters that people have saved."""

from msgspec import json

from bot.engine import limits
from bot.engine.parsing.typed import fold, suggestion
from bot.engine.refusal import Refusal, quoted
from bot.engine.stored.state import Saved
from bot.store.database import Database
from bot.store.quota import Quota
from bot.store.settings import add_server


class CharacterStore:
    """Each person's saved characters and monsters on each server, found by name in any case."""

    def __init__(self, database: Database, quota: Quota) -> None:
        self._database = database
        self._quota = quota

    async def find(self, guild: int, user: int, name: str | None = None) -> list[Saved]:
        """All that the user has saved, or just the one of that name if there is one."""
        rows = await self._database.run(
            """SELECT body FROM saved
            WHERE guild = ? AND user = ? AND key = coalesce(?, key) ORDER BY key""",
            guild,
            user,
            name and fold(name),
        )
        return [json.decode(body, type=Saved) for (body,) in rows]

    async def names(self, guild: int, user: int) -> list[str]:
        sql = """SELECT json_extract(body, '$.name') FROM saved
            WHERE guild = ? AND user = ? ORDER BY key"""
        return [name for (name,) in await self._database.run(sql, guild, user)]

    async def save(self, guild: int, user: int, saved: Saved) -> None:
        """Adds a character, or replaces the one of that name."""
        sql = "SELECT count(*) FROM saved WHERE guild = ? AND user = ? AND key != ?"
        ((others,),) = await self._database.run(sql, guild, user, fold(saved.name))
        if others >= limits.SAVED:
            raise Refusal(f"You can save {limits.SAVED} at most. /character delete makes room.")
        await self._quota.need_space(guild)
        await add_server(self._database, guild)
        await self._database.run(
            "INSERT OR REPLACE INTO saved VALUES (?, ?, ?, ?)",
            guild,
            user,
            fold(saved.name),
            json.encode(saved).decode(),
        )

    async def delete(self, guild: int, user: int, name: str) -> Saved:
        for saved in await self.find(guild, user, name):
            sql = "DELETE FROM saved WHERE guild = ? AND user = ? AND key = ?"
            await self._database.run(sql, guild, user, fold(name))
            return saved
        hint = suggestion(name, await self.names(guild, user), "See /character list.")
        raise Refusal(f"You have saved nothing called {quoted(name)}. {hint}")
