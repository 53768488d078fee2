"""Which damage type some words name, and which terms of a sum that type covers."""

import re
import unicodedata

from bot.engine import limits
from bot.engine.dice.terms import Bracket, Negative, Product, Sum, Tag, Term, pools_in
from bot.engine.dice.words import check_tag
from bot.engine.refusal import Refusal, listed, quoted

_COMMON_TYPE = re.compile(
    r"(?<!\S)(?:acid|bludgeoning|cold iron|cold|fire|force|lightning|necrotic|piercing|poison"
    r"|psychic|radiant|slashing|thunder)(?!\S)"
)
_QUALITY = re.compile(r"(?<!\S)(magic|silver)(?:al|ed)?(?!\S)")
_FILLER = re.compile(r"^(?:(?:hit points?|points?|pts?|hp|of|extra|damages?|dmg)(?: |$))+")
_TRAILING_FILLER = re.compile(r"(?: (?:damages?|dmg)|(?:^| )(?:each|apiece))+$")
_PUNCTUATION = re.compile(r'[()\[\],.!?:"“”/]')
_PLAIN_SIGNS = str.maketrans("‐‑‒–—−‘’", "------''")


def type_named(words: str) -> str:
    """The type that words name: "points of searing Fire damage" is "fire", and "damage" is "".

    A common type is picked out of the words around it, and keeps only "magic" or "silver".
    """
    name = _without_filler(_folded(_PUNCTUATION.sub(" ", words)))
    common: list[str] = list(dict.fromkeys(_COMMON_TYPE.findall(name)))
    if len(common) > 1:
        raise Refusal(
            f"{quoted(words)} names {listed(common)}. "
            f"Give each type its own amount, as in 1d6 {common[0]} + 1d6 {common[1]}."
        )
    qualities = dict.fromkeys(_QUALITY.findall(name))
    return " ".join((*qualities, *common)) if common else name and _checked(name, words)


def type_in_tag(tag: str) -> str:
    """The type in square brackets, which is taken whole: "[Magic Fire]" is "magic fire"."""
    name = _folded(tag[1:-1])
    return _checked(_without_filler(name) or name, tag)


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_SIGNS)
    return " ".join(re.sub(r"[\u0300-\u036f]", "", letters).split())


def _without_filler(name: str) -> str:
    return _TRAILING_FILLER.sub("", _FILLER.sub("", name))


def _checked(name: str, typed: str) -> str:
    if len(name) > limits.NAME:
        raise Refusal(f"A damage type can be {limits.NAME} characters at most.")
    # Letters, their marks, numbers and emoji, in any script.
    allowed = ("L", "M", "N", "So")
    if not name or not all(c in " -'" or unicodedata.category(c).startswith(allowed) for c in name):
        raise Refusal(
            f"{quoted(typed)} is not a damage type. "
            "Use letters, digits, spaces and hyphens, as in 1d6[fire]."
        )
    check_tag(name, typed)
    return name


def share_types(terms: list[Term]) -> list[Term]:
    """The terms of a sum, with each type spread over its own dice and their flat modifiers."""
    shared: list[Term] = []
    for group in _dice_with_their_modifiers(terms):
        name = next(filter(None, map(_only_type, group)), "")
        for term in group:
            untyped = _types_in(term) == {""}
            shared.append(Tag(term, name) if untyped and name else term)
            name = _only_type(term) or name
    return shared


def check_factors(terms: list[Term]) -> None:
    """Refuses a product of several types, because it has only one amount to give a type to."""
    if len({frozenset(_types_in(term)) for term in terms} - {frozenset({""})}) > 1:
        raise Refusal("What is multiplied or divided has one type, as in 1d6 fire * 2.")


def _dice_with_their_modifiers(terms: list[Term]) -> list[list[Term]]:
    """Splits a sum before each term with dice. An untyped number in front joins the first dice."""
    groups: list[list[Term]] = [[]]
    for term in terms:
        if _has_dice(term) and any(_has_dice(t) or _types_in(t) != {""} for t in groups[-1]):
            groups.append([])
        groups[-1].append(term)
    return groups


def _has_dice(term: Term) -> bool:
    return any(pools_in(term))


def _only_type(term: Term) -> str:
    types = _types_in(term)
    return types.pop() if len(types) == 1 else ""


def _types_in(term: Term) -> set[str]:
    """The types of a term's parts, with "" for any part that has none."""
    match term:
        case Tag():
            return {name or term.name for name in _types_in(term.inner)}
        case Bracket() | Negative():
            return _types_in(term.inner)
        case Sum():
            return {name for part in term.terms for name in _types_in(part)}
        case Product():
            return next((types for types in map(_types_in, term.terms) if types != {""}), {""})
    return {""}
