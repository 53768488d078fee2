"""The host's settings, from the environment or ./.env."""

import os
from pathlib import Path

from dotenv import dotenv_values, set_key
from platformdirs import user_data_path

from bot.store.checks import CannotStart
from bot.store.quota import DEFAULT_LIMIT, MEGABYTE
from bot.store.shards import Shards

ENV_FILE = Path(".env")


def read_settings() -> dict[str, str]:
    """Every setting that is not blank. The environment wins over the file."""
    try:
        from_file = dotenv_values(ENV_FILE, encoding="utf-8-sig", interpolate=False)
    except UnicodeDecodeError:
        raise CannotStart(f"{ENV_FILE} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise CannotStart(f"{ENV_FILE} cannot be read: {error.strerror}.") from None
    pairs = (*from_file.items(), *os.environ.items())
    return {key: value.strip() for key, value in pairs if value and value.strip()}


def save_setting(key: str, value: str) -> None:
    """Writes one setting into the file, and makes the file private."""
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        set_key(ENV_FILE, key, value, encoding="utf-8")
    except OSError as error:
        raise CannotStart(f"{ENV_FILE} cannot be written: {error.strerror}.") from None


def database_path(settings: dict[str, str]) -> Path:
    given = settings.get("EMBERWATCH_DB")
    return Path(given).expanduser() if given else user_data_path("emberwatch") / "emberwatch.db"


def storage_limit(settings: dict[str, str]) -> int:
    """The bytes that each server may store."""
    given = settings.get("EMBERWATCH_STORAGE_MB")
    if given is None:
        return DEFAULT_LIMIT
    if not (given.isdecimal() and int(given) > 0):
        raise CannotStart(
            f"EMBERWATCH_STORAGE_MB is {given!r}. Give the megabytes that each server may store "
            f"as a whole number above 0, such as {DEFAULT_LIMIT // MEGABYTE}."
        )
    return int(given) * MEGABYTE


def read_shards(ids: str | None, count: str | None) -> Shards:
    try:
        shards = Shards(
            tuple(int(id) for id in (ids or "").replace(",", " ").split()), int(count or 0)
        )
    except ValueError:
        shards = Shards(count=-1)
    if shards.count < 0 or not all(0 <= id < shards.count for id in shards.ids):
        raise CannotStart(
            "Shards are a list like 0,1 together with a count like 4, and each is below the count."
        )
    return Shards(tuple(sorted(set(shards.ids))), shards.count)
