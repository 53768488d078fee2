"""The parts of a formula. Each writes itself as canonical text, and rolls itself."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import Struct

from bot.engine.dice.modifiers import Die, Modifier, Verb
from bot.engine.dice.roller import Roller
from bot.engine.dice.working import shortened
from bot.engine.refusal import Refusal

LARGEST = 10**15
UNTYPED = "untyped"  # in place of a type, it keeps a term from sharing its neighbour's

ByType = tuple[tuple[str, int], ...]
# A term's total, its working, and those parts of the total that have a damage type.
Outcome = tuple[int, str, ByType]


def within_bounds(number: int) -> int:
    if abs(number) > LARGEST:
        raise Refusal(f"That roll reaches a number beyond {LARGEST:,}. Use smaller numbers.")
    return number


class Number(Struct, frozen=True):
    """A flat number."""

    value: int

    def __str__(self) -> str:
        return str(self.value)

    def roll(self, roller: Roller) -> Outcome:
        return self.value, str(self.value), ()


class Pool(Struct, frozen=True):
    """Dice of one size with their modifiers, such as 4d6kh3."""

    count: int
    sides: int
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        sides = "(66)" if self.sides == 66 else self.sides  # A bare d66 is two d6.
        return f"{self.count}d{sides}{''.join(map(str, self.modifiers))}"

    @property
    def dice_count(self) -> int:
        return self.count

    @property
    def extra_dice(self) -> float:
        """The average number of rerolls and explosions, if each modifier selects every die."""
        dice, extra = float(self.count), 0.0
        for modifier in self.modifiers:
            throws = dice * modifier.throws_per_die(self.sides)
            extra += throws
            if modifier.verb is Verb.EXPLODE:
                dice += throws
        return extra

    def doubled(self) -> "Pool":
        return Pool(self.count * 2, self.sides, tuple(each.doubled() for each in self.modifiers))

    def roll(self, roller: Roller) -> Outcome:
        pool = self.doubled() if roller.mode == "doubled" else self
        dice = [Die(face) for face in roller.throw(pool.count, pool.sides)]
        for modifier in pool.modifiers:
            modifier.apply(dice, pool.sides, roller)
        return _added_up(pool, dice, roller)


class D66(Struct, frozen=True):
    """Pairs of d6, each read as tens and units, from 11 to 66."""

    count: int
    extra_dice: ClassVar[float] = 0

    def __str__(self) -> str:
        return f"{self.count}d66"

    @property
    def dice_count(self) -> int:
        return 2 * self.count

    def roll(self, roller: Roller) -> Outcome:
        pool = D66(self.count * 2) if roller.mode == "doubled" else self
        pairs = (roller.throw(2, 6) for _ in range(pool.count))
        return _added_up(pool, [Die(10 * tens + units) for tens, units in pairs], roller)


class Bracket(Struct, frozen=True):
    """A term in round brackets."""

    inner: "Term"

    def __str__(self) -> str:
        return f"({self.inner})"

    def roll(self, roller: Roller) -> Outcome:
        total, working, typed = self.inner.roll(roller)
        return total, f"({working})", typed


class Tag(Struct, frozen=True):
    """A term with a damage type, which goes to whatever inside it has no type of its own."""

    inner: "Term"
    name: str

    def __str__(self) -> str:
        return f"{self.inner}[{self.name}]"

    def roll(self, roller: Roller) -> Outcome:
        total, working, typed = self.inner.roll(roller)
        if self.name == UNTYPED:
            return total, working, typed
        untyped = total - sum(amount for _, amount in typed)
        if untyped or not typed:
            typed += ((self.name, untyped),)
        return total, f"{working} [{self.name}]", typed


class Negative(Struct, frozen=True):
    """A term with a minus sign before it."""

    inner: "Term"

    def __str__(self) -> str:
        return f"-{self.inner}"

    def roll(self, roller: Roller) -> Outcome:
        total, working, typed = self.inner.roll(roller)
        return -total, f"-{working}", _negated(typed)


class Chain(Struct, frozen=True):
    """Terms joined by operators of one precedence, worked from left to right."""

    first: "Term"
    rest: tuple[tuple[str, "Term"], ...]

    @property
    def terms(self) -> list["Term"]:
        return [self.first, *(term for _, term in self.rest)]

    def __str__(self) -> str:
        return f"{self.first}{''.join(f'{sign}{term}' for sign, term in self.rest)}"


class Sum(Chain, frozen=True):
    """Terms that are added and subtracted."""

    def roll(self, roller: Roller) -> Outcome:
        total, working, typed = self.first.roll(roller)
        for sign, term in self.rest:
            amount, its_working, its_types = term.roll(roller)
            total += amount if sign == "+" else -amount
            typed += its_types if sign == "+" else _negated(its_types)
            working = f"{working} {sign} {its_working}"
        return total, working, typed


class Product(Chain, frozen=True):
    """Terms that are multiplied and divided. The first with a type gives the types of the whole."""

    def roll(self, roller: Roller) -> Outcome:
        total, working, typed = self.first.roll(roller)
        unscaled = total
        for sign, term in self.rest:
            amount, its_working, its_types = term.roll(roller)
            total = within_bounds(total * amount) if sign == "*" else _divided(total, amount)
            working = f"{working} {'×' if sign == '*' else '÷'} {its_working}"
            if not typed:
                typed, unscaled = its_types, amount
        return total, working, _scaled(typed, unscaled, total)


Term = Number | Pool | D66 | Bracket | Tag | Negative | Sum | Product


def pools_in(term: Term) -> Iterator[Pool | D66]:
    """All the dice in a term, from left to right."""
    if isinstance(term, Pool | D66):
        yield term
    elif isinstance(term, Chain):
        for part in term.terms:
            yield from pools_in(part)
    elif not isinstance(term, Number):
        yield from pools_in(term.inner)


def _added_up(pool: Pool | D66, dice: list[Die], roller: Roller) -> Outcome:
    length = roller.length_per_pool
    faces = shortened(", ".join(map(str, dice[:length])), length)
    return sum(die.face for die in dice if die.kept), f"{pool} ({faces})", ()


def _divided(total: int, divisor: int) -> int:
    if divisor == 0:
        raise Refusal("That roll divides by zero. Divide by something that cannot come to 0.")
    return total // divisor


def _negated(typed: ByType) -> ByType:
    return tuple((name, -amount) for name, amount in typed)


def _scaled(typed: ByType, before: int, after: int) -> ByType:
    """Each type's share, once the total has gone from `before` to `after`.

    The running sum is rounded, and not each share, so that the shares still add up.
    """
    if before == 0:
        return tuple((name, 0) for name, _ in typed)
    shares = []
    running = given = 0
    for name, amount in typed:
        running += amount
        share = running * after // before - given
        shares.append((name, share))
        given += share
    return tuple(shares)
