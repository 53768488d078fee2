"""The dice language: `parse` or `parse_damage` what was typed, then `roll` the formula."""

from bot.engine.dice.damage_types import type_named
from bot.engine.dice.formula import Formula, Rolled
from bot.engine.dice.parsing import parse, parse_damage
from bot.engine.dice.roller import Dice, Mode
from bot.engine.dice.working import Working

__all__ = ["Dice", "Formula", "Mode", "Rolled", "Working", "parse", "parse_damage", "type_named"]
