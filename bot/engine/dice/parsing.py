"""From what a player typed to a formula that is within the limits."""

import re
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase

from bot.engine import limits
from bot.engine.dice.building import DamageBuilder, TermBuilder
from bot.engine.dice.formula import Formula
from bot.engine.dice.grammar import parse_tree
from bot.engine.dice.roller import Roller
from bot.engine.dice.terms import Term, pools_in, within_bounds
from bot.engine.dice.words import REPEAT_HINT
from bot.engine.dice.working import length_per_pool
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import without_stop

# Enough for the most dice allowed to explode on half their faces.
_EXTRA_DICE = 2 * limits.DICE

# One character for one, so that a place in the normalized text is the same place in the typed.
_NORMAL = str.maketrans(ascii_uppercase + "‐‑‒–—−×÷“”", ascii_lowercase + '------*/""')
# Other bots read 6x 3d6, 6#3d6 and 6 3d6 as six rolls.
_REPEATED = re.compile(r"[0-9]+(?: *[x#][ (]*[0-9]*| +[0-9]+)d[0-9%]")


@lru_cache(maxsize=512)
def parse(text: str) -> Formula:
    """Reads a plain roll, whose words are its label, or refuses."""
    return _parse(TermBuilder(without_stop(text).strip()))


@lru_cache(maxsize=512)
def parse_damage(text: str) -> Formula:
    """Reads damage, whose words are damage types, or refuses."""
    return _parse(DamageBuilder(without_stop(text).strip()))


def _parse(builder: TermBuilder) -> Formula:
    typed = builder.typed
    if not typed:
        raise Refusal("There is nothing to roll. Type dice such as 2d6+1.")
    _check_length(typed)
    normalized = re.sub(r"\s", " ", typed.translate(_NORMAL))
    if _REPEATED.match(normalized):
        raise Refusal(f"{quoted(typed)} could mean two things. {REPEAT_HINT}")
    term = builder.build(parse_tree(normalized, typed))
    return _formula(term, ", ".join(builder.labels))


def _formula(term: Term, label: str) -> Formula:
    pools = list(pools_in(term))
    dice_count = sum(pool.dice_count for pool in pools)
    if dice_count > limits.DICE:
        raise Refusal(f"One roll takes at most {limits.DICE:,} dice. Roll fewer at a time.")
    extra_dice = sum(pool.extra_dice for pool in pools)
    if extra_dice > _EXTRA_DICE:
        raise Refusal(
            f"That roll could need over {_EXTRA_DICE:,} extra dice. "
            "Roll fewer dice, or reroll or explode on fewer faces."
        )
    text = str(term)
    # Written out, d6 grows to 1d6, and the text must still parse when it is rerolled.
    _check_length(text)
    length = length_per_pool(text, len(pools))
    # Working out the most refuses 1/0 and huge totals now, before anyone saves them as a weapon.
    most, _, _ = term.roll(Roller(_HighestFaces(), "maximum", length))
    return Formula(text, label, dice_count, extra_dice, within_bounds(most), term, length)


class _HighestFaces:
    """Dice that always show their highest face."""

    def roll(self, sides: int) -> int:
        return sides


def _check_length(text: str) -> None:
    if len(text) > limits.DICE_TEXT:
        raise Refusal(
            f"A roll is at most {limits.DICE_TEXT} characters long, written out in full. "
            "Shorten it, or split it in two."
        )
