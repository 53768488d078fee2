"""An actor's numbers as they are typed: armour, hit points, initiative, and lists of scores."""

import re
from collections.abc import Iterator

from bot.engine import limits
from bot.engine.dice import Dice, parse
from bot.engine.model.book import Book
from bot.engine.parsing.ability_scores import with_scores_named
from bot.engine.parsing.amounts import read_now_and_most
from bot.engine.parsing.armour import read_armour_class
from bot.engine.parsing.typed import read_name, read_number, tidy
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold, without_stop

_ARMOUR_NOTE = re.compile(r"(?<=[0-9\]]) ?\([^0-9()]*\) *$")
_NUMBERED = re.compile(r"([^\W\d_][^\d,;:=+]*?)[ :=]*([+-]? ?[0-9]+)[+%]?[ ,;/]*")
_BETWEEN_NAMES = re.compile(r"[,;&/]| and | or ")
_DENIAL = re.compile(r"\b(?:no|not|non|except|but) ")
_LEVEL_WORD = r"(?:level|lvl|lev|lv|l)"
_LEVEL = re.compile(
    rf"(?i)(?:\b{_LEVEL_WORD}[\s.:]*)?(?<![0-9])([1-9][0-9]{{0,2}})(?:st|nd|rd|th)?\b"
    rf"(?:[\s-]*{_LEVEL_WORD}\b\.?)?"
)


def split_class_and_level(typed: str) -> tuple[str, int | None]:
    """`fighter 3` and `3rd level fighter` are a class and a level. Either may be missing."""
    if level := _LEVEL.search(typed):
        return typed.replace(level[0], "", 1).strip(" ,()"), int(level[1])
    return typed.strip(), None


def read_armour(book: Book, typed: str) -> int:
    """An ascending armour class. Words in brackets after it, as in `14 (leather)`, are a note."""
    typed = _ARMOUR_NOTE.sub("", without_stop(typed))
    if book.system.descending_armour:
        return read_armour_class(typed)
    return read_number(typed, book.system.armour)


def read_hit_points(dice: Dice, typed: str, least: int = 1) -> tuple[int, int | None]:
    """`14`, `2d8` or `7/14`: the hit points, and the maximum if one was given."""
    if pair := read_now_and_most(typed):
        now, most = pair
        if not (least <= now <= most <= limits.HIT_POINTS and most):
            raise _bad_hit_points(typed, least)
        return now, most
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", fold(typed).removesuffix("hp"))
    if text.startswith(("+", "-")):
        raise Refusal("hp is the new total. To add or take some, use /heal or /damage.")
    formula = parse(text)
    total = formula.roll(dice).total
    total = max(1, total) if formula.random else total
    if formula.label or not least <= total <= limits.HIT_POINTS:
        raise _bad_hit_points(typed, least)
    return total, None


def _bad_hit_points(typed: str, least: int) -> Refusal:
    return Refusal(
        f"Hit points are {least} to {limits.HIT_POINTS:,}, typed like 14, 2d8 or 7/14 "
        f"(now/most), not {quoted(typed)}."
    )


def read_initiative(typed: str) -> tuple[int, bool]:
    """The number, and whether it is fixed: `+2` is added to each roll, and `20` takes its place."""
    number = read_number(typed, "Initiative")
    return number, number > 0 and "+" not in fold(typed)


def read_names(typed: str, what: str) -> list[str]:
    """Names parted by commas or `and`."""
    text = re.sub(r"\bnon[ -]magic(?:al)?\b", "nonmagical", fold(tidy(typed, what, 1000)))
    parts = map(without_stop, _BETWEEN_NAMES.split(text))
    names = list(dict.fromkeys(read_name(part) for part in parts if part.strip()))
    if denied := next(filter(_DENIAL.search, names), None):
        raise Refusal(f"{what} cannot hold {quoted(denied)}. Type all those that apply, or none.")
    if len(names) > limits.SKILLS:
        raise Refusal(f"{what} holds {limits.SKILLS} at most.")
    return names


def read_named_numbers(book: Book, typed: str) -> Iterator[tuple[str, str]]:
    """Each name with its number as typed, from `D12 W13, STR 13, Agility +3`."""
    text = with_scores_named(book, without_stop(typed)).removeprefix("sv ")
    while text:
        pair = _NUMBERED.match(text)
        if not pair:
            raise Refusal(
                f"I could not read {quoted(text)}. Type each name with its number, like "
                "D12 W13 P14 B15 S16, STR 13, morale 7 or Agility +3."
            )
        yield pair[1], pair[2]
        text = text[pair.end() :]
