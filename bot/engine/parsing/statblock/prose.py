"""Gathers what a block says in words, in its special fields and below its numbers."""

import re

from bot.engine.parsing.statblock.abilities import Entry, find_entries, read_ability
from bot.engine.parsing.statblock.actions import read_action, routines_of
from bot.engine.parsing.statblock.defences import stated_immunities
from bot.engine.parsing.statblock.finding import Printed
from bot.engine.parsing.statblock.runs import SPECIALS

_NOTHING = re.compile(r"none|nil|standard|normal|0%?|-|n/a|", re.IGNORECASE)


class Prose:
    """What a block says in sentences: its abilities, and any attacks that are written out."""

    def __init__(self, block: Printed) -> None:
        entries, has_more = find_entries(block.below)
        specials = [
            Entry(field.capitalize(), block.fields[field])
            for field in SPECIALS
            if not _NOTHING.fullmatch(block.fields.get(field, ""))
        ]
        self.routines, self.left_out = routines_of(entries)
        # An attack is an ability too if it has a limit, such as a recharge, to remember.
        read = ((entry, read_ability(entry)) for entry in specials + entries)
        self.abilities = tuple(
            each for entry, each in read if each.recharge or each.uses or not read_action(entry)
        )
        self.immune = [kind for each in self.abilities for kind in stated_immunities(each.text)]
        self.has_more = has_more or bool(re.search(r"[^\W\d_]{2}", block.header.after))
