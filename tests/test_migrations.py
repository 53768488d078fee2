import sqlite3
from contextlib import closing

import pytest

from bot.store import database
from bot.store.database import CannotStart, Database


async def opened_with(path, monkeypatch, *later):
    first = database.migrations()
    with monkeypatch.context() as patch:
        patch.setattr(database, "migrations", lambda: [*first, *later])
        opened = Database(path)
        await opened.open()
        try:
            return await opened.run("SELECT * FROM pragma_synchronous, pragma_user_version")
        finally:
            await opened.close()


async def test_each_migration_runs_once_and_a_failed_one_changes_nothing(tmp_path, monkeypatch):
    path, shipped = tmp_path / "bot.db", len(database.migrations())
    assert await opened_with(path, monkeypatch) == [(2, shipped)]  # 2 is full sync
    for _ in range(2):
        assert await opened_with(path, monkeypatch, "CREATE TABLE a (x)") == [(2, shipped + 1)]
    with pytest.raises(CannotStart):
        await opened_with(path, monkeypatch, "", "DROP TABLE a; SELECT nonsense")
    with closing(sqlite3.connect(path)) as check:
        assert check.execute("SELECT * FROM a").fetchall() == []
        assert check.execute("PRAGMA user_version").fetchone() == (shipped + 1,)
