"""What events of every feature are made of."""

from typing import Literal

from msgspec import Struct

from bot.engine.model.effects import Does
from bot.engine.model.state import Actor


class Part(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """The base of everything that a record stores as an array."""


class Tagged(Part, frozen=True, tag_field="tag"):
    """The base of events and plans, each of which writes out the tag that it is stored under."""


class ActorRef(Part, frozen=True):
    """An actor as an event names it."""

    id: int
    name: str
    monster: bool = False
    hidden: bool = False
    seat: int = 0  # of a hidden character's player, who still sees it


class Health(Part, frozen=True):
    """An actor's hit points."""

    hp: int
    max_hp: int
    temp: int = 0


REFEREE_ONLY = -1  # as the seat of a secret roll: nobody but a referee sees it
Wounds = Health | str | None  # a word for those who may not know the numbers
ByType = tuple[tuple[str, int], ...]  # damage, as (type, amount); "" is no type
Working = tuple[str, ...]  # dice as they fell; every second piece is a face that was discarded


def ref(actor: Actor) -> ActorRef:
    seat = actor.seat if actor.hidden else 0
    return ActorRef(actor.id, actor.name, not actor.character, actor.hidden, seat)


def health(actor: Actor) -> Health | None:
    return None if actor.hp is None else Health(actor.hp, actor.max_hp or actor.hp, actor.temp)


Edge = Literal["advantage", "disadvantage"]


class Overrides(Part, frozen=True):
    """What was typed to sway a roll."""

    bonus: int = 0
    edge: Edge | None = None
    real_dice: int = 0  # what dice that were rolled by hand showed
    forced: bool = False  # conditions are ignored
    secret: int = 0  # the seat that rolls in secret


class Scope(Part, frozen=True):
    """What an ability's steps work on: who uses it, on whom, and at what level."""

    name: str
    user: int  # 0: nobody, as for a trap
    target: int
    level: int = 1
    tags: tuple[str, ...] = ()
    source: tuple[str, int] = ("", 0)  # of the conditions that it gives: a name, and its actor
    giver: int = 0  # the seat that may remove those conditions
    sustained: bool = False
    alone: bool = True  # it has no other target
    damage: int = 0  # that set it off
    face: int = 0  # of the attack roll that it follows
    margin: int = 0  # by which that roll beat the armour class
    overrides: Overrides = Overrides()
    mentions: int = 0  # a hidden actor that the source's words name
    cause: str = ""  # what its saves are said to be against, where nothing else announces it
    last_id: int = 0  # if it is set, a side means only those who had joined by this actor
    detail: str = ""  # of the condition whose ability it is
    while_dead: bool = False  # its user may still roll its saves when dead
    touch: bool = False  # its range is touch, so that its attacks are made hand to hand
    met: tuple[int, ...] = ()  # in a meeting, those who are met: no other hidden enemy counts


class Reason(Part, frozen=True):
    """An effect that bore on a roll, and whose it was. With no `who`, it is the situation."""

    does: Does
    who: ActorRef | None = None
    label: str = ""
    note: str = ""
    amount: int = 0
    dice: str = ""  # in place of the amount, until they are rolled
    noun: bool = False  # the actor "has" the label, and not "is"
    secret: bool = False  # from a condition that only the referee sees
    innate: bool = False  # from an ability, and not a condition
    advice: str = ""  # for a ban that comes of distance: what would work


Reasons = tuple[Reason, ...]


class DieRoll(Part, frozen=True):
    """The dice of an attack, save or check. There are two faces under advantage or disadvantage."""

    die: str
    faces: tuple[int, ...]
    kept: int
    bonus: int | None = 0  # None: withheld from this viewer
    vs: int | None = None
    entered: bool = False  # real dice, typed in
    under: bool = False  # low is good, and the bonus adds to `vs`
    decided_by: Literal["", "face", "score"] = ""  # such as a natural 20, or morale 12
    typed_bonus: int = 0  # the part of the bonus that was typed for this roll


class ConditionView(Part, frozen=True):
    """An active condition as it is shown."""

    label: str
    level: int = 0
    ends: int = 0
    source: ActorRef | str = ""
    detail: str = ""
    until: tuple[str, ActorRef] | None = None
    save: tuple[str, int | None] | None = None
    sustainer: ActorRef | None = None
    suspended: bool | str = False  # a text is the book's own word for it
    borrowed_from: str = ""
    implies: tuple[str, ...] = ()
    icon: str = ""
    rounds_left: int = 0
    round_seconds: int = 0
    noun: bool = False
    secret: bool = False
    mentions_hidden: bool = False  # its source or detail names a hidden actor
    fatal: bool = False  # its bearer dies when its time runs out
    says: str = ""  # the book's own words for its start, after its bearer's name
    turn_seconds: int = 0  # if the book counts longer times in turns
    total_level: int = 0  # the level that counts, if other sources add to this one's
    last_round: bool = False  # it ends with this round, and covers no turn that is yet to begin
