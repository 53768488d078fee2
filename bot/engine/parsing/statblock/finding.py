"""Decides which runs of fields are stat blocks, and which are only mentions in prose."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.parsing.statblock.formats import Format, format_of
from bot.engine.parsing.statblock.names import Header, is_title, read_header
from bot.engine.parsing.statblock.runs import Run, find_runs
from bot.engine.parsing.statblock.tidying import BULLET, SAME_TEXT, STAR

_UNMISTAKABLE = 3
_TELLING = {"armour class", "hit dice", "attack bonus", "attacks", "damage", "THAC0"}
_TELLING |= {"saving throws", "morale", "scores", "challenge", "kind", "level"}
_HEALTH = ("hit dice", "hit points")
_NEW_LINE = re.compile(r"(?<=[^a-z]\n)")  # and no sentence that has wrapped
_AGE_TABLE = re.compile(r"^Age\b", re.MULTILINE)
# A module may put them on a line of their own, after the description.
_STRAY_HIT_POINTS = re.compile(
    r"(?im)(?:^|(?<=\. ))(?:hp|hit points):? ([0-9][0-9, ×x]*?)(?: each)?\.?$"
)
_WORD = re.compile(r"[^\W\d_]{2}")


class Printed(Struct, frozen=True):
    """One block as it was pasted: its name, its fields by label, and the text below them."""

    header: Header
    fields: dict[str, str]
    format: Format
    below: str
    stars: int  # after its hit dice
    passed_over: list[str]  # the lines among its fields that have no known label
    apart: list[str] = []  # the fields that it lacks, and that the text around it has labels for
    above: str = ""  # the text over its name, if that belongs to no block before it
    table: tuple[str, ...] = ()  # the names of all in its table, which share their text
    has_stray_points: bool = False  # its hit points were on a line of the text below


def find_blocks(text: str) -> list[Printed]:
    found = find_runs(text)
    runs = _blocks_among(found, text)
    ends = [0, *(run.end for run in runs)]
    headers = [read_header(text[end : run.start]) for end, run in zip(ends, runs, strict=False)]
    below = [*(header.before for header in headers[1:]), text[ends[-1] :]]
    blocks = [_printed(text, *each) for each in zip(runs, headers, below, strict=False)]
    for stray in found:
        at = max(bisect_right(runs, stray.start, key=attrgetter("start")) - 1, 0)
        if runs and (len(stray.fields) > 1 or _NEW_LINE.match(text, stray.start)):
            blocks[at].apart.extend(each for each in stray.fields if each not in blocks[at].fields)
    blocks[:1] = [replace(first, above=first.header.before) for first in blocks[:1]]
    return list(_sharing_text(blocks))


def _sharing_text(blocks: list[Printed]) -> Iterator[Printed]:
    """Gives each monster of a table the text above the first and below the last."""
    table: list[Printed] = []
    for block in blocks:
        table.append(block)
        if block.below.strip() == SAME_TEXT and block is not blocks[-1]:
            continue
        below = block.below.replace(SAME_TEXT, "")
        names = tuple(each.header.name for each in table)
        yield from (replace(each, above=table[0].above, below=below, table=names) for each in table)
        table = []


def _printed(text: str, run: Run, header: Header, below: str) -> Printed:
    fields = {field: value.replace(STAR, "") for field, value in run.fields.items()}
    if "hit points" not in fields and (stray := _STRAY_HIT_POINTS.search(below)):
        fields["hit points"], below = stray[1], below.replace(stray[0], "")
    stars = run.fields.get("hit dice", "").count(STAR)
    its_format = format_of(text[run.start : run.end].replace(STAR, ""))
    block = Printed(header, fields, its_format, below.replace(STAR, ""), stars, run.passed_over)
    return replace(block, has_stray_points=len(fields) > len(run.fields))


def _blocks_among(runs: list[Run], text: str) -> list[Run]:
    blocks: list[Run] = []
    reached, under_a_full_block = 0, False
    for run in runs:
        above = text[reached : run.start]
        reached, last_end = run.end, blocks[-1].end if blocks else 0
        if under_a_full_block and _is_ability(run, above):
            continue
        if "armour class" not in run.fields and _AGE_TABLE.search(text, last_end, run.start):
            continue
        if blocks and run.fields.keys().isdisjoint(_HEALTH) and not read_header(above).name:
            continue
        if _is_full_block(run):
            blocks.append(run)
            under_a_full_block = True
        elif _is_short_block(run, above, under_a_full_block):
            blocks.append(run)
    return blocks


def _is_full_block(run: Run) -> bool:
    fields = run.fields.keys()
    telling = len(fields & _TELLING)
    if "hit points" in fields and fields & {"attacks", "movement", "scores"}:
        telling += 1
    return telling >= _UNMISTAKABLE or {"armour class", "hit points", "movement"} <= fields


def _is_ability(run: Run, above: str) -> bool:
    """Whether the run is a bulleted variant of the monster above, as in `• Chief: HD 3, AC 5`."""
    line = above.rpartition("\n")[2]
    return line.startswith(BULLET) and bool(_WORD.search(line)) and "attacks" not in run.fields


def _is_short_block(run: Run, above: str, under_a_full_block: bool) -> bool:
    """Whether a few fields are a block, as `Mire Rat: HD 1` is, and not a mention in prose."""
    has_dice = "hit dice" in run.fields or re.search(
        r"\([0-9]+d[0-9]", run.fields.get("hit points", "")
    )
    if not has_dice and ("armour class" not in run.fields or len(run.fields) < 2):
        return False
    line = above.rpartition("\n")[2]
    header = read_header(line)
    if under_a_full_block and line.endswith("(") and not is_title(header.name):
        # A description mentions a chief (HD 3), or a web (AC 10, hp 5).
        return False
    if not _WORD.search(line):
        return not under_a_full_block or bool(read_header(above).name)
    is_set_apart = line.rstrip(" ")[-1] in ":([,.-\t" or header.name.istitle() or above == line
    return bool(header.name) and is_set_apart and not _WORD.search(header.after)
