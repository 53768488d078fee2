"""One channel of a format 2 database: its state, and all its records that are kept."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import suppress

from msgspec import json, msgpack
from msgspec.structs import replace

from bot.engine.model.patch import Fields, Patch, difference
from bot.engine.model.state import Encounter
from bot.engine.text import fold
from bot.upgrade.format_2.books import editions_of
from bot.upgrade.format_2.marks import MARKS
from bot.upgrade.format_2.records import Outcome, Record, in_todays_format, read
from bot.upgrade.format_2.renewal import renewed_outcome
from bot.upgrade.format_2.state import OldEncounter, StateConverter, encounter_in
from bot.upgrade.unreadable import DAMAGE

log = logging.getLogger(__name__)

When = tuple[int, int]  # the time in milliseconds if that is known, and the record's row

_FIRST_TIME = 10**11  # format 1 counted its records, and format 2 numbered them by the clock
_DROPPED = {"losses_told", "departed", "last_party", "absent", *MARKS}


class OldChannel:
    """A channel as format 2 left it. `rewrite` stores it in format 3."""

    def __init__(self, connection: sqlite3.Connection, id: int) -> None:
        self._connection, self.id = connection, id
        self._old, self._seq = self._load()
        self._played: dict[str, When] = {}
        self.converter = StateConverter(id, self._look_through(), self._old)

    @property
    def encounter(self) -> Encounter:
        return self.converter.convert(self._old)

    def last_played(self, name: str) -> When:
        """When something last happened here to an actor of this name."""
        number = self._old.number
        return self._played.get(fold(name), (number if number > _FIRST_TIME else 0, 0))

    def _rows(self) -> list[tuple[int, int, int]]:
        """They are not kept, because all of a server's channels are open at once."""
        sql = "SELECT seq, id, undone FROM records WHERE channel = ? ORDER BY seq"
        return self._connection.execute(sql, (self.id,)).fetchall()

    def _record(self, seq: int) -> Record:
        sql = "SELECT body FROM records WHERE channel = ? AND seq = ?"
        return read(self._connection.execute(sql, (self.id, seq)).fetchone()[0])

    def _load(self) -> tuple[OldEncounter, int]:
        """The encounter as it stands, as far as it can be read, and its last record's number."""
        sql = "SELECT state_seq, state FROM states WHERE channel = ?"
        after, state = self._connection.execute(sql, (self.id,)).fetchone() or (0, b"{}")
        try:
            old = encounter_in(state)
        except DAMAGE as error:
            log.error("The state of channel %d is damaged, and is rebuilt: %r", self.id, error)
            old, after = OldEncounter(), 0
        later = [seq for seq, _, _ in self._rows() if seq > after]
        for seq in later:
            with suppress(*DAMAGE):
                old = old.patched(self._onwards(self._record(seq)))
        return old, max(later, default=after)

    def _onwards(self, record: Record) -> Iterator[Patch]:
        if record.target:
            yield self._record(record.target).patch_for(record.kind)
        yield record.redo_patch

    def _backwards(self, record: Record) -> Patch:
        if not record.target:
            return record.undo_patch
        target = self._record(record.target)
        return target.redo_patch if record.kind == "undo" else target.undo_patch

    def _look_through(self) -> int:
        """Notes when each name last played, and gives the highest id that was ever used."""
        names = {id: fold(actor.name) for id, actor in self._old.actors.items()}
        last_id = max([self._old.last_id, *names])
        for seq, row, undone in self._rows():
            with suppress(*DAMAGE):
                for id, fields in self._record(seq).redo_patch.actors.items():
                    last_id = max(last_id, id)
                    if fields and "name" in fields:
                        names[id] = fold(msgpack.decode(fields["name"], type=str))
                    if fields and not undone and id in names:
                        self._played[names[id]] = seq if seq > _FIRST_TIME else 0, row
        return last_id

    def rewrite(self) -> Encounter:
        """Converts the records, the latest first, and stores the state. Gives that state."""
        now, old = self.encounter, self._old
        for seq, row, _ in reversed(self._rows()):
            try:
                record, old = self._converted(self._record(seq), old)
                body = msgpack.encode(in_todays_format(record))
                self._connection.execute("UPDATE records SET body = ? WHERE id = ?", (body, row))
            except DAMAGE as error:
                log.error("Record %d of channel %d could not be upgraded: %r", seq, self.id, error)
        now = replace(now, last_id=self.converter.last_id)
        if self._seq:
            sql = "INSERT OR REPLACE INTO states VALUES (?, ?, ?)"
            self._connection.execute(sql, (self.id, self._seq, json.encode(now)))
        return now

    def _converted(self, record: Record, after: OldEncounter) -> tuple[Record, OldEncounter]:
        """The record with patches between converted states, and the old state before it."""
        undo, redo, before = _trimmed(record.undo_patch), _trimmed(record.redo_patch), after
        outcomes = record.outcomes
        # Beyond a damaged or erased record the states are unknown, but the log can still be read.
        with suppress(*DAMAGE):
            before = after.patched([self._backwards(record)])
            if not record.target:
                now = self.converter.convert(after)
                undo, redo = difference(self.converter.convert(before), now)
                outcomes = self._outcomes(record, after, now)
        return replace(record, undo_patch=undo, redo_patch=redo, outcomes=outcomes), before

    def _outcomes(self, record: Record, after: OldEncounter, now: Encounter) -> list[Outcome]:
        """With renewed plans. The first takes back what they all did, between converted states."""
        if not any(each.plan for each in record.outcomes):
            return record.outcomes
        start = after.patched(Patch({**each.before}) for each in record.outcomes[::-1])
        changes = difference(now, self.converter.convert(start))[1].actors
        books = editions_of(after.book)
        first, *rest = (
            replace(renewed_outcome(books, each, start.actors), before={})
            for each in record.outcomes
        )
        return [replace(first, before={id: own for id, own in changes.items() if own}), *rest]


def _trimmed(patch: Patch) -> Patch:
    def kept(fields: Fields) -> Fields:
        return {name: value for name, value in fields.items() if name not in _DROPPED}

    return Patch({id: own and kept(own) for id, own in patch.actors.items()}, kept(patch.encounter))
