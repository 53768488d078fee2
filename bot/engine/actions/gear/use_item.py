"""What /use does with a carried thing that is named."""

from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.gear.ready import ready
from bot.engine.actions.gear.selection import select
from bot.engine.mechanics.core.filters import fits
from bot.engine.mechanics.core.gear_effects import (
    granted_by,
    item_counter,
    powers_of,
    shot_in_place_of,
)
from bot.engine.mechanics.gear.arms import weapon_of
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.holdings import Holding, Stack
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.lists import read_list
from bot.engine.parsing.gear.wording import label_of
from bot.engine.refusal import Question, Refusal
from bot.engine.text import capitalised, fold


def thing_named(ctx: ActionContext, actor: Actor, typed: str) -> Stack | None:
    return thing_among(ctx, actor.gear, typed)


def thing_among(ctx: ActionContext, gear: tuple[Stack, ...], typed: str) -> Stack | None:
    try:
        (stack,) = select(ctx, typed, Holding(gear), "").gear
    except Question:
        raise
    except (Refusal, ValueError):
        return None
    return next((own for own in gear if own.kind == stack.kind), stack)


def is_a_known_item(book: Book, typed: str) -> bool:
    try:
        return all(entry.known for entry in read_list(book, typed))
    except Refusal:
        return False


def take_up_for(ctx: ActionContext, actor: Actor, ability: Ability) -> Actor:
    """Takes in hand the sword or staff whose power this is, as an attack does its weapon.

    A touch for a friend leaves it with the arms that it had.
    """
    if ability.target == "friend":
        return actor
    held = (stack for stack in actor.gear if ctx.book.item_of(stack).hands)
    things = [stack for stack in held if ability in granted_by(ctx.book, (stack,)).usable]
    if things and not any(stack.ready for stack in things):
        ready(ctx, actor, [max(things, key=lambda stack: stack.charges or 0)])
    return ctx.actors[actor.id]


def item_abilities(
    ctx: ActionContext, actor: Actor, typed: str, is_aimed: bool, is_meant: bool
) -> list[Ability] | None:
    """The thing's own, or the book's of its name. Any other thing is just used, or used up.

    It is None if no thing is named, and empty if the actor cannot work the one that is.
    `is_meant` says that the words fit no ability of the actor's.
    """
    if not (stack := thing_named(ctx, actor, typed)):
        return None
    book, label = ctx.book, label_of(stack)
    own = granted_by(book, (stack,)).usable or filter(None, [book.abilities.get(fold(label))])
    if found := list(own):
        return [ability for ability in found if fits(book, ability.user, actor)]
    item = book.item_of(stack)
    if item.worn and not stack.ready and (stack.look or powers_of(book, stack)):
        raise Refusal(f"{actor.name} is not wearing the {label}. /gear ready puts it on.")
    if shot_in_place_of(book, stack):
        raise Refusal(f"That is ammunition. To shoot it, use /attack weapon:{label}.")
    weapon = weapon_of(book, stack) if is_meant else None
    # A flask can be poured out, but a grenade would only be wasted.
    if weapon and (is_aimed or (item.consumed and not (weapon.ignites or weapon.harms))):
        raise Refusal(f"That is a weapon. To attack with it, use /attack weapon:{weapon.name}.")
    if (item.effects or item.abilities) and not stack.look:
        how = "ready" if item.is_readied else "carried"
        raise Refusal(f"That works by itself while it is {how}. {item.text}".strip())
    is_spent = item.consumed or stack.charges is not None or (item.bundle > 1 and not item.weapon)
    cost = item_counter(stack) if is_spent else ""
    return [Ability(name=capitalised(label), target="any", counter=cost)]
