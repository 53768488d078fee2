"""The upgrade's one rule: what is still as 0.2.0 shipped it becomes what is shipped today.

Each function takes a table's `own` value, the one that 0.2.0 shipped (`was`), and today's (`now`).
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

T = TypeVar("T")

_SETS = frozenset(("tags", "traits", "immune"))


def merged(own: T, was: T | None, now: T | None) -> T:
    """An entry, with today's value for each key that the table did not change."""
    if now is None or was == now:
        return own
    if own == was:
        return now
    if isinstance(own, Struct) and isinstance(was, Struct) and isinstance(now, Struct):
        theirs, todays = asdict(was), asdict(now)
        keys = {k: _value(k, value, theirs[k], todays[k]) for k, value in asdict(own).items()}
        return replace(own, **keys)
    return own


def _value(key: str, own: Any, was: Any, now: Any) -> Any:
    if own == was:
        return now
    if isinstance(own, dict):
        return merged_section(own, was, now)
    if key in _SETS and None not in (own, was, now):
        shipped = (name for name in now if name in own or name not in was)
        return tuple(dict.fromkeys((*shipped, *(name for name in own if name not in was))))
    return own


def merged_section(
    own: Mapping[str, T], was: Mapping[str, T], now: Mapping[str, T]
) -> dict[str, T]:
    """The table's entries, merged, and those that have been added since."""
    added = {key: entry for key, entry in now.items() if key not in was and key not in own}
    return merged_entries(own, was, now) | added


def merged_entries(
    own: Mapping[str, T], was: Mapping[str, T], now: Mapping[str, T]
) -> dict[str, T]:
    return {key: merged(entry, was.get(key), now.get(key)) for key, entry in own.items()}
