"""Reads the fields that hold numbers. Each reader gives None for anything but one clear value."""

import re

from bot.engine.model.book import BOTH_HALVES
from bot.engine.parsing.armour import LOWEST_BARE_ASCENDING, PRINTED_ARMOUR
from bot.engine.parsing.statblock.formats import WORDS

SAVES = ("death", "wands", "paralysis", "breath", "spells")

_WITH_ASIDES = re.compile(r"([^()]*)(?:\([^()]*\) ?)+(?:,? see below)?")
_REMARK = re.compile(
    r"(?<=[0-9\]])[,;]? (?!or\b|to\b)(?=[a-z]{2}|[-+][0-9] [a-z])|; ", re.IGNORECASE
)
_THAC0 = re.compile(r"([0-9]{1,2})? ?(?:\[ ?([-+]?) ?([0-9]{1,2}) ?\])?")
# Dolmenwood calls the same five Doom, Ray, Hold, Blast and Spell.
_SAVE_LABELS = (
    "d|death?|doom",
    "w|wands?|r|ray",
    "p|paralysis|h|hold",
    "b|breath|blast",
    "s|spells?",
)
_SAVES = re.compile(
    "[ ,;/]{0,3}".join(rf"(?:{label}):? ?([0-9]{{1,2}})" for label in _SAVE_LABELS), re.IGNORECASE
)
_CLASSES = {short: name for name, shorts in WORDS.classes.items() for short in [name, *shorts]}
_ABILITIES = {name[:3]: name for name in WORDS.abilities}
_AMOUNT = r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,7})"
_XP = re.compile(
    rf"{_AMOUNT}(?: ?\+ ?([0-9]{{1,2}}) ?(?:/|per) ?hp)?(?: ?xp| each)?", re.IGNORECASE
)


def split_aside(value: str) -> tuple[str, str]:
    """Splits `7 (9 with a chief)` into the value and the words in brackets."""
    parts = _WITH_ASIDES.fullmatch(value)
    return (
        (parts[1].strip(), ", ".join(re.findall(r"\(([^()]*)\)", value))) if parts else (value, "")
    )


def split_remark(value: str) -> tuple[str, str]:
    """As `split_aside`, but the aside may also be bare words: `2 [17], belly 5 [14]`."""
    main, aside = split_aside(value)
    number, *remark = _REMARK.split(main, maxsplit=1)
    return number, " ".join([*remark, aside]).strip()


def armour_class(printed: str, direction: str) -> int | None:
    """Ascending armour class. `direction` says how a lone number counts, if the format knows."""
    halves = PRINTED_ARMOUR.fullmatch(printed.replace("- ", "-"))
    if not halves or not halves[0]:
        return None
    first, *second = (int(half) for half in halves.groups() if half)
    if second:
        # OSRIC's halves add up to one more than B/X's, and some books put the ascending first.
        agree = first + second[0] in (BOTH_HALVES, BOTH_HALVES + 1)
        return (first if first > LOWEST_BARE_ASCENDING else second[0]) if agree else None
    lowest_ascending = LOWEST_BARE_ASCENDING + (direction == "descending")
    ascends = halves[2] or direction == "ascending" or first >= lowest_ascending
    return first if ascends else BOTH_HALVES - first


def halves_differ(printed: str) -> bool:
    """Whether an armour class has two halves that B/X would take for different armour."""
    halves = [int(each) for each in re.findall("-?[0-9]+", printed.replace("- ", "-"))]
    return len(halves) == 2 and sum(halves) != BOTH_HALVES


def bonus_from_thac0(printed: str) -> int | None:
    halves = _THAC0.fullmatch(printed)
    if not halves:
        return None
    bonuses = {BOTH_HALVES - int(halves[1])} if halves[1] else set()
    if halves[3]:
        bonuses.add(int(halves[2] + halves[3]))
    return bonuses.pop() if len(bonuses) == 1 else None


def whole_number(printed: str) -> int | None:
    return int(printed) if re.fullmatch(r"[-+]?[0-9]{1,2}", printed) else None


def saves(printed: str) -> dict[str, int] | None:
    numbers = _SAVES.fullmatch(printed)
    return dict(zip(SAVES, map(int, numbers.groups()), strict=True)) if numbers else None


def save_as(printed: str) -> tuple[str, int] | None:
    """The class and level in `Fighter: 3` or `F3`. The level is 0 for a class that has none."""
    parts = re.fullmatch(r"(?:as )?(.+?)[: ]{0,2}([0-9]{1,2})?", printed.lower())
    name = _CLASSES.get(parts[1]) if parts else None
    if not parts or not name or (not parts[2] and name not in WORDS.levelless):
        return None
    return name, int(parts[2] or 0)


def save_number(printed: str) -> int | None:
    return int(printed) if re.fullmatch(r"[2-9]|1[0-9]|20", printed) else None


def morale(printed: str) -> int | None:
    return int(printed) if re.fullmatch(r"[2-9]|1[0-2]", printed) else None


def experience(printed: str, hp: int) -> int | None:
    """The XP in `1,250`, or in OSRIC's `50 + 2/hp`."""
    amount = _XP.fullmatch(printed.strip())
    return int(amount[1].replace(",", "")) + int(amount[2] or 0) * hp if amount else None


def ability_named(word: str) -> str | None:
    """The full name for `Dex` or `Dexterity`, or the usual name of a save such as `Ref`."""
    name = _ABILITIES.get(word.lower()[:3])
    return name if name and name.startswith(word.lower()) else WORDS.saves.get(word.lower())


def bonuses(printed: str) -> dict[str, int] | None:
    """The bonuses in `Dex +5, Animal Handling +2`, by full name."""
    pairs = [
        re.fullmatch(r" ?([a-z ]{3,30}) ([-+]) ?([0-9]{1,2})", each)
        for each in printed.lower().split(",")
    ]
    read = {ability_named(pair[1]) or pair[1]: int(pair[2] + pair[3]) for pair in pairs if pair}
    return read if all(pairs) else None


def scores(printed: str) -> tuple[dict[str, int], dict[str, int]]:
    """Ability scores, and the saves that the 2024 layout prints after each modifier."""
    rows = re.findall(
        r"([a-z]{3,12}):? ?([0-9]{1,2})\b(?: [-+]?[0-9]+ ([-+]?[0-9]{1,2})\b)?", printed.lower()
    )
    known = [(name, score, save) for short, score, save in rows if (name := ability_named(short))]
    return (
        {name: int(score) for name, score, _ in known},
        {name: int(save) for name, _, save in known if save},
    )


def modifiers(printed: str) -> dict[str, int]:
    """The six ability modifiers, which Shadowdark always prints in the same order."""
    values = [int(each) for each in re.findall(r"[-+]?[0-9]{1,2}", printed)]
    return dict(zip(WORDS.abilities, values, strict=True)) if len(values) == 6 else {}
