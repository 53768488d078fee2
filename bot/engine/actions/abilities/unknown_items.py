"""/use of a thing that is known only by its look.

All such things are offered and aimed alike, and trying one is never refused for what it is. So
nobody learns anything of one without spending an act on it.
"""

from bot.engine.actions.abilities.activation_checks import (
    ability_aim,
    ask_whom,
    most_targets,
    obstacle_to,
    use,
)
from bot.engine.actions.abilities.areas import area_choices
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.candidates import allows
from bot.engine.actions.core.closing import go_to
from bot.engine.actions.core.options import RollOptions
from bot.engine.actions.core.targets import Aim
from bot.engine.mechanics.core.filters import fits
from bot.engine.mechanics.core.gear_effects import granted_by, powers_of
from bot.engine.mechanics.core.levels import level_of
from bot.engine.mechanics.core.sides import is_present
from bot.engine.mechanics.treasure.looks import true_name
from bot.engine.model.abilities import Ability, Remind
from bot.engine.model.events import Appraised, Reminded, Used, ref
from bot.engine.model.holdings import Stack
from bot.engine.model.state import Actor
from bot.engine.text import capitalised

_NOTHING = Remind(text="Nothing seems to happen.")
_Try = tuple[Ability, list[Actor], int]  # with its targets, or else the key of its area


def try_unknown(
    ctx: ActionContext, user: Actor, stack: Stack, targets: list[Actor], options: RollOptions
) -> None:
    """Sets off a power that the user can work on these targets, by chance if there are several."""
    title = capitalised(stack.look)
    is_for_friends = any(a.target == "friend" for a in granted_by(ctx.book, (stack,)).usable)
    targets = targets or ([user] if is_for_friends else _ask_whom(ctx, user, title))
    powers = (each for each in powers_of(ctx.book, stack) if fits(ctx.book, each.user, user))
    tries = [found for power in powers if (found := _aimed(ctx, user, power, targets))]
    tries = tries or [(Ability(name=title, steps=(_NOTHING,)), [user], 0)]
    power, targets, area = tries[ctx.roll(len(tries)) - 1 if len(tries) > 1 else 0]
    # To be asked whether to move would show, at no cost, that it works by touch.
    for target in targets if ability_aim(ctx, user, power).touch and not options.force else ():
        go_to(ctx, ctx.actors[user.id], ctx.actors[target.id])
    use(ctx, ctx.actors[user.id], power, targets, level_of(user), options=options, area=area)
    if any(isinstance(event, Used) for outcome in ctx.outcomes for event in outcome.events):
        left = next((s for s in ctx.actors[user.id].gear if s.look == stack.look), stack)
        ctx.emit(Appraised(((stack.look, true_name(ctx.book, left)),), ()))
        if not ctx.is_referee:
            where = "Status" if ctx.encounter.open else "/encounter status"
            ctx.emit(Reminded(ref(user), title, f"The referee's {where} has the rest.", ref(user)))


def _ask_whom(ctx: ActionContext, user: Actor, title: str) -> list[Actor]:
    seen = [actor for actor in ctx.viewer.actors(ctx.encounter) if is_present(ctx.book, actor)]
    found = [user, *(actor for actor in seen if actor.id != user.id)]
    if len(found) == 1:
        return found
    return ask_whom(ctx, Aim(user, "any"), title, found, len(found))


def _aimed(ctx: ActionContext, user: Actor, power: Ability, targets: list[Actor]) -> _Try | None:
    """How the power would be used, or None if it cannot be."""
    aim = ability_aim(ctx, user, power)
    if obstacle_to(ctx, aim, power):
        return None
    if power.target == "self":
        return power, [], 0
    for choice, spread in area_choices(ctx, aim):
        if targets[0] in (*spread.meant, *spread.bystanders):
            return power, [], choice.key
    allowed = [target for target in targets if allows(ctx, aim, target)]
    most = most_targets(ctx, user, power, level_of(user))
    return (power, allowed[:most], 0) if allowed else None
