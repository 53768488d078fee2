"""A spell on one weapon. It is a condition of the weapon's owner, and goes where that does."""

from msgspec.structs import replace

from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.gear.arms import weapon_names, weapon_things
from bot.engine.mechanics.gear.holders import Holder
from bot.engine.model.book import Book
from bot.engine.model.effects import RollEffect
from bot.engine.model.holdings import Holding, Spot
from bot.engine.model.state import ActiveCondition, Actor
from bot.engine.text import fold


def pass_enchantments(
    tx: Transaction, things: Holding, source: Holder | None, to: Holder | None
) -> None:
    """Has the spells on these weapons follow them. While nobody has one, its spell is suspended."""
    if source is None or not (names := weapon_names(tx.book, things)):
        return
    if isinstance(source, int):
        _part_with(tx, tx.actors[source], names, to)
    elif isinstance(to, int):
        owner = source.owner if isinstance(source, Spot) else 0
        for actor in [a for a in tx.actors.values() if a.id == owner or owner <= 0]:
            waiting = [active for active in _spells_on(tx.book, actor, names) if active.suspended]
            _move(tx, waiting, actor.id, to, suspended=False)


def rename_enchanted(tx: Transaction, old: str, new: str) -> None:
    """Keeps the spells on a weapon whose name has changed."""
    for actor in list(tx.actors.values()):
        if spells := _spells_on(tx.book, actor, {fold(old)}):
            renamed = (replace(a, detail=new) if a in spells else a for a in actor.conditions)
            tx.update_actor(actor.id, conditions=tuple(renamed))


def _part_with(tx: Transaction, giver: Actor, names: set[str], to: Holder | None) -> None:
    """Moves or suspends the spells on weapons that leave the giver.

    Of several with one name, the spell is on the one in hand. So it goes with the first that is
    thrown, and with the last that is given away.
    """
    is_from_hand = isinstance(to, Spot) and to.owner == giver.id
    if giver.conditions and not is_from_hand:
        names = names - weapon_things(tx.book, giver).keys()
    spells = [active for active in _spells_on(tx.book, giver, names) if not active.suspended]
    _move(tx, spells, giver.id, to if isinstance(to, int) else giver.id, not isinstance(to, int))


def _move(
    tx: Transaction, spells: list[ActiveCondition], giver: int, taker: int, suspended: bool
) -> None:
    if spells:
        kept = tuple(active for active in tx.actors[giver].conditions if active not in spells)
        tx.update_actor(giver, conditions=kept)
        moved = (replace(active, suspended=suspended) for active in spells)
        tx.update_actor(taker, conditions=(*tx.actors[taker].conditions, *moved))


def _spells_on(book: Book, actor: Actor, names: set[str]) -> list[ActiveCondition]:
    return [active for active in actor.conditions if _weapon_under(book, active) in names]


def _weapon_under(book: Book, active: ActiveCondition) -> str:
    """The folded name of the one weapon that the condition enchants, or ""."""
    effects = (each for each in book.rule_of(active).effects if isinstance(each, RollEffect))
    return fold(active.detail) if any("other-weapon" in each.unless for each in effects) else ""
