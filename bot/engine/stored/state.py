"""A channel's encounter. These fields are stored and exported: add to them, never rename."""

from typing import Literal

from msgspec import Struct, field

from bot.engine.books.rulebook import Condition, Mode, Weapon

PARTY = "party"
FOES = "foes"


class State(Struct, frozen=True, omit_defaults=True, gc=False):
    """Zero or empty stands for "none" throughout: ids, seats and rounds count from 1."""


class Until(State, frozen=True):
    moment: Literal["start", "end"]
    actor: int
    begun: bool = False  # "End of its next turn" skips a turn that is under way.


class SaveToEnd(State, frozen=True):
    skill: str
    vs: int | None = None


class Applied(State, frozen=True):
    """One giving of a condition. What it implies is derived, never stored."""

    name: str
    level: int = 1
    source: str = ""
    source_id: int = 0
    detail: str = ""
    ends: int = 0  # at the tick that closes this round
    until: Until | None = None
    save: SaveToEnd | None = None
    sustainer: int = 0
    suspended: bool = False
    giver: int = 0
    custom: Condition | None = None

    def points_at(self) -> set[int]:
        """The actors who must be on the table for as long as it stands."""
        waited_for = {self.until.actor} if self.until else set()
        return ({self.source_id, self.sustainer} - {0}) | waited_for


class Fire(State, frozen=True):
    die: int
    fuel: int = 0  # burns left
    chance: tuple[int, int] | None = None  # that the fuel runs out: so many faces of such a die
    burned: int = 0  # the round in which it was rolled ahead of the tick


class Sheet(State, frozen=True):
    """The numbers that a fight does not change, and that /character save keeps."""

    hit_dice: str = ""
    ac: int | None = None  # ascending
    bonus: int = 0
    scores: dict[str, int] = field(default_factory=dict)
    bonuses: dict[str, int] = field(default_factory=dict)
    morale: int | None = None
    initiative: int = 0
    initiative_fixed: bool = False
    weapons: tuple[Weapon, ...] = ()
    routines: tuple[tuple[Weapon, ...], ...] = ()
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    weak: tuple[str, ...] = ()


class Actor(State, frozen=True):
    name: str
    id: int = 0
    hp: int | None = None
    max_hp: int | None = None
    temp: int = 0
    conditions: tuple[Applied, ...] = ()
    fire: Fire | None = None
    sheet: Sheet = Sheet()
    side: str = FOES
    character: bool = False  # a player's, even while no player has claimed it
    seat: int = 0
    hidden: bool = False
    away: bool = False
    acted: int = 0  # the last round in which it did so
    smothered: int = 0
    gate: tuple[int, bool] | None = None  # the round of its last roll to act, and whether it passed


class Slot(State, frozen=True):
    """A place in the turn order: one actor's, or a whole side's."""

    roll: int
    actor: int = 0
    side: str = ""


class Table(State, frozen=True):
    number: int = 0  # of the record that opened it, so it is never used twice in a channel
    open: bool = False
    name: str = ""
    rules: str = "ose"
    house: str = ""  # the house rules as they were when it opened
    round: int = 1
    actors: dict[int, Actor] = field(default_factory=dict)
    last_id: int = 0
    referees: tuple[int, ...] = ()
    barred: tuple[int, ...] = ()
    mode: Mode = "off"
    order: tuple[Slot, ...] = ()
    turn: int = 0  # an index into the order
    done: tuple[int, ...] = ()
    passes: int = 0  # turns and ticks so far, by which a Next button knows that it is stale
    timer: int = 0  # seconds


class Saved(State, frozen=True):
    name: str
    hp: int | None = None
    sheet: Sheet = Sheet()
    monster: bool = False
