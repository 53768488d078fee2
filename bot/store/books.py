"""The house rules that servers have uploaded."""

from bot.engine import limits
from bot.engine.books.loader import packed_shipped_book, shipped_books
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold
from bot.store.database import Database
from bot.store.quota import Quota
from bot.store.settings import add_server


class BookStore:
    """Each server's uploaded books, found by name in any case."""

    def __init__(self, database: Database, quota: Quota) -> None:
        self._database = database
        self._quota = quota

    async def names(self, guild: int) -> list[str]:
        sql = "SELECT name FROM books WHERE guild = ? ORDER BY key"
        return [name for (name,) in await self._database.run(sql, guild)]

    async def find(self, guild: int, typed: str) -> bytes:
        """The uploaded or shipped book of that name, packed."""
        sql = "SELECT rules FROM books WHERE guild = ? AND key = ?"
        # The server's own comes first, since a later release may ship a book of the same name.
        for (rules,) in await self._database.run(sql, guild, fold(typed)):
            return bytes(rules)
        if fold(typed) in shipped_books():
            return packed_shipped_book(fold(typed))
        names = listed((*shipped_books(), *await self.names(guild)), "or")
        raise Refusal(f"There is no book called {quoted(typed)}. Type {names}.")

    async def source(self, guild: int, name: str) -> bytes | None:
        """The file as it was uploaded, or None if no book of that name was."""
        sql = "SELECT source FROM books WHERE guild = ? AND key = ?"
        rows = await self._database.run(sql, guild, fold(name))
        return bytes(rows[0][0]) if rows else None

    async def save(self, guild: int, name: str, rules: bytes, source: bytes) -> None:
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
