"""/encounter"""

import asyncio

import discord
from discord import app_commands

from bot.client import Interaction, lookups
from bot.engine import rights
from bot.engine.play import Play
from bot.engine.table import encounter, rounds
from bot.engine.table.imports import read_export, restore
from cogs import suggestions as suggest
from cogs.base import Cog, act, channel_of, download, guild_of, look, scene_of, seat_for
from cogs.options import options


class Encounter(Cog):
    group = app_commands.Group(name="encounter", description="Open, close and look over the fight")

    @group.command()
    @options(
        name="What to call it",
        rules=("ose, striker or an uploaded book. By default the server's last", suggest.books),
        party="Bring this channel's last characters, as they were",
    )
    async def start(
        self,
        interaction: Interaction,
        name: str | None = None,
        rules: str | None = None,
        party: bool = False,
    ) -> None:
        """Open an encounter here, with you as its referee"""
        servers, guild = self.bot.servers, guild_of(interaction)

        async def open_it(play: Play) -> None:
            book = await servers.books.find(guild, rules) if rules else None
            encounter.start(play, name, book, party)
            if book:
                await servers.settings.change(guild, rules=book[0])

        await act(interaction, open_it)

    @group.command()
    async def status(self, interaction: Interaction) -> None:
        """Show you the table as it stands"""
        await show_status(interaction)

    @group.command()
    async def log(self, interaction: Interaction) -> None:
        """Show you the history, with a file of all of it"""
        records, channel = self.bot.records, channel_of(interaction)
        most = interaction.filesize_limit
        await look(interaction, lambda play: lookups.log(records, channel, play, most))

    @group.command()
    async def end(self, interaction: Interaction) -> None:
        """Referee: close the encounter with a recap. /undo reopens it"""

        async def close(play: Play) -> None:
            rights.need_referee(play, "end the encounter")
            encounter.end(play, await lookups.tallies(self.bot.records, channel_of(interaction)))

        await act(interaction, close)

    @group.command()
    async def export(self, interaction: Interaction) -> None:
        """Referee: get the whole encounter as a file"""
        records, channel = self.bot.records, channel_of(interaction)
        seated = (await self.bot.dispatcher.preview(interaction)).is_referee
        if seated or await act(interaction, lambda play: rights.need_referee(play, "export it")):
            await look(interaction, lambda play: lookups.export(records, channel, play))

    @group.command(name="import")
    @options(file="A file from /encounter export")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Restore an exported encounter here, with you as its referee"""

        async def read_first(_: Play) -> None:
            table, log = await asyncio.to_thread(read_export, await download(file))
            await act(interaction, lambda play: restore(play, table, log))

        await look(interaction, read_first)

    @group.command()
    @options(user="Who to add or drop. Name yourself to take an empty seat, or to take over")
    async def referee(self, interaction: Interaction, user: discord.User) -> None:
        """Referee: add or drop a referee"""
        await act(
            interaction,
            lambda play: encounter.change_referee(play, seat_for(interaction, user) or 0),
        )

    @group.command()
    @options(every=("24h, 90 min, or off", suggest.among("24h", "12h", "90 min", "off")))
    async def timer(self, interaction: Interaction, every: str) -> None:
        """Referee: pass an idle turn by the clock, for play by post"""
        await act(interaction, lambda play: rounds.set_timer(play, every))


async def show_status(interaction: Interaction) -> None:
    records, channel = interaction.client.records, channel_of(interaction)
    await look(interaction, lambda play: lookups.status(records, channel, scene_of(play)))
    # If the tracker has been deleted, this is how someone gets it back without acting.
    interaction.client.tracker.touch(channel)
