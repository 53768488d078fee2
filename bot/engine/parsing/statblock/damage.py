"""Tells an attack's dice from the words printed beside them."""

import re

from bot.engine.dice import parse
from bot.engine.parsing.numerals import dice_for_range
from bot.engine.parsing.statblock.formats import WORDS, any_of, one_of
from bot.engine.refusal import Refusal

_DICE = r"[0-9]{0,4}d[0-9]{1,5}"
# The 1 in "1d6 + 1 level drained" is no bonus, nor the second dice of "1d4 + 1d4/round".
_OTHER_UNIT = (
    r" ?(?:['’′%]|/ ?(?:r|turn|day|hd|hit)|per (?:round|turn|day|hd|hit di|level)"
    r"|(?:(?:hp|hit points?|points?|damage|permanent)(?: of| to)? ?){0,2}(?:"
    r"/ ?r|per round|round|turn|minute|hour|day|week|year|(?:energy |life )?level|target"
    rf"|ft|feet|hull|in [0-9]|to hit|{one_of(WORDS.abilities)}\b|(?:str|dex|con|int|wis|cha)\b))"
)
_TERM = rf"(?: ?\+ ?{_DICE}| ?[-+×x] ?[0-9]{{1,4}})(?![0-9]|d[0-9]|-[0-9]|{_OTHER_UNIT})"
_DAMAGE = re.compile(
    rf"(?:(?:dmg|damage):? )?(?:(?:by )?weapon(?: type)? or )?(?:"
    rf"(?:[0-9]+-[0-9]+ \()?(?P<dice>{_DICE}(?:{_TERM}){{0,4}})\)?"
    rf"|(?P<low>[0-9]{{1,3}}) ?- ?(?P<high>[0-9]{{1,3}})(?P<bonus>{_TERM})?"
    rf"|(?P<flat>[0-9]{{1,4}})(?=$|,| ?hp| ?\+ ?[a-z]| (?:point|damage|each|or\b|plus\b|\()"
    rf"| {any_of(WORDS.damage_types)}$)"
    rf")(?![0-9]|d[0-9])",
    re.IGNORECASE,
)
# "1d4 + 1 strength" is a wound and a drain, but "1d4+1 strength" is all drain.
_NOT_DAMAGE = re.compile(
    rf"{_OTHER_UNIT}|[-+×x.][0-9]+(?![0-9d]| (?:energy )?level|/)| ?[×x] ?[0-9]", re.IGNORECASE
)
# `plus 1d6 acid` is dealt with the blow. Poison allows a save, and more words may be a proviso.
_PLUS_DICE = re.compile(
    rf" plus (?={_DICE}(?: ?[-+] ?[0-9]{{1,4}})?(?: (?!poison){any_of(WORDS.damage_types)})?"
    r"(?: damage)?(?:$| plus | \+))",
    re.IGNORECASE,
)
_FILLER = re.compile(r"(?:[ +,;&]|(?:hp|points?|of|damage|each|plus|and)\b)*", re.IGNORECASE)
_ENDS_A_TERM = rf"(?= and | plus | or {any_of(WORDS.damage_types)} damage| \+|[.,]|$)"
_TYPED = re.compile(
    rf"(?:(?:(?:[0-9]+ ?)?\()?(?P<dice>{_DICE}(?: ?[-+] ?(?:{_DICE}|[0-9]{{1,4}})){{0,2}})\)?"
    r"|(?P<flat>[0-9]{1,4})) (?:points? of )?"
    rf"(?:(?P<type>{any_of(WORDS.damage_types)})(?: damage|(?(dice){_ENDS_A_TERM}|(?!)))|damage)",
    re.IGNORECASE,
)
_ADDED = re.compile(r",? (?:plus|and|\+) |, or [^.]{1,120}?, plus ")
_CONDITIONAL = re.compile(
    r" (?:if|while|when|at the (?:start|end)|every|each|per|for each|a round)\b"
)


def read_damage(printed: str) -> tuple[str | None, str]:
    """The dice, if `printed` opens with damage, and the rest as a note."""
    found = _DAMAGE.match(printed)
    if found and found["dice"] and (plus := _PLUS_DICE.match(printed, found.end())):
        summed = read_damage(f"{found['dice']}+{printed[plus.end() :]}")
        if summed[0]:
            return summed
    if not found or _NOT_DAMAGE.match(printed, found.end()):
        return None, printed
    if found["low"]:
        dice = dice_for_range(int(found["low"]), int(found["high"]))
        dice = dice and _checked(dice + (found["bonus"] or ""))
    else:
        dice = _checked(found["dice"] or found["flat"])
    return (dice, _FILLER.sub("", printed[found.end() :], count=1)) if dice else (None, printed)


def read_typed_damage(printed: str) -> tuple[str | None, str]:
    """As `read_damage`, for `7 (1d8 + 3) slashing damage plus 7 (2d6) fire damage`."""
    found = _TYPED.match(printed)
    if not found:
        return None, printed
    terms = [found]
    while (added := _ADDED.match(printed, found.end())) and (
        found := _TYPED.match(printed, added.end())
    ):
        if _CONDITIONAL.match(printed, found.end()):
            break
        terms.append(found)
    dice = _checked("+".join(map(_tagged, terms)))
    return (dice, printed[terms[-1].end() :].lstrip(".,; ")) if dice else (None, printed)


def find_typed_damage(sentence: str) -> str:
    """The first damage that the sentence deals at once, or nothing."""
    found = _TYPED.search(sentence)
    if not found or _CONDITIONAL.match(sentence, found.end()):
        return ""
    return read_typed_damage(sentence[found.start() :])[0] or ""


def without_typed_damage(sentence: str, dealt: str) -> str:
    """The sentence less the phrases for that damage."""
    terms = dealt.lower().split("]+")

    def rest(found: re.Match[str]) -> str:
        dice = (_checked(_tagged(found)) or "?").removesuffix("]")
        is_dealt = any(term.removesuffix("]") == dice for term in terms)
        return " " if is_dealt else found[0]

    return _TYPED.sub(rest, sentence)


def _tagged(term: re.Match[str]) -> str:
    return (term["dice"] or term["flat"]) + (f"[{term['type'].lower()}]" if term["type"] else "")


def _checked(dice: str) -> str | None:
    try:
        return parse(dice.replace(" ", "").lower()).text
    except Refusal:
        return None
