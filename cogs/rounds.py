"""/tick, /next, /initiative, /undo and /redo"""

from discord import app_commands

from bot.client import Interaction
from bot.engine.actions.history import Redo, Undo
from bot.engine.actions.rounds import NextTurn, RollInitiative, Tick
from bot.engine.model.rules import TurnMode
from cogs import suggestions as suggest
from cogs.base import Cog, dispatch
from cogs.options import options


class Rounds(Cog):
    """The commands that move play on, and take it back."""

    @app_commands.command()
    @options(span=("Pass more than a round: 10 minutes, 2 turns", suggest.durations))
    async def tick(self, interaction: Interaction, span: str | None = None) -> None:
        """Referee: end the round. Fires burn and conditions expire"""
        await dispatch(interaction, Tick(span))

    @app_commands.command()
    async def next(self, interaction: Interaction) -> None:
        """End the current turn, or with no turn order the round"""
        await dispatch(interaction, NextTurn())

    @app_commands.command()
    @options(mode="By default side in OSE, and individual in Striker and 5e")
    async def initiative(self, interaction: Interaction, mode: TurnMode | None = None) -> None:
        """Referee: roll a turn order, or turn it off"""
        await dispatch(interaction, RollInitiative(mode))

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the latest action, whole"""
        await dispatch(interaction, Undo())

    @app_commands.command()
    async def redo(self, interaction: Interaction) -> None:
        """Referee: bring back what was undone, with the same dice"""
        await dispatch(interaction, Redo())
