"""/room and /trap"""

import discord
from discord import app_commands

from bot.client import Interaction
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.rooms.listing import ListRooms
from bot.engine.actions.rooms.names import by_key, labelled
from bot.engine.actions.rooms.open import OpenRoom
from bot.engine.actions.rooms.save import DeleteRoom, UploadKey
from bot.engine.actions.rooms.trap import RollTrap
from bot.engine.parsing.trap_terms import ALWAYS
from cogs.core import suggestions as suggest
from cogs.core.autocomplete import Suggest, best_fits, suggesting
from cogs.core.base import Cog, dispatch, download, look, owner_of
from cogs.core.options import options
from cogs.rooms.room_form import open_room_form

_chances = suggesting(lambda ctx, _: ("1-in-6", "2-in-6", "3-in-6", ALWAYS))


def _own_rooms(with_keys: bool = False) -> Suggest:
    async def rooms(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        own = await interaction.client.servers.rooms.names(*owner_of(interaction))
        return best_fits([*(by_key(own) if with_keys else ()), *labelled(own)], typed)

    return rooms


class Rooms(Cog):
    """The commands for a prepared dungeon."""

    group = app_commands.Group(name="room", description="Prepare a dungeon, and open its rooms")

    @group.command()
    @options(name=("Such as 3. Guard room. One that you have is edited", _own_rooms()))
    async def save(self, interaction: Interaction, name: str) -> None:
        """Prepare one room in a form. Only you can see it"""
        await look(interaction, lambda _: open_room_form(interaction, name))

    @group.command()
    @options(file="Markdown, with a heading for each room. /help rooms shows one")
    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Prepare a whole dungeon from its key. Only you can see it"""

        async def read_first(_: ActionContext) -> None:
            await dispatch(interaction, UploadKey(await download(file), file.filename))

        await look(interaction, read_first)

    @group.command(name="open")
    @options(name=("Its number, or some of its name", _own_rooms()))
    async def open_room(self, interaction: Interaction, name: str) -> None:
        """Referee: read a room aloud, and bring in its monsters"""
        await dispatch(interaction, OpenRoom(name))

    @group.command(name="list")
    async def list_rooms(self, interaction: Interaction) -> None:
        """See your rooms"""
        await dispatch(interaction, ListRooms())

    @group.command()
    @options(name=("A room, or a whole key", _own_rooms(with_keys=True)))
    async def delete(self, interaction: Interaction, name: str) -> None:
        """Delete a room or a key of yours"""
        await dispatch(interaction, DeleteRoom(name))

    @app_commands.command()
    @options(
        damage="Dice, a number, or none",
        chance=(
            "That each one springs it: 2-in-6, 25% or always. By default, the book's",
            _chances,
        ),
        save=("The save that avoids it: Breath, or Dexterity 13", suggest.saves),
        half="A save only halves the damage",
        on_fail=(
            "A condition that it gives, as in Paralysed 2d4 turns, or death",
            suggest.conditions,
        ),
    )
    async def trap(
        self,
        interaction: Interaction,
        damage: str,
        chance: str | None = None,
        save: str | None = None,
        half: bool = False,
        on_fail: str | None = None,
    ) -> None:
        """Referee: roll down the marching order to see who springs a trap"""
        await dispatch(interaction, RollTrap(damage, chance, save, half, on_fail))
