"""The labels that say what a line of a room is about, such as `Monsters:`."""

import re
from typing import Literal

from msgspec import Struct

from bot.engine.parsing.rooms.markdown import Line
from bot.engine.parsing.rooms.provisos import has_proviso
from bot.engine.parsing.rooms.words import unaccounted

Kind = Literal["monsters", "treasure", "trap", "distance", "aloud", "note"]
_WORDS: dict[Kind, str] = {
    "monsters": "monsters?|creatures?|encounters?|enemy|enemies|foes?|occupants?|inhabitants?"
    "|denizens?",
    "treasure": "(?:hidden |secret )?(?:treasures?|loot|hoard)",
    "trap": r"(?:(?!no )[^\W\d_]{2,12} ){0,2}traps?|trapped|hazards?",
    "distance": "(?:encounter )?distance",
    "aloud": "read[ -]?(?:aloud|out)(?: text)?|box(?:ed)?[ -]?text",
    "note": "(?:(?:gm|dm|referee)(?:'?s)? )?(?:notes?|secrets?)|(?:gm|dm|referee)(?: only)?",
}
_ANY = "|".join(f"(?P<{kind}>{words})" for kind, words in _WORDS.items())
_LABEL = re.compile(
    rf"(?i)[^\w(]{{0,6}}(?:{_ANY})(?:\(s\))?(?: ?\((?P<aside>[^()]{{1,80}})\))?"
    r"(?: ?(?::+|[|=–—]|-+ |$)|(?P<unmarked>\.? |\.$)) ?"
)
_NEXT_LABEL = re.compile(r"(?i)[.;|,] (?=(?:monsters?|treasure|traps?|distance):)")


class Label(Struct, frozen=True):
    """A label, and the words after it. It `lists` several things if it is a plural."""

    kind: Kind
    value: str
    lists: bool = False
    depends: bool = False  # on something, as in `Treasure (if they dig):`


def labels_of(line: Line) -> list[Label]:
    """The label that the line starts with, if it has one, and any that follow on the same line."""
    first, *rest = _NEXT_LABEL.split(line.text)
    label = label_in(first, line.lead)
    return [label, *filter(None, map(label_in, rest))] if label else []


def label_in(text: str, lead: str = "") -> Label | None:
    """The label that starts the text. It needs a colon or a dash, unless it is the bold `lead`."""
    found = _LABEL.match(text)
    if not found:
        return None
    kind = next(kind for kind in _WORDS if found[kind])
    if found["unmarked"] and not lead.rstrip(". ").endswith(found[kind]):
        return None
    value = text[found.end() :]
    aside = found["aside"] or ""
    if aside and kind in ("trap", "monsters") and not aside.isdecimal():
        value = f"{value}; {aside}".lstrip("; ")
    if kind == "trap" and value and (name := found[kind].rpartition(" ")[0]):
        value = f"{name}: {value}"
    depends = has_proviso(aside) or (kind == "treasure" and bool(unaccounted(aside, ("hidden",))))
    return Label(kind, value, found[kind].lower().endswith("s"), depends)
