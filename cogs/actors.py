"""/join, /actor, /damage and /heal"""

import discord
from discord import app_commands

from bot.client import Interaction
from bot.engine import limits, rights
from bot.engine.parsing import names
from bot.engine.parsing.sheets import Numbers
from bot.engine.play import Play
from bot.engine.rules import wounds
from bot.engine.table import edits, encounter, roster
from bot.engine.table.roster import Standing
from bot.render.listings import actor_cards
from bot.render.post import Post, custom_id
from cogs import suggestions as suggest
from cogs.base import Cog, act, guild_of, look, open_form, scene_of, seat_for
from cogs.options import Number, options


class Actors(Cog):
    group = app_commands.Group(
        name="actor", description="Add, change and look at those in the fight"
    )

    @app_commands.command()
    @options(name=("A saved character, or a new one. By default, your name", suggest.joinable))
    async def join(
        self,
        interaction: Interaction,
        name: str | None = None,
        hp: str | None = None,
        ac: str | None = None,
        bonus: Number | None = None,
        weapon: str | None = None,
        numbers: str | None = None,
        initiative: str | None = None,
    ) -> None:
        """Put your character in the encounter"""
        given = Numbers(hp, ac, bonus, weapon=weapon, numbers=numbers, initiative=initiative)
        kept = await self.bot.servers.characters.find(
            guild_of(interaction), interaction.user.id, name
        )
        saved, nick = [each for each in kept if not each.monster], interaction.user.display_name
        await act(interaction, lambda play: roster.join(play, name, given, saved, nick))

    @group.command()
    @options(
        name=("A saved monster, or a new one", suggest.saved),
        count="How many. They are numbered",
        hp="Hit points, or dice rolled for each. An object needs none",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        count: app_commands.Range[int, 1, limits.ACTORS] = 1,
        hp: str | None = None,
        ac: str | None = None,
        bonus: Number | None = None,
        damage: str | None = None,
        side: str | None = None,
        hidden: bool = False,
        player: discord.User | None = None,
        attacks: str | None = None,
        numbers: str | None = None,
        initiative: str | None = None,
        resist: str | None = None,
        immune: str | None = None,
        weak: str | None = None,
    ) -> None:
        """Referee: add monsters or objects"""
        given = Numbers(
            hp, ac, bonus, damage, None, attacks, numbers, initiative, resist, immune, weak
        )
        saved = await self.bot.servers.characters.find(
            guild_of(interaction), interaction.user.id, name
        )

        def add_them(play: Play) -> None:
            standing = Standing(side, hidden, seat=seat_for(interaction, player))
            roster.add(play, name, count, given, standing, next(iter(saved), None))

        await act(interaction, add_them)

    @group.command()
    @options()
    async def paste(self, interaction: Interaction, hidden: bool = False) -> None:
        """Referee: add monsters from stat blocks, as printed"""

        def may_paste(trial: Play) -> None:
            encounter.ensure_open(trial)
            rights.need_referee(trial, "add actors")

        await open_form(interaction, _paste_box(hidden), may_paste)

    @group.command()
    @options(name="A new name", away="Skipped in the order, and left out of groups")
    async def edit(
        self,
        interaction: Interaction,
        target: str,
        name: str | None = None,
        hp: str | None = None,
        ac: str | None = None,
        bonus: Number | None = None,
        damage: str | None = None,
        weapon: str | None = None,
        attacks: str | None = None,
        numbers: str | None = None,
        initiative: str | None = None,
        resist: str | None = None,
        immune: str | None = None,
        weak: str | None = None,
        side: str | None = None,
        hidden: bool | None = None,
        away: bool | None = None,
        player: discord.User | None = None,
    ) -> None:
        """Change an actor. Type none to clear a number"""
        given = Numbers(
            hp, ac, bonus, damage, weapon, attacks, numbers, initiative, resist, immune, weak
        )

        def change(play: Play) -> None:
            edits.edit(
                play,
                target,
                name,
                given,
                Standing(side, hidden, away, seat_for(interaction, player)),
            )

        await act(interaction, change)

    @group.command()
    @options()
    async def show(self, interaction: Interaction, target: str) -> None:
        """Show you an actor's numbers and conditions"""

        def cards(play: Play) -> Post:
            return actor_cards(scene_of(play), names.several(play, target, with_dead=True))

        await look(interaction, cards)

    @group.command()
    @options(bar="Referee: keep its player from joining this encounter again")
    async def remove(self, interaction: Interaction, target: str, bar: bool = False) -> None:
        """Take an actor out of the encounter"""
        await act(interaction, lambda play: edits.remove(play, target, bar))

    @app_commands.command()
    @options(type=("The damage type, for resistance, immunity and weakness", suggest.damage_types))
    async def damage(
        self, interaction: Interaction, target: str, amount: str, type: str | None = None
    ) -> None:
        """Take hit points from one or many"""
        await act(interaction, lambda play: wounds.damage(play, target, amount, type))

    @app_commands.command()
    @options(temp="Give temporary hit points instead")
    async def heal(
        self, interaction: Interaction, target: str, amount: str, temp: bool = False
    ) -> None:
        """Give hit points back"""
        await act(interaction, lambda play: wounds.heal(play, target, amount, temp))


def _paste_box(hidden: bool) -> discord.ui.Modal:
    """Stopped, like every view: its submission is found by id, even after a restart."""
    box = discord.ui.Modal(title="Paste stat blocks", custom_id=custom_id("paste", int(hidden)))
    example = "Goblin: AC 6 [13], HD 1-1 (3hp), Att 1 × weapon (1d6), THAC0 19 [0], ML 7"
    text: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="blocks", style=discord.TextStyle.paragraph, max_length=4000, placeholder=example
    )
    box.add_item(discord.ui.Label(text="One or more, each with its name", component=text))
    box.stop()
    return box
