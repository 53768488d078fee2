"""Lengths of time as typed: game time in rounds, and the timer's real time in seconds."""

import re
from collections.abc import Iterable
from math import ceil

from msgspec import Struct

from bot.engine import limits
from bot.engine.dice import Dice, Formula, parse
from bot.engine.model.rules import System
from bot.engine.parsing.numerals import in_figures, refuse_range
from bot.engine.refusal import Refusal, counted, listed, quoted
from bot.engine.text import fold, without_stop

_CLOCK = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_SHORT = {
    "r": "round",
    "rd": "round",
    "rnd": "round",
    "s": "second",
    "sec": "second",
    "m": "minute",
    "min": "minute",
    "h": "hour",
    "hr": "hour",
    "d": "day",
    "w": "week",
}
_LONGEST = limits.DAYS * _CLOCK["day"]


class Duration(Struct, frozen=True):
    """A length of game time, such as 2d4 turns. `seconds` is the length of one `unit`."""

    count: Formula
    unit: str
    seconds: int
    round_seconds: int

    def rounds(self, count: int) -> int:
        """The rounds in so many of its unit."""
        if count * self.seconds > _LONGEST:
            raise Refusal(f"A duration can be {limits.DAYS} days at most.")
        return ceil(count * self.seconds / self.round_seconds)

    def roll(self, dice: Dice) -> tuple[int, str]:
        """The rounds that it covers, and how it came to them where that is not plain."""
        count = max(1, self.count.roll(dice).total)
        rounds = self.rounds(count)
        working = [f"rolled {self.count.text}"] if self.count.random else []
        if self.unit != "round" or working:
            return rounds, ", ".join([counted(count, self.unit), *working])
        return rounds, ""


def _unit(word: str) -> str:
    singular = word.removesuffix("s") or word
    return _SHORT.get(singular, singular)


def read_duration(typed: str, system: System) -> Duration:
    units = system.seconds | _CLOCK
    text = re.sub(r"^an? ", "1 ", without_stop(fold(typed)).removeprefix("for "))
    text = in_figures(text)
    refuse_range(text)
    count = text.rstrip("abcdefghijklmnopqrstuvwxyz")
    unit = _unit(text[len(count) :] or "round")
    if unit == "turn" and unit not in units:
        raise Refusal(f"{system.title} has no fixed “turn”. Do you mean rounds, or minutes?")
    try:
        formula = parse(count or "1")
    except Refusal:
        raise _unreadable(typed, units) from None
    if unit not in units or formula.label or not (count or len(text) > 2):
        raise _unreadable(typed, units)
    if not formula.random and formula.most < 1:
        raise Refusal("A duration is at least 1 round.")
    return Duration(formula, unit, units[unit], units["round"])


def _unreadable(typed: str, units: Iterable[str]) -> Refusal:
    examples = f"Type one like 3, 1d4 rounds or 1 minute; the units are {listed(units)}."
    return Refusal(f"{quoted(typed)} is not a duration. {examples}")


def fixed_rounds(typed: str, system: System) -> int:
    """The rounds of a duration that has no dice in it."""
    duration = read_duration(typed, system)
    return duration.rounds(duration.count.most)


def read_period(typed: str) -> int:
    """Seconds of real time, or 0 for `off`."""
    text = fold(typed)
    if text in ("off", "none", "0"):
        return 0
    part = r"([0-9]{1,7}(?:\.[0-9]{1,3})?) ?([a-z]+) ?"
    parts = re.findall(part, text) if re.fullmatch(f"(?:{part}){{1,4}}", text) else []
    if not parts or any(_unit(word) not in _CLOCK for _, word in parts):
        raise Refusal(f"{quoted(typed)} is not a period. Type one like 24h, 90 min or off.")
    return checked_period(round(sum(float(count) * _CLOCK[_unit(word)] for count, word in parts)))


def checked_period(seconds: int) -> int:
    if not _CLOCK["minute"] <= seconds <= _LONGEST:
        raise Refusal(f"A timer runs for 1 minute to {limits.DAYS} days.")
    return seconds


def spoken(seconds: int) -> str:
    unit = next(unit for unit in reversed(_CLOCK) if seconds % _CLOCK[unit] == 0)
    return counted(seconds // _CLOCK[unit], unit)
