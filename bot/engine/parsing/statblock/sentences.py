"""Cuts a rule into sentences, and tells whether anything is left of one that has been read."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from bot.engine.parsing.statblock.formats import WORDS
from bot.engine.parsing.statblock.numbers import dice_for_range
from bot.engine.parsing.statblock.tidying import BULLET, HEADING, SAME_TEXT
from bot.engine.refusal import listed
from bot.engine.text import ONE_TO_TWELVE

BRIEFLY = 32  # characters, which are enough to find a sentence by
AT_LENGTH = 120  # and those that are quoted of a likely rule
_MOST_IN_A_LINE = 12
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bvs)(?<!\be\.g)(?<!\bi\.e)(?<!\bNo)\.\)?(?:\s|$)")
# Any of these may end one thought and start another, though a rule is read across it.
_NEXT_PIECE = re.compile(r"\n|(?<=[.!?][\"”’'\]]) |(?<=[!?…]) |(?<=\bft\.) (?=[A-Z])")
_UNFINISHED = re.compile(r"(?:,|\b(?:a|an|and|as|at|by|for|from|in|of|on|or|the|to|vs\.?|with))$")
_WIDTH_OF_A_COLUMN = range(25, 131)
_MARKS = re.compile(f"[{HEADING}{BULLET}{SAME_TEXT}]")
NUMBERS = {word: number for number, word in enumerate(ONE_TO_TWELVE, 1)} | {"a": 1, "an": 1}
AMOUNT = (
    r"(?<![\w+-])(?:[0-9]{0,2}d[0-9]{1,3}(?:\+[0-9]{1,2})?|[0-9]{1,2}-[0-9]{1,2}|[0-9]{1,3}"
    rf"|{'|'.join(NUMBERS)})"
)
SPAN = rf"{AMOUNT} ?(?:round|rd|turn|minute|hour|day|week)s?\b"
_LOOSE_START = re.compile(r"\A(?:[\[)\].,;: \n]|\((?![^().\n]*\)))*")
_FILLER = frozenset(WORDS.filler)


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


def says_more(left: str) -> bool:
    """Whether what is left of a sentence has any word that could change a rule."""
    return not _FILLER.issuperset(re.findall(r"[^\W_]+", left.lower()))


def amount(printed: str) -> str:
    """Writes `two`, `2-8` or `d4` as dice or a number, or as nothing if no dice fit."""
    low, is_range, high = printed.partition("-")
    if is_range:
        return dice_for_range(int(low), int(high)) or ""
    return str(NUMBERS.get(printed.lower(), re.sub("^d", "1d", printed.lower())))


def duration(span: str) -> str:
    """Writes a length of time in digits: `ten days` becomes `10 days`."""
    parts = re.fullmatch(rf"({AMOUNT}) ?((?:r|t|m|h|d|w)[a-z]+)", span.lower())
    count = parts and amount(parts[1])
    return f"{count} {parts[2].replace('rd', 'round')}" if parts and count else ""
