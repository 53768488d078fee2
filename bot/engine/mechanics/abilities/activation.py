"""Activates an ability. Commands, acts, triggers and the book's procedures all come through here.

Whether the user may do it is for the caller to decide. Here it is paid for, aimed and done.
"""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.books.checking import structs_in
from bot.engine.mechanics.abilities import affected
from bot.engine.mechanics.abilities.context import Cancelled, StepContext
from bot.engine.mechanics.abilities.steps.base import share_dice
from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.core import counters
from bot.engine.mechanics.core.levels import level_of
from bot.engine.mechanics.core.profiles import ABOUT_TO_RISE
from bot.engine.mechanics.core.transaction import PendingTrigger, Transaction
from bot.engine.model.abilities import Ability, End, Filter, If, Moment, Remind, Steps
from bot.engine.model.events import Event, Lost, Offered, Overrides, Scope, TableRolled
from bot.engine.model.plans import AbilityUse
from bot.engine.model.state import Actor

# What does the steps for one target: `resolve`, or inside a plan its runner's `carry_out`.
Run = Callable[[Transaction, AbilityUse], None]
_WASTED = Remind(text="Shots left over for a fallen target are wasted.", to="user")


class Cause(Struct, frozen=True, kw_only=True, gc=False):
    """How an ability comes to be activated."""

    seat: int = 0  # of the person who asked for it, who may end the conditions that it gives
    level: int | None = None  # by default, the user's
    overrides: Overrides = Overrides()
    damage: int = 0  # that set it off
    payer: int = 0  # in place of the user, as the bearer pays for a condition's ability
    quiet: bool = False  # nothing announces it, so nothing tells of the targets that it spares
    label: str = ""  # what its saves are said to be against
    unnamed: bool = False  # it is a secret condition's, which its name would give away
    source: tuple[str, int] | None = None  # of the conditions that it gives; by default, the user
    mentions: int = 0  # a hidden actor that the source's words name
    detail: str = ""  # of the condition whose ability it is
    # An area found the targets. Some may be hidden, so their number must change nothing in sight.
    by_area: bool = False
    met: tuple[int, ...] = ()  # those whose meeting with the party it is rolled for


def scope_of(ability: Ability, user: Actor | None, targets: Sequence[Actor], cause: Cause) -> Scope:
    """What the steps work on. Its target, one in sight if any is, stands for all of them."""
    own_level = level_of(user) if user else 1
    counted = [actor for actor in targets if not (cause.by_area and actor.hidden)]
    return Scope(
        name="" if cause.unnamed else ability.name,
        user=user.id if user else 0,
        target=min(targets, key=lambda actor: actor.hidden).id if targets else 0,
        level=own_level if cause.level is None else cause.level,
        tags=ability.tags,
        source=cause.source or ((user.name, user.id) if user else ("", 0)),
        giver=cause.seat,
        sustained=ability.concentration,
        alone=len(counted) <= 1,
        damage=cause.damage,
        overrides=cause.overrides,
        mentions=cause.mentions,
        cause=cause.label,
        detail=cause.detail,
        met=cause.met,
        while_dead=ability.while_dead,
        touch=ability.range == "touch",
    )


def activate(
    tx: Transaction,
    ability: Ability,
    user: Actor | None,
    targets: Sequence[Actor],
    cause: Cause,
    run: Run,
) -> None:
    """Pays for the ability, does its `first` steps to the user, and its steps to each target.

    With no targets, only its tables are rolled. A quiet one that can affect none of its targets
    does not go off, and costs nothing.
    """
    ctx = StepContext(tx, scope_of(ability, user, targets, cause))
    spared = affected.unaffected_among(ctx, ability, targets)
    if cause.quiet and spared and len(spared) == len(targets):
        return
    if user:
        counters.pay_for(tx, cause.payer or user.id, ability)
        _begin(ctx, ability, user)
        if ability.first and _is_cancelled_by(ability.first, ctx.changed(target=user.id), run):
            return
    if targets:
        _apply(ctx, ability, targets, spared, cause, run)
    else:
        run(tx, AbilityUse(ctx.scope, ability.steps))


def _begin(ctx: StepContext, ability: Ability, user: Actor) -> None:
    """Raises the moments of the user's acts, and ends a concentration that this one replaces."""
    tags = frozenset({"harmful"} if ability.target == "enemy" else ())
    moments: dict[str, Moment] = {"cast": "casting", ctx.book.system.stand_tag: "stood"}
    for act, moment in moments.items():
        if act in ability.acts:
            lifecycle.trigger(ctx.tx, PendingTrigger(moment, user.id, tags=tags))
    if ability.concentration:
        lifecycle.end_concentration(ctx.tx, user.id)


def _is_cancelled_by(first: Steps, ctx: StepContext, run: Run) -> bool:
    """Does an ability's `first` steps, and says whether one of them cancelled it."""
    try:
        run(ctx.tx, AbilityUse(ctx.scope, first, is_first=True))
    except Cancelled:
        return True
    return False


def _apply(
    shared: StepContext,
    ability: Ability,
    targets: Sequence[Actor],
    spared: dict[int, str],
    cause: Cause,
    run: Run,
) -> None:
    """Does the steps to each target that it reaches. `spared` says why it cannot affect some."""
    tx = shared.tx
    open_to_it = [actor for actor in targets if actor.id not in spared]
    reached = affected.covered_by(shared, ability, open_to_it, cause.by_area)
    # Dice are shared even if only one of several is reached, as a reroll may reach more.
    at_once = (cause.by_area or (reached and len(open_to_it) > 1)) and not ability.shots
    sharing = shared if cause.by_area else affected.for_dice_among(shared, reached)
    to_do = tuple(share_dice(step, sharing) if at_once else step for step in ability.steps)
    if ability.shots:
        # Each shot looks for itself, because an earlier one may have killed its target.
        at_a_body = If(who=Filter(only=(ABOUT_TO_RISE,)), then=to_do, otherwise=(_WASTED,))
        to_do = (If(who=Filter(never=(shared.book.killed,)), then=to_do, otherwise=(at_a_body,)),)
    shots = min(shared.number(ability.shots), limits.ACTION_ATTACKS) or len(reached)
    times = {actor.id: len(range(n, shots, len(reached))) for n, actor in enumerate(reached)}
    for target in targets:
        aimed, done = shared.changed(target=target.id), len(tx.outcomes)
        use = AbilityUse(aimed.scope, to_do)
        if cause.by_area and target.hidden:
            use = _unnoticed(use)
        for _ in range(times.get(target.id, 0) if use.steps else 0):
            aimed.note_undergone(ability)
            run(tx, use)
        if cause.quiet:
            continue
        outcomes = tx.outcomes[done:]
        if not times.get(target.id):
            aimed.unaffected(spared.get(target.id, "beyond what it reaches"))
        elif outcomes and all(_is_unseen_cure(e, use) for each in outcomes for e in each.events):
            aimed.unaffected("nothing is seen to change")


def _is_unseen_cure(event: Event, use: AbilityUse) -> bool:
    """Whether it is about ending a secret condition, which must look like finding none to end."""
    is_secret = isinstance(event, Lost | Offered | TableRolled) and bool(event.secret)
    return is_secret and any(isinstance(part, End) for _, part in structs_in(use.steps))


def _unnoticed(use: AbilityUse) -> AbilityUse:
    """The use for a hidden target, without the steps done to others, which would reveal it."""
    own = tuple(step for step in use.steps if step.to == "target")
    return AbilityUse(replace(use.scope, alone=False), own)
