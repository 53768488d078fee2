"""Finds the stat blocks among a room's notes. The paste reader then reads them."""

import re
from collections.abc import Iterator

from bot.engine.parsing.rooms.labels import labels_of
from bot.engine.parsing.rooms.markdown import NO_BULLET, Line

# Hit points alone may stand beside a name from the bestiary.
STATS = re.compile(
    r"\b(?:AC|HD|THAC0|(?i:armou?r class|hit dice))\b|\b(?i:ac|hd)(?=:? ?[0-9])"
    r"|\b[0-9]+ HP, (?=.{0,30}[0-9] STR)"
)
_FIELD = re.compile(
    r"(?i)(?:ac|hd|hp|att?|#at|dmg?|mv|sv|ml|al|xp|na|tt|thac0|armou?r|hit|attacks?|damage|move"
    r"|movement|speed|sav(?:es?|ing)|morale|alignment|skills|senses|languages|challenge|cr|str"
    r"|condition|proficiency|no\.|special)\b"
)
_FURNITURE = re.compile(r"(?i)(?:\w+ )?(?:actions|reactions|traits|abilities)$")
_MOST_LINES_ABOVE = 8


def mentions_stats(line: Line) -> bool:
    return bool(STATS.search(line.text))


def block_spans(lines: list[Line]) -> Iterator[tuple[int, int]]:
    """The start and end of each block. It ends as soon as it may, so that no note joins it."""
    done = 0
    for at, line in enumerate(lines):
        stats = STATS.search(line.text) if at >= done and not labels_of(line) else None
        if not stats:
            continue
        is_named = stats.start() > 0 and not _FIELD.match(line.text) and "|" not in line.text
        start = at if is_named else _start(lines, at, done)
        done = _end_of_line(lines, at) if is_named else _end_of_paragraphs(lines, at)
        yield start, done


def _start(lines: list[Line], first_field: int, least: int) -> int:
    """The line with the block's name, or else a few lines up."""
    start = first_field
    while start > max(least, first_field - _MOST_LINES_ABOVE) and not labels_of(lines[start - 1]):
        start -= 1
        if _is_title(lines[start]):
            break
    return start


def _is_title(line: Line) -> bool:
    is_bold = bool(line.lead) and line.lead == line.text and not _FIELD.match(line.text)
    return bool(line.heading) or is_bold


def _end_of_line(lines: list[Line], first: int) -> int:
    """The end of a block that starts on its name's line, after any wrapped lines and abilities."""
    for at in range(first + 1, len(lines)):
        line = lines[at]
        wraps = line.indent == NO_BULLET and (line.text[:1].islower() or _FIELD.match(line.text))
        is_ability = line.source.lstrip().startswith(("▶", "►")) or (
            line.indent > lines[first].indent and line.lead and not mentions_stats(line)
        )
        if labels_of(line) or not (wraps or is_ability):
            return at
    return len(lines)


def _end_of_paragraphs(lines: list[Line], first: int) -> int:
    """The end of a block beneath its name: the first paragraph that does not look like its own."""
    for at in range(first + 1, len(lines)):
        line = lines[at]
        if not line.text or _FURNITURE.match(line.text):
            continue
        if labels_of(line) or _is_title(line):
            return at
        goes_on = line.lead or line.indent != NO_BULLET or "|" in line.source
        if not (lines[at - 1].text or goes_on or _FIELD.match(line.text)):
            return at
    return len(lines)
