"""/rules and /settings"""

import asyncio

import discord
from discord import app_commands

from bot.client import Interaction
from bot.engine.books.house_rules import read_house_rules, template
from bot.engine.play import Play
from bot.engine.refusal import counted
from bot.render.post import Post
from bot.render.text import safe
from bot.store.settings import Settings
from cogs import suggestions as suggest
from cogs.base import Cog, download, guild_of, look, need_manager
from cogs.options import options


class Rules(Cog):
    group = app_commands.Group(name="rules", description="House rules, as a TOML file")

    @group.command(name="download")
    @options(book=("An uploaded book to get back, or a shipped one to build on", suggest.books))
    async def give_file(self, interaction: Interaction, book: str | None = None) -> None:
        """Get a commented rules file to edit"""
        servers, guild = self.bot.servers, guild_of(interaction)

        async def fetch(play: Play) -> Post:
            name, house = await servers.books.find(guild, book or play.house.rules)
            file = await servers.books.source(guild, name) if house else template(name)
            words = "Edit this in any text editor, then give it to `/rules upload`."
            return Post([words], file=("house-rules.toml", file))

        await look(interaction, fetch)

    @group.command()
    @options(file="An edited file from /rules download")
    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Manage Server: store house rules as a book of this server"""

        async def store(_: Play) -> Post:
            need_manager(interaction, "upload house rules")
            source = await download(file)
            name, rules = await asyncio.to_thread(read_house_rules, source)
            await self.bot.servers.books.save(guild_of(interaction), name, rules, source)
            stored = f"📕 **{safe(name)}** is stored. Name it as `rules` in `/encounter start`."
            return Post([stored, "A running encounter keeps the rules that it began with."])

        await look(interaction, store)

    @app_commands.command()
    @options(
        referee_role="Only its holders may take a referee's seat. @everyone lifts that",
        rerolls="How often a player may reroll an attack, save or check",
        reactions="Have the bot add 🎲 to each roll",
    )
    async def settings(
        self,
        interaction: Interaction,
        referee_role: discord.Role | None = None,
        rerolls: app_commands.Range[int, 0, 99] | None = None,
        reactions: bool | None = None,
    ) -> None:
        """Show this server's settings, or with Manage Server change them"""
        servers, guild = self.bot.servers, guild_of(interaction)
        role = referee_role and (0 if referee_role.id == guild else referee_role.id)
        given = {"referee_role": role, "rerolls": rerolls, "reactions": reactions}

        async def change(_: Play) -> Post:
            if changes := {name: value for name, value in given.items() if value is not None}:
                need_manager(interaction, "change the settings")
                await servers.settings.change(guild, **changes)
            return _shown((await servers.settings.get(guild)).settings)

        await look(interaction, change)


def _shown(settings: Settings) -> Post:
    role = f"holders of <@&{settings.referee_role}>" if settings.referee_role else "anyone"
    return Post(
        [
            "⚙️ **This server's settings**",
            f"Who may referee: {role}",
            f"A player may reroll an attack, save or check: {counted(settings.rerolls, 'time')}",
            f"The bot adds 🎲 to rolls: {'yes' if settings.reactions else 'no'}",
            f"New encounters play: {safe(settings.rules)}",
        ]
    )
