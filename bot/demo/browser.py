"""The sample table in a browser, through SimCord's page on this computer's loopback address."""

import asyncio
import webbrowser
from contextlib import suppress

import simcord

from bot.demo.table import OPENING, sample_table

_LOOK_EVERY = 0.2


async def play() -> None:
    async with sample_table() as table:
        # The page has no reaction picker, so the bot puts the 🎲 there itself.
        await table.type("Referee", "settings", reactions=True)
        for who, command, options in OPENING:
            await table.type(who, command, **options)
        viewers = list(table.people.values())
        async with table.env.preview(table.channel, viewers=viewers, layout="channel") as page:
            print(f"The demo is at {page.url}")
            print("Type / for the commands: try /attack, then /tick. Ctrl+C ends it.", flush=True)
            webbrowser.open(page.url)
            closed, seen = asyncio.create_task(page.wait_closed()), len(table.env.http_requests)
            while not closed.done():
                await asyncio.wait([closed], timeout=_LOOK_EVERY)
                # The page does not follow the bot by itself, and a needless refresh would
                # reject a command that is being typed.
                if (calls := len(table.env.http_requests)) != seen:
                    with suppress(simcord.SetupError):
                        await page.refresh()
                        seen = calls
