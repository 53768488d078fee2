"""Reads a typed list of names, ranges, plurals and sides as the actors that it means."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Literal

from bot.engine import limits
from bot.engine.actions.core.base import ActionContext
from bot.engine.mechanics.core.sides import (
    enemies_and_friends,
)
from bot.engine.model.state import Actor
from bot.engine.parsing.typed import close_to
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import (
    fold,
    head_word,
    singular,
    split_at_and,
    squeezed,
    stem,
    without_stop,
    words_of,
)

# How a list came to an actor: by its name, by a plural, or by a word such as `foes` or `all`.
Way = Literal["name", "kind", "group"]
_EXACT_FIRST: tuple[Way, ...] = ("name", "kind", "group")
EVERYONE = ("all", "everyone")
_RANGE = re.compile(r"(.+?) ?([0-9]{1,6}) ?- ?([0-9]{1,6})")
_BARE_NUMBERS = re.compile(r"[0-9]+(?: ?- ?[0-9]+)?")
_NUMBERED = re.compile(rf"(.+?) {_BARE_NUMBERS.pattern}")
_MARKS = re.compile(r'^@|["“”]|#(?=[0-9])')
_MOST_COMMAS_IN_A_NAME = 3


class Nobody(Refusal):
    """No actor has that name."""

    def __init__(self, typed: str, close: list[str]) -> None:
        hint = f" Did you mean {listed(close, 'or', most=8)}?" if close else ""
        self.typed = typed
        self.finding = f"Nobody here is called {quoted(typed)}.{hint}"
        super().__init__(self.finding if close else f"{self.finding} Pick a name from the list.")


class NameFinder:
    """Looks names up among the actors that one caller can see."""

    def __init__(
        self,
        ctx: ActionContext,
        counts: Callable[[Actor], bool],
        me: Callable[[], Actor],
        user: Callable[[], Actor] | None,
    ) -> None:
        self.ctx = ctx
        self.me = me  # finds the caller's character, and may ask which
        self.user = user  # finds whose `enemies` and `friends` are meant, if that can be known
        self.counts = counts  # whether a word for its group takes the actor in
        self.by_name = {fold(actor.name): actor for actor in ctx.viewer.actors(ctx.encounter)}
        self.ways: dict[int, Way] = {}

    @cached_property
    def words(self) -> list[tuple[frozenset[str], Actor]]:
        """Each actor with the words of its name. A lone Goblin answers to Goblin 1 as well."""
        return [
            (words_of(name) | ({"1"} if stem(name) == name else set()), actor)
            for name, actor in self.by_name.items()
        ]

    @cached_property
    def stems(self) -> set[str]:
        return {stem(name) for name in self.by_name}

    def several(self, typed: str) -> list[Actor]:
        if fold(typed) in self.by_name:
            return self.part(typed)
        if typed.count(",") > limits.ACTORS:
            raise Refusal(f"A list names {limits.ACTORS} at most. Use a range, a side or all.")
        wanted, *spared = re.split(r"(?i) except ", " ".join(typed.split()), maxsplit=1)
        left_out = {actor.id for text in spared for actor in self.listed(text)}
        return [actor for actor in self.listed(wanted) if actor.id not in left_out]

    def listed(self, typed: str) -> list[Actor]:
        found: dict[int, Actor] = {}
        kind = ""
        for part in dict.fromkeys(self._parts(typed)):
            # In "Goblin 1, 3", the 3 is a goblin too.
            bare = kind and _BARE_NUMBERS.fullmatch(fold(part))
            found |= {actor.id: actor for actor in self.part(f"{kind} {part}" if bare else part)}
            if not bare:
                numbered = _NUMBERED.fullmatch(fold(part))
                kind = numbered[1] if numbered else ""
        return list(found.values())

    def _parts(self, typed: str) -> Iterator[str]:
        """Splits a list at its commas, but for those inside a name such as Bat, Giant."""
        pieces = [each for piece in typed.split(",") for each in self._without_and(piece.strip())]
        while pieces:
            lengths = range(min(len(pieces), _MOST_COMMAS_IN_A_NAME + 1), 1, -1)
            length = next((n for n in lengths if self._is_a_name(", ".join(pieces[:n]))), 1)
            yield ", ".join(pieces[:length])
            del pieces[:length]

    def _without_and(self, typed: str) -> list[str]:
        """`Ann and Bo` as two names, unless those are words of one, as of a Rock and Roller."""
        parts = split_at_and(typed)
        words = words_of(singular(stem(typed)))
        is_one = len(parts) > 1 and any(words <= words_of(singular(kind)) for kind in self.stems)
        return [typed] if is_one or self._is_a_name(typed) else parts

    def _is_a_name(self, typed: str) -> bool:
        numbered = _NUMBERED.fullmatch(fold(typed))
        return (numbered[1] if numbered else fold(typed)) in self.stems

    def part(self, typed: str) -> list[Actor]:
        """The actors that one item of a list means: a name, `me`, a side, a range or a plural."""
        key = fold(typed)
        if key in self.by_name:
            return self._found([self.by_name[key]], "name")
        if key == "me":
            return self._found([self.me()], "name")
        group = self._group(key)
        if group is not None:
            self.ctx.grouped += group
            return self._found(self._taken_in(group), "group")
        if numbered := self.numbered(key):
            return self._found(numbered, "name")
        kind = self.plural(key) or self.plural(key.removeprefix("all "))
        if taken_in := self._taken_in(kind):
            return self._found(taken_in, "kind")
        try:
            return self._found([self.by_words(typed)], "name")
        except Nobody:
            if (respelled := self._respaced(self._plainer(key))) != key:
                return self.part(respelled)
            if not kind:
                raise
            return []  # they are here, but dead or away

    def _plainer(self, key: str) -> str:
        """`goblin 2` for `@goblin #2.`, and `ogre` for `the ogre` if that is all of a name."""
        bare = without_stop(_MARKS.sub("", key))
        rest = bare.removeprefix("the ")
        if numbered := _NUMBERED.fullmatch(rest):
            rest = self._as_one(numbered[1]) + rest[numbered.end(1) :]
        sides = (fold(actor.side) for actor in self.by_name.values())
        is_whole = self._is_a_name(rest) or singular(rest) in self.stems or rest in sides
        return rest if is_whole else bare or key

    def _as_one(self, kind: str) -> str:
        """`goblin`, for the `goblins` in `goblins 1-3`."""
        return next((each for each in (kind, singular(kind)) if each in self.stems), kind)

    def _respaced(self, key: str) -> str:
        """`owl bear 2` for `owlbear 2`, if a word is all of a name here but for its spaces."""
        word, space, rest = key.partition(" ")
        endings = ((kind, end) for kind in sorted(self.stems) if " " in kind for end in ("", "s"))
        fits = (kind + end for kind, end in endings if squeezed(kind) + end == word)
        return next(fits, word) + space + rest

    def _group(self, key: str) -> list[Actor] | None:
        """Those meant by `all`, a side, or a menu's `all enemies`. None if it is no such word."""
        seen, word = list(self.by_name.values()), key.removeprefix("all ")
        if key in EVERYONE:
            return seen
        if side := [actor for actor in seen if fold(actor.side) in (key, word)]:
            return side
        if word not in ("enemies", "friends") or self.plural(word):
            return None
        if self.user is None:
            raise Refusal(f"Whose {word}? Type their side, such as foes or party.")
        return enemies_and_friends(self.user(), seen)[word]

    def _found(self, actors: list[Actor], way: Way) -> list[Actor]:
        """Notes how the list came to these actors, and gives them back."""
        if way != "group":
            self.ctx.named += actors
        for actor in actors:
            self.ways[actor.id] = min(way, self.ways.get(actor.id, way), key=_EXACT_FIRST.index)
        return actors

    def plural(self, key: str) -> list[Actor]:
        """`Goblins`, for all of that kind. Failing plain ones, `beetles` are Fire Beetles."""
        kinds = {singular(key), key.removesuffix("s"), key.removesuffix("es")} - {key}
        return [actor for name, actor in self.by_name.items() if stem(name) in kinds] or [
            actor
            for name, actor in self.by_name.items()
            if not actor.character and any(_is_a_sort_of(stem(name), kind) for kind in kinds)
        ]

    def _taken_in(self, group: list[Actor]) -> list[Actor]:
        """A word for a group leaves out those who are away, and as a rule the dead."""
        return [a for a in group if not a.away and self.counts(a)]

    def numbered(self, key: str) -> list[Actor]:
        """`Goblin 1-4`. Both ends must be there; a gap is a goblin that has left."""
        match = _RANGE.fullmatch(key)
        if not match:
            return []
        low, high = sorted((int(match[2]), int(match[3])))
        ends = (f"{self._as_one(match[1])} {number}" for number in (low, high))
        first, _ = (self.by_name.get(name) or self.by_words(name) for name in ends)
        kind = stem(fold(first.name))
        return [
            actor
            for name, actor in self.by_name.items()
            if stem(name) == kind and low <= int(name.removeprefix(kind) or 1) <= high
        ]

    def by_words(self, typed: str) -> Actor:
        words = words_of(typed)
        fits = [actor for own, actor in self.words if words <= own and words != {"1"}]
        fits = [a for a in fits if words_of(a.name) == words] or fits or self._by_initial(typed)
        if not fits:
            raise Nobody(typed, close_to(typed, (actor.name for actor in self.by_name.values())))
        if len({stem(fold(actor.name)) for actor in fits}) == 1:
            fits = [actor for actor in fits if self.counts(actor)] or fits  # the last one alive
        if len(fits) > 1:
            names = listed((actor.name for actor in fits), "or", most=8)
            raise Refusal(f"{quoted(typed)} could be {names}. Type the whole name, or a range.")
        return fits[0]

    def _by_initial(self, typed: str) -> list[Actor]:
        return [actor for name, actor in self.by_name.items() if is_short_for(typed, name)]


def _is_a_sort_of(name: str, kind: str) -> bool:
    """A Giant Centipede is a centipede, but no giant."""
    return head_word(name) == head_word(kind) and words_of(kind) <= words_of(name)


def is_short_for(typed: str, name: str) -> bool:
    """Whether `g2` or `gob 2` stands for Goblin 2."""
    short = re.fullmatch(r"([^\W\d]+) ?([0-9]{1,6})", fold(typed))
    *words, number = fold(name).split()
    return bool(short and short[2] == number and any(word.startswith(short[1]) for word in words))
