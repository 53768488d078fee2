"""Reads a block's movement as feet in a round, whichever measure its game prints."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.parsing.lengths import FEET, YARDS
from bot.engine.parsing.statblock.formats import WORDS, Pace, any_of

_INCHES = ('"', "”", "″", "''", "’’")
_UNIT = rf"(?: ?(?:{'|'.join(_INCHES)}|{FEET}))"
_RATE = re.compile(
    r"(?:\b(?P<before>[a-z]+):? ?)?(?<![0-9])"
    rf"(?P<rate>[0-9]{{1,3}})(?![0-9])(?P<unit>{_UNIT})?"
    rf"(?: ?\((?P<inner>[0-9]{{1,3}}){_UNIT}?\))?"
    r"(?: ?\(?(?:when )?(?P<after>[a-z]+)\b(?!:? ?[0-9]))?"
)
_ONLY_IN_BRACKETS = re.compile(rf"\(([0-9]{{1,3}}){_UNIT}\)")
_UNCLEAR = re.compile(
    rf"^[0-9]+{_UNIT}?(?: or | to | ?- ?)[0-9]|^[^(]*[0-9](?:d[0-9]| ?(?:m\b|met\w+|{YARDS}))"
)
_IN_WORDS = re.compile(any_of(sorted(WORDS.distances, key=len, reverse=True)))
_STILL = re.compile(r"(?:none|nil|immobile)\b")
_FLYING, _SWIMMING = (re.compile(WORDS.gaits[each]) for each in ("flying", "swimming"))
_CRAWL = 10  # a swimmer that walks no faster keeps to the water
_WIDEST_TURN = 30
_MOST_INCHES = 24  # of a rate with no unit, where it may as well be in feet


class Movement(Struct, frozen=True):
    """A speed in feet a round.

    It `is_plain` if it is printed just so, with no conversion or choice. It `needs_pace` if it
    would differ in a game whose rates are for a turn.
    """

    feet: int
    is_plain: bool = True
    read: str = ""  # what it prints of its first rate, if that was taken
    needs_pace: bool = False


def read_movement(printed: str, pace: Pace, counts_inches: bool) -> Movement | None:
    """The walking speed, or a faster flying one, or the swimming one of what can barely walk."""
    text = printed.lower()
    if _STILL.match(text):
        return Movement(0, read="immobile")
    if only := _ONLY_IN_BRACKETS.fullmatch(text):
        return Movement(int(only[1]), read=text)
    if said := _IN_WORDS.match(text):
        return Movement(WORDS.distances[said[0]], is_plain=False, read=said[0])
    rates = list(_RATE.finditer(text))
    if not rates or rates[0].start() > 1 or _UNCLEAR.search(text):
        return None
    figures = " ".join(filter(None, rates[0].group("rate", "inner")))
    first = replace(_in_a_round(rates[0], pace, counts_inches), read=figures)
    gaits = [_FLYING, _SWIMMING] if first.feet <= _CRAWL else [_FLYING]
    others = (
        _in_a_round(rate, pace, counts_inches).feet
        for rate in rates[1:]
        if any(gait.fullmatch(rate[word] or "") for gait in gaits for word in ("before", "after"))
    )
    fastest = max(others, default=0)
    return Movement(fastest, is_plain=False) if fastest > first.feet else first


def _in_a_round(printed: re.Match[str], pace: Pace, counts_inches: bool) -> Movement:
    """Converts one rate to feet a round. `120' (40')`, `120'` a turn and `12"` are all 40."""
    rate, inner = int(printed["rate"]), int(printed["inner"] or 0)
    unit = (printed["unit"] or "").strip()
    is_for_a_turn = pace == "turn" or (not pace and rate % 3 == 0)
    # Where rates are for a round, a figure in brackets is the room that it needs to turn.
    is_room = inner <= _WIDEST_TURN and not (rate == 3 * inner and rate >= 90)
    if inner and not (pace == "round" and is_room):
        return Movement(inner, is_plain=rate == 3 * inner and unit not in _INCHES)
    is_bare = not unit and (counts_inches or (pace != "round" and rate <= _MOST_INCHES))
    if is_bare or unit in _INCHES:
        return Movement(round(rate * 10 / 3), is_plain=not rate)
    if is_for_a_turn:
        return Movement(round(rate / 3), is_plain=not rate)
    return Movement(rate, is_plain=not rate or bool(unit), needs_pace=rate % 3 == 0)
