"""Conditions that spread from their bearer to those who stand near, for as long as they do."""

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.conditions.ties import is_spread_by
from bot.engine.mechanics.core.sides import in_play, is_fighting
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.places.areas import is_of_side
from bot.engine.mechanics.places.distance import distance
from bot.engine.model.abilities import Aura
from bot.engine.model.state import ActiveCondition, Actor


def settle_auras(tx: Transaction) -> None:
    """Gives and ends what auras spread, wherever this action has begun one or moved somebody."""
    changed = (actor for actor in tx.changed_actors() if actor.place is not None)
    if not any(_came_or_went(tx, a) or any(each.aura for each in a.conditions) for a in changed):
        return
    placed = [actor for actor in tx.actors.values() if actor.place is not None]
    for bearer in placed:
        for active in bearer.conditions:
            if active.aura and not bearer.hidden:
                was = tx.start.actors.get(bearer.id)
                is_new = not was or was.hidden or active not in was.conditions
                is_new = is_new or bool(was and in_play(tx.book, bearer) > in_play(tx.book, was))
                for other in placed:
                    if is_new or _came_or_went(tx, bearer) or _came_or_went(tx, other):
                        _settle(tx, bearer, active, active.aura, tx.actors[other.id])


def has_moved(tx: Transaction, actor: Actor) -> bool:
    was = tx.start.actors.get(actor.id)
    return was is None or was.place != actor.place


def _came_or_went(tx: Transaction, actor: Actor) -> bool:
    return has_moved(tx, actor) or tx.start.actors[actor.id].away != actor.away


def _settle(
    tx: Transaction, bearer: Actor, active: ActiveCondition, aura: Aura, other: Actor
) -> None:
    kind = tx.book.find_condition(aura.condition) if aura.condition else active
    if kind is None or other.id == bearer.id:
        return
    if "source-gone" in tx.book.rule_of(kind).ends_when and not in_play(tx.book, bearer):
        return
    had = [c for c in other.conditions if is_spread_by(tx.book, c, bearer.id, active)]
    if bearer.away != other.away or (distance(bearer, other) or 0) > aura.feet:
        lifecycle.end(tx, other.id, had)
    elif not had and is_of_side(aura.catches, bearer, other) and _can_take(tx, other, kind):
        shared = replace(active, name=kind.name, custom=kind.custom, level=kind.level, aura=None)
        lifecycle.give(tx, other.id, replace(shared, source=bearer.name, source_id=bearer.id))


def _can_take(tx: Transaction, actor: Actor, active: ActiveCondition) -> bool:
    has_room = len(actor.conditions) < limits.CONDITIONS
    is_immune = lifecycle.immunity(tx.book, actor, active)
    return has_room and is_fighting(tx.book, actor) and not is_immune
