"""Numbers that are printed as words or as ranges, such as `six` or `2-8`."""

import re
from collections.abc import Mapping

from bot.engine.refusal import Refusal, quoted
from bot.engine.text import ONE_TO_TWELVE, fold

NUMBER_WORDS = {word: number for number, word in enumerate(ONE_TO_TWELVE, 1)}
_USUAL_DICE = (4, 6, 8, 10, 12, 20, 3, 100)


def dice_for_range(low: int, high: int) -> str | None:
    """The dice that give a range, such as 2d4 for 2-8 or 1d6+1 for 2-7, if any do."""
    if not 0 < low < high:
        return None
    if low == 1 or (high % low == 0 and high // low in _USUAL_DICE):
        return f"{low}d{high // low}"
    for count in range(1, low):
        steps, spare = divmod(high - low, count)
        if not spare and steps + 1 in _USUAL_DICE:
            return f"{count}d{steps + 1}+{low - count}"
    return None


def refuse_range(typed: str) -> None:
    """Refuses `2-8` where dice are wanted, since it would be read as a subtraction."""
    found = re.fullmatch(r"([0-9]{1,4})-([0-9]{1,4})(?: [a-z ]+)?", fold(typed))
    if found and (dice := dice_for_range(int(found[1]), int(found[2]))):
        raise Refusal(f"{quoted(typed)} looks like a range. Type its dice: {dice}.")


def in_figures(text: str, numbers: Mapping[str, int] = NUMBER_WORDS) -> str:
    """`3 rounds`, for `three rounds`. The text is folded."""
    first, _, rest = text.partition(" ")
    return f"{numbers[first]} {rest}" if rest and first in numbers else text
