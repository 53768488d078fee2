"""Format 1's actors, sheets and conditions, as the plain values that today's types decode."""

from typing import Any

import msgspec
from msgspec.structs import replace

from bot.engine.books.loader import DEFAULT_BOOK, shipped_book
from bot.engine.model.rules import Weapon
from bot.engine.parsing.weapons import as_listed_in, described
from bot.engine.text import MENTION, fold
from bot.upgrade.dice import respelled

Raw = dict[str, Any]


def without_mentions(value: Any) -> Any:
    """The value with every mention in its texts replaced, so that no Discord id is left."""
    if isinstance(value, str):
        return MENTION.sub("someone", value)
    if isinstance(value, dict):
        return {without_mentions(key): without_mentions(each) for key, each in value.items()}
    return list(map(without_mentions, value)) if isinstance(value, list) else value


def with_dice(raw: Raw, *keys: str) -> Raw:
    return raw | {key: respelled(raw[key], damage=True) for key in keys if raw.get(key)}


def actor(raw: Raw) -> Raw:
    """An actor, or just some of its fields."""
    changed: Raw = {}
    if "conditions" in raw:
        changed["conditions"] = list(map(active_condition, raw["conditions"]))
    if "sheet" in raw:
        changed["sheet"] = sheet(raw["sheet"])
    return raw | changed


def active_condition(raw: Raw) -> Raw:
    custom = {"custom": condition(raw["custom"])} if raw.get("custom") else {}
    return raw | custom | {"name": fold(raw["name"])}


def condition(raw: Raw) -> Raw:
    effects = {"effects": list(map(_effect, raw["effects"]))} if "effects" in raw else {}
    return with_dice(raw, "damage_each_round", "healing_each_round") | effects


def _effect(raw: Raw) -> Raw:
    """An effect with the keys needed today. Format 1 made amount and note optional on all."""
    kept = {key: value for key, value in raw.items() if key != "amount"}
    if raw["does"] == "bonus":
        return kept | {"amount": raw.get("amount", 0)}
    return kept | {"note": raw.get("note") or "see its card"} if raw["does"] == "remind" else kept


def sheet(raw: Raw) -> Raw:
    return with_dice(raw, "hit_dice") | {
        "weapons": list(map(weapon, raw.get("weapons", ()))),
        "routines": [list(map(weapon, routine)) for routine in raw.get("routines", ())],
    }


def weapon(raw: Raw) -> Raw:
    """A format 1 weapon, linked to the book's entry if it matches one, and magic with a plus."""
    book, old = shipped_book(DEFAULT_BOOK), msgspec.convert(with_dice(raw, "damage"), Weapon)
    new = replace(old, tags=described(book, old.name, "").tags)
    for key in book.weapons:
        if fold(old.name).startswith(key):
            listed = as_listed_in(book, replace(old, listed_as=key))
            if replace(listed, tags=(), ammunition="", listed_as="", harms=()) == old:
                new = listed
    return dict(msgspec.to_builtins(new))
