"""A monster's hit dice as a stat block prints them, and the numbers that follow from them."""

import re

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.books.compiling import Section
from bot.engine.model.book import Book
from bot.engine.model.rules import HitDiceRow, Monster, Rules
from bot.engine.parsing.files import at
from bot.engine.parsing.typed import read_name
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold

_USUAL_DIE = 8
_COUNT_AND_BONUS = re.compile(r"([0-9]{1,3})([+-][0-9]{1,4})?\**")
_POINTS = re.compile(r"([0-9]+)hp")
_DICE = re.compile(r"([0-9]{1,3})d[0-9]")


def with_hit_dice(book: Book, base: Book, written: Section) -> Rules:
    """The rules, with all that each monster's `hit_dice` in their file means."""
    rules = book.rules
    monsters = dict(rules.monsters)
    for name, keys in written.items():
        if "hit_dice" in keys:
            with at(f"monsters.{name}.hit_dice"):
                key = fold(read_name(name))
                monster = _read(monsters[key], "level" in keys, rules.system.hit_die)
                was = base.monsters.get(key)
                if not was or _row_of(book, was) != _row_of(book, monster):
                    monster = _with_row(book, monster, keys["hit_dice"].count("*"), keys)
                monsters[key] = monster
    for name, kind in rules.classes.items():
        for index, level in enumerate(kind.levels):
            if (short := _COUNT_AND_BONUS.fullmatch(_squeezed(level.hit_dice))) and short[2]:
                with at(f"classes.{name}.levels[{index}].hit_dice"):
                    raise _no_die(short)
    return replace(rules, monsters=monsters)


def row_for(book: Book, level: int, hit_dice: str) -> HitDiceRow | None:
    """The last row of the book's table that these hit dice reach."""
    is_under_one = level == 1 and "-" in hit_dice
    rank = (0, False) if is_under_one else (level, "+" in hit_dice)
    reached = (row for row in book.hit_dice.values() if (row.level, row.plus) <= rank)
    return max(reached, key=lambda row: (row.level, row.plus), default=None)


def xp_in(row: HitDiceRow, level: int, stars: int) -> int:
    more = row.xp_each_die * (level - row.level)
    return row.xp + more + stars * (row.xp_each_star + more)


def resized(book: Book, monster: Monster, level: int) -> Monster:
    """The monster with so many hit dice, and the attack bonus, saves and XP that go with them."""
    dice = f"{level}d{book.system.hit_die or _USUAL_DIE}"
    was = _row_of(book, monster)
    stars = 0
    if was and (each := xp_in(was, monster.level, 1) - xp_in(was, monster.level, 0)):
        stars = max(0, (monster.xp - xp_in(was, monster.level, 0)) // each)
    return _with_row(book, replace(monster, level=level, hit_dice=dice), stars, {})


def _row_of(book: Book, monster: Monster) -> HitDiceRow | None:
    return row_for(book, monster.level, monster.hit_dice)


def _with_row(book: Book, monster: Monster, stars: int, keys: Section) -> Monster:
    """The monster with the table's numbers, except those that `keys` from its file give."""
    row = _row_of(book, monster)
    if not row:
        return monster
    own = monster.numbers
    xp = min(xp_in(row, monster.level, stars), limits.HIT_POINTS)
    return replace(
        monster,
        bonus=keys.get("bonus", row.bonus),
        xp=keys.get("xp", xp),
        numbers=row.numbers | own if "numbers" in keys else own | row.numbers,
    )


def _read(monster: Monster, has_level: bool, sides: int) -> Monster:
    dice = _squeezed(monster.hit_dice)
    if points := _POINTS.fullmatch(dice):
        return replace(monster, hit_dice=points[1])
    if short := _COUNT_AND_BONUS.fullmatch(dice):
        if dice.isdecimal() and (not sides or (has_level and monster.level != int(dice))):
            return monster
        if not sides:
            raise _no_die(short)
        monster = replace(monster, hit_dice=f"{short[1]}d{sides}{short[2] or ''}")
    count = _DICE.match(_squeezed(monster.hit_dice))
    return replace(monster, level=int(count[1])) if count and not has_level else monster


def _squeezed(dice: str) -> str:
    return fold(dice).replace(" ", "")


def _no_die(short: re.Match[str]) -> Refusal:
    return Refusal(
        f"{quoted(short[0])} does not say which die. Write it as in {short[1]}d8{short[2] or ''}."
    )
