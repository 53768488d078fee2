"""A channel's format 1 records, converted in their order by playing them through."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from bot.engine.books.loader import DEFAULT_BOOK, open_book, shipped_book
from bot.engine.model.patch import Patch, difference, packed, patched
from bot.engine.model.record import Record, fingerprint, undo_or_redo_patch
from bot.engine.model.state import Encounter
from bot.upgrade import outcomes, state
from bot.upgrade.books import packed_book

# These are worked out anew, and a record's other keys are as they were.
_REWRITTEN = ("steps", "back", "on", "left")


class ChannelConverter:
    """Follows one channel's encounter from record to record, in today's types.

    `converted` gives an earlier record of the channel that has been converted already.
    """

    def __init__(self, default_book: str, converted: Callable[[int], Record]) -> None:
        self.encounter = Encounter()
        self._rules, self._house = "ose", ""
        self._default_book, self._converted = default_book, converted

    def take_state(self, old: state.Raw) -> None:
        """Goes on from a stored state, which is right even if some record before it is damaged."""
        actors = {int(id): raw for id, raw in old.pop("actors", {}).items()}
        self.encounter, self._rules, self._house = Encounter(), "ose", ""
        self._apply(actors, old)

    def record(self, old: state.Raw) -> Record:
        before = self.encounter
        self._apply(*old.get("on", ({}, {})))
        kept = {key: value for key, value in old.items() if key not in _REWRITTEN}
        record = msgspec.convert(kept | {"steps": []}, Record)
        if record.target:
            moved = patched(
                before, [undo_or_redo_patch(record.kind, self._converted(record.target))]
            )
            return replace(record, redo_patch=difference(moved, self.encounter)[1])
        undo_patch, redo_patch = difference(before, self.encounter)
        record = replace(
            record,
            outcomes=[outcomes.outcome(step, self.encounter) for step in old["steps"]],
            undo_patch=undo_patch,
            redo_patch=redo_patch,
        )
        return replace(record, fingerprints=self._fingerprints(record, list(old.get("left", ()))))

    def _apply(self, actors: dict[int, state.Raw | None], table: state.Raw) -> None:
        self._rules, self._house = table.pop("rules", self._rules), table.pop("house", self._house)
        number = table.get("number", self.encounter.number)
        book = packed_book(self._rules, self._house) if number else b""
        opened = open_book(book) if book else shipped_book(DEFAULT_BOOK)
        patch = Patch(
            {
                id: None if raw is None else outcomes.fields(raw, opened)
                for id, raw in actors.items()
            },
            {name: packed(value) for name, value in table.items()},
        )
        encounter = patched(self.encounter, [patch])
        rules = self._rules if book else ""
        chosen = rules not in ("", self._default_book)
        self.encounter = replace(encounter, rules=rules, book=book, book_chosen=chosen)

    def _fingerprints(self, record: Record, ids: list[int]) -> dict[int, int]:
        """A reroll keeps the post's own fingerprint of each actor that it did not change."""
        actors = self.encounter.actors
        now = {id: fingerprint(actors[id]) if id in actors else 0 for id in ids}
        if record.kind != "reroll":
            return now
        rolled = {id for each in record.outcomes if each.rerolled_in for id in each.before}
        rolled |= record.redo_patch.actors.keys()
        original = self._converted(record.root).fingerprints
        return now | {id: value for id, value in original.items() if id not in rolled}
