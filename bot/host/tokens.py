"""Getting the bot's token: from the settings, or by asking at a terminal."""

import asyncio
import os
import sys
from getpass import getpass
from typing import TextIO

import discord

from bot.host import config, network
from bot.store.checks import CannotStart

_KEY = "DISCORD_TOKEN"
_STEPS = """\
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy the token."""
_MISSING = (
    f"There is no bot token.\n{_STEPS}\n"
    f"  3. Put {_KEY}=your-token in {config.ENV_FILE} or the environment, and run this again.\n"
    "To try it without Discord: emberwatch demo"
)
_CTRL_V = "\x16"  # what Windows' classic console gives a hidden prompt in place of pasting


def token_of(settings: dict[str, str]) -> str:
    """At a terminal, a token that is missing or wrong is asked for until Discord accepts one."""
    token = settings.get(_KEY, "")
    if _can_ask():
        return token if token and _works(token) else _ask_and_save()
    if not token:
        raise CannotStart(_MISSING)
    if flaw := _flaw_in(token):
        raise CannotStart(flaw)
    return token


def _can_ask() -> bool:
    """Whether someone is at a terminal, and the environment holds no token.

    The environment wins over the file, so saving a token cannot mend one that is set there.
    """
    # Windows calls NUL a terminal, so stdin alone does not show that anyone is there.
    at_terminal = _is_terminal(sys.stdin) and any(map(_is_terminal, (sys.stdout, sys.stderr)))
    return at_terminal and not os.environ.get(_KEY, "").strip()


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def _ask_and_save() -> str:
    print(f"Emberwatch needs a bot token.\n{_STEPS}")
    while token := _ask():
        if _works(token):
            config.save_setting(_KEY, token)
            print(f"Saved in {config.ENV_FILE.resolve()}. Keep that file to yourself.")
            return token
    raise CannotStart(_MISSING)


def _ask() -> str:
    try:
        return getpass("  3. Paste it here (it will not show), or press Enter to stop: ").strip()
    except EOFError:
        return ""


def _works(token: str) -> bool:
    """Whether Discord accepts the token. If not, this prints why."""
    problem = _flaw_in(token) or asyncio.run(_rejection_of(token))
    if problem:
        print(problem)
    return not problem


def _flaw_in(token: str) -> str:
    """What shows that this is no token without asking Discord, or else ""."""
    if _CTRL_V in token:
        return "Ctrl+V did not paste the token. In this console, right-click to paste."
    if not (token.isascii() and token.isprintable()) or " " in token:
        return f"{_KEY} has a space or a stray character in it. Copy it again."
    return ""


async def _rejection_of(token: str) -> str:
    with network.explaining_failures():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            try:
                await network.log_in(client, token)
            except discord.LoginFailure:
                return "Discord rejected that token. It is the one under Bot, not a key or secret."
    return ""
