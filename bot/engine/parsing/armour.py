"""Armour class as the books print it. The engine counts only the ascending kind."""

import re

from bot.engine.model.book import BOTH_HALVES
from bot.engine.refusal import Refusal, quoted

LOWEST_BARE_ASCENDING = 10

_DASH = re.compile(r"[-‐‑‒–—―−] ?")
PRINTED_ARMOUR = re.compile(r"(-?[0-9]{1,2})? ?(?:\[ ?(-?[0-9]{1,2}) ?\])?")


def read_armour_class(text: str) -> int:
    """Ascending armour class, from `6 [13]`, `6 (13)`, `[13]`, `13` or `6`."""
    squared = text.replace("(", "[").replace(")", "]")
    printed = PRINTED_ARMOUR.fullmatch(_DASH.sub("-", " ".join(squared.split())))
    if not printed or not printed[0]:
        raise Refusal(f"{quoted(text)} is not an armour class. Type one such as 6 [13], or 13.")
    if printed[2] is None:
        bare = int(printed[1])
        return bare if bare >= LOWEST_BARE_ASCENDING else BOTH_HALVES - bare
    ascending = int(printed[2])
    if printed[1] is not None and int(printed[1]) + ascending != BOTH_HALVES:
        descending = int(printed[1])
        raise Refusal(
            f"The two halves of armour class {quoted(text)} disagree. Type "
            f"{descending} [{BOTH_HALVES - descending}] or {BOTH_HALVES - ascending} [{ascending}]."
        )
    return ascending
