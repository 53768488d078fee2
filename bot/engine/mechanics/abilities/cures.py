"""Whether an ability that only heals would be wasted on its target."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.actors.wounds import bans_on_healing
from bot.engine.model.abilities import Ability, HealStep, If, Remind, Step, Steps
from bot.engine.model.events import Reasons


def bans_on_cure(ctx: StepContext, ability: Ability) -> Reasons:
    """What forbids healing the target, if the ability does no more than heal and leave notes."""
    if set(_step_types(ctx, ability.steps)) - {Remind} == {HealStep}:
        return bans_on_healing(ctx.book, ctx.target, set(ctx.scope.tags))
    return ()


def leaves_a_note(ctx: StepContext, ability: Ability) -> bool:
    return Remind in _step_types(ctx, ability.steps)


def _step_types(ctx: StepContext, steps: Steps) -> Iterator[type[Step]]:
    """The types of the steps that would be done to the target."""
    for step in steps:
        if isinstance(step, If) and replace(step, then=(), otherwise=()) == If(who=step.who):
            yield from _step_types(ctx, step.then if ctx.target_fits(step.who) else step.otherwise)
        else:
            yield type(step)
