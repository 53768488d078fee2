"""Finds the shipped books, and opens the packed copy of a book that an encounter keeps."""

import zlib
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import get_args

import msgspec
from msgspec.structs import replace

from bot.engine.books.compiling import (
    Loan,
    RulesFile,
    finished_item,
    laid_over,
    with_borrowed,
    with_label,
    with_name,
)
from bot.engine.books.linking import linked
from bot.engine.model.book import Book
from bot.engine.model.rules import Catalogue, Rules
from bot.engine.parsing.complaints import no_such
from bot.engine.parsing.files import at, checked
from bot.engine.pausing import give_way
from bot.engine.refusal import Refusal
from bot.engine.text import fold

DEFAULT_BOOK = "ose"
# Each NAME.toml here is a book, and the files in the folder NAME are its catalogue.
# The files in `parts` are no books themselves, but a book may extend one.
FOLDER = files("data").joinpath("rules")


@cache
def shipped_books() -> list[str]:
    """Their names, the default first."""
    names = (file.name.removesuffix(".toml") for file in _toml_files(FOLDER))
    return sorted(names, key=lambda name: name != DEFAULT_BOOK)


def _toml_files(folder: Traversable) -> list[Traversable]:
    found = folder.iterdir() if folder.is_dir() else ()
    return sorted((file for file in found if file.name.endswith(".toml")), key=lambda f: f.name)


@cache
def _shipped_file(name: str) -> RulesFile:
    for file in (*_toml_files(FOLDER), *_toml_files(FOLDER.joinpath("parts"))):
        if file.name == f"{name}.toml":
            return checked(msgspec.toml.decode(file.read_bytes()), RulesFile, "")
    raise Refusal(no_such("book", name, shipped_books()))


@cache
def _own_rules(name: str) -> Rules:
    """A shipped book without what it borrows. Only this is lent, as two may lend to each other."""
    file = _shipped_file(name)
    rules = laid_over(file, base_of(file), Catalogue(), file.system.get("title", ""))
    return replace(rules, catalogue=name if name in shipped_books() else "")


def base_of(file: RulesFile) -> Rules:
    """The book that a file extends, with what that borrows."""
    if not file.extends:
        return Rules(name="")
    with at("extends"):
        return _with_loans(_own_rules(fold(file.extends)), _shipped_file(fold(file.extends)))


def _with_loans(rules: Rules, file: RulesFile) -> Rules:
    for name in file.borrows:
        parts = file.borrows[name] if isinstance(file.borrows, dict) else get_args(Loan)
        with at("borrows"):
            rules = with_borrowed(rules, _own_rules(fold(name)), parts)
    return rules


@cache
def shipped_catalogue(name: str) -> Catalogue:
    """A shipped book's monsters, spells and classes. They are read when they are first needed."""
    return _read_catalogue(name, FOLDER.joinpath(name))


@cache
def shipped_treasury(name: str) -> Catalogue:
    """A shipped book's treasure tables and magic items, which are read apart from the rest."""
    return _read_catalogue(name, FOLDER.joinpath(name, "treasure"))


def _read_catalogue(name: str, folder: Traversable) -> Catalogue:
    sections: dict[str, dict[str, object]] = {}
    for file in _toml_files(folder) if name in shipped_books() else ():
        give_way()
        for section, entries in msgspec.toml.decode(file.read_bytes()).items():
            sections.setdefault(section, {}).update(entries)
    raw = checked(sections, Catalogue, name)
    title = _shipped_file(name).system["title"] if sections else ""
    named = {
        section: {key: with_name(key, entry) for key, entry in getattr(raw, section).items()}
        for section in ("abilities", "features", "spells", "monsters", "classes", "terrains")
    }
    conditions = {key: with_label(key, rule, title) for key, rule in raw.conditions.items()}
    items = {key: finished_item(key, item) for key, item in raw.items.items()}
    return replace(raw, conditions=conditions, items=items, **named)


def shipped_rules(name: str) -> Rules:
    return linked(_with_loans(_own_rules(name), _shipped_file(name)))


def compiled(file: RulesFile) -> Rules:
    """An uploaded file as a whole book, on today's edition of the book that it extends."""
    base = base_of(file)
    shipped = shipped_catalogue(base.catalogue)
    if file.items or file.treasure:
        more = shipped_treasury(base.catalogue)
        shipped = replace(shipped, items=shipped.items | more.items, treasure=more.treasure)
    rules = laid_over(file, base, shipped, file.name)
    rules = replace(rules, system=replace(rules.system, title=rules.system.title or file.name))
    return linked(_with_loans(rules, file))


def pack(rules: Rules) -> bytes:
    """The form in which an encounter, or a server, keeps a book."""
    return zlib.compress(msgspec.json.encode(rules))


@cache
def packed_shipped_book(name: str) -> bytes:
    return pack(shipped_rules(name))


@lru_cache(maxsize=16)
def open_book(packed: bytes) -> Book:
    return book_of(msgspec.json.decode(zlib.decompress(packed), type=Rules))


def book_of(rules: Rules) -> Book:
    name = rules.catalogue
    return Book(rules, lambda: shipped_catalogue(name), lambda: shipped_treasury(name))


def shipped_book(name: str) -> Book:
    return open_book(packed_shipped_book(name))
