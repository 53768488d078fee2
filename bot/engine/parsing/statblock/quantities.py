"""Amounts and lengths of time in the sentences of a rule, such as `2-8` or `ten days`."""

import re

from bot.engine.parsing.numerals import NUMBER_WORDS, dice_for_range

NUMBERS = NUMBER_WORDS | {"a": 1, "an": 1}
COUNTS = NUMBERS | {"once": 1, "twice": 2}
AMOUNT = (
    r"(?<![\w+-])(?:[0-9]{0,2}d[0-9]{1,3}(?:\+[0-9]{1,2})?|[0-9]{1,2}-[0-9]{1,2}|[0-9]{1,3}"
    rf"|{'|'.join(NUMBERS)})"
)
SPAN = rf"{AMOUNT} ?(?:round|rd|turn|minute|scene|hour|day|week)s?\b"
# What may follow a condition's name: the 2 of `poisoned 2 for 1 minute`, and not of `2 rounds`.
LEVEL = r"(?: (?:level )?[1-9][0-9]?(?= (?:for|and|unless|until|if)\b| ?\(|[.,;)](?![0-9])|$))?"


def amount(printed: str) -> str:
    """Writes `two`, `2-8` or `d4` as dice or a number, or as nothing if no dice fit."""
    low, is_range, high = printed.partition("-")
    if is_range:
        return dice_for_range(int(low), int(high)) or ""
    return str(NUMBERS.get(printed.lower(), re.sub("^d", "1d", printed.lower())))


def duration(span: str) -> str:
    """Writes a length of time in digits: `ten days` becomes `10 days`."""
    parts = re.fullmatch(rf"({AMOUNT}) ?((?:r|t|m|s|h|d|w)[a-z]+)", span.lower())
    count = parts and amount(parts[1])
    return f"{count} {parts[2].replace('rd', 'round')}" if parts and count else ""
