"""Questions about the turn order. Nothing here changes it."""

from collections.abc import Iterator

from bot.engine.mechanics.core.effects import bans_for
from bot.engine.mechanics.core.memo import once_per_actor
from bot.engine.mechanics.core.sides import in_play
from bot.engine.model.book import Book
from bot.engine.model.state import ActiveCondition, Actor, Encounter, Slot


def members(encounter: Encounter, slot: Slot) -> list[Actor]:
    if slot.actor:
        return [encounter.actors[slot.actor]]
    return [actor for actor in encounter.actors.values() if actor.side == slot.side]


def turn_takers(book: Book, encounter: Encounter, slot: Slot) -> Iterator[Actor]:
    """The slot's members who are in the fight, and have not had this round's turn elsewhere."""
    present = (actor for actor in members(encounter, slot) if not actor.away)
    return (a for a in present if a.id not in encounter.had_turn and in_play(book, a))


@once_per_actor
def can_act(book: Book, actor: Actor) -> bool:
    """False if its conditions leave it no main-act, no move and no use of its hands."""
    return not actor.conditions or not all(
        bans_for(book, actor, tags) for tags in ({"main-act"}, {"bonus-act", "draw"}, {"move"})
    )


def current_slot(encounter: Encounter) -> Slot | None:
    return encounter.order[encounter.turn] if encounter.turn < len(encounter.order) else None


def whose_turn(book: Book, encounter: Encounter) -> list[Actor]:
    slot = current_slot(encounter)
    return list(turn_takers(book, encounter, slot)) if slot else []


def still_to_act(book: Book, encounter: Encounter) -> list[Actor]:
    """Those for whom the current turn waits."""
    waiting = (actor for actor in whose_turn(book, encounter) if actor.id not in encounter.done)
    return [actor for actor in waiting if not actor.hidden and can_act(book, actor)]


def holds(slot: Slot, actor: Actor) -> bool:
    """Whether this place in the order is the actor's own, or its side's."""
    return slot.actor == actor.id or slot.side == actor.side


def has_had_turn(encounter: Encounter, actor: Actor) -> bool:
    """Whether its turn in this round has begun or passed."""
    if actor.id in encounter.had_turn:
        return True
    if encounter.mode == "off":
        return has_acted(encounter, actor) and not encounter.expedition.exploring
    return any(holds(slot, actor) for slot in encounter.order[: encounter.turn + 1])


def has_acted(encounter: Encounter, actor: Actor) -> bool:
    """Whether it has tried any act in this round."""
    return actor.spent_in(encounter.round).times("any act") > 0


def finished_turn(encounter: Encounter, actor: Actor) -> bool:
    """Whether its turn in this round has passed, or it has used the one that is under way."""
    slot = current_slot(encounter)
    if slot and holds(slot, actor) and actor.id not in encounter.had_turn:
        return has_acted(encounter, actor) or actor.id in encounter.done
    return has_had_turn(encounter, actor)


def last_round(encounter: Encounter, actor: Actor, rounds: int) -> int:
    """The round whose tick ends something that covers so many of the actor's turns."""
    return encounter.round + rounds - (0 if has_had_turn(encounter, actor) else 1)


def rounds_left(encounter: Encounter, actor: Actor, active: ActiveCondition) -> int:
    """How many more of its bearer's turns a condition covers.

    One that ends with its last tick of damage or healing counts those ticks instead.
    """
    if active.last_tick is not None and active.last_tick >= max(encounter.round, active.ends):
        return active.last_tick - encounter.round + 1
    if not active.ends:
        return 0
    return max(1, active.ends - encounter.round + (0 if has_had_turn(encounter, actor) else 1))
