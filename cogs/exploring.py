"""/explore and /rest"""

from discord import app_commands

from bot.client import Interaction
from bot.engine.actions.resting import TakeRest
from cogs.base import Cog, act
from cogs.options import options
from cogs.suggestions import suggesting

_rests = suggesting(lambda ctx, _: (rest.name for rest in ctx.book.rules.rests.values()))


class Exploring(Cog):
    """The commands that pass the time between fights."""

    @app_commands.command()
    @options(span=("One of the book's rests, or a time: 1 turn, 2 days, short, long", _rests))
    async def rest(self, interaction: Interaction, span: str | None = None) -> None:
        """Referee: the party rests, heals and gets its spells back"""
        await act(interaction, TakeRest(span))
