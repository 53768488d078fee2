"""Reads weapons and routines as people type them, such as `2 × claw 1d4, bite 1d6 + poison`."""

import re
from typing import Any, get_args

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.model.book import Book
from bot.engine.model.data import AttackKind
from bot.engine.model.rules import TWO_HANDED, Routine, Weapon
from bot.engine.model.state import Sheet
from bot.engine.parsing.amounts import read_amount
from bot.engine.parsing.numerals import NUMBER_WORDS
from bot.engine.parsing.riders import NEXT_RIDER, read_rider
from bot.engine.parsing.typed import read_name, tidy
from bot.engine.parsing.weapons import (
    TAGS,
    described,
    listed_weapon,
    split_bonus_to_hit,
    unlisted,
    weapon_key,
    weapon_named,
    with_ammunition,
    with_qualities,
)
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import AND_WORD, fold, head_word, singular, without_stop

_DICE = re.compile(r"(?i)(?<![^\s(])\(?[0-9]*d[0-9%]")
_NUMBER = re.compile(r"(?<= )[0-9]{1,2}(?= |$)")
_COUNT = re.compile(r"(?i)([0-9]{1,3}) ?[x×*]? +(?=[^0-9])")
_COUNT_LAST = re.compile(r"(?i)(.*[^\W\d] [0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?) [x×] ?([0-9])")
_SLASHED_DICE = re.compile(r"(?i)/ ?[0-9]*d[0-9]")
# The "or" in "save vs Poison or die" parts no routines.
_SAVE_OR = re.compile(r"(?i)\b(?:save|sv|dc)\b(?:(?! or )[^,])* or |( or )")
_AND = re.compile(rf"(?i) {AND_WORD} (?:an? )?")
_LENGTH = r"[1-9][0-9]{0,2}(?: ?(?:['’′]|ft\b\.?|feet\b))?"
_BANDS = re.compile(rf"(?i) (?:range:? ?|(?={_LENGTH}/))({_LENGTH}(?: ?/ ?{_LENGTH})*)(?= |$)")
_REACH = re.compile(rf"(?i) reach:? ?({_LENGTH})(?= |$)")
_WORDS_AFTER_DICE = (*get_args(AttackKind), "small", TWO_HANDED, "natural", "ignites", *TAGS)


def routine_named(book: Book, sheet: Sheet, typed: str) -> Routine:
    """The routine meant by `routine 2` or a weapon, which may be a volley of that weapon."""
    numbered = re.match(r"routine ([0-9]{1,2})\b", fold(typed))
    if numbered and 1 <= int(numbered[1]) <= len(sheet.routines):
        return sheet.routines[int(numbered[1]) - 1]
    weapon = read_weapon(book, typed, sheet)
    # One blow of the usual routine can be named, so that the routine can be split among targets.
    volleys = (each for each in sheet.routines[1:] if set(each) == {weapon})
    return (weapon,) if weapon in sheet.weapons else next(volleys, (weapon,))


def split_riders(typed: str) -> list[str]:
    """The weapon or dice, and then the words after each `+` that starts no more dice."""
    return NEXT_RIDER.split(typed)


def with_riders(book: Book, weapon: Weapon, riders: list[str]) -> Weapon:
    """The weapon with each readable rider as steps on a hit, and the others as its note."""
    read = [(rider, read_rider(book, rider, several=True)) for rider in map(tidy, riders) if rider]
    steps = (step for _, steps in read for step in steps or ())
    unread = (rider for rider, steps in read if steps is None)
    note = tidy(" + ".join(filter(None, (weapon.note, *unread))))
    on_hit = (*weapon.on_hit, *steps)[: limits.WEAPONS]
    return replace(unlisted(weapon), on_hit=on_hit, note=note) if read else weapon


def read_weapon(book: Book, typed: str, sheet: Sheet | None = None) -> Weapon:
    """Reads a weapon such as `sword +1`, `dart 1d4 thrown small` or `bite 1d6 + poison`."""
    dice = _DICE.search(typed)
    in_brackets = bool(dice and dice[0].startswith("(") and typed.rstrip().endswith(")"))
    if dice and in_brackets:
        typed = f"{typed[: dice.start()]} {typed[dice.start() + 1 :].rstrip()[:-1]}"
    words, *riders = split_riders(typed)
    words, lengths = _split_lengths(words)
    weapon = _bare_weapon(book, words, sheet or Sheet(), in_brackets)
    return with_riders(book, replace(unlisted(weapon), **lengths) if lengths else weapon, riders)


def _split_lengths(typed: str) -> tuple[str, dict[str, Any]]:
    """The words without any `range 20/40/60` or `reach 10`, and those as a weapon's fields."""
    lengths: dict[str, Any] = {}
    if found := _BANDS.search(typed):
        bands = tuple(map(int, re.findall("[0-9]+", found[1])))
        if len(bands) > 3 or list(bands) != sorted(set(bands)):
            raise Refusal("A range has up to three bands, nearest first, like range 50/100/150.")
        lengths["range"] = bands
    if found := _REACH.search(typed):
        lengths["reach"] = int(re.sub("[^0-9]", "", found[1]))
    return _REACH.sub("", _BANDS.sub("", typed, count=1), count=1), lengths


