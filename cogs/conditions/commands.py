"""/condition"""

from typing import Literal

from discord import app_commands

from bot.client import Interaction
from bot.engine.actions.actors.show import ListConditions, rule_named
from bot.engine.actions.conditions.add import AddCondition, AddCustomCondition, MadeUp
from bot.engine.actions.conditions.change import EditCondition, RemoveCondition, ToggleCondition
from bot.engine.actions.conditions.terms import Terms
from bot.engine.actions.core.base import ActionContext
from bot.render.conditions.cards import card
from bot.render.conditions.fire import fire_card
from bot.render.core.post import Post
from cogs.core import suggestions as suggest
from cogs.core.base import Cog, dispatch, look
from cogs.core.options import Level, Number, options

Rolls = Literal["attacks", "saves", "checks", "all its rolls", "attacks against it"]
_BORNE = ("Which condition", suggest.borne)


class Conditions(Cog):
    """The commands that give, end and explain conditions."""

    group = app_commands.Group(name="condition", description="Give, end and look up conditions")

    @group.command()
    @options()
    async def add(
        self,
        interaction: Interaction,
        target: str,
        condition: str,
        duration: str | None = None,
        level: Level | None = None,
        source: str | None = None,
        detail: str | None = None,
        until: str | None = None,
        save: str | None = None,
        sustained_by: str | None = None,
    ) -> None:
        """Give a condition. From then on it applies to every roll by itself"""
        terms = Terms(duration, level, source, detail, until, save, sustained_by)
        await dispatch(interaction, AddCondition(target, condition, terms))

    @group.command()
    @options(
        condition=("Which condition", suggest.endable),
        source=("End only the one from this source", suggest.actors),
    )
    async def remove(
        self, interaction: Interaction, target: str, condition: str, source: str | None = None
    ) -> None:
        """End a condition"""
        await dispatch(interaction, RemoveCondition(target, condition, source))

    @group.command()
    @options(condition=_BORNE, duration=("From now: 3, 1 minute, or none", suggest.durations))
    async def edit(
        self,
        interaction: Interaction,
        target: str,
        condition: str,
        duration: str | None = None,
        level: Level | None = None,
        source: str | None = None,
        detail: str | None = None,
    ) -> None:
        """Referee: set a condition's duration, level or source"""
        terms = Terms(duration, level, source, detail)
        await dispatch(interaction, EditCondition(target, condition, terms))

    @group.command()
    @options(condition=_BORNE, source=("Only the one from this source", suggest.actors))
    async def toggle(
        self, interaction: Interaction, target: str, condition: str, source: str | None = None
    ) -> None:
        """Suspend or resume what depends on the situation, such as a fear out of sight"""
        await dispatch(interaction, ToggleCondition(target, condition, source))

    @group.command()
    @options(
        name="What to call it",
        each_round="Damage or healing at each tick: 1d4, 1d6 acid, heal 2",
        attack="Bonus to its attacks",
        saves="Bonus to its saves",
        checks="Bonus to its checks",
        ac="How much harder it is to hit",
        advantage="Rolls that get advantage",
        disadvantage="Rolls that get disadvantage",
    )
    async def custom(
        self,
        interaction: Interaction,
        target: str,
        name: str,
        duration: str | None = None,
        each_round: str | None = None,
        attack: Number | None = None,
        saves: Number | None = None,
        checks: Number | None = None,
        ac: Number | None = None,
        advantage: Rolls | None = None,
        disadvantage: Rolls | None = None,
        source: str | None = None,
        until: str | None = None,
        save: str | None = None,
        sustained_by: str | None = None,
    ) -> None:
        """Make up an effect: a tag, damage or healing each round, bonuses, advantage"""
        custom = MadeUp(each_round, attack, saves, checks, ac, advantage, disadvantage)
        terms = Terms(duration, source=source, until=until, save=save, sustained_by=sustained_by)
        await dispatch(interaction, AddCustomCondition(target, name, custom, terms))

    @group.command()
    @options(condition=("Which condition", suggest.cards))
    async def info(self, interaction: Interaction, condition: str) -> None:
        """Show a condition's rule card"""

        def rule_card(ctx: ActionContext) -> Post:
            if ctx.book.is_fire(condition):
                return Post(fire_card(ctx.book))
            return Post(card(ctx.book, rule_named(ctx, condition)))

        await look(interaction, rule_card)

    @group.command(name="list")
    @options()
    async def list_borne(self, interaction: Interaction, target: str | None = None) -> None:
        """Show who has what, and until when"""
        await dispatch(interaction, ListConditions(target))
