"""Reads hit dice and hit points, whichever of them a block prints."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.parsing.numerals import dice_for_range
from bot.engine.parsing.statblock.numbers import save_as, split_aside, split_remark
from bot.engine.refusal import quoted

_HIT_DIE = 8
_PART_OF_A_DIE = {"½": "1d4", "1/2": "1d4", "0.5": "1d4", "¼": "1d2", "1/4": "1d2"}
_UNIT = r"(?:hps?|(?:hit )?points?)"
_DICE = re.compile(
    r"(?P<count>[1-9][0-9]{0,3})(?:d(?P<sides>[1-9][0-9]{0,2}))?"
    r"(?:\+(?P<extra>[1-9]?d[1-9][0-9]?|[1-9]-[0-9]{1,2}))?(?P<bonus>[-+][0-9]{1,4})?"
)
_POINTS = re.compile(rf"(?:hp:? ?)?([0-9]{{1,5}}) ?{_UNIT}?(?: each)?")
_LISTED = r"([1-9][0-9]{0,2})(?: ?[×x] ?([1-9][0-9]{0,2}))?"
_LISTED_POINTS = re.compile(rf"(?:hp:? ?)?{_LISTED}(?:(?:,? and|,) ?{_LISTED})* ?{_UNIT}?")
_MOST_UNCOUNTED = 20
_LOOSE_POINTS = re.compile(rf",? ?\[([^\[\]]+)\]$|,? ([0-9]{{1,5}} ?{_UNIT})(?: each)?$")


class Health(Struct, frozen=True):
    """Dice to roll for hit points, the points themselves, and how many hit dice that is."""

    dice: str
    hp: int
    level: int | None
    bonus: int | None = None
    left_out: tuple[str, ...] = ()
    each: tuple[int, ...] = ()  # where the points of several monsters are listed
    is_average: bool = False  # no hit points are printed


def read_health(hit_dice: str, hit_points: str, number: int) -> Health | None:
    """Reads the two fields for a group of `number` monsters, which is 0 if it is not known.

    The result's `bonus` is the attack bonus that Basic Fantasy prints there, as in `9 (+8)`.
    """
    dice, aside = split_hit_dice(hit_dice)
    health = _from_hit_dice(dice)
    if not health:
        return _without_dice(hit_dice, hit_points, number)
    if bonus := re.fullmatch(r"(?:ab )?(\+[0-9]{1,2})", aside):
        health, aside = replace(health, bonus=int(bonus[1])), ""
    if not (printed := hit_points or aside):
        return health
    # A bare number beside the hit dice could be anything.
    are_points = bool(hit_points) or "h" in aside
    if are_points and (points := _from_hit_points(printed.lower())):
        return replace(health, hp=points.hp, is_average=points.is_average)
    if (are_points or number) and (each := _listed_points(printed, number)):
        return replace(health, hp=each[0], each=each, is_average=False)
    first, remark = split_remark(hit_points)
    if re.fullmatch("[0-9]{1,4}", first) and re.match("[A-Z][a-z]", remark):
        said = (f"Ignored {quoted(remark)} after the hit points.",)
        return replace(health, hp=max(int(first), 1), left_out=said, is_average=False)
    return replace(health, left_out=(f"Used average hit points, and ignored {quoted(printed)}.",))


def _without_dice(hit_dice: str, hit_points: str, number: int) -> Health | None:
    """Reads hit points with no dice. A class in their place, as in `HD F4`, gives the level."""
    each = _listed_points(hit_points, number)
    alone = Health(str(each[0]), each[0], None, each=each) if each else None
    health = alone or _from_hit_points(hit_points.lower())
    if not health or not hit_dice:
        return health
    if of_a_class := save_as(hit_dice):
        return replace(health, level=of_a_class[1])
    return replace(health, left_out=(f"Could not read the hit dice {quoted(hit_dice)}.",))


def _listed_points(printed: str, number: int) -> tuple[int, ...]:
    """The points of `hp 9, 8, 5`, if they fit the number of monsters or none is given.

    `2x5` is two with 5, unless only five with 2 makes up the number.
    """
    if not _LISTED_POINTS.fullmatch(printed.lower()):
        return ()
    listed = [[int(n) for n in pair if n] for pair in re.findall(_LISTED, printed.lower())]
    for ordered in (listed, [pair[::-1] for pair in listed]):
        each = tuple(hp for *times, hp in ordered for _ in range(times[0] if times else 1))
        if len(each) == number if number else 1 < len(each) <= _MOST_UNCOUNTED:
            return each if len(each) > 1 else ()
    return ()


def split_hit_dice(printed: str) -> tuple[str, str]:
    """The dice, and what is printed beside them: `2 (9hp)`, `2 [9hp]` or `2, 9hp`."""
    printed = printed.lower()
    loose = _LOOSE_POINTS.search(printed)
    if loose and re.search(r"[0-9½]$", printed[: loose.start()]):
        return printed[: loose.start()], loose[1] or loose[2]
    return split_aside(printed)


def _from_hit_dice(printed: str) -> Health | None:
    printed = re.sub(r" ?([-+/]) ?", r"\1", printed).removesuffix(" hd")
    if printed in _PART_OF_A_DIE:
        return _below_a_die(_rolled(_PART_OF_A_DIE[printed]))
    amount, in_points = re.subn(rf" ?{_UNIT}$", "", printed)
    if in_points and not re.match(r"[0-9]+\+", amount):
        return _below_a_die(_from_hit_points(amount))
    return _rolled(amount)


def _below_a_die(health: Health | None) -> Health | None:
    """Sets the level to 0 for points that are less than a hit die's, and otherwise to unknown."""
    return health and replace(health, level=0 if health.hp <= _HIT_DIE // 2 else None)


def _from_hit_points(printed: str) -> Health | None:
    """Reads hit points written as `18`, `4d8`, `1-4`, `18 (4d8)` or `4d8 (18)`."""
    halves = [re.sub(rf" ?{_UNIT}$", "", half) for half in split_aside(printed)]
    points = next(filter(None, map(_POINTS.fullmatch, halves)), None)
    dice = next(filter(None, (_rolled(_as_dice(half)) for half in halves)), None)
    if not points or not (dice or _POINTS.fullmatch(halves[0])):
        return dice
    hp = max(int(points[1]), 1)
    return replace(dice, hp=hp, is_average=False) if dice else Health(str(hp), hp, None)


def _as_dice(printed: str) -> str:
    printed = re.sub(r"^d", "1d", printed.replace(" ", ""))
    if span := re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", printed):
        return dice_for_range(int(span[1]), int(span[2])) or ""
    return printed if "d" in printed else ""


def _rolled(printed: str) -> Health | None:
    """Reads dice such as `3+1`, `2d6+2` or `8+1d4`. The points are their average, rounded down."""
    dice = _DICE.fullmatch(printed)
    if not dice:
        return None
    count, bonus = int(dice["count"]), int(dice["bonus"] or 0)
    formula = f"{count}d{dice['sides'] or _HIT_DIE}"
    if dice["extra"]:
        if not (extra := _as_dice(dice["extra"])):
            return None
        formula += f"+{extra}"
    formula += f"{bonus:+}" if bonus else ""
    average = max(_average(formula), 1)
    is_range = not dice["sides"] and -bonus > count
    if is_range or count > limits.DICE or average > limits.HIT_POINTS:
        return None
    return Health(formula, average, count, is_average=True)


def _average(formula: str) -> int:
    terms = re.findall(r"(-?[0-9]+)(?:d([0-9]+))?", formula)
    return sum(int(count) * (int(sides or 1) + 1) for count, sides in terms) // 2
