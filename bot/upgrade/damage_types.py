"""0.1.0's damage types, written so that today they cover the same amounts.

There a type in square brackets covered only the term before it, overriding any inside that term.
The words after the dice were one name, taken whole, for all that was left.
"""

import re
from contextlib import suppress

from msgspec.structs import replace

from bot.engine.dice.damage_types import share_types, type_in_tag
from bot.engine.dice.terms import UNTYPED, Bracket, Negative, Number, Pool, Product, Sum, Tag, Term
from bot.engine.model.events import ByType
from bot.engine.parsing.amounts import as_dice
from bot.engine.refusal import Refusal
from bot.engine.text import fold


def type_name(old: str) -> str:
    """A name that square brackets take whole. "fire damage" was not fire, so it is fire-damage."""
    words = re.findall(r"[^\W_]+", fold(old))
    hyphenated = "-".join(words if len(words) > 1 else [*words, "damage"])
    for name in (fold(old), hyphenated):
        with suppress(Refusal):
            if name != UNTYPED and type_in_tag(f"[{name}]") == name:
                return name
    return "other"


def matching_name(old: str) -> str:
    """A type outside any dice, such as a resistance, with the hyphens that it gets in dice."""
    hyphenated = fold(old).replace(" ", "-")
    return hyphenated if type_name(old) == hyphenated else old


def rolled_damage(old: ByType) -> str:
    """Damage that 0.1.0 had rolled already, as text that comes to the same."""
    return as_dice(tuple((name and type_name(name), amount) for name, amount in old))


def typed_as_then(term: Term, words: str) -> Term:
    """The term with the types that 0.1.0 gave it, when these words followed it."""
    term = _pinned(term)
    if not fold(words):
        return term
    return Tag(
        term if isinstance(term, Number | Pool | Bracket) else Bracket(term), type_name(words)
    )


def _pinned(term: Term) -> Term:
    """The term without the types that were overridden, and with none able to spread."""
    match term:
        case Tag():
            return replace(term, inner=_without_types(term.inner))
        case Bracket() | Negative():
            return replace(term, inner=_pinned(term.inner))
        case Sum():
            parts = list(map(_pinned, term.terms))
            shared = zip(parts, share_types(parts), strict=True)
            return _with_parts(term, [a if a == b else Tag(a, UNTYPED) for a, b in shared])
        case Product():
            # Only the first factor with a type counted.
            parts = list(map(_without_types, term.terms))
            for index, factor in enumerate(term.terms):
                if factor != parts[index]:
                    parts[index] = _pinned(factor)
                    break
            return _with_parts(term, parts)
    return term


def _without_types(term: Term) -> Term:
    match term:
        case Tag():
            return _without_types(term.inner)
        case Bracket() | Negative():
            return replace(term, inner=_without_types(term.inner))
        case Sum() | Product():
            return _with_parts(term, list(map(_without_types, term.terms)))
    return term


def _with_parts(chain: Sum | Product, parts: list[Term]) -> Term:
    signs = (sign for sign, _ in chain.rest)
    return replace(chain, first=parts[0], rest=tuple(zip(signs, parts[1:], strict=True)))
