"""Cuts a rule into sentences, and tells whether anything is left of one that has been read."""

import re
from itertools import pairwise

from bot.engine.parsing.statblock.tidying import BULLET, HEADING, SAME_TEXT

_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bvs)(?<!\be\.g)(?<!\bi\.e)(?<!\bNo)\.\)?(?:\s|$)")
_UNFINISHED = re.compile(r"(?:,|\b(?:a|an|and|as|at|by|for|from|in|of|on|or|the|to|vs\.?|with))$")
_WIDTH_OF_A_COLUMN = range(25, 131)
_MARKS = re.compile(f"[{HEADING}{BULLET}{SAME_TEXT}]")
_LOOSE_START = re.compile(r"\A(?:[\[)\].,;: \n]|\((?![^().\n]*\)))*")


def sentences(text: str) -> list[str]:
    cuts = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)]
    return [each for at, to in pairwise(cuts) if (each := text[at:to].strip())]


def wraps(line: str, following: str) -> bool:
    """Whether a sentence plainly runs on from the one line to the other."""
    is_full = len(line) in _WIDTH_OF_A_COLUMN and line[-1] not in ".!?"
    return bool(_UNFINISHED.search(line)) or (is_full and following[:1].islower())


def column_of(lines: list[str]) -> int:
    """The width at which the lines are wrapped, or 0 if they are not."""
    full = [len(a) for a, b in pairwise(lines) if b[:1].islower() and wraps(a, b)]
    return max(full, default=0)


def unwrapped(text: str) -> str:
    """The text with wrapped lines joined, and a line break only where something new may start."""
    marked = _MARKS.sub("\n", text).split("\n")
    lines = [words for line in marked if (words := " ".join(line.split()))]
    ends = (" " if wraps(*pair) else "\n" for pair in pairwise([*lines, ""]))
    return _LOOSE_START.sub("", "".join(a + end for a, end in zip(lines, ends, strict=True)))
