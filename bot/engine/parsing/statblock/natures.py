"""What a block's sentences say that its monster is or is not, such as undead."""

import re

from bot.engine.parsing.statblock.formats import WORDS
from bot.engine.parsing.statblock.words import stems
from bot.engine.text import singular

_DENIAL = (
    r"(?:\b(?:not|never|cannot|nor|no longer)|n['’]t) (?:(?:an?|truly|really|actually) )*|\bnon-?"
)
# Words that may stand before a noun. One that ends in s is likelier a verb, as in `hunts undead`.
_ADJECTIVES = (
    r"(?:(?!(?:of|who|that|which|with|to|by|from|and|or|can|may|will|the|all|any)\b)"
    r"[a-z-]*(?:[a-rt-z]|ss|ous),? ){0,3}"
)
_SUBJECT = rf"(?:(?:it is|they are|is|are) )?(?:an?|these|this) {_ADJECTIVES}|(?:it is|they are) |"
# `Undead are unaffected` and `an undead hunter` are about others.
_ABOUT_OTHERS = r"(?! (?:are |is )?(?:unaffected|immune|not affected)|[ -](?:hunt|slay|bane))"
_HINTS = {
    trait: re.compile(rf"\b(?:{words})s?\b(?![ -](?:size|high|flesh|skull))", re.IGNORECASE)
    for trait, words in WORDS.hints.items()
}
_CHANGES_SHAPE = re.compile(r"\b(?:transform|change|turn)s? into\b")
_NAMED = re.compile(r"(?:an? |the )?([a-z][a-z -]{2,40}?) (?:is|are) (?:the )?")


def stated_natures(sentences: list[str], name: str) -> dict[str, bool]:
    """Each trait that its name or the sentences give the monster, or deny it. A denial wins."""
    said, stated = [_with_a_pronoun(each.lower(), name) for each in sentences], {}
    for trait, words in WORDS.natures.items():
        opening = re.compile(rf"(?:(?:{_SUBJECT})(?=.)(?:{words}))\b{_ABOUT_OTHERS}")
        is_in_its_name = trait != "person" and re.search(
            rf"(?<![\w-])(?<!of )(?<!of the )(?:{words})\b{_ABOUT_OTHERS}", name.lower()
        )
        if is_in_its_name or any(_is_about_it(opening.match(each)) for each in said):
            stated[trait] = True
    for trait, words in (WORDS.natures | WORDS.powers).items():
        if any(re.search(rf"(?:{_DENIAL})(?:{words})\b", each) for each in said):
            stated[trait] = False
    return stated


def hinted_natures(text: str) -> dict[str, str]:
    """The first word that hints at each trait, whoever it is about."""
    found = {trait: words.search(text) for trait, words in _HINTS.items()}
    return {trait: word[0] for trait, word in found.items() if word}


def _with_a_pronoun(sentence: str, name: str) -> str:
    """Replaces the monster's name at the start of a sentence: `Bog lords are` becomes `it is`."""
    opening = _NAMED.match(sentence)
    is_its = opening and stems(singular(opening[1])) <= stems(singular(name))
    return (
        f"it is {sentence[opening.end() :]}"
        if opening and is_its and not _CHANGES_SHAPE.search(sentence)
        else sentence
    )


def _is_about_it(found: re.Match[str] | None) -> bool:
    """Whether a trait's word describes the monster, as in `Undead.` but not `Undead fear it.`"""
    return bool(found and (" " in found[0] or found.string[found.end() :][:1] in ".,;:"))
