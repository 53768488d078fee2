"""Reads one attack of a routine, such as `2 × claw (1d4 + poison)`."""

import re

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.parsing.statblock.damage import read_damage
from bot.engine.parsing.statblock.extents import read_bands
from bot.engine.parsing.statblock.formats import WORDS
from bot.engine.parsing.statblock.pairing import joined
from bot.engine.parsing.statblock.printed import EITHER, PrintedAttack
from bot.engine.parsing.statblock.words import stems

# Stands in for a slash that is inside a name, such as `tongue/bite`.
SLASH = "∕"
_NOT_A_NAME = re.compile(r"varies|variable|see |as |to |per |each|up to|d[0-9]", re.IGNORECASE)
_ATTACK = re.compile(
    r"(?:[a-z]+: )?(?:(?P<count>[1-9][0-9]?)(?: ?×| ?x\b|x(?-i:(?=[A-Z])))? ?)?"
    rf"(?P<name>[^\W\d_](?:[^\W\d_]|[-'’ {SLASH}]){{0,60}}?)?"
    r"(?: ?[×x] ?(?P<times>[1-9][0-9]?))?"
    r"(?: \((?P<range>(?:close|near|far|double)[a-z/ ]*)\))?(?: ?(?P<bonus>[-+][0-9]{1,2})\b)?"
    r"(?: to hit)?(?: (?P<kind>melee-or-ranged|melee|ranged|missile(?: fire)?))?"
    r"(?: ?\((?P<bracket>[^()]*)\)|,? (?P<bare>[0-9]*[-d][0-9][^()]*))?"
    r"(?:(?: ?\+ ?| plus | (?=or by weapon))(?P<rider>[^\W\d_][^()]*))?",
    re.IGNORECASE,
)
_BONUS_FIRST = re.compile(r"([-+][0-9]{1,2})(?: to hit)?(?:[,;] |$)")
_RANGE = re.compile(r"^range:? [0-9][0-9'’′/ ft.]*[,;] |[,;]? range:? [0-9][0-9'’′/ ft.]*$")
_MEASURED = WORDS.distances.keys() - {"close", "far"}
_LIMBS = stems(" ".join(WORDS.long_limbs))
_MISSILES = stems(" ".join([*WORDS.missiles, *WORDS.special_attacks]))
_AMMUNITION_FIRST = re.compile(r"^(with [^;]+); ([0-9]*d[0-9][^;]*)$")
_ANY_WEAPON = re.compile(
    r"(?:attacks?|(?:by )?weapons?(?: type)?)(?P<named> [-+][0-9])?;"
    r"(?:(?:by |as )?weapons?(?: type)?(?P<noted> ?[-+] ?[0-9])?(?: ?\+ ?(?P<rider>[a-z ]+))?)?",
    re.IGNORECASE,
)
_TIMES = re.compile(r"([0-9]*d[0-9]+(?:[-+][0-9]+)?) ?[×x] ?([2-9])")


def with_usual_weapon(attack: PrintedAttack) -> PrintedAttack:
    """Gives an attack `by weapon` the usual weapon's damage, plus any printed bonus."""
    parts = _ANY_WEAPON.fullmatch(f"{attack.name};{attack.note}")
    if attack.damage or not parts or "weapon" not in parts[0].lower():
        return attack
    bonuses = {each.replace(" ", "") for each in parts.group("named", "noted") if each}
    if len(bonuses) > 1:
        return attack
    damage = WORDS.usual_weapon + "".join(bonuses)
    note = joined(parts["rider"]) or "or by weapon"
    return replace(attack, name="weapon", damage=damage, note=note)


def read_attack(printed: str, own_bonus: bool) -> PrintedAttack | None:
    parts = _ATTACK.fullmatch(printed.removeprefix("and "))
    if not parts or not (named := _name_and_bonus(parts, own_bonus or "to hit" in printed)):
        return None
    name, bonus = named
    bracket = (parts["bracket"] or parts["bare"] or "").strip()
    if leading := _BONUS_FIRST.match(bracket):
        bonus, bracket = leading[1], bracket[leading.end() :]
    distance = (parts["range"] or "").lower().split("/")[-1].strip()
    kind = _kind((parts["range"] or parts["kind"] or "").lower())
    kind, in_words, reach = _measured(name, kind, distance)
    bands = read_bands(bracket) or in_words
    bracket, has_range = _RANGE.subn("", bracket)
    count = int(parts["times"] or parts["count"] or 1)
    damage, note = read_damage(_dice_first(bracket, count))
    return PrintedAttack(
        name=name,
        count=count,
        damage=damage,
        note=joined("" if distance in WORDS.distances else distance, note, parts["rider"]),
        bonus=int(bonus) if bonus else None,
        kind="ranged" if has_range else kind,
        range=bands,
        reach=reach,
    )


def _name_and_bonus(parts: re.Match[str], is_to_hit: bool) -> tuple[str, str | None] | None:
    """None if it names no attack. A plus that is not to hit is part of a name, as in `sword +1`."""
    if not (parts["count"] or parts["name"]):
        return None
    name, bonus = (parts["name"] or "attack").strip().replace(SLASH, "/"), parts["bonus"]
    if bonus and not (is_to_hit or parts["range"] or parts["kind"]):
        if not parts["name"]:
            return None
        name, bonus = f"{name} {bonus}", None
    return None if _NOT_A_NAME.match(name) or len(name) > limits.NAME else (name, bonus)


def _measured(name: str, kind: str, distance: str) -> tuple[str, tuple[int, ...], int]:
    """The kind, range and reach of an attack whose distance may be a word such as "near"."""
    if distance not in _MEASURED:
        return kind, (), 0
    if kind == "melee" or (kind == "ranged" and stems(name) & _LIMBS and not is_missile(name)):
        return "melee", (), WORDS.distances[distance]
    # A dart that flies to "near" strikes close up as well.
    return kind, (WORDS.distances[distance],), WORDS.distances["close"]


def _dice_first(bracket: str, count: int) -> str:
    """Starts the bracket with one blow's dice, given `2d4/2d4`, `2d4 x2` or `with darts; 1d4`."""
    if (repeated := _TIMES.fullmatch(bracket)) and int(repeated[2]) == count:
        return repeated[1]
    amounts = bracket.split("/")
    if amounts == [amounts[0]] * count:
        return amounts[0]
    return _AMMUNITION_FIRST.sub(r"\2, \1", bracket)


def is_missile(name: str) -> bool:
    return bool(stems(name) & _MISSILES)


def _kind(reach: str) -> str:
    if reach.startswith(("close/", "melee-")):
        return EITHER
    return reach and ("melee" if reach in ("close", "double close", "melee") else "ranged")
