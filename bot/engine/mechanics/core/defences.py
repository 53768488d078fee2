"""Immunity, resistance and weakness: an actor's own, and those that its conditions give it."""

from collections import Counter
from collections.abc import Iterable, Set

from bot.engine.mechanics.core.profiles import profile
from bot.engine.model.book import Book
from bot.engine.model.effects import (
    Defence,
    EachDie,
    Immune,
    Resist,
    Weak,
    split_qualifiers,
)
from bot.engine.model.events import ByType
from bot.engine.model.state import Actor
from bot.engine.refusal import listed

# The tag of damage that is simply typed in. With no type, it is taken to be of a kind that works.
DECLARED = "declared"
NO_HARM = "no harm"  # all that is said of an immunity that is a secret


class Defences:
    """What an actor does not feel, feels less, and feels more."""

    def __init__(self, book: Book, actor: Actor, with_secrets: bool = True) -> None:
        found = profile(book, actor)
        self._sheet, self._given = actor.sheet, found.defences
        self._secret = found.secret_defences if actor.character else []
        if not with_secrets:
            self._given = list((Counter(self._given) - Counter(self._secret)).elements())

    def is_secret(self, type: str, tags: Set[str]) -> bool:
        """Whether a character meets this damage with a defence that its player must not learn."""
        holding = (each for each in self._secret if tags.isdisjoint(each.unless))
        return any(_covering(each.to, type, tags) for each in holding)

    def immunity_to(self, names: Iterable[str]) -> str:
        """The first of these conditions or tags that cannot affect the actor, if any."""
        immune = self._with(self._sheet.immune, Immune, frozenset())
        return next((name for name in names if name in immune), "")

    def proof_against(self, types: Iterable[str], tags: Set[str]) -> str:
        """Why the actor would take nothing from one of these types of damage, or else ""."""
        for type in types:
            amount, why = self.after_resistance(type, tags, 2)  # half of 1 is 0 too
            if not amount:
                return NO_HARM if self.is_secret(type, tags) else why
        return ""

    def change_to_each_die(self, type: str, tags: Set[str]) -> int:
        """What is added to each die of this damage."""
        by_die = (each for each in self._given if isinstance(each, EachDie))
        return sum(
            each.amount
            for each in by_die
            if tags.isdisjoint(each.unless) and _covering(each.to, type, tags)
        )

    def felt(self, damage: ByType, tags: Set[str]) -> list[tuple[int, str]]:
        """A blow's damage after defences. Parts that one defence covers are summed first."""
        covered: dict[str, tuple[str, int]] = {}
        for type, part in damage:
            _, why = self.after_resistance(type, tags, part)
            covered[why] = type, part + covered.get(why, (type, 0))[1]
        return [self.after_resistance(type, tags, total) for type, total in covered.values()]

    def after_resistance(self, type: str, tags: Set[str], amount: int) -> tuple[int, str]:
        """Damage of one type as the actor feels it, and a note on why, if it is changed."""
        sheet, only = self._sheet, self._sheet.harmed_only_by
        if not (only or sheet.immune or sheet.resist or sheet.weak or self._given):
            return amount, ""
        if only and (type or DECLARED not in tags) and not _covering(only, type, tags):
            return 0, f"harmed only by {listed(only, 'or')}"
        if immune := _covering(self._with(sheet.immune, Immune, tags), type, tags):
            return 0, f"immune to {immune}"
        resists = _covering(self._with(sheet.resist, Resist, tags), type, tags)
        weak = _covering(self._with(sheet.weak, Weak, tags), type, tags)
        if resists and not weak:
            return amount // 2, f"resists {resists}"
        if weak and not resists:
            return amount * 2, f"weak to {weak}"
        return amount, ""

    def _with(self, own: tuple[str, ...], kind: type[Defence], tags: Set[str]) -> tuple[str, ...]:
        """The sheet's entries, and those of this kind that hold against damage with these tags."""
        given = (e for e in self._given if isinstance(e, kind) and tags.isdisjoint(e.unless))
        return (*own, *(name for each in given for name in each.to))


def _covering(entries: tuple[str, ...], type: str, tags: Set[str]) -> str:
    """The first entry, such as "fire" or "nonmagical slashing", that covers this damage."""
    return next((entry for entry in entries if entry == type or _covers(entry, type, tags)), "")


def _covers(entry: str, type: str, tags: Set[str]) -> bool:
    wanted, name = split_qualifiers(entry)
    plain_type, has = split_qualifiers(type)[1], tags | qualities_of(type)
    if any((tag in has) != present for tag, present in wanted):
        return False
    return name in ("", "all", plain_type) or name in tags


def qualities_of(type: str) -> set[str]:
    """The tags that a type of damage carries, as "magic fire" carries magic."""
    return {tag for tag, present in split_qualifiers(type)[0] if present}
