"""Damage and healing as typed: numbers or dice, perhaps with damage types among them."""

import re

from bot.engine import limits
from bot.engine.dice import Formula, Rolled, parse_damage, type_named
from bot.engine.dice.terms import UNTYPED
from bot.engine.parsing.numerals import refuse_range
from bot.engine.parsing.typed import tidy
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold

# Far enough below an action's limit that no run of luck reaches it.
_ROUND_EXTRA_DICE = 5 * limits.ROUND_DICE
EACH_ROUND = re.compile(r" (?:per|each|every|a) round\b")
_HEALS = re.compile(r"\bheal(?:s|ed|ing)?\b")
TEMPORARY = re.compile(r"\btemp(?:orary)?\b")


def read_amount(typed: str, instead: str = "") -> Formula:
    """Damage or healing. `instead` is the advice for someone who typed a negative amount."""
    formula = parse_damage(typed)
    if formula.most < 0:
        refuse_range(typed)
        raise Refusal(f"{quoted(typed)} is negative. {instead or 'Type an amount of 0 or more.'}")
    return formula


def read_damage(typed: str, instead: str = "") -> Formula:
    """The damage that a command's option deals."""
    if _HEALS.search(fold(typed)):
        raise Refusal("Healing is no type of damage. To give hit points back, use /heal.")
    return read_at_once(typed, instead)


def read_at_once(typed: str, instead: str = "") -> Formula:
    """What a command takes or gives at once. Words that ask for more are no damage type."""
    if (pair := read_now_and_most(typed)) and pair[0] <= pair[1]:
        raise Refusal(f"{quoted(typed)} looks like a new total. To set that, use /actor edit hp.")
    if EACH_ROUND.search(fold(typed)):
        raise Refusal("For an amount in each round, use /condition custom with each_round.")
    return read_amount(typed, instead)


def read_now_and_most(typed: str) -> tuple[int, int] | None:
    """The two numbers of `7/14`, or None if the text is anything else."""
    pair = re.fullmatch(r"([0-9]{1,9}) ?/ ?([0-9]{1,9})(?: ?hp)?\.?", fold(typed))
    return (int(pair[1]), int(pair[2])) if pair else None


def read_each_round(typed: str) -> Formula:
    """An amount kept small, because a tick rolls it for every bearer and must never be refused."""
    formula = read_amount(typed)
    if formula.dice_count > limits.ROUND_DICE or formula.extra_dice > _ROUND_EXTRA_DICE:
        raise Refusal(f"An effect rolls {limits.ROUND_DICE} dice a round at most.")
    return formula


def read_damage_type(typed: str) -> str:
    """The name under which resistances are looked up: "Fire damage" is "fire"."""
    return type_named(tidy(typed, "A damage type", limits.NAME))


def typed_as(rolled: Rolled, type: str) -> tuple[tuple[str, int], ...]:
    """The roll by damage type, with the untyped part given this one."""
    amounts: dict[str, int] = {}
    for own_type, amount in rolled.by_type:
        name = own_type or fold(type)
        amounts[name] = amounts.get(name, 0) + amount
    return tuple(amounts.items())


def as_dice(damage: tuple[tuple[str, int], ...]) -> str:
    """Damage that has been rolled, as text that comes to the same."""
    if len(damage) == 1 and not damage[0][0]:
        return str(damage[0][1])
    # A bare number beside a typed one would be read as having that type too.
    return "+".join(f"({part})[{type or UNTYPED}]" for type, part in damage)
