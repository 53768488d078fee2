"""A spell on one weapon. It is a condition of the weapon's owner, and goes where that does."""

from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.gear.arms import weapon_names, weapon_things
from bot.engine.mechanics.gear.holders import Holder
from bot.engine.model.book import Book
from bot.engine.model.effects import RollEffect
from bot.engine.model.holdings import Holding, Spot
from bot.engine.model.state import ActiveCondition
from bot.engine.text import fold


def pass_enchantments(tx: Transaction, things: Holding, source: Holder, taker: int) -> None:
    """Moves the spells on these weapons to the taker, from those who have parted with them."""
    book, names = tx.book, weapon_names(tx.book, things)
    owner = source.owner if isinstance(source, Spot) else source if isinstance(source, int) else 0
    could_own = (a for a in tx.actors.values() if a.lacks and (a.id == owner or owner <= 0))
    for giver in [actor for actor in could_own if actor.conditions] if names else ():
        passed = names - weapon_things(book, giver).keys()
        if moved := [a for a in giver.conditions if _weapon_under(book, a) in passed]:
            kept = tuple(active for active in giver.conditions if active not in moved)
            tx.update_actor(giver.id, conditions=kept)
            tx.update_actor(taker, conditions=(*tx.actors[taker].conditions, *moved))


def _weapon_under(book: Book, active: ActiveCondition) -> str:
    """The folded name of the one weapon that the condition enchants, or ""."""
    effects = (each for each in book.rule_of(active).effects if isinstance(each, RollEffect))
    return fold(active.detail) if any("other-weapon" in each.unless for each in effects) else ""
