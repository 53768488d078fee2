"""Plain dice, saves, checks and tables."""

from typing import Literal

from bot.engine.model.events.parts import ActorRef, DieRoll, Reasons, Tagged, Working


class Diced(Tagged, frozen=True, tag="Diced"):
    """Plain dice were rolled."""

    total: int
    working: Working
    label: str = ""
    secret: int = 0  # the seat that rolled in secret
    aside: bool = False  # they are the working behind the event before
    about: ActorRef | None = None  # if this actor is hidden, so are the dice


TestKind = Literal["save", "check", "chance", "mishap", "gate"]


class Tested(Tagged, frozen=True, tag="Tested"):
    """A save, a check or another roll that passes or fails."""

    who: ActorRef | None
    kind: TestKind
    skill: str
    passed: bool | None  # None: there was no number to beat
    roll: DieRoll | None
    reasons: Reasons = ()
    own_number: bool = False  # the number to beat is the actor's own, so a monster's is secret
    forced: bool = False
    secret: int = 0
    cause: str = ""  # the ability that called for it by itself, if that is no secret
    group: str | None = None  # the side for which `who` rolls it
    times: int = 1  # how often it was rolled with this result, over a span
    mishap_name: str = "mishap"  # the book's word for one


class TableRolled(Tagged, frozen=True, tag="TableRolled"):
    """A row of a table came up."""

    who: ActorRef | None
    name: str
    total: int
    working: Working
    text: str
    secret: int = 0
    group: str | None = None  # the side that it is about in place of `who`, or "" for nobody
    times: int = 1  # how often this row came up, over a span
