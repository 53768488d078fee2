"""The marks that an actor had for its round up to 0.2.0, as what it has spent.

A patch holds only the marks that changed, so they are converted from whole actors.
"""

from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import astuple, replace

from bot.engine.model.state import Actor, Spend, Spent


class OldActor(Actor, frozen=True):
    """An actor with its marks. Each is, or starts with, the last round in which it did that."""

    acted: int = 0
    smothered: int = 0
    gate: tuple[int, bool] | None = None
    last_attack: tuple[int, int] | None = None  # with its target
    last_hit: tuple[int, int, int] | None = None
    turn_began: int = 0
    used_ability: int = 0
    attacked_twice: int = 0


_KEPT = len(Actor.__struct_fields__)
MARKS = frozenset(OldActor.__struct_fields__[_KEPT:])


def unmarked(old: Actor) -> Actor:
    """The actor in today's type. One that came from format 1 has been converted already."""
    if not isinstance(old, OldActor):
        return old
    actor = Actor(*astuple(old)[:_KEPT])
    target = old.last_attack[1] if old.last_attack else actor.last_target
    return replace(actor, spent=_spent(old) or actor.spent, last_target=target)


def _spent(old: OldActor) -> Spent | None:
    attacked = old.last_attack[0] if old.last_attack else 0
    gate_round, passed = old.gate or (0, None)
    round = max(old.acted, old.turn_began, old.used_ability)
    counts: dict[Spend, int] = {
        "any act": round == old.acted,
        "main-act": round in (attacked, old.smothered, old.used_ability),
        "attack": (round == attacked) + (round == old.attacked_twice),
        "smother": round == old.smothered,
    }
    counts = {what: int(count) for what, count in counts.items() if count}
    gate = passed if round == gate_round else None
    return Spent(round, counts, gate, round == old.turn_began) if round else None


def actor(raw: dict[str, Any]) -> dict[str, Any]:
    """An exported actor, or some fields of one of format 1. Marks count only beside `acted`."""
    now = unmarked(convert({key: raw[key] for key in raw.keys() & MARKS} | {"name": ""}, OldActor))
    kept = {key: value for key, value in raw.items() if key not in MARKS}
    if "last_attack" in raw:
        kept["last_target"] = now.last_target
    return kept | {"spent": to_builtins(now.spent)} if "acted" in raw else kept
