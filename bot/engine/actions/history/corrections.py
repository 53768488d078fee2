"""Tells how a replay has left the actors whom it changed, and how they stood before it."""

from collections.abc import Iterator, Set

from bot.engine.actions.core.base import ActionContext
from bot.engine.mechanics.conditions.condition_views import condition_views
from bot.engine.model import events as ev
from bot.engine.model.record import Outcome, Record
from bot.engine.model.state import Actor, Encounter


def corrections(ctx: ActionContext, was: Encounter, ids: Set[int]) -> Outcome:
    """How each of these actors now stands, if the replay has changed that."""

    def evident(actor: Actor) -> object:
        borne = (each for each in actor.conditions if not ctx.book.rule_of(each).secret)
        return ev.health(actor), {each.name for each in borne}

    def standing(encounter: Encounter) -> Iterator[ev.Event]:
        for actor in (encounter.actors[id] for id in changed):
            borne = condition_views(ctx.book, encounter, actor)
            yield ev.Joined(ev.ref(actor), ev.health(actor), "", "stands", borne, actor.fire)

    present = sorted(ids & was.actors.keys() & ctx.actors.keys())
    changed = [id for id in present if evident(ctx.actors[id]) != evident(was.actors[id])]
    return Outcome([*standing(ctx.encounter)], changed_in=ctx.seq, if_undone=(*standing(was),))


def as_they_stood(ctx: ActionContext, new: Record) -> tuple[ev.Event, ...]:
    """How those whom the replay has changed stood before it, unless the post knows that already.

    An undo shows the roll's earlier result, which may be only a part of what then stands again.
    """
    known = (e for each in new.outcomes if each.changed_in == ctx.seq for e in each.if_undone)
    told = {event.who.id for event in known if isinstance(event, ev.Joined)}
    changed = {id for id, actor in ctx.actors.items() if actor != ctx.start.actors.get(id)}
    return corrections(ctx, ctx.start, changed - told).if_undone
