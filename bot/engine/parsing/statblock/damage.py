"""Tells an attack's dice from the words printed beside them."""

import re

from bot.engine.dice import parse
from bot.engine.parsing.statblock.numbers import dice_for_range
from bot.engine.refusal import Refusal

_DICE = r"[0-9]{0,4}d[0-9]{1,5}"
# The 1 in "1d6 + 1 level drained" is no bonus.
_BONUS = r"[-+×x][0-9]{1,4}| ?[-+×x] ?[0-9]{1,4}(?! (?!or\b|and\b|plus\b|damage)[a-z])"
_DAMAGE = re.compile(
    rf"""(?:by weapon or )?(?:"""
    rf"""(?P<dice>{_DICE}(?: ?\+ ?{_DICE}|{_BONUS}){{0,4}})"""
    rf"""|(?P<low>[0-9]{{1,3}}) ?- ?(?P<high>[0-9]{{1,3}})(?P<bonus>{_BONUS})?"""
    rf"""|(?P<flat>[0-9]{{1,4}})(?=$|,| ?hp| \+ [a-z]| (?:point|damage|each|or\b))"""
    rf""")(?![0-9]|d[0-9])""",
    re.IGNORECASE,
)
_NOT_DAMAGE = re.compile(
    r" ?(?:['’′%]|(?:round|turn|hour|day|level|target|ft|feet|in [0-9]))|[-+×x.][0-9]",
    re.IGNORECASE,
)
_FILLER = re.compile(r"(?:[ +,;&]|(?:hp|points?|of|damage|each|plus|and)\b)*", re.IGNORECASE)


def read_damage(printed: str) -> tuple[str | None, str]:
    """The dice, if `printed` opens with damage, and the rest as a note."""
    found = _DAMAGE.match(printed)
    if not found or _NOT_DAMAGE.match(printed, found.end()):
        return None, printed
    try:
        dice = parse(_dice_text(found)).text
    except Refusal:
        return None, printed
    return dice, _FILLER.sub("", printed[found.end() :], count=1)


def _dice_text(found: re.Match[str]) -> str:
    if found["low"]:
        dice = dice_for_range(int(found["low"]), int(found["high"]))
        return f"{dice}{found['bonus'] or ''}" if dice else ""
    return (found["dice"] or found["flat"]).replace(" ", "")
