"""Accounts for each word of a labelled line. What is neither understood nor empty is named."""

import re
from collections.abc import Container

from bot.engine.refusal import quoted
from bot.engine.text import fold

Unread = tuple[str, str]  # the words, and why

_WORD = re.compile(r"[^\W_][\w%'’]*|\?")
_EMPTY = frozenset(
    ("a", "an", "the", "and", "of", "with", "here", "there", "is", "are", "it", "its", "also")
)
_NOBODY = re.compile(
    r"(?i)(?:there (?:is|are) )?(?:none|no(?: monsters?| treasure| traps?)?|nil|empty|n/a|[-–—]"
    r"|nothing(?: of value)?)(?: here)?\.?$"
)


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def unaccounted(text: str, understood: Container[str] = ()) -> str:
    """The words of the text that may mean something, and that nothing was made of."""
    return " ".join(w for w in words_of(text) if w not in _EMPTY and w not in understood)


def read_without(words: str) -> str:
    return f"It is read without {quoted(words)}, which changes nothing."


def says_none(text: str) -> bool:
    return bool(_NOBODY.match(text))
