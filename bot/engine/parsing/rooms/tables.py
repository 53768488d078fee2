"""Reads a table whose header says what its rows are, such as `| Monster | No. | HP |`."""

import re
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from bot.engine.parsing.rooms.counts import AMOUNT
from bot.engine.parsing.rooms.labels import label_in
from bot.engine.parsing.rooms.markdown import Line, plain

_COUNT = r"no\.?|#|number|count|qty|quantity"
# The columns that each kind of table may have, and how a labelled line would say each cell.
_COLUMNS = {
    "monsters": {_COUNT: " x{}", "hps?|hit points": " (hp {})", "distance": "; at {}"},
    "treasure": {"value|worth": " ({})"},
    "trap": {"chance|damage": ", {}", "save": ", save vs {}"},
}
_UNDER_A_HEADER = re.compile(r"(?=.*\|)(?=.*-)[-|: \t]+")
_SEVERAL = re.compile(r"[;/&]|, | (?:and|plus|\+) ")
_TO_ROLL_ON = re.compile(r"(?i)\b(?:wander|random|roll|d[0-9]|[0-9]+d[0-9]|one of)")


def with_tables_labelled(lines: list[Line]) -> list[Line]:
    """Rewrites each row of a table as a labelled line, unless the table has an unknown column."""
    lines, above = list(lines), ""
    for at, header in enumerate(lines[:-1]):
        if _UNDER_A_HEADER.fullmatch(lines[at + 1].source) and not _TO_ROLL_ON.search(above):
            below = (lines[n] for n in range(at + 2, len(lines)))
            rows = list(takewhile(lambda line: line.text and "|" in line.source, below))
            if texts := list(_labelled(_cells(header), list(map(_cells, rows)))):
                lines[at] = replace(header, text="")
                for n, text in enumerate(texts, at + 2):
                    lines[n] = replace(lines[n], text=text, lead="")
        above = header.text or above
    return lines


def _cells(row: Line) -> list[str]:
    return [plain(cell) for cell in row.source.strip().removeprefix("|").rstrip("|").split("|")]


def _labelled(header: list[str], rows: list[list[str]]) -> Iterator[str]:
    labels = ((at, label_in(cell)) for at, cell in enumerate(header))
    kinds = [(at, each.kind) for at, each in labels if each and each.kind in _COLUMNS]
    if len(kinds) != 1 or any(len(row) != len(header) for row in rows):
        return
    ((name, kind),) = kinds
    columns = [
        (at, wording)
        for words, wording in _COLUMNS[kind].items()
        for at, cell in enumerate(header)
        if re.fullmatch(words, cell, re.IGNORECASE)
    ]
    is_numbered = name and len(rows) > 1 and all(r[0] == str(n) for n, r in enumerate(rows, 1))
    counts = (
        row[at] for row in rows for at, _ in columns if re.fullmatch(_COUNT, header[at].lower())
    )
    is_unclear = not all(re.fullmatch(AMOUNT, count) for count in counts) or (
        columns and any(_SEVERAL.search(row[name]) for row in rows)
    )
    if len(columns) == len(header) - 1 and not (is_numbered or is_unclear):
        for row in rows:
            cells = (wording.format(row[at]) for at, wording in columns if row[at].strip("-–—"))
            yield f"{header[name]}: {row[name]}{''.join(cells)}"
