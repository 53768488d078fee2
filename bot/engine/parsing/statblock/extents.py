"""Reads how far an attack or an ability carries, and the area that it covers."""

import re

from bot.engine.model.abilities import Area, Trigger
from bot.engine.parsing.lengths import FEET
from bot.engine.parsing.statblock.damage import read_typed_damage
from bot.engine.parsing.statblock.printed import Extent
from bot.engine.parsing.statblock.sentences import sentences

_UNIT = rf"(?:[- ]?{FEET})"
_FEET = rf"(?<![0-9,])([1-9][0-9]{{0,2}}){_UNIT}"
_END = "[1-9][0-9]{0,2}"
_BANDS = re.compile(
    rf"\branged?:? (?:up to |of )?((?:{_END}{_UNIT}? ?/ ?){{0,2}}{_END})(?![0-9d]|[a-z][0-9])"
    rf"|{_FEET} range|^up to {_FEET}\.?$",
    re.IGNORECASE,
)
_REACH = re.compile(rf"\breach {_FEET}", re.IGNORECASE)
_LINE = re.compile(r"\b(?:cone|line|cloud)\b")
_LONG = re.compile(rf"{_FEET}[- ](?:long|cone|line)\b")
_ACROSS = re.compile(rf"{_FEET}[- ](?:(radius)|diameter|cube)\b")
_WITHIN = re.compile(rf"within {_FEET}")
_LEAST_ACROSS = 5  # anything smaller is no area of creatures
_EMANATION = re.compile(rf"{_FEET}[- ]emanation")
_EVERYONE = re.compile(r"\b(?:each(?! of)|all|any|every|anyone)\b[^.]{0,90}?within [0-9]")
_PICKS = re.compile(r"'s choice|of its choice|\b(?:each|any) enemy|hostile")
_MOMENTS: dict[Trigger, re.Pattern[str]] = {
    "turn": re.compile(r"^at the (?:start|end) of each of (?:its|the [\w -]+'s) turns, "),
    "tick": re.compile(r"\b(?:starts|ends) its turn (?:within|in)\b|\b(?:per|each) round\b"),
}
_TAKES = re.compile(r"\b(?:takes?|suffers?) (?=[0-9])")
_PLAIN_DICE = re.compile(r"([0-9]{1,2}d[0-9]{1,2}) damage")


def read_bands(text: str) -> tuple[int, ...]:
    """The ends of the bands in `range 80/320 ft.` or `180' range`."""
    found = _BANDS.search(text)
    printed = next(filter(None, found.groups())) if found else ""
    return tuple(sorted(set(map(int, re.findall("[0-9]+", printed)))))


def read_reach(text: str) -> int:
    found = _REACH.search(text)
    return int(found[1]) if found else 0


def read_extent(text: str) -> Extent:
    """An ability's range and area. Lengths after its save belong to what follows from that."""
    said = sentences(text)
    last = next((n for n, each in enumerate(said) if re.search(r"(?i)\bsav(?:e|ing)\b", each)), 1)
    opening = " ".join(said[: last + 1]).lower().replace("’", "'")
    within = _WITHIN.search(opening)
    carries = int(within[1]) if within else max(read_bands(opening), default=0)
    if _LINE.search(opening) and (long := _LONG.search(opening)):
        return Extent(area=Area(shape="line", feet=int(long[1])))
    if (across := _across(opening)) >= _LEAST_ACROSS:
        if carries and ("a point" in opening or not _EVERYONE.search(opening)):
            return Extent(carries, Area(shape="burst", feet=across))
        return Extent(area=Area(shape="aura", feet=across // 2))
    if around := _EMANATION.search(opening) or (_EVERYONE.search(opening) and within):
        return _aura(opening, int(around[1]))
    return Extent(carries)


def _across(text: str) -> int:
    if size := _ACROSS.search(text):
        return int(size[1]) * (2 if size[2] else 1)
    # `A point within 500 feet`, and then `each creature within 10 feet` of that.
    lengths = _WITHIN.findall(text.partition("a point")[2])
    return 2 * int(lengths[1]) if len(lengths) > 1 else 0


def _aura(text: str, feet: int) -> Extent:
    """An aura of that radius. One that goes off by itself spares its owner's side."""
    moment = next((when for when, words in _MOMENTS.items() if words.search(text)), None)
    spares = moment or _PICKS.search(text)
    area = Area(shape="aura", feet=feet, catches="enemies" if spares else "everyone")
    takes = _TAKES.search(text)
    rest = text[takes.end() :] if takes else ""
    plain = _PLAIN_DICE.match(rest)
    damage = plain[1] if plain else read_typed_damage(rest)[0] if rest else ""
    return Extent(0, area, moment, damage or "")
