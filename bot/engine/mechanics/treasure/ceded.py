"""What foes have had from the party, which gives no experience when it is won back."""

from bot.engine.mechanics.core.sides import is_of_party
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.gear.holders import Holder, carried
from bot.engine.mechanics.gear.transfers import transfer
from bot.engine.mechanics.treasure.worth import riches
from bot.engine.model.holdings import ON_BODIES, Holding


def hand_on(tx: Transaction, things: Holding, source: Holder, to: Holder | None) -> Holding:
    """Transfers the things, and returns the coins and valuables that were never the party's.

    Coins of a kind are all alike, so a foe parts first with those that it had from the party.
    """
    transfer(tx, things, source, to)
    ceded, giver, taker = dict(tx.encounter.ceded), _foe(tx, source), _foe(tx, to)
    whole = known = riches(tx.book, things)
    if giver:
        had = ceded.get(giver, Holding())
        known = whole & had
        ceded[giver] = had - known
    if taker:
        ceded[taker] = ceded.get(taker, Holding()) + known
    tx.update_encounter(ceded={id: each for id, each in ceded.items() if each})
    return whole - known


def cede_all(tx: Transaction, id: int) -> None:
    """Notes that one who has left the party for its foes has all its riches from it."""
    if had := riches(tx.book, carried(tx.actors[id])):
        tx.update_encounter(ceded=tx.encounter.ceded | {id: had})


def _foe(tx: Transaction, holder: Holder | None) -> int:
    """Its key in `Encounter.ceded`, or 0 if it is no foe."""
    if isinstance(holder, int):
        return 0 if is_of_party(tx.actors[holder]) else holder
    return ON_BODIES.owner if holder == ON_BODIES else 0
