"""What lies on the ground: things that were dropped, let fall or thrown."""

from collections.abc import Container

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics.core import counters
from bot.engine.mechanics.core.armour import armour_change
from bot.engine.mechanics.core.effects import bans_for, reasons_of, refuse_if_forbidden
from bot.engine.mechanics.core.gear_effects import is_stuck
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.sides import is_of_party
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.gear.arms import held, last_wielded, thing_for, weapons_in_hand
from bot.engine.mechanics.gear.hand_changes import hand_changes, set_hands
from bot.engine.mechanics.gear.hands import with_flags, with_shield_up
from bot.engine.mechanics.gear.transfers import transfer
from bot.engine.model.book import Book
from bot.engine.model.events import GearChanged, Remark, ref
from bot.engine.model.holdings import LEFT_BEHIND, Holding, Pile, Spot, Stack, together
from bot.engine.model.rules import Weapon
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.wording import holding_text

PICKING_UP = frozenset({"pick-up", "bonus-act"})


def let_fall(tx: Transaction, id: int) -> None:
    """The actor drops what it holds, where it stands."""
    book, was = tx.book, tx.actors[id]
    things = Holding(tuple(s.kind for s in _in_hand(book, was) if not is_stuck(book, s)))
    if not things:
        if not (was.equipped or was.lacks):
            tx.emit(Remark(ref(was), "dropped held"))
        return
    tx.update_actor(id, gear=with_flags(was, things.gear, ready=False).gear)
    transfer(tx, things, id, Spot(was.place, id))
    notes = armour_change(book, was, tx.actors[id])
    tx.emit(GearChanged(ref(was), "drops", holding_text(book, things), notes=notes))


def _in_hand(book: Book, actor: Actor) -> list[Stack]:
    """What it has ready. With no weapon among that, the one on its sheet that it was using."""
    if weapons_in_hand(book, actor):
        return held(book, actor)
    usual = (thing_for(book, actor, weapon) for weapon in actor.sheet.usual_weapons())
    used = [last_wielded(book, actor)] if actor.wielded else dict.fromkeys(usual)
    return held(book, actor) + [stack for stack in used if stack and stack not in actor.gear]


def after_throw(tx: Transaction, thrower: Actor, target: Actor, weapon: Weapon) -> None:
    """A thrown thing lands by its target, or breaks. With no gear, a weapon is always at hand."""
    book, stack = tx.book, thing_for(tx.book, thrower, weapon)
    if counters.count_of(book, thrower, book.counter(weapon.ammunition)) is not None:
        return  # its counter has been spent
    if not stack or not (thrower.equipped or stack in thrower.gear):
        return
    if is_stuck(book, stack) and stack.count == 1:
        return  # its curse brings it back
    if not profile(book, thrower).traits.isdisjoint(book.item_of(stack).returns_to):
        return
    things, breaks = Holding((stack.kind,)), book.item_of(stack).consumed
    spot = Spot(thrower.place if target.hidden else target.place, thrower.id)
    transfer(tx, things, thrower.id, None if breaks else spot)
    text = holding_text(book, things)
    if breaks:
        tx.emit(GearChanged(ref(thrower), "uses up", text, aside=True))
    else:
        tx.emit(GearChanged(ref(thrower), "throws", text, ref(target), aside=True))


def own_piles_in_reach(tx: Transaction, actor: Actor) -> list[Pile]:
    """What it threw or let fall, and could pick up from where it stands."""
    own = (pile for pile in tx.encounter.ground if pile.spot.owner == actor.id)
    return [pile for pile in own if feet_to(actor, pile.spot.place) <= tx.book.system.reach]


def need_open_to_search(book: Book, body: Actor) -> None:
    """Refuses where a condition keeps all hands from its things, as being swallowed does."""
    bans = reasons_of(book, body, "against", PICKING_UP, None, does=("forbid",))
    refuse_if_forbidden(bans, f"{body.name} cannot be searched")


def feet_to(actor: Actor, place: int | None) -> int:
    return 0 if actor.place is None or place is None else abs(actor.place - place)


def gather(tx: Transaction, leaving: Container[int] | None = None) -> None:
    """The party picks up what it threw or let fall, as a fight ends or some of them leave it.

    Those who cannot stoop for it get it back without a word, as do those who keep no gear.
    """
    owners = dict.fromkeys(pile.spot.owner for pile in tx.encounter.ground)
    among = tx.actors if leaving is None else leaving
    for owner in (tx.actors[id] for id in owners if id in among):
        if is_of_party(owner):
            piles = [pile for pile in tx.encounter.ground if pile.spot.owner == owner.id]
            for pile in piles:
                transfer(tx, pile.things, pile.spot, owner.id)
            now = set_hands(tx, with_shield_up(tx.book, tx.actors[owner.id]))
            text = holding_text(tx.book, together(pile.things for pile in piles))
            notes = hand_changes(tx.book, owner, now)
            if owner.equipped and not bans_for(tx.book, owner, PICKING_UP):
                tx.emit(GearChanged(ref(owner), "gathers", text, notes=notes))


def with_left_behind(ground: tuple[Pile, ...], earlier: tuple[Pile, ...]) -> tuple[Pile, ...]:
    """A new encounter's ground, with what was dropped on purpose in earlier ones.

    Past the most that a pile holds, the oldest things go.
    """
    old = [pile for pile in (*earlier, *ground) if pile.spot == LEFT_BEHIND]
    left = together(pile.things for pile in (*old, *(p for p in earlier if not p.spot.owner)))
    gear = (replace(s, count=min(s.count, limits.STACK)) for s in left.gear[-limits.STACKS :])
    coins = {coin: min(count, limits.COINS) for coin, count in left.coins.items()}
    own = tuple(pile for pile in ground if pile.spot != LEFT_BEHIND)
    return own + (Pile(LEFT_BEHIND, Holding(tuple(gear), coins)),) * bool(left)


def leave_behind(tx: Transaction) -> None:
    """The party travels on from what lies on the ground, which no panel then offers."""
    party = {actor.id for actor in tx.actors.values() if is_of_party(actor)}
    kept = {*party, LEFT_BEHIND.owner}
    if left := together(pile.things for pile in tx.encounter.ground if pile.spot.owner not in kept):
        tell_what_is_left(tx)
        others = tuple(pile for pile in tx.encounter.ground if pile.spot.owner in kept)
        tx.update_encounter(ground=with_left_behind(others, (Pile(Spot(), left),)))


def tell_what_is_left(tx: Transaction) -> None:
    """Names what still lies on the ground, but for the weapons that monsters let fall."""
    left = together(pile.things for pile in tx.encounter.ground if not pile.spot.owner)
    if left:
        tx.emit(GearChanged(None, "leaves", holding_text(tx.book, left)))
