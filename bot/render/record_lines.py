"""A record's outcomes as lines of Markdown, for one viewer."""

from collections.abc import Iterable

from bot.engine.model import events as ev
from bot.engine.model.record import Outcome, Record
from bot.engine.model.viewer import Viewer
from bot.engine.views.events import visible_events
from bot.render.event_lines import Mention, lines_of
from bot.render.text import struck

_UNDONE_SHOWN = 12


def record_lines(
    viewer: Viewer, mention: Mention, record: Record, outcomes: Iterable[Outcome]
) -> tuple[list[str], list[ev.Event]]:
    """The lines for these outcomes, and the events that this viewer saw in them."""
    lines: list[str] = []
    seen: list[ev.Event] = []
    for outcome in outcomes:
        events = visible_events(viewer, outcome.events)
        seen += events
        lines += lines_of(events, mention)
        for old in reversed(outcome.replaced):
            if was := lines_of(visible_events(viewer, old.events), mention)[:2]:
                lines.append(f"↪️ Rerolled by {mention(old.seat)}. Was: {struck(' · '.join(was))}")
    if record.kind in ("undo", "redo") and lines:
        lines = _moved(record, lines)
    return lines, seen


def _moved(record: Record, lines: list[str]) -> list[str]:
    more = [f"… and {len(lines) - _UNDONE_SHOWN} more lines"] if len(lines) > _UNDONE_SHOWN else []
    if record.kind == "undo":
        return ["↩️ **Taken back**", *map(struck, lines[:_UNDONE_SHOWN]), *more]
    return ["↪️ **Brought back**", *lines[:_UNDONE_SHOWN], *more]
