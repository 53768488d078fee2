"""Damage and healing as typed: a number or dice, perhaps with a damage type after them."""

from bot.engine import limits
from bot.engine.dice import Formula, Rolled, parse
from bot.engine.parsing.typed import fold, tidy
from bot.engine.refusal import Refusal, quoted
from bot.engine.stored.events import ByType


class _Tally:
    """Stands in for dice, to learn how many a formula rolls."""

    count = 0

    def roll(self, sides: int) -> int:
        self.count += 1
        return (self.count - 1) % sides + 1


def most_of(formula: Formula) -> int:
    return formula.roll(_Tally(), "maximum").total


def read_amount(typed: str, instead: str = "") -> Formula:
    formula = parse(typed)
    if most_of(formula) < 0:
        raise Refusal(f"{quoted(typed)} is negative. {instead or 'Type an amount of 0 or more.'}")
    tidy(formula.label, "A damage type", limits.NAME)
    return formula


def read_each_round(typed: str) -> Formula:
    """Kept small, because a tick rolls it for every bearer and must never be refused."""
    formula, tally = read_amount(typed), _Tally()
    formula.roll(tally)
    if tally.count > limits.ROUND_DICE:
        raise Refusal(f"An effect rolls {limits.ROUND_DICE} dice a round at most.")
    return formula


def typed_as(rolled: Rolled, type: str) -> ByType:
    """The roll by damage type, with the untagged part given this one."""
    return tuple((tag or fold(type), amount) for tag, amount in rolled.by_type)
