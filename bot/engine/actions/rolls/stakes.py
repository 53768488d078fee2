"""The options of /save that make it a spell, as the steps of an ability."""

from bot.engine.actions.conditions.terms import is_endless, level_of_giving, need_right_to_give
from bot.engine.actions.core.base import ActionContext, Options
from bot.engine.model import abilities as steps
from bot.engine.parsing.amounts import read_damage
from bot.engine.parsing.durations import read_duration
from bot.engine.parsing.entries import condition_list, condition_named
from bot.engine.parsing.typed import tidy
from bot.engine.refusal import Refusal


class Stakes(Options, frozen=True):
    """What hangs on a save."""

    on_fail: str | None = None
    duration: str | None = None
    source: str | None = None
    level: int | None = None
    damage: str | None = None
    half: bool = False


def save_with_stakes(
    ctx: ActionContext, skill: str, vs: int | None, stakes: Stakes, tags: set[str]
) -> steps.SaveStep:
    """The step of an ability that these options spell out."""
    if stakes.half and not stakes.damage:
        raise Refusal("half needs damage to halve.")
    return steps.SaveStep(
        skill=skill,
        vs=vs,
        tags=tuple(tags),
        damage=read_damage(stakes.damage).text if stakes.damage else "",
        half=stakes.half,
        on_fail=condition_steps(ctx, stakes),
    )


def condition_steps(ctx: ActionContext, stakes: Stakes) -> steps.Steps:
    """The steps that give the `on_fail` conditions, if there are any."""
    if not stakes.on_fail:
        if stakes.duration or stakes.source or stakes.level is not None:
            raise Refusal("duration, level and source describe the on_fail condition. Name one.")
        return ()
    names = condition_list(ctx.book, stakes.on_fail)
    if names[1:] and stakes.level is not None:
        raise Refusal("With several conditions, put a level after its name, like Poisoned 2.")
    return tuple(_giving(ctx, name, stakes.duration, stakes.level) for name in names)


def _giving(
    ctx: ActionContext, condition: str, duration: str | None, level: int | None
) -> steps.Give:
    if ctx.book.is_fire(condition):
        raise Refusal("Who catches fire is the referee's call: follow it with /fire ignite.")
    active = condition_named(ctx.book, condition)
    need_right_to_give(ctx, active)
    duration = "" if duration is None or is_endless(duration) else tidy(duration)
    if duration:
        read_duration(duration, ctx.book.system)
    level = level_of_giving(active, level)
    return steps.Give(condition=active.name, duration=duration, level=level)
