"""Dice that have been read and checked, and what comes of rolling them."""

from msgspec import Struct

from bot.engine.dice.cup import Cup, Dice, Mode
from bot.engine.dice.terms import Tagged, Term, shortened, within_bounds

SHOWN = 600


class Rolled(Struct, frozen=True):
    """`shown` is the working, as safe Markdown. `by_type` sums to `total`; "" is untagged."""

    total: int
    shown: str
    by_type: tuple[tuple[str, int], ...]


class Formula(Struct, frozen=True):
    """`text` parses to the same dice. `label` is as it was typed, so escape it to show it."""

    text: str
    label: str
    random: bool
    _term: Term
    _room: int

    def roll(self, dice: Dice, mode: Mode = "normal") -> Rolled:
        """Refuses if the faces lead to a division by zero, a huge total or endless rerolls."""
        total, shown, tagged = self._term.roll(Cup(dice, mode, self._room))
        by_type = _by_type(total, tagged) if tagged else (("", total),)
        return Rolled(within_bounds(total), shortened(shown, SHOWN), by_type)


def room_for_faces(text: str, pools: int) -> int:
    """Each pool's share of the working, so that a long one does not crowd out what follows."""
    spaced_out = 2 * len(text) + 4 * pools
    return max((SHOWN - spaced_out) // max(pools, 1), 8)


def _by_type(total: int, tagged: Tagged) -> Tagged:
    amounts: dict[str, int] = {}
    for name, amount in tagged:
        amounts[name] = amounts.get(name, 0) + amount
    if untagged := total - sum(amounts.values()):
        amounts[""] = untagged
    return tuple(amounts.items())
