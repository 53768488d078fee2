"""An exported file of an earlier release, as one of today's."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import asdict

from bot.engine.actions.encounters.export_file import FORMAT
from bot.engine.actions.encounters.import_file import checked_book
from bot.engine.books.loader import open_book, shipped_book, shipped_books
from bot.engine.model.state import Actor, Casualty, Encounter, Expedition
from bot.engine.parsing.files import at, checked
from bot.engine.refusal import Refusal
from bot.engine.text import fold
from bot.upgrade import state
from bot.upgrade.books import BOOKS, packed_book
from bot.upgrade.format_2 import marks
from bot.upgrade.format_2.books import Editions, editions_of, editions_of_game
from bot.upgrade.format_2.renewal import renewed_actor
from bot.upgrade.format_2.state import owed_to_those_here, tired_alike

# What converting raises where the file does not have format 1's shape.
_MISSHAPEN = (msgspec.DecodeError, AttributeError, LookupError, TypeError, ValueError)


def in_todays_format(document: dict[str, Any]) -> dict[str, Any]:
    if document["format"] == FORMAT:
        return document
    if document["format"] == 2:
        return _from_format_2(document)
    document = dict(state.without_mentions(document))
    converted: dict[str, Any] = {"format": FORMAT}
    name, house = fold(str(document.get("rules"))), str(document.get("house") or "")
    if house or name in BOOKS or name not in shipped_books():
        with at("rules"):
            try:
                converted["book"] = packed_book(name, house)
            except (RecursionError, *_MISSHAPEN):
                raise Refusal("the house rules are damaged.") from None
    book = open_book(converted["book"]) if "book" in converted else shipped_book(name)
    return (
        document
        | converted
        | {"actors": _actors(document.get("actors"), partial(state.actor, book=book))}
    )


def _from_format_2(document: dict[str, Any]) -> dict[str, Any]:
    converted: dict[str, Any] = {"format": FORMAT}
    books = editions_of_game(fold(str(document.get("rules"))))
    if packed := checked(document.get("book", ""), bytes, "book"):
        with at("rules"):
            books = editions_of(checked_book(packed))
        converted["book"] = books.packed
    actors = _actors(document.get("actors"), marks.actor)
    converted["actors"] = actors = _actors(actors, partial(_renewed, books))
    with suppress(*_MISSHAPEN):  # which the import refuses, naming the key
        converted |= _with_shares(books.packed, actors, document)
    return document | converted


def _with_shares(book: bytes, actors: list[state.Raw], document: state.Raw) -> dict[str, Any]:
    """The actors and casualties, with who is owed for each beaten foe and who is due a rest."""
    expedition = msgspec.convert(document.get("expedition", {}), Expedition)
    read = tired_alike(dict(enumerate(msgspec.convert(actors, list[Actor]))), expedition)
    fallen = msgspec.convert(document.get("casualties", ()), tuple[Casualty, ...])
    now = owed_to_those_here(Encounter(book=book, actors=read, casualties=fallen))
    shares = (
        {"owed": msgspec.to_builtins(actor.owed), "unrested": actor.unrested}
        for actor in now.actors.values()
    )
    return {
        "actors": [raw | share for raw, share in zip(actors, shares, strict=True)],
        "casualties": msgspec.to_builtins(now.casualties),
    }


def _renewed(books: Editions, raw: state.Raw) -> state.Raw:
    old = msgspec.convert(raw, Actor)
    was, now = asdict(old), asdict(renewed_actor(books, old))
    return raw | {key: msgspec.to_builtins(new) for key, new in now.items() if new != was[key]}


def _actors(listed: Any, convert: Callable[[state.Raw], state.Raw]) -> Any:
    """The actors, converted. Misshapen ones stay as they are, for the import to refuse."""
    try:
        return [convert(each) for each in listed]
    except (Refusal, *_MISSHAPEN):
        return listed
