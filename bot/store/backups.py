"""Copying the database while it is in use, and putting a copy back."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from bot.store.checks import IDENTIFY, CannotStart, format_of, sole_use
from bot.store.database import read_only
from bot.store.shards import Shards
from bot.store.trackers import NOTE_RESTORE


def back_up(database: Path, copy: Path, shards: Shards) -> None:
    """Copies the servers of these shards to a new file, even while the bot runs."""
    if copy.exists():
        raise CannotStart(f"{copy} exists, and a backup never overwrites. Choose another name.")
    with _sound_copy(database, copy.parent, shards) as fresh:
        fresh.rename(copy)


def restore(copy: Path, database: Path) -> Path | None:
    """Puts a copy in the database's place, and returns the folder that now holds the old one."""
    database, aside = database.resolve(), None
    with sole_use(database), _sound_copy(copy, database.parent, Shards()) as fresh:
        with closing(sqlite3.connect(fresh)) as connection, connection:
            connection.execute(NOTE_RESTORE)
        # An old write-ahead log left beside the restored file would corrupt it.
        for old in (Path(f"{database}{ending}") for ending in ("", "-wal", "-shm")):
            if old.exists():
                aside = aside or Path(mkdtemp(prefix="before-restore-", dir=database.parent))
                old.rename(aside / old.name)
        fresh.rename(database)
    return aside


@contextmanager
def _sound_copy(source: Path, folder: Path, shards: Shards) -> Iterator[Path]:
    """A checked copy under a scratch name, so that a half-written one never looks like a backup."""
    if not source.is_file():
        raise CannotStart(f"There is no database at {source}. Check the name, and EMBERWATCH_DB.")
    try:
        with TemporaryDirectory(dir=folder) as scratch:
            fresh = Path(scratch, "copy.db")
            fresh.touch(mode=0o600)
            _copy(source, fresh, shards)
            yield fresh
    except (OSError, sqlite3.Error) as error:
        raise CannotStart(f"{source} could not be copied into {folder}: {error}.") from None


def _copy(source: Path, target: Path, shards: Shards) -> None:
    with (
        closing(sqlite3.connect(read_only(source), uri=True)) as old,
        closing(sqlite3.connect(target, isolation_level=None)) as new,
    ):
        if not format_of(source, old.execute(IDENTIFY).fetchone()):
            raise CannotStart(f"{source} is empty.")
        old.backup(new)
        new.executescript("PRAGMA journal_mode = DELETE; PRAGMA foreign_keys = ON")
        (verdict,) = new.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(f"it is damaged ({verdict})")
        if shards.ids:
            new.executescript(f"DELETE FROM guilds WHERE NOT {shards.where('id')}; VACUUM")
