"""An actor or a plan of format 2, with today's copy of everything that 0.2.0 had shipped."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine.books.checking import structs_in
from bot.engine.mechanics.core.counter_limits import with_sheet
from bot.engine.model import plans
from bot.engine.model.abilities import Offer, Steps
from bot.engine.model.events import Event, Offered, Overrides
from bot.engine.model.state import Actor
from bot.engine.text import fold
from bot.upgrade.format_2.books import Editions
from bot.upgrade.format_2.conditions import (
    renewed_condition,
    renewed_steps,
    with_todays_conditions,
)
from bot.upgrade.format_2.records import Outcome
from bot.upgrade.format_2.sheets import renewed_sheet, renewed_weapons


def renewed_actor(books: Editions, actor: Actor) -> Actor:
    sheet = renewed_sheet(books, actor.name, actor.sheet)
    return with_todays_conditions(books, with_sheet(actor, sheet))


def renewed_outcome(books: Editions, outcome: Outcome, actors: Mapping[int, Actor]) -> Outcome:
    """The outcome with today's plan and buttons. `actors` are as format 2 stored them."""
    events = [_in_scope(_event(books, event), outcome.plan) for event in outcome.events]
    outcome = replace(outcome, events=events)
    plan = outcome.plan and _plan(books, outcome.plan, actors)
    if plan == outcome.plan or not isinstance(plan, plans.AbilityUse):
        return replace(outcome, plan=plan)
    # A roll is known by its step, and the duration that a reminder rolled is now a condition's.
    rolls = [replace(roll, key=roll.key.replace("remind", "give")) for roll in outcome.rolls]
    return replace(outcome, plan=plan, rolls=rolls)


def _plan(books: Editions, plan: plans.Plan, actors: Mapping[int, Actor]) -> plans.Plan:
    match plan:
        case plans.AttackRoutine() if actor := actors.get(plan.actor):
            weapons = renewed_weapons(books, actor.name, actor.sheet, plan.weapons)
            return replace(plan, weapons=weapons)
        case plans.AbilityUse():
            return replace(plan, steps=renewed_steps(books, fold(plan.scope.name), plan.steps))
        case plans.EndingSave():
            return replace(plan, condition=renewed_condition(books, plan.condition))
    return plan


def _event(books: Editions, event: Event) -> Event:
    """A button that a feature of the book offered, such as Flee, does what today's does."""
    if not isinstance(event, Offered):
        return event
    for key, feature in books.was.features.items():
        if _offers(feature.steps).get(event.label) == event.steps and key in books.now.features:
            todays = _offers(books.now.features[key].steps)
            return replace(event, steps=todays.get(event.label, event.steps))
    return event


def _in_scope(event: Event, plan: plans.Plan | None) -> Event:
    """A button that a spell or ability offered goes on with its name, level and concentration."""
    if not (isinstance(event, Offered) and isinstance(plan, plans.AbilityUse)):
        return event
    if event.group is not None or plan.scope.user != (event.by.id if event.by else 0):
        return event
    overrides = Overrides(secret=event.secret)
    return replace(event, scope=replace(plan.scope, tags=event.tags, overrides=overrides))


def _offers(steps: Steps) -> dict[str, Steps]:
    return {step.label: step.steps for _, step in structs_in(steps) if isinstance(step, Offer)}
