"""Reads the fields that hold numbers. Each reader gives None for anything but one clear value."""

import re

from bot.engine import limits
from bot.engine.parsing.armour import BOTH_HALVES, read_armour_class
from bot.engine.refusal import Refusal

SAVES = ("death", "wands", "paralysis", "breath", "spells")

_HIT_DIE = 8
_PART_OF_A_DIE = {"½": "1d4", "1/2": "1d4", "0.5": "1d4", "¼": "1d2", "1/4": "1d2"}
_USUAL_DICE = (4, 6, 8, 10, 12, 20, 3, 100)
_DICE = re.compile(r"([1-9][0-9]{0,3})(?:d([1-9][0-9]{0,2}))?([-+][0-9]{1,4})?")
_POINTS = re.compile(r"(.+?) ?(?:hp|hit points?)", re.IGNORECASE)
_HIT_POINTS = re.compile(r"(?:hp:? ?)?([0-9]{1,5}) ?(?:hp|hit points?)?(?: each)?", re.IGNORECASE)
_THAC0 = re.compile(r"([0-9]{1,2})? ?(?:\[ ?([-+]?) ?([0-9]{1,2}) ?\])?")
_SAVES = re.compile(
    "[ ,;/]{0,3}".join(rf"{save[0]}(?:{save[1:]}?)?:? ?([0-9]{{1,2}})" for save in SAVES),
    re.IGNORECASE,
)


def split_aside(value: str) -> tuple[str, str]:
    """`7 (9 with a chief)` is a number and an aside."""
    main, _, aside = value.partition("(")
    if aside.endswith(")") and "(" not in aside:
        return main.strip(), aside[:-1].strip()
    return value, ""


def dice_for_range(low: int, high: int) -> str | None:
    """B/X prints 2d4 as 2-8, and 1d6+1 as 2-7."""
    if not 0 < low < high:
        return None
    if low == 1 or (high % low == 0 and high // low in _USUAL_DICE):
        return f"{low}d{high // low}"
    for count in range(1, low):
        steps, spare = divmod(high - low, count)
        if not spare and steps + 1 in _USUAL_DICE:
            return f"{count}d{steps + 1}+{low - count}"
    return None


def hit_dice(printed: str) -> tuple[str, int] | None:
    """The formula, and its average rounded down."""
    if points := _POINTS.fullmatch(printed):
        return _bare_points(points[1])
    printed = re.sub(r" ?([-+/]) ?", r"\1", printed.lower())
    dice = _DICE.fullmatch(_PART_OF_A_DIE.get(printed, printed))
    if not dice:
        return None
    count, sides, bonus = int(dice[1]), int(dice[2] or _HIT_DIE), int(dice[3] or 0)
    average = max(count * (sides + 1) // 2 + bonus, 1)
    is_range = not dice[2] and -bonus > count
    if is_range or count > limits.DICE or average > limits.HIT_POINTS:
        return None
    return f"{count}d{sides}{f'{bonus:+}' if bonus else ''}", average


def _bare_points(printed: str) -> tuple[str, int] | None:
    if re.fullmatch(r"[1-9][0-9]{0,4}", printed):
        return printed, int(printed)
    if span := re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", printed):
        printed = dice_for_range(int(span[1]), int(span[2])) or ""
    return hit_dice(printed) if _DICE.fullmatch(printed) and "d" in printed else None


def hit_points(printed: str) -> int | None:
    points = _HIT_POINTS.fullmatch(printed)
    return max(int(points[1]), 1) if points else None


def armour_class(printed: str) -> int | None:
    try:
        return read_armour_class(printed)
    except Refusal:
        return None


def bonus_from_thac0(printed: str) -> int | None:
    halves = _THAC0.fullmatch(printed)
    if not halves:
        return None
    bonuses = {BOTH_HALVES - int(halves[1])} if halves[1] else set()
    if halves[3]:
        bonuses.add(int(halves[2] + halves[3]))
    return bonuses.pop() if len(bonuses) == 1 else None


def attack_bonus(printed: str) -> int | None:
    return int(printed) if re.fullmatch(r"[-+]?[0-9]{1,2}", printed) else None


def saves(printed: str) -> dict[str, int] | None:
    numbers = _SAVES.fullmatch(printed)
    return dict(zip(SAVES, map(int, numbers.groups()), strict=True)) if numbers else None


def morale(printed: str) -> int | None:
    return int(printed) if re.fullmatch(r"[2-9]|1[0-2]", printed) else None
