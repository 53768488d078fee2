"""What an attacker does when its weapon is not at hand, or lies on the ground."""

from collections.abc import Sequence

from bot.engine.actions.core.attempts import attempt, bans, own_reasons
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.targets import attack_aim, engagement_with
from bot.engine.mechanics.combat.weapons import (
    bans_on_routine,
    fallback_routine,
    usual_routine,
)
from bot.engine.mechanics.gear.arms import (
    is_a_light,
    is_a_thing,
    is_at_hand,
    weapon_of,
    weapons_in_hand,
)
from bot.engine.mechanics.gear.ground import PICKING_UP, own_piles_in_reach
from bot.engine.mechanics.gear.hand_changes import hand_changes
from bot.engine.mechanics.gear.transfers import transfer
from bot.engine.model.book import Book
from bot.engine.model.events import GearChanged, Reason, Reasons, ref
from bot.engine.model.holdings import together
from bot.engine.model.rules import Routine
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.wording import holding_text
from bot.engine.refusal import Refusal
from bot.engine.text import fold


def need_at_hand(ctx: ActionContext, actor: Actor, routine: Routine) -> None:
    for weapon in routine:
        if not is_at_hand(ctx.book, actor, weapon):
            need_not_dropped(ctx, actor, weapon.name)
            if is_a_light(ctx.book, weapon):
                raise Refusal(
                    f"{actor.name} has no lit {weapon.name}. /use ability:{weapon.name} lights one."
                )
            raise Refusal(f"{actor.name} has no {weapon.name}. /gear changes what it carries.")


def need_not_dropped(ctx: ActionContext, actor: Actor, typed: str) -> None:
    for name in _on_the_ground(ctx, actor):
        if fold(name) == fold(typed):
            raise Refusal(f"{actor.name}'s {name} is on the ground. Press Act to pick it up.")


def _on_the_ground(ctx: ActionContext, actor: Actor) -> list[str]:
    """The names of the weapons that it threw or let fall."""
    piles = (pile for pile in ctx.encounter.ground if pile.spot.owner == actor.id)
    weapons = (weapon_of(ctx.book, stack) for pile in piles for stack in pile.things.gear)
    return [weapon.name for weapon in weapons if weapon]


def let_fall(ctx: ActionContext, actor: Actor) -> Reasons:
    """A reason if the weapon that it was using lies on the ground, and no other is in hand."""
    if not actor.lacks or weapons_in_hand(ctx.book, actor):
        return ()
    first = next((weapon.name for weapon in actor.sheet.all_weapons()), "")
    used = (actor.equipped and actor.wielded) or first
    lost = [n for n in _on_the_ground(ctx, actor) if used in ("", n) and fold(n) in actor.lacks]
    return tuple(Reason("forbid", ref(actor), f"no {name} in hand", noun=True) for name in lost[:1])


def _stand_in(book: Book, actor: Actor) -> Routine:
    """What it falls back on if conditions ban its usual weapons, or else nothing."""
    is_banned = bans_on_routine(book, actor, usual_routine(book, actor))
    return (is_banned and fallback_routine(book, actor)) or ()


def _is_disarmed(ctx: ActionContext, actor: Actor) -> bool:
    """Whether the ground has the weapon that it was using, or one when it may only punch."""
    stand_in = _stand_in(ctx.book, actor) if _on_the_ground(ctx, actor) else ()
    return bool(let_fall(ctx, actor) or (stand_in and not is_a_thing(stand_in[0])))


def can_rearm(ctx: ActionContext, actor: Actor) -> bool:
    """Whether it has let its weapon fall, and could pick something of its own up."""
    if not (_is_disarmed(ctx, actor) and own_piles_in_reach(ctx, actor)):
        return False
    return not bans(ctx, actor, own_reasons(ctx, actor, PICKING_UP))


def rearm(ctx: ActionContext, actor: Actor, targets: Sequence[Actor] = ()) -> None:
    """One whose weapon lies in reach picks it up.

    With `targets` it asks first, and only if it is unarmed or can get at none of them.
    """
    if not can_rearm(ctx, actor):
        return
    book, piles = ctx.book, own_piles_in_reach(ctx, actor)
    things = holding_text(book, together(pile.things for pile in piles))
    if targets:
        aim = attack_aim(book, actor, _stand_in(book, actor) or usual_routine(book, actor))
        carries = not all(engagement_with(ctx, aim, each).bans for each in targets)
        choices = {"up": "Pick up and attack"} | ({"": "Attack unarmed"} if carries else {})
        if carries and is_a_thing(aim.routine[0]):
            return
        if not ctx.ask(f"On the ground by {actor.name}: {things}.", choices):
            return
    if attempt(ctx, actor, PICKING_UP, own_reasons(ctx, actor, PICKING_UP), "pick that up"):
        for pile in piles:
            transfer(ctx, pile.things, pile.spot, actor.id)
        notes = hand_changes(book, actor, ctx.actors[actor.id])
        ctx.emit(GearChanged(ref(actor), "picks up", things, notes=notes))
