"""Compares the words of names and rules."""

import re

from bot.engine.parsing.statblock.formats import WORDS

_FILLER = frozenset(WORDS.filler)


def stems(name: str) -> set[str]:
    """The words of a name, in a form that is the same for `hoof` and `hooves`."""
    words = re.findall(r"[^\W\d_]+", name.lower().replace("teeth", "tooth").replace("feet", "foot"))
    return {re.sub(r"(?:ves|fe?|es|e|s)$", "", word) for word in words}


def says_more(left: str) -> bool:
    """Whether what is left of a sentence has any word that could change a rule."""
    return not _FILLER.issuperset(re.findall(r"[^\W_]+", left.lower()))
