"""Checks the treasure and experience in an export, and puts its treasure in the party's place."""

from collections.abc import Collection
from typing import TypeVar

from msgspec.structs import replace

from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.encounters.imported_gear import checked_holding
from bot.engine.model.book import Book
from bot.engine.model.holdings import Holding
from bot.engine.model.party import Party
from bot.engine.model.state import Actor, Casualty

Foe = TypeVar("Foe", Actor, Casualty)


def checked_party(book: Book, treasure: Holding, found: Holding) -> Party:
    return Party(treasure=checked_holding(book, treasure), found=checked_holding(book, found))


def owed_among(foe: Foe, ids: Collection[int]) -> Foe:
    """The foe, owing experience only to these ids. Any other id could be given out again."""
    owed = foe.owed and (tuple(id for id in dict.fromkeys(foe.owed) if id in ids) or (0,))
    return replace(foe, owed=owed)


def restore_treasure(ctx: ActionContext, imported: Party) -> None:
    """Asks first if that would take the place of other treasure, which would then be lost."""
    party = ctx.encounter.party
    restored = replace(party, treasure=imported.treasure, found=imported.found)
    if restored == party or not (imported.treasure or imported.found):
        return
    if party.treasure or party.found:
        choices = {"file": "Use the file's", "own": "Keep this channel's", "both": "Keep both"}
        choice = ctx.ask("The party here has other treasure than the file has.", choices)
        if choice == "both":
            treasure = (party.treasure + imported.treasure).within_limits()
            restored = replace(party, treasure=treasure, found=party.found + imported.found)
        elif choice == "own":
            return
    ctx.update_encounter(party=restored)
