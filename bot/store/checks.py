"""Whether this SQLite and this file can be used, and what to tell the host if not."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from bot.store.migrations import APPLICATION_ID, migrations

OLDEST_SQLITE = (3, 35)  # for RETURNING, and ON CONFLICT with no target
IDENTIFY = """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
    FROM pragma_application_id, pragma_user_version"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class CannotStart(Exception):
    """A fault for the host to mend. Its message names the fix, and is shown with no traceback."""


def check_sqlite() -> None:
    """Refuses an SQLite that lacks something that the queries use."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE or not _has_json():
        raise CannotStart(
            f"Emberwatch needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, with its JSON "
            f"functions, and this Python has SQLite {sqlite3.sqlite_version}. Upgrade the "
            "system's SQLite, or use a Python that brings its own, as those from python.org and "
            "uv do."
        )


def _has_json() -> bool:
    """Whether SQLite has its JSON functions, which were optional before 3.38."""
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT json('1')")
        except sqlite3.OperationalError:
            return False
    return True


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Keeps a second bot off the database. SQLite's lock works everywhere, and ends with us."""
    path = database.resolve()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(f"{path}.lock", timeout=0, isolation_level=None)
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
            raise CannotStart(
                f"Another Emberwatch is using {database}. Stop it, or give this one its own "
                "EMBERWATCH_DB."
            ) from None
        raise cannot_open(database, error) from None
    with closing(lock):
        yield


def format_of(path: Path, identity: Sequence[Any]) -> int:
    """A database's format, from its answer to `IDENTIFY`. Refuses one that is not ours to touch."""
    application, version, tables = identity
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


def is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE


def damaged(path: Path, how: object) -> CannotStart:
    return CannotStart(
        f"The database {path} is damaged ({how}), and has been left as it is. "
        "Bring back a backup with: emberwatch restore FILE"
    )


def cannot_open(path: Path, error: OSError | sqlite3.Error) -> CannotStart:
    if is_damage(error):
        return damaged(path, error)
    return CannotStart(
        f"The database {path} cannot be opened: {error}. Check that its folder is writable and "
        "has space, or set EMBERWATCH_DB to another file."
    )
