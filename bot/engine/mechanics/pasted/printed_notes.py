"""What a stat block prints and nothing plays: its place on the card, and its lines in the report.

Every piece is quoted or named. Its weight decides only how early, and at what length.
"""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from bot.engine import limits
from bot.engine.parsing.statblock.printed import A_RULE, AMONG_NUMBERS, Leftover, StatBlock
from bot.engine.parsing.statblock.quotes import AT_LENGTH, BRIEFLY, in_lines, opening
from bot.engine.text import one_line

_MOST_RULES = 8  # that have a line each


def notes_of(block: StatBlock) -> tuple[tuple[str, ...], list[str]]:
    """The text for its card, and what the report says of it."""
    ends = [
        Leftover(f"{each.name}: …{each.text[limits.NOTE - 1 :]}")
        for each in block.abilities
        if len(each.text) > limits.NOTE
    ]
    kept = [*block.leftovers, *ends]
    said = list(_reported(block.leftovers))
    if len(notes := _joined(kept)) > limits.CARD_NOTES:
        notes = f"{_joined(sorted(kept, key=_by_weight))[: limits.CARD_NOTES - 1]}…"
        said.append("Its card has no room for all of its text.")
    return tuple(wrap(notes, limits.NOTE, break_on_hyphens=False)), said


def left_with(pieces: Sequence[str]) -> list[str]:
    """The lines that name the text of a block which added nobody."""
    return list(in_lines("Left out with it:", [opening(each, BRIEFLY) for each in pieces]))


def _joined(leftovers: Sequence[Leftover]) -> str:
    texts = (one_line(each.text) for each in leftovers)
    return " ".join(each if each.endswith((".", "!", "?")) else f"{each}." for each in texts)


def _by_weight(leftover: Leftover) -> int:
    return -leftover.weight


def _reported(leftovers: Sequence[Leftover]) -> Iterator[str]:
    """The likeliest rules, then what is left of the fields, and then how all the rest starts."""
    quotable = sorted((each for each in leftovers if each.words), key=_by_weight)
    prose = [each for each in quotable if each.weight < AMONG_NUMBERS]
    rules = [each for each in prose[:_MOST_RULES] if each.weight == A_RULE]
    yield from (f"Not played: {opening(each.words, AT_LENGTH)}" for each in rules)
    of_fields = [
        f"“{part}”" + (each.place and f" in its {each.place}")
        for each in quotable
        if each.weight == AMONG_NUMBERS
        for part in wrap(each.words, limits.NOTE, break_on_hyphens=False)
    ]
    labels = [each.place for each in leftovers if each.place and not each.words]
    yield from in_lines("Not played, but on its card:", of_fields + labels)
    rest = [
        opening(each.words, BRIEFLY * (2 if each.weight else 1)) for each in prose[len(rules) :]
    ]
    yield from in_lines("Other text, not played:", rest)
