"""Finds the conditions that an actor sustains, spreads or is the source of."""

from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.model.book import Book
from bot.engine.model.state import ActiveCondition


def is_spread_by(book: Book, copy: ActiveCondition, bearer: int, active: ActiveCondition) -> bool:
    """Whether a condition is what the aura of this bearer's condition gives."""
    name = active.aura and active.aura.condition
    kind = (book.find_condition(name) if name else None) or active
    terms = (kind.name, bearer, active.detail, None)
    return (copy.name, copy.source_id, copy.detail, copy.aura) == terms


def tied_to(tx: Transaction, id: int) -> list[tuple[int, ActiveCondition]]:
    """Conditions that the actor sustains or is the source of, each with its bearer.

    Indexed once for an action, since a search for each of many deaths would be quadratic.
    """
    if tx.ties is None:
        tx.ties = {}
        for actor in tx.actors.values():
            for active in actor.conditions:
                note_ties(tx, actor.id, active)
    bearers = (tx.actors[bearer] for bearer in sorted(tx.ties.get(id, ())) if bearer in tx.actors)
    return [(a.id, c) for a in bearers for c in a.conditions if id in (c.sustainer, c.source_id)]


def note_ties(tx: Transaction, bearer: int, active: ActiveCondition) -> None:
    if tx.ties is not None and (active.sustainer or active.source_id):
        for other in (active.sustainer, active.source_id):
            tx.ties.setdefault(other, set()).add(bearer)


def is_concentrating(tx: Transaction, id: int) -> bool:
    return any(active.sustainer == id for _, active in tied_to(tx, id))
