"""Converts a room's Markdown to the boxes of a form, and back."""

from collections.abc import Mapping

from bot.engine.parsing.rooms.blocks import STATS

_MARKS = {"aloud": "> ", "monsters": "Monsters: ", "treasure": "Treasure: ", "trap": "Trap: "}
_NOTES = "notes"


def boxes_of(text: str) -> dict[str, str]:
    """The lines at the top that a box could have written go in that box. The rest are notes."""
    lines, boxes = text.split("\n"), {}
    for box, mark in _MARKS.items():
        own = []
        while lines and lines[0].startswith(mark):
            own.append(lines.pop(0).removeprefix(mark))
        boxes[box] = "\n".join(own)
    return boxes | {_NOTES: "\n".join(lines).strip("\n")}


def text_of(boxes: Mapping[str, str]) -> str:
    """The boxes as Markdown. A stat block of several lines goes just above the notes."""
    lines: list[str] = []
    below = []
    for box, mark in _MARKS.items():
        own = boxes.get(box, "").strip().splitlines()
        if box == "monsters" and len(own) > 1 and any(map(STATS.match, map(_bare, own))):
            below.append("\n".join(own))
        else:
            lines += (mark + line for line in own if line.strip() or box == "aloud")
    paragraphs = ("\n".join(lines), *below, boxes.get(_NOTES, "").strip())
    return "\n\n".join(filter(None, paragraphs))


def _bare(line: str) -> str:
    return line.lstrip("*_|-> ")
