"""Decides which of a room's lines are read aloud to the players."""

import re

from bot.engine.parsing.rooms.blocks import mentions_stats
from bot.engine.parsing.rooms.labels import label_in, labels_of
from bot.engine.parsing.rooms.markdown import (
    NO_BULLET,
    Line,
    with_bullet,
)

_TO_BE_READ = re.compile(r"(?i)read|aloud|box|quote|cite|descri|flavou?r|narrat")
_NOT_TO_BE_READ = re.compile(
    r"(?i)\b(?:not|never|don.t|gm|dm|referee|secret|spoiler|tactics|development|if|when|once)\b"
)
_FOR_LATER = re.compile(r"(?i)(?:if|once|after|should|when(?!.*\b(?:enter|arriv|approach)))\b.*:$")
_ASIDE = re.compile(r"\|\||^\W{0,3}\([^()]*\)\W{0,3}$")  # a spoiler, or a line in brackets


def paragraphs_of(lines: list[Line], aloud: set[int]) -> list[str]:
    """The lines to be read, with those that were only wrapped joined again."""
    paragraphs: list[list[str]] = []
    for at in sorted(aloud):
        if lines[at].text:
            if at - 1 not in aloud or not lines[at - 1].text or lines[at].indent != NO_BULLET:
                paragraphs.append([])
            paragraphs[-1].append(with_bullet(lines[at]))
    return list(map(" ".join, paragraphs))


def lines_to_read(lines: list[Line], withheld: list[str]) -> set[int]:
    """The indexes of the lines to read aloud, whose labels and callout titles it removes.

    Quotes that may be secret are added to `withheld`.
    """
    aloud: set[int] = set()
    for_later = under_heading = False
    at = 0
    while at < len(lines):
        line, stop = lines[at], at + 1
        labels = labels_of(line)
        says_read = bool(labels) and labels[0].kind == "aloud"
        if line.quoted:
            while stop < len(lines) and lines[stop].quoted and not lines[stop].callout:
                stop += 1
            if for_later or under_heading:
                withheld += _spoken(lines[at:stop])[:1]
            else:
                aloud.update(range(at, at + _read_of_quote(lines[at:stop], withheld)))
        elif says_read and (line.heading or not (for_later or under_heading)):
            line.text, under_heading, for_later = labels[0].value, False, False
            stop = _end_of_paragraph(lines, at)
            aloud.update(range(at, stop))
        elif line.text:
            for_later = bool(_FOR_LATER.match(line.text))
            under_heading = not _is_for_reading(line.text) if line.heading else under_heading
        at = stop
    return aloud


def _spoken(quote: list[Line]) -> list[str]:
    """The lines of a quote, unless it is plainly a stat block or has a label."""
    if any(mentions_stats(line) or labels_of(line) for line in quote):
        return []
    return [line.text for line in quote if line.text]


def _end_of_paragraph(lines: list[Line], at: int) -> int:
    """The end of the text of a `Read aloud` label: its own line, or else the paragraph below."""
    stop = at + 1
    if lines[at].text:
        return stop
    while stop < len(lines) and not (lines[stop].text or lines[stop].quoted):
        stop += 1
    while stop < len(lines) and (line := lines[stop]).text:
        if line.quoted or line.heading or labels_of(line) or mentions_stats(line):
            break
        stop += 1
    return stop


def _is_for_reading(words: str) -> bool:
    starts = (_TO_BE_READ.match(word) for word in re.findall(r"\w+", words))
    return any(starts) and not _NOT_TO_BE_READ.search(words)


def _read_of_quote(quote: list[Line], withheld: list[str]) -> int:
    """How many of a quote's lines are for the players: those before any label or spoiler."""
    first = quote[0]
    if first.callout:
        if not _is_for_reading(f"{first.callout} {first.text}"):
            kind = label_in(first.callout)
            if kind and kind.kind != "note" and not labels_of(first):
                first.text = f"{first.callout.capitalize()}: {first.text * (len(quote) == 1)}"
            elif not (labels_of(first) or _NOT_TO_BE_READ.search(f"{first.callout} {first.text}")):
                withheld += _spoken(quote[1:] or quote)[:1]
            return 0
        first.text = first.text if len(quote) == 1 else ""
    if any(map(mentions_stats, (line for line in quote if not labels_of(line)))):
        return 0
    for at, line in enumerate(quote):
        labels = labels_of(line)
        if labels and labels[0].kind == "aloud":
            line.text = labels[0].value
        elif labels:
            return at
        if line.text and (line.nested or _ASIDE.search(line.source)):
            withheld.append(line.text)
            return at
    return len(quote)
