"""Runs the bot until it is told to stop, and turns a failed start into its fix."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress
from pathlib import Path

import discord

from bot.client import Emberwatch
from bot.delivery.faults import FAULTS
from bot.store.backups import sole_use
from bot.store.checks import CannotStart
from bot.store.shards import Shards


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def serve(token: str, database: Path, shards: Shards) -> None:
    discord.utils.setup_logging(formatter=_Redacting(token))
    # The bot has no voice, so the missing voice libraries are no news.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # Uploads are parsed in a thread. By default it would keep the interpreter 5 ms at a time.
    sys.setswitchinterval(0.0002)
    with sole_use(database):
        asyncio.run(_serve(token, database, shards))


async def _serve(token: str, database: Path, shards: Shards) -> None:
    async with Emberwatch(database, shards) as bot:
        running, stop = asyncio.create_task(_run(bot, token)), asyncio.Event()
        for each in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
                asyncio.get_running_loop().add_signal_handler(each, stop.set)
        running.add_done_callback(lambda _: stop.set())
        try:
            await stop.wait()
        finally:
            await bot.close()
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running


async def _run(bot: Emberwatch, token: str) -> None:
    try:
        await bot.login(token)
        print(f"Invite {bot.user} to a server: {bot.invite_link}", flush=True)
        print(f"Fights are stored in {bot.database.path}", flush=True)
        gc.freeze()  # what start-up made lives for ever, and need not be searched again
        gc.enable()
        await bot.connect()
    except discord.LoginFailure:
        raise CannotStart(
            "Discord rejected the token. In the developer portal, under Bot, choose Reset Token, "
            "and put the new one in DISCORD_TOKEN (in .env or the environment)."
        ) from None
    except (*FAULTS, discord.ConnectionClosed, discord.GatewayNotFound) as error:
        raise CannotStart(
            f"Discord could not be reached, or refused the connection: {error}. "
            "Check the network and the shard settings, and try again."
        ) from None
