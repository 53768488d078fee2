"""/gear ready"""

import re

from bot.engine.actions.core import names
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.gear.owner import attempt_handling, owner
from bot.engine.actions.gear.report import changes_to
from bot.engine.actions.gear.selection import belongings, light_in, select
from bot.engine.mechanics.core.gear_effects import need_rid_of
from bot.engine.mechanics.core.weapon_tags import weapon_tags
from bot.engine.mechanics.gear import hands
from bot.engine.mechanics.gear.arms import held, weapon_of
from bot.engine.mechanics.gear.hand_changes import (
    LIFTING,
    TAKING_UP,
    reminders,
    set_hands,
    use_freed_hand,
)
from bot.engine.mechanics.gear.hands import DRAWING
from bot.engine.model.book import Book
from bot.engine.model.events import GearChanged, ref
from bot.engine.model.holdings import Stack
from bot.engine.model.rules import Condition
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.wording import label_of
from bot.engine.parsing.typed import clears
from bot.engine.refusal import Refusal, listed

_WITHOUT = re.compile(r"(?i)\s*no +(.+)", re.DOTALL)


class Ready(Action, frozen=True, tag="gear ready"):
    """Takes things in hand or puts them on. `no shield` puts one away, and `none` all it holds."""

    items: str
    actor: names.Whom | None = None

    def run(self, ctx: ActionContext) -> None:
        book, actor = ctx.book, owner(ctx, self.actor)
        without = _WITHOUT.fullmatch(self.items)
        light = None if without else light_in(book, actor, self.items)
        typed = without[1] if without else light.rest if light else self.items
        if clears(self.items):
            stacks = held(book, actor)
        elif light and not typed:
            stacks = []
        else:
            stacks = list(select(ctx, typed, belongings(book, actor), f"{actor.name} has").gear)
        if without or clears(self.items):
            _put_away(ctx, actor, stacks)
        else:
            ready(ctx, actor, stacks, light.rule if light else None)


def ready(
    ctx: ActionContext, actor: Actor, stacks: list[Stack], light: Condition | None = None
) -> None:
    book = ctx.book
    labels = [*map(label_of, stacks), *([light.label.lower()] if light else [])]
    _need_room(book, actor, stacks, labels, light.hands if light else 0)
    weapons = list(filter(None, (weapon_of(book, stack) for stack in stacks)))
    lift = hands.lights(book, actor) if light else ()
    now = hands.with_ready(book, actor, stacks, weapons[0].name if weapons else "", lift)
    if now == actor:
        raise Refusal(f"{actor.name} has {listed(labels)} ready already.")
    goes_ahead, reasons = attempt_handling(ctx, actor, _tags(book, stacks), "ready that")
    if goes_ahead:
        set_hands(ctx, now)
        use_freed_hand(ctx, actor)
        in_hand = held(book, ctx.actors[actor.id])
        labels += [label_of(stack) for stack in in_hand if stack not in held(book, now)]
        obvious = (*TAKING_UP, *([LIFTING] if light else []))
        changes = (note for note in changes_to(ctx, actor) if not note.startswith(obvious))
        text, notes = listed(labels), (*changes, *reminders(reasons))
        ctx.emit(GearChanged(ref(actor), "readies", text, notes=notes))


def _tags(book: Book, stacks: list[Stack]) -> set[str]:
    """The tags of drawing these: the qualities that all share. A shield counts as a weapon."""
    drawn = [weapon_of(book, stack) for stack in stacks if not book.item_of(stack).worn]
    qualities = [weapon_tags(weapon) if weapon else {"weapon"} for weapon in drawn]
    return {*DRAWING, *(set.intersection(*qualities) if qualities else ())}


def _need_room(
    book: Book, actor: Actor, stacks: list[Stack], labels: list[str], for_light: int
) -> None:
    items = [book.item_of(stack) for stack in stacks]
    idle = [label_of(stack) for stack in stacks if not book.item_of(stack).is_readied]
    if idle or not labels:
        raise Refusal(
            "Only weapons, and what the book knows as held or worn, are readied. "
            f"{actor.name} can /use "
            f"{listed(idle, most=4) or 'anything else'} without that."
        )
    places = [item.worn for item in items if item.worn]
    is_crowded = any(places.count(item.worn) > item.worn_at_once for item in items)
    if sum(item.hands for item in items) + for_light > hands.HANDS or is_crowded:
        raise Refusal(f"{actor.name} cannot have {listed(labels, most=6)} ready all at once.")


def _put_away(ctx: ActionContext, actor: Actor, stacks: list[Stack]) -> None:
    kinds = {stack.kind for stack in stacks}
    stacks = [s for s in (*actor.gear, *held(ctx.book, actor)) if s.kind in kinds]
    if not ctx.is_referee:
        need_rid_of(ctx.book, actor, stacks)
    now = hands.with_flags(actor, stacks, ready=False)
    if now == actor:
        raise Refusal(f"{actor.name} has nothing of that to put away.")
    if idle := [label_of(s) for s in stacks if hands.with_flags(actor, [s], ready=False) == actor]:
        raise Refusal(
            f"“no” puts away all that follows it, and {actor.name} does not have {listed(idle)} "
            "ready. To take something up, name it in a /gear ready of its own."
        )
    if attempt_handling(ctx, actor, DRAWING, "put that away")[0]:
        set_hands(ctx, now)
        ctx.emit(GearChanged(ref(actor), "shifts", notes=changes_to(ctx, actor)))
