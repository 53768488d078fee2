"""Finds which monsters the words of a room name."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from bot.engine.parsing.rooms.counts import (
    COUNTED_NAME,
)
from bot.engine.parsing.statblock.printed import StatBlock
from bot.engine.text import fold, singular

_MOST_WORDS = 5  # in a monster's name


@lru_cache(maxsize=256)
def kind_of(name: str) -> str:
    """The form in which a monster's name is compared with a stat block's."""
    return fold(singular(name))


class MonsterNames:
    """Looks up monsters' names: in a room's stat blocks, then the key's, then with `is_known`."""

    def __init__(self, is_known: Callable[[str], bool], elsewhere: Mapping[str, StatBlock]) -> None:
        self._is_known, self._elsewhere = is_known, elsewhere
        self.own: dict[str, StatBlock] = {}  # the room's blocks, by kind
        self._kinds: dict[str, str] = {}

    def kind(self, name: str) -> str:
        """The name, in the singular if need be, if there is such a monster."""
        if name not in self._kinds:
            self._kinds[name] = self._look_up(name)
        return self._kinds[name]

    def is_free(self, name: str) -> bool:
        """Whether no monster has this name so far."""
        return not self._look_up(name)

    def name_in(self, words: str) -> str:
        """The longest name that the words start with. `Goblin King` is no goblin."""
        ends = [end.start() for end in re.finditer(r" (?![A-Z])|[:–—]", words[:80])][:_MOST_WORDS]
        starts = (words[:end].strip() for end in reversed(ends))
        return next(filter(self.kind, (words, *starts)), words)

    def _look_up(self, name: str) -> str:
        for each in (name, singular(name), name.removesuffix("s"), name.removesuffix("es")):
            if block := self.block(each):
                return singular(block.name)
            if each and self._is_known(each):
                return each
        return ""

    def block(self, name: str) -> StatBlock | None:
        return self.own.get(kind_of(name)) or self._elsewhere.get(kind_of(name))

    def kinds_in(self, note: str) -> set[str]:
        """The kinds of monster that a note names. A giant rat is not also a rat."""
        kinds, words, at = set(), re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)*", note), 0
        while at < len(words):
            names = (" ".join(words[at : at + size]) for size in (3, 2, 1))
            name = next(filter(self.kind, names), "")
            kinds.add(kind_of(self.kind(name)))
            at += name.count(" ") + 1
        return kinds - {""}

    def counted_in(self, prose: str) -> Iterator[tuple[str, str]]:
        for found in COUNTED_NAME.finditer(prose):
            words = found[2].split()[:_MOST_WORDS]
            spans = (words[a:b] for a in (0, 1, 2) for b in range(len(words), a, -1))
            kind = next(filter(None, (self.kind(" ".join(span)) for span in spans)), "")
            if kind and fold(found[1]) != "the":
                yield found[0] + found[2], kind
