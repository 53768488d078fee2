"""What an action is, and what it is given to work with."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.dice import Dice
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.events import Warned
from bot.engine.model.record import Clock, Cursor, Record, StoredRecord
from bot.engine.model.rooms import Room, RoomChanges, RoomName
from bot.engine.model.state import Actor, Encounter, SavedActor
from bot.engine.model.viewer import Viewer
from bot.engine.refusal import Question
from bot.engine.views.answers import Answer

T = TypeVar("T")


class Options(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A group of options, as typed, that several commands share."""


class Member(Options, frozen=True):
    """A person whom an option names."""

    id: int
    name: str


class Caller(Struct, frozen=True):
    """Whoever asks for an action. A timer has seat 0."""

    seat: int
    name: str = ""
    may_referee: bool = True  # holds the referee role, or the server has none
    manages_server: bool = False
    answers: tuple[str, ...] = ()  # to the questions that this action has asked


class ChannelFacts(Struct, frozen=True):
    """What an action needs to know of its channel, besides the encounter."""

    seq: int  # the number that the action's record will have
    cursor: Cursor
    clock: Clock
    next_book: bytes  # the packed book that a new encounter here would play
    rerolls: int = 1  # how often a player may reroll a roll
    erased_seats: frozenset[int] = frozenset()  # of people who have erased their data
    channel: int = 0  # which makes its characters' keys differ from all others


class Located(Struct, frozen=True):
    """A character or retainer who is not in this channel's running encounter, and where it is."""

    actor: Actor  # as it would be on the bench, with its player's seat in this channel
    here: bool = False
    channel: int = 0  # its home, if that is elsewhere. Each who has none gets a number below 0
    playing: bool = False  # it is in a running encounter there
    may_be_taken: bool = True  # the caller is its player, or that encounter's referee
    keepers: tuple[int, ...] = ()  # the referees of its home, who know its secrets


class Homes(Protocol):
    """The characters of the server who do not live in this channel."""

    def own(self, name: str | None) -> list[Located]:
        """The caller's of that name, or with no name all of them."""

    def with_keys(self, keys: Sequence[str]) -> list[Located]: ...

    def namesakes(self, key: str) -> list[Located]:
        """Those who have the same player and the same name as this one."""

    def seat_player_of(self, key: str) -> int:
        """Gives this one's player a seat in this channel. 0 if it has no player."""

    def count(self) -> int:
        """How many the caller has on the server, this channel included."""

    def parent(self) -> Encounter | None:
        """For a thread, the encounter of the channel that it is in."""

    def fetch(self, keys: Sequence[str], as_party: bool = False) -> list[Located]:
        """Takes these from their homes, in the same commit as the action.

        With `as_party`, a whole party that the caller referees brings its treasure.
        """


class Services(Protocol):
    """What an action can ask of the world outside the engine, for its channel and caller."""

    homes: Homes

    def as_of(self, record: Record) -> "Services":
        """Those of an earlier action: for its caller, and with no later offer taken."""

    def record(self, seq: int) -> Record | None: ...

    def latest_version(self, post: int) -> StoredRecord | None:
        """A post as it stands: its last reroll that was not undone, or else the original."""

    def offer_taken(self, post: int, key: str) -> bool: ...

    def offers_taken_since(self, seq: int) -> list[tuple[int, str]]:
        """The post and key of each offer that a later record took, unless that was undone."""

    def history(self, encounter: int) -> Iterator[StoredRecord]:
        """The records of an encounter, oldest first."""

    def saved(self, name: str | None) -> list[SavedActor]:
        """The caller's saved monster of that name, or with no name all of them."""

    def own_abilities(self) -> list[Ability]:
        """Those that the caller has saved on this server."""

    def room_names(self) -> list[RoomName]:
        """Those of the rooms that the caller has prepared on this server, in order."""

    def room(self, id: int) -> Room | None: ...

    def book(self, name: str) -> bytes:
        """A shipped or uploaded book, packed. Refuses if there is none of that name."""

    def seat_of(self, member: Member) -> int: ...

    def in_thread(self, work: Callable[[], T]) -> T: ...


class RecordLinks(Struct, frozen=True):
    """The earlier records that an action undoes, redoes, replays or takes an offer from."""

    offer: tuple[int, str] | None = None  # the post whose offer it takes, and the offer's key
    replayed: Record | None = None  # the post that it replays, as that now reads
    undone: Record | None = None
    redone: tuple[Record, Record] | None = None  # the undo that it reverses, and that one's target

    @property
    def is_new_action(self) -> bool:
        """False for a replay, an undo or a redo."""
        return not (self.replayed or self.undone or self.redone)


