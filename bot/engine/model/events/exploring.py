"""The time between fights: dungeon turns, travel, rests, flight and wandering monsters."""

from typing import Literal

from bot.engine.model.events.parts import ActorRef, Part, Tagged
from bot.engine.model.events.time import Stopped


class Countdown(Part, frozen=True):
    """A condition that exploring keeps watch on, and the whole turns that it has left."""

    who: ActorRef
    label: str
    turns: int | None  # None: it has no end


RestDue = Literal["", "due", "overdue"]


class Explored(Tagged, frozen=True, tag="Explored"):
    """How the exploring stands, after `passed` more dungeon turns."""

    turn: int
    seconds: int
    watched: tuple[str, ...]  # the tags of the conditions that are counted down
    countdowns: tuple[Countdown, ...]
    rest: RestDue
    passed: int = 0
    stopped: Stopped = ""


class Travelled(Tagged, frozen=True, tag="Travelled"):
    """How a journey stands, after `passed` more days and so many `miles`."""

    day: int
    terrain: str
    miles: int
    total: int
    rest: RestDue
    slowest: ActorRef | None = None
    carried: tuple[ActorRef, ...] = ()
    passed: int = 0
    stopped: Stopped = ""


class Ate(Tagged, frozen=True, tag="Ate"):
    """The party ate on its way. `left` is all its food, or None if nobody keeps count."""

    counter: str
    foraged: int
    left: int | None
    hungry: tuple[ActorRef, ...] = ()


class Strayed(Tagged, frozen=True, tag="Strayed"):
    """A secret check of whether the party has lost its way."""

    day: int
    chance: str
    face: int
    lost: bool


ChaseNews = Literal[
    "carried",
    "left",
    "flees",
    "runs on",
    "pace",
    "behind",
    "trailing",
    "drops",
    "rolled",
    "lured",
    "not lured",
    "shaken off",
    "caught",
    "stands",
    "parted",
    "gets away",
]


class Chased(Tagged, frozen=True, tag="Chased"):
    """A moment of the party's flight. `text` is a distance, a roll, or what was dropped."""

    what: ChaseNews
    who: tuple[ActorRef, ...] = ()
    text: str = ""


class WanderingSet(Tagged, frozen=True, tag="WanderingSet"):
    """The referee set the dungeon's level, or the chance of wandering monsters."""

    level: int  # 0 in the wilderness, whose turns are days
    chance: str  # "" if there are no checks
    every: int


class Wandered(Tagged, frozen=True, tag="Wandered"):
    """A secret check for wandering monsters. If `count` is 0, none came."""

    level: int
    chance: str
    face: int
    count: int = 0
    monster: str = ""  # "" if the book has no table
    note: str = ""
    in_bestiary: bool = False
    terrain: str = ""  # in place of the level


class Lurking(Tagged, frozen=True, tag="Lurking"):
    """Wandering monsters have come in hidden, and wait to be revealed."""

    ids: tuple[int, ...]


class Rested(Tagged, frozen=True, tag="Rested"):
    """The party rested. With no `name`, the rest was cut short before it did any good."""

    name: str
    seconds: int
    stopped: Stopped = ""
    memorise: bool = False  # a caster can choose its spells anew
