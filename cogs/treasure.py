"""/loot and /xp"""

from discord import app_commands

from bot.client import Interaction
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.treasure.loot import FOES, LAIR, REVEAL, AddLoot
from bot.engine.actions.treasure.xp import GiveXp
from bot.engine.parsing.treasure.finds import treasure_types, type_text
from cogs.core import suggestions as suggest
from cogs.core.autocomplete import suggesting
from cogs.core.base import Cog, dispatch
from cogs.core.options import options


def _treasures(ctx: ActionContext, interaction: Interaction) -> list[str]:
    """The book's items come once something is typed, so that they do not crowd the rest out."""
    items = (
        [item.name for item in ctx.book.items.values()] if interaction.namespace.treasure else []
    )
    return [FOES, LAIR, REVEAL, *map(type_text, treasure_types(ctx.book)), *items]


class Treasure(Cog):
    """The commands for treasure and experience."""

    @app_commands.command()
    @options(
        treasure=(
            "A list (600 gp, gem 100 gp, potion of healing), type C, foes, lair or reveal",
            suggesting(_treasures, lists=True),
        )
    )
    async def loot(self, interaction: Interaction, treasure: str) -> None:
        """Referee: add to the party's treasure, from a list, a treasure type or the beaten foes"""
        await dispatch(interaction, AddLoot(treasure))

    @app_commands.command()
    @options(
        amount="500 to share, 500 each, foes for the defeated, or -100 or =2,100 to correct",
        target=("Who shares it. By default, the party", suggest.actors),
    )
    async def xp(self, interaction: Interaction, amount: str, target: str | None = None) -> None:
        """Referee: give experience to the party, or to those named"""
        await dispatch(interaction, GiveXp(amount, target))
