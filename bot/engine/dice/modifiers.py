"""What may follow dice: keep, drop, reroll, explode, minimum and maximum."""

from dataclasses import dataclass

from msgspec import Struct

from bot.engine.dice.cup import Cup


@dataclass(slots=True, eq=False)
class Die:
    face: int
    kept: bool = True
    earlier: str = ""

    def reroll(self, face: int) -> None:
        self.earlier += f"~~{self.face}~~, "
        self.face = face

    def turn_to(self, face: int) -> None:
        if face != self.face:
            self.earlier += f"~~{self.face}~~→"
            self.face = face

    def __str__(self) -> str:
        return f"{self.earlier}{self.face}" if self.kept else f"{self.earlier}~~{self.face}~~"


class Selector(Struct, frozen=True):
    """The `number` highest (h) or lowest (l) dice, or faces below (<), above (>) or equal to it."""

    kind: str
    number: int

    @property
    def by_rank(self) -> bool:
        return self.kind in ("h", "l")

    def fits(self, face: int) -> bool:
        if self.kind == "<":
            return face < self.number
        return face > self.number if self.kind == ">" else face == self.number

    def pick(self, dice: list[Die]) -> list[Die]:
        if self.by_rank:
            return sorted(dice, key=lambda die: die.face, reverse=self.kind == "h")[: self.number]
        return [die for die in dice if self.fits(die.face)]

    def doubled(self) -> "Selector":
        return Selector(self.kind, self.number * 2) if self.by_rank else self


class Modifier(Struct, frozen=True):
    """As in Avrae, `kh1kl1` is one modifier with two selectors, and takes what either picks."""

    verb: str
    selectors: tuple[Selector, ...]

    def __str__(self) -> str:
        return "".join(f"{self.verb}{each.kind}{each.number}" for each in self.selectors)

    def fits(self, face: int) -> bool:
        return any(each.fits(face) for each in self.selectors)

    def fits_every_face(self, sides: int) -> bool:
        # A run of faces that no selector fits begins at 1, or at or just above a named face.
        starts = {1} | {each.number + step for each in self.selectors for step in (0, 1)}
        return all(self.fits(face) for face in starts if 1 <= face <= sides)

    def doubled(self) -> "Modifier":
        return Modifier(self.verb, tuple(each.doubled() for each in self.selectors))

    def apply(self, dice: list[Die], sides: int, cup: Cup) -> None:
        kept = [die for die in dice if die.kept]
        if self.verb in ("k", "p"):
            self._keep_or_drop(kept)
        elif self.verb in ("mi", "ma"):
            self._clamp(kept)
        elif cup.mode == "maximum":
            return
        elif self.verb == "e":
            dice.extend(self._explosions(kept, sides, cup))
        else:
            self._reroll(kept, sides, cup)

    def _picked(self, dice: list[Die]) -> set[Die]:
        return {die for each in self.selectors for die in each.pick(dice)}

    def _keep_or_drop(self, dice: list[Die]) -> None:
        picked = self._picked(dice)
        for die in dice:
            die.kept = (die in picked) == (self.verb == "k")

    def _clamp(self, dice: list[Die]) -> None:
        nearest = max if self.verb == "mi" else min
        bound = nearest(each.number for each in self.selectors)
        for die in dice:
            die.turn_to(nearest(die.face, bound))

    def _explosions(self, dice: list[Die], sides: int, cup: Cup) -> list[Die]:
        owed = len(self._picked(dice))
        extra = []
        while owed:
            extra.append(Die(cup.throw_again(sides)))
            if not self.fits(extra[-1].face):
                owed -= 1
        return extra

    def _reroll(self, dice: list[Die], sides: int, cup: Cup) -> None:
        picked = self._picked(dice)
        for die in dice:
            if die in picked:
                die.reroll(cup.throw_again(sides))
                while self.verb == "rr" and self.fits(die.face):
                    die.reroll(cup.throw_again(sides))
