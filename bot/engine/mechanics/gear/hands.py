"""What an actor holds and wears. It has two hands, and each place on its body takes one thing."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.engine.mechanics.core.effects import bans_for
from bot.engine.mechanics.core.gear_effects import is_cursed, is_stuck, need_rid_of
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.gear.arms import (
    held,
    is_a_thing,
    thing_for,
    weapon_of,
    weapons_in_hand,
)
from bot.engine.model.book import Book
from bot.engine.model.holdings import Stack
from bot.engine.model.rules import Condition, Routine, Weapon
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal
from bot.engine.text import fold

HANDS = 2
DRAWING = frozenset({"draw", "bonus-act"})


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
    displaced = _displaced_by(book, actor, wanted)
    stuck = [stack for stack in actor.gear if is_stuck(book, stack) and stack.kind not in kinds]
    is_crowded = sum(book.item_of(stack).hands for stack in (*stuck, *wanted)) > HANDS
    in_the_way = (s for s in stuck if s in displaced or (is_crowded and book.item_of(s).hands))
    need_rid_of(book, actor, in_the_way)
    actor = with_flags(with_flags(actor, displaced, ready=False), wanted, ready=True)
    spare = [s for s in held(book, actor) if s.kind not in kinds and s not in stuck]
    return _with_hands_freed(book, actor, spare, down)


def _displaced_by(book: Book, actor: Actor, wanted: Collection[Stack]) -> list[Stack]:
    """The shields and worn things whose places the wanted things take."""
    kinds = {stack.kind for stack in wanted}
    places = {book.item_of(stack).worn for stack in wanted} - {""}
    displaced = [s for s in actor.gear if s.kind not in kinds and _is_displaced(book, s, wanted)]
    for place in places:
        new = [book.item_of(stack) for stack in wanted if book.item_of(stack).worn == place]
        old = [s for s in actor.gear if s.ready and book.item_of(s).worn == place]
        old.sort(key=lambda stack: not is_stuck(book, stack))
        room = max(0, new[0].worn_at_once - len(new))
        displaced += [stack for stack in old if stack.kind not in kinds][room:]
    return displaced


def _with_hands_freed(book: Book, actor: Actor, spare: list[Stack], down: int) -> Actor:
    """Puts spare things away until the rest fit. Lights that would take `down` hands stay down."""
    # Weapons go before a shield, and the one that was last used goes after the others.
    last = weapons_in_hand(book, actor)[:1]
    for stack in sorted(spare, key=lambda s: (is_shield(book, s), weapon_of(book, s) in last)):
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
    return is_shield(book, stack) and any(is_shield(book, each) for each in wanted)


def is_shield(book: Book, stack: Stack) -> bool:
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
    shields = [s for s in actor.gear if is_shield(book, s)]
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
            rivals = (s for s in rivals if item.worn or is_shield(book, s))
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
        if weapon and is_wanted and 0 < book.item_of(stack).hands <= free:
            return with_flags(replace(actor, wielded=weapon.name), [stack], ready=True)
    return actor


def must_draw(book: Book, actor: Actor, weapon: Weapon) -> bool:
    """Whether it carries the weapon, and does not have it in hand."""
    stack = thing_for(book, actor, weapon) if actor.gear else None
    return bool(stack and stack in actor.gear and not stack.ready and book.item_of(stack).hands)


def can_wield(book: Book, actor: Actor, routine: Routine) -> bool:
    """False if something cursed fills a hand that these weapons need."""
    try:
        if any(is_stuck(book, stack) for stack in actor.gear):
            with_wielded(book, actor, routine)
    except Refusal:
        return False
    return True


def with_wielded(book: Book, was: Actor, routine: Routine) -> Actor:
    """It holds as many of them as fit. One that is no item counts only if two-handed."""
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
    return _is_safe(book, stack) and is_allowed_to_class(book, actor, stack)


def is_allowed_to_class(book: Book, actor: Actor, stack: Stack) -> bool:
    traits = profile(book, actor).traits | {actor.sheet.class_name}
    return traits.isdisjoint(book.item_of(stack).not_for)


def _is_safe(book: Book, stack: Stack) -> bool:
    """What is not yet known might be cursed."""
    return not (stack.look or is_cursed(book, stack))
