"""/privacy, and the erasing of servers that have removed the bot."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Emberwatch, Interaction, now
from bot.render.post import Button, Colour, Post, custom_id, note
from cogs.base import Cog, guild_of, need_manager, tell

KEPT_DAYS = 30
_DAY = 86_400
_STORED = [
    "🔐 **What I store**",
    "- Each channel's encounters: actors, rolls, and the names and notes typed into commands.",
    "- Your Discord id, beside your seat in each channel and the characters that you saved.",
    "- This server's id, settings and house rules, and the ids of its channels and of my posts.",
    f"I read no messages. A server that removes me is erased after {KEPT_DAYS} days.",
]
_WARNINGS = {
    "me": "This deletes your saved characters and monsters on every server, and unlinks you from "
    "every encounter. Characters in a fight stay there, with no player. It cannot be undone.",
    "server": "This deletes every encounter, log, saved character, book and setting of this "
    "server, running fights included. It cannot be undone.",
}


class Privacy(Cog):
    @app_commands.command()
    async def privacy(self, interaction: Interaction) -> None:
        """See what is stored, and erase it"""
        buttons = [Button("Erase my data", custom_id("erase", "me"))]
        if interaction.permissions.manage_guild:
            buttons.append(Button("Erase this server's data", custom_id("erase", "server")))
        await tell(interaction, Post(_STORED, tuple(buttons)))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # Servers in an outage are among these, marked unavailable.
        present = (guild.id for guild in self.bot.guilds)
        await self.bot.servers.departures.note_present(present, self.bot.my_shards, int(now()))
        await self._sweep()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.servers.departures.note_left(guild.id, int(now()))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.bot.servers.departures.note_left(guild.id, None)
        await self.bot.timers.fire_due()

    async def _sweep(self) -> None:
        bot = self.bot
        bot.tasks.later("sweep", _DAY, self._sweep)
        for guild in await bot.servers.departures.left_before(
            bot.my_shards, int(now()) - KEPT_DAYS * _DAY
        ):
            if bot.get_guild(guild) is None:
                await _erase_server(bot, guild)


async def erase(interaction: Interaction, whose: str, sure: str = "") -> None:
    bot = interaction.client
    if whose == "server":
        need_manager(interaction, "erase the server's data")
    if not sure:
        confirm = Button("Erase for good", custom_id("erase", whose, "sure"), style="danger")
        await tell(interaction, Post([_WARNINGS[whose]], (confirm,), Colour.REFUSED))
        return
    if whose == "server":
        await _erase_server(bot, guild_of(interaction))
    else:
        await bot.servers.erasure.erase_user(interaction.user.id)
        await bot.database.scrub()
        bot.channels.forget()
    await tell(interaction, note("Erased. Messages that are already in Discord stay there."))


async def _erase_server(bot: Emberwatch, guild: int) -> None:
    for channel in await bot.servers.departures.channels(guild):
        await bot.servers.erasure.erase_channel(channel.id)
    await bot.servers.erasure.erase_server(guild)
    await bot.database.scrub()
    bot.channels.forget()
