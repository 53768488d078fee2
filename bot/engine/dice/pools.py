"""Reads one pool of dice, such as 4d6kh3, and refuses one that could not be rolled."""

import re
from itertools import groupby

from bot.engine import limits
from bot.engine.dice.grammar import MODIFIER
from bot.engine.dice.modifiers import Modifier, Selector, Verb
from bot.engine.dice.terms import D66, Pool, within_bounds
from bot.engine.refusal import Refusal

_VERB = re.compile(r"keep|drop|rr|ro|mi|ma|.")
_OTHER_VERBS = {"keep": Verb.KEEP, "drop": Verb.DROP, "d": Verb.DROP, "!": Verb.EXPLODE}
_KIND = re.compile(r"\b(?:best|worst|[hl])|[<>=]")
_OTHER_KINDS = {"best": "h", "worst": "l"}
_KIND_IF_UNWRITTEN = {"k": "h", "keep": "h", "drop": "l"}


def read_pool(count: str | None, size: str, modifiers: str | None) -> Pool | D66:
    """The pool for the three parts of its text: "4", "6" and "kh3"."""
    dice, sides = int(count or 1), 100 if size == "%" else int(size.strip("()"))
    if dice < 1:
        raise Refusal(f"0d{sides} rolls no dice. Roll at least one, or type a plain number.")
    if not 1 <= sides <= limits.DIE_SIDES:
        raise Refusal(f"A die has from 1 to {limits.DIE_SIDES:,} sides. Try one such as d6 or d%.")
    if size != "66":
        return Pool(dice, sides, _read_modifiers(modifiers or "", sides))
    if modifiers:
        raise Refusal("A d66 is two d6, and takes no modifiers. A die with 66 sides is d(66).")
    return D66(dice)


def _read_modifiers(text: str, sides: int) -> tuple[Modifier, ...]:
    steps = [_read_modifier(each, sides) for each in MODIFIER.findall(text)]
    if len(steps) > limits.DICE_MODIFIERS:
        raise Refusal(
            f"Dice take at most {limits.DICE_MODIFIERS} modifiers, such as kh3 or rr1. Use fewer."
        )
    modifiers = tuple(
        Modifier(verb, tuple(selector for _, selector in run))
        for verb, run in groupby(steps, key=lambda step: step[0])
    )
    for modifier in modifiers:
        if modifier.repeats:
            _check_it_ends(modifier, sides)
    return modifiers


def _read_modifier(text: str, sides: int) -> tuple[Verb, Selector]:
    verb = _VERB.findall(text)[0]
    kinds, numbers = _KIND.findall(text.removeprefix(verb)), re.findall("[0-9]+", text)
    kind = _OTHER_KINDS.get(kinds[0], kinds[0]) if kinds else _KIND_IF_UNWRITTEN.get(verb, "=")
    number = int(numbers[0]) if numbers else sides if verb == "!" else 1
    return _OTHER_VERBS.get(verb) or Verb(verb), Selector(kind, within_bounds(number))


def _check_it_ends(modifier: Modifier, sides: int) -> None:
    doing = "explode" if modifier.verb is Verb.EXPLODE else "reroll"
    if any(each.by_rank for each in modifier.selectors):
        raise Refusal(
            f"Some die is always highest or lowest, so {modifier} would {doing} for ever. "
            "Name a face instead, as in rr1 or e6."
        )
    if not modifier.stopping_faces(sides):
        raise Refusal(
            f"A d{sides} would {doing} on every face, for ever. Leave a face on which it stops."
        )
