"""The sample table in a browser, through SimCord's page on this computer's loopback address."""

import asyncio
import webbrowser
from contextlib import suppress

import simcord
from simcord.preview import Preview

from bot.client.tracker import EDIT_EVERY
from bot.demo.table import OPENING, sample_table

_LOOK_EVERY = 0.2


async def play() -> None:
    async with sample_table() as table:
        # The page has no reaction picker, so the bot puts the 🎲 there itself.
        await table.type("Referee", "settings", reactions=True)
        for who, command, options in OPENING:
            # Nor does it list pins. A deleted tracker comes back at the foot of the channel.
            for tracker in table.channel.pinned_messages() if command == OPENING[-1][1] else ():
                await table.people["Referee"].delete(tracker)
            await table.type(who, command, **options)
        viewers = list(table.people.values())
        async with table.env.preview(table.channel, viewers=viewers, layout="channel") as page:
            print(f"The demo is at {page.url}")
            print("Type / for the commands: try /attack, then /tick. Ctrl+C ends it.", flush=True)
            webbrowser.open(page.url)
            await _keep_current(table.env, page)


async def _keep_current(env: simcord.Env, page: Preview) -> None:
    """The page shows what its own commands bring about, but not what a timer does later.

    A refresh rejects a click that is on its way, so the tracker's wait is skipped instead.
    """
    closed = asyncio.create_task(page.wait_closed())
    calls, clock = len(env.http_requests), env.now()
    while not closed.done():
        await asyncio.wait([closed], timeout=_LOOK_EVERY)
        if len(env.http_requests) != calls and not closed.done():
            with suppress(simcord.SetupError):  # a command is under way
                timer_ran, before = env.now() != clock, len(env.http_requests)
                await env.advance_time(EDIT_EVERY)
                if timer_ran or len(env.http_requests) != before:
                    await page.refresh()
                calls, clock = len(env.http_requests), env.now()
