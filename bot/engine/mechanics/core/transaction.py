"""A working copy of an encounter, with the events and dice of one action so far."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import compress
from operator import is_not
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.books.loader import open_book
from bot.engine.dice import Dice
from bot.engine.mechanics.core.derivation import DERIVED_FROM, rederived
from bot.engine.model.abilities import ReactionTiming, Trigger
from bot.engine.model.events import ByType, Event
from bot.engine.model.record import BlowId, Course, Die, Outcome, Roll
from bot.engine.model.state import ActiveCondition, Actor, Encounter
from bot.engine.pausing import give_way
from bot.engine.refusal import Refusal


class PendingTrigger(Struct, frozen=True, gc=False):
    """Something that befell an actor, and may set off its abilities."""

    when: Trigger
    actor: int
    other: int = 0  # such as its attacker
    tags: frozenset[str] = frozenset()
    damage: ByType = ()
    condition: ActiveCondition | None = None  # only this condition's abilities are set off


@dataclass(slots=True)
class LatestHit:
    """The hit that a `cancel` step would stop or take back."""

    target: int
    taken: tuple[int, int] | None = None  # hit points and temporary ones, once it has landed
    blocked: bool = False


# Takes any reaction to a blow with these tags that is due now, and says whether there was one.
Interrupt = Callable[["Transaction", BlowId, ReactionTiming, Set[str]], bool]


class _OpenRoll:
    """A roll whose dice are still being thrown."""

    def __init__(self, key: str, kept: Sequence[Die]) -> None:
        self.key = key
        self.thrown: list[Die] = []
        self.kept = list(kept)  # from an earlier run of the action, and not yet used in this one
        self._inner: dict[str, int] = {}

    def inner_key(self, label: str) -> str:
        """The key of the next roll with this label that it causes."""
        self._inner[label] = count = self._inner.get(label, 0) + 1
        return f"{self.key}{label} {count}/"

    def kept_face(self, sides: int) -> int:
        """The face of the next kept die of this size, or 0 if there is none."""
        for index, (size, face) in enumerate(self.kept):
            # A kept face whose die's size is unknown (0) is reused only if it is the next one.
            if size == sides or size == index == 0:
                del self.kept[index]
                return min(face, sides)
        return 0


class Transaction:
    """The changes that one action makes. A refusal discards them, and so changes nothing.

    `book` is the packed book to play by while no encounter is open.
    """

    def __init__(self, encounter: Encounter, seq: int, dice: Dice, book: bytes) -> None:
        self.start = encounter
        self.seq = seq  # the number that the action's record will have
        self.next_book = book
        self.switch_to(encounter)
        self.lent: dict[int, Actor] = {}  # benched actors, as they came among `actors`
        self.outcomes: list[Outcome] = []
        self.pending_triggers: list[PendingTrigger] = []
        # Conditions with these tags trigger no abilities as they come and go.
        self.unnoticed: frozenset[str] = frozenset()
        self.dice_thrown = 0
        self.dice_are_limited = True
        self.round_is_over = False  # at a tick, so what is given counts from the next round
        self.steps_done = 0
        self._dice = dice
        self._outcome: Outcome | None = None
        self._in_plan = False
        self.hit: LatestHit | None = None
        self.blows: dict[tuple[int, int], int] = {}  # how many, by attacker and target
        self.spell_lengths: dict[object, tuple[int, str]] = {}  # rounds and working, rolled once
        self.follow(Course())

    def follow(self, course: Course, interrupt: Interrupt | None = None) -> None:
        """Makes the action reuse an earlier run's dice and reactions. Call it before any roll."""
        self._course, self._thrown = course, dict(course.dice)
        self.reactions, self.interrupt = course.reactions, interrupt
        self._roll = self._root = _OpenRoll("", course.dice.get("", ()))

    def course(self) -> Course:
        """The action's dice and reactions so far, with any earlier dice that went unused."""
        self._close(self._root)
        return replace(self._course, dice=self._thrown)

    def switch_to(self, encounter: Encounter) -> None:
        """Goes on from a different state, as undo and opening an encounter do."""
        self.actors = dict(encounter.actors)
        self.encounter = replace(encounter, actors=self.actors)
        self.book = open_book(encounter.book if encounter.open else self.next_book)
        # For each actor, who bears a condition that it sustains or is the source of.
        self.ties: dict[int, set[int]] | None = None

    def update_encounter(self, **fields: Any) -> None:
        """Sets fields of the encounter."""
        self.encounter = replace(self.encounter, **fields)

    def update_actor(self, id: int, **fields: Any) -> Actor:
        """Sets fields of an actor, and the numbers that follow. Gives the actor as it now is."""
        give_way()
        was = self.actors[id]
        actor = replace(was, **fields)
        if not DERIVED_FROM.isdisjoint(fields):
            actor = rederived(self.book, was, actor)
        self.actors[id] = actor
        return actor

    def as_found(self) -> Mapping[int, Actor]:
        """The actors as they were before the action, with any that it took from the bench."""
        return self.start.actors | self.lent if self.lent else self.start.actors

    def changed_actors(self) -> list[Actor]:
        """Those whom the action has changed or brought in. No Python runs for the rest."""
        now, before = self.actors.values(), map(self.start.actors.get, self.actors)
        return list(compress(now, map(is_not, now, before)))

    def with_changed_conditions(self) -> list[Actor]:
        """Those who were there at the start, and whose conditions have been changed since."""
        before = self.start.actors
        changed = self.changed_actors()
        return [a for a in changed if before.get(a.id, a).conditions is not a.conditions]

    def emit(self, event: Event) -> None:
        """Adds an event to the record."""
        if self._outcome is None:
            self._outcome = Outcome([])
            self.outcomes.append(self._outcome)
        self._outcome.events.append(event)

    def emitted(self) -> Iterator[Event]:
        """The record's events so far, with those of the plan that is under way."""
        under_way = [self._outcome] if self._outcome and self._in_plan else []
        return (event for outcome in (*self.outcomes, *under_way) for event in outcome.events)

    def roll(self, sides: int) -> int:
        """One die. With this a transaction can be handed to a dice formula."""
        give_way()
        self.dice_thrown += 1
        if self.dice_are_limited and self.dice_thrown > limits.ACTION_DICE:
            raise Refusal(f"One action rolls {limits.ACTION_DICE:,} dice at most. Split it up.")
        face = self._roll.kept_face(sides) or self._dice.roll(sides)
        self._roll.thrown.append((sides, face))
        return face

    def pick_up_dice(self) -> None:
        """Lets the present roll be worked out again, from the dice that it has thrown."""
        self._roll.kept[:0], self._roll.thrown = self._roll.thrown, []

    @contextmanager
    def rolling(self, label: str, owner: int = 0, entered: bool = False) -> Iterator[None]:
        """Marks the dice thrown inside as one roll, which the seat `owner` may reroll.

        `entered` says that real dice were typed in, so it is a roll even if none is thrown.
        """
        outer, outcome = self._roll, self._outcome
        roll = self._roll = self._open(label)
        start, place = (len(outcome.events), len(outcome.rolls)) if outcome else (0, 0)
        try:
            yield
        finally:
            self._roll = outer
            self._close(roll)
            # A roll whose result cancels its ability leaves by an exception.
            if (outcome := self._outcome) and (roll.thrown or entered):
                outcome.rolls.insert(place, Roll(roll.key, start, len(outcome.events), owner))

    def _open(self, label: str) -> _OpenRoll:
        key = self._roll.inner_key(label)
        return _OpenRoll(key, self._course.dice.get(key, ()))

    def _close(self, roll: _OpenRoll) -> None:
        if roll.thrown:
            self._thrown[roll.key] = roll.thrown + roll.kept

    def begin_outcome(self, label: str) -> bool:
        """Files the events and rolls that follow together, until `end_outcome`.

        False if dice that were typed in for it no longer count, because they were rerolled.
        """
        self._outcome, self._roll, self._in_plan = Outcome([]), self._open(label), True
        return self._roll.key not in self._course.rethrown

    def end_outcome(self) -> None:
        assert self._outcome
        self._close(self._roll)
        self.outcomes.append(self._outcome)
        self._outcome, self._roll, self._in_plan = None, self._root, False

    def take_outcomes(self) -> list[Outcome]:
        """Removes the outcomes so far from the record, and returns them."""
        outcomes, self.outcomes, self._outcome = self.outcomes, [], None
        return outcomes
