"""/fire"""

from discord import app_commands

from bot.client import Interaction
from bot.engine.parsing import names
from bot.engine.play import Play
from bot.engine.rules import fire
from bot.render.forecasts import forecast_post
from bot.render.post import Post
from cogs import suggestions as suggest
from cogs.base import Cog, act, look, scene_of
from cogs.options import options

_BURNING = ("Who is burning", suggest.burning)


class Fire(Cog):
    group = app_commands.Group(name="fire", description="Set alight, burn and put out")

    @group.command()
    @options(
        die=("The Damage Die to start on. By default d6", suggest.dice),
        fuel=(
            "3 rounds, or a chance to run out: 2-in-6, 25%",
            suggest.among("3 rounds", "2-in-6", "25%", "endless"),
        ),
    )
    async def ignite(
        self, interaction: Interaction, target: str, die: str | None = None, fuel: str | None = None
    ) -> None:
        """Referee: set someone or something on fire"""
        await act(interaction, lambda play: fire.ignite(play, target, die, fuel))

    @group.command()
    @options(target=_BURNING)
    async def smother(
        self, interaction: Interaction, target: str | None = None, actor: str | None = None
    ) -> None:
        """Stop and roll, or help someone who burns: the fire goes down a step"""
        await act(interaction, lambda play: fire.smother(play, target, actor))

    @group.command()
    @options(
        target=_BURNING, reason=("Why it goes out", suggest.among("water", "no air", "fuel spent"))
    )
    async def douse(self, interaction: Interaction, target: str, reason: str | None = None) -> None:
        """Put a fire out at once"""
        await act(interaction, lambda play: fire.douse(play, target, reason))

    @group.command()
    @options(
        target=_BURNING,
        damage="What a real Damage Die showed",
        spread="What a real Spread Die showed",
    )
    async def roll(
        self,
        interaction: Interaction,
        target: str,
        damage: int | None = None,
        spread: int | None = None,
    ) -> None:
        """Referee: roll this round's burn now, ahead of the tick"""
        await act(interaction, lambda play: fire.burn_now(play, target, damage, spread))

    @group.command()
    @options(target=_BURNING)
    async def forecast(self, interaction: Interaction, target: str) -> None:
        """Show the exact odds of a fire, untended and smothered"""

        def odds(play: Play) -> Post:
            scene, alight = scene_of(play), fire.burning(play, target)
            actor = names.choose(play, [actor for actor, _ in alight], "Whose fire?")
            return forecast_post(scene, *next(pair for pair in alight if pair[0] is actor))

        await look(interaction, odds)
