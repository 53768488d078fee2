"""The dice language: `parse` what was typed, then `roll` the formula with dice of your own."""

from bot.engine.dice.cup import Dice
from bot.engine.dice.formula import Formula, Rolled
from bot.engine.dice.parsing import parse

__all__ = ["Dice", "Formula", "Rolled", "parse"]
