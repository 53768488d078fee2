"""Distances and speeds as people type them."""

import re

from bot.engine import limits
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import FEET_IN_A_YARD, fold, without_stop

FEET = r"(?:['’′]|ft\b\.?|feet\b|foot\b)"  # patterns for the unit that follows a number
YARDS = r"(?:yds?\b\.?|yards?\b)"
_LENGTH = re.compile(
    r"(?P<sign>[+-]?) ?(?P<number>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,12})(?P<part>\.[0-9]+)? ?"
    rf"(?:(?P<feet>{FEET})|(?P<yards>{YARDS}))?"
    r"(?: (?P<way>ahead|away|behind))?"
)
_RATE_IN_BRACKETS = re.compile(r"[0-9]+ ?['′]? ?\((.+)\)")


def read_length(typed: str, what: str, unit: int = 1) -> int | None:
    """The feet in `60`, `60'`, `20 yd` or `30 ft behind`, or None if it is no length.

    A bare number counts in lengths of `unit` feet.
    """
    match = _LENGTH.fullmatch(without_stop(fold(typed)))
    if not match:
        return None
    if match["part"]:
        raise Refusal(f"{what} is a whole number, and {quoted(typed)} is not.")
    unit = 1 if match["feet"] else FEET_IN_A_YARD if match["yards"] else unit
    feet = int(match["number"].replace(",", "")) * unit
    if feet > limits.FEET:
        raise Refusal(f"{what} is {limits.FEET:,} feet at most, and {quoted(typed)} is more.")
    return -feet if match["sign"] == "-" or match["way"] == "behind" else feet


def read_speed(typed: str) -> int:
    """A round's move in feet. Of `120' (40')`, that is the rate in brackets."""
    printed = _RATE_IN_BRACKETS.fullmatch(fold(typed))
    feet = read_length(printed[1] if printed else typed, "speed")
    if feet is None or fold(typed).startswith("+") or not 0 <= feet <= limits.NUMBER:
        raise Refusal(
            f"speed is a round's move, from 0 to {limits.NUMBER} feet, not {quoted(typed)}."
        )
    return feet
