"""Cuts a list of attacks, damage or clauses into its items."""

import re

from bot.engine.parsing.brackets import cut

OR = re.compile(r"[,;]? or (?!by weapon)", re.IGNORECASE)
_BRACKET = re.compile(r"\([^()]*\)")


def split(text: str, separator: re.Pattern[str], *whole: re.Pattern[str]) -> list[str]:
    """Splits outside round brackets and `whole` phrases, which `separator` sees as underscores."""
    masked = text
    for phrase in (_BRACKET, *whole):
        masked = phrase.sub(lambda found: "_" * len(found[0]), masked)
    return [piece.strip(" []") for piece in cut(text, separator, masked)]
