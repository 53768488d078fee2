"""Hit points going down and up, and what happens at 0."""

from collections.abc import Set

from msgspec import Struct

from bot.engine import limits
from bot.engine.dice import parse_damage
from bot.engine.mechanics.actors.each_die import felt_by_die, roll_damage
from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.core.defences import DECLARED, NO_HARM, Defences
from bot.engine.mechanics.core.effects import bans_for, reasons_for
from bot.engine.mechanics.core.sides import in_play
from bot.engine.mechanics.core.transaction import PendingTrigger, Transaction
from bot.engine.model.abilities import Throw
from bot.engine.model.book import Book
from bot.engine.model.events import (
    REFEREE_ONLY,
    ByType,
    Diced,
    Harmed,
    Healed,
    Reasons,
    health,
    ref,
)
from bot.engine.model.plans import AmountRoll
from bot.engine.model.state import ActiveCondition, Actor
from bot.engine.parsing.amounts import typed_as


class Harm(Struct, frozen=True, gc=False):
    """Damage on its way to an actor. `tags` say what deals it, such as magic or a melee attack."""

    damage: ByType
    tags: Set[str] = frozenset()
    by: int = 0
    cause: str = ""
    half: bool = False
    throw: Throw | None = None


def wound(tx: Transaction, id: int, harm: Harm) -> Harmed:
    """Takes the hit points. The caller tells of it, and then calls `after_wound`."""
    was, defences = tx.actors[id], Defences(tx.book, tx.actors[id])
    damage, notes = harm.damage, ["half"] if harm.half else []
    if harm.throw:
        damage, by_die = felt_by_die(defences, damage, harm.tags, harm.throw)
        notes += by_die
    felt = defences.felt(damage, harm.tags)
    total = sum([part for part, _ in felt])
    amount = max(0, total // 2 if harm.half else total)
    actor, excess = was, 0
    if was.hp is not None:
        absorbed = min(was.temp, amount)
        lost = min(was.hp, amount - absorbed)
        excess = amount - absorbed - lost
        actor = tx.update_actor(id, hp=was.hp - lost, temp=was.temp - absorbed)
    type = harm.damage[0][0] if len(harm.damage) == 1 else ""
    note = ", ".join(dict.fromkeys(notes + [why for _, why in felt if why]))
    by = ref(tx.actors[harm.by]) if harm.by in tx.actors else None
    vague = note and _vague_note(harm, total, defences)
    if note and any(defences.is_secret(each, harm.tags) for each, _ in harm.damage):
        note = vague
    return Harmed(ref(actor), amount, health(actor), type, note, by, harm.cause, excess, vague)


def _vague_note(harm: Harm, felt: int, defences: Defences) -> str:
    """What anyone can see of the work of an actor's defences."""
    dealt = sum([part for _, part in harm.damage])
    notes = ["half"] if harm.half else []
    if felt != dealt:
        change = "more" if felt > dealt else "less"
        # Half of 1 is nothing too, but a better roll would have told.
        is_proof = all(defences.proof_against([type], harm.tags) for type, _ in harm.damage)
        notes.append(NO_HARM if is_proof else f"{change} harm than usual")
    return ", ".join(notes)


def after_wound(tx: Transaction, harm: Harm, harmed: Harmed) -> None:
    """Sets off what being hurt sets off, and drops an actor that has no hit points left."""
    if not harmed.amount:
        if any(part for _, part in harm.damage):
            tags = frozenset(harm.tags).union(type for type, _ in harm.damage)
            lifecycle.trigger(tx, PendingTrigger("unharmed", harmed.who.id, harm.by, tags))
        return
    id, already_down = harmed.who.id, harmed.excess == harmed.amount
    # What reached the actor is shared among the types as the damage was dealt.
    dealt = sum([part for _, part in harm.damage]) or 1
    taken = tuple([(type, part * harmed.amount // dealt) for type, part in harm.damage])
    tags = frozenset(harm.tags) | {"at zero"} if already_down else frozenset(harm.tags)
    dropped = drop_at_zero(tx, id)
    lifecycle.trigger(tx, PendingTrigger("hurt", id, harm.by, tags, taken))
    if dropped:
        lifecycle.trigger(tx, PendingTrigger("zero", id, harm.by, tags, (("", harmed.excess),)))


def hurt(tx: Transaction, id: int, harm: Harm) -> None:
    harmed = wound(tx, id, harm)
    tx.emit(harmed)
    after_wound(tx, harm, harmed)


def zero_conditions(book: Book) -> set[str]:
    """The keys of the conditions that 0 hit points bring."""
    names = (book.system.character_at_zero, book.system.monster_at_zero)
    return set(filter(None, map(book.condition_key, names)))


def drop_at_zero(tx: Transaction, id: int) -> bool:
    """Gives an actor at 0 hit points the book's condition for that. True if that is new."""
    actor, system = tx.actors[id], tx.book.system
    if actor.hp != 0 or not in_play(tx.book, actor):
        return False
    key = tx.book.condition_key(
        system.character_at_zero if actor.character else system.monster_at_zero
    )
    if not key or any(active.name == key for active in actor.conditions):
        return False
    lifecycle.give(tx, id, ActiveCondition(key))
    return True


def rise_from_zero(tx: Transaction, id: int) -> None:
    """Ends what 0 hit points brought, for an actor whose wound has been taken back."""
    keys = zero_conditions(tx.book)
    lifecycle.end(tx, id, [each for each in tx.actors[id].conditions if each.name in keys])


def kill(tx: Transaction, id: int, cause: str = "") -> None:
    if is_dead(tx.book, tx.actors[id]):
        return
    if tx.actors[id].hp:
        tx.update_actor(id, hp=0, temp=0)
    if tx.book.killed:
        lifecycle.give(tx, id, ActiveCondition(tx.book.killed, detail=cause))
    lifecycle.trigger(tx, PendingTrigger("slain", id))


def is_dead(book: Book, actor: Actor) -> bool:
    return any(active.name == book.killed for active in actor.conditions)


def bans_on_healing(book: Book, actor: Actor, tags: Set[str] = frozenset()) -> Reasons:
    return bans_for(book, None, {"heal", *tags}, actor)


def heals_fully(book: Book, actor: Actor) -> bool:
    """Whether the dice that heal the actor count at their most."""
    return bool(reasons_for(book, None, {"heal"}, actor, does=("maximum",)))


def keeps_healing_secret(actor: Actor, temp: bool) -> bool:
    """Whether the amount that heals the actor would be a monster's exact number."""
    return not actor.character and (temp or actor.hp == 0)


def heal(
    tx: Transaction, id: int, amount: int, temp: bool = False, cause: str = "", capped: bool = False
) -> None:
    """`capped` says that the amount may have been cut down to the actor's own numbers."""
    actor = tx.actors[id]
    revealing, told = capped or keeps_healing_secret(actor, temp), amount
    if temp:
        # Temporary hit points do not pile up: the larger grant stands.
        actor = tx.update_actor(id, temp=min(max(actor.temp, amount), limits.HIT_POINTS))
    elif actor.hp is not None:
        regained = min(amount, (actor.max_hp or actor.hp) - actor.hp)
        # What a monster regained would tell the players how much it had lost.
        told = regained if actor.character else amount
        actor = tx.update_actor(id, hp=actor.hp + regained)
    tx.emit(Healed(ref(actor), told, health(actor), temp, cause, revealing))
    if amount and not temp:
        lifecycle.trigger(tx, PendingTrigger("healed", id))


def roll_amount(tx: Transaction, plan: AmountRoll) -> None:
    """Rolls the dice of /damage or /heal once, and applies them to every target."""
    formula = parse_damage(plan.dice)
    rolled, throw = roll_damage(tx, formula, (tx.actors[id] for id in plan.targets))
    secret = plan.heals and all(keeps_healing_secret(tx.actors[i], plan.temp) for i in plan.targets)
    for id in plan.targets:
        if plan.heals:
            fully = not plan.temp and heals_fully(tx.book, tx.actors[id])
            heal(tx, id, max(0, formula.most if fully else rolled.total), plan.temp)
        else:
            hurt(tx, id, Harm(typed_as(rolled, plan.type), {DECLARED}, plan.by, throw=throw))
    if formula.random:
        # The dice are as public as the most public of the amounts that they gave.
        actors = (tx.actors[id] for id in plan.targets)
        about = min(actors, key=lambda actor: (actor.hidden, not actor.character))
        seat = REFEREE_ONLY if secret else 0
        tx.emit(Diced(rolled.total, rolled.working, secret=seat, aside=True, about=ref(about)))
