"""What people have saved on a server: characters and monsters, and abilities."""

from typing import Generic, TypeVar

from msgspec import json

from bot.engine import limits
from bot.engine.model.abilities import Ability
from bot.engine.model.state import SavedActor
from bot.engine.parsing.typed import suggestion
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold
from bot.store.database import Database
from bot.store.quota import Quota
from bot.store.settings import add_server

Saved = TypeVar("Saved", SavedActor, Ability)
_OWNED = "guild = ? AND user = ? AND kind = ?"


class SavedStore(Generic[Saved]):
    """Each person's saved things of one kind on each server, found by name in any case.

    `kind` is stored beside each, and `command` is the one that deletes them.
    """

    def __init__(
        self, database: Database, quota: Quota, shape: type[Saved], kind: str, command: str
    ) -> None:
        self._database, self._quota = database, quota
        self._decoder: json.Decoder[Saved] = json.Decoder(shape)
        self._kind, self._command = kind, command

    async def find(self, guild: int, user: int, name: str | None = None) -> list[Saved]:
        """All that the user has saved, or just the one of that name if there is one."""
        sql = f"SELECT body FROM saved WHERE {_OWNED} AND key = coalesce(?, key) ORDER BY key"
        rows = await self._database.run(sql, guild, user, self._kind, name and fold(name))
        return [self._decoder.decode(body) for (body,) in rows]

    async def names(self, guild: int, user: int, monsters: bool = True) -> list[str]:
        sql = f"""SELECT json_extract(body, '$.name') FROM saved
            WHERE {_OWNED} AND (? OR json_extract(body, '$.monster') IS NULL) ORDER BY key"""
        return [
            name for (name,) in await self._database.run(sql, guild, user, self._kind, monsters)
        ]

    async def save(self, guild: int, user: int, saved: Saved) -> None:
        """Adds it, or replaces the one of that name."""
        sql, key = f"SELECT count(*) FROM saved WHERE {_OWNED} AND key != ?", fold(saved.name)
        ((others,),) = await self._database.run(sql, guild, user, self._kind, key)
        if others >= limits.SAVED:
            raise Refusal(f"You can save {limits.SAVED} at most. {self._command} makes room.")
        await self._quota.need_space(guild)
        await add_server(self._database, guild)
        body = json.encode(saved).decode()
        sql = "INSERT OR REPLACE INTO saved VALUES (?, ?, ?, ?, ?)"
        await self._database.run(sql, guild, user, key, body, self._kind)

    async def delete(self, guild: int, user: int, name: str) -> Saved:
        sql = f"DELETE FROM saved WHERE {_OWNED} AND key = ? RETURNING body"
        for (body,) in await self._database.run(sql, guild, user, self._kind, fold(name)):
            return self._decoder.decode(body)
        hint = suggestion(name, await self.names(guild, user), "Pick one from the list.")
        raise Refusal(f"You have saved nothing called {quoted(name)}. {hint}")
