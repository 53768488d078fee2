"""From a parse tree to terms, refusing what could not be rolled."""

import re
from itertools import groupby
from typing import TYPE_CHECKING, Any

from bot.engine import limits
from bot.engine.dice.modifiers import Modifier, Selector
from bot.engine.dice.terms import (
    Bracket,
    Negative,
    Number,
    Pool,
    Product,
    Sum,
    Tag,
    Term,
    within_bounds,
)
from bot.engine.refusal import Refusal, quoted

if TYPE_CHECKING:
    from lark import Tree

MODIFIERS = limits.DICE_MODIFIERS

_TAG = re.compile(r"[^\W_](?:[^\W_]|[ -])*")
_OTHER_SPELLINGS = {"d": "p", "!": "e", "x": "*"}
_KEEP_FOR_EDGE = {"adv": "h", "dis": "l"}


class Builder:
    """Builds one formula. An edge waits here until it is spent on the first plain d20."""

    def __init__(self, edge: str) -> None:
        self.edge = edge

    def term(self, tree: "Tree[Any]", depth: int = 0) -> Term:
        parts: list[Any] = tree.children
        match tree.data:
            case "number":
                return Number(within_bounds(int(parts[0])))
            case "pool":
                return self._with_edge(_pool(*parts))
            case "bracket":
                return Bracket(self.term(parts[0], _deeper(depth)))
            case "tagged":
                return Tag(self.term(parts[0], depth), _tag_name(parts[1]))
            case "signed":
                inner = self.term(parts[-1], depth)
                return Negative(inner) if parts[:-1].count("-") % 2 else inner
            case _:
                first, *later = (self.term(part, depth) for part in parts[::2])
                rest = tuple(zip(map(_spelled, parts[1::2]), later, strict=True))
                return Sum(first, rest) if tree.data == "sum" else Product(first, rest)

    def _with_edge(self, pool: Pool) -> Pool:
        if not self.edge or (pool.count, pool.sides) != (1, 20):
            return pool
        keep = Modifier("k", (Selector(_KEEP_FOR_EDGE[self.edge], 1),))
        if any(each.verb in ("k", "p", "e") for each in pool.modifiers):
            return pool
        self.edge = ""
        return Pool(2, 20, (*pool.modifiers, keep))


def plain_pool(count: int, sides: int) -> Pool:
    if count < 1:
        raise Refusal(f"0d{sides} rolls no dice. Roll at least one, or type a plain number.")
    if not 1 <= sides <= limits.DIE_SIDES:
        raise Refusal(f"A die has from 1 to {limits.DIE_SIDES:,} sides. Try one such as d6 or d%.")
    return Pool(count, sides)


def _pool(count: str | None, size: str, *written: "Tree[Any]") -> Pool:
    pool = plain_pool(int(count or 1), 100 if size == "%" else int(size))
    if len(written) > MODIFIERS:
        raise Refusal(f"Dice take at most {MODIFIERS} modifiers, such as kh3 or rr1. Use fewer.")
    steps = [_step(pool.sides, *filter(None, each.children)) for each in written]
    modifiers = tuple(
        _ending(Modifier(verb, tuple(selector for _, selector in run)), pool.sides)
        for verb, run in groupby(steps, key=lambda step: step[0])
    )
    return Pool(pool.count, pool.sides, modifiers)


def _step(sides: int, verb: Any, *words: Any) -> tuple[str, Selector]:
    kind = "".join(word for word in words if not word.isdigit())
    unwritten = 1 if kind else sides
    number = next((int(word) for word in words if word.isdigit()), unwritten)
    return _spelled(verb), Selector(kind, within_bounds(number))


def _ending(modifier: Modifier, sides: int) -> Modifier:
    if modifier.verb not in ("rr", "e"):
        return modifier
    doing = "explode" if modifier.verb == "e" else "reroll"
    if any(each.by_rank for each in modifier.selectors):
        raise Refusal(
            f"Some die is always highest or lowest, so {modifier} would {doing} for ever. "
            "Name a face instead, as in rr1 or e6."
        )
    if modifier.fits_every_face(sides):
        raise Refusal(
            f"A d{sides} would {doing} on every face, for ever. Leave a face on which it stops."
        )
    return modifier


def _deeper(depth: int) -> int:
    if depth == limits.DICE_DEPTH:
        raise Refusal(f"Brackets go at most {limits.DICE_DEPTH} deep. Use fewer.")
    return depth + 1


def _tag_name(written: str) -> str:
    name = " ".join(written[1:-1].lower().split())
    if not _TAG.fullmatch(name):
        raise Refusal(
            f"{quoted(written)} is not a damage type. "
            "Use letters, digits, spaces and hyphens, as in 1d6[fire]."
        )
    return name


def _spelled(word: str) -> str:
    return _OTHER_SPELLINGS.get(word, str(word))
