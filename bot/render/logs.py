"""The history as one viewer may read it: a Markdown file, or the entries of an export."""

from collections.abc import Sequence

from bot.engine.stored.events import LogEntry, Remembered, RoundEnded
from bot.engine.stored.record import Record
from bot.render.post import Post
from bot.render.stories import Teller
from bot.render.text import length, safe, struck, unmarked

_SHOWN = 3000


def entries_of(record: Record, undone: bool, teller: Teller, markdown: bool) -> list[LogEntry]:
    lines, seen = teller.story(record, record.own_steps())
    entries = [
        LogEntry(entry.round, safe(entry.text) if markdown else entry.text, entry.undone)
        for event in seen
        if isinstance(event, Remembered)
        for entry in event.entries
    ]
    if not lines:
        return entries
    round = next((event.round for event in seen if isinstance(event, RoundEnded)), record.round)
    round = record.round if record.kind in ("undo", "redo") else round
    text = "\n".join(lines)
    return [*entries, LogEntry(round, text if markdown else unmarked(text), undone)]


def _shown(entry: LogEntry) -> list[str]:
    lines = entry.text.split("\n")
    return [*map(struck, lines[:-1]), f"{struck(lines[-1])} (undone)"] if entry.undone else lines


class LogFile:
    """Takes entries newest first, so that it is the oldest that a full file leaves out."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._parts: list[bytes] = []
        self._latest: list[str] = []
        self._round = 0
        self.full = False

    def add(self, entries: Sequence[LogEntry]) -> None:
        for entry in reversed(entries):
            lines = _shown(entry)
            heading = self._heading() if self._round not in (0, entry.round) else ""
            part = ("- " + "  \n  ".join(lines) + "\n" + heading).encode()
            self._room -= len(part)
            self.full = self._room < 0
            if self.full:
                return
            self._parts.append(part)
            self._round = entry.round
            if len(self._latest) < 30:
                self._latest[:0] = lines

    def _heading(self) -> str:
        return f"\n## Round {self._round}\n\n"

    def post(self, title: str) -> Post:
        latest = self._latest[-30:]
        while len(latest) > 1 and length("\n".join(latest)) > _SHOWN:
            del latest[0]
        scope = "as much as one file holds" if self.full else "all of it"
        file = f"# {safe(title)}\n{self._heading()}".encode() + b"".join(reversed(self._parts))
        head = f"📜 **{safe(title)}**: the latest of the log. The file has {scope}."
        return Post([head, "", *latest], file=("encounter-log.md", file))
