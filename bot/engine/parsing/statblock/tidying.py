"""Undoes what Markdown, web pages and PDFs do to a stat block. Table cells end in tabs."""

import re

from bot.engine.parsing.statblock.formats import FORMATS

BULLET = "•"
HEADING = "§"

_CHARACTERS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("✕✖⨯╳", "×")
    | dict.fromkeys("▶►▸‣◆●▪■", BULLET)
    | dict.fromkeys("\u00ad\u200b\u200e\ufeff\ufe0f\\`†‡☐❏□", "")
    | {"⁄": "/", "|": "\t", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_PLAIN_TEXT = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in (
        (r"[^\S\t\n]+", " "),
        (r"^(?:> ?)+", ""),
        (r"^(?=.*\t)(?=.*--)[-:\t ]+\n", ""),
        (r"^ ?[-=_*]{3,} ?$", ""),
        (r"^#{2,6} (?=[^\n:]{1,25}: )", ""),
        (r"^ ?#{1,6} (?!(?i:att?|attacks|appearing|of)\b)", HEADING),
        (r"^ ?[-*] (?![0-9]+\b ?[(\[])", BULLET),
        (r"\[([^\[\]\n]{1,80})\]\((?:https?:|[/#])[^\s()]{0,200}\)", r"\1"),
        (r"\[([A-Za-z][A-Za-z ]{3,40})\]", r"\1"),
        # A short line in italics is a subtitle, unless it gives a size and an alignment.
        (r"^[*_]([^*_\n:,]{1,60})[*_] ?$", r"(\1)"),
        # Any other asterisk is emphasis, or marks a special ability.
        (r"(?<=[0-9])(?:\*| \* )(?=[0-9])", "×"),
        (r"[*_ ]+", " "),
        (r" (?=[:,;.)])|(?<=\() ", ""),
        (r" ?\t ?", "\t"),
        (rf"^ | $|(?<={BULLET}) ", ""),
        (r"(?<=[a-z])-\n(?=[a-z])", ""),
        (r"\n(?:\t*\n){2,}", "\n\n"),
    )
]
_MISSING_LABELS = [
    (re.compile(pattern), labelled) for each in FORMATS for pattern, labelled in each.rewrites
]


def tidy(pasted: str) -> str:
    text = "\n".join(pasted.translate(_CHARACTERS).splitlines())
    for pattern, plain in _PLAIN_TEXT:
        text = pattern.sub(plain, text)
    for pattern, labelled in _MISSING_LABELS:
        text = pattern.sub(labelled, text)
    return text
