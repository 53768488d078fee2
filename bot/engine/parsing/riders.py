"""What a hit brings besides its damage, as people type it: `poison`, `save vs Breath or Prone`."""

import re

from msgspec.structs import replace

from bot.engine.model.abilities import DamageStep, Give, Kill, SaveStep, Steps
from bot.engine.model.book import Book
from bot.engine.parsing.amounts import read_amount
from bot.engine.parsing.durations import read_duration
from bot.engine.parsing.entries import condition_list, condition_named
from bot.engine.parsing.skills import find_skill
from bot.engine.refusal import Refusal
from bot.engine.text import fold

_SAVE = re.compile(
    r"(?:dc (?P<dc>[0-9]{1,3}) )?(?P<skill>.+?)(?: (?:dc )?(?P<vs>[0-9]{1,3}))?"
    r"(?: (?:at )?(?P<bonus>[-+][0-9]{1,2}))? or (?:(?:be|become|take|suffer) )?(?P<penalty>.+)"
)
# A number that a unit follows, as in `confused 1 minute`, is a duration.
_LEVEL = re.compile(r"(?:level )?([1-9][0-9]{0,2})(?: (for .+|d?[0-9].*))?")
NEXT_RIDER = re.compile(r"(?i) ?(?:\+|\bplus\b) ?(?!d[0-9%])(?=[^\W\d])")


def read_rider(book: Book, typed: str, several: bool = False) -> Steps | None:
    """The steps that the words stand for, or None if they cannot be read.

    With `several`, conditions may be joined by "and". That is not safe for a stat block's prose,
    where the second may depend on the first.
    """
    given = _conditions if several else _condition
    text = fold(typed).strip(" .")
    if text in book.riders:
        return book.riders[text]
    save = _SAVE.fullmatch(text)
    if not save:
        return given(book, text)
    skill = find_skill(book, save["skill"], "save")
    penalty = given(book, save["penalty"]) or _harm(save["penalty"])
    if not (skill and penalty):
        return None
    vs = save["dc"] or save["vs"]
    tags = tuple(word for word in save["skill"].split() if word in book.system.damage_types)
    bonus = int(save["bonus"] or 0)
    return (
        SaveStep(skill=skill, vs=int(vs) if vs else None, bonus=bonus, tags=tags, on_fail=penalty),
    )


def _harm(text: str) -> Steps | None:
    if text in ("die", "dies", "death"):
        return (Kill(),)
    try:
        return (DamageStep(amount=read_amount(text).text),)
    except Refusal:
        return None


def _conditions(book: Book, text: str) -> tuple[Give, ...] | None:
    """Reads `blinded and dulled for 2 rounds`. Any with no duration takes the last one's.

    A condition that ends by standing up has no part in a duration that is shared.
    """
    parts = [_condition(book, part) for part in condition_list(book, text)]
    if not all(parts):
        return _condition(book, text)
    gives = [step for part in parts for step in part or ()]
    shared = gives[-1].duration
    if any(not (each.duration or _ends_by_standing(book, each)) for each in gives):
        gives[-1] = replace(gives[-1], duration="")
    return tuple(
        each if each.duration or _ends_by_standing(book, each) else replace(each, duration=shared)
        for each in gives
    )


def _ends_by_standing(book: Book, give: Give) -> bool:
    return "stood" in book.rule_of(condition_named(book, give.condition)).ends_when


def _condition(book: Book, text: str) -> tuple[Give, ...] | None:
    """Reads `prone`, `paralysed for 2d4 turns`, or with a level `poisoned 2 for 1 minute`."""
    words = text.removeprefix("knocked ").split()
    for length in range(len(words), 0, -1):
        active, duration = book.find_condition(" ".join(words[:length])), " ".join(words[length:])
        if not active:
            continue
        level = 1
        if book.rule_of(active).levelled and (parts := _LEVEL.fullmatch(duration)):
            level, duration = int(parts[1]), parts[2] or ""
        if is_duration(book, duration):
            return (Give(condition=active.name, duration=duration, level=level),)
    return None


def is_duration(book: Book, text: str) -> bool:
    try:
        return not text or bool(read_duration(text, book.system))
    except Refusal:
        return False
