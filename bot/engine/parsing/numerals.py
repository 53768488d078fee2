"""Numbers that are printed as words or as ranges, such as `six` or `2-8`."""

from bot.engine.text import ONE_TO_TWELVE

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
