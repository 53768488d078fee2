"""Reads lists of the damage and conditions that a monster resists, ignores or suffers from."""

import re

from bot.engine.parsing.statblock.formats import WORDS

_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_NONMAGICAL = re.compile(
    r"^non-?magical |(?: damage)? (?:from|that is) non-?magical(?: attacks| weapons)?"
    r"(?P<unless> (?:that|not) .*)?$"
)
_STATED = re.compile(r"(?:immune to|unharmed by) (?:damage from )?([a-z, ]+)|([a-z, ]+) immune")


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
        for item in items:
            if item in WORDS.conditions:
                conditions.append(item)
            elif item not in WORDS.damage_types or (is_limited and item in _PHYSICAL):
                unread.append(item)
            else:
                types.append(f"{mundane} {item}" if nonmagical and item in _PHYSICAL else item)
        if unless and not but_silver:
            unread.append(unless.strip())
    return types, conditions, [words for words in unread if words not in ("none", "-", "")]


def stated_immunities(text: str) -> list[str]:
    """The types in a sentence that says nothing else, such as `Immune to fire and cold.`"""
    stated = (_STATED.fullmatch(each.strip()) for each in re.split(r"[.;]|, (?=imm)", text.lower()))
    lists = [_items(each[1] or each[2]) for each in stated if each]
    return [item for items in lists for item in items if item in WORDS.damage_types]


def _items(clause: str) -> list[str]:
    return re.split(r",? (?:and|or) |, ?", clause.strip())
