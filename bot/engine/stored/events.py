"""What happened, with names and secrecy as they stood at the time.

Events are stored as arrays tagged with their class name: add fields at the end, with a default.
"""

from typing import Literal

from msgspec import Struct

from bot.engine.books.rulebook import Does, Mode
from bot.engine.stored.state import Actor, Fire


class Part(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    pass


class Tagged(Part, frozen=True, tag=True, tag_field="tag"):
    pass


class Who(Part, frozen=True):
    id: int
    name: str
    monster: bool = False
    hidden: bool = False


class Health(Part, frozen=True):
    hp: int
    max_hp: int
    temp: int = 0


Wounds = Health | str | None  # a word for those who may not know the numbers
ByType = tuple[tuple[str, int], ...]


def who(actor: Actor) -> Who:
    return Who(actor.id, actor.name, not actor.character, actor.hidden)


def health(actor: Actor) -> Health | None:
    return None if actor.hp is None else Health(actor.hp, actor.max_hp or actor.hp, actor.temp)


class Reason(Part, frozen=True):
    """A condition that mattered. With no `who`, it is the situation."""

    does: Does
    who: Who | None = None
    label: str = ""
    note: str = ""
    amount: int = 0


class Throw(Part, frozen=True):
    die: str
    faces: tuple[int, ...]
    kept: int
    bonus: int | None = 0  # None: withheld
    vs: int | None = None
    entered: bool = False


class Bearing(Part, frozen=True):
    """A condition as it is shown."""

    label: str
    level: int = 0
    ends: int = 0
    source: Who | str = ""
    detail: str = ""
    until: tuple[str, Who] | None = None
    save: tuple[str, int | None] | None = None
    sustainer: Who | None = None
    suspended: bool = False
    borrowed_from: str = ""
    implies: tuple[str, ...] = ()
    icon: str = ""


class Tally(Part, frozen=True):
    who: Who
    dealt: int
    taken: int | None
    burned: int


class LogEntry(Struct, frozen=True):
    round: int = 1
    text: str = ""
    undone: bool = False


class Opened(Tagged, frozen=True):
    name: str
    book: str
    imported: bool = False


class Remembered(Tagged, frozen=True):
    """The log that came with an import."""

    entries: tuple[LogEntry, ...]


class Closed(Tagged, frozen=True):
    name: str
    rounds: int
    tallies: tuple[Tally, ...]


class Seated(Tagged, frozen=True):
    seat: int
    how: Literal["took", "took over", "added", "dropped", "barred"]


class Timed(Tagged, frozen=True):
    what: Literal["set", "ran out", "paused"]
    seconds: int = 0


Arrival = Literal["joins", "appears", "is claimed"]


class Joined(Tagged, frozen=True):
    who: Who
    health: Wounds = None
    armour: str = ""
    how: Arrival = "joins"


class Pasted(Tagged, frozen=True):
    """How a stat block was read."""

    name: str
    added: bool
    facts: tuple[str, ...]
    left_out: tuple[str, ...]


class Edited(Tagged, frozen=True):
    who: Who
    plain: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()


class Remark(Tagged, frozen=True):
    who: Who
    what: Literal["left", "vanished", "dropped held", "done"]


class Diced(Tagged, frozen=True):
    total: int
    shown: str
    label: str = ""
    secret: int = 0  # the seat that rolled in secret
    aside: bool = False  # the working behind another event


class Harmed(Tagged, frozen=True):
    who: Who
    amount: int
    health: Wounds = None
    type: str = ""
    note: str = ""
    by: Who | None = None
    cause: str = ""


class Healed(Tagged, frozen=True):
    who: Who
    amount: int | None
    health: Wounds = None
    temp: bool = False
    cause: str = ""


class Gained(Tagged, frozen=True):
    who: Who
    bearing: Bearing
    working: str = ""
    how: Literal["is", "is already", "is now"] = "is"


Why = Literal["", "time", "saved", "concentration", "link", "attacked", "stood"]


class Lost(Tagged, frozen=True):
    who: Who
    label: str
    why: Why = ""
    still: str = ""  # what keeps the condition on it all the same
    other: Who | None = None


class Ignited(Tagged, frozen=True):
    who: Who
    fire: Fire
    anew: bool = True
    borrowed_from: str = ""


class Burned(Tagged, frozen=True):
    harm: Harmed
    die: int
    face: int
    spread: int
    next_die: int
    fuel_spent: bool = False
    fuel_roll: int = 0
    entered: bool = False


class Smothered(Tagged, frozen=True):
    who: Who
    die: int
    by: Who | None = None


class Doused(Tagged, frozen=True):
    who: Who
    reason: str = ""


class Endured(Tagged, frozen=True):
    """All that a long span did to one actor."""

    who: Who
    health: Wounds
    burns: int
    damage: int
    healing: int
    die: int


class Attacked(Tagged, frozen=True):
    who: Who
    target: Who
    outcome: Literal["hit", "critical", "miss", "open"]
    throw: Throw | None
    weapon: str = ""
    damage: str = ""
    harm: Harmed | None = None
    armour: str = ""
    reasons: tuple[Reason, ...] = ()
    note: str = ""
    forced: bool = False
    secret: int = 0


TestKind = Literal["save", "check", "under", "chance", "morale", "mishap", "gate"]


class Tested(Tagged, frozen=True):
    who: Who | None
    kind: TestKind
    skill: str
    passed: bool | None
    throw: Throw | None
    reasons: tuple[Reason, ...] = ()
    own_number: bool = False  # the number to beat is the actor's own, so a monster's is secret
    forced: bool = False
    secret: int = 0


class Acted(Tagged, frozen=True):
    who: Who
    action: str
    target: Who | None = None
    reasons: tuple[Reason, ...] = ()
    forced: bool = False


class Prevented(Tagged, frozen=True):
    """One of a group could not take part."""

    who: Who
    what: str
    reasons: tuple[Reason, ...]
    secret: int = 0


class Offered(Tagged, frozen=True):
    """A button for something that the referee decides."""

    who: Who
    verb: Literal["end", "ignite", "apply", "kill"]
    label: str
    condition: str = ""
    source: str = ""
    by: Who | None = None
    damage: ByType = ()
    ignites: bool = False
    secret: int = 0


Stopped = Literal["", "dropped", "limit"]


class RoundEnded(Tagged, frozen=True):
    round: int
    rounds: int = 1
    working: str = ""
    stopped: Stopped = ""


class RoundBegan(Tagged, frozen=True):
    round: int


class Placed(Part, frozen=True):
    members: tuple[Who, ...]
    side: str
    rolls: tuple[int, ...]  # more than one where a tie was rerolled
    bonus: int = 0
    fixed: bool = False


class Ordered(Tagged, frozen=True):
    mode: Mode
    places: tuple[Placed, ...] = ()
    latecomers: bool = False


class Turn(Part, frozen=True):
    who: Who
    seat: int = 0
    limits: tuple[str, ...] = ()


class TurnBegan(Tagged, frozen=True):
    side: str
    turns: tuple[Turn, ...]
    in_passing: bool = False


Event = (
    Opened
    | Remembered
    | Closed
    | Seated
    | Timed
    | Joined
    | Pasted
    | Edited
    | Remark
    | Diced
    | Harmed
    | Healed
    | Gained
    | Lost
    | Ignited
    | Burned
    | Smothered
    | Doused
    | Endured
    | Attacked
    | Tested
    | Acted
    | Prevented
    | Offered
    | RoundEnded
    | RoundBegan
    | Ordered
    | TurnBegan
)
