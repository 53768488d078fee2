"""What /tick, /next, /initiative and the timer do."""

from collections.abc import Iterator

from bot.engine.books.rulebook import Mode
from bot.engine.parsing.durations import read_period
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.rights import need_encounter, need_referee
from bot.engine.rules import turns
from bot.engine.rules.spans import pass_span
from bot.engine.rules.tick import end_round
from bot.engine.rules.turn_order import current_slot, members, whose_turn
from bot.engine.stored.events import Ordered, Remark, Timed, who
from bot.engine.stored.record import Clock, Record
from bot.engine.stored.state import Table

IDLE_PERIODS = 3


def tick(play: Play) -> None:
    need_referee(play, "end the round")
    end_round(play)


def tick_span(play: Play, span: str) -> Iterator[None]:
    need_referee(play, "pass time")
    return pass_span(play, span)


def initiative(play: Play, mode: Mode | None = None) -> None:
    need_referee(play, "roll initiative")
    table = play.table
    mode = mode or (table.mode if table.mode != "off" else play.book.system.initiative)
    play.undoable = True
    if mode == "off":
        turns.release_waiting(play, table.order)
        play.set(mode=mode, order=(), turn=0, done=(), passes=table.passes + 1)
        play.tell(Ordered(mode))
    else:
        play.set(mode=mode)
        turns.roll_order(play)
        turns.begin_turn(play, 0)


def next_turn(play: Play) -> None:
    need_encounter(play)
    slot, seat = current_slot(play.table), play.caller.seat
    mine = [a for a in members(play.table, slot) if a.seat == seat and not a.hidden] if slot else []
    if play.is_referee or not mine:
        need_referee(play, "end someone else's turn" if slot else "end the round")
        pass_turn(play)
        return
    fresh = [actor for actor in mine if actor.id not in play.table.done]
    if not fresh:
        raise Refusal(
            "You are done for this turn. It ends when your side is, or at the referee's Next."
        )
    play.set(done=(*play.table.done, *(actor.id for actor in fresh)))
    if all(a.id in play.table.done or a.hidden for a in whose_turn(play.book, play.table)):
        pass_turn(play)
        return
    for actor in fresh:
        play.tell(Remark(who(actor), "done"))


def pass_turn(play: Play) -> None:
    order, turn = play.table.order, play.table.turn
    turns.at_end(play, order[turn : turn + 1])
    go_on_from(play, turn + 1)


def go_on_from(play: Play, start: int) -> None:
    if start >= len(play.table.order):
        play.set(turn=len(play.table.order))
        end_round(play)
    elif not turns.begin_turn(play, start):
        end_round(play)


def set_timer(play: Play, every: str) -> None:
    need_referee(play, "set the timer")
    play.set(timer=read_period(every))
    play.tell(Timed("set", play.table.timer))


def time_out(play: Play, clock: Clock) -> None:
    play.tell(Timed("ran out", play.table.timer))
    pass_turn(play)
    if clock.idle + 1 >= IDLE_PERIODS:
        play.tell(Timed("paused"))


def wound_clock(clock: Clock, before: Table, after: Table, record: Record, now: int) -> Clock:
    """The timer after an action. It counts from now, so an outage costs one turn at most."""
    if not (after.open and after.timer):
        return Clock()
    if not record.seat:
        idle = clock.idle + 1
        return Clock(now + after.timer if idle < IDLE_PERIODS else 0, idle)
    if not clock.due or (before.passes, before.timer) != (after.passes, after.timer):
        return Clock(now + after.timer)
    # Someone acted in this period, so its running out will not count as idle.
    return Clock(clock.due, -1)
