"""Several attackers' attacks, of which each makes one routine at one target."""

from msgspec.structs import replace

from bot.engine.actions.combat.ammunition import (
    lack_of_ammunition,
    reload,
    with_a_loaded_weapon,
)
from bot.engine.actions.combat.attack_routine import (
    acts_spent,
    aim_of,
    make_attack,
    need_few_enough,
)
from bot.engine.actions.combat.tactics import choose_attack, front_first
from bot.engine.actions.combat.target_shares import TargetShares
from bot.engine.actions.core.attempts import (
    attempt,
    bans,
)
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.targets import (
    target_bans,
    user_obstacle,
    user_reasons,
)
from bot.engine.mechanics.core.effects import because, capped, with_effect
from bot.engine.mechanics.core.sides import in_play
from bot.engine.model.events import Prevented, ref
from bot.engine.model.plans import AttackRoutine
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal


def attack_as_group(
    ctx: ActionContext,
    plans: list[AttackRoutine],
    targets: list[Actor],
    any_weapon: bool,
    evenly: bool,
) -> None:
    """Shares the targets out. With `any_weapon`, an attacker may change its weapon."""
    for plan in plans:
        reload(ctx, plan)
    plans = [with_a_loaded_weapon(ctx, plan) for plan in plans] if any_weapon else plans
    need_few_enough(sum(len(plan.weapons) for plan in plans))
    _need_a_target(ctx, plans, targets)
    able = [ctx.actors[p.actor] for p in plans if not user_obstacle(ctx, aim_of(ctx, p))]
    shares = TargetShares(ctx.book, able, targets, evenly)
    ctx.undoable = True
    for plan in front_first(ctx, plans, targets):
        if in_play(ctx.book, ctx.actors[plan.actor]):
            _join_attack(ctx, plan, shares, any_weapon)
    for id, lack in shares.left_alone().items() if evenly else ():
        ctx.warn(f"Nobody attacked {ctx.actors[id].name}: {because(lack)}.")


def _need_a_target(ctx: ActionContext, plans: list[AttackRoutine], targets: list[Actor]) -> None:
    if not any(_has_a_target(ctx, plan, targets) for plan in plans):
        aims = (replace(aim_of(ctx, plan), routine=()) for plan in plans[:1])
        why = because(tuple(b for a in aims for t in targets for b in target_bans(ctx, a, t)))
        raise Refusal(f"None of those targets can be attacked{why and ': '}{why}.")


def _has_a_target(ctx: ActionContext, plan: AttackRoutine, targets: list[Actor]) -> bool:
    """Whether it may attack any of them, leaving distance aside, since it can go nearer."""
    aim = replace(aim_of(ctx, plan), routine=())
    return any(each.id != plan.actor and not target_bans(ctx, aim, each) for each in targets)


def _join_attack(
    ctx: ActionContext, plan: AttackRoutine, shares: TargetShares, any_weapon: bool
) -> None:
    """One of several attackers makes its routine, or the post says why it does not."""
    plan, target, why = choose_attack(ctx, plan, shares, any_weapon)
    aim, secret = aim_of(ctx, plan), plan.overrides.secret
    attacker = aim.user
    if target:
        own = user_reasons(ctx, aim, [target])
        why = bans(ctx, attacker, own) or lack_of_ammunition(ctx.book, attacker, plan.weapons)
    if why:
        ctx.emit(Prevented(ref(attacker), "attack", capped(why), secret))
    elif target and attempt(ctx, attacker, acts_spent(ctx, attacker, own), own, "attack", secret):
        aimed = replace(plan, target=target.id, spares_downed=bool(target.hp))
        make_attack(ctx, aimed, with_effect(own, "twice"))
