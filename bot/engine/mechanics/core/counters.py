"""Counters: arrows, spell slots, uses a day and the like."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics.core.counter_limits import own_counter, own_limit
from bot.engine.mechanics.core.derivation import build_of
from bot.engine.mechanics.core.effects import bans_for
from bot.engine.mechanics.core.gear_effects import HELD_COUNTER, ITEM_COUNTER, USES_COUNTER
from bot.engine.mechanics.core.item_uses import restore_uses
from bot.engine.mechanics.core.supplies import change_supply, supply_names, supply_of
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.model.abilities import Ability, ChangeCounter
from bot.engine.model.book import Book
from bot.engine.model.data import Reset
from bot.engine.model.events import Counted, Reasons, ref
from bot.engine.model.state import Actor, CounterLimit
from bot.engine.refusal import Refusal


def bans_on_raising(book: Book, actor: Actor, name: str) -> Reasons:
    return bans_for(book, None, {f"counter:{name}"}, actor)


def set_limit(tx: Transaction, id: int, name: str, limit: CounterLimit | None) -> None:
    """Gives a counter a limit of its own, or with None takes away any that it has."""
    actor = tx.actors[id]
    kept = {key: each for key, each in (actor.sheet.counters | {name: limit}).items() if each}
    build = actor.build and build_of(tx.book, actor)
    build = build and replace(build, counters=build.counters | {name: limit})
    tx.update_actor(id, sheet=replace(actor.sheet, counters=kept), build=build)


def set_counter(tx: Transaction, id: int, name: str, value: int, tell: bool = True) -> None:
    """Sets the counter, keeping it between 0 and its limit, and tells of it."""
    actor = tx.actors[id]
    if is_supply(tx.book, actor, name):
        change_supply(tx, id, name, max(0, value) - (count_of(tx.book, actor, name) or 0))
        return
    if name not in actor.counters and len(actor.counters) >= limits.COUNTERS:
        raise Refusal(f"{actor.name} has {limits.COUNTERS} counters, the most.")
    most = actor.sheet.counters.get(name, CounterLimit()).most
    value = max(0, min(value, limits.HIT_POINTS if most is None else most))
    tx.update_actor(id, counters=actor.counters | {name: value})
    if tell:
        tx.emit(Counted(ref(actor), name, value, most, value - actor.counters.get(name, 0)))


def remove(tx: Transaction, id: int, name: str) -> None:
    if name in tx.actors[id].sheet.counters:
        set_limit(tx, id, name, None)
    tx.update_actor(
        id, counters={key: n for key, n in tx.actors[id].counters.items() if key != name}
    )


def count_of(book: Book, actor: Actor, name: str) -> int | None:
    """What a counter shows, or None if the actor is not keeping that count."""
    count = actor.counters.get(name)
    return supply_of(book, actor, name) if count is None and name else count


def counts_among(book: Book, actors: Iterable[Actor], name: str) -> dict[int, int]:
    """What a counter shows for each of these actors who keeps that count, by id."""
    return {a.id: count for a in actors if (count := count_of(book, a, name)) is not None}


def counter_names(book: Book, actor: Actor) -> list[str]:
    """Its own counters, and those that show what it carries."""
    return list(dict.fromkeys((*shown_counters(book, actor), *supply_names(book, actor))))


def shown_counters(book: Book, actor: Actor) -> dict[str, int]:
    """Its own counters, apart from the book's tallies."""
    return {name: n for name, n in actor.counters.items() if name not in book.system.tallies}


def is_supply(book: Book, actor: Actor, name: str) -> bool:
    """Whether the counter stands for things or coins that the actor carries."""
    return name not in actor.counters and supply_of(book, actor, name) is not None


def need_enough(book: Book, actor: Actor, name: str, amount: int, advice: str = "") -> None:
    """An actor that has no such counter is not keeping count, and always has enough."""
    if lack := shortage(book, actor, name, amount):
        left = count_of(book, actor, name)
        lack = f"needs {amount} of {_plainly(name)}, and has {left}" if left else f"is {lack}"
        if name.startswith(USES_COUNTER):
            raise Refusal(f"{actor.name} cannot use that again yet: it is used up.")
        if name.startswith(ITEM_COUNTER) and not left:
            raise Refusal(f"{actor.name}'s {name.removeprefix(ITEM_COUNTER)} has no charges left.")
        remedy = "/gear" if is_supply(book, actor, name) else "/counter"
        raise Refusal(f"{actor.name} {lack}. {advice or f'{remedy} changes that.'}")


