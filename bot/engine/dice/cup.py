"""Where the faces of one roll come from."""

from typing import Literal, Protocol

from bot.engine import limits
from bot.engine.refusal import Refusal

Mode = Literal["normal", "maximum", "doubled"]

# The most dice allowed, doubled and exploding on half their faces, need a tenth of this.
EXTRA_DICE = limits.ACTION_DICE


class Dice(Protocol):
    """The engine's only source of chance."""

    def roll(self, sides: int) -> int:
        """A face from 1 to `sides`."""


class Cup:
    """The dice of one roll, and how many characters each pool may spend on showing its faces."""

    __slots__ = ("dice", "extra", "mode", "room")

    def __init__(self, dice: Dice, mode: Mode, room: int) -> None:
        self.dice = dice
        self.mode = mode
        self.room = room
        self.extra = 0

    def throw(self, count: int, sides: int) -> list[int]:
        if self.mode == "maximum":
            return [sides] * count
        if count == 1:
            return [self.dice.roll(sides)]
        return [self.dice.roll(sides) for _ in range(count)]

    def throw_again(self, sides: int) -> int:
        self.extra += 1
        if self.extra > EXTRA_DICE:
            raise Refusal(
                f"That roll was still going after {EXTRA_DICE:,} extra dice. "
                "Reroll or explode on fewer faces."
            )
        return self.dice.roll(sides)
