"""Reads attack routines, with their damage in brackets or in a field of its own."""

import re
from itertools import groupby

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.parsing.statblock.damage import read_damage
from bot.engine.parsing.statblock.printed import PrintedAttack, Routine
from bot.engine.refusal import quoted

_OR = re.compile(r",? or (?!by weapon)", re.IGNORECASE)
_AND = re.compile(
    r"[,;/&]| and |(?<=_) (?=[0-9]{1,2} ?[×x] )|\+(?= ?[0-9]{1,2} ?[×a-ce-z])", re.IGNORECASE
)
_NEXT_DAMAGE = re.compile(r"/|[,;](?= ?[0-9])")
_NO_ATTACK = re.compile(r"none|nil|0|-", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"varies|variable|see |as |to |per |up to|d[0-9]", re.IGNORECASE)
_ATTACK = re.compile(
    r"(?:(?P<count>[1-9][0-9]?)(?: ?×| ?x\b)? ?)?"
    r"(?P<name>[^\W\d_](?:[^\W\d_]|[-'’ ]){0,60}?(?: ?\+[0-9]\b)?)?"
    r"(?: ?\((?P<bracket>[^()]*)\)| (?P<bare>[0-9]+[-d][0-9][^()]*))?"
    r"(?:(?: ?\+ ?| plus | (?=or by weapon))(?P<rider>[^\W\d_][^()]*))?",
    re.IGNORECASE,
)


def read_routines(attacks: str, damage: str) -> tuple[tuple[Routine, ...], list[str]]:
    """The routines, and a sentence for each thing left out of them."""
    if _NO_ATTACK.fullmatch(attacks):
        return (), []
    printed = _split(attacks, _OR)
    read = [_routine(each) for each in printed]
    left_out = [
        f"Could not read the attacks {quoted(each)}."
        for each, routine in zip(printed, read, strict=True)
        if not routine
    ]
    if damage and any(attack.damage for routine in read for attack in routine):
        left_out.append(f"Ignored the separate damage {quoted(damage)}.")
    elif damage and any(read):
        read = _paired(read, damage)
        if not any(read):
            left_out.append(f"Could not match the damage {quoted(damage)} to the attacks.")
    routines = tuple(filter(None, read))
    return routines, left_out + _doubts(routines)


def _split(text: str, separator: re.Pattern[str]) -> list[str]:
    """Splits everywhere but inside round brackets, which `separator` sees as underscores."""
    masked = re.sub(r"\([^()]*\)", lambda bracket: "_" * len(bracket[0]), text)
    cuts = [0, *(at for cut in separator.finditer(masked) for at in cut.span()), len(text)]
    return [text[start:end].strip(" []") for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def _routine(printed: str) -> Routine:
    """Empty unless all of it can be read: half a routine would pass for the whole."""
    attacks = [_attack(each) for each in _split(printed, _AND) if each]
    return tuple(filter(None, attacks)) if all(attacks) else ()


def _attack(printed: str) -> PrintedAttack | None:
    parts = _ATTACK.fullmatch(printed)
    if not parts or not (parts["count"] or parts["name"]):
        return None
    name = (parts["name"] or "attack").strip()
    if _NOT_A_NAME.match(name) or len(name) > limits.NAME:
        return None
    damage, note = read_damage((parts["bracket"] or parts["bare"] or "").strip())
    return PrintedAttack(name, int(parts["count"] or 1), damage, _joined(note, parts["rider"]))


def _paired(routines: list[Routine], damage: str) -> list[Routine]:
    columns = _split(damage, _OR) if len(routines) > 1 else [damage]
    if len(columns) != len(routines):
        return []
    paired = [_with_damage(*pair) for pair in zip(routines, columns, strict=True)]
    return paired if list(map(bool, paired)) == list(map(bool, routines)) else []


def _with_damage(routine: Routine, column: str) -> Routine:
    """B/X prints damage either for each kind of attack, or for each blow."""
    amounts = [read_damage(each) for each in _split(column, _NEXT_DAMAGE)]
    if len(amounts) == 1 and column.endswith(" each"):
        amounts *= len(routine)
    if len(amounts) == len(routine):
        return tuple(_dealing(*pair) for pair in zip(routine, amounts, strict=True))
    if len(amounts) != sum(attack.count for attack in routine):
        return ()
    singles = [replace(attack, count=1) for attack in routine for _ in range(attack.count)]
    blows = (_dealing(*pair) for pair in zip(singles, amounts, strict=True))
    return tuple(replace(blow, count=len(list(alike))) for blow, alike in groupby(blows))


def _dealing(attack: PrintedAttack, amount: tuple[str | None, str]) -> PrintedAttack:
    return replace(attack, damage=amount[0], note=_joined(amount[1], attack.note))


def _joined(*notes: str | None) -> str:
    return ", ".join(dict.fromkeys(filter(None, notes)))


def _doubts(routines: tuple[Routine, ...]) -> list[str]:
    """Names each attack that deals nothing here, though the book may mean it to."""
    return [
        f"Found no damage for {quoted(attack.name)}, so it deals none."
        for routine in routines
        for attack in routine
        if attack.damage is None and re.search(r"^$|[0-9]|weapon|varies|see ", attack.note.lower())
    ]
