"""What casting a spell and using an ability share: targets, the check, the cost and the steps."""

from collections import Counter
from itertools import cycle, islice

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.attempts import attempt, mark_if_out_of_turn, obstacle_in, own_reasons
from bot.engine.actions.base import ActionContext
from bot.engine.actions.options import RollOptions
from bot.engine.actions.traits import ask_for_missing_traits
from bot.engine.mechanics import conditions, counters
from bot.engine.mechanics.abilities import targeting
from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.effects import capped, with_effect
from bot.engine.mechanics.profiles import fits
from bot.engine.mechanics.resolution import resolve
from bot.engine.mechanics.sides import is_present
from bot.engine.mechanics.tick import need_bearable_tick
from bot.engine.mechanics.transaction import PendingTrigger
from bot.engine.mechanics.wounds import is_dead, zero_conditions
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Ability
from bot.engine.model.events import Reasons, Used, ref
from bot.engine.model.plans import AbilityUse, Scope
from bot.engine.model.rules import RollRule
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal, counted
from bot.engine.text import fold


async def use(
    ctx: ActionContext,
    user: Actor,
    ability: Ability,
    targets: list[Actor],
    level: int,
    is_spell: bool = False,
    options: RollOptions = RollOptions(),  # noqa: B008 (it is frozen)
) -> None:
    """Checks the user, the targets and the cost, and then does the steps for each target."""
    targets = _targets(ctx, user, ability, targets)
    overrides = options.overrides(ctx, RollRule(sides=100))
    scope = Scope(ability.name, user.id, targets[0].id, level, ability.tags, (user.name, user.id))
    scope = replace(
        scope,
        giver=ctx.caller.seat,
        sustained=ability.concentration,
        alone=len(targets) == 1,
        overrides=overrides,
    )
    reasons = () if options.force else _reasons(ctx, user, ability, targets)
    what = f"{'cast' if is_spell else 'use'} {ability.name}"
    if not options.force and _needs_life(ctx, user, ability):
        raise Refusal(f"{user.name} cannot {what}: {user.name} is Dead.")
    if not await attempt(ctx, user, reasons, what):
        return
    refills = counters.refilled_by(ctx.book, ability)
    if len(refills) == len(targets) == 1:
        counters.need_room_to_refill(targets[0], refills[0])
    if "main-act" in ability.acts:
        mark_if_out_of_turn(ctx, user, overrides.secret)
        ctx.update_actor(user.id, used_ability=ctx.encounter.round)
    ask_for_missing_traits(ctx, ability, targets)
    _need_affected(StepContext(ctx, scope), ability, targets)
    ctx.emit(Used(ref(user), ability.name, is_spell, capped(with_effect(reasons, "remind"))))
    _pay(ctx, user, ability)
    if is_spell:
        aimed = frozenset(["harmful"] * (ability.target == "enemy"))
        conditions.trigger(ctx, PendingTrigger("casting", user.id, tags=aimed))
    if ability.concentration:
        conditions.end_concentration(ctx, user.id)
    if ability.first:
        await resolve(ctx, AbilityUse(replace(scope, target=user.id), ability.first))
    await _apply(ctx, scope, ability, targets)
    need_bearable_tick(ctx.book, ctx.actors.values())


def has_occasion(ctx: ActionContext, user: Actor, ability: Ability) -> bool:
    """False for an ability that cancels a hit, if none has hurt the user lately."""
    round, hp, temp = user.last_hit or (0, 0, 0)
    return not _cancels_a_hit(ability) or (round >= ctx.encounter.round - 1 and bool(hp or temp))


def _cancels_a_hit(ability: Ability) -> bool:
    return any(isinstance(step, steps.CancelHit) for step in ability.steps)


def obstacle_to(ctx: ActionContext, user: Actor, ability: Ability) -> str:
    """Why the user cannot use the ability now on anyone, in a few words, or "" if it can."""
    reasons = _reasons(ctx, user, ability, [])
    spent = counters.own_limit(ability) and counters.shortage(user, fold(ability.name), 1)
    return (
        obstacle_in(ctx, user, reasons)
        or (f"{user.name} is Dead" if _needs_life(ctx, user, ability) else "")
        or ("used up" if spent else "")
        or counters.shortage(user, ctx.book.counter(ability.counter), ability.cost)
    )


def _needs_life(ctx: ActionContext, user: Actor, ability: Ability) -> bool:
    """Whether death stops it, as it does even an ability that takes no act."""
    return not ability.while_dead and is_dead(ctx.book, _as_checked(ctx, user, ability))


