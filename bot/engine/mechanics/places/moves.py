"""Moves an actor along the line. `Leeway` says beforehand how far it may go."""

from typing import NamedTuple

from bot.engine.mechanics.core.effects import capped, reasons_of
from bot.engine.mechanics.core.sides import is_in_a_fight
from bot.engine.mechanics.core.spent import note_spent, spend
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.places.distance import in_reach, in_yards
from bot.engine.mechanics.places.leeway import ROUNDING, Leeway
from bot.engine.mechanics.places.speed import (
    MOVING,
    dragged_by,
    full_move,
    move_reasons,
    usual_speed,
)
from bot.engine.model.events import Gait, Moved, Reasons, Remark, ref
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal


class Stride(NamedTuple):
    """A move that has yet to be made, as `move` takes it."""

    place: int
    gait: Gait
    other: Actor | None = None


def move(
    tx: Transaction,
    id: int,
    place: int,
    gait: Gait = "forwards",
    other: Actor | None = None,
    forced: bool = False,
) -> None:
    """Takes the actor there, with anyone who is locked to it, and spends that much of its move.

    The post says how far it then is from `other`.
    """
    book, actor = tx.book, tx.actors[id]
    if actor.place is None or place == actor.place:
        return
    _mark_a_moving_caster(tx, actor, moves=True)
    _spend(tx, actor, place)
    feet, yards = abs(place - actor.place), in_yards(book, tx.encounter)
    whom = ref(other) if other else None
    gap = abs(other.place - place) if other and other.place is not None else 0
    left = gap if gap > book.system.reach and gait != "away" else 0
    reasons = () if forced else capped(_reasons(tx, actor))
    tx.update_actor(id, place=place)
    tx.emit(Moved(ref(actor), feet, gait, whom, left, yards, reasons, forced))
    for partner in {a.id: a for a in _locked_to(tx, actor) + _hauled(tx, actor, place)}.values():
        tx.update_actor(partner.id, place=(partner.place or 0) + place - actor.place)
        tx.emit(Moved(ref(partner), feet, "dragged", yards=yards))


def note_casting(tx: Transaction, id: int) -> None:
    """Notes a spell, in a book whose casters must stand still."""
    if tx.book.system.casters_stand_still and tx.actors[id].place is not None:
        _mark_a_moving_caster(tx, tx.actors[id], moves=False)
        spend(tx, id, "cast")


def _mark_a_moving_caster(tx: Transaction, actor: Actor, moves: bool) -> None:
    """Adds a remark the first time that an actor has both moved and cast in a fight's round."""
    spent = actor.spent_in(tx.encounter.round)
    has_moved, has_cast = bool(spent.moved), bool(spent.times("cast"))
    if has_moved != has_cast and has_cast == moves and is_in_a_fight(tx.book, tx.encounter, actor):
        tx.emit(Remark(ref(actor), "moved and cast"))


def _spend(tx: Transaction, actor: Actor, place: int) -> None:
    book, start, spent = tx.book, actor.place or 0, actor.spent_in(tx.encounter.round)
    full = full_move(book, tx.encounter, actor)
    moved = min(1.0, spent.moved + abs(place - start) / full) if full else 1.0
    fell_back = spent.fell_back or (
        book.system.fall_back < 100 and Leeway(book, tx.encounter, actor).would_leave_melee
    )
    note_spent(tx, actor.id, moved=moved, fell_back=fell_back)


def _hauled(tx: Transaction, actor: Actor, place: int) -> list[Actor]:
    """The actors that a move drags along. One held out of reach stays if the move nears it."""
    return [
        held
        for held, _ in dragged_by(tx.book, tx.actors.values(), actor)
        if in_reach(tx.book, actor, held)
        or abs((held.place or 0) - place) > abs((held.place or 0) - (actor.place or 0))
    ]


def _reasons(tx: Transaction, actor: Actor) -> Reasons:
    """What changed its speed, and the reminders of conditions that did not."""
    book, acting = tx.book, move_reasons(tx.book, tx.encounter, actor)
    labels = {reason.label for reason in acting}
    reminders = reasons_of(book, actor, "own", MOVING, None, does=("remind",))
    return acting + tuple(each for each in reminders if each.label not in labels)


def _locked_to(tx: Transaction, actor: Actor) -> list[Actor]:
    """Those with a place to whom linked conditions tie it, directly or through each other."""
    found, waiting = {actor.id: actor}, [actor]
    while waiting:
        for active in waiting.pop().conditions:
            partner = tx.actors.get(active.source_id)
            if partner and partner.id not in found and tx.book.rule_of(active).linked:
                found[partner.id] = partner
                waiting.append(partner)
    return [each for each in found.values() if each is not actor and each.place is not None]


def run_away(tx: Transaction, id: int) -> str:
    """Takes the actor as far from its enemies as it can go. If that is nowhere, it says why."""
    leeway = Leeway(tx.book, tx.encounter, tx.actors[id])
    why_not = why_not_run(leeway)
    if leeway.actor.place is not None and leeway.nearest_enemy:
        place = leeway.place + leeway.way_out * leeway.retreat.feet
        move(tx, id, place, "runs", leeway.enemy_beyond(place))
    return why_not


def why_not_run(leeway: Leeway) -> str:
    """Why the actor could get no further from its enemies, or "" if it could."""
    actor = leeway.actor
    if actor.place is not None and leeway.nearest_enemy:
        return "" if leeway.retreat.feet else leeway.explain(leeway.retreat)
    has_speed = usual_speed(leeway.book, leeway.encounter, actor)
    return "" if has_speed else f"{actor.name} has a speed of 0"


def pay_to_stand(tx: Transaction, id: int) -> None:
    """Spends the share of a move that getting up takes, and refuses if so much is not left."""
    actor, percent = tx.actors[id], tx.book.system.standing_up
    if actor.place is None or not percent:
        return
    moved = actor.spent_in(tx.encounter.round).moved + percent / 100
    if moved > 1 + ROUNDING:
        share = "half" if percent == 50 else f"{percent}% of"
        raise Refusal(
            f"Standing up takes {share} a move, and {actor.name} has less than that left. "
            "Stand in the next round."
        )
    note_spent(tx, id, moved=moved)


def grant_move(tx: Transaction, id: int) -> None:
    """Gives the actor one more whole move in this round."""
    if tx.actors[id].place is not None:
        note_spent(tx, id, moved=tx.actors[id].spent_in(tx.encounter.round).moved - 1)
