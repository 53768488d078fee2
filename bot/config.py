"""The host's settings, from the environment or ./.env."""

import os
import sys
from getpass import getpass
from pathlib import Path

from dotenv import dotenv_values, set_key
from platformdirs import user_data_path

from bot.store.checks import CannotStart
from bot.store.shards import Shards

ENV_FILE = Path(".env")
TOKEN_STEPS = """\
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy the token."""


def read_settings() -> dict[str, str]:
    """The environment wins over the file."""
    try:
        from_file = dotenv_values(ENV_FILE, encoding="utf-8-sig", interpolate=False)
    except UnicodeDecodeError:
        raise CannotStart(f"{ENV_FILE} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise CannotStart(f"{ENV_FILE} cannot be read: {error.strerror}.") from None
    pairs = (*from_file.items(), *os.environ.items())
    return {key: value.strip() for key, value in pairs if value and value.strip()}


def database_path(settings: dict[str, str]) -> Path:
    given = settings.get("EMBERWATCH_DB")
    return Path(given).expanduser() if given else user_data_path("emberwatch") / "emberwatch.db"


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


def token_of(settings: dict[str, str]) -> str:
    token = settings.get("DISCORD_TOKEN") or _ask_for_token()
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise CannotStart("DISCORD_TOKEN has a space or a stray character in it. Copy it again.")
    return token


def _ask_for_token() -> str:
    if sys.stdin and sys.stdin.isatty():
        print(f"Emberwatch needs a bot token.\n{TOKEN_STEPS}")
        try:
            token = getpass("  3. Paste it here (it will not show): ").strip()
        except EOFError:
            token = ""
        if token:
            _save(token)
            return token
    raise CannotStart(
        f"There is no bot token.\n{TOKEN_STEPS}\n"
        f"  3. Put DISCORD_TOKEN=your-token in {ENV_FILE} or the environment, and run this again.\n"
        "To try it without Discord: emberwatch demo"
    )


def _save(token: str) -> None:
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        set_key(ENV_FILE, "DISCORD_TOKEN", token, encoding="utf-8")
    except OSError as error:
        raise CannotStart(f"{ENV_FILE} cannot be written: {error.strerror}.") from None
    print(f"Saved in {ENV_FILE.resolve()}, readable only by you.")
