"""Reads lists of the damage and conditions that a monster resists, ignores or suffers from."""

import re

from bot.engine.parsing.statblock.formats import WORDS

PHYSICAL = ("bludgeoning", "piercing", "slashing")
_NONMAGICAL = re.compile(
    r"^non-?magical |(?: damage)? (?:from|that is) non-?magical(?: attacks| weapons)?"
    r"(?P<unless> (?:that|not) .*)?$"
)
_HARMED = r"(?:harmed|hit|hurt|damaged|wounded|struck|injured)"
_SUBJECT = r"(?:[a-z'’ -]{1,40}? (?:is|are|can|may|takes?|suffers?)(?: also)? |can |takes? )?"
_STATED = [
    (field, re.compile(rf"{_SUBJECT}(?:{pattern})"))
    for field, pattern in (
        ("harmed_only_by", rf"(?:only (?:be )?{_HARMED}|(?:be )?{_HARMED} only) (?:by|with) (.+)"),
        ("harmed_only_by", r"(?:immune to|unharmed by) all (?:attacks|damage) (?:except|but) (.+)"),
        ("harmed_only_by", r"only (.+?) (?:can )?(?:harms?|hits?|hurts?)(?: it| them)?"),
        ("harmed_only_by", r"(.+? weapons?) (?:is |are )?(?:needed |required )?to hit(?: it)?"),
        ("immune", r"(?:immune(?: to)?|unharmed by|unaffected by) (?:damage from )?(.+)"),
        ("immune", r"([a-z, ]+) immun(?:e|ity)"),
        ("resist", r"(?:only )?half[ -]damage from (.+)"),
        ("weak", r"(?:double|2x|x2) damage from (.+)"),
    )
]
_DEPENDS = re.compile(r"\b(?:if|when|while|unless|in|who|that|not|victims?|targets?|it hits)\b")
_HARMS = {name: name for name in WORDS.damage_types} | WORDS.harms
_PLAIN = "nonmagical weapon"
_PLAIN_WEAPONS = re.compile(r"(?:all )?(?:non-?magic(?:al)?|normal|mundane|ordinary) weapons")
_OF_A_SORT = re.compile(rf"(?:(magical)|normal|non-?magical) ({'|'.join(WORDS.damage_types)})")
_VEHICLE = re.compile(
    r"^(?:an?|all) |(?:-based)?(?: (?:weapons?|attacks?|damage|sources?|spells?))?$"
)


def read_defences(printed: str) -> tuple[list[str], list[str], list[str]]:
    """The damage types, the conditions, and the words that are neither."""
    types, conditions, unread = [], [], []
    for clause in filter(None, map(str.strip, printed.lower().split(";"))):
        nonmagical = _NONMAGICAL.search(clause)
        items = _items(_NONMAGICAL.sub("", clause))
        # In `piercing and slashing from magic weapons`, the last words limit every item.
        is_limited = bool(re.search(r"\b(?:from|while|when|if|in)\b", items[-1]))
        unless = (nonmagical and nonmagical["unless"]) or ""
        but_silver = "silver" in unless and "adamantine" not in unless
        mundane = "nonmagical unsilvered" if but_silver else "nonmagical"
        for item in (each.removesuffix(" damage") for each in items):
            if item in WORDS.conditions:
                conditions.append(item)
            elif item not in WORDS.damage_types or (is_limited and item in PHYSICAL):
                unread.append(item)
            else:
                types.append(f"{mundane} {item}" if nonmagical and item in PHYSICAL else item)
        if unless and not but_silver:
            unread.append(unless.strip())
    return types, conditions, [words for words in unread if words not in ("none", "-", "")]


def stated_defences(said: list[str]) -> tuple[dict[str, tuple[str, ...]], set[str]]:
    """The defences in sentences such as `Immune to fire`, and the sentences that say no more."""
    defences: dict[str, tuple[str, ...]] = {}
    played = set()
    for sentence in said:
        clauses = re.split(r"; |,(?: and)? (?=imm)", sentence.lower().rstrip("."))
        stated = [_stated(clause) for clause in clauses]
        for field, harms in stated:
            # A list of all that harms it is wrong unless it is whole.
            if field != "harmed_only_by" or all(harms):
                known = (*defences.get(field, ()), *filter(None, harms))
                defences[field] = tuple(dict.fromkeys(known))
        if all(field and all(harms) for field, harms in stated):
            played.add(sentence)
    if any("silver" in each.lower() for each in said) and _PLAIN in defences.get("immune", ()):
        # Another sentence makes an exception of silver.
        defences["immune"] = tuple(each for each in defences["immune"] if each != _PLAIN)
        played -= {each for each in said if _PLAIN_WEAPONS.search(each.lower())}
    return defences, played


def _stated(clause: str) -> tuple[str, list[str]]:
    """Which defence it gives, and against what. An item that is not understood is empty."""
    for field, pattern in _STATED:
        if (found := pattern.fullmatch(clause)) and not _DEPENDS.search(clause[: found.start(1)]):
            harms = [_harm(item) for item in _items(found[1].replace("+1 or better", "magic"))]
            is_limited = _DEPENDS.search(found[1]) or re.search(
                r"\b(?:except|but|from)\b", found[1]
            )
            return field, [""] if is_limited else harms
    return "", []


def _harm(item: str) -> str:
    if _PLAIN_WEAPONS.fullmatch(item):
        return _PLAIN
    word = _VEHICLE.sub("", item)
    if of_a_sort := _OF_A_SORT.fullmatch(word):
        return f"{'magic' if of_a_sort[1] else 'nonmagical'} {of_a_sort[2]}"
    return next(
        (name for name, spelt in _HARMS.items() if re.fullmatch(f"(?:{spelt})s?", word)), ""
    )


def _items(clause: str) -> list[str]:
    return re.split(r",? (?:and|or) |, ?|/", clause.strip())
