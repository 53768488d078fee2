"""Ends what a thing kept up, such as a lantern's light, once its bearer has parted with it.

The wait before a thing works again passes to its next bearer.
"""

from msgspec.structs import replace

from bot.engine.books.checking import structs_in
from bot.engine.mechanics.conditions.lifecycle import end, trigger
from bot.engine.mechanics.core.transaction import PendingTrigger, Transaction
from bot.engine.mechanics.gear.lights import lights_without_a_vessel
from bot.engine.model.abilities import Give
from bot.engine.model.book import Book
from bot.engine.model.holdings import Stack
from bot.engine.model.state import ActiveCondition, Actor
from bot.engine.text import fold


def end_with_lost_things(tx: Transaction) -> None:
    before = tx.as_found()
    for actor in tx.changed_actors():
        was = before.get(actor.id) or tx.start.bench.get(actor.id)
        if actor.run_out and not (was and was.run_out == actor.run_out):
            end(tx, actor.id, lights_without_a_vessel(tx.book, actor))
        if was and actor.conditions and was.gear is not actor.gear:
            end(tx, actor.id, _unsustained(tx.book, was, actor))
        if actor.gear and (was is None or was.gear is not actor.gear):
            _take_over_waits(tx, actor)
            if was and _ready(actor) - _ready(was):
                trigger(tx, PendingTrigger("readied", actor.id))


def _ready(actor: Actor) -> set[Stack]:
    return {stack.kind for stack in actor.gear if stack.ready}


def _take_over_waits(tx: Transaction, bearer: Actor) -> None:
    """Moves the waits of its things to it, from those who no longer carry such a thing."""
    waits = _waits(tx.book, bearer) - {active.name for active in bearer.conditions}
    for other in [each for each in tx.actors.values() if each.conditions] if waits else ():
        names = waits - _waits(tx.book, other)
        if moved := [active for active in other.conditions if active.name in names]:
            kept = tuple(active for active in other.conditions if active not in moved)
            tx.update_actor(other.id, conditions=kept)
            arriving = (replace(active, source="", source_id=0) for active in moved)
            tx.update_actor(bearer.id, conditions=(*tx.actors[bearer.id].conditions, *arriving))
            waits -= {active.name for active in moved}


def _waits(book: Book, actor: Actor) -> set[str]:
    return {name for stack in actor.gear for name in book.item_of(stack).waits}


def _unsustained(book: Book, was: Actor, now: Actor) -> list[ActiveCondition]:
    """The conditions that were given by an item that it no longer carries, or has taken off."""
    lost = {key for key, _ in _sustaining(book, was) - _sustaining(book, now)}
    steps = ((*each.first, *each.steps) for key in lost for each in book.items[key].abilities)
    waits = {name for key in lost for name in book.items[key].waits}
    parts = (part for each in steps for _, part in structs_in(each))
    given = {(part.condition, part.detail) for part in parts if isinstance(part, Give)}
    return [a for a in now.conditions if (a.name, a.detail) in given and a.name not in waits]


def _sustaining(book: Book, actor: Actor) -> set[tuple[str, bool]]:
    """The key of each sustaining item that it carries, and again with True if one is worn."""
    things = [(stack, item) for stack in actor.gear if (item := book.item_of(stack)).sustains]
    carried = {(fold(stack.name), False) for stack, _ in things}
    return carried | {
        (fold(stack.name), True) for stack, item in things if item.worn and stack.ready
    }
