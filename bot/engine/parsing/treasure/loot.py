"""Reads what /loot takes: a list of things, among which may be treasure types and dice."""

import re

from msgspec import Struct

from bot.engine.model.book import Book
from bot.engine.model.holdings import Holding, Stack, together
from bot.engine.model.treasure import Find
from bot.engine.parsing.gear.entries import Entry
from bot.engine.parsing.gear.lists import (
    AND,
    near_misses,
    need_few_entries,
    need_short_list,
    read_list,
)
from bot.engine.parsing.gear.money import coin_named
from bot.engine.parsing.treasure.finds import read_find
from bot.engine.parsing.treasure.shared_nouns import with_nouns
from bot.engine.refusal import listed, quoted
from bot.engine.text import fold, one_line

BETWEEN = r"(?<![0-9]),|,(?![0-9]{3}(?![0-9]))"  # a comma that is not inside a number
_ENTRIES = re.compile(rf"([\r\n;]|(?:{BETWEEN})(?![^()]{{0,60}}\)))")
_CURSED = re.compile(r"(?i)^\s*(?:an? )?cursed\s+(\S.*)|^(.*\S)\s+cursed\s*$")
_FOES_OF_A_WEAPON = re.compile(r"(?i)\bvs\.? \w{1,20}(?:, \w{1,20}){0,5},? and \w")
_THOUSANDS = re.compile(r"(?i)(?<![\w.,])([0-9]{1,3})k(?= ?([a-z]+))")
_WORTH = re.compile(r"\b(?:worth|valued?)\b")
_LOOSE_CURSE = re.compile(r"(?i), ?cursed(?= ?(?:[,;.\r\n]|$))")


class Loot(Struct, frozen=True):
    """Treasure that has been read, and not yet rolled."""

    things: Holding
    finds: tuple[Find, ...]
    words: tuple[str, ...]  # of each find, as it was typed
    doubts: tuple[str, ...] = ()  # a sentence for each entry that may have been misread


def read_loot(book: Book, typed: str) -> Loot:
    need_short_list(typed)
    typed = _FOES_OF_A_WEAPON.sub(lambda foes: foes[0].replace(",", ""), with_nouns(book, typed))
    typed = _THOUSANDS.sub(lambda k: f"{k[1]}000" if coin_named(book, k[2]) else k[0], typed)
    finds, rest = _split_finds(book, typed)
    need_few_entries(len(finds))
    entries = read_list(book, rest) if not finds or any(map(str.isalnum, rest)) else []
    # A list has more ways to part its entries, such as bullets.
    later = [(entry, _to_roll(book, entry.typed)) for entry in entries]
    finds += [(entry.typed, find) for entry, find in later if find]
    entries = [entry for entry, find in later if not find]
    things = together(entry.things for entry in entries)
    words = tuple(part for part, _ in finds)
    return Loot(things, tuple(find for _, find in finds), words, _doubts(book, entries))


def _split_finds(book: Book, typed: str) -> tuple[list[tuple[str, Find]], str]:
    """The entries that are to be rolled, each with its words, and the rest of the list."""
    finds: list[tuple[str, Find]] = []
    rest = ""
    for piece in _ENTRIES.split(_LOOSE_CURSE.sub(" (cursed)", typed)):
        read = [(part, _to_roll(book, part)) for part in AND.split(piece)]
        finds += [(one_line(part), find) for part, find in read if find]
        left = [part for part, find in read if not find]
        rest += ",".join(map(_curse_last, [piece] if len(left) == len(read) else left))
    return finds, rest


def _doubts(book: Book, entries: list[Entry]) -> tuple[str, ...]:
    """Warnings of names that may be slips, and of valuables with no price."""
    slips = (
        f"{quoted(entry.typed)} is kept by its name. If you meant {listed(near, 'or', 3)}, /undo."
        for entry in entries
        if not entry.known and not entry.things.gear[0].value and (near := near_misses(book, entry))
    )
    unpriced = (
        f"{quoted(entry.typed)} has no price that I can read, so it is worth nothing. /undo, and "
        "write one like necklace 1,500 gp."
        for entry in entries
        if any(lacks_its_price(book, stack) for stack in entry.things.gear)
    )
    return (*slips, *unpriced)


def lacks_its_price(book: Book, stack: Stack) -> bool:
    """Whether its words speak of a price, as in `necklace worth 1.5k gp`, and none was read."""
    text = fold(f"{stack.name} {stack.note}")
    has_coin = any(word in book.coins for word in re.findall("[a-z]+", text))
    return bool(book.coins) and not stack.value and (has_coin or bool(_WORTH.search(text)))


def _to_roll(book: Book, entry: str) -> Find | None:
    """The entry as something to roll, if it is that. A plain sum of coins is not."""
    find = read_find(book, entry)
    return None if find and find.coin and find.percent == 100 and find.number.isdecimal() else find


def _curse_last(entry: str) -> str:
    """Rewrites `cursed sword -1` as `sword -1 (cursed)`, which a list reads as a remark."""
    found = _CURSED.match(entry)
    return f" {found[1] or found[2]} (cursed)" if found else entry
