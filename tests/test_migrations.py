import logging
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import checks, database, migrations
from bot.store.checks import CannotStart
from bot.store.database import Database
from bot.store.migrations import Migration

ROOT = Path(__file__).parent.parent
SHIPPED = migrations.migrations()
# Stops at the end of the upgrade to format 2, with more written than SQLite keeps in memory.
HALFWAY = """
import asyncio, pathlib, sys
from bot.store import database, migrations

shipped = migrations.CONVERSIONS.get(2, lambda connection: None)

def convert(connection):
    shipped(connection)
    connection.execute("UPDATE records SET body = zeroblob(500000)")
    print("halfway", flush=True)
    sys.stdin.read()

migrations.CONVERSIONS[2] = convert
asyncio.run(database.Database(pathlib.Path(sys.argv[1])).open())
"""


@pytest.fixture
def format_1(tmp_path):
    return Path(shutil.copy(ROOT / "tests/wire/format_1/database.sqlite", tmp_path / "bot.db"))


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.execute("PRAGMA user_version"), *connection.iterdump()]


async def opened_with(path, *later):
    with pytest.MonkeyPatch.context() as patch:
        for module in (checks, database, migrations):
            patch.setattr(module, "migrations", lambda: [*SHIPPED, *later])
        opened = Database(path)
        await opened.open()
        try:
            return await opened.run("SELECT * FROM pragma_synchronous, pragma_user_version")
        finally:
            await opened.close()


async def test_each_migration_runs_once_with_its_python_after_its_sql(tmp_path):
    path = tmp_path / "bot.db"
    assert await opened_with(path) == [(2, len(SHIPPED))]  # 2 is full sync
    later = Migration("CREATE TABLE a (x)", lambda db: db.execute("INSERT INTO a VALUES (7)"))
    for _ in range(2):
        assert await opened_with(path, later) == [(2, len(SHIPPED) + 1)]
    assert contents(path).count('INSERT INTO "a" VALUES(7);') == 1


@pytest.mark.parametrize(
    "failing",
    [
        Migration("DROP TABLE facts; SELECT nonsense"),
        Migration("DROP TABLE facts", lambda db: db.execute("SELECT nonsense")),
        Migration("DROP TABLE facts", lambda db: db.commit()),
    ],
)
async def test_a_migration_that_fails_or_commits_early_changes_nothing(tmp_path, failing):
    path = tmp_path / "bot.db"
    await opened_with(path)
    before = contents(path)
    with pytest.raises(CannotStart):
        await opened_with(path, failing)
    assert contents(path) == before


async def test_a_kill_halfway_through_an_upgrade_loses_nothing(format_1):
    before = contents(format_1)
    with subprocess.Popen(  # noqa: ASYNC220
        [sys.executable, "-c", HALFWAY, format_1],
        cwd=ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        assert process.stdout.readline().strip() == b"halfway"
        process.kill()
    assert format_1.with_name("bot.db-wal").stat().st_size > 1_000_000
    assert contents(format_1) == before
    assert await opened_with(format_1) == [(2, len(SHIPPED))]


async def test_a_database_says_that_it_is_being_upgraded(format_1, caplog):
    with closing(sqlite3.connect(format_1)) as connection, connection:
        connection.execute("INSERT INTO facts VALUES ('padding', zeroblob(12000000))")
    with caplog.at_level(logging.INFO):
        await opened_with(format_1)
    assert f"Upgrading {format_1} (12 MB) to format 2" in caplog.text
