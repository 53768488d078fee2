"""/encounter start, end and referee"""

from msgspec.structs import replace

from bot.engine.actions.actors import roster
from bot.engine.actions.actors.carry_over import change_book
from bot.engine.actions.characters.bring_party import bring_party
from bot.engine.actions.core import rights
from bot.engine.actions.core.base import Action, ActionContext, Member
from bot.engine.mechanics.conditions.lifecycle import end_what_the_dead_left
from bot.engine.mechanics.gear import ground
from bot.engine.mechanics.homes import bench
from bot.engine.mechanics.plans.resolution import run_triggers
from bot.engine.mechanics.time import expedition
from bot.engine.mechanics.time.expedition import rounds_passed
from bot.engine.mechanics.treasure.defeats import offer_bodies
from bot.engine.mechanics.treasure.spoils import settle_spoils
from bot.engine.model.events import Closed, Seated, Tally
from bot.engine.model.state import Encounter
from bot.engine.parsing.typed import read_name
from bot.engine.refusal import Refusal
from bot.engine.views.recap import tallies


class StartEncounter(Action, frozen=True, tag="start"):
    """Opens an encounter, or gives one that opened itself a name, a book and a referee."""

    name: str | None = None
    rules: str | None = None
    party: bool = False

    def run(self, ctx: ActionContext) -> None:
        rights.need_referee_role(ctx)
        old, old_book = ctx.encounter, ctx.book
        encounter = old if old.open else Encounter(book=ctx.next_book, book_chosen=old.book_chosen)
        if old.open:
            self._need_unclaimed(ctx)
        if self.name:
            encounter = replace(encounter, name=read_name(self.name))
        if self.rules:
            book = ctx.services.book(self.rules)
            encounter = replace(encounter, book=book, book_chosen=True)
        roster.open_encounter(ctx, encounter)
        if ctx.book is not old_book:
            change_book(ctx, old_book)
            ctx.update_encounter(expedition=expedition.fitted(ctx.book, ctx.encounter.expedition))
        if not ctx.is_referee:
            rights.take_seat(ctx)
        if self.party:
            bring_party(ctx)
        ctx.undoable = True

    def _need_unclaimed(self, ctx: ActionContext) -> None:
        encounter = ctx.encounter
        if not (ctx.is_referee or rights.seat_is_empty(ctx)):
            raise Refusal(
                "Another referee's encounter is running here. /join it, or start yours in a thread."
            )
        rights.need_not_barred(ctx)
        only_party = self.party and not (self.name or self.rules)
        if ctx.is_referee and (encounter.name or rounds_passed(encounter)) and not only_party:
            raise Refusal(
                "An encounter is running here. Close it with /encounter end, then start anew."
            )


class EndEncounter(Action, frozen=True, tag="end"):
    """Closes the encounter with a recap."""

    def run(self, ctx: ActionContext) -> None:
        rights.need_referee(ctx, "end the encounter")
        end_what_the_dead_left(ctx)
        run_triggers(ctx)
        ground.gather(ctx)
        encounter = ctx.encounter
        hidden = {actor.id for actor in ctx.actors.values() if actor.hidden}
        spoils = settle_spoils(ctx)
        totals = tallies(ctx.services.history(encounter.number), ctx.actors)
        ctx.encounter = bench.ended(ctx.encounter)
        shown = tuple(_as_now_called(ctx, each) for each in totals if each.who.id not in hidden)
        so_far = encounter.expedition
        was_long = so_far.counted_from and so_far.elapsed > so_far.began
        rounds = rounds_passed(encounter) - so_far.began if was_long else 0
        seconds = rounds * ctx.book.system.seconds["round"]
        ctx.emit(Closed(encounter.name, encounter.round, shown, spoils, seconds))
        ground.tell_what_is_left(ctx)
        offer_bodies(ctx)


def _as_now_called(ctx: ActionContext, tally: Tally) -> Tally:
    actor = ctx.actors.get(tally.who.id)
    return replace(tally, who=replace(tally.who, name=actor.name)) if actor else tally


class TakeSeat(Action, frozen=True, tag="take seat"):
    """Makes the caller the referee if there is none, ahead of a look that needs the seat."""

    deed: str

    def run(self, ctx: ActionContext) -> None:
        rights.need_referee(ctx, self.deed)


class ChangeReferee(Action, frozen=True, tag="referee"):
    """Adds or drops a referee. Naming yourself takes an empty seat, or with Manage Server any."""

    user: Member

    def run(self, ctx: ActionContext) -> None:
        rights.need_encounter(ctx)
        seat = ctx.services.seat_of(self.user)
        if seat == ctx.caller.seat and _opens_what_is_sealed(ctx):
            ctx.update_encounter(trusted=seat)
            ctx.emit(Seated(seat, "took over"))
        elif seat != ctx.caller.seat or ctx.is_referee:
            _add_or_drop(ctx, seat)
        elif ctx.caller.manages_server and not rights.seat_is_empty(ctx):
            ctx.update_encounter(referees=(*ctx.encounter.referees, seat))
            ctx.emit(Seated(seat, "took over"))
        else:
            rights.need_referee(ctx, "add a referee, or someone with Manage Server take over")


def _opens_what_is_sealed(ctx: ActionContext) -> bool:
    """Whether the caller is a lone referee with Manage Server who has yet to open all secrets."""
    now, seat = ctx.encounter, ctx.caller.seat
    return ctx.caller.manages_server and now.referees == (seat,) and now.trusted != seat


def _add_or_drop(ctx: ActionContext, seat: int) -> None:
    rights.need_referee(ctx, "add or drop a referee")
    referees, barred = ctx.encounter.referees, ctx.encounter.barred
    if seat not in referees:
        ctx.update_encounter(
            referees=(*referees, seat), barred=tuple(s for s in barred if s != seat)
        )
        ctx.emit(Seated(seat, "added"))
    elif set(referees) - ctx.facts.erased_seats == {seat}:
        raise Refusal("You are the only referee. Add another first, or use /encounter end.")
    else:
        ctx.update_encounter(referees=tuple(each for each in referees if each != seat))
        ctx.emit(Seated(seat, "dropped"))
