"""The house rules that servers have uploaded."""

from bot.engine import limits
from bot.engine.books.shelf import BOOKS
from bot.engine.parsing.typed import fold
from bot.engine.refusal import Refusal, listed, quoted
from bot.store.database import Database
from bot.store.quota import Quota
from bot.store.settings import SettingsStore, add_server


class BookStore:
    """Each server's uploaded books, found by name in any case."""

    def __init__(self, database: Database, quota: Quota, settings: SettingsStore) -> None:
        self._database = database
        self._quota = quota
        self._settings = settings

    async def names(self, guild: int) -> list[str]:
        sql = "SELECT name FROM books WHERE guild = ? ORDER BY key"
        return [name for (name,) in await self._database.run(sql, guild)]

    async def find(self, guild: int, typed: str) -> tuple[str, str]:
        """A book's name and its stored rules, which are "" for a shipped book."""
        if fold(typed) in BOOKS:
            return fold(typed), ""
        sql = "SELECT name, rules FROM books WHERE guild = ? AND key = ?"
        for name, rules in await self._database.run(sql, guild, fold(typed)):
            return name, rules
        names = listed((*BOOKS, *await self.names(guild)), "or")
        raise Refusal(f"There is no book called {quoted(typed)}. Type {names}.")

    async def source(self, guild: int, name: str) -> bytes:
        """The file as it was uploaded."""
        sql = "SELECT source FROM books WHERE guild = ? AND key = ?"
        ((source,),) = await self._database.run(sql, guild, fold(name))
        return bytes(source)

    async def save(self, guild: int, name: str, rules: str, source: bytes) -> None:
        """Adds a book, or replaces the one of that name."""
        keys = {fold(each) for each in await self.names(guild)}
        if fold(name) not in keys and len(keys) >= limits.BOOKS:
            raise Refusal(
                f"A server keeps {limits.BOOKS} books at most. Reuse one's name to replace it."
            )
        await self._quota.need_space(guild)
        await add_server(self._database, guild)
        await self._database.run(
            """INSERT INTO books VALUES (?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET rules = excluded.rules, source = excluded.source""",
            guild,
            fold(name),
            name,
            rules,
            source,
        )
        self._settings.forget(guild)
