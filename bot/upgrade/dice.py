"""Respells dice that 0.1.0 stored, so that today they come to the same amounts by type."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bot.engine.dice import parse, parse_damage
from bot.engine.dice.building import TermBuilder
from bot.engine.dice.grammar import parse_tree
from bot.engine.dice.terms import Term
from bot.engine.refusal import Refusal
from bot.upgrade.damage_types import type_name, typed_as_then

_SIGNS = str.maketrans("‐‑‒–—−×÷", "------*/")
_TAG = r"\[[^\[\]]*\]"
_MODIFIER = r"[kpd] *[hl](?: *\d+)?|(?:[kp!]|rr|ro|e|mi|ma) *[<>hl]? *\d+|!"
_TERM = rf"[-+( ]*(?:\d* *d *(?:\d+|%)(?: *(?:{_MODIFIER}))*|\d+)(?: *(?:\)|{_TAG}))*"
# 0.1.0 rolled this much of a text. All that followed was the type of whatever had none.
_OLD_DICE = re.compile(
    rf"{_TERM}(?: *[-+*x/]{_TERM})*(?: *(?:(?:dis)?advantage|adv|dis))?(?= |$)",
    re.ASCII | re.IGNORECASE,
)
_RESPELLINGS = {" ": "", "x": "*", r"k(?=\d)": "k=", r"d66(?!\d)": "d(66)"}


def respelled(text: str, damage: bool) -> str:
    """The text for `parse_damage` if it is damage, else for `parse`.

    Text that means the same today is left alone, and so is any that 0.1.0 could not roll.
    """
    read = parse_damage if damage else parse
    for dice, words in _readings(" ".join(text.translate(_SIGNS).split())):
        with suppress(Refusal):
            today = read(str(typed_as_then(_term(dice), words)) if damage else dice).text
            with suppress(Refusal):
                return text if read(text).text == today else today
            return today
    return text


def _term(dice: str) -> Term:
    """The dice with each type just where it is written."""
    parse(dice)  # It checks the limits.
    return TermBuilder(dice).build(parse_tree(dice, dice))


def _readings(text: str) -> Iterator[tuple[str, str]]:
    """The dice in today's spelling and the words after them, the most faithful reading first."""
    old = _OLD_DICE.match(text)
    if not old:
        return
    dice, words = old[0].lower(), text[old.end() :]
    for pattern, spelling in _RESPELLINGS.items():
        dice = re.sub(rf"{pattern}(?![^\[]*\])", spelling, dice)  # The lookahead spares tags.
    dice = re.sub(_TAG, lambda tag: f"[{type_name(tag[0][1:-1])}]", dice)
    # 0.1.0 also took a last word of adv or dis, if there was a d20 for it.
    if words.lower().endswith((" adv", " dis")):
        yield dice + words[-3:].lower(), words[:-3]
    yield dice, words
    # What is left is too long with its types written out, or rerolls too often for today's limit.
    yield (untyped := re.sub(_TAG, "", dice)), words
    yield untyped, ""
    yield re.sub(r"(?:rr|ro|e|!)[<>hl]?\d+|!", "", untyped), words
    yield from ((each, "") for each in re.findall(r"\d*d(?:\d+|%|\(66\))|\d+", untyped))