def shortage(book: Book, actor: Actor, name: str, amount: int) -> str:
    """Such as "out of arrows", or "" if the actor has enough."""
    count = count_of(book, actor, name)
    if count is None or count >= amount:
        return ""
    if name.startswith(USES_COUNTER):
        return "used up"
    is_held = name.startswith(HELD_COUNTER)
    return f"holding no {_plainly(name)}" if is_held else f"out of {_plainly(name)}"


def _plainly(name: str) -> str:
    return "charges" if name.startswith(ITEM_COUNTER) else name.removeprefix(HELD_COUNTER)


def spend(tx: Transaction, id: int, name: str, amount: int = 1) -> None:
    count = count_of(tx.book, tx.actors[id], name)
    if amount and count is not None:
        need_enough(tx.book, tx.actors[id], name, amount)
        set_counter(tx, id, name, count - amount)


def shortage_for(book: Book, actor: Actor, ability: Ability) -> str:
    """Why the actor cannot pay for the ability, in a few words, or "" if it can."""
    if (own := _own_uses(actor, ability)) and not own[1]:
        return "used up"
    lack = shortage(book, actor, book.counter(ability.needs), 1)
    return lack or shortage(book, actor, book.counter(ability.counter), ability.cost)


def pay_for(tx: Transaction, id: int, ability: Ability) -> None:
    """Spends one of the ability's own uses, if it has those, and its cost."""
    need_enough(tx.book, tx.actors[id], tx.book.counter(ability.needs), 1)
    if own := _own_uses(tx.actors[id], ability):
        name, (limit, left) = own_counter(ability), own
        if limit != tx.actors[id].sheet.counters.get(name):
            set_limit(tx, id, name, limit)
        tx.update_actor(id, counters=tx.actors[id].counters | {name: left})
        spend(tx, id, name)
    spend(tx, id, tx.book.counter(ability.counter), ability.cost)


def _own_uses(actor: Actor, ability: Ability) -> tuple[CounterLimit | None, int] | None:
    """The limit of the ability's own counter and what is left of it, if it has so many uses.

    If the ability has been given other uses since it was last used, what was spent stays spent.
    """
    name, given = own_counter(ability), own_limit(ability)
    if not given or not given.most:
        return None
    if name not in actor.counters:
        return replace(given, follows_uses=True), given.most
    kept, left = actor.sheet.counters.get(name), actor.counters[name]
    if kept and kept.most and kept.follows_uses:
        return replace(kept, most=given.most), max(0, left + given.most - kept.most)
    return kept, left


def reset(tx: Transaction, id: int, *occasions: Reset) -> None:
    """Refills the counters that go back on one of these occasions, unless a condition stops it."""
    actor = tx.actors[id]
    for name, limit in actor.sheet.counters.items():
        due = limit.reset in occasions and count_of(tx.book, actor, name) != (limit.most or 0)
        if due and not bans_on_raising(tx.book, actor, name):
            set_counter(tx, id, name, limit.most or 0)
    restore_uses(tx, id, occasions)
    if actor.debts:
        owed = {name: debt for name, debt in actor.debts.items() if debt.reset not in occasions}
        tx.update_actor(id, debts=owed)


def refilled_by(book: Book, ability: Ability) -> list[str]:
    """The counters that the ability fills, if it does nothing else."""
    names = [
        book.counter(s.name) for s in ability.steps if isinstance(s, ChangeCounter) and s.refill
    ]
    return names if len(names) == len(ability.steps) else []


def need_room_to_refill(actor: Actor, name: str) -> None:
    most = actor.sheet.full_counters().get(name)
    if not most:
        raise Refusal(
            f"{actor.name} has no maximum of {name} to refill to. "
            f"Set one with /counter name:{name} max:6, or whatever it holds."
        )
    if actor.counters.get(name) == most:
        raise Refusal(f"{actor.name} is at {most}/{most} {name} already.")
