"""/actor remove"""

from collections.abc import Set

from msgspec.structs import replace

from bot.engine.actions.core import names, rights
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.conditions.ties import tied_to
from bot.engine.mechanics.core.sides import in_play, is_present, is_retainer
from bot.engine.mechanics.core.turn_order import current_slot
from bot.engine.mechanics.encounters.casualties import with_remains
from bot.engine.mechanics.gear.ground import gather
from bot.engine.mechanics.homes.bench import benched
from bot.engine.mechanics.homes.conditions import without_sources
from bot.engine.mechanics.plans.resolution import run_triggers
from bot.engine.mechanics.time import initiative, tick, turns
from bot.engine.model.events import Remark, Seated, ref
from bot.engine.model.state import Actor, Slot
from bot.engine.refusal import Refusal


class RemoveActor(Action, frozen=True, tag="remove"):
    """Takes actors out of the encounter. With `bar`, their players cannot come back."""

    target: str
    bar: bool = False

    def run(self, ctx: ActionContext) -> None:
        rights.need_player(ctx)
        if self.bar:
            rights.need_referee(ctx, "bar a player")
        leaving = names.several(ctx, self.target, with_dead=True)
        for actor in leaving:
            rights.need_control(ctx, actor, "remove it")
        leaving = _barred(ctx, leaving) if self.bar else leaving
        leave(ctx, leaving, {actor.id for actor in leaving if actor.character and actor.seat})
        _dismiss(ctx, [actor for actor in leaving if actor.key and is_retainer(ctx.book, actor)])


def _dismiss(ctx: ActionContext, retainers: list[Actor]) -> None:
    """A retainer who is taken out leaves the party too."""
    party, keys = ctx.encounter.party, {actor.key for actor in retainers}
    if not keys.isdisjoint(party.members):
        members = tuple(key for key in party.members if key not in keys)
        ctx.update_encounter(party=replace(party, members=members))
    for actor in retainers:
        if in_play(ctx.book, actor):
            is_kept = actor.id in ctx.encounter.bench
            way_back = f"Its player's /join name:{actor.name}" if is_kept else "Only /undo"
            ctx.warn(f"{actor.name} has left the party. {way_back} brings it back.")


def leave(ctx: ActionContext, leaving: list[Actor], kept: Set[int]) -> None:
    """Says that the actors leave, and takes them out. Those who are `kept` go to the bench."""
    # A character who returns in this round gets no second turn, nor a second end of one.
    turns.end_used_turns(ctx, (actor for actor in leaving if actor.id in kept))
    gather(ctx, kept)
    leaving = [ctx.actors[actor.id] for actor in leaving]
    for actor in leaving:
        ctx.emit(Remark(ref(actor), "left"))
    if bench := {a.id: benched(ctx.book, ctx.encounter, a) for a in leaving if a.id in kept}:
        ctx.update_encounter(bench=ctx.encounter.bench | bench)
        initiative.keep_places(ctx, [*bench.values()])
    take_out(ctx, leaving)


def take_out(ctx: ActionContext, leaving: list[Actor]) -> None:
    """Removes the actors without a word. The recap still counts those that were beaten."""
    slot, ids = current_slot(ctx.encounter), {actor.id for actor in leaving}
    after = with_remains(ctx.book, ctx.encounter, leaving)
    ctx.update_encounter(casualties=after.casualties, ground=after.ground, ceded=after.ceded)
    for actor in leaving:
        if is_present(ctx.book, actor):
            lifecycle.go_with_bearer(ctx, ctx.update_actor(actor.id, away=True))
    _untie(ctx, ids)
    for id in ids:
        del ctx.actors[id]
    initiative.drop_slots(ctx, ids)
    if not (slot and slot.actor in ids):
        return
    if any(turns.is_waited_for(ctx, each) for each in ctx.encounter.order):
        tick.go_on_from(ctx, ctx.encounter.turn)
    else:
        ctx.update_encounter(turn=len(ctx.encounter.order), turn_id=ctx.seq)


def _barred(ctx: ActionContext, leaving: list[Actor]) -> list[Actor]:
    """Bars the players of these actors, and gives the actors with all their other characters."""
    seats = sorted({actor.seat for actor in leaving} - {0, *ctx.encounter.referees})
    if not seats:
        raise Refusal("bar keeps a player out, and that is no player's character. Leave bar out.")
    ctx.update_encounter(barred=(*ctx.encounter.barred, *seats))
    for seat in seats:
        ctx.emit(Seated(seat, "barred"))
    return [actor for actor in ctx.actors.values() if actor in leaving or actor.seat in seats]


def _untie(ctx: ActionContext, ids: set[int]) -> None:
    """Ends or rewrites every condition that points at one of these actors, who are leaving."""
    for id in sorted(ids):
        for active in ctx.actors[id].conditions:
            if active.aura:
                lifecycle.end_spread(ctx, id, active, but=ids)
        if any(bearer not in ids for bearer, _ in tied_to(ctx, id)):
            lifecycle.end_concentration(ctx, id)
            lifecycle.end_links(ctx, id)
    run_triggers(ctx)
    turns.release_waiting(ctx, [Slot(0, id) for id in ids])
    gone = {id: ctx.actors[id] for id in ids}
    for actor in list(ctx.actors.values()):
        for active, kept in zip(actor.conditions, without_sources(actor, gone), strict=True):
            if active.mentions in ids and not ctx.actors[active.mentions].hidden:
                kept = replace(kept, mentions=0)
            if kept is not active:
                lifecycle.swap(ctx, actor.id, active, kept)
