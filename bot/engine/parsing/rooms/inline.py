"""Stat blocks in brackets in a sentence: `The chief (AC 5…) and 2 guards (AC 6…) sit here.`"""

import re

from msgspec import Struct

from bot.engine.parsing.brackets import masked, outside
from bot.engine.parsing.rooms.blocks import STATS
from bot.engine.parsing.rooms.counts import COUNT, in_digits
from bot.engine.parsing.rooms.markdown import plain

_SENTENCE_END = re.compile(r"[.!?][*_]* ")
_JOINER = re.compile(r"(?i)^\W*(?:(?:and|plus|with|led by|his|her|its|their) )*")
_TITLE = re.compile(r"[A-Z][\w'’-]*(?:,? (?:(?:of|the) )*[A-Z][\w'’-]*)*")
_COUNTED = re.compile(rf"(?i)(?<![\w-])(?<!\bof )(?:{COUNT})(?: ?[x×])? (?=[^\W\d])")


class Inline(Struct, frozen=True):
    """A text rewritten for the stat block reader, and the words `around` its blocks."""

    text: str
    around: str = ""


def set_apart(text: str) -> Inline:
    """Starts a paragraph at the count and name of each block that is in the first line."""
    line, _, below = text.partition("\n")
    mask = masked(line)
    brackets = [each for each in re.finditer("\0+", mask) if STATS.search(line, *each.span())]
    if not brackets or STATS.search(mask):
        return Inline(in_digits(text))
    paragraphs, around, done = [""], [], 0
    for bracket in brackets:
        ends = [end.end() for end in _SENTENCE_END.finditer(mask, done, bracket.start())]
        start = ends[-1] if ends else done
        if done and ends:
            paragraphs[-1] += line[done:start]
            around.append(line[done : ends[0]])
        words, name = _split_name(plain(line[start : bracket.start()]))
        paragraphs.append(f"{in_digits(name)} {line[slice(*bracket.span())]}")
        around.append(words)
        done = bracket.end()
    around.append(_SENTENCE_END.split(line[done:], maxsplit=1)[0])
    text = "\n\n".join(paragraphs[1:]) + f"{line[done:]}\n{below}"
    return Inline(text, " ".join(re.findall(r"[\w%'’-]+", outside(" ".join(around)))))


def _split_name(lead: str) -> tuple[str, str]:
    """Splits the words before a bracket into the lead-in, and the monster's count and name."""
    lead = _JOINER.sub("", lead)
    if _TITLE.fullmatch(lead):
        return "", lead
    start = max((count.start() for count in _COUNTED.finditer(lead)), default=0)
    return lead[:start], lead[start:]