class ActionContext(Transaction):
    """A transaction, together with who asked for it and in which channel."""

    def __init__(
        self,
        encounter: Encounter,
        facts: ChannelFacts,
        caller: Caller,
        dice: Dice,
        services: Services,
    ) -> None:
        super().__init__(encounter, facts.seq, dice, facts.next_book)
        self.facts, self.caller, self.services = facts, caller, services
        # Whom the action concerns, which decides whether its answer must be private.
        self.named: list[Actor] = []  # the actors that it singled out, as they then were
        self.grouped: list[Actor] = []  # those that it took in by a word such as `all`
        self.took_seat = False
        self.options_are_secret = False  # for an action that can tell only once it is running
        self.undoable = False  # even if it changes nothing
        self.links = RecordLinks()
        self.is_stored = False  # it is an action's, and not just a look
        self.looked_elsewhere = False  # so it cannot be played again from this channel's state
        self.arrivals: list[Actor] = []
        self._heeded: set[str] = set()  # the caller's answers that it has acted on
        self._assumed: dict[str, str] = {}  # by question, an answer that needed no asking

    def keep_through_undo(self, arrivals: Sequence[Actor]) -> None:
        """Makes it as if these had been on the bench before the action began."""
        self.arrivals += arrivals
        bench = self.start.bench | {actor.id: actor for actor in arrivals}
        self.start = replace(self.start, bench=bench)

    @property
    def is_referee(self) -> bool:
        return self.caller.seat in self.encounter.referees

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.is_referee, self.caller.seat)

    @property
    def is_live(self) -> bool:
        """Whether `actors` can be played: a running encounter's, or those who have been lent."""
        return self.encounter.open or bool(self.lent)

    def actors_in_sight(self) -> list[Actor]:
        """Those whom the caller sees. Between encounters, only any who have been lent."""
        return self.viewer.actors(self.encounter) if self.is_live else []

    def ask(self, question: str, choices: Mapping[str, str]) -> str:
        """The key of the choice that the caller made. If they have made none yet, asks them.

        Asking ends the action, which is run again from its start once they have answered.
        """
        values = {f"{question}\n{key}": key for key in choices}
        for answer in self.caller.answers:
            if answer in values:
                self._heeded.add(answer)
                return values[answer]
        lapsed = [answer for answer in self._answers_to(question) if answer not in self._heeded]
        text = f"That choice is out of date. {question}" if lapsed else question
        asked = Question(text, [(value, choices[key]) for value, key in values.items()])
        asked.lapsed = lapsed
        asked.assumed = [f"{q}\n{key}" for q, key in self._assumed.items() if q != question]
        raise asked

    def _answers_to(self, question: str) -> list[str]:
        """The caller's answers to a question, matched by its first line as the rest can change."""
        asked = question.partition("\n")[0]
        return [answer for answer in self.caller.answers if answer.startswith(f"{asked}\n")]

    def may_take(self, question: str, keys: Iterable[str]) -> bool:
        """False if the caller has answered this question with something other than these keys."""
        if not (answers := self._answers_to(question)):
            return True
        fitting = {f"{question}\n{key}" for key in keys}.intersection(answers)
        self._heeded |= fitting
        return bool(fitting)

    @property
    def unheeded(self) -> tuple[str, ...]:
        """The caller's answers that nothing has acted on so far."""
        return tuple(answer for answer in self.caller.answers if answer not in self._heeded)

    def need_answers_heeded(self) -> None:
        """Asks before going on without an answer, whose question no longer arises."""
        if self.unheeded:
            question = "Things have changed since you were asked, so your answer no longer applies."
            self.ask(question, {"on": "Go on without it"})

    def assume(self, question: str, key: str) -> None:
        """Holds an unasked choice as an answer, since the table can change while another waits."""
        if not self._answers_to(question):
            self._assumed.setdefault(question, key)

    def choose(self, question: str, choices: Mapping[str, str]) -> str:
        """As `ask`, but a lone choice is taken without asking, unless another had been picked."""
        if len(choices) < 2 and self.may_take(question, choices):
            return next(iter(choices))
        return self.ask(question, choices)

    def warn(self, text: str) -> None:
        """Adds a note for the caller to an action that still goes ahead."""
        self.emit(Warned(text, self.caller.seat))


class Action(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="do"):
    """Something that a person can do, with its options as typed. It can be stored, and run later.

    It also declares which of its options can give a secret away.
    """

    def run(self, ctx: ActionContext) -> None:
        raise NotImplementedError

    def settled(self, ctx: ActionContext) -> "Action":
        """The action to run and store, with a copy of whatever could change before a replay."""
        return self

    def is_secret(self) -> bool:
        """Whether its options are a secret whomever they concern."""
        return False

    def number_options(self, book: Book) -> tuple[object, ...]:
        """The options that are secret numbers if it concerns a monster."""
        return ()


class Query(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="do"):
    """A look at the encounter, which is answered in private and changes nothing."""

    def answer(self, ctx: ActionContext) -> Answer:
        raise NotImplementedError


class Draft(Struct, frozen=True):
    """What a save would store, and what its caller is told once that is done."""

    entry: Actor | SavedActor | Ability | RoomChanges | None
    answer: Answer
    deletes: bool = False


class SaveRequest(
    Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="do"
):
    """A request to keep something of the caller's on the server. It leaves the encounter alone."""

    def draft(self, ctx: ActionContext) -> Draft | Action:
        """What to store, or else an action to run in its place."""
        raise NotImplementedError


Request = Action | Query | SaveRequest
