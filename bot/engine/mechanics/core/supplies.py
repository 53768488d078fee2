"""The counters that stand for what an actor carries: arrows, gold, a potion, a wand's charges."""

from msgspec.structs import replace

from bot.engine.mechanics.core.armour import armour_change
from bot.engine.mechanics.core.gear_effects import (
    HELD_COUNTER,
    ITEM_COUNTER,
    USES_COUNTER,
    item_counter,
    need_rid_of,
)
from bot.engine.mechanics.core.item_uses import spend_use, uses_left
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.model.book import Book
from bot.engine.model.events import Counted, GearChanged, ref
from bot.engine.model.holdings import Holding, Stack
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.item_names import find_item
from bot.engine.parsing.gear.money import read_price
from bot.engine.parsing.gear.wording import holding_text


def supply_of(book: Book, actor: Actor, name: str) -> int | None:
    """How many its gear or purse holds, or None if that is not where they are counted."""
    if name.startswith(ITEM_COUNTER):
        return sum(
            s.count * (1 if s.charges is None else s.charges) for s in _of(book, actor, name)
        )
    if name.startswith(USES_COUNTER):
        return uses_left(book, actor, name)
    if name.startswith(HELD_COUNTER):
        held = len(_of(book, actor, name))
        return held if held or actor.equipped or not _could_hold_more(book, actor) else None
    if not (actor.equipped or actor.gear or actor.coins):
        return None
    if coin := book.counted_coins.get(name):
        return actor.coins.get(coin, 0)
    count = sum(stack.count for stack in _of(book, actor, name))
    return count if count or name in actor.run_out or _would_list(book, actor, name) else None


def _would_list(book: Book, actor: Actor, name: str) -> bool:
    """Whether a supply that it has never had counts as none, and is not simply at hand.

    So it does once its weapons are among its gear, or for a lantern once the oil is. A weapon
    that only its sheet lists comes with all the ammunition that it needs, and what costs nothing
    can be picked up anywhere.
    """
    if not (actor.equipped and name in book.counted_items):
        return False
    if (price := book.counted_items[name].price) and not read_price(book, price):
        return False
    known = [(stack, book.item_of(stack)) for stack in actor.gear if not stack.look]
    fuels = {book.counter(a.counter) for a in book.abilities.values() if a.needs == name}
    if not fuels.isdisjoint((*actor.run_out, *(item.counter for _, item in known if item.counter))):
        return True
    own = actor.sheet.all_weapons()
    added = (book.weapons.get(i.weapon) for s, i in known if i.hands and s.weapon not in own)
    if any(weapon and book.counter(weapon.ammunition) == name for weapon in added):
        return True
    return keeps_arms(book, actor) and all(book.counter(w.ammunition) != name for w in own)


def keeps_arms(book: Book, actor: Actor) -> bool:
    """Whether weapons are among its gear, or have been."""
    return actor.out_of_weapons or _has_arms(book, actor.gear)


def _has_arms(book: Book, gear: tuple[Stack, ...]) -> bool:
    return any(_is_arms(book, stack) for stack in gear)


def _is_arms(book: Book, stack: Stack) -> bool:
    """Whether it is known to be a weapon, and is not one of the book's flasks or the like."""
    item = book.item_of(stack)
    return not stack.look and bool(
        stack.weapon or (item.weapon and item.hands and not item.consumed)
    )


def set_things(tx: Transaction, id: int, things: Holding) -> Actor:
    """Sets the actor's gear and coins, and notes what it has thereby run out of."""
    book, was = tx.book, tx.actors[id]
    had, has = ({_counter_of(book, stack) for stack in gear} for gear in (was.gear, things.gear))
    run_out = tuple(sorted(had.union(was.run_out) - has - {""}))
    is_out = keeps_arms(book, was) and not _has_arms(book, things.gear)
    return tx.update_actor(
        id, gear=things.gear, coins=things.coins, run_out=run_out, out_of_weapons=is_out
    )


def supply_names(book: Book, actor: Actor) -> list[str]:
    """The counters that show what it carries."""
    coins = (book.coins[key].counters[:1] for key in actor.coins if key in book.coins)
    names = (*(book.item_of(stack).counter for stack in actor.gear), *sum(coins, ()))
    return list(filter(None, dict.fromkeys(names)))


def supply_called(book: Book, name: str) -> str:
    """The counter of the spent thing that is meant by a name such as `flask of oil`, or "".

    Coins go only by their book's counters, since `sp` may as well be spell points.
    """
    found = None if any(map(str.isdigit, name)) else find_item(book, f"1 {name}")
    if not found or found[1] != 1:  # a count of quivers is not one of arrows
        return ""
    item = found[0]
    if book.counted_items.get(item.counter) == item:
        return item.counter
    return item_counter(Stack(item.name, 1)) if item.consumed or item.counter else ""


def as_things(book: Book, name: str, count: int) -> Holding | None:
    """What so many of a counter are, if it counts an item or a coin."""
    if coin := book.counted_coins.get(name):
        return Holding(coins={coin: count})
    is_one_item = name.startswith(ITEM_COUNTER)
    item = (book.items if is_one_item else book.counted_items).get(name.removeprefix(ITEM_COUNTER))
    return Holding((Stack(item.name, count),)) if item else None


