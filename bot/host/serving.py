"""Runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import discord

from bot.client import Emberwatch
from bot.host import config, network
from bot.host.tokens import token_of
from bot.store.checks import sole_use
from bot.store.shards import Shards


class _RedactingFormatter(logging.Formatter):
    """Formats the log with the token left out."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def serve(settings: dict[str, str]) -> None:
    """Raises `CannotStart` for a fault in the settings, the database or the connection."""
    # The bot has no voice, so the missing voice libraries are no news.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    database, storage_limit = config.database_path(settings), config.storage_limit(settings)
    shards = config.read_shards(
        settings.get("EMBERWATCH_SHARDS"), settings.get("EMBERWATCH_SHARD_COUNT")
    )
    token = token_of(settings)
    discord.utils.setup_logging(formatter=_RedactingFormatter(token))
    # Uploads are parsed in a thread. By default it would keep the interpreter 5 ms at a time.
    sys.setswitchinterval(0.0002)
    with sole_use(database):
        asyncio.run(_run_until_stopped(token, database, shards, storage_limit))


async def _run_until_stopped(
    token: str, database: Path, shards: Shards, storage_limit: int
) -> None:
    async with Emberwatch(database, shards) as bot:
        bot.servers.quota.limit = storage_limit
        running, stop = asyncio.create_task(_connect(bot, token)), asyncio.Event()
        _on_stop_signals(stop.set)
        running.add_done_callback(lambda _: stop.set())
        try:
            await stop.wait()
        finally:
            await bot.close()
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running


def _on_stop_signals(stop: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        if sys.platform == "win32":  # whose event loop has no signal handlers
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
        else:
            loop.add_signal_handler(number, stop)


async def _connect(bot: Emberwatch, token: str) -> None:
    with network.explaining_failures():
        await network.log_in(bot, token)
        print(f"Invite {bot.user} to a server: {bot.invite_link}", flush=True)
        print(f"Fights are stored in {bot.database.path}", flush=True)
        gc.collect()
        gc.freeze()  # what start-up made lasts, and searching it would lengthen every collection
        await bot.connect()
