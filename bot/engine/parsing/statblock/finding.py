"""Decides which runs of fields are stat blocks, and which are only mentions in prose."""

import re

from msgspec import Struct

from bot.engine.parsing.statblock.labels import READ
from bot.engine.parsing.statblock.names import Header, read_header
from bot.engine.parsing.statblock.runs import Run, find_runs
from bot.engine.parsing.statblock.tidying import BULLET

_UNMISTAKABLE = 3
_WORD = re.compile(r"[^\W\d_]{2}")


class Printed(Struct, frozen=True):
    header: Header
    fields: dict[str, str]
    has_prose: bool


def find_blocks(text: str) -> list[Printed]:
    runs = _blocks_among(find_runs(text), text)
    ends = [0, *(run.end for run in runs)]
    headers = [read_header(text[end : run.start]) for end, run in zip(ends, runs, strict=False)]
    below = [*(header.before for header in headers[1:]), text[ends[-1] :]]
    return [
        Printed(header, run.fields, bool(_WORD.search(f"{header.after} {abilities}")))
        for run, header, abilities in zip(runs, headers, below, strict=False)
    ]


def _blocks_among(runs: list[Run], text: str) -> list[Run]:
    blocks = []
    reached, under_a_full_block = 0, False
    for run in runs:
        above = text[reached : run.start]
        reached = run.end
        if under_a_full_block and _is_ability(run, above):
            continue
        if len(run.fields.keys() & READ.keys() - {"hit points"}) >= _UNMISTAKABLE:
            blocks.append(run)
            under_a_full_block = True
        elif _is_short_block(run, above, under_a_full_block):
            blocks.append(run)
    return blocks


def _is_ability(run: Run, above: str) -> bool:
    """`• Chief: HD 3, AC 5` varies the monster above it, and is not another."""
    line = above.rpartition("\n")[2]
    return line.startswith(BULLET) and bool(_WORD.search(line)) and "attacks" not in run.fields


def _is_short_block(run: Run, above: str, under_a_full_block: bool) -> bool:
    """`Mire Rat: HD 1` is a block; `Chief: one in ten has HD 3` is an ability."""
    if "hit dice" not in run.fields and ("armour class" not in run.fields or len(run.fields) < 2):
        return False
    line = above.rpartition("\n")[2]
    header = read_header(line)
    if not _WORD.search(line):
        return not under_a_full_block or bool(read_header(above).name)
    is_set_apart = line.rstrip(" ")[-1] in ":(,.-\t" or header.name.istitle() or above == line
    return bool(header.name) and is_set_apart and not _WORD.search(header.after)
