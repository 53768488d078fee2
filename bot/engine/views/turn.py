"""The table at a glance, as the channel may know it when a turn begins."""

from msgspec import Struct

from bot.engine.books.loader import open_book
from bot.engine.mechanics.profiles import in_play
from bot.engine.mechanics.sides import is_fighting, joins_all_attack
from bot.engine.mechanics.turn_order import can_act, current_slot, holds, still_to_act
from bot.engine.model.book import Book
from bot.engine.model.state import Actor, Encounter, Slot
from bot.engine.model.viewer import PUBLIC
from bot.engine.views.encounter import ActorView, actor_view

_MOST_SHOWN = 12  # of the characters, and again of the rest


class TurnCard(Struct, frozen=True):
    """The first few characters and monsters that are still in the fight, and the fallen."""

    up: int  # the actor whose own turn it is, or 0
    characters: list[ActorView]
    others: list[ActorView]
    left_out: int
    fallen: list[str]
    attacking_side: int  # a member of the side that All attack would run, or 0


def turn_card(encounter: Encounter) -> TurnCard:
    book, slot = open_book(encounter.book), current_slot(encounter)
    standing: list[Actor] = []
    fallen: list[str] = []
    for actor in PUBLIC.actors(encounter):
        if not in_play(book, actor):
            fallen.append(actor.name)
        elif not actor.away:
            standing.append(actor)
    up = slot.actor if slot else 0
    characters = _first_few(book, encounter, [a for a in standing if a.character], up)
    others = _first_few(book, encounter, [a for a in standing if not a.character], up)
    left_out = len(standing) - len(characters) - len(others)
    attacking = 0 if up else _attacking_side(book, standing, slot)
    return TurnCard(up, characters, others, left_out, fallen, attacking)


def _first_few(book: Book, encounter: Encounter, actors: list[Actor], up: int) -> list[ActorView]:
    """Whoever is up is always among them."""
    few = actors[:_MOST_SHOWN] + [actor for actor in actors[_MOST_SHOWN:] if actor.id == up]
    return [actor_view(PUBLIC, book, encounter, actor) for actor in few]


def _attacking_side(book: Book, standing: list[Actor], slot: Slot | None) -> int:
    """The side whose turn it is, or with no turn order the only one, if it has no players."""
    played = {actor.side for actor in standing if actor.character}
    unplayed = {actor.side for actor in standing} - played
    if not played or (slot is None and len(unplayed) > 1):
        return 0
    members = (a for a in standing if a.side in unplayed and (slot is None or holds(slot, a)))
    return next((actor.id for actor in members if joins_all_attack(book, actor)), 0)


def whose_turn_it_is(encounter: Encounter) -> str:
    """The name of the side or actor, or "" if there is no turn order or the actor is hidden."""
    slot = current_slot(encounter)
    if slot is None or not slot.actor:
        return slot.side if slot else ""
    actor = encounter.actors[slot.actor]
    return actor.name if PUBLIC.sees(actor) else ""


def seats_waited_for(encounter: Encounter) -> list[int]:
    """The players who have yet to end this turn, and the referees if it is theirs to play."""
    book = open_book(encounter.book)
    waiting = still_to_act(book, encounter)
    if encounter.mode == "off":
        idle = (actor for actor in PUBLIC.actors(encounter) if actor.acted != encounter.round)
        waiting = [actor for actor in idle if is_fighting(book, actor) and can_act(book, actor)]
    seats = [actor.seat for actor in waiting]
    referees = encounter.referees if 0 in seats or not seats else ()
    return [*filter(None, seats), *referees]
