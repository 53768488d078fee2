"""Stores a change in what an actor holds and wears, and words it for the post."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.mechanics.core.armour import armour_change
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.gear.arms import held, is_a_thing, listed_weapons
from bot.engine.mechanics.gear.hands import (
    can_take_up,
    free_hands,
    is_allowed_to_class,
    is_shield,
    lights,
    lights_set_down,
    with_flags,
    with_ready,
    with_shield_up,
    with_wielded,
)
from bot.engine.model.book import Book
from bot.engine.model.events import GearChanged, Reason, ref
from bot.engine.model.holdings import Stack
from bot.engine.model.rules import Routine
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.wording import label_of
from bot.engine.refusal import listed

TAKING_UP = ("takes up", "puts on")  # what is held, and what is worn
LIFTING = "picks up"  # a light that was set down
_PUTTING_AWAY = ("puts away", "takes off")


def wield(tx: Transaction, id: int, routine: Routine) -> None:
    """The actor takes up the weapons that it attacks with, and keeps them in hand."""
    book, was = tx.book, tx.actors[id]
    if was.gear or was.equipped:
        set_hands(tx, with_wielded(book, was, routine))
    # With no gear, it only notes what it would drop. What is thrown has left the hand.
    elif used := next((w for w in routine if is_a_thing(w) and w.kind != "thrown"), None):
        is_usual = any(weapon.name == used.name for weapon in was.sheet.usual_weapons())
        set_hands(tx, replace(was, wielded="" if is_usual else used.name))


def set_hands(tx: Transaction, actor: Actor) -> Actor:
    """Stores what a changed copy of the actor has ready."""
    was = tx.actors[actor.id]
    if (was.gear, was.wielded) == (actor.gear, actor.wielded):
        return was
    return tx.update_actor(actor.id, gear=actor.gear, wielded=actor.wielded)


def refit(tx: Transaction, id: int, lit: bool = False) -> None:
    """Makes room for a light that has been lit, or takes up the shield once it is out."""
    was = tx.actors[id]
    if was.gear:
        lift = lights(tx.book, was) if lit else ()
        set_hands(tx, with_shield_up(tx.book, with_ready(tx.book, was, (), lift=lift)))
        unlit = tuple(active for active in was.conditions if not tx.book.rule_of(active).hands)
        # A light that has just been lit was never set down, and so is not picked up.
        tell_of_hands(tx, replace(was, conditions=unlit) if lit else was)


def use_freed_hand(tx: Transaction, was: Actor) -> None:
    """Takes up the shield for which the actor had no hand, until it parted with what it held."""
    book, now = tx.book, tx.actors[was.id]
    had_a_shield_up = any(is_shield(book, stack) for stack in held(book, was))
    if free_hands(book, was) <= 0 and not had_a_shield_up and can_take_up(book, now):
        set_hands(tx, with_shield_up(book, now))


def free_from_curse(tx: Transaction, id: int, stuck: Stack) -> None:
    """The actor puts away a cursed thing that it could not be rid of."""
    was = tx.actors[id]
    now = set_hands(tx, with_flags(was, [stuck], ready=False))
    notes = (f"is free of the {label_of(stuck)}", *armour_change(tx.book, was, now))
    tx.emit(GearChanged(ref(was), "shifts", notes=notes))


def tell_of_hands(tx: Transaction, was: Actor) -> None:
    """Notes in small print what the actor has taken up and put away since `was`."""
    if changes := hand_changes(tx.book, was, tx.actors[was.id]):
        tx.emit(GearChanged(ref(was), "shifts", notes=changes, aside=True))


def hand_changes(book: Book, was: Actor, now: Actor) -> tuple[str, ...]:
    """Such as "takes up long bow", "puts away sword and shield" and "AC 5 [14]"."""
    before = {stack.kind for stack in (*was.gear, *held(book, was)) if stack.ready}
    things = {s.kind: s for s in (*listed_weapons(book, now).values(), *now.gear, *held(book, now))}
    changed: dict[str, list[str]] = {}
    for stack in sorted(things.values(), key=lambda each: not each.ready):
        if stack.ready != (stack.kind in before):
            verb = (TAKING_UP if stack.ready else _PUTTING_AWAY)[bool(book.item_of(stack).worn)]
            changed.setdefault(verb, []).append(label_of(stack))
    was_down, is_down = lights_set_down(book, was), lights_set_down(book, now)
    for rule in lights(book, now) if was_down != is_down else ():
        if (rule in was_down) != (rule in is_down):
            verb = "sets down" if rule in is_down else LIFTING
            changed.setdefault(verb, []).append(rule.label.lower())
    told = [f"{verb} {listed(labels)}" for verb, labels in changed.items()]
    new = (stack for stack in now.gear if stack.ready and stack.kind not in before)
    barred = [label_of(stack) for stack in new if not is_allowed_to_class(book, now, stack)]
    caution = [f"❗ Not allowed to this class: {listed(barred)}"] if barred else []
    return (*told, *armour_change(book, was, now), *caution)


def reminders(reasons: Iterable[Reason]) -> list[str]:
    """What the actor's conditions say of drawing a weapon."""
    return [f"{r.label}: {r.note}" for r in reasons if r.does == "remind" and not r.secret]
