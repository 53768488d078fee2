"""Format 1 kept only a book's name and its house rules. Today the book is kept whole."""

from functools import lru_cache
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from bot.engine.books.compiling import RulesFile, laid_over
from bot.engine.books.linking import linked
from bot.engine.books.loader import pack, shipped_rules
from bot.engine.model.rules import Catalogue, Condition, Rules
from bot.engine.parsing.files import checked
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold
from bot.upgrade import state

BOOKS = ("ose", "striker")


@lru_cache(maxsize=64)
def packed_book(name: str, house: str) -> bytes:
    """Today's packed book, from a format 1 book name and its house rules as JSON.

    Raises a Refusal, or msgspec's DecodeError, if they are not what format 1 stored.
    """
    if not house:
        return pack(_base(name))
    file = checked(_mended(state.without_mentions(msgspec.json.decode(house))), RulesFile, "")
    return pack(linked(laid_over(file, _base(file.extends), Catalogue(), file.name)))


def _base(name: str) -> Rules:
    """Today's book with the conditions that it had then, whatever has been added or renamed."""
    if name not in BOOKS:
        raise Refusal(f"there is no book {quoted(name)}. Allowed there: {' or '.join(BOOKS)}.")
    frozen = files("data").joinpath("migrations", "002", f"{name}_conditions.json").read_bytes()
    rules = shipped_rules(name)
    system = replace(rules.system, character_at_zero="dying", monster_at_zero="dead", killed="dead")
    conditions = msgspec.json.decode(frozen, type=dict[str, Condition])
    return replace(rules, conditions=conditions, system=system)


def _mended(house: state.Raw) -> state.Raw:
    """Format 1 house rules, without the values that today's files may not hold."""
    fire = {key: value for key, value in house.get("fire", {}).items() if fold(str(value))}
    conditions = {name: state.condition(raw) for name, raw in house.get("conditions", {}).items()}
    weapons = {
        name: state.with_dice(raw, "damage") for name, raw in house.get("weapons", {}).items()
    }
    return house | {"fire": fire, "conditions": conditions, "weapons": weapons}
