"""One attacker's blows: how they are dealt among targets, and all that each hit brings."""

from itertools import chain

from msgspec.structs import replace

from bot.engine.mechanics.abilities.activation import Cause, scope_of
from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.abilities.step_runner import StepRunner
from bot.engine.mechanics.abilities.steps.attack import after_blow
from bot.engine.mechanics.combat.blows import Blow, Struck, strike
from bot.engine.mechanics.combat.weapons import spares
from bot.engine.mechanics.conditions.ties import tied_to
from bot.engine.mechanics.core.effects import capped
from bot.engine.mechanics.core.sides import in_play
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.model.abilities import Ability
from bot.engine.model.events import FRUITLESS, Prevented, Reasons, Scope, ref
from bot.engine.model.plans import AttackRoutine
from bot.engine.model.state import Actor
from bot.engine.text import fold


def make_routine(tx: Transaction, runner: StepRunner, plan: AttackRoutine) -> None:
    """Strikes with each weapon in turn, and does the steps that each hit brings."""
    attacker, hits, idle = tx.actors[plan.actor], 0, _idle_blows(tx, plan)
    bans: Reasons = ()
    for index, weapon in enumerate(plan.weapons):
        blow = _blow(plan, index)
        with tx.rolling("blow", attacker.seat, bool(blow.overrides.real_dice)):
            if index in idle or _is_left_out(tx, plan, index, hits):
                continue
            struck = strike(tx, blow)
            runner.run_triggers()
            if not isinstance(struck, Struck):
                bans += struck
                continue
            # What follows from hits, such as a hug, counts those of the routine's first weapon.
            hits += struck.hit and weapon == plan.weapons[0]
            if struck.result not in FRUITLESS:
                ctx = StepContext(tx, _scope(tx, attacker, blow))
                runner.run_or_halt(*after_blow(ctx, weapon, struck))
    # That either of them has been put out of the fight is told already.
    if bans and all(in_play(tx.book, tx.actors[id]) for id in (plan.actor, plan.target)):
        why = capped(tuple(dict.fromkeys(bans)))
        tx.emit(Prevented(ref(attacker), "make every attack", why, plan.overrides.secret))


def deal_blows(
    tx: Transaction, plan: AttackRoutine, targets: list[Actor]
) -> list[tuple[AttackRoutine, bool]]:
    """Each target's share of the blows, and whether that goes on with the same attack.

    They are dealt in turn. Targets who outnumber them get one each, as further attacks.
    """
    lots = _lots(tx, plan)
    if len(targets) < 2 or len(lots) < 2:
        return [(replace(plan, target=target.id), False) for target in targets]
    later = replace(plan, overrides=replace(plan.overrides, real_dice=0), instead=())
    shares = []
    for n, target in enumerate(targets):
        indexes = sorted(chain(*lots[n % len(lots) :: len(targets)]))
        weapons = tuple(replace(plan.weapons[index], fewer_by="") for index in indexes)
        share = replace(later if n else plan, target=target.id, weapons=weapons)
        shares.append((share, 0 < n < len(lots)))
    return shares


def _lots(tx: Transaction, plan: AttackRoutine) -> list[list[int]]:
    """The indexes of the blows that it has left. A hug stays with the paws that it follows."""
    idle = _idle_blows(tx, plan)
    left = {n: weapon for n, weapon in enumerate(plan.weapons) if n not in idle}
    if not any(weapon.needs_hits for weapon in left.values()):
        return [[n] for n in left]
    tied = [n for n, weapon in left.items() if weapon.needs_hits or weapon == plan.weapons[0]]
    return [tied, *([n] for n in left if n not in tied)]


def _blow(plan: AttackRoutine, index: int) -> Blow:
    """Real dice, and the reason for a change of weapon, are the first blow's alone."""
    overrides = replace(plan.overrides, real_dice=0) if index else plan.overrides
    weapon, instead = plan.weapons[index], () if index else plan.instead
    sure = weapon.needs_hits > 0 and not weapon.still_rolls
    vs = weapon.vs if plan.vs is None else plan.vs
    return Blow(plan.actor, plan.target, weapon, overrides, vs, sure, instead=instead)


def _scope(tx: Transaction, attacker: Actor, blow: Blow) -> Scope:
    cause = Cause(seat=attacker.seat, overrides=blow.overrides)
    return scope_of(Ability(name=blow.weapon.name), attacker, [tx.actors[blow.target]], cause)


def _idle_blows(tx: Transaction, plan: AttackRoutine) -> set[int]:
    """The indexes of the blows that `fewer_by` takes out, as for a lost head or a busy arm."""
    idle: set[int] = set()
    for name in {each.fewer_by for each in plan.weapons if each.fewer_by and plan.weapons[1:]}:
        given = (active for _, active in tied_to(tx, plan.actor) if active.name == fold(name))
        lost = tx.actors[plan.actor].counters.get(tx.book.counter(name), 0)
        lost += sum(active.level for active in given)
        places = [n for n, weapon in enumerate(plan.weapons) if weapon.fewer_by == name]
        idle.update(places[max(0, len(places) - lost) :])
    return idle


def _is_left_out(tx: Transaction, plan: AttackRoutine, index: int, hits: int) -> bool:
    """Whether a blow is not struck. The first was asked for, so it may fall on one who is down."""
    weapon, target = plan.weapons[index], tx.actors[plan.target]
    if index == 0:
        return plan.spares_downed and target.hp == 0
    return (
        target.hp == 0
        or hits < weapon.needs_hits  # as for a hug, which follows two paws
        or spares(tx.book, (weapon,), target)
    )
