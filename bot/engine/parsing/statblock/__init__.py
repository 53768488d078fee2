"""Stat blocks, read as people copy them from books and web pages. No number is guessed."""

from bot.engine.parsing.statblock.printed import (
    PrintedAbility,
    PrintedAttack,
    PrintedSave,
    StatBlock,
    Unreadable,
)

__all__ = [
    "PrintedAbility",
    "PrintedAttack",
    "PrintedSave",
    "StatBlock",
    "Unreadable",
]
