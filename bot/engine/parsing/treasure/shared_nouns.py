"""Spells out a list whose entries share a noun, such as `a scroll of web and mirror image`."""

import re

from bot.engine.model.book import Book
from bot.engine.parsing.gear.item_names import find_item
from bot.engine.text import AND_WORD, fold, singular

_JOINT = re.compile(rf"(?i)(,? {AND_WORD} |, )")
_HEAD = re.compile(r"(?i)\b([^\W\d]{2,20}) of ([^()]{1,40})$")
_NAME = re.compile(r"[^.;\n]{0,40}")


def with_nouns(book: Book, text: str) -> str:
    """Repeats the noun before each later name that is an item only with it."""
    parts, noun = _JOINT.split(text), ""
    for at in range(0, len(parts), 2):
        name = found[0] if noun and (found := _NAME.match(parts[at])) else ""
        if name and find_item(book, f"{noun} of {name}") and not find_item(book, name):
            parts[at - 1 : at + 1] = ", ", f"{noun} of {parts[at]}"
        head = _HEAD.search(parts[at])
        noun = singular(fold(head[1])) if head else ""
    return "".join(parts)
