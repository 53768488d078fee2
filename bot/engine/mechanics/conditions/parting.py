"""Who has moved or gone, and whom that parts from the source of a condition, as in a grapple."""

from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.conditions.auras import has_moved
from bot.engine.mechanics.conditions.ties import tied_to
from bot.engine.mechanics.core.transaction import PendingTrigger, Transaction
from bot.engine.mechanics.places.distance import distance, in_reach
from bot.engine.model.book import Book
from bot.engine.model.events import Moved
from bot.engine.model.record import events_in
from bot.engine.model.state import ActiveCondition, Actor

GRIP = "grip"  # the tag of a condition whose harm each round is its source's doing


def notice_moves(tx: Transaction) -> None:
    """Raises `moved`, and `source-parted` wherever the two are now further apart, out of reach."""
    if not any(a.place is not None and has_moved(tx, a) for a in tx.changed_actors()):
        return
    moves = (e for e in events_in(tx.outcomes) if isinstance(e, Moved))
    for id in sorted({move.who.id for move in moves} & tx.actors.keys()):
        lifecycle.trigger(tx, PendingTrigger("moved", id))
    for bearer in [actor for actor in tx.actors.values() if actor.conditions]:
        for active in bearer.conditions:
            source = tx.actors.get(active.source_id)
            if source and _have_parted(tx, bearer, source):
                lifecycle.trigger(tx, PendingTrigger("source-parted", bearer.id, condition=active))


def go_away(tx: Transaction, id: int) -> None:
    """The actor is now away, which ends its holds and those that anyone has on it."""
    actor = tx.actors[id]
    lifecycle.go_with_bearer(tx, actor)
    given = [(bearer, each) for bearer, each in tied_to(tx, id) if each.source_id == id]
    for bearer, active in [*((id, each) for each in actor.conditions), *given]:
        if active.source_id and _is_a_hold(tx.book, active):
            lifecycle.end(tx, bearer, [active])


def _is_a_hold(book: Book, active: ActiveCondition) -> bool:
    return any(
        rule.linked or GRIP in rule.tags or "source-parted" in rule.offer_end_when
        for _, rule in book.implied(active)
    )


def _have_parted(tx: Transaction, one: Actor, other: Actor) -> bool:
    """Never if either is hidden, since what follows would give its place away."""
    was, other_was = tx.start.actors.get(one.id), tx.start.actors.get(other.id)
    if not (was and other_was) or one.hidden or other.hidden or in_reach(tx.book, one, other):
        return False
    return (distance(one, other) or 0) > (distance(was, other_was) or 0)
