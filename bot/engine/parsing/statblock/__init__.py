"""Old-School Essentials and B/X stat blocks, read as people copy them. No number is guessed."""

from bot.engine.parsing.statblock.attacks import PrintedAttack
from bot.engine.parsing.statblock.reading import StatBlock, Unreadable, read_blocks

__all__ = ["PrintedAttack", "StatBlock", "Unreadable", "read_blocks"]
