"""/tick, /next, /initiative, /undo and /redo"""

from discord import app_commands

from bot.client import Interaction
from bot.engine.books.rulebook import Mode
from bot.engine.play import Play
from bot.engine.table import rounds
from bot.service import recall
from bot.timeslice import TimeSlice
from cogs import suggestions as suggest
from cogs.base import Cog, act, channel_of
from cogs.options import options


class Rounds(Cog):
    @app_commands.command()
    @options(span=("Pass more than a round: 10 minutes, 2 turns", suggest.durations))
    async def tick(self, interaction: Interaction, span: str | None = None) -> None:
        """Referee: end the round. Fires burn and conditions expire"""

        async def pass_span(play: Play) -> None:
            time_slice = TimeSlice()
            for _ in rounds.tick_span(play, span or ""):
                await time_slice.give_way()

        await act(interaction, pass_span if span else rounds.tick)

    @app_commands.command()
    async def next(self, interaction: Interaction) -> None:
        """End the current turn, or with no turn order the round"""
        await act(interaction, rounds.next_turn)

    @app_commands.command()
    @options(mode="By default side in OSE, and individual in Striker")
    async def initiative(self, interaction: Interaction, mode: Mode | None = None) -> None:
        """Referee: roll a turn order, or turn it off"""
        await act(interaction, lambda play: rounds.initiative(play, mode))

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the latest action, whole"""
        await act(interaction, recall.undo(self.bot.records, channel_of(interaction)))

    @app_commands.command()
    async def redo(self, interaction: Interaction) -> None:
        """Referee: bring back what was undone, with the same dice"""
        await act(interaction, recall.redo(self.bot.records, channel_of(interaction)))
