"""An actor's numbers: reading them from options, and saying them back."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.books.rulebook import Book, Weapon
from bot.engine.dice import parse
from bot.engine.parsing.amounts import read_amount
from bot.engine.parsing.armour import BOTH_HALVES, read_armour_class
from bot.engine.parsing.skills import read_skill
from bot.engine.parsing.typed import fold, read_name, read_number, tidy
from bot.engine.parsing.weapons import Routine, read_routine, read_routines
from bot.engine.play import Play
from bot.engine.refusal import Refusal, quoted
from bot.engine.stored.state import Sheet

_NUMBERED = re.compile(r"([^\W\d_][^\d,;:=+]*?)[ :=]*([+-]? ?[0-9]+)\+?[ ,;/]*")


class Numbers(Struct, frozen=True):
    """A sheet's options as typed. None leaves a number as it is, and `none` clears it."""

    hp: str | None = None
    ac: str | None = None
    bonus: int | None = None
    damage: str | None = None
    weapon: str | None = None
    attacks: str | None = None
    numbers: str | None = None
    initiative: str | None = None
    resist: str | None = None
    immune: str | None = None
    weak: str | None = None


def clears(typed: str) -> bool:
    return fold(typed) in ("none", "-")


def read_armour(book: Book, typed: str) -> int:
    if book.system.descending_armour:
        return read_armour_class(typed)
    return read_number(typed, book.system.armour)


def armour_text(book: Book, ac: int | None) -> str:
    if ac is None:
        return ""
    both = f"{BOTH_HALVES - ac} [{ac}]" if book.system.descending_armour else ac
    return f"{book.system.armour} {both}"


def read_hit_points(play: Play, typed: str, least: int = 1) -> tuple[int, int | None]:
    """`14`, `2d8` or `7/14`: the hit points, and the maximum if one was given."""
    pair = re.fullmatch(r"([0-9]{1,9}) ?/ ?([0-9]{1,9})(?: ?hp)?", fold(typed))
    if pair:
        now, most = int(pair[1]), int(pair[2])
        if not (least <= now <= most <= limits.HIT_POINTS and most):
            raise _bad_hit_points(typed, least)
        return now, most
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", fold(typed).removesuffix("hp"))
    if text.startswith(("+", "-")):
        raise Refusal("hp is the new total. To add or take some, use /heal or /damage.")
    formula = parse(text)
    total = formula.roll(play).total
    total = max(1, total) if formula.random else total
    if formula.label or not least <= total <= limits.HIT_POINTS:
        raise _bad_hit_points(typed, least)
    return total, None


def _bad_hit_points(typed: str, least: int) -> Refusal:
    return Refusal(
        f"Hit points are {least} to {limits.HIT_POINTS:,}, typed like 14, 2d8 or 7/14 "
        f"(now/most), not {quoted(typed)}."
    )


def amended(play: Play, sheet: Sheet, given: Numbers) -> Sheet:
    book = play.book
    fields: dict[str, Any] = {}
    if given.ac:
        fields["ac"] = None if clears(given.ac) else read_armour(book, given.ac)
    if given.bonus is not None:
        fields["bonus"] = given.bonus
    if given.weapon:
        typed = tidy(given.weapon, "A list of weapons", 1000)
        fields["weapons"] = () if clears(typed) else read_routine(book, typed)
    if given.damage:
        fields["routines"] = ((Weapon("", _damage(given.damage)),),)
    if given.attacks:
        fields["routines"] = () if clears(given.attacks) else read_routines(book, given.attacks)
    if given.initiative:
        fields |= _initiative(given.initiative)
    for name in ("resist", "immune", "weak"):
        if typed := getattr(given, name):
            fields[name] = () if clears(typed) else _types(typed)
    sheet = replace(sheet, **fields)
    return _with_numbers(play, sheet, given.numbers) if given.numbers else sheet


def _damage(typed: str) -> str:
    read_amount(typed)
    return " ".join(typed.split())


def _initiative(typed: str) -> dict[str, Any]:
    """`+2` is added to each roll, and a bare `20` takes its place."""
    if clears(typed):
        return {"initiative": 0, "initiative_fixed": False}
    number = read_number(typed, "Initiative")
    return {"initiative": number, "initiative_fixed": number > 0 and "+" not in typed}


def _types(typed: str) -> tuple[str, ...]:
    parts = fold(tidy(typed, "A list of damage types")).replace(" and ", ",").split(",")
    return tuple(dict.fromkeys(read_name(part) for part in parts if part.strip()))


def _pairs(typed: str) -> Iterator[tuple[str, str]]:
    text = fold(tidy(typed, "A list of numbers", 1000)).removeprefix("sv ")
    while text:
        pair = _NUMBERED.match(text)
        if not pair:
            raise Refusal(
                f"I could not read {quoted(text)}. Type each name with its number, like "
                "D12 W13 P14 B15 S16, STR 13, morale 7 or Agility +3."
            )
        yield pair[1], pair[2]
        text = text[pair.end() :]


def _with_numbers(play: Play, sheet: Sheet, typed: str) -> Sheet:
    if clears(typed):
        return replace(sheet, scores={}, bonuses={}, morale=None)
    field = play.book.system.numbers
    numbers = dict(getattr(sheet, field))
    for name, number in _pairs(typed):
        if name in ("morale", "ml"):
            sheet = replace(sheet, morale=read_number(number, "Morale", least=2))
        else:
            numbers[read_skill(play, name, "both")] = read_number(number, name.title())
    if len(numbers) > limits.SKILLS:
        raise Refusal(f"An actor has {limits.SKILLS} saves, scores and skills at most.")
    return replace(sheet, **{field: numbers})


def routine_text(routine: Routine) -> str:
    counts = {weapon: routine.count(weapon) for weapon in routine}
    return ", ".join(
        f"{f'{count} × ' if count > 1 else ''}{weapon.name or 'attack'}"
        f" ({' + '.join(filter(None, (weapon.damage, weapon.note))) or 'no damage'})"
        for weapon, count in counts.items()
    )


def sheet_facts(book: Book, sheet: Sheet) -> list[str]:
    """Each thing that the sheet holds, in plain words."""
    numbers = [f"{book.skill_label(key)} {n}" for key, n in sheet.scores.items()]
    numbers += [f"{book.skill_label(key)} {n:+}" for key, n in sheet.bonuses.items()]
    initiative = f"{sheet.initiative}" if sheet.initiative_fixed else f"{sheet.initiative:+}"
    facts = [
        armour_text(book, sheet.ac),
        sheet.hit_dice and f"hit dice {sheet.hit_dice}",
        sheet.bonus and f"attack {sheet.bonus:+}",
        sheet.morale and f"morale {sheet.morale}",
        sheet.initiative and f"initiative {initiative}",
        ", ".join(numbers),
        routine_text(sheet.weapons),
        " or ".join(map(routine_text, sheet.routines)),
        sheet.resist and f"resists {', '.join(sheet.resist)}",
        sheet.immune and f"immune to {', '.join(sheet.immune)}",
        sheet.weak and f"weak to {', '.join(sheet.weak)}",
    ]
    return [str(fact) for fact in facts if fact]
