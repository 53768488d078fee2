"""What is stored of one action. Its post, the log, undo and rerolls all come from this."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from bot.engine.model.abilities import Ability
from bot.engine.model.events import Burned, Event, Opened, Part, Remembered, Seated
from bot.engine.model.patch import Patch

IDLE_PERIODS = 3  # after which the turn timer pauses


class ReplacedResult(Part, frozen=True):
    """The events that a reroll or a reaction replaced, and the seat that did it."""

    events: tuple[Event, ...]
    seat: int
    reaction: str = ""  # its name, if it was no reroll


class Roll(Part, frozen=True):
    """Dice that can be rerolled together, such as one blow's attack and damage.

    The key is a path, such as "Routine 3 1/blow 2/save 1/". A roll lies under the one that
    caused it.
    """

    key: str
    start: int  # its events, and those of the rolls under it, are events[start:stop]
    stop: int
    owner: int = 0  # the seat that may reroll it, besides a referee
    rerolls: int = 0  # that its owner has used


class Outcome(Part, frozen=True):
    """A run of events that belong together, such as one attacker's blows, and their rolls."""

    events: list[Event]
    rolls: list[Roll] = field(default_factory=list)
    changed_in: int = 0  # the replay that last changed it
    replaced: tuple[ReplacedResult, ...] = ()
    first_place: int | None = None  # in its post, if a replay has since moved it
    if_undone: tuple[Event, ...] = ()  # how its actors stood before the replay that made it


def events_in(outcomes: Iterable[Outcome]) -> Iterator[Event]:
    return (event for outcome in outcomes for event in outcome.events)


class Cursor(Part, frozen=True):
    """The tops of the undo and redo stacks. Each record links to the one below it."""

    undo: int = 0  # the latest action that stands
    redo: int = 0  # the latest undo that can be reversed


class Clock(Part, frozen=True):
    """The turn timer. It is real time, so undo does not wind it back."""

    due: int = 0  # when it next does something: warns, or passes the turn
    idle: int = 0  # periods in a row in which nobody acted
    grace: int = 0  # the seconds from the warning to the deadline, or 0 once it has warned

    @property
    def deadline(self) -> int:
        """When the turn passes, or 0 if the timer is not running."""
        return self.due and self.due + self.grace


class StoredAction(Part, frozen=True):
    """An action as it was asked for, so that it can be run again."""

    request: bytes  # the packed action
    answers: tuple[str, ...] = ()
    clock: Clock = Clock()


class BlowId(Part, frozen=True):
    """One blow of an action: the attacker's `nth` at this target."""

    attacker: int
    target: int
    nth: int


class Reaction(Part, frozen=True):
    """An ability with which a blow's target answers it, if it hits."""

    blow: BlowId
    ability: Ability
    level: int
    seat: int
    announcement: tuple[Event, ...]
    added_in: int  # the replay that first had it
    answered: tuple[Event, ...] = ()  # the hit as it fell, which an undo brings back


Die = tuple[int, int]  # its sides, or 0 if they are not known, and its face


class Course(Part, frozen=True):
    """An action's dice and reactions, which a replay needs besides its options and state."""

    dice: dict[str, list[Die]] = field(default_factory=dict)  # by the key of their roll
    rethrown: tuple[str, ...] = ()  # the outcomes whose typed-in dice a reroll has replaced
    reactions: tuple[Reaction, ...] = ()


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """One action in a channel: what happened, and the patches that undo and redo it.

    An undo or redo has no outcomes or large patches of its own, but points at its `target`. Its
    `redo_patch` holds only what it did beyond applying the target's patch. A replay, whose kind
    is "reroll", is a new version of the post `root`, and holds all of its outcomes.
    """

    seq: int  # its number in the channel
    encounter: int
    round: int
    turn_id: int = field(name="passes")
    seat: int
    outcomes: list[Outcome]
    cursor: Cursor  # after this record
    previous: int = field(default=0, name="under")  # the record below it on its stack
    undo_patch: Patch = field(default=Patch(), name="back")
    redo_patch: Patch = field(default=Patch(), name="on")
    kind: Literal["action", "reroll", "undo", "redo"] = "action"
    root: int = 0  # the record whose post this one rerolls, undoes or answers
    target: int = 0  # the record that an undo or redo moved
    offer: str = ""  # the button of `root` that it answers
    rolled: bool = False
    referee: bool = False
    clock: Clock = Clock()
    action: StoredAction | None = None  # in the post's first record, if it can be run again
    course: Course = Course()
    arrivals: Patch = Patch()  # those who moved to the bench from elsewhere, which is not undone

    @property
    def post(self) -> int:
        """The record whose post shows this one."""
        return self.root if self.kind == "reroll" else self.seq

    def own_outcomes(self) -> list[Outcome]:
        """A reroll's record holds its whole post; these are the outcomes that it made anew."""
        if self.kind == "reroll":
            return [outcome for outcome in self.outcomes if outcome.changed_in == self.seq]
        return self.outcomes

    @property
    def reaction(self) -> Reaction | None:
        """The reaction that this replay added to its post, if it is no reroll."""
        return next((each for each in self.course.reactions if each.added_in == self.seq), None)

    @property
    def size(self) -> int:
        """How many events it holds."""
        return sum(len(outcome.events) for outcome in self.outcomes)

    @property
    def concerns_play(self) -> bool:
        """False for a roll such as /roll, which is nobody's and changes nothing."""
        told = (event.harm if isinstance(event, Burned) else event for event in self.events())
        named = (getattr(event, field, None) for event in told for field in ("who", "target"))
        return self.cursor.undo == self.seq or any(named)

    @property
    def is_between_encounters(self) -> bool:
        """Whether it is play with no encounter running."""
        return not self.encounter and self.concerns_play

    @property
    def has_rolls(self) -> bool:
        return any(outcome.rolls for outcome in self.outcomes)

    def events(self) -> Iterator[Event]:
        return events_in(self.outcomes)


class StoredRecord(Struct, frozen=True):
    """A record, and whether it is undone at present."""

    record: Record
    undone: bool


def undo_or_redo_patch(kind: str, target: Record) -> Patch:
    """The patch of its target that an "undo" or a "redo" applies."""
    return target.undo_patch if kind == "undo" else target.redo_patch


def less_the_seat(outcomes: list[Outcome]) -> list[Outcome]:
    """What an undo takes back of these. An empty seat that was taken on the way stays taken."""
    if any(isinstance(event, Opened) for event in events_in(outcomes)):
        return outcomes
    took = [e for e in events_in(outcomes) if isinstance(e, Seated) and e.how == "took"]
    if not took:
        return outcomes
    rest = [replace(each, events=[e for e in each.events if e not in took]) for each in outcomes]
    return outcomes if all(isinstance(e, Remembered) for e in events_in(rest)) else rest


def undo_or_redo_outcomes(target: Record) -> list[Outcome]:
    """What an undo or redo of this record shows. They are looked up, and not stored again."""
    outcomes = target.own_outcomes()
    events = [e for e in events_in(less_the_seat(outcomes)) if not isinstance(e, Remembered)]
    # The first outcome with earlier results holds the roll that was chosen.
    replaced = next((each.replaced[-1:] for each in outcomes if each.replaced), ())
    if taken := target.reaction:
        replaced = (ReplacedResult(taken.answered, taken.seat, taken.ability.name),)
    stood = tuple(event for outcome in outcomes for event in outcome.if_undone)
    replaced = tuple(replace(each, events=each.events + stood) for each in replaced)
    return [Outcome([*events], replaced=replaced)]
