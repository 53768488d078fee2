"""One attacker's blows at one target, each with all that a hit brings."""

from msgspec.structs import replace

from bot.engine.mechanics.abilities.branches import after_blow, strike_with_ammunition
from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.abilities.running import StepRunner
from bot.engine.mechanics.blows import Blow
from bot.engine.mechanics.levels import level_of
from bot.engine.mechanics.transaction import Transaction
from bot.engine.mechanics.weapons import spares
from bot.engine.model.plans import AttackRoutine, Scope


def make_routine(tx: Transaction, runner: StepRunner, plan: AttackRoutine) -> None:
    """Strikes with each weapon in turn. No later blow falls on a target at 0 hit points."""
    attacker, hits = tx.actors[plan.actor], 0
    for index, weapon in enumerate(plan.weapons):
        # Real dice, and the reason for a change of weapon, are the first blow's alone.
        overrides = replace(plan.overrides, real_dice=0) if index else plan.overrides
        instead = () if index else plan.instead
        down = tx.actors[plan.target].hp == 0 and (index or plan.spares_downed)
        with tx.rolling("blow", attacker.seat, bool(overrides.real_dice)):
            if down or (index and _is_left_out(tx, plan, index, hits)):
                continue
            sure = bool(weapon.needs_hits)
            blow = Blow(attacker.id, plan.target, weapon, overrides, plan.vs, sure, instead=instead)
            scope = Scope(
                name=weapon.name,
                user=attacker.id,
                target=plan.target,
                level=level_of(attacker),
                source=(attacker.name, attacker.id),
                giver=attacker.seat,
                overrides=overrides,
            )
            ctx = StepContext(tx, scope)
            struck = strike_with_ammunition(ctx, blow)
            # What follows from hits, such as a hug, counts those of the routine's first weapon.
            hits += bool(struck and struck.hit and weapon == plan.weapons[0])
            runner.run_triggers()
            runner.run_or_halt(*after_blow(ctx, weapon, struck))


def _is_left_out(tx: Transaction, plan: AttackRoutine, index: int, hits: int) -> bool:
    """Whether a blow after the first is not struck. The first was asked for, so it always is."""
    weapon = plan.weapons[index]
    lost = tx.actors[plan.actor].counters.get(tx.book.counter(weapon.fewer_by), 0)
    too_few_hits = hits < weapon.needs_hits  # as for a hug, which follows two paws
    is_lost = plan.weapons[index:].count(weapon) <= lost  # as for a hydra's severed head
    return too_few_hits or is_lost or spares(tx.book, (weapon,), tx.actors[plan.target])
