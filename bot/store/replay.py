"""Rebuilds a channel's encounter from its last whole state and the records since."""

import logging
from collections.abc import Sequence

from msgspec import DecodeError, Struct, json, msgpack

from bot.engine.stored.patch import Patch, patched
from bot.engine.stored.record import Clock, Cursor
from bot.engine.stored.state import Table

log = logging.getLogger(__name__)

# What damaged bytes raise, or a change that needs an actor whom a damaged record added.
UNREADABLE = (DecodeError, LookupError, TypeError, ValueError)


class Change(Struct):
    """The part of a record that loading needs."""

    cursor: Cursor
    on: Patch = Patch()
    clock: Clock = Clock()


class Replayed(Struct):
    """The table after some records, and the last of them that could be read."""

    table: Table
    last: Change


_decode = msgpack.Decoder(Change).decode


def replay(state: bytes | None, state_seq: int, records: Sequence[tuple[int, bytes]]) -> Replayed:
    """Applies the records (number, body) that follow a state. Damage raises one of UNREADABLE."""
    changes = {seq: _decode(body) for seq, body in records}
    patches = (change.on for seq, change in changes.items() if seq > state_seq)
    table = patched(json.decode(state or "{}", type=Table), patches)
    return Replayed(table, next(reversed(changes.values()), Change(Cursor())))


def replay_past_damage(
    replayed: Replayed, channel: int, records: Sequence[tuple[int, bytes]]
) -> Replayed:
    """Applies records one by one, and leaves out only those that cannot be applied."""
    table, last = replayed.table, replayed.last
    for seq, body in records:
        try:
            change = _decode(body)
            table, last = patched(table, [change.on]), change
        except UNREADABLE as error:
            report_damage(channel, seq, error)
    return Replayed(table, last)


def report_damage(channel: int, seq: int, error: Exception) -> None:
    log.error("Record %d of channel %d cannot be read, and is left out: %r", seq, channel, error)
