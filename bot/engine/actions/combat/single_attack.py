"""One attacker's attack, and the refusals that say what would work instead."""

from msgspec.structs import replace

from bot.engine.actions.combat.ammunition import (
    need_ammunition,
)
from bot.engine.actions.combat.armoury import arms_of
from bot.engine.actions.combat.attack_routine import (
    acts_spent,
    aim_of,
    make_attack,
    need_few_enough,
    seat_told_why,
)
from bot.engine.actions.combat.tactics import stays_in_cover
from bot.engine.actions.core.attempts import (
    attempt,
    bans,
    without_banned,
)
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.candidates import allows
from bot.engine.actions.core.targets import target_bans, user_reasons, with_leeway
from bot.engine.mechanics.combat.weapons import bans_on_routine
from bot.engine.mechanics.core.effects import because, with_effect
from bot.engine.mechanics.core.turn_order import current_slot
from bot.engine.mechanics.plans.routines import deal_blows
from bot.engine.model.events import Reasons, Remark, ref
from bot.engine.model.plans import AttackRoutine
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal, listed


def attack_alone(ctx: ActionContext, plan: AttackRoutine, targets: list[Actor]) -> None:
    """The attacker deals its blows out among the targets."""
    need_few_enough(len(targets) * len(plan.weapons))
    aim = with_leeway(ctx, aim_of(ctx, plan))
    attacker, own = aim.user, user_reasons(ctx, aim, targets)
    tries = [(each, target_bans(ctx, aim, each)) for each in targets]
    need_ammunition(ctx.book, attacker, plan.weapons)
    _need_usable_weapon(ctx, plan, own)
    if not bans(ctx, attacker, own) and all(why for _, why in tries):
        _need_weapon_that_carries(ctx, plan, *tries[0])
    twice = with_effect(own, "twice") if len(targets) == 1 else ()
    spends = acts_spent(ctx, attacker, own)
    is_marked = bool(spends and attacker.spent_in(ctx.encounter.round).times("main-act"))
    if attempt(ctx, attacker, spends, own, aim.what, plan.overrides.secret):
        open_to_it = without_banned(ctx, tries, "be attacked", seat_told_why(ctx, plan))
        for share, goes_on in deal_blows(ctx, plan, open_to_it):
            is_marked = is_marked or (not goes_on and _mark_if_one_too_many(ctx, plan, own))
            make_attack(ctx, share, twice, goes_on)


def _need_usable_weapon(ctx: ActionContext, plan: AttackRoutine, own: Reasons) -> None:
    """Where it is the sort of weapon that is forbidden, the refusal says which sorts are not."""
    attacker, first = ctx.actors[plan.actor], plan.weapons[0]
    if not with_effect(own, "forbid"):
        return
    banned = bans_on_routine(ctx.book, attacker, (first,))
    sorts = {"Small": replace(first, small=True), "natural": replace(first, natural=True)}
    free = [
        sort for sort, each in sorts.items() if not bans_on_routine(ctx.book, attacker, (each,))
    ]
    if banned and free:
        raise Refusal(
            f"{attacker.name} cannot make that attack: {because(banned)}. "
            f"A {listed(free, 'or')} weapon would work."
        )


def _need_weapon_that_carries(
    ctx: ActionContext, plan: AttackRoutine, target: Actor, why: Reasons
) -> None:
    """Where it is the distance that forbids the attack, the refusal names weapons that would do.

    It begins with whatever keeps the attacker from its usual weapons, which might have carried.
    """
    attacker = ctx.actors[plan.actor]
    advice = next((reason.advice for reason in why if reason.advice), "")
    if plan.instead and stays_in_cover(ctx, attacker):
        raise Refusal(
            f"{attacker.name} cannot make that attack: {because(plan.instead)}. "
            "To shoot, it must first move, or suspend that with /condition toggle."
        )
    if advice or all(reason.who and reason.who.id == attacker.id for reason in why):
        usable = (arms for arms in arms_of(ctx, attacker).values() if arms.is_usable)
        others = [arms.option.name for arms in usable if allows(ctx, arms.aim, target)]
        instead = f" The {listed(others, 'or', most=3)} would work." if others else ""
        told = f"{because(plan.instead + why)}. {advice}".rstrip()
        raise Refusal(f"{attacker.name} cannot make that attack: {told}{instead}")


def _mark_if_one_too_many(ctx: ActionContext, plan: AttackRoutine, own: Reasons) -> bool:
    """A further target that a main act does not cover is marked, as a second /attack would be."""
    attacker = ctx.actors[plan.actor]
    if attacker.hidden or plan.overrides.secret or not current_slot(ctx.encounter):
        return False
    if not (
        attacker.spent_in(ctx.encounter.round).times("attack") and acts_spent(ctx, attacker, own)
    ):
        return False
    ctx.emit(Remark(ref(attacker), "too many targets"))
    return True
