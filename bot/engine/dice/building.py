"""Turns a parse tree into terms, and its words into a label or into damage types."""

import re
from typing import Any

from lark import ParseTree, Token

from bot.engine import limits
from bot.engine.dice.damage_types import check_factors, share_types, type_in_tag, type_named
from bot.engine.dice.modifiers import Modifier, Selector, Verb
from bot.engine.dice.pools import read_pool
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
from bot.engine.dice.words import check_label, check_type
from bot.engine.refusal import Refusal, listed, quoted

_OTHER_OPERATORS = {"x": "*", "plus": "+", "minus": "-"}


class TermBuilder:
    """Builds the term for one plain roll, and gathers its words in `labels`."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.labels: list[str] = []
        self._unused_advantage = ""

    def build(self, tree: ParseTree) -> Term:
        self._unused_advantage = _advantage_in(tree)
        term = self._term(tree, 0)
        if self._unused_advantage:
            raise Refusal(
                f"“{self._unused_advantage}” needs a single d20, as in 1d20+5 adv. "
                "For other dice, keep the highest or lowest: 2d6kh1, 2d6kl1."
            )
        return term

    def _term(self, tree: ParseTree, depth: int) -> Term:
        parts: list[Any] = tree.children
        match tree.data:
            case "number":
                return Number(within_bounds(int(parts[0])))
            case "pool":
                return self._with_advantage(read_pool(*parts))
            case "bracket":
                return Bracket(self._term(parts[0], _deeper(depth)))
            case "described":
                return self._described(self._term(parts[0], depth), parts[1:])
            case "signed":
                inner = self._term(parts[-1], depth)
                negative = [_operator(sign) for sign in parts[:-1]].count("-") % 2
                return Negative(inner) if negative else inner
        terms = [self._term(part, depth) for part in parts[::2]]
        first, *later = self._summands(terms) if tree.data == "sum" else self._factors(terms)
        rest = tuple(zip(map(_operator, parts[1::2]), later, strict=True))
        return Sum(first, rest) if tree.data == "sum" else Product(first, rest)

    def _summands(self, terms: list[Term]) -> list[Term]:
        return terms

    def _factors(self, terms: list[Term]) -> list[Term]:
        return terms

    def _described(self, term: Term, tokens: list[Token]) -> Term:
        """The term with the type that the tags and words after it give, if they give one."""
        types = [type_in_tag(self._as_typed(token)) for token in tokens if token.type == "TAG"]
        if words := [token for token in tokens if token.type == "WORD"]:
            types.append(self._read_words(words))
        names = list(dict.fromkeys(filter(None, types)))
        if len(names) > 1:
            raise Refusal(f"{quoted(str(term))} is both {listed(names)}. Give it one type.")
        return Tag(term, names[0]) if names else term

    def _read_words(self, words: list[Token]) -> str:
        """Takes the words after one term, and returns the damage type that they name, if any."""
        label = self._joined(words)
        check_label(" ".join(words), label)
        following = self.typed[words[-1].end_pos :]
        if label[-1].isdigit() and re.search("[0-9%]", following):
            raise Refusal(
                f"{quoted(following)} could belong to the dice or to {quoted(label)}. "
                "Put all the dice and numbers first, and the label last, in quotes."
            )
        self.labels.append(label[1:-1] if re.fullmatch(r'"[^"]*"', " ".join(words)) else label)
        return ""

    def _as_typed(self, token: Token) -> str:
        return self.typed[token.start_pos : token.end_pos]

    def _joined(self, words: list[Token]) -> str:
        return " ".join(map(self._as_typed, words))

    def _with_advantage(self, pool: Term) -> Term:
        """Spends the roll's advantage or disadvantage on its first plain d20."""
        if not self._unused_advantage or not isinstance(pool, Pool):
            return pool
        verbs = {each.verb for each in pool.modifiers}
        if (pool.count, pool.sides) != (1, 20) or verbs & {Verb.KEEP, Verb.DROP, Verb.EXPLODE}:
            return pool
        keep = Modifier(Verb.KEEP, (Selector("h" if self._unused_advantage == "adv" else "l", 1),))
        self._unused_advantage = ""
        return Pool(2, 20, (*pool.modifiers, keep))


class DamageBuilder(TermBuilder):
    """Builds the term for damage, where words are types and a type covers its dice's modifier."""

    def _summands(self, terms: list[Term]) -> list[Term]:
        return share_types(terms)

    def _factors(self, terms: list[Term]) -> list[Term]:
        check_factors(terms)
        return terms

    def _read_words(self, words: list[Token]) -> str:
        typed = self._joined(words)
        check_type(" ".join(words), typed)
        return type_named(typed)


def _advantage_in(tree: ParseTree) -> str:
    """Whether the roll asks for "adv", "dis" or neither, wherever it says so."""
    found = list(tree.scan_values(lambda part: getattr(part, "type", "") == "ADVANTAGE"))
    if len(found) > 1:
        raise Refusal("A roll takes one adv or dis. For the best of three, type 3d20kh1.")
    return "" if not found else "dis" if "dis" in found[0] else "adv"


def _deeper(depth: int) -> int:
    if depth == limits.DICE_DEPTH:
        raise Refusal(f"Brackets go at most {limits.DICE_DEPTH} deep. Use fewer.")
    return depth + 1


def _operator(token: Token) -> str:
    return _OTHER_OPERATORS.get(token, str(token))
