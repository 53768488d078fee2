"""/tick, /next, /initiative and the turn timer"""

from bot.engine.actions.base import Action, ActionContext
from bot.engine.actions.exploring import explore
from bot.engine.actions.rights import need_encounter, need_referee
from bot.engine.mechanics import initiative, tick, turns
from bot.engine.mechanics.dungeon_turns import turn_length
from bot.engine.mechanics.spans import pass_rounds
from bot.engine.mechanics.turn_order import current_slot, members, still_to_act
from bot.engine.model.events import Ordered, Remark, Timed, ref
from bot.engine.model.record import IDLE_PERIODS, Clock, Record
from bot.engine.model.rules import TurnMode
from bot.engine.model.state import Encounter
from bot.engine.parsing.durations import read_duration, read_period
from bot.engine.refusal import Refusal


class Tick(Action, frozen=True, tag="tick"):
    """Ends the round, or passes a longer span."""

    span: str | None = None

    def run(self, ctx: ActionContext) -> None:
        need_referee(ctx, "pass time" if self.span else "end the round")
        rounds = read_duration(self.span, ctx.book.system).roll(ctx) if self.span else (1, "")
        if ctx.encounter.expedition.exploring and rounds[0] % turn_length(ctx.book) == 0:
            explore(ctx, rounds[0] // turn_length(ctx.book), checking=False)
        else:
            pass_rounds(ctx, *rounds)


class RollInitiative(Action, frozen=True, tag="initiative"):
    """Rolls a turn order, or turns it off. Nobody who has had this round's turn gets another."""

    mode: TurnMode | None = None

    def run(self, ctx: ActionContext) -> None:
        need_referee(ctx, "roll initiative")
        old = ctx.encounter
        mode = self.mode or (old.mode if old.mode != "off" else ctx.book.system.initiative)
        ctx.undoable = True
        turns.end_used_turns(ctx)
        initiative.note_turns_had(ctx, ctx.actors.values())
        if mode == "off":
            turns.release_waiting(ctx, old.order)
            ctx.update_encounter(mode=mode, order=(), turn=0, done=(), turn_id=ctx.seq)
            ctx.emit(Ordered(mode))
            return
        ctx.update_encounter(mode=mode)
        initiative.roll_order(ctx)
        if not turns.begin_turn(ctx, 0) and ctx.encounter.had_turn:
            tick.end_round(ctx)


class NextTurn(Action, frozen=True, tag="next"):
    """Ends the turn. On a side's turn, a player's Next ends it only for their own characters."""

    def run(self, ctx: ActionContext) -> None:
        need_encounter(ctx)
        if ctx.encounter.expedition.exploring:
            need_referee(ctx, "pass a dungeon turn")
            explore(ctx, 1)
            return
        encounter, slot = ctx.encounter, current_slot(ctx.encounter)
        acting = members(encounter, slot) if slot else []
        mine = [actor for actor in acting if actor.seat == ctx.caller.seat and not actor.hidden]
        if ctx.is_referee or not mine:
            need_referee(ctx, "end someone else's turn" if slot else "end the round")
            tick.pass_turn(ctx)
            return
        fresh = [actor for actor in mine if actor.id not in encounter.done]
        if not fresh:
            raise Refusal(
                "You are done for this turn. It ends when your side is, or at the referee's Next."
            )
        ctx.update_encounter(done=(*encounter.done, *(actor.id for actor in fresh)))
        if not still_to_act(ctx.book, ctx.encounter):
            tick.pass_turn(ctx)
            return
        for actor in fresh:
            ctx.emit(Remark(ref(actor), "done"))


class SetTimer(Action, frozen=True, tag="timer"):
    """Sets how long a turn may stand idle before it passes by itself."""

    every: str

    def run(self, ctx: ActionContext) -> None:
        need_referee(ctx, "set the timer")
        ctx.update_encounter(timer=read_period(self.every))
        ctx.emit(Timed("set", ctx.encounter.timer))


class NotDue(Refusal):
    """Someone passed the turn while the timer waited for the channel's lock."""


class TimeOut(Action, frozen=True, tag="time out"):
    """The timer warns once, and later passes an idle turn. `now` is in seconds since 1970."""

    now: int

    def run(self, ctx: ActionContext) -> None:
        clock = ctx.facts.clock
        if not 0 < clock.due <= self.now:
            raise NotDue
        if (left := clock.deadline - self.now) > 0:
            ctx.emit(Timed("warning", left if left < 120 else 60 * round(left / 60)))
            return
        ctx.emit(Timed("ran out", ctx.encounter.timer))
        for actor in still_to_act(ctx.book, ctx.encounter):
            if actor.character:
                ctx.emit(Remark(ref(actor), "passed over"))
        if ctx.encounter.expedition.exploring:
            explore(ctx, 1, checking=False)
        else:
            tick.pass_turn(ctx)
        if clock.idle + 1 >= IDLE_PERIODS:
            ctx.emit(Timed("paused"))


def next_deadline(
    clock: Clock, before: Encounter, after: Encounter, record: Record, now: int
) -> Clock:
    """The timer after an action. It counts from now, so an outage costs one turn at most."""
    if not (after.open and after.timer):
        return Clock()
    if not record.seat and before.turn_id == after.turn_id:
        return Clock(clock.deadline, clock.idle)  # it has given its warning
    if not record.seat:
        idle = clock.idle + 1
        return _new_period(now, after.timer, idle) if idle < IDLE_PERIODS else Clock(0, idle)
    if not clock.due or (before.turn_id, before.timer) != (after.turn_id, after.timer):
        return _new_period(now, after.timer, 0)
    # Someone acted in this period, so its running out will not count as idle.
    return Clock(clock.due, -1, clock.grace)


def _new_period(now: int, seconds: int, idle: int) -> Clock:
    """The warning comes when a quarter of the period is left."""
    grace = seconds // 4
    return Clock(now + seconds - grace, idle, grace)
