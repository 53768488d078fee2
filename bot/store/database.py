"""The one connection: opened with care, and written one statement at a time."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store.migrations import APPLICATION_ID, migrations, upgrade

log = logging.getLogger(__name__)

_BUSY_SECONDS = 1
_CHECKED_FIRST = 32_000_000  # bytes
_WRITING = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class CannotStart(Exception):
    """The message names the fix, and is shown without a traceback."""


def read_only(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE


def damaged(path: Path, how: object) -> CannotStart:
    return CannotStart(
        f"The database {path} is damaged ({how}), and has been left as it is. "
        "Bring back a backup with: emberwatch restore FILE"
    )


def version_of(path: Path, marks: Sequence[Any]) -> int:
    """The format of a database, from the answer to `MARKS`. Refuses what is not ours to touch."""
    application, version, tables = marks
    if tables and application != APPLICATION_ID:
        raise CannotStart(
            f"{path} is some other program's database. Point EMBERWATCH_DB elsewhere."
        )
    if version > len(migrations()):
        raise CannotStart(
            f"{path} is from a newer Emberwatch (format {version}), and has been left as it is. "
            "Upgrade Emberwatch to open it."
        )
    return int(version)


MARKS = """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
    FROM pragma_application_id, pragma_user_version"""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.damage = ""
        self._connections: list[aiosqlite.Connection] = []
        self._check: asyncio.Task[None] | None = None

    async def open(self) -> None:
        try:
            await self._open()
        except (OSError, sqlite3.Error, CannotStart) as error:
            await self.close()
            if isinstance(error, CannotStart):
                raise
            if isinstance(error, sqlite3.Error) and is_damage(error):
                raise damaged(self.path, error) from None
            raise CannotStart(
                f"The database {self.path} cannot be opened: {error}. Check that its folder is "
                "writable and has space, or set EMBERWATCH_DB to another file."
            ) from None

    async def _open(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # Private from the start; and this names a wrong path better than SQLite does.
        os.close(os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600))
        # Nothing is written until a read-only look has found the file to be ours and sound.
        reader = await self._connect(read_only(self.path))
        (marks,) = await reader.execute_fetchall(MARKS)
        outdated = version_of(self.path, marks) < len(migrations())
        # A large file's check goes on while the bot plays, and stops all writing if it fails.
        self._check = asyncio.create_task(self._check_soundness(reader))
        if outdated or self.path.stat().st_size <= _CHECKED_FIRST:
            await self._check
        if self.damage:
            raise damaged(self.path, self.damage)
        await asyncio.to_thread(self._prepare)
        self._writer = await self._connect(self.path.resolve().as_uri())
        await self._writer.executescript(_WRITING)

    def _prepare(self) -> None:
        with closing(sqlite3.connect(self.path, _BUSY_SECONDS, isolation_level=None)) as connection:
            connection.executescript(f"PRAGMA journal_mode = WAL; {_WRITING}")
            upgrade(connection, self.path)

    async def _connect(self, uri: str) -> aiosqlite.Connection:
        connection = await aiosqlite.connect(
            uri, uri=True, isolation_level=None, timeout=_BUSY_SECONDS
        )
        self._connections.append(connection)
        return connection

    async def _check_soundness(self, reader: aiosqlite.Connection) -> None:
        try:
            ((verdict,),) = await reader.execute_fetchall("PRAGMA quick_check(1)")
        except sqlite3.Error as error:
            verdict = str(error) if is_damage(error) else "ok"
        if verdict != "ok":
            self._found_damage(" ".join(verdict.split()))

    def _found_damage(self, how: str) -> None:
        self.damage = how
        log.critical("%s", damaged(self.path, how))

    async def run(self, sql: str, *parameters: object) -> list[Any]:
        """One statement, which is one transaction. It is on disk when this returns."""
        if self.damage:
            raise sqlite3.DatabaseError("the database is damaged")
        try:
            return list(await self._writer.execute_fetchall(sql, parameters))
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                self._found_damage(str(error))
            raise

    async def close(self) -> None:
        connections, self._connections = self._connections, []
        if self._check and connections:
            await connections[0].interrupt()
            await self._check
        # The last to close folds the log into the file. A damaged file must be spared that,
        # and a read-only connection cannot do it.
        for connection in reversed(connections) if self.damage else connections:
            await connection.close()
