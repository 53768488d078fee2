"""The floor: the least that a bot can do and still store an action before it answers."""

import asyncio
import os

import aiosqlite
import discord
from discord.ext import commands

BUTTONS = ("Act", "Next", "Reroll")  # as under a result


def build(database):
    bot = commands.AutoShardedBot(
        command_prefix=(),
        help_command=None,
        intents=discord.Intents(guilds=True, guild_reactions=True),
        max_messages=None,
        member_cache_flags=discord.MemberCacheFlags.none(),
        chunk_guilds_at_startup=False,
        allowed_mentions=discord.AllowedMentions.none(),
    )

    @bot.tree.command(description="Store one row and answer.")
    async def tick(interaction: discord.Interaction):
        (row,) = await database.execute_insert(
            "INSERT INTO ticks (channel) VALUES (?)", (interaction.channel_id,)
        )
        view = discord.ui.LayoutView(timeout=None)
        buttons = (discord.ui.Button(label=name, custom_id=f"{name}:{row}") for name in BUTTONS)
        text = discord.ui.TextDisplay(f"Tick {row}")
        view.add_item(discord.ui.Container(text, discord.ui.ActionRow(*buttons)))
        view.stop()
        await interaction.response.send_message(view=view)

    return bot


async def main():
    # With no isolation level each statement commits itself, in one trip to the database thread.
    async with aiosqlite.connect(os.environ["EMBERWATCH_DB"], isolation_level=None) as database:
        await database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE IF NOT EXISTS ticks (id INTEGER PRIMARY KEY, channel INTEGER)"
        )
        async with build(database) as bot:
            await bot.login(os.environ["DISCORD_TOKEN"])
            await bot.tree.sync()
            await bot.connect()


if __name__ == "__main__":
    discord.utils.setup_logging()
    asyncio.run(main())
