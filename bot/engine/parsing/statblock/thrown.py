"""Makes two attacks of one that is printed as either melee or ranged, such as a javelin."""

import re

from msgspec.structs import replace

from bot.engine.parsing.statblock.damage import read_typed_damage
from bot.engine.parsing.statblock.printed import EITHER, PrintedAttack, Routine

_AT_RANGE = re.compile(r"in melee,? or (.+?) at range[.,]? ?")
_IN_MELEE_ONLY = re.compile(r"or [^.]{1,80} to make a melee attack\.?")


def both_ways(routines: tuple[Routine, ...]) -> tuple[Routine, ...]:
    """Each routine in melee, and then those that can also be made at range."""
    near = (tuple(map(_in_melee, routine)) for routine in routines)
    either = (each for each in routines if all(attack.kind == EITHER for attack in each))
    return (*near, *(tuple(map(_at_range, routine)) for routine in either))


def _in_melee(attack: PrintedAttack) -> PrintedAttack:
    if attack.kind != EITHER:
        return attack
    # With a range it is thrown at a foe out of reach, which needs the same damage either way.
    feet = () if _AT_RANGE.match(attack.note) else attack.range
    return replace(attack, kind="melee", range=feet, note=_AT_RANGE.sub("", attack.note))


def _at_range(attack: PrintedAttack) -> PrintedAttack:
    other = _AT_RANGE.match(attack.note)
    return replace(
        attack,
        name=f"{attack.name} (thrown)",
        kind="thrown",
        reach=0,
        damage=(other and read_typed_damage(other[1])[0]) or attack.damage,
        note=_IN_MELEE_ONLY.sub("", _AT_RANGE.sub("", attack.note)),
    )
