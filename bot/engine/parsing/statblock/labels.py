"""What the books call each field of a stat block."""

import re

READ = {
    "armour class": r"armou?r\sclass|ac",
    "hit dice": r"hit\sdice|hit\sdie|hd",
    "hit points": r"hit\spoints|hp",
    "attack bonus": r"attack\sbonus|ab",
    "attacks": r"(?:no\.?\sof\s|#\s?)?(?:attacks?|att|atk)|#\s?at",
    "damage": r"damage(?:/attack)?|dmg|dam",
    "THAC0": r"thac[0oø]",
    "saving throws": r"saving\sthrows?|save\sas|saves?|sv",
    "morale": r"morale|ml",
}
IGNORED = {
    "movement": r"movement|move|speed|mv",
    "alignment": r"alignment|al",
    "XP": r"xp(?:\svalue)?|experience",
    "number appearing": r"(?:number|no\.?)\s(?:appearing|enc\.?)|na",
    "treasure": r"treasure(?:\stype)?|hoard\sclass|tt",
    "notes": r"notes",
}

_SPELLINGS = READ | IGNORED
_FIELDS = list(_SPELLINGS)
LABEL = re.compile(
    rf"(?<![\w#'’-])(?:{'|'.join(f'({each})' for each in _SPELLINGS.values())})(?![^\W\d]|['’])",
    re.IGNORECASE,
)


def field_of(label: re.Match[str]) -> str:
    assert label.lastindex
    return _FIELDS[label.lastindex - 1]
