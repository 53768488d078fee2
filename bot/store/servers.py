"""What a server keeps between fights: its settings, books and saved characters."""

from collections.abc import Iterable

from msgspec import Struct, json
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.books.shelf import BOOKS
from bot.engine.parsing.typed import fold, suggestion
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.stored.state import Saved
from bot.store.database import Database
from bot.store.shards import Shards

_KEPT_IN_MEMORY = 1024
_ERASE_OLD_RECORDS = """DELETE FROM records WHERE id IN (
    SELECT id FROM records JOIN states USING (channel)
    WHERE channel = ? AND seq < state_seq ORDER BY seq LIMIT 8) RETURNING id"""


class Settings(Struct, frozen=True, omit_defaults=True):
    referee_role: int = 0
    rerolls: int = 1
    reactions: bool = False
    rules: str = "ose"  # the book that it last started an encounter with


class Server(Struct, frozen=True):
    settings: Settings
    house_rules: str


class Servers:
    def __init__(self, database: Database) -> None:
        self._run = database.run
        self._known: dict[int, Server] = {}

    async def get(self, guild: int) -> Server:
        if server := self._known.get(guild):
            return server
        rows = await self._run(
            """SELECT settings, (SELECT rules FROM books
                WHERE guild = ?1 AND name = json_extract(settings, '$.rules'))
            FROM guilds WHERE id = ?1""",
            guild,
        )
        settings, house_rules = rows[0] if rows else (None, None)
        if len(self._known) >= _KEPT_IN_MEMORY:
            del self._known[next(iter(self._known))]
        server = Server(json.decode(settings or "{}", type=Settings), house_rules or "")
        self._known[guild] = server
        return server

    async def change(self, guild: int, **settings: object) -> None:
        old = (await self.get(guild)).settings
        if replace(old, **settings) != old:
            await self._write(
                guild,
                """UPDATE guilds SET settings = json_patch(coalesce(settings, '{}'), ?2)
                WHERE id = ?1""",
                json.encode(settings).decode(),
            )

    async def _write(self, guild: int, sql: str, *parameters: object) -> None:
        await self._run("INSERT OR IGNORE INTO guilds (id) VALUES (?)", guild)
        await self._run(sql, guild, *parameters)
        self._known.pop(guild, None)

    async def book_names(self, guild: int) -> list[str]:
        rows = await self._run("SELECT name FROM books WHERE guild = ? ORDER BY key", guild)
        return [name for (name,) in rows]

    async def book(self, guild: int, typed: str) -> tuple[str, str]:
        """A book's name and, for house rules, their stored form."""
        if fold(typed) in BOOKS:
            return fold(typed), ""
        sql = "SELECT name, rules FROM books WHERE guild = ? AND key = ?"
        for name, rules in await self._run(sql, guild, fold(typed)):
            return name, rules
        names = listed((*BOOKS, *await self.book_names(guild)), "or")
        raise Refusal(f"There is no book called {quoted(typed)}. Type {names}.")

    async def book_source(self, guild: int, name: str) -> bytes:
        rows = await self._run(
            "SELECT source FROM books WHERE guild = ? AND key = ?", guild, fold(name)
        )
        return bytes(rows[0][0])

    async def keep_book(self, guild: int, name: str, rules: str, source: bytes) -> None:
        names = {fold(each): each for each in await self.book_names(guild)}
        if fold(name) not in names and len(names) >= limits.BOOKS:
            raise Refusal(
                f"A server keeps {limits.BOOKS} books at most. Reuse one's name to replace it."
            )
        await self._write(
            guild,
            """INSERT INTO books VALUES (?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET rules = excluded.rules, source = excluded.source""",
            fold(name),
            name,
            rules,
            source,
        )

    async def saved(self, guild: int, user: int, name: str | None = None) -> list[Saved]:
        rows = await self._run(
            """SELECT body FROM saved
            WHERE guild = ? AND user = ? AND key = coalesce(?, key) ORDER BY key""",
            guild,
            user,
            name and fold(name),
        )
        return [json.decode(body, type=Saved) for (body,) in rows]

    async def saved_names(self, guild: int, user: int) -> list[str]:
        sql = """SELECT json_extract(body, '$.name') FROM saved
            WHERE guild = ? AND user = ? ORDER BY key"""
        return [name for (name,) in await self._run(sql, guild, user)]

    async def save(self, guild: int, user: int, saved: Saved) -> None:
        sql = "SELECT count(*) FROM saved WHERE guild = ? AND user = ? AND key != ?"
        if (await self._run(sql, guild, user, fold(saved.name)))[0][0] >= limits.SAVED:
            raise Refusal(f"You can save {limits.SAVED} at most. /character delete makes room.")
        sql = "INSERT OR REPLACE INTO saved VALUES (?, ?, ?, ?)"
        await self._write(guild, sql, user, fold(saved.name), json.encode(saved).decode())

    async def delete_saved(self, guild: int, user: int, name: str) -> Saved:
        for saved in await self.saved(guild, user, name):
            sql = "DELETE FROM saved WHERE guild = ? AND user = ? AND key = ?"
            await self._run(sql, guild, user, fold(name))
            return saved
        hint = suggestion(name, await self.saved_names(guild, user), "See /character list.")
        raise Refusal(f"You have saved nothing called {quoted(name)}. {hint}")

    async def note_present(self, present: Iterable[int], shards: Shards, now: int) -> None:
        """Any other server of these shards has removed the bot, perhaps while it was off."""
        await self._run(
            f"""UPDATE guilds SET left_at = CASE WHEN left_at IS NULL THEN ?2 END
            WHERE {shards.where("id")}
                AND (left_at IS NULL) != (id IN (SELECT value FROM json_each(?1)))""",
            json.encode(list(present)).decode(),
            now,
        )

    async def note_left(self, guild: int, when: int | None) -> None:
        await self._run(
            "UPDATE guilds SET left_at = ?2 WHERE id = ?1 AND left_at IS NOT ?2", guild, when
        )

    async def left_before(self, shards: Shards, when: int) -> list[int]:
        rows = await self._run(
            f"SELECT id FROM guilds WHERE left_at <= ? AND {shards.where('id')}", when
        )
        return [guild for (guild,) in rows]

    async def erase_server(self, guild: int) -> None:
        """In pieces, so that others play on. After each, what is left still loads."""
        for (channel,) in await self._run("SELECT id FROM channels WHERE guild = ?", guild):
            while await self._run(_ERASE_OLD_RECORDS, channel):
                pass
            await self._run("DELETE FROM channels WHERE id = ?", channel)
        await self._run("DELETE FROM guilds WHERE id = ?", guild)
        self._known.pop(guild, None)
        await self._empty_the_log()

    async def erase_user(self, user: int) -> None:
        await self._run("INSERT INTO erasures VALUES (?)", user)
        await self._empty_the_log()

    async def _empty_the_log(self) -> None:
        """Erased rows would otherwise linger in SQLite's write-ahead log."""
        await self._run("PRAGMA wal_checkpoint(TRUNCATE)")
