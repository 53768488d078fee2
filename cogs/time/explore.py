"""/explore, /travel and /rest"""

from discord import app_commands

from bot.client import Interaction
from bot.engine import limits
from bot.engine.actions.time.explore import Explore
from bot.engine.actions.time.rest import TakeRest
from bot.engine.actions.time.travel import Journey
from cogs.core.autocomplete import suggesting
from cogs.core.base import Cog, dispatch
from cogs.core.options import options

_rests = suggesting(lambda ctx, _: ctx.book.rules.rests)
_terrains = suggesting(lambda ctx, _: ctx.book.terrains)
_chances = suggesting(lambda ctx, _: ("1-in-6", "2-in-6", "3-in-6", "off"))


class Exploring(Cog):
    """The commands that pass the time between fights."""

    @app_commands.command()
    @options(
        turns="How many. It stops early for wandering monsters, or anything else to decide",
        level="The dungeon's level, for its wandering monsters. It is kept",
        chance=("The chance of wandering monsters: 2-in-6, 25% or off. It is kept", _chances),
    )
    async def explore(
        self,
        interaction: Interaction,
        turns: app_commands.Range[int, 0, limits.EXPLORE_TURNS] | None = None,
        level: app_commands.Range[int, 1, limits.NUMBER] | None = None,
        chance: str | None = None,
    ) -> None:
        """Referee: pass a dungeon turn, with its light, rest and wandering monsters"""
        await dispatch(interaction, Explore(turns, level, chance))

    @app_commands.command()
    @options(
        terrain=("Such as forest or road. By default, the last one", _terrains),
        days="How many. It stops early for wandering monsters, or if the party is lost",
    )
    async def travel(
        self,
        interaction: Interaction,
        terrain: str | None = None,
        days: app_commands.Range[int, 0, limits.EXPLORE_TURNS] | None = None,
    ) -> None:
        """Referee: pass a day in the wilderness, with its miles, food and wandering monsters"""
        await dispatch(interaction, Journey(terrain, days))

    @app_commands.command()
    @options(span=("One of the book's rests, or a time: 1 turn, 2 days, short, long", _rests))
    async def rest(self, interaction: Interaction, span: str | None = None) -> None:
        """Referee: the party rests, heals and gets its spells back"""
        await dispatch(interaction, TakeRest(span))
