"""An encounter as a JSON file. It holds no Discord user, so it can move between servers."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.books.loader import open_book
from bot.engine.mechanics.characters.levels import xp_of
from bot.engine.mechanics.encounters.casualties import earns_xp
from bot.engine.mechanics.homes.bench import with_former_foes
from bot.engine.mechanics.places.speed import speed_of
from bot.engine.model.events import LogEntry, Tally
from bot.engine.model.rooms import Leftovers
from bot.engine.model.state import Actor, Encounter, Expedition

FORMAT = 3
_CUT = "The log was too long for one file, so this holds only its latest part."


def export(
    encounter: Encounter,
    log: Sequence[LogEntry],
    recap: Sequence[Tally] = (),
    rooms: Sequence[Leftovers] = (),
    absent: Sequence[Actor] = (),
) -> bytes:
    encounter = with_former_foes(encounter)
    # Seats mean nothing elsewhere, so a player is known by their first character.
    characters = {a.seat: a.id for a in reversed(encounter.actors.values()) if a.seat}
    document: dict[str, Any] = {
        "format": FORMAT,
        "name": encounter.name,
        "rules": encounter.rules,
        "round": encounter.round,
        "actors": [
            _actor(actor, characters) | _worked_out(encounter, actor)
            for actor in encounter.actors.values()
        ],
        "absent": [_actor(actor, {}) | _worked_out(encounter, actor) for actor in absent],
        "mode": encounter.mode,
        "order": encounter.order,
        "turn": encounter.turn,
        "done": encounter.done,
        "had_turn": encounter.had_turn,
        "timer": encounter.timer,
        "width": encounter.width,
        "ground": encounter.ground,
        "treasure": encounter.party.treasure,
        "found": encounter.party.found,
        "ceded": encounter.ceded,
        "expedition": without_records(encounter.expedition),
        "casualties": encounter.casualties,
        "recap": recap[: 2 * limits.ACTORS],
        "rooms": rooms,
        "book": encounter.book,
    }
    room = limits.FILE_BYTES - len(msgspec.json.encode(document | {"log": [], "note": _CUT}))
    kept = []
    for entry in reversed(log):
        room -= bytes_of(entry)
        if room < 0:
            break
        kept.append(entry)
    note = {} if len(kept) == len(log) else {"note": _CUT}
    return msgspec.json.encode(document | note | {"log": kept[::-1]})


def without_records(so_far: Expedition) -> Expedition:
    """The expedition for a file, which has no records: any `counted_from` becomes record 1."""
    return replace(so_far, counted_from=1 if so_far.counted_from else 0)


def bytes_of(entry: LogEntry) -> int:
    """What an entry takes up in the file, with its comma."""
    return len(msgspec.json.encode(entry)) + 1


def _worked_out(encounter: Encounter, actor: Actor) -> dict[str, int]:
    """The keys that hold values now in force, however they are stored."""
    book = open_book(encounter.book)
    xp = {"xp": xp_of(book, actor)} if earns_xp(book, actor) else {}
    return {"speed": speed_of(book, encounter, actor)} | xp


def _actor(actor: Actor, characters: dict[int, int]) -> dict[str, Any]:
    actives = tuple(
        replace(active, giver=0, given_by=characters.get(active.giver, active.given_by))
        for active in actor.conditions
    )
    always: dict[str, Any] = {
        "name": actor.name,
        "hp": None,
        "max_hp": None,
        "conditions": [],
        "fire": None,
    }
    anybody = replace(actor, seat=0, joined=0, conditions=actives, sealed=())
    return always | dict(msgspec.to_builtins(anybody))
