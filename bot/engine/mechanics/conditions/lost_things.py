"""Ends what a thing kept up, such as a lantern's light, once its bearer has parted with it.

The wait before a thing works again, and a spell on a weapon, pass to its next bearer.
"""

from collections.abc import Set

from msgspec.structs import replace

from bot.engine.books.checking import structs_in
from bot.engine.mechanics.conditions.lifecycle import end
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.gear.arms import carried_weapons, listed_weapons, weapon_names
from bot.engine.mechanics.gear.lights import lights_without_a_vessel
from bot.engine.model.abilities import Give
from bot.engine.model.book import Book
from bot.engine.model.effects import RollEffect
from bot.engine.model.holdings import Holding, together
from bot.engine.model.state import ActiveCondition, Actor, Encounter
from bot.engine.text import fold


def end_with_lost_things(tx: Transaction) -> None:
    for actor in tx.changed_actors():
        was = tx.start.actors.get(actor.id)
        if actor.run_out and not (was and was.run_out == actor.run_out):
            end(tx, actor.id, lights_without_a_vessel(tx.book, actor))
        if was and actor.conditions and was.gear is not actor.gear:
            end(tx, actor.id, _unsustained(tx.book, was, actor))
        if actor.gear and (was is None or was.gear is not actor.gear):
            _take_over_waits(tx, actor)
            _take_over_enchantments(tx, actor, was or actor)


def _take_over_waits(tx: Transaction, bearer: Actor) -> None:
    """Moves the waits of its things to it, from those who no longer carry such a thing."""
    waits = _waits(tx.book, bearer) - {active.name for active in bearer.conditions}
    for other in [each for each in tx.actors.values() if each.conditions] if waits else ():
        names = waits - _waits(tx.book, other)
        if moved := [active for active in other.conditions if active.name in names]:
            _move(tx, moved, other, bearer.id, source="", source_id=0)
            waits -= {active.name for active in moved}


def _take_over_enchantments(tx: Transaction, bearer: Actor, was: Actor) -> None:
    """Moves the spell on a weapon to it, if it had the weapon from its owner or picked it up."""
    book = tx.book
    gained = carried_weapons(book, bearer).keys() - carried_weapons(book, was).keys()
    for other in _with_spells_on(tx, gained) if gained else ():
        could_be_its = _weapons_of(book, tx.start.actors.get(other.id, other))
        if other.equipped or other.lacks:
            lay = _unheld(tx.start)
            could_be_its |= weapon_names(book, lay - (lay & _unheld(tx.encounter)))
        passed = (gained & could_be_its) - _weapons_of(book, other)
        if moved := [a for a in other.conditions if _weapon_under(book, a) in passed]:
            _move(tx, moved, other, bearer.id)


def _with_spells_on(tx: Transaction, weapons: Set[str]) -> list[Actor]:
    """Those who bear a spell on a weapon with one of these folded names."""
    return [
        actor
        for actor in tx.actors.values()
        if any(a.detail and _weapon_under(tx.book, a) in weapons for a in actor.conditions)
    ]


def _weapons_of(book: Book, actor: Actor) -> set[str]:
    return {*carried_weapons(book, actor), *listed_weapons(book, actor)}


def _unheld(encounter: Encounter) -> Holding:
    """What is on the ground or in the party's treasure."""
    return together([encounter.party.treasure, *(pile.things for pile in encounter.ground)])


def _move(
    tx: Transaction, moved: list[ActiveCondition], giver: Actor, to: int, **changes: object
) -> None:
    tx.update_actor(giver.id, conditions=tuple(a for a in giver.conditions if a not in moved))
    arriving = (replace(active, **changes) for active in moved)
    tx.update_actor(to, conditions=(*tx.actors[to].conditions, *arriving))


def _weapon_under(book: Book, active: ActiveCondition) -> str:
    """The folded name of the one weapon that the condition enchants, or ""."""
    effects = (each for each in book.rule_of(active).effects if isinstance(each, RollEffect))
    return fold(active.detail) if any("other-weapon" in each.unless for each in effects) else ""


def _waits(book: Book, actor: Actor) -> set[str]:
    return {name for stack in actor.gear for name in book.item_of(stack).waits}


def _unsustained(book: Book, was: Actor, now: Actor) -> list[ActiveCondition]:
    """The conditions that were given by an item that it no longer carries, or has taken off."""
    lost = {key for key, _ in _sustaining(book, was) - _sustaining(book, now)}
    steps = ((*each.first, *each.steps) for key in lost for each in book.items[key].abilities)
    waits = {name for key in lost for name in book.items[key].waits}
    parts = (part for each in steps for _, part in structs_in(each))
    given = {(part.condition, part.detail) for part in parts if isinstance(part, Give)}
    return [a for a in now.conditions if (a.name, a.detail) in given and a.name not in waits]


def _sustaining(book: Book, actor: Actor) -> set[tuple[str, bool]]:
    """The key of each sustaining item that it carries, and again with True if one is worn."""
    things = [(stack, item) for stack in actor.gear if (item := book.item_of(stack)).sustains]
    carried = {(fold(stack.name), False) for stack, _ in things}
    return carried | {
        (fold(stack.name), True) for stack, item in things if item.worn and stack.ready
    }
