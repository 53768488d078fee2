"""Weapons and routines: reading them as typed, and finding the one meant."""

import re
from typing import get_args

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.books.rulebook import Book, Kind, Weapon
from bot.engine.dice import parse
from bot.engine.parsing.amounts import read_amount
from bot.engine.parsing.typed import fold, read_name, suggestion, tidy
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.stored.state import Sheet

Routine = tuple[Weapon, ...]
_DICE = re.compile(r"(?i)(?<![^\s(])\(?[0-9]*d[0-9%]")
_COUNT = re.compile(r"(?i)([0-9]{1,3}) ?[x×*]? +(?=[^0-9])")
_PLUS = re.compile(r"(.+?) ?([+-][0-9]{1,2})")
_QUALITIES = ("small", "natural", "ignites")


def _key(name: str) -> str:
    """Longbow and long bow, claw and claws, are the same weapon."""
    return fold(name).replace(" ", "").replace("-", "").removesuffix("s")


def own_weapons(sheet: Sheet) -> list[Weapon]:
    return [*sheet.weapons, *(weapon for routine in sheet.routines for weapon in routine)]


def _known(book: Book, sheet: Sheet, name: str) -> Weapon | None:
    wanted = _key(name)
    for weapon in (*own_weapons(sheet), *book.weapons.values()):
        if _key(weapon.name) == wanted:
            return weapon
    plus = _PLUS.fullmatch(fold(name))
    if plus and (plain := _known(book, sheet, plus[1])) and plain.damage:
        damage = read_amount(parse(plain.damage).text + plus[2]).text
        name = read_name(f"{plain.name} {plus[2]}")
        return replace(plain, name=name, damage=damage, bonus=int(plus[2]))
    return None


def weapon_named(book: Book, sheet: Sheet, typed: str) -> Weapon:
    name = tidy(typed, "A weapon's name", limits.NAME)
    if weapon := _known(book, sheet, name):
        return weapon
    known = [weapon.name for weapon in (*own_weapons(sheet), *book.weapons.values())]
    hint = suggestion(name, filter(None, known), "Pick one from the list.")
    new = "For a new one, put its dice after its name, like Frostbrand 1d8."
    raise Refusal(f"No weapon called {quoted(name)} is known. {hint} {new}")


def routine_named(book: Book, sheet: Sheet, typed: str) -> Routine:
    numbered = re.match(r"routine ([0-9]{1,2})\b", fold(typed))
    if numbered and 1 <= int(numbered[1]) <= len(sheet.routines):
        return sheet.routines[int(numbered[1]) - 1]
    return (read_weapon(book, typed, sheet),)


def usual_routine(book: Book, sheet: Sheet) -> Routine:
    return (
        sheet.routines[0]
        if sheet.routines
        else sheet.weapons[:1] or (Weapon("", book.system.damage),)
    )


def natural_routine(book: Book, sheet: Sheet) -> Routine:
    """What it fights with when its usual weapons are forbidden."""
    usual = usual_routine(book, sheet)
    if not usual[0].name:
        return tuple(replace(weapon, natural=True) for weapon in usual)
    for routine in (*sheet.routines, *((weapon,) for weapon in sheet.weapons)):
        if natural := tuple(weapon for weapon in routine if weapon.natural):
            return natural
    return (book.weapons[book.roles.unarmed],)


def described(book: Book, name: str, damage: str, note: str = "") -> Weapon:
    """A weapon with its own dice, and the qualities that its name gives away."""
    natural = any(_key(word) in book.roles.natural_weapons for word in name.split())
    like = _known(book, Sheet(), name) or Weapon(natural=natural)
    return replace(like, name=name, damage=damage, note=note)


def read_weapon(book: Book, typed: str, sheet: Sheet | None = None) -> Weapon:
    """`sword`, `sword +1`, `Frostbrand 1d8+1` or `dart 1d4 thrown small`."""
    dice = _DICE.search(typed)
    if not dice:
        return weapon_named(book, sheet or Sheet(), typed)
    written = typed[dice.start() :]
    if written.startswith("("):
        written = written[1:].replace(")", "", 1)
    formula = parse(written)
    name = read_name(typed[: dice.start()].strip(" :") or "weapon")
    weapon = described(book, name, read_amount(formula.text).text)
    for word in fold(formula.label).split():
        if word in get_args(Kind):
            weapon = replace(weapon, kind=word)
        elif word in _QUALITIES:
            weapon = replace(weapon, **{word: True})
        else:
            words = listed((*get_args(Kind), *_QUALITIES), "or")
            raise Refusal(
                f"{quoted(word)} is not a weapon's quality. After the dice put {words}; "
                "a damage type goes on them, like 1d6[fire]."
            )
    return weapon


def read_routine(book: Book, typed: str) -> Routine:
    """`2 × claw 1d4, bite 1d6`."""
    routine: list[Weapon] = []
    for part in filter(None, map(str.strip, typed.split(","))):
        count = _COUNT.match(part)
        routine += [read_weapon(book, part[count.end() if count else 0 :])] * (
            int(count[1]) if count else 1
        )
        need_few_enough(len(routine))
    return tuple(routine)


def read_routines(book: Book, typed: str) -> tuple[Routine, ...]:
    parts = re.split(r"(?i) or ", tidy(typed, "A list of attacks", 1000))
    need_few_enough(len(parts))
    return tuple(filter(None, (read_routine(book, part) for part in parts)))


def need_few_enough(count: int) -> None:
    if count > limits.WEAPONS:
        raise Refusal(f"An actor has {limits.WEAPONS} weapons, routines or blows in one at most.")


def weapon_tags(weapon: Weapon) -> set[str]:
    qualities = {"weapon": True, "small": weapon.small, "natural": weapon.natural}
    return {tag for tag, has in qualities.items() if has}
