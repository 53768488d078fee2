"""Runs an action, with the checks and consequences that all actions share."""

from msgspec import Struct

from bot.engine.actions.core import homes, loans, privacy, rights
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.new_record import record_of
from bot.engine.mechanics.conditions.auras import settle_auras
from bot.engine.mechanics.conditions.lost_things import end_with_lost_things
from bot.engine.mechanics.conditions.parting import notice_moves
from bot.engine.mechanics.core.sides import party_present
from bot.engine.mechanics.core.turn_order import current_slot
from bot.engine.mechanics.encounters import losses, verdict
from bot.engine.mechanics.gear.load import why_overloaded
from bot.engine.mechanics.homes.secrets import unseal
from bot.engine.mechanics.places.formation import place_the_risen
from bot.engine.mechanics.plans.resolution import run_triggers
from bot.engine.mechanics.time import expedition, tick, turns
from bot.engine.mechanics.treasure.defeats import note_defeats
from bot.engine.model.record import Record
from bot.engine.model.state import Encounter


class Performed(Struct, frozen=True):
    """An action that has run, and is ready to be stored."""

    encounter: Encounter
    record: Record
    private: bool  # its options hold a secret, so only its caller may see the answer


def perform(action: Action, ctx: ActionContext) -> Performed:
    """Runs an action on the working copy, then all that it sets off, and makes its record.

    It raises a Refusal if the action cannot be done, or a Question if that depends on a choice.
    """
    action = action.settled(ctx)
    play(action, ctx)
    ctx.need_answers_heeded()
    record = record_of(action, ctx)
    return Performed(ctx.encounter, record, privacy.needs_private_answer(action, ctx))


def play(action: Action, ctx: ActionContext) -> None:
    """Runs an action, and all that follows from it. Nothing follows an undo, a redo or a replay."""
    waited_for, ctx.is_stored = _turn_is_waited_for(ctx), True
    try:
        action.run(ctx)
    finally:
        # Even a refusal could show a secret to someone who had wrongly become the referee.
        if ctx.took_seat:
            rights.need_seat_without_secrets(ctx)
    privacy.confirm_posting(action, ctx)
    if ctx.links.is_new_action:
        unseal(ctx)
        place_the_risen(ctx)
        settle_auras(ctx)
        notice_moves(ctx)
        end_with_lost_things(ctx)
        run_triggers(ctx)
        loans.put_back(ctx)
        _keep_turn_moving(ctx, waited_for)
        losses.count_losses(ctx)
        verdict.declare(ctx)
        note_defeats(ctx)
        expedition.keep_day_open(ctx)
        expedition.notice_fight(ctx)
        _warn_of_overload(ctx)
    homes.give_keys(ctx)


def _warn_of_overload(ctx: ActionContext) -> None:
    """Says so when the loss of a bearer leaves the rest with more treasure than they can carry."""
    book, was, now = ctx.book, ctx.start, ctx.encounter
    if not (now.party.treasure and now.open and (was.number, was.book) == (now.number, now.book)):
        return
    before, left = party_present(book, was), party_present(book, now)
    if len(left) >= len(before) or why_overloaded(book, was, before):
        return
    if why := why_overloaded(book, now, filter(ctx.viewer.sees, left)):
        ctx.warn(f"Too few are left to carry the party's treasure: {why}")


def _turn_is_waited_for(ctx: ActionContext) -> bool:
    """Whether there is a turn order, and somebody who can take the present turn."""
    slot = current_slot(ctx.encounter) if ctx.encounter.open else None
    return slot is not None and turns.is_waited_for(ctx, slot)


def _keep_turn_moving(ctx: ActionContext, was_waited_for: bool) -> None:
    """Passes a turn that nobody is left to take, and begins one when there is somebody again."""
    encounter = ctx.encounter
    unchanged = (encounter.number, encounter.turn_id) == (ctx.start.number, ctx.start.turn_id)
    if not (encounter.open and unchanged) or _turn_is_waited_for(ctx):
        return
    if not any(turns.is_waited_for(ctx, slot) for slot in encounter.order):
        return
    if encounter.turn >= len(encounter.order):
        turns.begin_turn(ctx, 0)
    elif was_waited_for:
        tick.pass_turn(ctx)
    run_triggers(ctx)
