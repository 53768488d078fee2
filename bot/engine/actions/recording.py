"""The record of a finished action."""

from typing import Literal

from msgspec.structs import replace

from bot.engine.actions.base import ActionContext
from bot.engine.model.patch import difference, patched
from bot.engine.model.record import Cursor, Record, undo_or_redo_outcomes, undo_or_redo_patch


def record_of(ctx: ActionContext) -> Record:
    """What to store of a finished action: its outcomes, its changes, and where undo goes next."""
    links, cursor = ctx.links, ctx.facts.cursor
    if links.undone:
        after = Cursor(links.undone.previous, ctx.seq)
        return replace(_undo_or_redo(ctx, "undo", links.undone, after), previous=cursor.redo)
    if links.redone:
        undo, target = links.redone
        return _undo_or_redo(ctx, "redo", target, Cursor(target.seq, undo.previous))
    record = _new_action(ctx)
    if links.offer:
        return replace(record, root=links.offer[0], offer=links.offer[1])
    if post := links.rerolled:
        place = {"encounter": post.encounter, "round": post.round, "turn_id": post.turn_id}
        referee = record.referee and post.encounter == ctx.encounter.number
        return replace(record, kind="reroll", root=post.post, referee=referee, **place)
    return record


def _new_action(ctx: ActionContext) -> Record:
    encounter, cursor = ctx.encounter, ctx.facts.cursor
    undo_patch, redo_patch = difference(ctx.start, encounter)
    return Record(
        seq=ctx.seq,
        encounter=encounter.number if encounter.open or ctx.start.open else 0,
        round=encounter.round,
        turn_id=encounter.turn_id,
        seat=ctx.caller.seat,
        outcomes=ctx.outcomes,
        cursor=Cursor(ctx.seq) if ctx.undoable or redo_patch else cursor,
        previous=cursor.undo,
        undo_patch=undo_patch,
        redo_patch=redo_patch,
        fingerprints=ctx.fingerprints,
        rolled=ctx.dice_thrown > 0,
        referee=ctx.is_referee,
    )


def _undo_or_redo(
    ctx: ActionContext, kind: Literal["undo", "redo"], target: Record, cursor: Cursor
) -> Record:
    """The record of an undo or redo. Its patch is only what it did beyond the target's own."""
    _, beyond = difference(patched(ctx.start, [undo_or_redo_patch(kind, target)]), ctx.encounter)
    return Record(
        seq=ctx.seq,
        encounter=target.encounter,
        round=ctx.encounter.round,
        turn_id=ctx.encounter.turn_id,
        seat=ctx.caller.seat,
        outcomes=undo_or_redo_outcomes(target),
        cursor=cursor,
        redo_patch=beyond,
        kind=kind,
        root=target.post,
        target=target.seq,
        referee=kind == "redo" or ctx.caller.seat in ctx.start.referees,
    )
