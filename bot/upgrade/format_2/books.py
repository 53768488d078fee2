"""A format 2 book as 0.2.0 played it, and as its rules file would compile today.

`data/migrations/003/` holds each book of 0.2.0 as that release loaded it, to tell what it shipped
from what a table wrote.
"""

import gzip
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from msgspec import Struct, json
from msgspec.structs import asdict, replace

from bot.engine.books.linking import linked
from bot.engine.books.loader import open_book, pack, packed_shipped_book, shipped_book
from bot.engine.model.book import Book
from bot.engine.model.rules import Catalogue, Rules
from bot.engine.refusal import Refusal
from bot.upgrade.format_2.merging import merged, merged_entries, merged_section

GAMES = ("ose", "striker", "5e")


class _Shipped(Struct, frozen=True):
    rules: Rules
    catalogue: Catalogue


class Editions(Struct, frozen=True, eq=False):
    """One table's book before and after the upgrade, each with the catalogue of its day."""

    was: Book
    now: Book
    packed: bytes  # of `now`


@cache
def _shipped(game: str) -> _Shipped:
    if game not in GAMES:
        return _Shipped(Rules(name=""), Catalogue())
    frozen = files("data").joinpath("migrations", "003", f"{game}.json.gz").read_bytes()
    return json.decode(gzip.decompress(frozen), type=_Shipped)


def editions_of_game(game: str) -> Editions:
    """Those of a shipped book. Any other game gets a book that has nothing to renew."""
    return editions_of(_packed(game if game in GAMES else ""))


@cache
def _packed(game: str) -> bytes:
    return pack(_shipped(game).rules)


@lru_cache(maxsize=64)
def editions_of(packed: bytes) -> Editions:
    own = open_book(packed).rules
    game = own.catalogue
    if game in GAMES and own == _shipped(game).rules:
        renewed = packed_shipped_book(game)
    else:
        renewed = pack(_house_rules(own))
    was = Book(own, lambda: _shipped(game).catalogue, Catalogue)
    return Editions(was, open_book(renewed), renewed)


def _house_rules(own: Rules) -> Rules:
    rules = _on_todays(own.catalogue, own) if own.catalogue in GAMES else own
    lenders = set(own.borrowed) - set(_shipped(own.catalogue).rules.borrowed)
    for game in GAMES:
        if _shipped(game).rules.system.title in lenders:
            rules = _with_loans_of(game, rules)
    with suppress(Refusal):
        return linked(rules)
    # Today's conditions name one that this book lacks.
    return replace(rules, conditions=own.conditions)


def _on_todays(game: str, own: Rules) -> Rules:
    """House rules laid over today's edition of the book that they extend."""
    old, new = _shipped(game), shipped_book(game)

    def part(key: str, value: Any) -> Any:
        was, now = getattr(old.rules, key), getattr(new.rules, key)
        if not isinstance(value, dict):
            return merged(value, was, now)
        # A file may amend an entry of the catalogue. A new condition could take one of its names.
        value = merged_entries(
            value, *(getattr(c, key, {}) for c in (old.catalogue, new.catalogue))
        )
        return (merged_entries if key == "conditions" else merged_section)(value, was, now)

    return Rules(**{key: part(key, value) for key, value in asdict(own).items()})


def _with_loans_of(lender: str, rules: Rules) -> Rules:
    was, now = _shipped(lender).rules, shipped_book(lender).rules
    titles = {key: rule.book for key, rule in was.conditions.items()}
    conditions = {key: c for key, c in rules.conditions.items() if c.book == titles.get(key)}
    weapons = {key: w for key, w in rules.weapons.items() if w == was.weapons.get(key)}
    return replace(
        rules,
        conditions=rules.conditions | merged_entries(conditions, was.conditions, now.conditions),
        weapons=rules.weapons | merged_entries(weapons, was.weapons, now.weapons),
        tags={tag: words for tag, words in now.tags.items() if tag not in was.tags} | rules.tags,
    )
