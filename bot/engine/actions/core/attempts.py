"""Whether an actor's conditions allow an act. Every command and button that acts asks here."""

from collections.abc import Collection, Container, Sequence, Set

from bot.engine.actions.core import names
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.rights import characters, need_control
from bot.engine.mechanics.actors.wounds import is_dead
from bot.engine.mechanics.core.effects import (
    aim,
    because,
    capped,
    is_source,
    reasons_of,
    refuse_if_forbidden,
    with_effect,
)
from bot.engine.mechanics.core.profiles import Kinds
from bot.engine.mechanics.core.spent import spend
from bot.engine.mechanics.core.turn_order import current_slot, holds
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.model.events import Prevented, Reason, Reasons, Remark, ref
from bot.engine.model.plans import GateRoll
from bot.engine.model.state import Actor, Spend
from bot.engine.refusal import Refusal

CASTING = frozenset({"cast", "main-act"})
HARM = frozenset({"harmful", "main-act"})
HEALING = frozenset({"heal", "main-act"})
MAIN_ACT = frozenset({"main-act"})
_KINDS_OF_ACT: tuple[Spend, ...] = ("main-act", "bonus-act", "re-act")
_ON_ACTS: Kinds = ("forbid", "gate", "remind", "twice")  # the rest bear on the dice


def own_reasons(
    ctx: ActionContext, actor: Actor, tags: Set[str], targets: Sequence[Actor] = ()
) -> Reasons:
    """The effects of the actor's own conditions on an act with these tags, at these targets."""
    aimed: Sequence[Actor | None] = targets or [None]
    # Targets differ only in being the actor itself, or the source of one of its conditions.
    special = {actor.id, *(active.source_id for active in actor.conditions)}
    for active in actor.conditions:
        if (rule := ctx.book.rule_of(active)).from_band:
            special.update(each.id for each in targets if is_source(rule, active, each))
    distinct = {each and (each.id if each.id in special else 0): each for each in aimed}.values()
    found = (
        reasons_of(ctx.book, actor, "own", tags | aim(actor, each), each, does=_ON_ACTS)
        for each in distinct
    )
    return tuple(dict.fromkeys(reason for reasons in found for reason in reasons))


def ban_on_the_dead(ctx: ActionContext, actor: Actor) -> Reasons:
    """A ban if the actor is dead. It covers even the abilities that no effect's tags match."""
    book = ctx.book
    if not is_dead(book, actor):
        return ()
    dead = book.conditions[book.killed]
    return (Reason("forbid", ref(actor), dead.label),)


def is_known_to_be_futile(
    ctx: ActionContext, targets: Sequence[Actor], spared: Container[int]
) -> bool:
    """Whether an act can affect none of its targets, and the caller may be told so for free.

    What a monster is proof against is a secret, which costs a player the act. That holds for a
    dead one too, since others of its kind may fight on.
    """
    return all(actor.id in spared and (ctx.is_referee or actor.character) for actor in targets)


def bans(ctx: ActionContext, actor: Actor, reasons: Reasons) -> Reasons:
    """The reasons that forbid the act. A roll to act that failed this round is one."""
    failed = actor.spent_in(ctx.encounter.round).gate is False
    return with_effect(reasons, "forbid") or (with_effect(reasons, "gate") if failed else ())


def obstacle_in(ctx: ActionContext, actor: Actor, reasons: Reasons) -> str:
    """What among these reasons forbids an act, such as "Ann is Paralysed", or "" if nothing."""
    return because(bans(ctx, actor, reasons))


def attempt(
    ctx: ActionContext,
    actor: Actor,
    tags: Collection[str],
    reasons: Reasons,
    what: str,
    secret: int = 0,
) -> bool:
    """Begins an act, which `what` names for a refusal, and says whether it goes ahead.

    It spends the main, bonus or re-act among its `tags`, even if it does not go ahead.
    It is refused if `reasons`, the effects of the actor's conditions, forbid it. A "gate" effect
    demands a roll to act, once a round. Failing that roll is posted, and gives False. `secret` is
    the seat that rolls in secret, or 0. Between encounters nothing is spent or rolled.
    """
    need_control(ctx, actor, "act for it")
    refuse_if_forbidden(reasons, f"{actor.name} cannot {what}")
    gates, round = with_effect(reasons, "gate"), ctx.encounter.round
    if bans(ctx, actor, reasons):
        raise Refusal(f"{actor.name} is {gates[0].label}, and has failed this round's roll to act.")
    ctx.undoable = True
    if not ctx.encounter.open:
        return True
    if "main-act" in tags and not (actor.hidden or secret):
        _mark_if_irregular(ctx, ctx.actors[actor.id])
    spend(ctx, actor.id, "any act", *(kind for kind in _KINDS_OF_ACT if kind in tags))
    if gates and not actor.spent_in(round).gate:
        level = max(gate.amount for gate in gates)
        resolve(ctx, GateRoll(actor.id, round, level, capped(gates), secret))
    return not gates or bool(ctx.actors[actor.id].spent_in(round).gate)


def attempt_as_player(
    ctx: ActionContext, tags: Set[str], targets: Sequence[Actor], what: str, secret: int = 0
) -> tuple[bool, int]:
    """For a command that names no actor: a player does it through a character who can.

    Gives whether it goes ahead, and the id of that character. A referee needs none, and gets 0.
    Healing only the player's own characters can be forbidden, but spends no main act.
    """
    if ctx.is_referee:
        return True, 0
    candidates = list(dict.fromkeys(a.id for a in (*names.likely_actors(ctx), *characters(ctx))))
    tries = {id: own_reasons(ctx, ctx.actors[id], tags, targets) for id in candidates}
    id = next((id for id in tries if not bans(ctx, ctx.actors[id], tries[id])), candidates[0])
    ctx.named.append(ctx.actors[id])
    spends = tags - MAIN_ACT if tags == HEALING and not aims_at_others(ctx, targets) else tags
    return attempt(ctx, ctx.actors[id], spends, tries[id], what, secret), id


def _mark_if_irregular(ctx: ActionContext, actor: Actor) -> None:
    """A main act out of turn, or a second in a turn, is the referee's to allow. It goes ahead."""
    slot = current_slot(ctx.encounter)
    if slot and not holds(slot, actor):
        ctx.emit(Remark(ref(actor), "out of turn"))
    elif slot and actor.spent_in(ctx.encounter.round).times("main-act"):
        ctx.emit(Remark(ref(actor), "again"))


def aims_at_others(ctx: ActionContext, targets: Sequence[Actor]) -> bool:
    """Whether a target is not the caller's. Changing only one's own characters is no act."""
    return any(actor.seat != ctx.caller.seat for actor in targets)


def without_banned(
    ctx: ActionContext, tries: Sequence[tuple[Actor, Reasons]], what: str, secret: int = 0
) -> list[Actor]:
    """The actors whose reasons do not forbid `what`.

    Each of the others gets a line that says why. If nobody is left, the action is refused.
    """
    free = [actor for actor, reasons in tries if not with_effect(reasons, "forbid")]
    for actor, reasons in tries:
        if not free:
            refuse_if_forbidden(reasons, f"{actor.name} cannot {what}")
        if forbidding := with_effect(reasons, "forbid"):
            ctx.emit(Prevented(ref(actor), what, capped(forbidding), secret))
    return free
