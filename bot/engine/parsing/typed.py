"""Words and numbers as people type them."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from bot.engine import limits
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold, one_line, singular, without_stop


def tidy(text: str, what: str = "A note", most: int = limits.NOTE) -> str:
    """The text on one line, or a refusal if it is too long."""
    line = one_line(text)
    if len(line) > most:
        raise Refusal(f"{what} can be {most} characters at most, and that is {len(line):,}.")
    return line


def read_name(text: str) -> str:
    name = tidy(text, "A name", limits.NAME)
    if not fold(name):
        raise Refusal("A name cannot be blank.")
    # A few characters, such as ligatures, are compared as many.
    tidy(fold(name), "Spelled out, a name", limits.NAME)
    return name


def clears(typed: str) -> bool:
    """Whether an option says to empty what it names."""
    return without_stop(fold(typed)) in ("none", "-")


def read_number(text: str, what: str, least: int = -limits.NUMBER) -> int:
    match = re.fullmatch(r"([+-]?) ?([0-9]{1,9})\.?", fold(text))
    if not match or not least <= int(match[1] + match[2]) <= limits.NUMBER:
        raise Refusal(f"{what} is a number from {least} to {limits.NUMBER}, not {quoted(text)}.")
    return int(match[1] + match[2])


def read_chance(text: str) -> tuple[int, int] | None:
    """`2-in-6` or `25%` as (faces that count, sides); None if the text is neither."""
    match = re.fullmatch(r"([0-9]{1,4})(?:[ -]*in[ -]*([0-9]{1,4})| ?%)\.?", fold(text))
    if not match:
        return None
    faces, sides = int(match[1]), int(match[2] or 100)
    if not 0 < faces <= sides:
        raise Refusal(f"{quoted(text)} is not a chance. Type one like 2-in-6 or 25%.")
    return faces, sides


def close_to(typed: str, names: Iterable[str]) -> list[str]:
    """Names that the text is part of, or failing that a slip away from."""
    wanted = fold(typed)[: limits.NAME]
    by_fold = {fold(name): name for name in names}
    found = [key for key in by_fold if wanted and wanted in key]
    if not found:
        # Comparing is quadratic in length, and a slip shows in the first letters.
        starts = {key[:16]: key for key in reversed(by_fold)}
        found = [starts[key] for key in get_close_matches(wanted[:16], starts, n=4, cutoff=0.7)]
    return [by_fold[key] for key in found]


def slips_of(typed: str, names: Iterable[str]) -> list[str]:
    """Names that the text is very likely a misspelling of, in the singular or the plural."""
    by_fold = {fold(name): name for name in names}
    text = fold(typed)
    # In a short word, two letters that have changed places count for too much.
    swaps = (text[:n] + text[n + 1] + text[n] + text[n + 2 :] for n in range(len(text) - 1))
    close = (get_close_matches(each, by_fold, n=4, cutoff=0.82) for each in (text, singular(text)))
    found = next(filter(None, close), None) or filter(by_fold.get, swaps)
    return [by_fold[key] for key in found]


def suggestion(typed: str, names: Iterable[str], otherwise: str) -> str:
    close = close_to(typed, names)
    return f"Did you mean {listed(close, 'or', most=8)}?" if close else otherwise
