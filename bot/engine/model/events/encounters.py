"""An encounter as a whole: its start and end, its referees, its log and its recap."""

from typing import Literal

from msgspec import Struct

from bot.engine.model.events.parts import ActorRef, Part, Tagged
from bot.engine.model.events.rooms import RoomOpened
from bot.engine.model.events.treasure import Spoils


class Tally(Part, frozen=True):
    """One actor's line in the recap."""

    who: ActorRef
    dealt: int
    taken: int | None
    burned: int
    drained: int = 0  # the levels that it lost


class LogEntry(Struct, frozen=True):
    """One action in an exported log, as the referee saw it and as the channel did."""

    round: int = 1
    text: str = ""
    undone: bool = False
    public: str | bool = False  # True: the same text; False: the channel saw nothing


class Opened(Tagged, frozen=True, tag="Opened"):
    """An encounter began."""

    name: str
    book: str
    imported: bool = False


class Remembered(Tagged, frozen=True, tag="Remembered"):
    """The log, the recap so far and the opened rooms that came with an import."""

    entries: tuple[LogEntry, ...]
    tallies: tuple[Tally, ...] = ()
    rooms: tuple[RoomOpened, ...] = ()


class Closed(Tagged, frozen=True, tag="Closed"):
    """An encounter ended."""

    name: str
    rounds: int
    tallies: tuple[Tally, ...]
    spoils: Spoils = Spoils()
    seconds: int = 0  # all the game time so far, if there was more than these rounds


class Seated(Tagged, frozen=True, tag="Seated"):
    """Someone became a referee, stopped being one, or was barred."""

    seat: int
    how: Literal["took", "took over", "added", "dropped", "barred"]


class Warned(Tagged, frozen=True, tag="Warned"):
    """Something that only the person who acted, and the referee, need to know."""

    text: str
    seat: int


Verdict = Literal["", "won", "lost"]


class Decided(Tagged, frozen=True, tag="Decided"):
    """The fight was won or lost."""

    verdict: Verdict
    can_explore: bool = False
    uncounted: tuple[str, ...] = ()  # on the foes' side, but taken for objects
