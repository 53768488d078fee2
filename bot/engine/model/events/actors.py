"""Actors who join, are changed, or are hurt and healed."""

from typing import Literal

from bot.engine.model.events.parts import ActorRef, ConditionView, Tagged, Wounds
from bot.engine.model.state import Fire

Arrival = Literal["joins", "appears", "is claimed", "returns", "stands", "is away"]


class Joined(Tagged, frozen=True, tag="Joined"):
    """An actor as it came in, or as it "stands" once a replay has outdated later posts."""

    who: ActorRef
    health: Wounds = None
    armour: str = ""
    how: Arrival = "joins"
    conditions: tuple[ConditionView, ...] = ()  # those that it brings with it
    fire: Fire | None = None


class Pasted(Tagged, frozen=True, tag="Pasted"):
    """How a stat block was read."""

    name: str
    added: bool
    facts: tuple[str, ...]
    left_out: tuple[str, ...]


class Edited(Tagged, frozen=True, tag="Edited"):
    """An actor was changed. Of a monster, players learn the `plain` changes but not `numbers`."""

    who: ActorRef
    plain: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()


class Remark(Tagged, frozen=True, tag="Remark"):
    """A small fact about an actor."""

    who: ActorRef
    what: Literal[
        "left",
        "vanished",
        "dropped held",
        "done",
        "again",
        "out of turn",
        "above level",
        "not memorised",
        "passed over",
        "cannot act",
        "last foe",
        "left behind",
        "stays behind",
        "still here",
        "got away",
        "stays down",
        "led",
        "waits",
        "moved and cast",
        "only a bonus-act",
        "too many targets",
        "reloads",
    ]
    awaited: tuple[ActorRef, ...] = ()  # when it is done, those who are not


class Harmed(Tagged, frozen=True, tag="Harmed"):
    """An actor took damage."""

    who: ActorRef
    amount: int
    health: Wounds = None
    type: str = ""
    note: str = ""
    by: ActorRef | None = None
    cause: str = ""
    excess: int = 0  # the part of the amount beyond its last hit point
    vague_note: str = ""  # in place of the note, for those who may not know the actor's defences


class Healed(Tagged, frozen=True, tag="Healed"):
    """An actor got hit points back."""

    who: ActorRef
    amount: int | None
    health: Wounds = None
    temp: bool = False
    cause: str = ""
    revealing: bool = False  # its hit points can be worked out from the amount


class Drained(Tagged, frozen=True, tag="Drained"):
    """An actor lost levels, or points of a score."""

    who: ActorRef
    amount: int
    score: str = ""
    left: int | None = None  # None: it has no such number here, or it is withheld
    health: Wounds = None


class Endured(Tagged, frozen=True, tag="Endured"):
    """All the damage and healing of one actor over a long span."""

    who: ActorRef
    health: Wounds
    burns: int
    damage: int
    healing: int | None  # None: there was some, and the amount is withheld
    die: int
    excess: int = 0
    besides: int = 0  # if it burned, the part of the damage that had other causes
