"""Moves things and coins from one holder to another."""

from msgspec.structs import replace

from bot.engine.mechanics.core.sides import is_in_a_fight
from bot.engine.mechanics.core.supplies import as_things, supply_called
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.gear import hands
from bot.engine.mechanics.gear.arms import (
    as_gained,
    lacks_after_parting,
    listed_weapons,
    weapon_names,
)
from bot.engine.mechanics.gear.enchantments import pass_enchantments
from bot.engine.mechanics.gear.hand_changes import set_hands
from bot.engine.mechanics.gear.holders import Holder, carried, held_by, store
from bot.engine.mechanics.gear.lights import lights_without_a_vessel, pass_lights
from bot.engine.model.book import Book
from bot.engine.model.holdings import Holding, Spot, Stack, together
from bot.engine.model.state import Actor, CounterLimit
from bot.engine.text import fold


def transfer(tx: Transaction, things: Holding, source: Holder | None, to: Holder | None) -> None:
    """The one way in which things change hands. It tells nobody.

    With no `source` they are new, and with no `to` they are gone. The source must hold them all.
    """
    if isinstance(source, int):
        _take_from_actor(tx, tx.actors[source], things)
    elif source is not None:
        store(tx, source, held_by(tx.encounter, source) - things)
    if isinstance(to, int):
        # A weapon that only returns to its sheet does not start the tracking of its gear.
        if source is None or as_gained(tx.book, tx.actors[to], together([things])):
            adopt_counters(tx, to)
        _give_to_actor(tx, tx.actors[to], things, is_new=source is None)
    elif to is not None:
        store(tx, to, held_by(tx.encounter, to) + things)
    pass_enchantments(tx, things, source, to)
    if isinstance(source, int) and isinstance(to, int):
        vessels = {tx.book.item_of(stack).counter for stack in things.gear}
        if not vessels.isdisjoint(tx.actors[source].run_out):
            pass_lights(tx, lights_without_a_vessel(tx.book, tx.actors[source]), source, to)


def drop_at(tx: Transaction, things: Holding, source: Holder | None, place: int | None) -> None:
    """Leaves things on the ground, where anyone in reach can take them."""
    transfer(tx, things, source, Spot(place))


def adopt_counters(tx: Transaction, id: int) -> Actor:
    """Turns the actor's counts of arrows, gold and the like into things, which can change hands."""
    actor = tx.actors[id]
    supplies = {name: _supply_counted(tx.book, actor, name) for name in actor.counters}
    adopted = {
        name: things
        for name, count in actor.counters.items()
        if (things := as_things(tx.book, supplies[name], count)) is not None
    }
    if not adopted:
        return actor
    store(tx, id, carried(actor) + together(adopted.values()))
    others = {name: count for name, count in actor.counters.items() if name not in adopted}
    is_kept = actor.equipped or any(things.gear for things in adopted.values())
    empty = (supplies[name] for name in adopted if not actor.counters[name])
    run_out = tuple(sorted({*tx.actors[id].run_out, *empty}))
    return tx.update_actor(id, counters=others, equipped=is_kept, run_out=run_out)


def _supply_counted(book: Book, actor: Actor, name: str) -> str:
    """The supply that one of its counters counts, or "" if it is more than a count of things.

    One that a rest refills is more, and with a maximum `grenade` may be the uses of an ability.
    """
    limit = actor.sheet.counters.get(name, CounterLimit())
    if limit.reset != "never":
        return ""
    if name in book.counted_items or name in book.counted_coins:
        return name
    return supply_called(book, name) if limit.most is None else ""


def _take_from_actor(tx: Transaction, actor: Actor, things: Holding) -> None:
    book, listed = tx.book, listed_weapons(tx.book, actor).values()
    real = tuple(stack for stack in things.gear if stack.kind not in listed)
    store(tx, actor.id, carried(actor) - Holding(real, things.coins))
    tx.update_actor(actor.id, lacks=lacks_after_parting(book, tx.actors[actor.id], things))


def _give_to_actor(tx: Transaction, actor: Actor, things: Holding, is_new: bool) -> None:
    book, own, found = tx.book, actor.sheet.all_weapons(), weapon_names(tx.book, things)
    gained = together([things]) if is_new else as_gained(book, actor, together([things]))
    plain = (replace(s, weapon=None) if is_new and s.weapon in own else s for s in gained.gear)
    store(tx, actor.id, carried(actor) + gained)
    now = tx.update_actor(
        actor.id,
        lacks=tuple(name for name in actor.lacks if name not in found),
        equipped=actor.equipped or any(begins_gear(book, stack) for stack in plain),
    )
    if is_new or hands.can_take_up(book, now):
        # The first list that is entered says what it came with, whenever that is typed.
        is_first = not (actor.equipped and any(book.item_of(s).is_readied for s in actor.gear))
        if (is_new and is_first) or not is_in_a_fight(book, tx.encounter, actor):
            now = hands.with_best_on(book, now, gained.gear)
        now = hands.with_weapon_drawn(book, now, gained.gear)
    set_hands(tx, hands.with_ready_if_free(book, now, ()))


def begins_gear(book: Book, stack: Stack) -> bool:
    """Whether gaining this makes an actor `equipped`. Treasure and keepsakes do not."""
    item = book.items.get(fold(stack.name))
    is_plain = stack == replace(Stack(stack.name, stack.count, stack.ready), note=stack.note)
    return item is not None and ((is_plain and not item.treasure) or _is_armour(book, stack))


def _is_armour(book: Book, stack: Stack) -> bool:
    item = book.item_of(stack)
    return bool(item.armour and item.is_readied and not item.treasure)
