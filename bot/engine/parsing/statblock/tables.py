"""Rewrites a table of several monsters, by rows or by columns, as one block after another."""

import re
from itertools import pairwise

from bot.engine.parsing.statblock.formats import LABEL, field_of
from bot.engine.parsing.statblock.names import read_header
from bot.engine.parsing.statblock.tidying import HEADING, SAME_TEXT, STAR
from bot.engine.parsing.statblock.words import stems

_AGE_TABLE = re.compile(r"^\t?Age\b[^\n\t]{0,20}\t.*(?:\n.*\t.*)+", re.MULTILINE)
_NUMBER = rf"-?[0-9½][-+/0-9d{STAR}]*(?: ?\[[0-9]+\])?(?: \([^()]*\))?"
_NUMBERS = re.compile(rf"{_NUMBER}(?: {_NUMBER})+")
_NEXT_NUMBER = re.compile(r"(?<![-+,/×:])(?<! or)(?<! to)(?<! x) (?=-?[0-9½])")
_OTHER_LABEL = re.compile(r"[A-Z][\w ]{1,24}(?=:\t.*\t)")
_DITTO = re.compile(r"-* ?same ?-*|\"", re.IGNORECASE)


def untabled(text: str) -> str:
    lines = _AGE_TABLE.sub("Its table of ages is left out.", text).split("\n")
    return "\n".join(line.strip("\t") for line in _columns_as_blocks(_rows_as_blocks(lines)))


def _rows_as_blocks(lines: list[str]) -> list[str]:
    """Rewrites each row under a row of labels as a block."""
    columns: list[str] = []
    rewritten: list[str] = []
    first_row = 0
    for line in lines:
        cells = line.split("\t")
        if any(LABEL.fullmatch(a) and LABEL.fullmatch(b) and a != b for a, b in pairwise(cells)):
            columns, first_row = cells, len(rewritten)
        elif len(cells) == len(columns):
            rewritten += [SAME_TEXT] * (len(rewritten) > first_row)
            rewritten.append(_row_as_block(columns, cells))
        else:
            columns = []
            rewritten.append(line)
    return rewritten


def _row_as_block(columns: list[str], cells: list[str]) -> str:
    filled = [(column, cell) for column, cell in zip(columns, cells, strict=True) if cell]
    others = [cell for column, cell in filled if not LABEL.fullmatch(column)]
    fields = [f"{column}: {cell}" for column, cell in filled if LABEL.fullmatch(column)]
    notes = [f"Notes: ({', '.join(others[1:])})"] if others[1:] else []
    return "\t".join(others[:1] + fields + notes)


def _columns_as_blocks(lines: list[str]) -> list[str]:
    """Rewrites each column of values as a block, which is named by the row above."""
    rewritten: list[str] = []
    at = 0
    while at < len(lines):
        rows = _labelled_rows(lines, at)
        width = _width(rows)
        if width > 1:
            names = _column_names(rewritten, width)
            cells = {label: _cells(values, width) for label, values in rows.values()}
            if "\t" in rows["hit dice"][1]:
                # One cell may span the columns.
                cells |= {
                    a: [b] * width for a, b in rows.values() if b and "\t" not in b and not cells[a]
                }
            for column, name in enumerate(names):
                fields = (f"{label}: {each[column]}" for label, each in cells.items() if each)
                rewritten += [SAME_TEXT * bool(column), "", HEADING + name, *fields]
            rewritten += (
                f"\n({label} {values}) could not be divided."
                for label, values in rows.values()
                if values and not cells[label]
            )
        else:
            rewritten += lines[at : at + max(len(rows), 1)]
        at += max(len(rows), 1)
    return rewritten


def _labelled_rows(lines: list[str], start: int) -> dict[str, tuple[str, str]]:
    """The label and values of each field, up to the first line that starts no new field."""
    rows: dict[str, tuple[str, str]] = {}
    for at in range(start, len(lines)):
        line = lines[at].strip("\t")
        known = LABEL.match(line)
        label = known or (_OTHER_LABEL.match(line) if rows else None)
        if not label or (field := field_of(known) if known else label[0]) in rows:
            break
        rows[field] = label[0], line[label.end() :].lstrip(".: \t")
    return rows


def _width(rows: dict[str, tuple[str, str]]) -> int:
    """How many monsters there are, if armour class and hit dice agree on it."""
    widths = set()
    for field in ("armour class", "hit dice"):
        _, values = rows.get(field, ("", ""))
        if "\t" in values and not re.search(r":|\t[A-Z][a-z]+\t", values):
            widths.add(values.count("\t") + 1)
        else:
            widths.add(len(re.findall(_NUMBER, values)) if _NUMBERS.fullmatch(values) else 1)
    return widths.pop() if len(widths) == 1 else 1


def _cells(values: str, width: int) -> list[str]:
    """A value for each column, or none if they have run together and cannot be told apart."""
    if "\t" in values:
        cells = values.split("\t")
    elif len(cells := _NEXT_NUMBER.split(values)) != width or not values[0].isdigit():
        cells = _equal_parts(values, width)
        if len({cell[0].isdigit() for cell in cells}) > 1:
            return []
    if len(cells) != width:
        return []
    for at in range(1, width):
        if _DITTO.fullmatch(cells[at]):
            cells[at] = cells[at - 1]
    return cells


def _equal_parts(text: str, parts: int) -> list[str]:
    words = text.split()
    size, spare = divmod(len(words), parts)
    if spare or not size:
        return []
    return [" ".join(words[at : at + size]) for at in range(0, len(words), size)]


def _column_names(above: list[str], width: int) -> list[str]:
    """Takes the row of names off the end of `above`. `Small` under `Hound` is `Hound, Small`."""
    while above and not above[-1].strip():
        above.pop()
    row = above[-1].strip("\t") if above else ""
    heads = row.split("\t")[-width:] if "\t" in row else _equal_parts(row, width)
    has_title = bool(read_header("\n".join([*above[-12:-1], ""])).name)
    if len(heads) == width and not row.startswith(HEADING) and (has_title or "\t" in row):
        above.pop()
    else:
        heads = [f"column {number + 1}" for number in range(width)]
    title = re.split(r",| \(", read_header("\n".join([*above[-12:], ""])).name)[0]
    return [
        head if not title or stems(title) & stems(head) else f"{title}, {head}" for head in heads
    ]
