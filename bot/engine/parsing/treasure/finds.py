"""Reads one thing that is left to the dice, such as `type C`, `3 gems` or `2d6×100 gp`."""

import re
from functools import lru_cache

from bot.engine.dice import parse
from bot.engine.model.book import Book
from bot.engine.model.treasure import Find
from bot.engine.parsing.gear.item_names import find_item, name_key
from bot.engine.parsing.gear.money import NUMBER, coin_named, whole_number
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold

TYPE = "type "  # before a letter, in the key of a treasure type
_DICE = rf"[0-9]{{0,3}}d[0-9]{{1,4}}(?: ?[+-] ?[0-9]{{1,4}}(?![0-9]))?|{NUMBER}"
_FIND = re.compile(
    r"(?:(?P<percent>[0-9]{1,3}) ?%(?: chance of| of|:)? ?)?"
    rf"(?:(?P<count>{_DICE})(?: ?[x×*] ?(?P<factor>{NUMBER}))?(?: ?[x×] | ?× ?| ?)|an? (?=\w))?"
    r"(?P<name>[^\W\d][^0-9]*?)(?: (?P<plus>\+[0-9]))?"
    r"(?: ?[x×*] ?(?P<times>[0-9]{1,3}))?"
)
# As in `arrows +1 (2d6 arrows)`.
_COUNT_LAST = re.compile(rf"(?P<thing>.*?(?P<noun>\b\w+) \+[0-9]) \((?P<count>{_DICE}) (?P=noun)\)")
_LETTER = re.compile(r"(?P<called>(?:treasure )?type:? |tt:? )?(?P<letter>[a-z]{1,3})")
_LONGEST = 80


def read_find(book: Book, typed: str) -> Find | None:
    """Reads a treasure type, a table, or a roll of coins or items. It is None for anything else."""
    text = fold(typed).strip(" .")
    if len(text) > _LONGEST:
        return None
    last = _COUNT_LAST.fullmatch(text)
    found = _FIND.fullmatch(f"{last['count']} {last['thing']}" if last else text)
    if not found or not 0 < (percent := int(found["percent"] or 100)) <= 100:
        return None
    number, plus = _number(found), found["plus"] or ""
    name = f"{found['name']} {plus}".strip()
    if coin := found["count"] and coin_named(book, name):
        return Find(percent=percent, number=number, coin=coin)
    if table := _table_named(book, name):
        return Find(percent=percent, number=number, roll=table)
    is_rolled = percent < 100 or parse(number).random
    if is_rolled and (item := find_item(book, found["name"])):
        return Find(percent=percent, number=number, item=fold(item[0].name), plus=int(plus or 0))
    return None


def treasure_types(book: Book) -> list[str]:
    """The keys of the book's treasure types, such as `type c`."""
    return [key for key in book.treasure if key.startswith(TYPE)]


def type_text(key: str) -> str:
    """A treasure type as books print it, such as `type C`."""
    return TYPE + key.removeprefix(TYPE).upper()


def _number(found: re.Match[str]) -> str:
    count = (found["count"] or "1").replace(" ", "")
    count = f"({count})" if "d" in count else str(whole_number(count))
    factors = (str(whole_number(found[key])) for key in ("factor", "times") if found[key])
    return "*".join((count, *factors))


@lru_cache(maxsize=4)
def _spellings(book: Book) -> dict[str, str]:
    tables = book.treasure.items()
    return {name_key(name): key for key, table in tables for name in (*table.aliases, key)}


def _table_named(book: Book, name: str) -> str | None:
    lettered = _LETTER.fullmatch(name)
    if lettered and (key := TYPE + lettered["letter"]) in book.treasure:
        return key
    if lettered and lettered["called"]:
        letters = [key.removeprefix(TYPE).upper() for key in treasure_types(book)]
        known = f"It has {listed(letters)}." if letters else "A rules file adds them in [treasure]."
        raise Refusal(f"{book.name} has no treasure {quoted(name)}. {known}")
    return _spellings(book).get(name_key(name))