def _flat_damage(book: Book, sheet: Sheet, typed: str) -> re.Match[str] | None:
    """The 1 of `sting 1`. After other names a number may be a count, a plus or a model."""
    number = _NUMBER.search(typed)
    if not number or any(fold(each.name) == fold(typed) for each in sheet.all_weapons()):
        return None
    name = typed[: number.start()].strip(" :")
    return number if singular(name) == name and described(book, name, "").natural else None


def _bare_weapon(book: Book, typed: str, sheet: Sheet, in_brackets: bool) -> Weapon:
    dice = _DICE.search(typed) or _flat_damage(book, sheet, typed)
    if not dice:
        return weapon_named(book, sheet, typed)
    name = read_name(typed[: dice.start()].strip(" :") or "weapon")
    words = typed[dice.start() :].split()
    qualities = [w for w in map(fold, words) if w in _WORDS_AFTER_DICE]
    rest = [word for word in words if fold(word) not in qualities]
    for word in rest:
        if word.isalpha() and fold(word) not in (*book.system.damage_types, "x", "damage"):
            known = listed(_WORDS_AFTER_DICE, "or")
            raise Refusal(
                f"{quoted(word)} is not a weapon's quality. After the dice put {known}; a damage "
                "type, like 1d6[fire]; range 20/60 or reach 10; or a + and what a hit brings, like "
                "+ poison."
            )
    if _SLASHED_DICE.search(" ".join(rest)):
        raise Refusal(
            f"{quoted(typed)} would divide one roll by another. Give each attack its own dice, "
            "like 2 × claw 1d3, bite 1d6."
        )
    damage = read_amount(" ".join(rest)).text
    plain, whole_bonus = split_bonus_to_hit(book, name, damage, in_brackets)
    weapon = replace(described(book, plain, damage), name=name, whole_bonus=whole_bonus)
    return with_ammunition(book, with_qualities(weapon, qualities))


def _with_count_first(typed: str) -> str:
    """`2 claws 1d3`, for `two claws 1d3`. It refuses `claw 1d3 x2`, which is ambiguous."""
    if last := _COUNT_LAST.fullmatch(typed):
        raise Refusal(
            f"{quoted(typed)} could mean two things. For so many attacks, type "
            f"{last[2]} × {last[1]}. To multiply the damage, type {last[1]}*{last[2]}."
        )
    word, _, rest = typed.partition(" ")
    name = _DICE.split(rest)[0].strip()
    is_count = fold(word) in NUMBER_WORDS and singular(name) != name
    return f"{NUMBER_WORDS[fold(word)]} {rest}" if is_count else typed


def _read_routine(book: Book, typed: str) -> Routine:
    """Reads a routine such as `2 × claw 1d4, bite 1d6`."""
    routine: list[Weapon] = []
    for part in map(_with_count_first, filter(None, map(str.strip, typed.split(",")))):
        count = _COUNT.match(part)
        weapon = read_weapon(book, part[count.end() if count else 0 :])
        routine += [weapon] * (int(count[1]) if count else 1)
        need_few_enough(len(routine))
    return tuple(routine)


def read_weapons(book: Book, typed: str) -> Routine:
    """What a character carries, such as `sword and shield, sling`. Armour is passed over."""
    armour = {weapon_key(word) for word in book.system.armour_words}
    names = (name for part in without_stop(typed).split(",") for name in _apart(book, part, armour))
    return _read_routine(book, ",".join(name for name in names if weapon_key(name) not in armour))


def _apart(book: Book, typed: str, armour: set[str]) -> list[str]:
    """The things that "and" joins, unless it belongs to a rider or to one weapon's name.

    Dice may be for the whole, as in `ball and chain 1d6` or `sling and stones 1d4`.
    """
    if NEXT_RIDER.search(typed) or listed_weapon(book, typed):
        return [typed]
    parts = _AND.split(typed)
    if not _DICE.search(typed):
        return parts
    plain = [part for part in parts if not _DICE.search(part)]
    are_known = all(listed_weapon(book, part) or weapon_key(part) in armour for part in plain)
    shot = {weapon_key(head_word(each.ammunition)) for each in book.weapons.values()} - {""}
    diced = (weapon_key(_DICE.split(part)[0].strip()) for part in parts if part not in plain)
    return parts if are_known and (armour | shot).isdisjoint(diced) else [typed]


def read_routines(book: Book, typed: str) -> tuple[Routine, ...]:
    """Routines parted by `or`."""
    text = tidy(typed, "A list of attacks", 1000)
    parts = _SAVE_OR.sub(lambda match: "\n" if match[1] else match[0], text).split("\n")
    need_few_enough(len(parts))
    return tuple(filter(None, (_read_routine(book, part) for part in parts)))


def need_few_enough(count: int) -> None:
    if count > limits.WEAPONS:
        raise Refusal(f"An actor has {limits.WEAPONS} weapons, routines or blows in one at most.")
