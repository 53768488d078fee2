"""Undoes what Markdown, web pages and PDFs do to a stat block. Table cells end in tabs."""

import re
from itertools import pairwise

from bot.engine.parsing.statblock.labels import LABEL

BULLET = "•"
HEADING = "§"

_CHARACTERS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("✕✖⨯╳", "×")
    | dict.fromkeys("▶►▸‣◆●▪■", BULLET)
    | dict.fromkeys("\u00ad\u200b\ufeff\ufe0f\\`", "")
    | {"⁄": "/", "|": "\t", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in (
        (r"[^\S\t\n]+", " "),
        (r"^(?:> ?)+", ""),
        (r"^(?=.*\t)(?=.*--)[-:\t ]+\n", ""),
        (r"^ ?[-=_*]{3,} ?$", ""),
        (r"^ ?#{1,6} (?!(?i:att?)\b)", HEADING),
        (r"^ ?[-*] (?![0-9]+\b ?[(\[])", BULLET),
        (r"\[([^\[\]\n]{1,80})\]\((?:https?:|[/#])[^\s()]{0,200}\)", r"\1"),
        # Any other asterisk is emphasis, or marks a special ability.
        (r"(?<=[0-9])(?:\*| \* )(?=[0-9])", "×"),
        (r"[*_ ]+", " "),
        (r" (?=[:,;.)])", ""),
        (r" ?\t ?", "\t"),
        (r"^ | $", ""),
        (r"(?<=[a-z])-\n(?=[a-z])", ""),
    )
]


def tidy(pasted: str) -> str:
    text = "\n".join(pasted.translate(_CHARACTERS).splitlines())
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    return "\n".join(_rows_as_blocks(text.split("\n")))


def _rows_as_blocks(lines: list[str]) -> list[str]:
    """Under a row of labels, each row of the table is a block."""
    columns: list[str] = []
    rewritten = []
    for line in lines:
        cells = line.split("\t")
        if any(LABEL.fullmatch(a) and LABEL.fullmatch(b) for a, b in pairwise(cells)):
            columns = cells
        elif len(cells) == len(columns):
            rewritten.append(_row_as_block(columns, cells))
        else:
            columns = []
            rewritten.append(line.strip("\t"))
    return rewritten


def _row_as_block(columns: list[str], cells: list[str]) -> str:
    filled = [(column, cell) for column, cell in zip(columns, cells, strict=True) if cell]
    others = [cell for column, cell in filled if not LABEL.fullmatch(column)]
    fields = [f"{column}: {cell}" for column, cell in filled if LABEL.fullmatch(column)]
    notes = [f"Notes: ({', '.join(others[1:])})"] if others[1:] else []
    return "\t".join(others[:1] + fields + notes)
