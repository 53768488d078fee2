"""Finds the book's item that some words mean, and how many of it."""

import re
from functools import lru_cache
from math import prod

from msgspec import Struct

from bot.engine import limits
from bot.engine.model.book import Book
from bot.engine.model.items import Item
from bot.engine.parsing.gear.money import NUMBER, whole_number
from bot.engine.parsing.lengths import FEET
from bot.engine.parsing.numerals import NUMBER_WORDS
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold, singular

_TOKEN = re.compile(
    rf"(?P<feet>{NUMBER}) ?-?{FEET}(?: long\b(?! ?(?:bow|sword)))?"
    rf"|(?:\bx|[×*]) ?(?P<times>{NUMBER})|(?P<first>{NUMBER}) ?(?:x\b|×)"
    rf"|(?P<number>{NUMBER})|(?P<word>[^\W\d_]+(?:'[^\W\d_]*)?)"
)
_LAST_PLUS = re.compile(r" ?[+-][0-9]$")
_FILLERS = frozenset({"a", "an", "the", "of", "some", "and", "worth", "my", "more", "another"})
NUMERALS = NUMBER_WORDS | {"pair": 2, "dozen": 12}
NUMERALS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}


class _Words(Struct):
    """The words of an entry, each in the singular, and the numbers among them."""

    words: list[str]
    numbers: list[tuple[int, int]]  # each with the index of the word that follows it
    times: list[int]  # written like x4
    feet: int = 0
    plurals: frozenset[str] = frozenset()


def _words_in(text: str) -> _Words:
    found = _Words([], [], [])
    for token in _TOKEN.finditer(fold(text)):
        if word := token["word"]:
            word = word.replace("'", "")
            if word not in _FILLERS:
                found.words.append(one := singular(word))
                found.plurals |= {one} - {word}
        elif token["feet"]:
            found.feet = whole_number(token["feet"])
        elif token["number"]:
            found.numbers.append((whole_number(token["number"]), len(found.words)))
        else:
            found.times.append(whole_number(token["times"] or token["first"]))
    return found


def _spellings(words: list[str]) -> tuple[object, object]:
    """The forms in which names are compared, ignoring spacing and the order of words."""
    return "".join(words), tuple(sorted(words))


def name_key(name: str) -> str:
    """The form in which the names of carried things are compared: `Candles` is `candle`."""
    return " ".join(map(singular, re.findall(r"[+-]?\w+", fold(name)))) or fold(name)


def is_plural(text: str) -> bool:
    """Whether a name, apart from its plus and any remark in brackets, is in the plural."""
    name = _LAST_PLUS.sub("", fold(text).partition(" (")[0])
    return singular(name) != name


@lru_cache(maxsize=4)
def _index(book: Book) -> tuple[dict[object, Item | None], frozenset[str]]:
    """The item that each spelling means, and every word by which some item is counted."""
    items = book.items.values()
    names = [
        *((other, book.items.get(fold(m))) for other, m in book.system.weapon_aliases.items()),
        *((alias, item) for item in items for alias in (item.plural, *item.aliases) if alias),
        *((item.name, item) for item in items),
    ]
    index: dict[object, Item | None] = {}
    for name, item in names:
        if item:
            words = _words_in(name)
            in_order, in_any_order = _spellings(_with_numbers(words) + _length(words))
            # An oil lantern is not lantern oil, so these words in a third form are neither.
            index[in_any_order] = item if index.get(in_any_order, item) is item else None
            index[in_order] = item
    return index, frozenset(unit for item in items for unit in item.units)


def _with_numbers(found: _Words) -> list[str]:
    return [*found.words, *(str(number) for number, _ in found.numbers)]


def _length(found: _Words) -> list[str]:
    return [f"{found.feet}'"] if found.feet else []


def find_item(book: Book, text: str) -> tuple[Item, int, bool] | None:
    """The item that the text names exactly, how many, and whether the text said how many."""
    index, units = _index(book)

    def lookup(words: list[str]) -> Item | None:
        return next(filter(None, map(index.get, _spellings(words))), None) if words else None

    first, _, rest = fold(text).partition(" with ")
    found = _words_in(f"{first} of {rest}" if rest and first.rpartition(" ")[2] in units else text)
    if found.feet and (item := lookup(found.words + _length(found))):
        found.feet = 0  # it is part of its name
    elif found.numbers and (item := lookup(_with_numbers(found))):
        found.numbers = []  # they are part of its name
    elif not (item := lookup(found.words)):
        if found.words[:1] and found.words[0] in NUMERALS and not found.numbers:
            found.numbers = [(NUMERALS[found.words.pop(0)], 0)]
        item = lookup(found.words) or lookup([w for w in found.words if w not in units])
        if not item or not (lookup(found.words) or units & {*found.words} <= item.units.keys()):
            return None
    if found.feet and not (item.feet and found.feet % item.feet == 0):
        return None
    count = _count(item, found)
    if count > limits.STACK:
        raise Refusal(f"{quoted(text)} is too many. The most of one thing is {limits.STACK:,}.")
    said = found.numbers or found.times or found.feet or item.units.keys() & found.words
    return item, count, bool(said)


def _count(item: Item, found: _Words) -> int:
    """How many are meant: 14 for `2 weeks` of rations, but 12 for a `quiver of 12` arrows."""
    unit = next((at for at, word in enumerate(found.words) if word in item.units), None)
    counts_units = unit is not None and all(at == unit for _, at in found.numbers)
    numbers = [*found.times, *(number for number, _ in found.numbers)]
    if unit is not None and counts_units:
        return prod(numbers) * item.units[found.words[unit]]
    if found.feet:
        return prod(numbers) * found.feet // item.feet
    return prod(numbers) if numbers or not found.plurals else item.bundle