def change_supply(tx: Transaction, id: int, name: str, change: int) -> None:
    """Adds so many, or uses them up, and tells of it."""
    if name.startswith(USES_COUNTER):
        spend_use(tx, id, name)
        return
    book, actor = tx.book, tx.actors[id]
    stacks = _of(book, actor, name)
    given_up = stacks[:1] if name.startswith(HELD_COUNTER) else []
    need_rid_of(book, actor, given_up)
    had = Holding(_with_none_ready(actor, given_up) if given_up else actor.gear, actor.coins)
    gone, left_over = _used_up(stacks, -change) if change < 0 else (Holding(), Holding())
    if gone:
        now = _still_ready(had - gone + left_over, stacks, gone, left_over)
    elif change > 0 and stacks:
        now = had + Holding((replace(stacks[0], count=change),))
    else:
        now = had + (as_things(book, name, change) or Holding())
    for stack in given_up if gone else ():
        count_enchantment(tx, id, stack, -1)
    was, actor = actor, set_things(tx, id, now.within_limits())
    if not name.startswith((ITEM_COUNTER, HELD_COUNTER)):
        tx.emit(Counted(ref(actor), name, supply_of(book, actor, name) or 0, None, change))
    elif gone and not left_over:
        left = supply_of(book, actor, name)
        notes = (f"{left:,} left",) if left else armour_change(book, was, actor)
        tx.emit(
            GearChanged(ref(actor), "uses up", holding_text(book, gone), notes=notes, aside=True)
        )


def count_enchantment(tx: Transaction, id: int, stack: Stack, sign: int) -> None:
    """Adds the known plus of worn armour to a typed armour class, or with -1 takes it away."""
    build, is_armour = tx.actors[id].build, stack.ready and tx.book.item_of(stack).armour
    if build and build.ac is not None and is_armour and not stack.look:
        tx.update_actor(id, build=replace(build, ac=build.ac + sign * stack.plus))


def _of(book: Book, actor: Actor, name: str) -> list[Stack]:
    """The stacks that a counter covers, the first to be used first. No enchanted arrow is one."""
    if name.startswith(ITEM_COUNTER):
        return sorted((s for s in actor.gear if item_counter(s) == name), key=lambda s: not s.ready)
    if name.startswith(HELD_COUNTER):
        tag = name.removeprefix(HELD_COUNTER)
        return [stack for stack in actor.gear if stack.ready and tag in book.item_of(stack).tags]
    stacks = [stack for stack in actor.gear if name and _counter_of(book, stack) == name]
    return sorted(stacks, key=lambda stack: book.item_of(stack) is not book.counted_items.get(name))


def supply_in(book: Book, things: Holding, name: str, most: int | None = None) -> Holding:
    """Those of the things that a counter counts, or the first so many of them."""
    stacks = [stack for stack in things.gear if name and _counter_of(book, stack) == name]
    return Holding(tuple(stacks)) if most is None else _used_up(stacks, most)[0]


def _counter_of(book: Book, stack: Stack) -> str:
    return "" if stack.plus or stack.look else book.item_of(stack).counter


def _still_ready(things: Holding, stacks: list[Stack], gone: Holding, drained: Holding) -> Holding:
    """The things after a charge is spent. The drained one is in hand, if it was before."""
    ready: dict[Stack, bool] = {}
    for was in (s for s in stacks if s.ready and any(s.kind == each.kind for each in gone.gear)):
        for now in (s for s in drained.gear if replace(s.kind, charges=was.charges) == was.kind):
            ready |= {was.kind: False, now.kind: True}
    gear = (replace(s, ready=ready.get(s.kind, s.ready)) for s in things.gear)
    return Holding(tuple(gear), things.coins)


def _with_none_ready(actor: Actor, stacks: list[Stack]) -> tuple[Stack, ...]:
    """Its gear with these stacks put away, so that a spare does not count as in hand."""
    return tuple(replace(s, ready=False) if s in stacks else s for s in actor.gear)


def _used_up(stacks: list[Stack], amount: int) -> tuple[Holding, Holding]:
    """The things to remove, and the copies with fewer charges that replace them."""
    gone: list[Stack] = []
    drained: list[Stack] = []
    for stack in stacks:
        if stack.charges is None:
            gone.append(replace(stack, count=min(amount, stack.count)))
            amount -= gone[-1].count
            continue
        for _ in range(min(amount, stack.count) if stack.charges else 0):
            used = min(amount, stack.charges)
            gone.append(stack.kind)
            drained.append(replace(stack, count=1, charges=stack.charges - used))
            amount -= used
    return Holding() + Holding(tuple(gone)), Holding(tuple(drained))


def _could_hold_more(book: Book, actor: Actor) -> bool:
    """Whether one whose gear is not kept may have something in its other hand."""
    if sum(book.item_of(stack).hands for stack in actor.gear if stack.ready) > 1:
        return False
    weapons = actor.sheet.all_weapons()
    if weapons and all(weapon.natural for weapon in weapons) and not actor.character:
        return False
    usual = actor.sheet.usual_weapons()
    in_hand = [weapon for weapon in weapons if weapon.name == actor.wielded != ""] or usual
    return all(book.hands_for(weapon) < 2 for weapon in in_hand)
