"""A player's characters that have left this encounter, or were in the channel's last party."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions import carrying, roster
from bot.engine.actions.base import ActionContext
from bot.engine.books.loader import open_book
from bot.engine.model.state import Actor, Encounter, SavedActor
from bot.engine.text import fold


class Absentee(Struct, frozen=True):
    """A character, and its encounter, as they were when it was last there."""

    actor: Actor
    encounter: Encounter

    @property
    def left_midway(self) -> bool:
        return self.encounter.open

    @property
    def is_worn(self) -> bool:
        """Whether play has left a mark on it, such as a wound or a spent slot."""
        actor = self.actor
        marked = actor.temp or actor.conditions or actor.fire or actor.hp != actor.max_hp
        return bool(marked) or actor.counters != actor.sheet.full_counters()

    def differs_from(self, saved: SavedActor) -> bool:
        return self.is_worn or (self.actor.max_hp, self.actor.sheet) != (saved.hp, saved.sheet)

    def bring_back(self, ctx: ActionContext) -> None:
        actor, old = replace(self.actor, away=False), self.encounter
        if not self.left_midway:
            carrying.carry_over(ctx, old, [actor])
            return
        # It keeps its id, so that the recap counts it once. Leaving broke any hold on it.
        book, ids = open_book(old.book), {id: id for id in (actor.id, *ctx.actors)}
        own = (a for a in actor.conditions if not (a.source_id and book.rule_of(a).linked))
        # A spell that has ended for everyone else has ended for it too.
        running = {(a.name, a.sustainer) for each in ctx.actors.values() for a in each.conditions}
        lasting = (a for a in own if not a.sustainer or (a.name, a.sustainer) in running)
        actor = replace(actor, conditions=tuple(lasting))
        kept = carrying.carried_conditions(book, old, ids, actor, ctx.encounter.round - old.round)
        actor = carrying.actor_under(ctx.book, book, replace(actor, conditions=tuple(kept)))
        roster.put_in(ctx, [actor], "returns")


async def absentees(ctx: ActionContext) -> dict[str, Absentee]:
    """The caller's living characters that are no longer here, by their folded names."""
    now, found = ctx.encounter, dict[str, Absentee]()
    present = ctx.actors if now.open else {}
    later_ids = set(present)
    async for state in carrying.earlier_states(ctx):
        if carrying.ended_with_party(state):
            came_along = {actor.joined for actor in present.values()} - {0}
            gone = [actor for actor in state.actors.values() if actor.joined not in came_along]
        elif now.open and state.number == now.number:
            gone = [actor for id, actor in state.actors.items() if id not in later_ids]
            later_ids.update(state.actors)
        else:
            continue
        for actor in gone:
            if actor.character and 0 < actor.seat == ctx.caller.seat:
                found.setdefault(fold(actor.name), Absentee(actor, state))
    taken = {fold(actor.name) for actor in present.values() if ctx.viewer.sees(actor)}
    return {
        name: each
        for name, each in found.items()
        if name not in taken and carrying.lives_on(open_book(each.encounter.book), each.actor)
    }
