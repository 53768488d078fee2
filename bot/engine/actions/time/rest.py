"""/rest"""

from contextlib import suppress
from math import ceil

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.core import homes, lookup
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.rights import need_referee
from bot.engine.actions.time.explore import arrive, mention_foes, set_out
from bot.engine.mechanics.actors.memorised import memorises, slots_of
from bot.engine.mechanics.core.counter_limits import slot_counter
from bot.engine.mechanics.core.sides import party_in_play
from bot.engine.mechanics.time import dungeon_turns, expedition, wandering
from bot.engine.mechanics.time.interruptions import need_no_peril
from bot.engine.mechanics.time.rests import recover, rounds_until_healable
from bot.engine.mechanics.time.spans import Span
from bot.engine.model.events import Rested, Stopped, Wandered
from bot.engine.model.exploring import Rest
from bot.engine.model.record import events_in
from bot.engine.model.state import Actor
from bot.engine.parsing.durations import fixed_rounds, read_duration
from bot.engine.parsing.entries import entries_named
from bot.engine.refusal import Refusal, listed, quoted


class TakeRest(Action, frozen=True, tag="rest"):
    """The party rests. `span` is the name of one of the book's rests, or a length of time."""

    span: str | None = None

    def run(self, ctx: ActionContext) -> None:
        if ctx.encounter.open or not ctx.encounter.party.members:
            need_referee(ctx, "call a rest")
            self._rest(ctx)
        else:
            self._rest_between_encounters(ctx)

    def _rest_between_encounters(self, ctx: ActionContext) -> None:
        """Passes the time on the party's clock, from which its next encounter goes on."""
        lookup.need_party_referee(ctx, "call a rest")
        homes.clear(ctx)
        if outing := ctx.encounter.outing:
            ctx.update_encounter(round=1, expedition=outing.expedition)
        if not lookup.whole_party(ctx, "get no rest"):
            raise Refusal("Nobody of the party is here to rest. /join brings a character.")
        self._rest(ctx)
        if outing:
            # A party that had not begun to explore has not begun now.
            was = outing.expedition
            expedition.note(ctx, exploring=was.exploring, counted_from=was.counted_from)
            ctx.update_encounter(outing=replace(outing, expedition=ctx.encounter.expedition))

    def _rest(self, ctx: ActionContext) -> None:
        planned, rounds = self._plan(ctx)
        turn = _turn_of(ctx, planned)
        # Ending before the time that was typed would show that wandering monsters came.
        ctx.options_are_secret = 0 < turn < rounds
        ctx.unnoticed = frozenset(planned.unnoticed)
        waits = rounds_until_healable(ctx)
        need_no_peril(ctx)
        if ctx.encounter.open:
            expedition.leave_fight(ctx)
            mention_foes(ctx)
            if not planned.exploring:
                _mention_absent(ctx)
            if not turn and _has_wanderers(ctx):
                ctx.warn("This rest has no checks for wandering monsters. /rest span:6 turns does.")
        span = set_out(ctx)
        passed, stopped = _pass_turns(span, rounds, turn) if turn else _pass_time(span, rounds)
        rest = planned if passed >= _length(ctx, planned) else _longest_within(ctx, passed)
        if rest:
            dungeon_turns.note_rest(ctx, _breaks_a_journey(ctx, rest))
        seconds = passed * ctx.book.system.seconds["round"]
        card = [dungeon_turns.progress(ctx.book, ctx.encounter)] if turn else []
        studies = rest is not None and any(
            _regains_slots(ctx, a, rest) for a in party_in_play(ctx.book, ctx.encounter)
        )
        span.tell(Rested(rest.name if rest else "", seconds, stopped, studies), *card)
        arrive(ctx, span, exploring=bool(expedition.rules_in_force(ctx.book, ctx.encounter)))
        if rest:
            length = _length(ctx, rest)
            lost = {id: round(wait / length) for id, wait in waits.items() if wait <= passed}
            recover(ctx, rest, passed // length, lost)
            _remind_if_disturbed(ctx)

    def _plan(self, ctx: ActionContext) -> tuple[Rest, int]:
        """The kind of rest, and the rounds that it is to last."""
        rests = ctx.book.rules.rests
        if not rests:
            raise Refusal(
                f"{ctx.book.name} has no rests. /tick passes time, and a rules file adds [rests]."
            )
        for named in (entries_named(rests.items(), self.span) if self.span else rests).values():
            return named, _length(ctx, named)
        with suppress(Refusal):
            rounds, _ = read_duration(self.span or "", ctx.book.system).roll(ctx)
            if rest := _longest_within(ctx, rounds):
                return rest, rounds
        known = listed((f"{key} ({rest.lasts})" for key, rest in rests.items()), "or")
        raise Refusal(
            f"{quoted(self.span or '')} is not a rest. Type {known}, or a longer time of up to "
            f"{limits.DAYS} days."
        )


def _mention_absent(ctx: ActionContext) -> None:
    """Warns of members of the party who are not in this encounter, and so do not rest."""
    members = (each for each in homes.at_home(ctx) if each.actor.key in ctx.encounter.party.members)
    here = {actor.key for actor in ctx.actors.values()}
    if names := [a.actor.name for a in homes.living(ctx, members) if a.actor.key not in here]:
        ctx.warn(
            f"Not in this encounter, and so not rested: {listed(names, most=8)}. "
            "/encounter start party:True brings the party in."
        )


def _has_wanderers(ctx: ActionContext) -> bool:
    """Whether the party is in a dungeon whose turns have checks for wandering monsters."""
    rules, so_far = ctx.book.rules.exploring, ctx.encounter.expedition
    is_inside = (so_far.exploring or so_far.counted_from) and not so_far.terrain
    return bool(rules and is_inside and wandering.chance_of(rules, so_far))


def _remind_if_disturbed(ctx: ActionContext) -> None:
    """Warns the referee if a rest both healed someone and met monsters.

    The healing stands: withholding it would give the monsters away, and they may only pass by.
    """
    met = any(isinstance(event, Wandered) and event.count for event in events_in(ctx.outcomes))
    began = ctx.start.actors
    if met and any((a.hp or 0) > (began.get(id, a).hp or 0) for id, a in ctx.actors.items()):
        ctx.warn(
            "If these monsters interrupt the rest, its last day heals nobody. "
            "/actor edit takes that healing back."
        )


def _regains_slots(ctx: ActionContext, actor: Actor, rest: Rest) -> bool:
    """Whether it is a caster who can memorise anew after this rest."""
    slots = (actor.sheet.counters[slot_counter(level)] for level in slots_of(actor))
    return memorises(ctx.book, actor) and any(each.reset in rest.resets for each in slots)


def _turn_of(ctx: ActionContext, rest: Rest) -> int:
    """The rounds in each of the turns by which this rest passes, or 0 if it is only time."""
    if not (ctx.encounter.open and expedition.rules_in_force(ctx.book, ctx.encounter)):
        return 0
    by_turns = _breaks_a_journey(ctx, rest) if ctx.encounter.expedition.terrain else rest.exploring
    return dungeon_turns.turn_length(ctx.book, ctx.encounter) if by_turns else 0


def _breaks_a_journey(ctx: ActionContext, rest: Rest) -> bool:
    """Whether it lasts as long as a day's march."""
    travel = ctx.book.rules.travel
    return travel is not None and _length(ctx, rest) >= fixed_rounds(travel.turn, ctx.book.system)


def _pass_turns(span: Span, rounds: int, length: int) -> tuple[int, Stopped]:
    """Rests by turns, and gives the rounds rested. A turn already begun counts whole."""
    turns, stopped = dungeon_turns.pass_turns(span, ceil(rounds / length), resting=True)
    return turns * length, stopped


def _pass_time(span: Span, rounds: int) -> tuple[int, Stopped]:
    """Rests undisturbed, and gives the rounds rested. Dungeon turns then count anew."""
    tx, began = span.tx, expedition.rounds_passed(span.tx.encounter)
    stopped = expedition.pass_time(span, rounds)
    now = expedition.rounds_passed(tx.encounter)
    if not tx.encounter.expedition.terrain:
        expedition.note(tx, entered=now, unchecked=0)
    return now - began, stopped


def _length(ctx: ActionContext, rest: Rest) -> int:
    return fixed_rounds(rest.lasts, ctx.book.system)


def _longest_within(ctx: ActionContext, rounds: int) -> Rest | None:
    fitting = (rest for rest in ctx.book.rules.rests.values() if _length(ctx, rest) <= rounds)
    return max(fitting, key=lambda rest: _length(ctx, rest), default=None)
