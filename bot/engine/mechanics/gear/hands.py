"""What an actor holds and wears. It has two hands, and each place on its body takes one thing."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from bot.engine.mechanics.core.armour import armour_change
from bot.engine.mechanics.core.effects import bans_for
from bot.engine.mechanics.core.gear_effects import is_cursed, is_stuck, need_rid_of
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.gear.arms import (
    held,
    is_a_thing,
    listed_weapons,
    thing_for,
    weapon_of,
    weapons_in_hand,
)
from bot.engine.model.book import Book
from bot.engine.model.events import GearChanged, Reason, ref
from bot.engine.model.holdings import Stack
from bot.engine.model.rules import Condition, Routine, Weapon
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.wording import label_of
from bot.engine.refusal import Refusal, listed
from bot.engine.text import fold

HANDS = 2
DRAWING = frozenset({"draw", "bonus-act"})
TAKING_UP = ("takes up", "puts on")  # what is held, and what is worn
LIFTING = "picks up"  # a light that was set down
_PUTTING_AWAY = ("puts away", "takes off")


def free_hands(book: Book, actor: Actor) -> int:
    """How many hands are empty. It is below 0 if a light had to be set down."""
    taken = sum(book.item_of(stack).hands for stack in held(book, actor))
    return HANDS - taken - sum(rule.hands for rule in lights(book, actor))


def can_take_up(book: Book, actor: Actor) -> bool:
    """Whether its conditions let it take in hand what it is given."""
    return not bans_for(book, actor, DRAWING)


def lights(book: Book, actor: Actor) -> list[Condition]:
    """The conditions that it bears in a hand, such as a lit torch."""
    return [rule for rule in profile(book, actor).conditions.values() if rule.hands]


def lights_set_down(book: Book, actor: Actor) -> list[Condition]:
    """Those of its lights for which it has no hand."""
    lit = lights(book, actor) if actor.gear else []
    free = free_hands(book, actor) if lit else 0
    return [rule for n, rule in enumerate(lit) if free + sum(r.hands for r in lit[:n]) < 0]


def with_ready(
    book: Book,
    actor: Actor,
    wanted: Collection[Stack],
    wielded: str = "",
    lift: Collection[Condition] = (),
) -> Actor:
    """The actor with these held or worn, and whatever is in their way put away.

    It refuses if that is something cursed. `wielded` names the weapon that it takes up. A light
    that it has set down stays down, unless it is among those to `lift`.
    """
    down = sum(rule.hands for rule in lights_set_down(book, actor) if rule not in lift)
    actor = replace(actor, wielded=wielded or actor.wielded)
    kinds = {stack.kind for stack in wanted}
    places = {book.item_of(stack).worn for stack in wanted} - {""}
    displaced = [s for s in actor.gear if s.kind not in kinds and _is_displaced(book, s, wanted)]
    for place in places:
        new = [book.item_of(stack) for stack in wanted if book.item_of(stack).worn == place]
        old = [s for s in actor.gear if s.ready and book.item_of(s).worn == place]
        old.sort(key=lambda stack: not is_stuck(book, stack))
        room = max(0, new[0].worn_at_once - len(new))
        displaced += [stack for stack in old if stack.kind not in kinds][room:]
    stuck = [stack for stack in actor.gear if is_stuck(book, stack) and stack.kind not in kinds]
    is_crowded = sum(book.item_of(stack).hands for stack in (*stuck, *wanted)) > HANDS
    in_the_way = (s for s in stuck if s in displaced or (is_crowded and book.item_of(s).hands))
    need_rid_of(book, actor, in_the_way)
    actor = with_flags(with_flags(actor, displaced, ready=False), wanted, ready=True)
    # Weapons go before a shield, and the one that was last used goes after the others.
    last = weapons_in_hand(book, actor)[:1]
    spare = [s for s in held(book, actor) if s.kind not in kinds and s not in stuck]
    for stack in sorted(spare, key=lambda s: (_is_shield(book, s), weapon_of(book, s) in last)):
        if free_hands(book, actor) + down < 0:
            actor = with_flags(actor, [stack], ready=False)
    return actor


def with_ready_if_free(book: Book, actor: Actor, wanted: Collection[Stack]) -> Actor:
    """As `with_ready`, but it leaves the actor as it is if something cursed is in the way."""
    try:
        return with_ready(book, actor, wanted)
    except Refusal:
        return actor


def protection(book: Book, stack: Stack) -> int:
    armour = book.item_of(stack).armour
    return armour and armour + stack.plus


def _is_displaced(book: Book, stack: Stack, wanted: Collection[Stack]) -> bool:
    """Whether it is a shield that must make way for one of the wanted things."""
    return _is_shield(book, stack) and any(_is_shield(book, each) for each in wanted)


def _is_shield(book: Book, stack: Stack) -> bool:
    """Whether it is held for its armour, or for the trait that stands in for that."""
    item = book.item_of(stack)
    return bool(item.hands and (item.armour or item.tags) and not item.weapon)


def with_flags(actor: Actor, stacks: Collection[Stack], ready: bool) -> Actor:
    kinds = {stack.kind for stack in stacks}
    gear = (replace(s, ready=ready) if s.kind in kinds else s for s in actor.gear)
    # A weapon that only its sheet lists is in hand for as long as it is the one wielded.
    carried = {stack.kind for stack in actor.gear}
    is_put_away = not ready and any(s.ready and s.kind not in carried for s in stacks)
    return replace(actor, gear=tuple(gear), wielded="" if is_put_away else actor.wielded)


def with_shield_up(book: Book, actor: Actor) -> Actor:
    """The actor with its best shield in hand, if it bears none and has a hand free."""
    shields = [s for s in actor.gear if _is_shield(book, s)]
    if any(stack.ready for stack in shields):
        return actor
    free = free_hands(book, actor)
    fitting = [s for s in shields if _suits(book, actor, s) and book.item_of(s).hands <= free]
    best = sorted(fitting, key=lambda stack: -protection(book, stack))[:1]
    return with_flags(actor, best, ready=True)


def with_best_on(book: Book, actor: Actor, gained: Collection[Stack]) -> Actor:
    """The actor in any of this armour, or with any of these shields, that betters what it has."""
    for stack in gained:
        item = book.item_of(stack)
        if item.armour and item.is_readied and not item.weapon and _suits(book, actor, stack):
            rivals = (s for s in actor.gear if s.ready and book.item_of(s).worn == item.worn)
            rivals = (s for s in rivals if item.worn or _is_shield(book, s))
            if all(protection(book, s) < protection(book, stack) and not s.look for s in rivals):
                actor = with_ready_if_free(book, actor, [stack])
    return actor


def with_weapon_drawn(book: Book, actor: Actor, gained: Collection[Stack]) -> Actor:
    """One who holds no weapon takes up one of these that fits, unless its sheet prefers another."""
    if weapons_in_hand(book, actor):
        return actor
    usual = [fold(w.name) for w in actor.sheet.all_weapons() if fold(w.name) not in actor.lacks][:1]
    free = free_hands(book, actor)
    for stack in gained:
        weapon = weapon_of(book, stack)
        is_wanted = weapon and usual in ([], [""], [fold(weapon.name)]) and _is_safe(book, stack)
        if is_wanted and 0 < book.item_of(stack).hands <= free:
            return with_flags(actor, [stack], ready=True)
    return actor


def must_draw(book: Book, actor: Actor, weapon: Weapon) -> bool:
    """Whether it carries the weapon, and does not have it in hand."""
    stack = thing_for(book, actor, weapon) if actor.gear else None
    return bool(stack and stack in actor.gear and not stack.ready and book.item_of(stack).hands)


def wield(tx: Transaction, id: int, routine: Routine) -> None:
    """The actor takes up the weapons that it attacks with, and keeps them in hand."""
    book, was = tx.book, tx.actors[id]
    if was.gear or was.equipped:
        set_hands(tx, _with_wielded(book, was, routine))
    # With no gear, it only notes what it would drop. What is thrown has left the hand.
    elif used := next((w for w in routine if is_a_thing(w) and w.kind != "thrown"), None):
        is_usual = any(weapon.name == used.name for weapon in was.sheet.usual_weapons())
        set_hands(tx, replace(was, wielded="" if is_usual else used.name))


def can_wield(book: Book, actor: Actor, routine: Routine) -> bool:
    """False if something cursed fills a hand that these weapons need."""
    try:
        if any(is_stuck(book, stack) for stack in actor.gear):
            _with_wielded(book, actor, routine)
    except Refusal:
        return False
    return True


def _with_wielded(book: Book, was: Actor, routine: Routine) -> Actor:
    """It holds as many of them as fit. A typed weapon counts only if it takes both hands."""
    drawn: dict[Stack | None, Weapon] = {}
    taken = 0
    for weapon in filter(is_a_thing, dict.fromkeys(routine)):
        stack, grip = thing_for(book, was, weapon), book.hands_for(weapon)
        needs = HANDS if grip == HANDS else book.item_of(stack).hands if stack else 0
        if stack not in drawn and 0 < needs <= HANDS - taken:
            drawn[stack], taken = weapon, taken + needs
    if not drawn:
        return was
    stacks, first = list(filter(None, drawn)), next(iter(drawn.values()))
    now = with_ready(book, was, stacks, first.name)
    if taken > sum(book.item_of(stack).hands for stack in stacks):  # both hands are on it
        others = [s for s in held(book, now) if s.kind not in (each.kind for each in stacks)]
        need_rid_of(book, now, others)
        return with_flags(now, others, ready=False)
    is_a_change = (now.gear, now.wielded) != (was.gear, was.wielded or now.wielded)
    return with_shield_up(book, now) if is_a_change else now


def _suits(book: Book, actor: Actor, stack: Stack) -> bool:
    """Whether the actor would put it on unasked."""
    return _is_safe(book, stack) and _is_allowed(book, actor, stack)


def _is_allowed(book: Book, actor: Actor, stack: Stack) -> bool:
    traits = profile(book, actor).traits | {actor.sheet.class_name}
    return traits.isdisjoint(book.item_of(stack).not_for)


def _is_safe(book: Book, stack: Stack) -> bool:
    """What is not yet known might be cursed."""
    return not (stack.look or is_cursed(book, stack))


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
    had_a_shield_up = any(_is_shield(book, stack) for stack in held(book, was))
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
    barred = [label_of(stack) for stack in new if not _is_allowed(book, now, stack)]
    caution = [f"❗ Not allowed to this class: {listed(barred)}"] if barred else []
    return (*told, *armour_change(book, was, now), *caution)


def reminders(reasons: Iterable[Reason]) -> list[str]:
    """What the actor's conditions say of drawing a weapon."""
    return [f"{r.label}: {r.note}" for r in reasons if r.does == "remind" and not r.secret]
