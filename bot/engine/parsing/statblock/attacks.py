"""Reads a field of attack routines, with their damage in brackets or in a field of its own."""

import re
from itertools import groupby

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.parsing.statblock.damage import read_damage
from bot.engine.parsing.statblock.formats import WORDS
from bot.engine.parsing.statblock.guesses import doubts_of_damage
from bot.engine.parsing.statblock.pairing import is_special, paired
from bot.engine.parsing.statblock.printed import Routine
from bot.engine.parsing.statblock.respelling import respelled, unpadded
from bot.engine.parsing.statblock.single_attack import (
    SLASH,
    read_attack,
    with_usual_weapon,
)
from bot.engine.parsing.statblock.splitting import OR, split
from bot.engine.parsing.statblock.words import stems
from bot.engine.refusal import quoted

Routines = tuple[Routine, ...]

_AND = re.compile(
    r"[,;](?! ?[0-9]*d[0-9]+(?:$|[-+,]))|[/&]| and "
    r"|(?<=_) (?=[0-9]{1,2} ?(?:×|[a-z]))"
    r"|\+(?= ?[0-9]{1,2} ?[×a-ce-z](?![a-z ]*\+))(?<![a-z] \+(?=[0-9]))|(?<=_)\+(?=[a-z ]+_)"
    r"|(?:\+| plus)(?= ?hug\b)|(?<=_) plus (?=(?:[0-9] )?[a-z ]+_)",
    re.IGNORECASE,
)
_BETWEEN_NAMES = re.compile(r"(?<=[a-z])(?:/(?=[A-Za-z])| and (?=[a-z]))")
_NO_ATTACK = re.compile(r"(?:none|nil)\b.*|0|-|n/a", re.IGNORECASE)
_TOTALS = re.compile(r"([0-9]{1,2}(?: or [0-9]{1,2})*) ?\(([^()]*)\)")
# Three attacks in two rounds, or a choice of counts that the rest of the routine may depend on.
_UNCLEAR_COUNT = re.compile(r"[0-9]+ ?/ ?[0-9]+(?! ?[×a-z])|[0-9]+ or [0-9]+ [×a-z]")


def read_routines(attacks: str, damage: str, own_bonus: bool) -> tuple[Routines, list[str]]:
    """The routines, and a sentence for each thing left out of them."""
    if _NO_ATTACK.fullmatch(attacks):
        return (), []
    attacks = unpadded(attacks)
    if len(attacks) + len(damage) > limits.DICE_TEXT or _UNCLEAR_COUNT.match(attacks):
        return (), [f"Could not read the attacks {quoted(attacks)}."]
    attacks, damage = respelled(attacks, damage)
    attacks = _named(attacks, bool(damage))
    spellings = dict.fromkeys([attacks, _BETWEEN_NAMES.sub(SLASH, attacks)])
    readings = [_read(each, damage, own_bonus) for each in spellings]
    routines, left_out = min(readings, key=lambda each: len(each[1] + doubts_of_damage(each[0])))
    armed = tuple(tuple(map(with_usual_weapon, routine)) for routine in routines)
    if armed != routines:
        left_out.append(f"Took {WORDS.usual_weapon} for a weapon whose damage is not printed.")
    return armed, left_out + doubts_of_damage(armed)


def _read(attacks: str, damage: str, own_bonus: bool) -> tuple[Routines, list[str]]:
    printed = split(attacks, OR)
    if not damage and (shared := _shared_damage(printed)):
        printed[-1], damage = shared
    read = [_routine(each, own_bonus) for each in printed]
    left_out = [
        f"Could not read the attacks {quoted(each.replace(SLASH, '/'))}."
        for each, routine in zip(printed, read, strict=True)
        if not routine
    ]
    inner_choice = _has_inner_choice(attacks, read)
    if damage and any(read) and not any(attack.damage for routine in read for attack in routine):
        read = paired(read, damage)
        if not any(read):
            left_out.append(f"Could not match the damage {quoted(damage)} to the attacks.")
    if inner_choice and read:
        choices = [read[0][-1], *(routine[0] for routine in read[1:])]
        read = [(*read[0][:-1], choice, *read[-1][1:]) for choice in choices]
    routines = tuple(_with_hug(_grouped(routine)) for routine in read if routine)
    return routines, left_out


def _named(attacks: str, has_damage: bool) -> str:
    """Drops the total that Labyrinth Lord prints before the names, as in `3 (2 claws, bite)`."""
    if len(ways := split(attacks, OR)) > 1 and all(map(_TOTALS.fullmatch, ways)):
        return " or ".join(_named(each, has_damage) for each in ways)
    parts = _TOTALS.fullmatch(attacks)
    if not parts or (read_damage(parts[2])[0] and not has_damage):
        return attacks
    if not re.search(r"[a-z]{3}", parts[2]):
        return parts[1]
    totals, names = parts[1].split(" or "), split(parts[2], OR)
    totals *= len(names) if len(totals) == 1 else 1
    if len(totals) != len(names):
        return parts[1]
    routines = []
    for total, printed in zip(totals, names, strict=True):
        routine = _routine(printed, own_bonus=False)
        if sum(attack.count for attack in routine) == int(total):
            routines.append(printed)
        elif (
            len(routine) == 1
            and routine[0].count == 1
            and len(names) == len(parts[1].split(" or "))
        ):
            routines.append(f"{total} {printed}")
        else:
            return parts[1]
    return " or ".join(routines)


def _shared_damage(printed: list[str]) -> tuple[str, str] | None:
    """The last name and the damage of `fist or sword (1d8)`, where the dice are for both."""
    last = re.fullmatch(r"([^(),+]+) \(([^()]+)\)", printed[-1])
    if (
        len(printed) < 2
        or not last
        or any(re.search(r"[(,+]|d[0-9]", each) for each in printed[:-1])
    ):
        return None
    name, damage = last.groups()
    stands_alone = name[0].isdigit() or any(map(is_special, _routine(name, own_bonus=False)))
    is_own = stands_alone and " or " not in damage
    return None if is_own or not read_damage(damage)[0] else (name, damage)


def _has_inner_choice(attacks: str, routines: list[Routine]) -> bool:
    """Whether `or` parts two attacks inside one routine: `2 claws, 1 bite or breath, 1 tail`."""
    if len(routines) < 2 or not all(routines) or re.search(r"\[|[,;] or ", attacks):
        return False
    first, *middle, last = routines
    if "/" in attacks and not is_special(last[0]):
        return False
    names = [frozenset(stems(attack.name)) for routine in routines for attack in routine]
    return (
        len(last) > 1
        and (first[-1].count == last[0].count or is_special(last[0]))
        and all(len(routine) == 1 for routine in middle)
        and len(set(names)) == len(names)
    )


def _routine(printed: str, own_bonus: bool) -> Routine:
    """The routine's attacks, or none if one is unreadable, lest a part pass for the whole."""
    attacks = [read_attack(each, own_bonus) for each in split(printed, _AND) if each]
    return tuple(filter(None, attacks)) if all(attacks) else ()


def _grouped(routine: Routine) -> Routine:
    alike = groupby(routine, key=lambda attack: replace(attack, count=1))
    return tuple(replace(blow, count=sum(each.count for each in group)) for blow, group in alike)


def _with_hug(routine: Routine) -> Routine:
    """Makes a hug follow only when both paws hit."""
    has_paws = sum(attack.count for attack in routine if attack.name == routine[0].name) == 2
    return tuple(
        replace(attack, needs_hits=2) if has_paws and "hug" in stems(attack.name) else attack
        for attack in routine
    )
