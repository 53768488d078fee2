"""Plans: something to roll, with every name and option settled, so that it can be rolled again.

They are stored like events, so a new field goes at the end, with a default.
"""

from bot.engine.model.abilities import Steps, Trigger
from bot.engine.model.events import Overrides, Reasons, Scope, Tagged, TestKind
from bot.engine.model.rules import Routine
from bot.engine.model.state import ActiveCondition


class PlainRoll(Tagged, frozen=True, tag="Plain"):
    """The dice of a /roll."""

    dice: str
    label: str = ""
    secret: int = 0


class AmountRoll(Tagged, frozen=True, tag="Amount"):
    """Damage or healing, rolled once for all its targets."""

    targets: tuple[int, ...]
    dice: str
    heals: bool = False
    type: str = ""
    temp: bool = False
    by: int = 0


class AttackRoutine(Tagged, frozen=True, tag="Routine"):
    """One attacker's blows at one target."""

    actor: int
    target: int
    weapons: Routine
    vs: int | None = None  # in place of the target's armour class
    overrides: Overrides = Overrides()
    instead: Reasons = ()  # why these are not the attacker's usual weapons, or its only blows
    spares_downed: bool = False  # not even the first blow is struck at 0 hit points


class Test(Tagged, frozen=True, tag="Test"):
    """A save, a check or another roll that passes or fails, by an actor or by nobody."""

    actor: int
    kind: TestKind
    skill: str
    roll: str  # one of the book's rolls
    bonus: int = 0
    vs: int | None = None
    reasons: Reasons = ()
    overrides: Overrides = Overrides()
    sides: int = 0  # of a chance or a mishap, which are no roll of the book's
    cause: str = ""
    group: str | None = None  # the side that it is rolled for


class GateRoll(Tagged, frozen=True, tag="Gate"):
    """The roll that a condition demands before its bearer may act in a round."""

    actor: int
    round: int
    level: int
    reasons: Reasons
    secret: int = 0


class Burn(Tagged, frozen=True, tag="Burn"):
    """One round of an actor's fire."""

    actor: int
    early_in: int = 0  # the round, when it is rolled ahead of the tick
    damage: int = 0  # what real dice showed
    spread: int = 0


class AbilityUse(Tagged, frozen=True, tag="Use"):
    """An ability's steps, for one of its targets."""

    scope: Scope
    steps: Steps
    is_first: bool = False  # they are the ability's `first`, which may cancel it


class Triggered(Tagged, frozen=True, tag="Triggered"):
    """The abilities of an actor that go off at a tick, as its turn starts, or for its side."""

    actor: int
    when: Trigger
    round: int
    condition: str = ""  # only this condition's
    tags: tuple[str, ...] = ()


class EndingSave(Tagged, frozen=True, tag="EndingSave"):
    """The save that ends a condition, at a tick or as its bearer's turn ends."""

    actor: int
    condition: ActiveCondition


class Expiry(Tagged, frozen=True, tag="Expire"):
    """The ending of an actor's conditions that run out in this round."""

    actor: int
    round: int


Plan = (
    PlainRoll
    | AmountRoll
    | AttackRoutine
    | Test
    | GateRoll
    | Burn
    | AbilityUse
    | Triggered
    | EndingSave
    | Expiry
)
