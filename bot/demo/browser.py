"""The sample table in a browser, through SimCord's page on this computer's loopback address."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

import discord
import simcord
from simcord.preview import Preview

from bot.demo.table import OPENING, Sample, sample_table
from bot.engine.refusal import Refusal
from bot.render.text import safe

_WELCOME = """\
The demo is at {url}
Press Act, and then a foe. You are the referee, who can act for anyone; "Viewing as" makes you
Ann or Bo. You can also type a command whole, such as /actor add name:Troll. Ctrl+C ends it.
The first message is the tracker. The page is SimCord's: it has no reactions, it follows new
messages only while scrolled to its foot, and a command from its list is sent with the arrow."""
_BETWEEN_TAPS = 2
_LOOK_EVERY = 0.25


async def play() -> None:
    async with sample_table() as table, open_page(table) as page:
        print(_WELCOME.format(url=page.url), flush=True)
        await asyncio.to_thread(webbrowser.open, page.url)
        await page.wait_closed()


@asynccontextmanager
async def open_page(table: Sample) -> AsyncIterator[Preview]:
    """Serves the page, with the fight begun, and keeps it current."""
    for who, line in OPENING:
        await table.type(who, line)
    table.dice.shuffle()
    # The page opens on the turn card, with only the tracker above it.
    referee, card = table.people["Referee"], table.channel.last_message
    for message in table.channel.history(viewer=referee):
        if message != card and not message.pinned:
            await referee.delete(message)
    viewers = list(table.people.values())
    preview = table.env.preview(table.channel, viewers=viewers, layout="channel")
    async with preview as page, asyncio.TaskGroup() as group:
        watching = group.create_task(_Watcher(table, page).run())
        yield page
        watching.cancel()


class _Watcher:
    """Does what the page leaves undone: runs commands sent as chat, and updates every window."""

    def __init__(self, table: Sample, page: Preview) -> None:
        self._table, self._page = table, page
        self._stirred = asyncio.Event()
        self._requests = len(table.env.http_requests)
        self._last_read = 0  # the id of the latest chat message that has been seen to
        table.bot.add_listener(self.on_interaction)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            self._stirred.set()

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stirred.wait(), _LOOK_EVERY)
            if self._stirred.is_set() or await self._read_chat() or self._bot_has_posted():
                await when_free(self._refresh)

    async def _refresh(self) -> None:
        """A window's clicks are refused until it has fetched what this publishes.

        So that comes first, to be there for the fetch that follows the window's own action.
        """
        env = self._table.env
        await self._page.refresh()
        self._stirred.clear()
        self._requests = len(env.http_requests)
        # SimCord's clock stands still, so a button's second press would count as a double tap.
        await env.advance_time(_BETWEEN_TAPS)
        if latest := self._table.channel.last_message:
            await self._page.show(latest)  # where a new window opens

    def _bot_has_posted(self) -> bool:
        """Whether the bot has posted by itself, as for a timer, since the last refresh."""
        requests = self._table.env.http_requests[self._requests :]
        return any("/interactions/" not in request.path for request in requests)

    async def _read_chat(self) -> bool:
        """Runs the commands among the new chat messages. False if there are no new ones."""
        history = self._table.channel.history()
        chat = [each for each in history if each.id > self._last_read and not each.author.bot]
        for message in chat:
            if message.content.startswith("/"):
                await when_free(partial(self._run_typed, message))
        self._last_read = max((message.id for message in chat), default=self._last_read)
        return bool(chat)

    async def _run_typed(self, message: discord.Message) -> None:
        table, who = self._table, message.author.name
        try:
            if (await table.type(who, message.content)).modal:
                raise Refusal("That opens a form. For it to show, pick the command from the list.")
        except (Refusal, simcord.OptionError) as error:
            typed, why = safe(message.content[:500]), safe(str(error))
            await table.people[who].edit(message, f"~~{typed}~~\n⚠️ Not run. {why}")
        else:
            await table.people[who].delete(message)


async def when_free(operation: Callable[[], Awaitable[object]]) -> None:
    """Runs an operation, trying again while SimCord is busy with a page's action."""
    while True:
        try:
            await operation()
            return
        except simcord.SetupError as error:
            if "overlaps" not in str(error):
                raise
        await asyncio.sleep(0)
