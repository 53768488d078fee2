"""The private panel behind Act: what one actor can do now, as its player or a referee may know."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from msgspec import Struct

from bot.engine.model.events import Reasons
from bot.engine.views.encounter import ActorCard, ActorView

T = TypeVar("T")

MENU = 25  # the entries that one menu holds
FOE_BUTTONS = 6


class Place(Struct, frozen=True):
    """Which panel it is. Its controls hold these numbers, so nothing else need be remembered."""

    encounter: int
    turn_id: int = 0
    actor: int = 0  # 0 for whoever is likeliest to act
    weapon: int = 0  # a key; 0 for what /attack would use
    page: int = 0  # of each list that is too long to show whole


class PanelOption(Struct, frozen=True):
    """A weapon, spell or other deed that a panel offers, or cannot because of an `obstacle`."""

    key: int
    name: str
    text: str = ""
    obstacle: str = ""
    aimed: bool = False  # it asks for its targets
    is_spell: bool = False


class Foe(Struct, frozen=True):
    """Someone to attack, and the effects that would meet the attack."""

    actor: ActorView
    reasons: Reasons
    forbidden: bool
    obstacle: str  # why this foe in particular cannot be attacked, or ""


class Panel(Struct, frozen=True):
    """An actor, and one page of all that it can do."""

    place: Place
    goes_by_turns: bool  # Next passes a turn, and not a round
    card: ActorCard
    weapon: PanelOption  # the one in hand
    weapons: list[PanelOption]
    foes: list[Foe]
    deeds: list[PanelOption]
    spells: list[PanelOption]  # where there are too many to stand among the deeds
    ruled_out: list[PanelOption]
    actors: list[ActorView]  # whom else the viewer can act for
    has_more: bool
    side_can_attack: bool
    can_end_turn: bool
    undo: int  # the record that a referee can take back, or 0


class TargetPanel(Struct, frozen=True):
    """One page of those at whom a deed can be aimed, of whom it takes up to `most`."""

    place: Place
    deed: PanelOption
    groups: list[tuple[str, int]]  # "enemies" or "friends", and how many they are
    targets: list[ActorView]
    most: int
    has_more: bool


def page_of(items: Sequence[T], size: int, page: int) -> Sequence[T]:
    """After the last page comes the first again."""
    start = page % max(1, ceil(len(items) / size)) * size
    return items[start : start + size]
