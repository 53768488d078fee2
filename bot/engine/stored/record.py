"""What is stored of one action. Its post, the log, undo and rerolls all come from this."""

from collections.abc import Iterator
from typing import Literal
from zlib import crc32

from msgspec import Struct, field, json

from bot.engine.stored.events import Event, Part
from bot.engine.stored.patch import Fields, Patch
from bot.engine.stored.plans import Plan
from bot.engine.stored.state import Actor

_encode = json.Encoder().encode


class Earlier(Part, frozen=True):
    """A result that a reroll replaced, and the seat that rerolled it."""

    events: tuple[Event, ...]
    seat: int


class Step(Part, frozen=True):
    """Events, and for a roll also what is needed to take it back and make it again."""

    events: list[Event]
    plan: Plan | None = None
    faces: list[int] = field(default_factory=list)
    before: dict[int, Fields] = field(default_factory=dict)
    owner: int = 0  # the seat that may reroll it, besides a referee
    rerolls: int = 0
    rerolled_in: int = 0
    earlier: tuple[Earlier, ...] = ()


class Cursor(Part, frozen=True):
    """The tops of two stacks, each linked through its records, so depth costs nothing."""

    undo: int = 0  # the latest action that stands
    redo: int = 0  # the latest undo that can be reversed


class Clock(Part, frozen=True):
    """The turn timer. It is real time, so undo does not wind it back."""

    due: int = 0
    idle: int = 0


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    seq: int
    encounter: int
    round: int
    passes: int
    seat: int
    steps: list[Step]
    cursor: Cursor  # after this record
    under: int = 0  # the record below it on its stack
    back: Patch = Patch()
    on: Patch = Patch()
    left: dict[int, int] = field(default_factory=dict)  # how its rolls left each actor
    kind: Literal["action", "reroll", "undo", "redo"] = "action"
    root: int = 0  # the record whose post this one rerolls, undoes or answers
    target: int = 0  # the record that an undo or redo moved
    offer: str = ""  # the button of `root` that it answers
    rolled: bool = False
    referee: bool = False
    clock: Clock = Clock()

    @property
    def post(self) -> int:
        """The record whose post shows this one."""
        return self.root if self.kind == "reroll" else self.seq

    def own_steps(self) -> list[Step]:
        """A reroll's record holds its whole post; these are the steps that it made anew."""
        if self.kind == "reroll":
            return [step for step in self.steps if step.rerolled_in == self.seq]
        return self.steps

    def events(self) -> Iterator[Event]:
        return (event for step in self.steps for event in step.events)


def fingerprint(actor: Actor) -> int:
    """Changes with anything that a roll reads or writes, and not with a new name or turn."""
    parts = actor.hp, actor.max_hp, actor.temp, actor.conditions, actor.fire, actor.gate
    return crc32(_encode((parts, actor.sheet, actor.hidden, actor.character)))
