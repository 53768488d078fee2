"""Coming within reach: by itself before a blow, and on request before a touch."""

from bot.engine.actions.core.base import ActionContext
from bot.engine.mechanics.core.effects import refuse_if_forbidden
from bot.engine.mechanics.core.sides import is_in_a_fight
from bot.engine.mechanics.core.spent import note_spent
from bot.engine.mechanics.places.distance import far, in_reach
from bot.engine.mechanics.places.engagement import Engagement, out_of_reach
from bot.engine.mechanics.places.leeway import Leeway
from bot.engine.mechanics.places.moves import move
from bot.engine.model.book import Book
from bot.engine.model.events import Reasons
from bot.engine.model.state import Actor, Encounter


def close_to_strike(ctx: ActionContext, id: int, engagement: Engagement, forced: bool) -> None:
    """Takes the attacker to where it strikes from, and counts it against the width there."""
    if engagement.place is not None and engagement.is_melee:
        move(ctx, id, engagement.place, "closes", forced=forced)
        note_spent(ctx, id, struck_from=engagement.place)


def _can_touch(book: Book, encounter: Encounter, actor: Actor, other: Actor) -> bool:
    """Whether the other is in reach, as any friend is outside a fight."""
    if in_reach(book, actor, other):
        return True
    return actor.side == other.side and not is_in_a_fight(book, encounter, actor)


def bans_on_touching(leeway: Leeway, other: Actor) -> Reasons:
    """Why not even a move would bring the other within reach."""
    reach = leeway.book.system.reach
    if _can_touch(leeway.book, leeway.encounter, leeway.actor, other):
        return ()
    nearest = leeway.towards(other.place or 0, reach)
    return out_of_reach(leeway, other) if abs((other.place or 0) - nearest) > reach else ()


def need_reach(ctx: ActionContext, actor: Actor, other: Actor, what: str) -> None:
    """Refuses to do `what` to someone out of reach. If a move would do, it offers that instead."""
    actor, other = ctx.actors[actor.id], ctx.actors[other.id]
    if _can_touch(ctx.book, ctx.encounter, actor, other):
        return
    leeway = Leeway(ctx.book, ctx.encounter, actor)
    refuse_if_forbidden(bans_on_touching(leeway, other), f"{actor.name} cannot {what}")
    away = far(ctx.book, ctx.encounter, leeway.feet_to(other))
    question = f"{other.name} is {away} away, and {actor.name} must be in reach to {what}."
    ctx.ask(question, {"move": "Move there first"})
    go_to(ctx, actor, other)


def go_to(ctx: ActionContext, actor: Actor, other: Actor) -> None:
    """Moves the actor until the other is in reach, or as near as it can."""
    if not in_reach(ctx.book, actor, other):
        leeway, reach = Leeway(ctx.book, ctx.encounter, actor), ctx.book.system.reach
        move(ctx, actor.id, leeway.towards(other.place or 0, reach), "towards", other)
