"""Dice that have been read and checked, and what comes of rolling them."""

from msgspec import Struct

from bot.engine.dice.roller import Dice, Mode, Roller
from bot.engine.dice.terms import ByType, Term, within_bounds
from bot.engine.dice.working import Working, in_pieces


class Rolled(Struct, frozen=True):
    """The result of a roll. `by_type` sums to `total`, and its untyped part has the type ""."""

    total: int
    working: Working
    by_type: ByType


class Formula(Struct, frozen=True):
    """Dice that are ready to roll, any number of times.

    `text` is their canonical spelling, which parses to the same dice. `label` is as it was typed,
    so escape it to show it. `dice_count` is the dice thrown before any reroll or explosion, and
    `extra_dice` is a high estimate of how many those add on average.
    """

    text: str
    label: str
    dice_count: int
    extra_dice: float
    most: int  # the total with every die at its highest, and none rerolled or exploded
    _term: Term
    _length_per_pool: int

    @property
    def random(self) -> bool:
        return self.dice_count > 0

    def roll(self, dice: Dice, mode: Mode = "normal") -> Rolled:
        """Refuses if the faces lead to a division by zero, a huge total or endless rerolls."""
        total, working, typed = self._term.roll(Roller(dice, mode, self._length_per_pool))
        return Rolled(within_bounds(total), in_pieces(working), _by_type(total, typed))


def _by_type(total: int, typed: ByType) -> ByType:
    amounts: dict[str, int] = {}
    for name, amount in typed:
        amounts[name] = amounts.get(name, 0) + amount
    untyped = total - sum(amounts.values())
    if untyped or not amounts:
        amounts[""] = untyped
    return tuple(amounts.items())
