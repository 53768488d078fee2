"""An exported file of format 1, as one of today's format."""

from typing import Any

import msgspec

from bot.engine.actions.exports import FORMAT
from bot.engine.books.loader import shipped_books
from bot.engine.parsing.files import at
from bot.engine.refusal import Refusal
from bot.engine.text import fold
from bot.upgrade import state
from bot.upgrade.books import BOOKS, packed_book

# What converting raises where the file does not have format 1's shape.
_MISSHAPEN = (msgspec.DecodeError, AttributeError, LookupError, TypeError)


def in_todays_format(document: dict[str, Any]) -> dict[str, Any]:
    if document["format"] == FORMAT:
        return document
    document = dict(state.without_mentions(document))
    converted = {"format": FORMAT, "actors": _actors(document.get("actors"))}
    name, house = fold(str(document.get("rules"))), str(document.get("house") or "")
    if house or name in BOOKS or name not in shipped_books():
        with at("rules"):
            try:
                converted["book"] = packed_book(name, house)
            except (RecursionError, *_MISSHAPEN):
                raise Refusal("the house rules are damaged.") from None
    return document | converted


def _actors(listed: Any) -> Any:
    """The actors, converted. Misshapen ones stay as they are, for the import to refuse."""
    try:
        return list(map(state.actor, listed))
    except (Refusal, *_MISSHAPEN):
        return listed
