"""A player's characters that have left this encounter, or were in the channel's last party."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions import carrying, roster
from bot.engine.actions.base import ActionContext
from bot.engine.books.loader import open_book
from bot.engine.mechanics import initiative
from bot.engine.model.state import Actor, Encounter, SavedActor
from bot.engine.text import fold


class Absentee(Struct, frozen=True):
    """A character as it was when it was last here, and the encounter if that has ended."""

    actor: Actor
    ended: Encounter | None = None

    @property
    def left_midway(self) -> bool:
        return self.ended is None

    @property
    def is_worn(self) -> bool:
        """Whether play has left a mark on it, such as a wound or a spent slot."""
        actor = self.actor
        marked = actor.temp or actor.conditions or actor.fire or actor.hp != actor.max_hp
        return bool(marked) or actor.counters != actor.sheet.full_counters()

    @property
    def rested(self) -> SavedActor:
        """Its numbers, without the marks of play."""
        game = carrying.game_of(open_book(self.ended.book)) if self.ended else ""
        return SavedActor(self.actor.name, self.actor.max_hp, self.actor.sheet, game=game)

    def bring_back(self, ctx: ActionContext) -> None:
        """Puts it back into the encounter that it left midway."""
        actor = replace(self.actor, away=False)
        # It keeps its id, so that the recap counts it once. Leaving broke any hold on it.
        book, ids = ctx.book, {id: id for id in (actor.id, *ctx.actors)}
        own = (a for a in actor.conditions if not (a.source_id and book.rule_of(a).linked))
        # A spell that has ended for everyone else has ended for it too.
        running = {(a.name, a.sustainer) for each in ctx.actors.values() for a in each.conditions}
        lasting = (a for a in own if not a.sustainer or (a.name, a.sustainer) in running)
        actor = replace(actor, conditions=tuple(lasting))
        ctx.update_encounter(departed=tuple(a for a in ctx.encounter.departed if a.id != actor.id))
        roster.put_in(ctx, [carrying.attached(book, actor, ids, ctx.encounter.round)], "returns")


def note_departures(ctx: ActionContext, leaving: Iterable[Actor]) -> None:
    """Keeps the players' characters among these as they are now, in case they join again."""
    if gone := [carrying.detached(ctx.encounter, a) for a in leaving if a.character and a.seat]:
        latest = {(a.seat, fold(a.name)): a for a in (*ctx.encounter.departed, *gone)}
        ctx.update_encounter(departed=tuple(latest.values())[-limits.ACTORS :])
        initiative.keep_places(ctx, gone)


def absentees(ctx: ActionContext) -> dict[str, Absentee]:
    """The caller's living characters that are no longer here, by their folded names."""
    now, old = ctx.encounter, roster.last_party(ctx.encounter)
    present, departed = (list(ctx.actors.values()), now.departed) if now.open else ([], ())
    came_along = {actor.joined for actor in (*present, *departed)} - {0}
    earlier = (each for each in _party_of(old) if each.actor.joined not in came_along)
    everyone = [*earlier, *map(Absentee, departed)]
    own = {
        fold(each.actor.name): each
        for each in everyone
        if each.actor.character and 0 < each.actor.seat == ctx.caller.seat
    }
    taken = {fold(actor.name) for actor in present if ctx.viewer.sees(actor)}
    return {
        name: each
        for name, each in own.items()
        if name not in taken and carrying.lives_on(open_book((each.ended or now).book), each.actor)
    }


def _party_of(old: Encounter | None) -> list[Absentee]:
    """Those who left an encounter early, whose conditions count from round 1, then the rest."""
    if old is None:
        return []
    left = [Absentee(actor, Encounter(book=old.book)) for actor in old.departed]
    return left + [Absentee(actor, old) for actor in old.actors.values()]
