"""What is erased leaves the files, and its space goes back to the disk."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest

from bot.store.database import Database
from bot.store.erasure import OldRecords
from bot.store.servers import Servers
from tests.support.loopback import until

FORMAT_1 = Path(__file__).parent / "wire/format_1/database.sqlite"
USER = 0x0123456789ABCDEF


@asynccontextmanager
async def opened(path):
    database = Database(path)
    await database.open()
    try:
        yield database
    finally:
        await database.close()


async def add_channel(database, records=0, size=0):
    await database.run("INSERT INTO guilds (id) VALUES (1)")
    await database.run("INSERT INTO channels (id, guild) VALUES (1, 1)")
    await database.run("INSERT INTO seats VALUES (1, 1, ?)", USER)
    await database.run(
        """WITH numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT ?)
        INSERT INTO records (channel, seq, offer, body)
        SELECT 1, n, '', zeroblob(?) FROM numbers""",
        records,
        size,
    )


def on_disk(path):
    """Read by another process: on POSIX, closing a file drops this one's locks on it."""
    files = [each for each in (path, Path(f"{path}-wal")) if each.exists()]
    code = "import sys; [sys.stdout.buffer.write(open(f, 'rb').read()) for f in sys.argv[1:]]"
    return subprocess.check_output([sys.executable, "-c", code, *files])


def holds_user(path):
    return USER.to_bytes(8) in on_disk(path)


@pytest.mark.parametrize("old", [False, True], ids=["new", "made by 0.1.0"])
async def test_erased_space_returns_to_the_disk_in_pieces(tmp_path, old):
    path = tmp_path / "bot.db"
    if old:
        shutil.copy(FORMAT_1, path)
    async with opened(path) as database:
        empty = len(on_disk(path))
        await add_channel(database, 100, 100_000)
        await database.scrub()

        async def erase():
            await Servers(database).erasure.erase_records(OldRecords(1))
            assert await database.scrub()

        erasing, seen = asyncio.create_task(erase()), set()
        while not erasing.done():
            seen.update(
                await database.run("SELECT * FROM pragma_freelist_count, pragma_page_count")
            )
        await erasing
        # Another channel's statements got in between, both while deleting and while shrinking.
        largest = max(pages for _, pages in seen)
        assert sum(pages == largest for _, pages in seen) > 10
        assert sum(pages < largest for _, pages in seen) > 10
        assert len(on_disk(path)) < empty + 50_000


async def test_an_upgraded_database_counts_what_it_already_held(tmp_path):
    async with opened(Path(shutil.copy(FORMAT_1, tmp_path))) as database:
        assert (await database.run("SELECT sum(bytes) FROM guilds"))[0][0] > 10_000
        for table in ("channels", "saved", "books"):
            await database.run(f"DELETE FROM {table}")
        assert await database.run("SELECT DISTINCT bytes FROM guilds") == [(0,)]


@pytest.mark.parametrize("restart", [False, True])
async def test_an_id_leaves_the_files_once_a_backup_stops_reading(tmp_path, monkeypatch, restart):
    # Waiting for the backup would hold up every commit, and here it would time out.
    monkeypatch.setattr("bot.store.database._BUSY_SECONDS", 60)
    path = tmp_path / "bot.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as backup:
        async with opened(path) as database:
            await add_channel(database)
            backup.executescript("BEGIN; SELECT * FROM seats")
            await Servers(database).erasure.erase_user(USER)
            assert not await asyncio.wait_for(database.scrub(), 30)
            assert holds_user(path)
            if not restart:
                backup.execute("COMMIT")
                await until(lambda: not holds_user(path))
                return
        backup.execute("COMMIT")
        assert holds_user(path)
        async with opened(path):
            assert not holds_user(path)
