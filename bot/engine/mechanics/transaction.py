"""A working copy of an encounter, with the events and dice of one action so far."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.books.loader import open_book
from bot.engine.dice import Dice
from bot.engine.model.abilities import Trigger
from bot.engine.model.events import ByType, Event
from bot.engine.model.patch import STORED_NAMES, packed
from bot.engine.model.plans import Plan, actors_of
from bot.engine.model.record import Outcome, Roll, fingerprint
from bot.engine.model.state import ActiveCondition, Actor, Encounter
from bot.engine.pausing import give_way
from bot.engine.refusal import Refusal

# The faces that each roll of an outcome showed before, by the roll's key.
KeptFaces = Mapping[str, Sequence[int]]


class PendingTrigger(Struct, frozen=True, gc=False):
    """Something that befell an actor, and may set off its abilities."""

    when: Trigger
    actor: int
    other: int = 0  # such as its attacker
    tags: frozenset[str] = frozenset()
    damage: ByType = ()
    condition: ActiveCondition | None = None  # only this condition's abilities are set off


class _OpenRoll:
    """A roll whose dice are still being thrown."""

    def __init__(self, key: str, kept: Sequence[int]) -> None:
        self.key = key
        self.faces: list[int] = []
        self.kept = iter(kept)
        self.inner: dict[str, int] = {}  # how many rolls of each label it has caused


class Transaction:
    """The changes that one action makes. A refusal discards them, and so changes nothing.

    `book` is the packed book to play by while no encounter is open.
    """

    def __init__(self, encounter: Encounter, seq: int, dice: Dice, book: bytes) -> None:
        self.start = encounter
        self.seq = seq  # the number that the action's record will have
        self.next_book = book
        self.switch_to(encounter)
        self.outcomes: list[Outcome] = []
        # A hash of each actor that a plan touched, by which a reroll knows it to be unchanged.
        self.fingerprints: dict[int, int] = {}
        self.pending_triggers: list[PendingTrigger] = []
        # Conditions with these tags trigger no abilities as they come and go.
        self.unnoticed: frozenset[str] = frozenset()
        self.dice_thrown = 0
        self.dice_are_limited = True
        self.steps_done = 0
        self._dice = dice
        self._outcome: Outcome | None = None
        self._kept: KeptFaces = {}
        self._roll = _OpenRoll("", ())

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
        """Sets fields of an actor, and gives the actor as it now is."""
        give_way()
        was = self.actors[id]
        if self._outcome and self._outcome.plan:
            for name, value in fields.items():
                if (old := getattr(was, name)) != value:
                    overwritten = self._outcome.before.setdefault(id, {})
                    overwritten.setdefault(STORED_NAMES[name], packed(old))
        actor = self.actors[id] = replace(was, **fields)
        return actor

    def emit(self, event: Event) -> None:
        """Adds an event to the record."""
        if self._outcome is None:
            self._outcome = Outcome([])
            self.outcomes.append(self._outcome)
        self._outcome.events.append(event)

    def roll(self, sides: int) -> int:
        """One die. With this a transaction can be handed to a dice formula."""
        give_way()
        self.dice_thrown += 1
        if self.dice_are_limited and self.dice_thrown > limits.ACTION_DICE:
            raise Refusal(f"One action rolls {limits.ACTION_DICE:,} dice at most. Split it up.")
        face = min(next(self._roll.kept, 0), sides) or self._dice.roll(sides)
        self._roll.faces.append(face)
        return face

    @contextmanager
    def rolling(self, label: str, owner: int = 0, entered: bool = False) -> Iterator[None]:
        """Marks the dice thrown inside as one roll, which the seat `owner` may reroll.

        `entered` says that real dice were typed in, so it is a roll even if none is thrown.
        """
        outer, outcome = self._roll, self._outcome
        outer.inner[label] = count = outer.inner.get(label, 0) + 1
        key = f"{outer.key}{label} {count}/"
        roll = self._roll = _OpenRoll(key, self._kept.get(key, ()))
        start, place = (len(outcome.events), len(outcome.rolls)) if outcome else (0, 0)
        try:
            yield
        finally:
            self._roll = outer
        if outcome and outcome.plan and (roll.faces or entered):
            outcome.rolls.insert(place, Roll(key, roll.faces, start, len(outcome.events), owner))

    def begin_outcome(self, plan: Plan, kept: KeptFaces) -> None:
        """Files the events and dice that follow under this plan, until `end_outcome`.

        Rolls that are in `kept` show the same faces again.
        """
        self._outcome, self._kept, self._roll = Outcome([], plan), kept, _OpenRoll("", ())

    def end_outcome(self) -> Outcome:
        outcome = self._outcome
        assert outcome and outcome.plan
        self._outcome, self._kept = None, {}
        for id in actors_of(outcome.plan).union(outcome.before, outcome.ties(self.actors)):
            self.fingerprints[id] = fingerprint(self.actors[id])
        return outcome

    def take_outcomes(self) -> list[Outcome]:
        """The outcomes so far, which the record will then not hold."""
        outcomes, self.outcomes, self._outcome, self.fingerprints = self.outcomes, [], None, {}
        return outcomes
