"""One attacker's routine at one target: it closes, draws its weapons and strikes."""

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.combat.ammunition import (
    lack_of_ammunition,
)
from bot.engine.actions.combat.charge import charge_for, make_charge
from bot.engine.actions.core.attempts import (
    MAIN_ACT,
    own_reasons,
)
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.closing import close_to_strike
from bot.engine.actions.core.targets import (
    Aim,
    attack_aim,
    engagement_with,
)
from bot.engine.actions.core.traits import ask_for_missing_traits
from bot.engine.mechanics.combat.blows import lack_of_weapons
from bot.engine.mechanics.combat.weapons import acts_of
from bot.engine.mechanics.core.effects import capped, with_effect
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.spent import spend
from bot.engine.mechanics.gear.hand_changes import (
    hand_changes,
    reminders,
    tell_of_hands,
    use_freed_hand,
    wield,
)
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.model.events import GearChanged, Prevented, Reasons, ref
from bot.engine.model.plans import AttackRoutine
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal


def aim_of(ctx: ActionContext, plan: AttackRoutine) -> Aim:
    return attack_aim(ctx.book, ctx.actors[plan.actor], plan.weapons, plan.overrides.forced)


def seat_told_why(ctx: ActionContext, plan: AttackRoutine) -> int:
    """The seat that alone learns why a target was left out, since a distance shows a hideout."""
    return plan.overrides.secret or (ctx.caller.seat if ctx.actors[plan.actor].hidden else 0)


def need_few_enough(attacks: int) -> None:
    if attacks > limits.ACTION_ATTACKS:
        raise Refusal(f"One action makes {limits.ACTION_ATTACKS} attacks at most. Split it up.")


def acts_spent(ctx: ActionContext, attacker: Actor, own: Reasons) -> frozenset[str]:
    """The main act, unless this is the second of two attacks that one main act allows."""
    if attacker.spent_in(ctx.encounter.round).times("attack") != 1:
        return MAIN_ACT
    extra = ctx.book.system.extra_attack_trait
    has_two = with_effect(own, "twice") or extra in profile(ctx.book, attacker).traits
    return frozenset() if has_two else MAIN_ACT


def make_attack(
    ctx: ActionContext, plan: AttackRoutine, twice: Reasons, goes_on: bool = False
) -> None:
    """Makes the routine. `twice` holds any effects that repeat an actor's first of the round.

    One that `goes_on` is a further part of the same attack.
    """
    engagement = engagement_with(ctx, aim_of(ctx, plan), ctx.actors[plan.target])
    # For an earlier target it may have moved, or spent its last missile.
    lack = lack_of_ammunition(ctx.book, ctx.actors[plan.actor], plan.weapons)
    if not plan.overrides.forced:
        lack = lack or lack_of_weapons(ctx.actors[plan.actor], plan.weapons)
    if why := capped(engagement.bans or lack):
        ctx.emit(
            Prevented(ref(ctx.actors[plan.target]), "be attacked", why, seat_told_why(ctx, plan))
        )
        return
    charge = charge_for(ctx, plan, engagement)
    close_to_strike(ctx, plan.actor, engagement, plan.overrides.forced)
    plan = replace(plan, weapons=engagement.weapons)
    for weapon in plan.weapons:
        if weapon.harms:
            ask_for_missing_traits(ctx, weapon.name, weapon.harms, [ctx.actors[plan.target]])
    is_first = not ctx.actors[plan.actor].spent_in(ctx.encounter.round).times("attack")
    ctx.update_actor(plan.actor, last_target=plan.target)
    if not goes_on:
        spend(ctx, plan.actor, "attack")
    drawn = _draw(ctx, plan)
    armed = ctx.actors[plan.actor]
    if charge:
        make_charge(ctx, plan, charge)
    else:
        resolve(ctx, plan)
    if drawn:
        ctx.emit(GearChanged(ref(ctx.actors[plan.actor]), "shifts", notes=drawn, aside=True))
    if twice and is_first:
        overrides, why = replace(plan.overrides, real_dice=0), capped(tuple(dict.fromkeys(twice)))
        spend(ctx, plan.actor, "attack")
        resolve(ctx, replace(plan, overrides=overrides, instead=why, spares_downed=True))
    if armed.gear != (after := ctx.actors[plan.actor]).gear:  # a throw may have emptied a hand
        use_freed_hand(ctx, armed)
        tell_of_hands(ctx, after)


def _draw(ctx: ActionContext, plan: AttackRoutine) -> tuple[str, ...]:
    """Takes the weapons in hand, which is a bonus-act, and gives what that changed."""
    book, was = ctx.book, ctx.actors[plan.actor]
    wield(ctx, was.id, plan.weapons)
    if not was.gear:
        return ()
    draws = [tags for tags in acts_of(book, was, plan.weapons) if "draw" in tags]
    if draws:
        spend(ctx, was.id, "bonus-act")
    reasons = (reason for tags in draws for reason in own_reasons(ctx, was, tags))
    return (*hand_changes(book, was, ctx.actors[was.id]), *reminders(reasons))
