"""Sorts a room's lines: words to read aloud, stat blocks, labelled lines and notes."""

from msgspec import Struct, field

from bot.engine.parsing.room_numbers import LIKE_A_ROOM
from bot.engine.parsing.rooms.aloud import lines_to_read, paragraphs_of
from bot.engine.parsing.rooms.blocks import STATS, block_spans
from bot.engine.parsing.rooms.headings import like_headings
from bot.engine.parsing.rooms.labels import Label, labels_of
from bot.engine.parsing.rooms.markdown import (
    NO_BULLET,
    Line,
    after_struck,
    comments_in,
    lines_of,
    plain,
    with_bullet,
)
from bot.engine.parsing.rooms.provisos import under_provisos
from bot.engine.parsing.rooms.tables import with_tables_labelled
from bot.engine.parsing.rooms.words import says_none


class Parts(Struct):
    """A room's lines, sorted by their use.

    `notes` has every line that is not read aloud, and `prose` those that are not played either.
    """

    aloud: list[str] = field(default_factory=list)  # paragraphs
    notes: list[str] = field(default_factory=list)
    blocks: list[str] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)  # quotes that may not be for the players
    uncertain: list[str] = field(default_factory=list)  # monsters and treasure under a proviso
    like_rooms: list[str] = field(default_factory=list)  # such as `2. CRYPT: Four skeletons…`
    after_struck: tuple[str, ...] = ()  # words that may say what became of something


def parts_of(text: str) -> Parts:
    parts, lines = Parts(after_struck=after_struck(text)), lines_of(text)
    aloud = lines_to_read(lines, parts.withheld)
    parts.aloud = paragraphs_of(lines, aloud)
    rest = [Line() if at in aloud else line for at, line in enumerate(lines)]
    parts.notes = [with_bullet(line) for line in rest if line.text]
    uncertain = under_provisos(rest)
    for start, stop in list(block_spans(rest)):
        block = "\n".join(line.source for line in rest[start:stop])
        (parts.uncertain if stop - 1 in uncertain else parts.blocks).append(block)
        rest[start:stop] = [Line()] * (stop - start)
    rest = with_tables_labelled(rest)
    _sort_labels(rest, uncertain, parts)
    prose = set(parts.prose)
    # A proviso's heading is named through what lies under it, and a block may follow a number.
    notes = {at for at, line in enumerate(rest) if line.text in prose and at + 1 not in uncertain}
    notes |= {at for at, line in enumerate(lines) if LIKE_A_ROOM.match(plain(line.source))}
    parts.like_rooms = list(like_headings(lines, notes, aloud))
    comments = comments_in(text)
    parts.notes += comments
    parts.prose += comments
    return parts


def _sort_labels(lines: list[Line], uncertain: set[int], parts: Parts) -> None:
    at = 0
    while at < len(lines):
        line, at = lines[at], at + 1
        labels = [each for each in labels_of(line) if each.kind not in ("note", "aloud")]
        if not labels:
            parts.prose += [line.text] if line.text else []
            continue
        *earlier, label = labels
        values = [label.value] if label.value else []
        stop = _end_of_label(lines, at, label)
        for above, below in zip(lines[at - 1 : stop], lines[at:stop], strict=False):
            if values and _wraps(above, below):
                values[-1] += f" {below.text}"
            elif below.text:
                values.append(below.text)
        if label.kind == "trap" and not label.lists and values:
            values = ["; ".join(values)]
        depends = label.depends or not uncertain.isdisjoint(range(at - 1, stop))
        for each in (*earlier, *(Label(label.kind, value) for value in values)):
            # A trap waits for its own button, whatever it depends on.
            if (depends or each.depends) and each.kind in ("monsters", "treasure"):
                parts.uncertain.append(each.value)
            else:
                parts.labels.append(each)
        at = stop


def _wraps(above: Line, below: Line) -> bool:
    """Whether the line goes on with the sentence above it."""
    if not (above.text and below.text) or below.indent != NO_BULLET or above.heading:
        return False
    is_in_brackets = above.text.count("(") > above.text.count(")")
    is_open = is_in_brackets or above.text.endswith((",", ";", " and"))
    return is_open or (below.text[0].islower() and not above.text.endswith((".", ":")))


def _end_of_label(lines: list[Line], start: int, label: Label) -> int:
    """The end of what belongs to the label on the line before `start`."""
    head, first = lines[start - 1], None
    for at in range(start, len(lines)):
        line, above = lines[at], lines[at - 1]
        if line.heading or labels_of(line) or (head.callout and not line.quoted):
            return at
        if not line.text or head.heading or (line.quoted and head.callout) or _wraps(above, line):
            continue
        if label.value:
            belongs = label.kind == "trap" and line.indent > head.indent and bool(above.text)
        else:
            belongs = first is None or NO_BULLET < first.indent <= line.indent
        if not belongs:
            return at
        first = first or line
    return len(lines)


def block_texts(parts: Parts) -> list[str]:
    return [*parts.blocks, *filter(STATS.search, values_of(parts, "monsters"))]


def values_of(parts: Parts, kind: str) -> list[str]:
    values = (label.value for label in parts.labels if label.kind == kind)
    return [value for value in values if value and not says_none(value)]
