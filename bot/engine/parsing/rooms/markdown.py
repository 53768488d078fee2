"""Markdown as lines of plain text, each with the markup that it stood in.

A key goes line by line. CommonMark would take `Monsters:` beneath a quote as more of the quote,
which would then be read aloud.
"""

import html
import re
from collections.abc import Iterator

from msgspec import Struct

from bot.engine import limits
from bot.engine.text import one_line

NO_BULLET = -1
_COMMENT = re.compile(r"(?s)<!--(?:(?!<!--).)*?-->|%%.*?%%")
_FENCE = re.compile(r"\s*(```|~~~)[`~]*\s*([^`]*)")
_QUOTE = re.compile(r"\s*(?:[-*+] )?(?:>[ \t]?)+")
_CALLOUT = re.compile(r"\s*\[!([^\]]{1,40})\][-+]?")
_HEADING = re.compile(r" {0,3}(#{1,6})(?:\s+|(?<=##)(?=\w)|(?=[0-9]+[a-z]?[.):]?(?: |$)))")
_BULLET = re.compile(r"(\s*)(?:[-*+]\s|[•▶►▪‣]|[0-9]{1,2}[.)]\s)\s*(?:\[[ xX]\] )?")
_RULE = re.compile(r"[-=_*|: \t]{3,}")
_UNDERLINE = re.compile(r"(=|-)\1{2,}\s*")
_BOLD_LEAD = re.compile(r"[^\w*]{0,6}(\*{2,3}|_{2,3})([^*_]{1,100})[*_]{2,3}")
_LINKS = [
    (re.compile(pattern), shown)
    for pattern, shown in (
        (r"!\[\[[^\[\]]{0,200}\.(?:png|jpe?g|webp|gif|svg|pdf)[^\[\]]{0,40}\]\]", ""),
        (r"!\[[^\[\]]{0,200}\]\([^()]{0,500}\)", ""),
        (r"!?\[\[[^\[\]|]{0,200}\|([^\[\]]{1,200})\]\]", r"\1"),
        (r"!?\[\[(?:[^\[\]]{0,200}[/#])?([^\[\]/#]{1,200})\]\]", r"\1"),
        (r"\[([^\[\]]{1,200})\]\((?:[^()]|\([^()]{0,40}\)){0,500}\)", r"\1"),
        (r"~~[^~]{1,500}~~,?", ""),
        (r"(?i)</?(?:b|i|u|em|strong|span|div|p|a|mark|small|font)\b[^<>]{0,200}>", ""),
        (r"(?i)</?(?:aside|details|summary|section|center|sub|sup|img)\b[^<>]{0,500}>", ""),
        (r"(?i)<[bh]r ?/?>", " "),
    )
]
# An asterisk after a digit that closes no emphasis counts a monster's special abilities.
_EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3}|==|`)(?=[^\s*_])(.{1,300}?)(?<![\s\\])\1")
_STRAY_MARKS = re.compile(r"^[*_]{1,3}(?=[^\W\d])|(?<![0-9*\\])[*_]{1,3}$| \^[\w-]{1,30}$")
_AFTER_STRUCK = re.compile(r"~~[^~\n]{0,499}[^~\n,;]~~ *(?!and |plus )([^~\n,;.0-9]{1,80})")
_ESCAPE = re.compile(r"\\([^\w\s]|_|$)")


class Line(Struct, gc=False):
    """One line. A blank line, a rule and a comment have no `text`."""

    text: str = ""
    source: str = ""  # with its emphasis, bullet and heading marks, for the stat block reader
    heading: int = 0  # its level
    indent: int = NO_BULLET  # of its bullet
    lead: str = ""  # the words in bold that it starts with
    quoted: bool = False
    nested: bool = False  # in a quote inside a quote
    callout: str = ""  # the kind of callout that it opens


def lines_of(text: str) -> list[Line]:
    """A Line for each of the text's lines, so that the two can be counted alike."""
    shown = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    lines = list(_lines(shown.split("\n")))
    for above, line, below in zip([Line(), *lines], lines, lines[1:], strict=False):
        stands_alone = not (above.text or line.quoted or re.search(r"^[-*+|] |:|\.$", line.source))
        if line.text and stands_alone and _UNDERLINE.fullmatch(below.source):
            line.heading, line.text = 1 if "=" in below.source else 2, plain(line.source)
    level = 0  # `#4 Larder` was typed in haste, so it stands level with the room before it
    for line in (each for each in lines if each.heading and each.text[:1].isdigit()):
        line.heading = level = level if level and re.match("#[0-9]", line.source) else line.heading
    return lines


def comments_in(text: str) -> list[str]:
    """The lines of the comments, which `lines_of` leaves out."""
    inner = (re.sub(r"^(?:<!--|%%)|(?:-->|%%)$", "", each) for each in _COMMENT.findall(text))
    return [shown for each in inner for line in each.split("\n") if (shown := _line(line).text)]


def after_struck(text: str) -> tuple[str, ...]:
    """The words that follow straight on struck-out ones, such as `sold for`."""
    return tuple(filter(None, (_line(each).text for each in _AFTER_STRUCK.findall(text))))


def _lines(raws: list[str]) -> Iterator[Line]:
    """A fenced block's lines have no headings, and one such as `ad-quote` is a callout."""
    fence, is_callout = "", False
    for raw in raws:
        marks = _FENCE.fullmatch(raw)
        if marks and fence in ("", marks[1]):
            fence = "" if fence else marks[1]
            is_callout = bool(fence) and marks[2].startswith("ad-")
            yield Line(quoted=True, callout=marks[2][3:].strip()) if is_callout else Line()
        else:
            line = _line(f"> {raw}" if is_callout else raw)
            line.heading = 0 if fence else line.heading
            yield line


def _line(raw: str) -> Line:
    line, raw = Line(), raw[: limits.ROOM_TEXT]  # no room with a longer line is kept
    if quote := _QUOTE.match(raw):
        line.quoted, raw = True, raw[quote.end() :]
        line.nested = quote[0].count(">") > 1 and quote[0].strip() != ">>>"  # Discord's quote
        if callout := _CALLOUT.match(raw):
            line.callout, raw = callout[1], raw[callout.end() :]
    for link, shown in _LINKS:
        raw = link.sub(shown, raw)
    line.source = raw = html.unescape(raw).rstrip()
    if heading := _HEADING.match(raw):
        line.heading, raw = len(heading[1]), raw[heading.end() :].rstrip("# ")
    elif bullet := _BULLET.match(raw):
        line.indent, raw = len(bullet[1].expandtabs(4)), raw[bullet.end() :]
    if lead := _BOLD_LEAD.match(raw):
        line.lead = plain(lead[2])
    line.text = "" if _RULE.fullmatch(line.source) else plain(raw)
    return line


def plain(text: str) -> str:
    """The text without its emphasis, its escapes, or the bars at the ends of a table's row."""
    text = one_line(text)
    for _ in range(2):  # italics may lie inside bold
        text = _EMPHASIS.sub(r"\2", text)
    return _ESCAPE.sub(r"\1", _STRAY_MARKS.sub("", text)).strip("| ")


def with_bullet(line: Line) -> str:
    return line.text if line.indent == NO_BULLET else f"• {line.text}"