def _reasons(ctx: ActionContext, user: Actor, ability: Ability, targets: list[Actor]) -> Reasons:
    acts = {*ability.acts, *["concentrate"] * ability.concentration}
    if ability.target == "enemy":
        # Before any target is chosen, an enemy is taken to be someone else.
        acts |= {"harmful"} if targets else {"harmful", "other"}
    return own_reasons(ctx, _as_checked(ctx, user, ability), acts, targets)


def _as_checked(ctx: ActionContext, user: Actor, ability: Ability) -> Actor:
    """The user whose conditions count. One who cancels a hit has not been felled by it yet."""
    if not _cancels_a_hit(ability):
        return user
    if not has_occasion(ctx, user, ability):
        raise Refusal(f"No attack has hurt {user.name} in this round or the last.")
    felled = zero_conditions(ctx.book) if user.last_hit and user.last_hit[1] else set()
    return replace(user, conditions=tuple(c for c in user.conditions if c.name not in felled))


def _targets(ctx: ActionContext, user: Actor, ability: Ability, named: list[Actor]) -> list[Actor]:
    most = ability.most_targets
    if ability.target == "self" and any(actor.id != user.id for actor in named):
        raise Refusal(f"{ability.name} takes no target. Leave target out.")
    if isinstance(most, int) and len(named) > max(1, most):
        raise Refusal(f"{ability.name} takes {counted(most, 'target')} at most.")
    not_for_self = not fits(ctx.book, ability.affects, user, {"self", "friend", "alone"})
    for_friends = (ability.target == "friend" and most != 1) or (
        ability.target in ("friend", "any") and not_for_self
    )
    if named or not (for_friends or ability.target == "enemy"):
        return named or [user]
    sources = sources_aimed_at(ctx, user, ability)
    if len(sources) == 1:
        return sources
    seen = (a for a in ctx.viewer.actors(ctx.encounter) if is_present(ctx.book, a))
    side = sources or [a for a in seen if (a.side == user.side) == for_friends]
    if for_friends and not_for_self:
        side = [actor for actor in side if actor.id != user.id]
    elif for_friends and len(side) < 2:
        return [user]
    if not side:
        raise Refusal(f"{ability.name} needs a target.")
    everyone = {"all": "All friends" if for_friends else "All enemies"}
    choices = everyone if most != 1 and len(side) > 1 else {}
    chosen = ctx.ask(f"{ability.name} on whom?", choices | {str(a.id): a.name for a in side})
    return [actor for actor in side if chosen in ("all", str(actor.id))]


def sources_aimed_at(ctx: ActionContext, user: Actor, ability: Ability) -> list[Actor]:
    """Those who gave the user the ability's `source_of` condition: the seen, or else one unseen."""
    wanted = ctx.book.spellings.get(fold(ability.source_of))
    ids = {a.source_id for a in user.conditions if wanted in dict(ctx.book.implied(a))}
    sources = [actor for actor in ctx.actors.values() if actor.id in ids]
    return [actor for actor in sources if ctx.viewer.sees(actor)] or sources[:1]


def _need_affected(step_ctx: StepContext, ability: Ability, targets: list[Actor]) -> None:
    whys = [targeting.why_unaffected(step_ctx.changed(target=a.id), ability) for a in targets]
    if all(whys):
        raise Refusal(f"{ability.name} cannot affect {targets[0].name}: {whys[0]}.")


def _pay(ctx: ActionContext, user: Actor, ability: Ability) -> None:
    own = fold(ability.name)
    if limit := counters.own_limit(ability):
        if own not in user.counters:
            counters.set_limit(ctx, user.id, own, limit)
            ctx.update_actor(user.id, counters=user.counters | {own: limit.most})
        counters.spend(ctx, user.id, own)
    counters.spend(ctx, user.id, ctx.book.counter(ability.counter), ability.cost)


async def _apply(ctx: ActionContext, scope: Scope, ability: Ability, targets: list[Actor]) -> None:
    shared = StepContext(ctx, replace(scope, target=min(targets, key=lambda a: a.hidden).id))
    whys = {a.id: targeting.why_unaffected(shared.changed(target=a.id), ability) for a in targets}
    reached = targeting.within_reach(shared, ability, [a for a in targets if not whys[a.id]])
    at_once = len(reached) > 1 and not ability.shots
    to_do = targeting.with_shared_dice(shared, ability.steps) if at_once else ability.steps
    shots = min(shared.number(ability.shots), limits.ACTION_ATTACKS) or len(reached)
    times = Counter(actor.id for actor in islice(cycle(reached), max(0, shots)))
    for id, why in whys.items():
        for _ in range(times[id]):
            await resolve(ctx, AbilityUse(replace(scope, target=id), to_do))
        if not times[id]:
            shared.changed(target=id).unaffected(why or "beyond what it reaches")
