"""A record's outcomes as lines of Markdown, for one viewer."""

from collections.abc import Iterable

from bot.engine.model import events as ev
from bot.engine.model.record import Outcome, Record
from bot.engine.model.viewer import Viewer
from bot.engine.views.events import visible_events
from bot.render.event_lines import Mention
from bot.render.narration import Narration
from bot.render.text import inline, is_subtext, struck, subtext

_UNDONE_SHOWN = 12


def record_lines(
    viewer: Viewer, mention: Mention, record: Record, outcomes: Iterable[Outcome]
) -> tuple[list[str], list[ev.Event]]:
    """The lines for these outcomes, and the events that this viewer saw in them."""
    narration = Narration(mention)
    seen: list[ev.Event] = []
    for outcome in outcomes:
        events = visible_events(viewer, outcome.events)
        seen += events
        if rerolls := outcome.replaced and _rerolls(viewer, mention, outcome):
            # What was rerolled stands apart, so that it is plain which result the note is about.
            narration.add_lines([])
        narration.add(events)
        if rerolls:
            narration.add_lines(rerolls)
    lines = narration.lines()
    if record.kind in ("undo", "redo") and lines:
        lines = _moved(record, lines)
    return lines, seen


def _rerolls(viewer: Viewer, mention: Mention, outcome: Outcome) -> list[str]:
    """A line for each result that the outcome had before, the latest first."""
    lines = []
    for old in reversed(outcome.replaced):
        narration = Narration(mention)
        narration.add(visible_events(viewer, old.events))
        if was := " · ".join(map(inline, narration.lines()[:2])):
            lines += subtext(f"↪️ Rerolled by {mention(old.seat)}. Was: {struck(was)}")
    return lines


def _moved(record: Record, lines: list[str]) -> list[str]:
    """What an undo or redo moved: its outcomes, without their dice."""
    lines = [inline(line) for line in lines if not is_subtext(line)] or lines
    more = [f"… and {len(lines) - _UNDONE_SHOWN} more lines"] if len(lines) > _UNDONE_SHOWN else []
    if record.kind == "undo":
        return ["↩️ **Taken back**", *map(struck, lines[:_UNDONE_SHOWN]), *more]
    return ["↪️ **Brought back**", *lines[:_UNDONE_SHOWN], *more]
