"""Rolls with every input resolved, so that each can be made again exactly as it was.

They are stored like events: add fields at the end, with a default.
"""

from bot.engine.books.rulebook import Weapon
from bot.engine.stored.events import ByType, Reason, Tagged, TestKind
from bot.engine.stored.state import Applied


class Plain(Tagged, frozen=True):
    dice: str
    label: str = ""
    secret: int = 0


class Amount(Tagged, frozen=True):
    """Damage or healing, rolled once for all its targets."""

    targets: tuple[int, ...]
    dice: str
    heals: bool = False
    type: str = ""
    temp: bool = False
    by: int = 0


class Swing(Tagged, frozen=True):
    actor: int
    target: int
    weapon: Weapon
    bonus: int
    vs: int | None
    reasons: tuple[Reason, ...] = ()
    follows: bool = False  # a later blow of a routine, not struck at someone who is down
    entered: int = 0
    forced: bool = False
    secret: int = 0


class Stakes(Tagged, frozen=True):
    """What hangs on a save."""

    condition: Applied | None = None
    working: str = ""
    damage: ByType = ()
    half: bool = False
    by: int = 0


class Test(Tagged, frozen=True):
    actor: int
    kind: TestKind
    skill: str
    bonus: int
    vs: int | None
    sides: int = 20
    reasons: tuple[Reason, ...] = ()
    own_number: bool = False
    stakes: Stakes | None = None
    entered: int = 0
    forced: bool = False
    secret: int = 0


class Gate(Tagged, frozen=True):
    actor: int
    round: int
    level: int
    reasons: tuple[Reason, ...]
    secret: int = 0


class Burn(Tagged, frozen=True):
    actor: int
    early_in: int = 0  # the round, when it is rolled ahead of the tick
    damage: int = 0
    spread: int = 0


class Linger(Tagged, frozen=True):
    """A condition's damage and healing for one round."""

    actor: int
    condition: str


class Shake(Tagged, frozen=True):
    """The save at a tick that ends a condition."""

    actor: int
    applied: Applied


class Expire(Tagged, frozen=True):
    """No dice, but a rerolled burn changes what is left to expire."""

    actor: int
    round: int


Plan = Plain | Amount | Swing | Test | Gate | Burn | Linger | Shake | Expire


def cast_of(plan: Plan) -> tuple[int, ...]:
    """The actors that a roll reads."""
    match plan:
        case Burn():
            return (plan.actor,)
        case Swing():
            return plan.actor, plan.target
        case Amount():
            return plan.targets
        case Plain() | Test(actor=0):
            return ()
    return (plan.actor,)
