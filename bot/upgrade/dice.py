"""Respells dice that 0.1.0 stored, so that today's parser accepts them and rolls the same."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bot.engine.dice import parse, parse_damage
from bot.engine.refusal import Refusal

_SIGNS = str.maketrans("‐‑‒–—−×÷", "------*/")
_TAG = r"\[[^\[\]]*\]"
_MODIFIER = r"[kpd] *[hl](?: *\d+)?|(?:[kp!]|rr|ro|e|mi|ma) *[<>hl]? *\d+|!"
_TERM = rf"[-+( ]*(?:\d* *d *(?:\d+|%)(?: *(?:{_MODIFIER}))*|\d+)(?: *(?:\)|{_TAG}))*"
# 0.1.0 rolled this much of a text. What followed was a label, or in damage the type.
_OLD_DICE = re.compile(
    rf"{_TERM}(?: *[-+*x/]{_TERM})*(?: *(?:(?:dis)?advantage|adv|dis))?(?= |$)",
    re.ASCII | re.IGNORECASE,
)
_RESPELLINGS = {" ": "", "x": "*", r"k(?=\d)": "k=", r"d66(?!\d)": "d(66)"}


def respelled(text: str, damage: bool) -> str:
    """The text for `parse_damage` if it is damage, else for `parse`. Other text is left alone."""
    for spelling in _spellings(" ".join(text.translate(_SIGNS).split()), damage):
        with suppress(Refusal):
            (parse_damage if damage else parse)(spelling)
            return spelling
    return text


def _spellings(text: str, damage: bool) -> Iterator[str]:
    """Ways to write the text today, from the most faithful to the least."""
    old = _OLD_DICE.match(text)
    if not old:
        return
    dice, tail = old[0].lower(), text[old.end() :]
    for pattern, spelling in _RESPELLINGS.items():
        dice = re.sub(rf"{pattern}(?![^\[]*\])", spelling, dice)  # The lookahead spares tags.
    yield dice + tail
    # 0.1.0 also took a last word of adv or dis, if there was a d20 for it.
    for advantage in (*re.findall(r"(?i)(?<=\S) (?:adv|dis)$", tail), ""):
        if words := tail[: len(tail) - len(advantage)].strip():
            yield f"({dice})[{words}]{advantage}" if damage else f'{dice}{advantage} "{words}"'
        yield dice + advantage
    # What is left is too long with its types written out, or rerolls too often for today's limit.
    yield (untyped := re.sub(_TAG, "", dice))
    yield re.sub(r"(?:rr|ro|e|!)[<>hl]?\d+|!", "", untyped)
    yield from re.findall(r"\d*d(?:\d+|%|\(66\))|\d+", untyped)
