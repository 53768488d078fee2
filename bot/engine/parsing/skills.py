"""Skills and saves by name."""

import re
from typing import Literal

from bot.engine.model.book import Book
from bot.engine.text import fold

RolledAs = Literal["save", "check", "any"]
# Striker prints sv(Agility) and chk(Agility), and people type "save vs poison" or "Dex check".
_WRAPPED = re.compile(r"(sv|chk|save|check) ?\((.+)\)")
_FILLER = re.compile(
    r"^(?:(?:sv|chk|saves?|saving throw|check) )?(?:(?:vs\.?|versus|against) )?"
    r"| (?:saves?|saving throw|check|roll)$"
)

# What a made-up skill cannot hold, and the option that does what it asks.
_OPTIONS = {
    r"\b(?:(?:dis)?adv(?:antage)?|dis)\b(?!-)": "edge",
    r"[ )][+-] ?[0-9]": "bonus",
    r" (?:vs\.?|dc|tc|against) ?[0-9]": "vs",
}


def option_within(name: str) -> str:
    """The option whose value was typed into a name, such as "bonus" for `stealth +5`, or ""."""
    return next((option for words, option in _OPTIONS.items() if re.search(words, name)), "")


def skills_for(book: Book, rolled_as: RolledAs) -> list[str]:
    fitting = (rolled_as, "both")
    return [
        k for k, skill in book.skills.items() if rolled_as == "any" or skill.rolled_as in fitting
    ]


def bare_skill(typed: str) -> str:
    """A skill's name without the words that say how it is rolled."""
    wrapped = _WRAPPED.fullmatch(fold(typed))
    return _FILLER.sub("", wrapped[2].strip() if wrapped else fold(typed)) or fold(typed)


def printed_as(typed: str) -> RolledAs:
    """How the name says that it is rolled, as sv(Agility) does."""
    if wrapped := _WRAPPED.fullmatch(fold(typed)):
        return "save" if wrapped[1] in ("sv", "save") else "check"
    return "any"


def find_skill(book: Book, typed: str, rolled_as: RolledAs) -> str | None:
    """The key of the book's skill that has this name or alias."""
    for wanted in (fold(typed), bare_skill(typed)):
        for key in skills_for(book, rolled_as):
            skill = book.skills[key]
            if wanted in (key, fold(skill.label), *skill.aliases):
                return key
    return None


def sense_within(book: Book, name: str) -> str:
    """The sense that a skill's name is, or has in brackets, as Perception (hearing) does."""
    named = (name, *re.findall(r"\(([^()]+)\)", name))
    return next((book.sense(each) for each in named if book.is_sense(each)), "")


def skills_within(book: Book, name: str) -> list[str]:
    """The book's skills that are words of a longer name, as Knowledge is of Knowledge (history)."""
    words = set(re.findall(r"\w+", name))
    return [key for key in book.skills if key in words]


def names_a_mishap(book: Book, typed: str) -> bool:
    """Whether it is `mishap`, `mishap(poison-2)` or `poison mishap`, and no skill of the book."""
    name, called = bare_skill(typed), fold(book.system.mishap_name)
    fits = name.startswith(called) or name.endswith(f" {called}")
    return fits and not find_skill(book, typed, "any")
