"""The parts of a formula. Each writes itself as canonical text, and rolls itself."""

from collections.abc import Iterator

from msgspec import Struct

from bot.engine.dice.cup import Cup
from bot.engine.dice.modifiers import Die, Modifier
from bot.engine.refusal import Refusal

LARGEST = 10**15

# Only the tagged amounts. Whatever is left of the total is untagged.
Tagged = tuple[tuple[str, int], ...]
Outcome = tuple[int, str, Tagged]


def within_bounds(number: int) -> int:
    if abs(number) > LARGEST:
        raise Refusal(f"That roll reaches a number beyond {LARGEST:,}. Use smaller numbers.")
    return number


def shortened(working: str, room: int) -> str:
    """Cut at a space, which never falls inside a struck-out face."""
    if len(working) <= room:
        return working
    return working[: working.rfind(" ", 0, room - 1) + 1] + "…"


class Number(Struct, frozen=True):
    value: int

    def __str__(self) -> str:
        return str(self.value)

    def roll(self, cup: Cup) -> Outcome:
        return self.value, str(self.value), ()


class Pool(Struct, frozen=True):
    count: int
    sides: int
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{''.join(map(str, self.modifiers))}"

    def doubled(self) -> "Pool":
        return Pool(self.count * 2, self.sides, tuple(each.doubled() for each in self.modifiers))

    def roll(self, cup: Cup) -> Outcome:
        pool = self.doubled() if cup.mode == "doubled" else self
        faces = cup.throw(pool.count, pool.sides)
        if pool.modifiers:
            return pool._modify(faces, cup)
        shown = shortened(str(faces)[1:-1], cup.room)
        return sum(faces), f"{pool.count}d{pool.sides} ({shown})", ()

    def _modify(self, faces: list[int], cup: Cup) -> Outcome:
        dice = [Die(face) for face in faces]
        for modifier in self.modifiers:
            modifier.apply(dice, self.sides, cup)
        shown = shortened(", ".join(map(str, dice[: cup.room])), cup.room)
        return sum(die.face for die in dice if die.kept), f"{self} ({shown})", ()


class Bracket(Struct, frozen=True):
    inner: "Term"

    def __str__(self) -> str:
        return f"({self.inner})"

    def roll(self, cup: Cup) -> Outcome:
        total, shown, tagged = self.inner.roll(cup)
        return total, f"({shown})", tagged


class Tag(Struct, frozen=True):
    inner: "Term"
    name: str

    def __str__(self) -> str:
        return f"{self.inner}[{self.name}]"

    def roll(self, cup: Cup) -> Outcome:
        total, shown, _ = self.inner.roll(cup)
        return total, f"{shown} [{self.name}]", ((self.name, total),)


class Negative(Struct, frozen=True):
    inner: "Term"

    def __str__(self) -> str:
        return f"-{self.inner}"

    def roll(self, cup: Cup) -> Outcome:
        total, shown, tagged = self.inner.roll(cup)
        return -total, f"-{shown}", _negated(tagged)


class Chain(Struct, frozen=True):
    """Terms joined by operators of one precedence, worked from left to right."""

    first: "Term"
    rest: tuple[tuple[str, "Term"], ...]

    def __str__(self) -> str:
        return f"{self.first}{''.join(f'{sign}{term}' for sign, term in self.rest)}"


class Sum(Chain, frozen=True):
    def roll(self, cup: Cup) -> Outcome:
        total, shown, tagged = self.first.roll(cup)
        for sign, term in self.rest:
            amount, working, more = term.roll(cup)
            total += amount if sign == "+" else -amount
            tagged += more if sign == "+" else _negated(more)
            shown = f"{shown} {sign} {working}"
        return total, shown, tagged


class Product(Chain, frozen=True):
    """Its first tagged factor gives the types of the whole."""

    def roll(self, cup: Cup) -> Outcome:
        total, shown, tagged = self.first.roll(cup)
        unscaled = total
        for sign, term in self.rest:
            amount, working, more = term.roll(cup)
            total = within_bounds(total * amount) if sign == "*" else _divided(total, amount)
            shown = f"{shown} {'×' if sign == '*' else '÷'} {working}"
            if not tagged:
                tagged, unscaled = more, amount
        return total, shown, _scaled(tagged, unscaled, total)


Term = Number | Pool | Bracket | Tag | Negative | Sum | Product


def pools_in(term: Term) -> Iterator[Pool]:
    if isinstance(term, Pool):
        yield term
    elif isinstance(term, Chain):
        yield from pools_in(term.first)
        for _, later in term.rest:
            yield from pools_in(later)
    elif not isinstance(term, Number):
        yield from pools_in(term.inner)


def _divided(total: int, divisor: int) -> int:
    if divisor == 0:
        raise Refusal("That roll divides by zero. Divide by something that cannot come to 0.")
    return total // divisor


def _negated(tagged: Tagged) -> Tagged:
    return tuple((name, -amount) for name, amount in tagged)


def _scaled(tagged: Tagged, before: int, after: int) -> Tagged:
    """Rounds the running sum, not each share, so that no point slips out of its type."""
    if before == 0:
        return tuple((name, 0) for name, _ in tagged)
    shares = []
    running = given = 0
    for name, amount in tagged:
        running += amount
        share = running * after // before - given
        shares.append((name, share))
        given += share
    return tuple(shares)
