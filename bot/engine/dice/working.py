"""The working of a roll: the text that shows each face and how they were added up."""

# Plain text in pieces that alternate between standing and discarded:
# ("4d6kh3 (5, ", "1", ", 4, 3)").
Working = tuple[str, ...]

MAX_LENGTH = 600

# Stands on both sides of a discarded face while the text is put together. No type may contain it.
_BOUNDARY = "~~"


def discarded(face: int) -> str:
    """The face, marked as one that does not count."""
    return f"{_BOUNDARY}{face}{_BOUNDARY}"


def shortened(text: str, length: int) -> str:
    """The text cut to a length, at a space, which never falls inside a discarded face."""
    if len(text) <= length:
        return text
    return text[: text.rfind(" ", 0, length - 1) + 1] + "…"


def in_pieces(text: str) -> Working:
    """The finished text, split around its discarded faces."""
    return tuple(shortened(text, MAX_LENGTH).split(_BOUNDARY))


def length_per_pool(formula_text: str, pools: int) -> int:
    """How many characters each pool's faces may take, so that they crowd out nothing after them."""
    without_faces = 2 * len(formula_text) + 4 * pools
    return max((MAX_LENGTH - without_faces) // max(pools, 1), 8)
