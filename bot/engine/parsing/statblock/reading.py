"""From pasted text to monsters, with an account of all that was left out."""

import re
from collections.abc import Callable
from typing import TypeVar

from bot.engine.parsing.statblock import numbers
from bot.engine.parsing.statblock.attacks import read_routines
from bot.engine.parsing.statblock.finding import Printed, find_blocks
from bot.engine.parsing.statblock.labels import IGNORED
from bot.engine.parsing.statblock.printed import Routine, StatBlock, Unreadable
from bot.engine.parsing.statblock.tidying import tidy
from bot.engine.refusal import Refusal, quoted

Value = TypeVar("Value")

_LOOSE_HIT_POINTS = re.compile(r",? ([0-9]{1,5} ?hp)$", re.IGNORECASE)


def read_blocks(text: str) -> list[StatBlock | Unreadable]:
    blocks = find_blocks(tidy(text))
    if not blocks:
        raise Refusal(
            "That does not look like a stat block. Paste one with a name and hit dice, such as: "
            "Mire Hound: AC 7 [12], HD 2 (9hp), Att 1 × bite (1d6), THAC0 18 [+1], ML 8"
        )
    return [_read_block(block) for block in blocks]


def _read_block(block: Printed) -> StatBlock | Unreadable:
    name, printed = block.header.name, block.fields.get("hit dice")
    if not name:
        return Unreadable("", "It has no name. Put one on the line above its numbers.")
    if not printed:
        return Unreadable(name, "It has no hit dice. Add them, as in HD 2+1.")
    dice, aside = numbers.split_aside(_LOOSE_HIT_POINTS.sub(r" (\1)", printed))
    if not (read := numbers.hit_dice(dice)):
        why = f"Could not read the hit dice {quoted(printed)}. Give one value, as in HD 2+1."
        return Unreadable(name, why)
    fields = _Fields(block.fields)
    return StatBlock(
        name=name,
        hit_dice=read[0],
        hp=fields.hit_points(aside) or read[1],
        ac=fields.armour_class(),
        bonus=fields.bonus(),
        saves=fields.saves(),
        morale=fields.read("morale", numbers.morale),
        routines=fields.routines(),
        left_out=tuple(dict.fromkeys(fields.left_out + _ignored(block))),
    )


def _ignored(block: Printed) -> list[str]:
    ignored = [field for field in block.fields if field in IGNORED]
    if block.header.counted:
        ignored.append("how many there are")
    if block.has_prose:
        ignored.append("the text around the numbers")
    return [f"Ignored {', '.join(ignored)}."] if ignored else []


class _Fields:
    """Reads the optional fields of one block, noting whatever it cannot use."""

    def __init__(self, printed: dict[str, str]) -> None:
        self.printed = printed
        self.left_out: list[str] = []

    def read(self, field: str, reader: Callable[[str], Value | None]) -> Value | None:
        if not (printed := self.printed.get(field)):
            self.left_out.append(f"Found no {field}.")
            return None
        main, aside = numbers.split_aside(printed)
        value = reader(main)
        if value is None:
            self._cannot_read(field)
        elif aside and field != "saving throws":
            self.left_out.append(f"Ignored {quoted(aside)} after the {field}.")
        return value

    def hit_points(self, aside: str) -> int | None:
        printed = self.printed.get("hit points") or aside
        if not printed:
            return None
        # A bare number beside the hit dice could be anything.
        named = printed != aside or "h" in aside.lower()
        points = numbers.hit_points(printed) if named else None
        if points is None:
            self.left_out.append(f"Used average hit points, and ignored {quoted(printed)}.")
        return points

    def armour_class(self) -> int | None:
        _, aside = numbers.split_aside(self.printed.get("armour class", ""))
        if re.search(r"(?<![+0-9])[0-9]", aside):
            self._cannot_read("armour class")
            return None
        return self.read("armour class", numbers.armour_class)

    def bonus(self) -> int | None:
        if "attack bonus" in self.printed and "THAC0" not in self.printed:
            return self.read("attack bonus", numbers.attack_bonus)
        return self.read("THAC0", numbers.bonus_from_thac0)

    def saves(self) -> dict[str, int]:
        return self.read("saving throws", numbers.saves) or {}

    def routines(self) -> tuple[Routine, ...]:
        attacks, damage = self.printed.get("attacks"), self.printed.get("damage", "")
        if not attacks:
            self.left_out.append(f"Found no attacks{', so ignored the damage' if damage else ''}.")
            return ()
        routines, left_out = read_routines(attacks, damage)
        self.left_out += left_out
        return routines

    def _cannot_read(self, field: str) -> None:
        self.left_out.append(f"Could not read the {field} {quoted(self.printed[field])}.")
