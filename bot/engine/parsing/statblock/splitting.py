"""Cuts a list of attacks, damage or clauses into its items."""

import re

OR = re.compile(r"[,;]? or (?!by weapon)", re.IGNORECASE)
_BRACKET = re.compile(r"\([^()]*\)")


def split(text: str, separator: re.Pattern[str], *whole: re.Pattern[str]) -> list[str]:
    """Splits outside round brackets and `whole` phrases, which `separator` sees as underscores."""
    masked = text
    for phrase in (_BRACKET, *whole):
        masked = phrase.sub(lambda found: "_" * len(found[0]), masked)
    cuts = [0, *(at for cut in separator.finditer(masked) for at in cut.span()), len(text)]
    return [text[start:end].strip(" []") for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
