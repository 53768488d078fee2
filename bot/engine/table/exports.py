"""An encounter as a JSON file. It holds no Discord user, so it can move between servers."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.stored.events import LogEntry
from bot.engine.stored.state import Actor, Table

FORMAT = 1
_CUT = "The log was too long for one file, so this holds only its latest part."


def export(table: Table, log: Sequence[LogEntry]) -> bytes:
    document: dict[str, Any] = {
        "format": FORMAT,
        "name": table.name,
        "rules": table.rules,
        "house": table.house,
        "round": table.round,
        "actors": [_actor(actor) for actor in table.actors.values()],
        "mode": table.mode,
        "order": table.order,
        "turn": table.turn,
        "done": table.done,
        "timer": table.timer,
    }
    room = limits.FILE_BYTES - len(msgspec.json.encode(document | {"log": [], "note": _CUT}))
    kept = []
    for entry in reversed(log):
        room -= len(msgspec.json.encode(entry)) + 1
        if room < 0:
            break
        kept.append(entry)
    note = {} if len(kept) == len(log) else {"note": _CUT}
    return msgspec.json.encode(document | note | {"log": kept[::-1]})


def _actor(actor: Actor) -> dict[str, Any]:
    entries = tuple(replace(entry, giver=0) for entry in actor.conditions)
    always: dict[str, Any] = {
        "name": actor.name,
        "hp": None,
        "max_hp": None,
        "conditions": [],
        "fire": None,
    }
    return always | dict(msgspec.to_builtins(replace(actor, seat=0, conditions=entries)))
