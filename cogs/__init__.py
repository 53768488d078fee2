"""Slash commands by feature: options in, one call, reply out."""

from bot.client import Emberwatch
from cogs import (
    abilities,
    actors,
    buttons,
    characters,
    conditions,
    encounter,
    exploring,
    fire,
    help,
    privacy,
    reactions,
    retention,
    rolls,
    rounds,
    rules,
)

COGS = (
    conditions.Conditions,
    fire.Fire,
    rolls.Rolls,
    abilities.Abilities,
    encounter.Encounter,
    actors.Actors,
    rounds.Rounds,
    exploring.Exploring,
    characters.Characters,
    rules.Rules,
    privacy.Privacy,
    retention.Retention,
    help.Help,
    buttons.Buttons,
    reactions.Reactions,
)


async def setup(bot: Emberwatch) -> None:
    for cog in COGS:
        await bot.add_cog(cog(bot))
