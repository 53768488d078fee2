"""Gives each attack its damage, where a block prints the two in separate fields."""

import re

from msgspec.structs import replace

from bot.engine.parsing.statblock.damage import read_damage
from bot.engine.parsing.statblock.formats import WORDS
from bot.engine.parsing.statblock.printed import PrintedAttack, Routine
from bot.engine.parsing.statblock.splitting import OR, split
from bot.engine.parsing.statblock.words import stems

Amount = tuple[str | None, str]

_NEXT_AMOUNT = re.compile(
    r"(?<!level)(?<!levels)/(?! ?r(?:ou)?n?d)|(?:[,;]| and)(?= ?(?:[0-9]|d[0-9]|by weapon))"
)
_NEXT_NAMED = re.compile(
    r"[,;]|(?<!level)(?<!levels)/(?! ?r(?:ou)?n?d)| or (?=[0-9])"
    r"|(?<=[a-z]{4})(?<!plus) (?=[0-9]+d[0-9]+ [a-z])|(?<=[a-z]) or (?=by weapon)"
)
_AND_A_HUG = re.compile(r" ?\+ ?(?=[0-9]+[-d][0-9]+(?: hug)?$)")
_NAME_FIRST = re.compile(r"([a-z ]{3,30}?):? \(?((?:[0-9]+-|[0-9]*d)[0-9][^()]*)\)?", re.IGNORECASE)
_REPEATED = re.compile(
    r"(?P<times>[0-9]{1,2}) ?[×x] ?(?P<amount>[0-9]+[-d].+)"
    r"|(?P<first>.+?) ?\(?[×x] ?(?P<last>[0-9]{1,2})\)?(?P<rest> .*)?"
)
_VAGUE = stems("by or of and per each the see below attack")


def is_special(attack: PrintedAttack) -> bool:
    return any(word in WORDS.special_attacks for word in attack.name.lower().split())


def joined(*notes: str | None) -> str:
    return ", ".join(dict.fromkeys(filter(None, notes)))


def paired(routines: list[Routine], damage: str) -> list[Routine]:
    """The same routines with their damage, or none if the two fields do not fit."""
    if any("hug" in stems(attack.name) for routine in routines for attack in routine):
        damage = _AND_A_HUG.sub("/", damage)
    return _by_name(routines, damage) or _by_position(routines, damage)


def blows_in(damage: str) -> str:
    """The field of attacks that a field of damage implies: `2 or 1` for `1d4/1d4 or 2d6`."""
    columns = split(damage, re.compile(r" or (?=[0-9]+[-d])"))
    amounts = (split(column, _NEXT_AMOUNT) for column in columns)
    return " or ".join(str(sum(len(_repeats(one)) for one in each)) for each in amounts)


def _by_name(routines: list[Routine], damage: str) -> list[Routine]:
    """Pairs damage by name, as in `1d4 claw, 1d8 bite`. Unnamed amounts are paired in order."""
    amounts = [read_damage(_dice_first(each)) for each in split(damage, _NEXT_NAMED)]
    attacks = list(dict.fromkeys(attack for routine in routines for attack in routine))
    names = set().union(*(stems(attack.name) for attack in attacks)) - {"weapon", *_VAGUE}
    named = {attack: _naming(attack, amounts) for attack in attacks}
    if not any(amount and stems(amount[1]) & names for amount in named.values()):
        return []
    spare = [amount for amount in amounts if amount[0] and amount not in named.values()]
    nameless = [attack for attack in attacks if not named[attack] and not is_special(attack)]
    if len(spare) == len(nameless):
        named |= zip(nameless, spare, strict=True)
    elif spare and nameless:
        return []
    return [
        tuple(_dealing(each, _without(names, named[each] or (None, ""))) for each in routine)
        for routine in routines
    ]


def _dice_first(printed: str) -> str:
    parts = _NAME_FIRST.fullmatch(printed)
    return f"{parts[2]} {parts[1]}" if parts and not parts[1].endswith(" or") else printed


