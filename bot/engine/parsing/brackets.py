"""Text outside round brackets. A stat block in brackets has brackets of its own."""

import re

_INNERMOST = re.compile(r"\([^()]*\)")
_MOST_DEPTH = 3


def masked(text: str) -> str:
    """The text with a NUL for each character in brackets, so that it keeps its length."""
    for _ in range(_MOST_DEPTH):
        text = _INNERMOST.sub(lambda bracket: "\0" * len(bracket[0]), text)
    return text


def outside(text: str) -> str:
    return re.sub(" ?\0+", "", masked(text))


def cut(text: str, separator: re.Pattern[str], mask: str) -> list[str]:
    """Cuts the text wherever the separator is found in `mask`, which is as long as the text."""
    cuts = [0, *(at for found in separator.finditer(mask) for at in found.span()), len(text)]
    return [text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def split(text: str, separator: re.Pattern[str]) -> list[str]:
    """Splits the text outside brackets, and leaves out the empty pieces."""
    return list(filter(None, map(str.strip, cut(text, separator, masked(text)))))
