"""Undo and redo, from the stored record alone: no action has undo code of its own."""

from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.rights import may_take_seat, seat_is_empty
from bot.engine.stored.events import Event, Remembered
from bot.engine.stored.patch import patched
from bot.engine.stored.record import Cursor, Record, Step


def undo(play: Play, latest: Record | None, last_undo: Record | None) -> None:
    """`latest` and `last_undo` are the records at the cursor's two ends."""
    if latest is None:
        raise Refusal("There is nothing to undo.")
    as_referee = play.is_referee or _gave_up_the_seat(play, last_undo)
    if not as_referee:
        _need_own_slip(play, latest)
    play.lay(patched(play.table, [latest.back]))
    events: list[Event] = [
        e for step in latest.own_steps() for e in step.events if not isinstance(e, Remembered)
    ]
    play.steps = [Step(events)]
    play.header = {
        "kind": "undo",
        "root": latest.post,
        "target": latest.seq,
        "encounter": latest.encounter,
        "cursor": Cursor(latest.under, play.seq),
        "under": play.cursor.redo,
        "referee": as_referee,
    }


def _gave_up_the_seat(play: Play, last_undo: Record | None) -> bool:
    """A referee who has undone their own taking of the seat can go on undoing."""
    return _own(play, last_undo) and seat_is_empty(play) and may_take_seat(play)


def _own(play: Play, undoing: Record | None) -> bool:
    return undoing is not None and undoing.referee and undoing.seat == play.caller.seat


def _need_own_slip(play: Play, latest: Record) -> None:
    if latest.seat == play.caller.seat and not latest.rolled:
        return
    empty = " The seat is empty: /encounter referee takes it." if seat_is_empty(play) else ""
    raise Refusal(
        "Only the referee can undo that. A player can undo the latest action if it was their own "
        f"and rolled no dice.{empty}"
    )


def redo(play: Play, last_undo: Record | None) -> None:
    if last_undo is None:
        raise Refusal("There is nothing to redo. A new action ends what could be redone.")
    before = play.table
    play.lay(patched(before, [last_undo.back]))
    # Across the start of an encounter, the last one's referee has no say in the next.
    referee = play.caller.seat in before.referees and before.number == play.table.number
    if not (referee or play.is_referee or _own(play, last_undo)):
        raise Refusal("Only the referee can redo.")
    play.steps = last_undo.steps
    play.header = {
        "kind": "redo",
        "root": last_undo.root,
        "target": last_undo.target,
        "encounter": last_undo.encounter,
        "cursor": Cursor(last_undo.target, last_undo.under),
        "referee": True,
    }