def _naming(attack: PrintedAttack, amounts: list[Amount]) -> Amount | None:
    """The amount whose words best match the attack's name. A breath ignores those after `or`."""
    name = stems(attack.name) - _VAGUE

    def shared(amount: Amount) -> int:
        words = re.split(r"\bor |\+", amount[1])[0] if is_special(attack) else amount[1]
        return len(name & stems(words))

    best = max(amounts, key=shared)
    return best if shared(best) else None


def _without(names: set[str], amount: Amount) -> Amount:
    """Drops the attack's own name from the note."""
    dice, note = amount
    words = [word for word in note.split() if not (stems(word) and stems(word) <= names)]
    is_empty = all(word in ("or", "by", "per", "each") for word in words) or (
        dice and words == ["weapon"]
    )
    return dice, "" if is_empty else " ".join(words).lstrip("+ ")


def _by_position(routines: list[Routine], damage: str) -> list[Routine]:
    columns = split(damage, OR)
    if len(routines) == 1:
        routine = _with_damage(routines[0], damage) or _with_damage(routines[0], columns[0])
        return [routine] if routine else []
    if len(columns) != len(routines):
        columns = _column_for_each(routines, damage)
    if not columns:
        return []
    # Attacks that are only counts, such as `1 or 3`, may come in the other order.
    are_counts = all(attack.name == "attack" for routine in routines for attack in routine)
    for order in [routines, routines[::-1]] if are_counts else [routines]:
        dealt = [_with_damage(*pair) for pair in zip(order, columns, strict=True)]
        if list(map(bool, dealt)) == list(map(bool, order)):
            return dealt
    return []


def _column_for_each(routines: list[Routine], damage: str) -> list[str]:
    """The damage text of each routine, where `or` does not divide it evenly among them."""
    amounts = split(damage, _NEXT_AMOUNT)
    if len(amounts) == len(routines) and all(sum(a.count for a in r) == 1 for r in routines):
        return amounts
    plain = [not all(map(is_special, routine)) for routine in routines]
    columns = split(damage, re.compile(r" or (?=[0-9])"))
    if len(columns) == len(routines):
        return columns
    if len(columns) == 1 and (len(amounts) == 1 or sum(plain) == 1):
        return [damage if is_plain else "" for is_plain in plain]
    # `1d4/1d4/1d8/3d6` for two claws and a bite, or a breath.
    blows = [sum(attack.count for attack in routine) for routine in routines]
    if len(columns) > 1 or sum(blows) != len(amounts):
        return []
    return ["/".join(amounts.pop(0) for _ in range(count)) for count in blows]


def _with_damage(routine: Routine, column: str) -> Routine:
    """The routine with its damage, which is listed by kind of attack or by blow, or else empty."""
    printed = split(column, _NEXT_AMOUNT)
    blows = sum(attack.count for attack in routine)
    if len(written_out := [each for one in printed for each in _repeats(one)]) == blows:
        printed = written_out
    elif len(printed) == 1 and column.endswith(" each"):
        printed *= len(routine)
    amounts = [read_damage(_dice_first(each)) for each in printed]
    if len(amounts) == len(routine):
        return tuple(_dealing(*pair) for pair in zip(routine, amounts, strict=True))
    if len(amounts) == blows:
        singles = [replace(attack, count=1) for attack in routine for _ in range(attack.count)]
        return tuple(_dealing(*pair) for pair in zip(singles, amounts, strict=True))
    if (
        len(routine) > 1
        and is_special(routine[-1])
        and (rest := _with_damage(routine[:-1], column))
    ):
        return (*rest, routine[-1])
    return ()


def _repeats(printed: str) -> list[str]:
    """Writes out `1d4 x 6` or `6 x 1d4` as six amounts."""
    parts = _REPEATED.fullmatch(printed)
    if not parts:
        return [printed]
    amount = parts["amount"] or parts["first"] + (parts["rest"] or "")
    return [amount] * int(parts["times"] or parts["last"])


def _dealing(attack: PrintedAttack, amount: Amount) -> PrintedAttack:
    dice, note = amount
    repeats_the_name = note.strip("()").lower() == attack.name.lower() != "weapon"
    return replace(attack, damage=dice, note=joined("" if repeats_the_name else note, attack.note))
