"""Loads data/statblocks.toml: what each game calls the fields of a stat block."""

import re
from collections.abc import Iterable
from importlib.resources import files
from typing import Literal

from msgspec import Struct, toml

from bot.engine.model.abilities import Trigger

Pace = Literal["round", "turn", ""]


class Format(Struct, frozen=True, forbid_unknown_fields=True):
    """One family of stat blocks. The data file explains each key."""

    name: str
    labels: dict[str, list[str]]
    sign: str = ""
    armour: Literal["ascending", "descending", ""] = ""
    lacks: tuple[str, ...] = ()
    own_bonus: bool = False
    morale_is_2d6: bool = True
    action_dice: str = ""
    bonus_is_level: bool = False
    rewrites: tuple[tuple[str, str], ...] = ()
    rewrites_need_sign: bool = False
    pace: Pace = ""
    counts_inches: bool = False


class Words(Struct, frozen=True, forbid_unknown_fields=True):
    """The words that the reader knows inside a field."""

    abilities: list[str]
    damage_types: list[str]
    conditions: list[str]
    kinds: list[str]
    special_attacks: list[str]
    book_titles: list[str]
    filler: list[str]
    grammar: list[str]
    plain: list[str]
    missiles: list[str]
    long_limbs: list[str]
    in_no_name: list[str]
    scenes: list[str]
    classes: dict[str, list[str]]
    levelless: list[str]
    usual_weapon: str
    saves: dict[str, str]
    riders: dict[str, str]
    outcomes: dict[str, str]
    slow_deaths: dict[str, str]
    armour_marks: dict[str, tuple[str, ...]]
    natures: dict[str, str]
    hints: dict[str, str]
    powers: dict[str, str]
    spared: dict[str, str]
    harms: dict[str, str]
    moments: dict[Trigger, str]
    distances: dict[str, int]
    gaits: dict[str, str]


class _File(Struct, frozen=True, forbid_unknown_fields=True):
    """The whole data file."""

    formats: list[Format]
    words: Words


def one_of(words: Iterable[str]) -> str:
    """A pattern for any one of the words, which may be part of a longer one."""
    return f"(?:{'|'.join(map(re.escape, words))})"


def any_of(words: Iterable[str]) -> str:
    """A pattern for any one of the words as a whole word."""
    return rf"\b{one_of(words)}\b"


def _key(spelling: str) -> str:
    return re.sub(r"[\s.:]", "", spelling.lower())


def _pattern(spelling: str) -> str:
    pattern = re.escape(spelling.rstrip(".")).replace(r"\#\ ", r"\#\s?").replace(r"\.\ ", r"\.\s?")
    pattern = pattern.replace("/", r"\s?/\s?")
    return pattern.replace(r"\ ", r"\s").replace(r"\.", r"\.?").replace(":", r"(?=[:\t])")


_FILE = toml.decode(files("data").joinpath("statblocks.toml").read_bytes(), type=_File)
FORMATS, WORDS = _FILE.formats, _FILE.words

_SPELLINGS = {
    spelling: field
    for each in FORMATS
    for field, spellings in each.labels.items()
    for spelling in spellings
}
_FIELDS = {_key(spelling): field for spelling, field in _SPELLINGS.items()}
_LONGEST_FIRST = "|".join(map(_pattern, sorted(_SPELLINGS, key=len, reverse=True)))
LABEL = re.compile(rf"(?<![\w#'’-])(?=[#%A-Za-z])(?ai:{_LONGEST_FIRST})(?!-?[^\W\d½¼]|['’])")


def field_of(label: re.Match[str]) -> str:
    return _FIELDS[_key(label[0])]


def format_of(block: str) -> Format:
    return next(each for each in FORMATS if re.search(each.sign, block, re.IGNORECASE))
