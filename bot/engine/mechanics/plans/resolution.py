"""Carries out a plan, and keeps all that comes of it together as one outcome of the record."""

from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from bot.engine.dice import parse
from bot.engine.mechanics.abilities.activation import Cause, activate
from bot.engine.mechanics.abilities.context import Cancelled
from bot.engine.mechanics.abilities.step_runner import StepRunner
from bot.engine.mechanics.actors.wounds import roll_amount
from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.core.effects import with_effect
from bot.engine.mechanics.core.transaction import PendingTrigger, Transaction
from bot.engine.mechanics.fire.burns import burn
from bot.engine.mechanics.plans.routines import make_routine
from bot.engine.mechanics.rolls.saves_and_checks import roll_gate, roll_test, skill_test
from bot.engine.model import plans
from bot.engine.model.abilities import Ability, RollTable, Steps
from bot.engine.model.events import Diced
from bot.engine.model.plans import Plan
from bot.engine.model.state import Actor


def resolve(tx: Transaction, plan: Plan, roller: int = 0) -> None:
    """Adds the plan's outcome to the record. `roller` is the seat of one who rolls for no actor."""
    run_triggers(tx)
    target = tx.actors.get(plan.scope.target) if isinstance(plan, plans.AbilityUse) else None
    if not tx.begin_outcome(label_of(plan, target.side if target else "")):
        plan = without_real_dice(plan)
    runner = StepRunner(tx)
    try:
        _carry_out(tx, runner, plan, roller)
    except Cancelled:
        tx.end_outcome()
        raise
    runner.run_triggers()
    tx.end_outcome()


def do_to_each(tx: Transaction, steps: Steps, actors: Iterable[Actor]) -> None:
    """Does steps that the book calls for, and that are nobody's ability, to each actor in turn."""
    for actor in actors:
        activate(tx, Ability(steps=steps), None, [actor], Cause(quiet=True), resolve)


def label_of(plan: Plan, side: str) -> str:
    """The key of its dice. It leaves out what a reroll could change, such as a blow's target.

    `side` is its target's. A table that is rolled for a side does not depend on who rolls it.
    """
    match plan:
        case plans.AbilityUse(steps=[RollTable(about="side"), *_]):
            return f"Side {side}"
        case plans.AbilityUse():
            return f"Use {plan.scope.user} {plan.scope.target}"
        case plans.Triggered():
            return f"{plan.when} {plan.actor}"
    return f"{plan.__struct_config__.tag} {getattr(plan, 'actor', 0)}"


def without_real_dice(plan: Plan) -> Plan:
    """The plan less the faces that were typed in for it."""
    match plan:
        case plans.Burn():
            return replace(plan, damage=0, spread=0)
        case plans.AttackRoutine() | plans.Test():
            return replace(plan, overrides=replace(plan.overrides, real_dice=0))
        case plans.AbilityUse():
            overrides = replace(plan.scope.overrides, real_dice=0)
            return replace(plan, scope=replace(plan.scope, overrides=overrides))
    return plan


def run_triggers(tx: Transaction) -> None:
    """Runs the abilities that were triggered outside any plan."""
    if tx.pending_triggers:
        StepRunner(tx).run_triggers()


def _carry_out(tx: Transaction, runner: StepRunner, plan: Plan, roller: int) -> None:
    match plan:
        case plans.Burn():
            with tx.rolling("burn", entered=bool(plan.damage or plan.spread)):
                burn(tx, plan)
        case plans.AttackRoutine():
            make_routine(tx, runner, plan)
        case plans.Expiry():
            _expire(tx, plan)
        case plans.AbilityUse():
            runner.carry_out(tx, plan)
        case plans.Triggered():
            _raise_moment(tx, plan)
        case plans.Test():
            owner = tx.actors[plan.actor].seat if plan.actor else roller
            with tx.rolling("test", owner, bool(plan.overrides.real_dice)):
                roll_test(tx, plan)
        case plans.EndingSave():
            with tx.rolling("test", tx.actors[plan.actor].seat):
                _save_to_end(tx, plan)
        case plans.GateRoll():
            with tx.rolling("test", tx.actors[plan.actor].seat):
                roll_gate(tx, plan)
        case plans.AmountRoll():
            with tx.rolling("dice", roller):
                roll_amount(tx, plan)
        case plans.PlainRoll():
            with tx.rolling("dice", roller):
                rolled = parse(plan.dice).roll(tx)
                tx.emit(Diced(rolled.total, rolled.working, plan.label, plan.secret))
        case _:
            assert_never(plan)


def _raise_moment(tx: Transaction, plan: plans.Triggered) -> None:
    actives = [a for a in tx.actors[plan.actor].conditions if a.name == plan.condition]
    tags = frozenset(plan.tags)
    for only in actives if plan.condition else [None]:
        lifecycle.trigger(tx, PendingTrigger(plan.when, plan.actor, tags=tags, condition=only))


def _save_to_end(tx: Transaction, plan: plans.EndingSave) -> None:
    actor, save = tx.actors[plan.actor], plan.condition.save
    if save and plan.condition in actor.conditions:
        tags = set(tx.book.rule_of(plan.condition).tags)
        test = skill_test(tx.book, actor, save.skill, "save", save.vs, tags=tags)
        if not with_effect(test.reasons, "forbid") and roll_test(tx, test).passed:
            lifecycle.end(tx, actor.id, [plan.condition], "saved")


def _expire(tx: Transaction, plan: plans.Expiry) -> None:
    """Ends those of the actor's conditions whose time is up."""
    actives = tx.actors[plan.actor].conditions
    lifecycle.end(tx, plan.actor, [a for a in actives if 0 < a.ends <= plan.round], "time")
