"""A throwaway bot with a command for each thing that the loopback server's own tests try."""

import io
import os

import discord
from discord import app_commands

client = discord.AutoShardedClient(
    intents=discord.Intents(guilds=True, guild_reactions=True, members="MEMBERS" in os.environ),
    shard_ids=[int(os.environ["SHARD"])] if "SHARD" in os.environ else None,
    shard_count=2 if "SHARD" in os.environ else None,
)
tree = app_commands.CommandTree(client)
files = app_commands.Group(name="file", description="Files")
tree.add_command(files)


class Rename(discord.ui.Modal, title="Rename"):
    name = discord.ui.Label(text="Name", component=discord.ui.TextInput())

    async def on_submit(self, interaction):
        await interaction.response.edit_message(content=self.name.component.value)


class Panel(discord.ui.View):
    @discord.ui.button(label="Rename")
    async def rename(self, interaction, button):
        await interaction.response.send_modal(Rename())

    @discord.ui.select(options=[discord.SelectOption(label="Oil", value="oil")])
    async def pick(self, interaction, menu):
        await interaction.response.defer()
        await interaction.edit_original_response(content=menu.values[0])


@tree.command()
async def say(interaction, text: str):
    await interaction.response.send_message(text, view=Panel())


@say.autocomplete("text")
async def suggest(interaction, typed):
    return [app_commands.Choice(name=typed.upper(), value=typed)]


@tree.command()
async def shard(interaction):
    await interaction.response.send_message(f"{os.environ.get('SHARD')} {interaction.guild.name}")


@tree.command()
async def think(interaction):
    await interaction.response.defer(ephemeral=True)
    await interaction.followup.send("first")
    await interaction.followup.send("second")


@tree.command()
async def post(interaction, nonce: str):
    try:
        message = await interaction.channel.send("posted", nonce=nonce)
        await message.edit(content="edited")
        await message.pin()
        await message.add_reaction("🔥")
        outcome = "done"
    except Exception as error:
        outcome = str(getattr(error, "code", "lost"))
    await interaction.response.send_message(outcome, ephemeral=True)


@files.command()
async def reverse(interaction, file: discord.Attachment, owner: discord.Member):
    result = discord.File(io.BytesIO((await file.read())[::-1]), file.filename)
    await interaction.response.send_message(owner.name, file=result)


@client.event
async def on_raw_reaction_add(event):
    print("reaction", event.member.name, event.emoji)


@client.event
async def on_guild_remove(guild):
    print("removed", guild.name)


@client.event
async def on_guild_unavailable(guild):
    print("unavailable", guild.name)


if __name__ == "__main__":
    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"])
