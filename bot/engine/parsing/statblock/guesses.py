"""Says how attacks were taken, unless they are printed in a plain form and were read as it says.

The form is read here a second time, by stricter patterns that share nothing with the first.
"""

import re
from collections.abc import Iterator

from bot.engine.parsing.statblock.leftovers import figures
from bot.engine.parsing.statblock.pairing import is_special
from bot.engine.parsing.statblock.printed import PrintedAttack, Routine
from bot.engine.parsing.statblock.riders import kind_of
from bot.engine.parsing.statblock.single_attack import (
    is_missile,
)
from bot.engine.parsing.statblock.splitting import OR, split
from bot.engine.refusal import quoted

_WORD = r"(?!(?:or|and|plus|with|per|each|if|then|every|either|x)\b)[a-z]+"
_NAME = rf"{_WORD}(?:[ -]{_WORD})?"
_AMOUNT = re.compile(
    r"(?P<dice>[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?|[0-9]+(?: ?- ?[0-9]+)?)"
    rf"(?: {_NAME})?(?: or by weapon)?(?P<rider> ?\+ ?{_NAME})?"
)
_BLOW = re.compile(
    rf"(?:(?P<count>[1-9][0-9]?)(?: ?× ?| ?x | |$))?(?:{_NAME})?"
    r"(?: \((?:close|near|far|close/near|close/far)\))?(?: (?P<bonus>[-+][0-9]+)(?: melee)?)?"
    rf"(?: ?\((?:(?P<inner_bonus>[-+][0-9]+), )?(?:{_AMOUNT.pattern}|{_NAME})\))?"
)
_AND = re.compile(r",? and |, | ?/ ?|(?<=_)\+")
_NEXT_AMOUNT = re.compile(f"{OR.pattern}|{_AND.pattern}")
_TOTAL = re.compile(r"([0-9]+) \(([^()]*[a-z]{3}[^()]*)\)")

Blow = tuple[list[str], bool]  # the figures of its damage, and whether it has its own bonus


def guess_of_attacks(routines: tuple[Routine, ...], attacks: str, damage: str) -> list[str]:
    read = [[_as_read(each) for each in routine for _ in range(each.count)] for routine in routines]
    has_terms = any(each.needs_hits for routine in routines for each in routine)
    if not routines or (read == _plainly(attacks.lower(), damage.lower()) and not has_terms):
        return []
    taken = "; or ".join(", ".join(map(_in_words, routine)) for routine in routines)
    said = [f"Took its attacks to be {taken}."]
    if "/" in damage and any(map(_only_the_last_has_riders, routines)):
        said.append("Took the words after its last dice to be about that attack alone.")
    return said


def _only_the_last_has_riders(routine: Routine) -> bool:
    *earlier, last = routine
    return bool(earlier and last.damage and last.riders) and not any(e.riders for e in earlier)


def _as_read(attack: PrintedAttack) -> Blow:
    return figures(attack.damage or ""), attack.bonus is not None


def _in_words(attack: PrintedAttack) -> str:
    """The attack's count, name and dice. Only the book knows which riders are played."""
    return f"{attack.count} × {attack.name}" + (f" ({attack.damage})" if attack.damage else "")


def _plainly(attacks: str, damage: str) -> list[list[Blow]] | None:
    """Each blow of each routine, if the two fields can mean only one thing."""
    total = _TOTAL.fullmatch(attacks) if damage else None
    printed = [split(each, _AND) for each in split(total[2] if total else attacks, OR)]
    # In `2 claws, 1 bite or 1 tail` the choice may be of the whole, or only of the last.
    if len(printed) > 1 and max(map(len, printed)) > 1 and not attacks.startswith("["):
        return None
    kinds = [found for routine in printed for each in routine if (found := _BLOW.fullmatch(each))]
    if len(kinds) < sum(map(len, printed)):
        return None
    # With no count, `sword, bow` may as well be a choice.
    if len(kinds) > len(printed) and not (total or any(each["count"] for each in kinds)):
        return None
    counts = [int(each["count"] or 1) for each in kinds]
    dice = _amounts(damage, counts, len(printed)) if damage else [each["dice"] for each in kinds]
    if not dice or (not damage and "/" in attacks):
        return None
    blows = iter(_blows(kinds, counts, dice))
    routines = [[blow for _ in routine for blow in next(blows)] for routine in printed]
    return None if total and {int(total[1])} != set(map(len, routines)) else routines


def _blows(kinds: list[re.Match[str]], counts: list[int], dice: list[str]) -> list[list[Blow]]:
    """The blows of each kind of attack. The dice are for each kind, or else for each blow."""
    if len(dice) == len(kinds):
        dice = [each for each, count in zip(dice, counts, strict=True) for _ in range(count)]
    dealt = (figures(each or "") for each in dice)
    return [
        [(next(dealt), bool(kind["bonus"] or kind["inner_bonus"])) for _ in range(count)]
        for kind, count in zip(kinds, counts, strict=True)
    ]


def _amounts(damage: str, counts: list[int], routines: int) -> list[str]:
    printed = split(damage, _NEXT_AMOUNT)
    amounts = [found for each in printed if (found := _AMOUNT.fullmatch(each))]
    fits = len(printed) == len(amounts) and len(amounts) in (len(counts), sum(counts))
    # In `1d3/1d3 + paralysis` the rider may be for every blow.
    is_unclear = "/" in damage and any(each["rider"] for each in amounts)
    has_a_stray_choice = routines == 1 and OR.search(damage)
    return [each["dice"] for each in amounts if fits and not (is_unclear or has_a_stray_choice)]


def doubts_of_effects(routine: Routine) -> Iterator[str]:
    """A warning for each attack that may do more, or work otherwise, than it is played."""
    for attack in routine:
        if attack.damage and is_special(attack) and not (attack.kind or attack.range):
            yield f"{quoted(attack.name)} is rolled to hit. Any area or save is yours to apply."
        if is_special(attack) and not (attack.damage or attack.riders or attack.note):
            yield f"{quoted(attack.name)} is only rolled to hit. What it does is yours to apply."
        if attack.kind == "ranged" and attack.reach and not is_missile(attack.name):
            yield f"Took {quoted(attack.name)} for a ranged attack."
        if not attack.riders and (kind := kind_of(attack.name)):
            yield f"{quoted(attack.name)} brings no {kind}. Any that it should is yours to apply."


def doubts_of_damage(routines: tuple[Routine, ...]) -> list[str]:
    """A warning for each attack that has no damage, though the block may mean it to."""
    return [
        f"Found no damage for {quoted(attack.name)}, so it deals none."
        for routine in routines
        for attack in routine
        if attack.damage is None
        and re.search(
            r"[0-9]|weapon|varies|see " + ("" if is_special(attack) else "|^$"), attack.note.lower()
        )
    ]
