"""Checks the words that a book only ever compares, since a misspelt one would just never match."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from msgspec import Struct

from bot.engine.books.checking import declared_tags, structs_in
from bot.engine.books.items import check_items
from bot.engine.books.slips import check_slips, damage_types
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Ability, Filter
from bot.engine.model.book import Book
from bot.engine.model.classes import CharacterClass
from bot.engine.model.effects import (
    BEARER_TAG,
    DETAIL_TAG,
    PASSING_TRAITS,
    VERSUS_TAG,
    Defence,
    RollEffect,
    split_qualifiers,
)
from bot.engine.model.exploring import Exploring, Rest
from bot.engine.model.items import ArmourSpeed, Item
from bot.engine.model.rules import Act, Condition, Monster, RollRule, System, Weapon
from bot.engine.parsing.files import at, need_among
from bot.engine.text import fold

_GIVEN_TRAITS = (
    "character",
    "monster",
    *PASSING_TRAITS,
    "about to rise",
    "immobile",
    "self",
    "friend",
    "enemy",
    "alone",
    "within 10 ft",
    "equipped",
    "armour from gear",
)
_TAGS_OF_A_MOMENT = ("critical", "at zero", "first death", "half", "outdoors")
# A key, the words in it, the words that are allowed there, and what they are called.
_Use = tuple[str, Iterable[str], Collection[str], str]


def check_words(book: Book, part: Struct, base: Book | None = None) -> None:
    """Checks a part of the book, leaving out the tables that it has unchanged from `base`."""
    words, inherited = _Vocabulary(book), dict(structs_in(base and base.rules))
    changed = [(where, each) for where, each in structs_in(part) if inherited.get(where) != each]
    check_slips(book, base, changed)
    check_items(book)
    for where, value in changed:
        for key, used, allowed, what in words.uses(value):
            with at(f"{where}.{key}"):
                for word in used:
                    need_among(word, allowed, what)


class _Vocabulary:
    """The traits and tags that something in a book can really have."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.conditions = book.catalogue.conditions | book.conditions
        # A shipped book's list of damage types is incomplete.
        builds_on_another = book.rules.catalogue or book.rules.borrowed
        self.lists_every_type = book.system.damage_types and not builds_on_another

    @cached_property
    def traits(self) -> dict[str, None]:
        book = self.book
        holders: list[Monster | CharacterClass] = [*book.monsters.values(), *book.classes.values()]
        given = (trait for holder in holders for trait in holder.traits)
        harmed = (trait for weapon in book.weapons.values() for trait in weapon.harms)
        own = (*book.system.traits, book.system.retainer_trait, *harmed)
        of_items = (tag for item in book.items.values() for tag in item.tags)
        of_skills = (skill.trait for skill in book.skills.values() if skill.trait)
        return dict.fromkeys((*_GIVEN_TRAITS, *own, *given, *of_skills, *of_items, *self.ailments))

    @cached_property
    def ailments(self) -> dict[str, None]:
        """The keys of all conditions, and the tags of conditions, abilities and spells."""
        book = self.book
        marking = [*book.features.values(), *book.spells.values()]
        tagged: list[Condition | Ability] = [*self.conditions.values(), *marking]
        tags = (tag for each in tagged for tag in each.tags)
        return dict.fromkeys((*self.conditions, *tags))

    @cached_property
    def tags(self) -> dict[str, None]:
        book = self.book
        of_conditions = (tag for rule in self.conditions.values() for tag in rule.tags)
        shipped = (value for _, value in structs_in(book.catalogue))
        of_catalogue = (tag for each in shipped for tag in getattr(each, "tags", ()))
        dealt = (type for _, each in structs_in(book.rules) for _, type in damage_types(each))
        return dict.fromkeys(
            (*declared_tags(book), *of_conditions, *self.conditions, *of_catalogue, *dealt)
        )

    def uses(self, value: Struct) -> Iterator[_Use]:
        match value:
            case Filter():
                for key in ("only", "all", "never"):
                    yield key, getattr(value, key), self.traits, "trait"
            case System():
                for key in ("beaten", "half_xp", "no_share", "no_threat", "runs"):
                    yield key, getattr(value, key), self.traits, "trait"
                yield from self._renamed(value)
                aliased = map(fold, value.weapon_aliases.values())
                yield "weapon_aliases", aliased, self.book.weapons, "weapon"
            case Exploring():
                yield "watch", value.watch, self.ailments, "condition or tag"
            case Item():
                yield "unguarded", value.unguarded, self.traits, "trait"
                yield "not_for", value.not_for, [*self.traits, *self.book.classes], "trait or class"
            case ArmourSpeed():
                yield "trait", filter(None, [value.trait]), self.traits, "trait"
            case Weapon():
                yield "spares", value.spares, self.traits, "trait"
            case Rest():
                yield "unnoticed", value.unnoticed, self.ailments, "condition or tag"
            case RollEffect():
                for key in ("when", "only", "unless"):
                    yield key, _traits_among(getattr(value, key)), self.traits, "trait"
            case Defence():
                yield self._defences("to", value.to)
            case Monster():
                for key in ("resist", "immune", "weak", "harmed_only_by"):
                    yield self._defences(key, getattr(value, key))
            case CharacterClass():
                yield self._defences("immune", value.immune)
            case steps.End():
                names = (fold(name) for name in value.conditions if not self._can_end(name))
                yield "conditions", names, self.ailments, "condition or tag"
            case steps.Chart():
                cells = (
                    cell for row in value.rows for cell in row if cell and isinstance(cell, str)
                )
                yield "rows", cells, [result.name for result in value.results], "result"
            case Ability():
                tags = (tag for tag in value.given if not tag.startswith(DETAIL_TAG))
                yield "given", tags, [*self.tags, *_TAGS_OF_A_MOMENT], "tag"
        if self.lists_every_type:
            for key, type in damage_types(value):
                yield key, [type], self.book.system.damage_types, "damage type"
        if isinstance(value, Ability | steps.BaseTest | Weapon | Act | RollRule):
            yield "tags", value.tags or (), self.tags, "tag under [tags] called"

    def _renamed(self, system: System) -> Iterator[_Use]:
        """A name that is left at its default may name nothing, as in a game without morale."""
        for key, allowed, what in (
            ("morale_skill", self.book.skills, "skill"),
            ("extra_attack_trait", self.traits, "trait"),
            ("stand_tag", self.tags, "tag"),
        ):
            yield key, {getattr(system, key)} - {getattr(System(), key)}, allowed, what

    def _defences(self, key: str, entries: Iterable[str]) -> _Use:
        names = (split_qualifiers(each)[1] for each in entries if each not in self.tags)
        return key, filter(None, names), ["all", *self.tags], "damage type, tag or condition"

    def _can_end(self, name: str) -> bool:
        return fold(name) in ("concentration", *self.book.spellings) or self.book.is_fire(name)


def _traits_among(tags: Iterable[str]) -> list[str]:
    return [tag.partition(":")[2] for tag in tags if tag.startswith((VERSUS_TAG, BEARER_TAG))]
