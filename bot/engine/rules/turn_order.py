"""Questions about the turn order. Changing it is the job of turns.py."""

from bot.engine.books.rulebook import Book
from bot.engine.rules.effects import in_play
from bot.engine.stored.state import Actor, Slot, Table


def members(table: Table, slot: Slot) -> list[Actor]:
    if slot.actor:
        return [table.actors[slot.actor]]
    return [actor for actor in table.actors.values() if actor.side == slot.side]


def takers(book: Book, table: Table, slot: Slot) -> list[Actor]:
    return [actor for actor in members(table, slot) if not actor.away and in_play(book, actor)]


def current_slot(table: Table) -> Slot | None:
    return table.order[table.turn] if table.turn < len(table.order) else None


def whose_turn(book: Book, table: Table) -> list[Actor]:
    slot = current_slot(table)
    return takers(book, table, slot) if slot else []


def has_had_turn(table: Table, actor: Actor) -> bool:
    """Whether its turn in this round has begun or passed."""
    if table.mode == "off":
        return actor.acted == table.round
    so_far = table.order[: table.turn + 1]
    return any(slot.actor == actor.id or slot.side == actor.side for slot in so_far)


def last_round(table: Table, actor: Actor, rounds: int) -> int:
    """The round whose tick ends something that covers so many of the actor's turns."""
    return table.round + rounds - (0 if has_had_turn(table, actor) else 1)
