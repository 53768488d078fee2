"""Splits a block that offers several hit dice, such as `HD 3 to 5`, into one block for each."""

import re

from bot.engine.parsing.statblock.health import split_hit_dice

_MOST = 20
_SPAN = re.compile(r"(?<![0-9d])([0-9]{1,2})(?: to |-(?=[0-9]+ (?:bites|heads)))([0-9]{1,2})\b")
_HIT_DICE_SPAN = re.compile(r"([1-9][0-9]?)(?: ?- ?| to )([1-9][0-9]?)")
_LIST = re.compile(r" ?/ ?|,? or |, ")
_BRACKETED = re.compile(r"(?<=\()[0-9][^()]* / [0-9][^()]*(?=\))")
_BY_CHOICE = ("armour class", "THAC0", "attack bonus", "saving throws", "XP", "morale")


def hit_dice_choices(printed: str) -> tuple[int, ...]:
    """The hit dice that a block offers, if it has several. `2-1` and `1/2` are each one value."""
    dice, _ = _split(printed)
    if span := _HIT_DICE_SPAN.fullmatch(dice):
        choices = list(range(int(span[1]), int(span[2]) + 1))
    else:
        listed = _LIST.split(dice)
        are_numbers = all(re.fullmatch(r"[1-9][0-9]?", each) for each in listed)
        choices = list(map(int, listed)) if are_numbers and not re.fullmatch("1/.", dice) else []
    return tuple(choices) if 1 < len(choices) <= _MOST and choices == sorted({*choices}) else ()


def _split(hit_dice: str) -> tuple[str, str]:
    """The dice and what is beside them. The first bracket of `9 (+8) to 12 (+10)` is dropped."""
    return split_hit_dice(re.sub(r" \([^()]*\)(?= to )", "", hit_dice))


def fields_for(fields: dict[str, str], choices: tuple[int, ...], choice: int) -> dict[str, str]:
    """Takes this choice's value from each list or span that has one for every choice."""
    at, size = choices.index(choice), len(choices)

    def from_span(span: re.Match[str]) -> str:
        values = range(int(span[1]), int(span[2]) + 1)
        return str(values[at]) if len(values) == size else span[0]

    def from_list(value: str) -> str:
        values = _LIST.split(value)
        return values[at].strip() if len(values) == size else value

    chosen = {field: _SPAN.sub(from_span, value) for field, value in fields.items()}
    chosen |= {field: from_list(chosen[field]) for field in _BY_CHOICE if field in chosen}
    if "attacks" in chosen:
        chosen["attacks"] = _BRACKETED.sub(lambda damage: from_list(damage[0]), chosen["attacks"])
    points = _points(fields, choices)
    return chosen | {"hit dice": str(choice), "hit points": points[at] if points else ""}


def beside_choices(fields: dict[str, str], choices: tuple[int, ...]) -> list[str]:
    """The fields left unread, because one bonus or total cannot fit several hit dice."""
    is_read = "(" not in fields["hit dice"] or _points(fields, choices)
    unread = ["hit points"] if is_read else ["hit dice", "hit points"]
    return [f"{field.capitalize()}: {fields[field]}" for field in unread if field in fields]


def _points(fields: dict[str, str], choices: tuple[int, ...]) -> list[str]:
    _, aside = _split(fields["hit dice"])
    if per_die := re.fullmatch(r"([0-9]{1,2}) ?hp per (?:hd|hit die)", aside):
        return [str(int(per_die[1]) * each) for each in choices]
    listed = [each.strip() for each in _LIST.split(aside.removesuffix("hp"))]
    return listed if "/" in aside and "hp" in aside and len(listed) == len(choices) else []
