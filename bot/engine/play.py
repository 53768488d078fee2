"""One action in progress: a working copy of the table, and the events so far.

A refusal anywhere discards the Play, which is why a refused action changes nothing.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.books.shelf import open_book
from bot.engine.dice import Dice
from bot.engine.refusal import Refusal
from bot.engine.stored.events import Event
from bot.engine.stored.patch import Fields, difference, packed
from bot.engine.stored.plans import Plan, cast_of
from bot.engine.stored.record import Cursor, Record, Step, fingerprint
from bot.engine.stored.state import Actor, Table
from bot.engine.viewer import Viewer

P = TypeVar("P", bound=Plan)


class Caller(Struct, frozen=True):
    seat: int
    may_referee: bool = True  # holds the referee role, or the server has none
    manager: bool = False
    answers: tuple[str, ...] = ()  # to the Questions that this action has asked


class House(Struct, frozen=True):
    """What the server and channel bring to an action."""

    rules: str = "ose"
    house_rules: str = ""
    rerolls: int = 1
    erased_seats: frozenset[int] = frozenset()


class Play:
    def __init__(
        self, table: Table, cursor: Cursor, seq: int, caller: Caller, house: House, dice: Dice
    ) -> None:
        self.start = table
        self.cursor = cursor
        self.seq = seq
        self.caller = caller
        self.house = house
        self.lay(table)
        self.steps: list[Step] = []
        self.left: dict[int, int] = {}
        self.header: dict[str, Any] = {}  # fields of the record that undo and rerolls set
        self.discreet = False  # its options hold a secret, so the answer must be private
        self.undoable = False  # even if it changes nothing
        self.thrown = 0
        self.dice_are_capped = True
        self._dice = dice
        self._events: list[Event] | None = None
        self._faces: list[int] = []
        self._script: list[int] = []
        self._before: dict[int, Fields] = {}

    def lay(self, table: Table) -> None:
        """Play on from a different table."""
        self.actors = dict(table.actors)
        self.table = replace(table, actors=self.actors)
        self.ties: dict[int, set[int]] | None = None  # see conditions.tied_to
        if table.open:
            self.book = open_book(table.rules, table.house)
        else:
            self.book = open_book(self.house.rules, self.house.house_rules)

    @property
    def is_referee(self) -> bool:
        return self.caller.seat in self.table.referees

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.is_referee, self.caller.seat)

    def set(self, **fields: Any) -> None:
        self.table = replace(self.table, **fields)

    def change(self, id: int, **fields: Any) -> Actor:
        was = self.actors[id]
        for name, value in fields.items():
            if (old := getattr(was, name)) != value:
                self._before.setdefault(id, {}).setdefault(name, packed(old))
        actor = self.actors[id] = replace(was, **fields)
        return actor

    def tell(self, event: Event) -> None:
        if self._events is None:
            self._events = []
            self.steps.append(Step(self._events))
        self._events.append(event)

    def roll(self, sides: int) -> int:
        self.thrown += 1
        if self.dice_are_capped and self.thrown > limits.ACTION_DICE:
            raise Refusal(f"One action rolls {limits.ACTION_DICE:,} dice at most. Split it up.")
        face = min(self._script.pop(), sides) if self._script else self._dice.roll(sides)
        self._faces.append(face)
        return face

    def step(
        self, run: "Callable[[Play, P], None]", plan: P, owner: int = 0, faces: Sequence[int] = ()
    ) -> None:
        """Make one roll, and keep it apart from the others. `faces` are used before new dice."""
        step = Step([], plan, [], {}, owner)
        self._events, self._faces, self._before = step.events, step.faces, step.before
        self._script = list(reversed(faces))
        run(self, plan)
        self.steps.append(step)
        self._events, self._faces, self._before, self._script = None, [], {}, []
        for id in {*cast_of(plan), *step.before}:
            self.left[id] = fingerprint(self.actors[id])

    def take_steps(self) -> list[Step]:
        """The steps so far, which the record will then not hold."""
        steps, self.steps, self._events, self.left = self.steps, [], None, {}
        return steps

    def finish(self) -> Record:
        back, on = difference(self.start, self.table)
        moves = self.undoable or bool(on)
        table = self.table
        record = Record(
            seq=self.seq,
            encounter=table.number if table.open or self.start.open else 0,
            round=table.round,
            passes=table.passes,
            seat=self.caller.seat,
            steps=self.steps,
            cursor=Cursor(self.seq) if moves else self.cursor,
            under=self.cursor.undo,
            back=back,
            on=on,
            left=self.left,
            rolled=self.thrown > 0,
            referee=self.is_referee,
        )
        return replace(record, **self.header) if self.header else record
