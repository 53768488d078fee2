"""Where the faces of one roll come from."""

from dataclasses import dataclass
from typing import Literal, Protocol

from bot.engine import limits
from bot.engine.refusal import Refusal

Mode = Literal["normal", "maximum", "doubled"]


class Dice(Protocol):
    """The engine's only source of chance."""

    def roll(self, sides: int) -> int:
        """A face from 1 to `sides`."""


@dataclass(slots=True)
class Roller:
    """Throws the dice of one roll, and stops rerolls and explosions that do not end."""

    dice: Dice
    mode: Mode
    length_per_pool: int
    extra_throws: int = 0

    def throw(self, count: int, sides: int) -> list[int]:
        if self.mode == "maximum":
            return [sides] * count
        return [self.dice.roll(sides) for _ in range(count)]

    def throw_extra(self, sides: int) -> int:
        self.extra_throws += 1
        if self.extra_throws > limits.ACTION_DICE:
            raise Refusal(
                f"That roll was still going after {limits.ACTION_DICE:,} extra dice. "
                "Reroll or explode on fewer faces."
            )
        return self.dice.roll(sides)
