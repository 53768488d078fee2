"""The events that tell what a gear command did, and what that changed."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.actions.core.base import ActionContext
from bot.engine.mechanics.gear.hand_changes import hand_changes
from bot.engine.mechanics.gear.hands import protection
from bot.engine.mechanics.places.speed import speed_of
from bot.engine.model.book import Book
from bot.engine.model.events import GearChanged, GearDeed, ref
from bot.engine.model.holdings import Holding
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.wording import holding_text
from bot.engine.text import length_text


def changes_to(ctx: ActionContext, was: Actor) -> tuple[str, ...]:
    """What the actor has put on and away since `was`, and any new armour class and speed."""
    now, speed = ctx.actors[was.id], speed_of(ctx.book, ctx.encounter, ctx.actors[was.id])
    # Those who have been lent were there before too, to share the treasure's weight.
    before = replace(ctx.start, actors=ctx.as_found())
    is_as_fast = speed == speed_of(ctx.book, before, was)
    changes = hand_changes(ctx.book, was, now) + _typed_armour(ctx.book, was, now)
    return changes + (f"speed {length_text(speed)}",) * (not is_as_fast)


def _typed_armour(book: Book, was: Actor, now: Actor) -> tuple[str, ...]:
    """A note for one who has changed its armour, and whose typed armour class therefore stays."""
    worn = [
        {s.kind for s in a.gear if s.ready and protection(book, replace(s, plus=0))}
        for a in (was, now)
    ]
    if worn[0] == worn[1] or not now.build or now.build.ac is None:
        return ()
    remedy = f"/actor edit target:{now.name} reset:ac"
    return (f"{book.armour_text(now.sheet.ac)} was typed, and stays until {remedy}",)


def tell(
    ctx: ActionContext,
    was: Actor,
    deed: GearDeed,
    things: Holding,
    other: Actor | str = "",
    notes: Sequence[str] = (),
) -> None:
    """Posts the deed, with what has changed for the actor and for any `other` one."""
    whom = ref(other) if isinstance(other, Actor) else other
    text = holding_text(ctx.book, things)
    ctx.emit(GearChanged(ref(was), deed, text, whom, (*notes, *changes_to(ctx, was))))
    if isinstance(other, Actor) and (theirs := changes_to(ctx, other)):
        ctx.emit(GearChanged(ref(other), "shifts", notes=theirs, aside=True))
