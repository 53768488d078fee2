"""What may follow dice: keep, drop, reroll, explode, minimum and maximum."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from operator import attrgetter

from msgspec import Struct

from bot.engine.dice.roller import Roller
from bot.engine.dice.working import discarded


class Verb(StrEnum):
    """What a modifier does, with its canonical spelling."""

    KEEP = "k"
    DROP = "p"
    REROLL = "rr"
    REROLL_ONCE = "ro"
    EXPLODE = "e"
    MINIMUM = "mi"
    MAXIMUM = "ma"


@dataclass(slots=True, eq=False)
class Die:
    """One thrown die. `history` is the working for the faces that it showed before this one."""

    face: int
    kept: bool = True
    history: str = ""

    def reroll(self, face: int) -> None:
        self.history += f"{discarded(self.face)}, "
        self.face = face

    def count_as(self, face: int) -> None:
        self.history += f"{discarded(self.face)}→"
        self.face = face

    def __str__(self) -> str:
        return f"{self.history}{self.face if self.kept else discarded(self.face)}"


class Selector(Struct, frozen=True):
    """The `number` highest (h) or lowest (l) dice, or those below (<), above (>) or at (=) it."""

    kind: str
    number: int

    @property
    def by_rank(self) -> bool:
        return self.kind in ("h", "l")

    def matches(self, face: int) -> bool:
        if self.kind == "<":
            return face < self.number
        return face > self.number if self.kind == ">" else face == self.number

    def select(self, dice: list[Die]) -> list[Die]:
        if self.by_rank:
            return sorted(dice, key=attrgetter("face"), reverse=self.kind == "h")[: self.number]
        return [die for die in dice if self.matches(die.face)]

    def doubled(self) -> "Selector":
        return Selector(self.kind, self.number * 2) if self.by_rank else self


class Modifier(Struct, frozen=True):
    """A verb and the dice it applies to. As in Avrae, `kh1kl1` keeps what either selector picks."""

    verb: Verb
    selectors: tuple[Selector, ...]

    def __str__(self) -> str:
        text = "".join(f"{self.verb}{each.kind}{each.number}" for each in self.selectors)
        # Only keep needs its "=", because a bare k3 keeps the highest three.
        return text if self.verb is Verb.KEEP else text.replace("=", "")

    @property
    def repeats(self) -> bool:
        """Whether it goes on throwing for as long as the new face matches."""
        return self.verb in (Verb.REROLL, Verb.EXPLODE)

    def matches(self, face: int) -> bool:
        return any(each.matches(face) for each in self.selectors)

    def stopping_faces(self, sides: int) -> int:
        """How many of a die's faces match no selector."""
        # Matching can change only at a selector's number, or just above it.
        changes = {each.number + step for each in self.selectors for step in (0, 1)}
        edges = sorted({1, sides + 1} | {face for face in changes if 1 <= face <= sides})
        return sum(end - start for start, end in pairwise(edges) if not self.matches(start))

    def throws_per_die(self, sides: int) -> float:
        """The average number of extra throws for each die that it selects."""
        if self.repeats:
            return sides / self.stopping_faces(sides)
        return 1 if self.verb is Verb.REROLL_ONCE else 0

    def doubled(self) -> "Modifier":
        return Modifier(self.verb, tuple(each.doubled() for each in self.selectors))

    def apply(self, dice: list[Die], sides: int, roller: Roller) -> None:
        kept = [die for die in dice if die.kept]
        if self.verb in (Verb.KEEP, Verb.DROP):
            self._keep_or_drop(kept)
        elif self.verb in (Verb.MINIMUM, Verb.MAXIMUM):
            self._clamp(kept)
        elif roller.mode == "maximum":
            return
        elif self.verb is Verb.EXPLODE:
            dice.extend(self._explosions(kept, sides, roller))
        else:
            self._reroll(kept, sides, roller)

    def _selected(self, dice: list[Die]) -> set[Die]:
        return {die for each in self.selectors for die in each.select(dice)}

    def _keep_or_drop(self, dice: list[Die]) -> None:
        selected, keeping = self._selected(dice), self.verb is Verb.KEEP
        for die in dice:
            die.kept = (die in selected) == keeping

    def _clamp(self, dice: list[Die]) -> None:
        numbers = [each.number for each in self.selectors]
        raising = self.verb is Verb.MINIMUM
        beyond = Selector("<", max(numbers)) if raising else Selector(">", min(numbers))
        for die in beyond.select(dice):
            die.count_as(beyond.number)

    def _explosions(self, dice: list[Die], sides: int, roller: Roller) -> list[Die]:
        return [Die(face) for _ in self._selected(dice) for face in self._throws(sides, roller)]

    def _reroll(self, dice: list[Die], sides: int, roller: Roller) -> None:
        selected = self._selected(dice)
        for die in dice:
            if die in selected:
                for face in self._throws(sides, roller):
                    die.reroll(face)

    def _throws(self, sides: int, roller: Roller) -> list[int]:
        """The extra faces that one selected die leads to."""
        faces = [roller.throw_extra(sides)]
        if self.repeats:
            while self.matches(faces[-1]):
                faces.append(roller.throw_extra(sides))
        return faces
