"""Cuts a list of attacks or of damage into its items."""

import re

OR = re.compile(r"[,;]? or (?!by weapon)", re.IGNORECASE)


def split(text: str, separator: re.Pattern[str]) -> list[str]:
    """Splits everywhere but inside round brackets, which `separator` sees as underscores."""
    masked = re.sub(r"\([^()]*\)", lambda bracket: "_" * len(bracket[0]), text)
    cuts = [0, *(at for cut in separator.finditer(masked) for at in cut.span()), len(text)]
    return [text[start:end].strip(" []") for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def stems(name: str) -> set[str]:
    """The words of a name, in a form that is the same for `hoof` and `hooves`."""
    words = re.findall(r"[^\W\d_]+", name.lower().replace("teeth", "tooth").replace("feet", "foot"))
    return {re.sub(r"(?:ves|fe?|es|e|s)$", "", word) for word in words}
