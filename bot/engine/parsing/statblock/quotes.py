"""Quotes a block's text in the report on what was read."""

import re
from collections.abc import Iterable, Iterator

from bot.engine.refusal import listed

BRIEFLY = 32  # characters, which are enough to find a sentence by
AT_LENGTH = 120  # and those that are quoted of a likely rule
_MOST_IN_A_LINE = 12
# Any of these may end one thought and start another, though a rule is read across it.
_NEXT_PIECE = re.compile(r"\n|(?<=[.!?][\"”’'\]]) |(?<=[!?…]) |(?<=\bft\.) (?=[A-Z])")


def pieces(sentence: str) -> list[str]:
    """Cuts a sentence into the parts that the report quotes one by one."""
    parts = (each.strip() for each in _NEXT_PIECE.split(sentence))
    clauses = (e for part in parts for e in (part.split("; ") if len(part) > AT_LENGTH else [part]))
    return [each for each in clauses if re.search(r"\w", each)]


def opening(text: str, most: int) -> str:
    """The start of the text in quotation marks, cut after a whole word."""
    text = " ".join(text.split())
    if len(text) > most + len("…"):
        text = (text[: most + 1].rpartition(" ")[0] or text[:most]).rstrip(",;:") + "…"
    return f"“{text}”"


def in_lines(lead: str, names: Iterable[str], end: str = ".") -> Iterator[str]:
    """Sentences that list all of the names, each short enough to read on a phone."""
    names = list(dict.fromkeys(names))
    for at in range(0, len(names), _MOST_IN_A_LINE):
        yield f"{lead} {listed(names[at : at + _MOST_IN_A_LINE])}{end}"
