"""From what a player typed to a formula that is within the limits."""

import re
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase

from bot.engine import limits
from bot.engine.dice.building import Builder, plain_pool
from bot.engine.dice.formula import Formula, room_for_faces
from bot.engine.dice.grammar import read_dice
from bot.engine.dice.terms import Number, Sum, Term, pools_in
from bot.engine.refusal import Refusal

# One character for one, so that a place in the tidied text is the same place in the typed.
_TIDY = str.maketrans(ascii_uppercase + "‐‑‒–—−×÷", ascii_lowercase + "------*/")
_SPACE = re.compile(r"\s")
_PLAIN = re.compile(r"(?:([0-9]*)d)?([0-9]{1,9})(?:([-+])([0-9]{1,9}))?")


@lru_cache(maxsize=512)
def parse(text: str) -> Formula:
    """Reads dice with an optional label after them, or refuses."""
    typed = text.strip()
    if not typed:
        raise Refusal("There is nothing to roll. Type dice such as 2d6+1.")
    _check_length(typed)
    tidied = _SPACE.sub(" ", typed.translate(_TIDY))
    if plain := _PLAIN.fullmatch(tidied):
        return _formula(_plain_term(*plain.groups()), "")
    return _formula(*_term_and_label(tidied, typed))


def _plain_term(count: str | None, number: str, sign: str | None, bonus: str) -> Term:
    """Nearly every roll is this simple, and spares the bot from loading the grammar."""
    first = Number(int(number)) if count is None else plain_pool(int(count or 1), int(number))
    return Sum(first, ((sign, Number(int(bonus))),)) if sign else first


def _term_and_label(tidied: str, typed: str) -> tuple[Term, str]:
    tree, end = read_dice(tidied, typed)
    dice, *edge = tree.children
    assert not isinstance(dice, str)
    label = typed[end:]
    # Avrae also takes the edge from after the label: 1d20+5 stealth adv.
    after_label = not edge and tidied[end:].endswith((" adv", " dis"))
    builder = Builder(tidied[-3:] if after_label else "".join(map(str, edge))[:3])
    term = builder.term(dice)
    if edge and builder.edge:
        raise Refusal(
            f"“{edge[0]}” needs a single d20, as in 1d20+5 {builder.edge}. "
            "For other dice, keep the highest or lowest: 2d6kh1, 2d6kl1."
        )
    return term, label[:-3].rstrip() if after_label and not builder.edge else label


def _formula(term: Term, label: str) -> Formula:
    counts = [pool.count for pool in pools_in(term)]
    if sum(counts) > limits.DICE:
        raise Refusal(f"One roll takes at most {limits.DICE:,} dice. Roll fewer at a time.")
    text = str(term)
    # Written out, d6 grows to 1d6, and the text must still parse when it is rerolled.
    _check_length(text)
    formula = Formula(text, label, bool(counts), term, room_for_faces(text, len(counts)))
    # A dry run refuses 1/0 and huge totals now, before anyone saves them as a weapon.
    formula.roll(_Unthrown(), "maximum")
    return formula


def _check_length(text: str) -> None:
    if len(text) > limits.DICE_TEXT:
        raise Refusal(
            f"A roll is at most {limits.DICE_TEXT} characters long, written out in full. "
            "Shorten it, or split it in two."
        )


class _Unthrown:
    def roll(self, sides: int) -> int:
        return sides
