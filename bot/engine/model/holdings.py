"""Things and coins, as an actor, the ground or the party's treasure holds them."""

from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.model.rules import Weapon
from bot.engine.refusal import Refusal


class Stack(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    """So many things that are alike. Its rules are those of the book's item of that name."""

    name: str
    count: int  # always stored, since other tools read it in an export
    ready: bool = False  # one of them is in hand, or is worn
    plus: int = 0  # the enchantment of a weapon, armour or shield
    value: int = 0  # of each, in the least of the book's coins, in place of the book's price
    charges: int | None = None  # left in each. Using one of its abilities spends one
    look: str = ""  # what it is called, in place of its name and plus, until it is revealed
    note: str = ""
    weapon: Weapon | None = None  # its own numbers, if they are not the book's
    used: tuple[int, ...] = ()  # for each use that is spent, its ability's place among the item's

    @property
    def kind(self) -> "Stack":
        """One of its things, not ready. Stacks whose kinds are equal are merged."""
        return replace(self, count=1, ready=False)


class Holding(Struct, frozen=True, omit_defaults=True, gc=False):
    """Some things, and so many of each coin."""

    gear: tuple[Stack, ...] = ()
    coins: dict[str, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.gear or self.coins)

    def __add__(self, more: "Holding") -> "Holding":
        return self._changed(more, 1)

    def __sub__(self, less: "Holding") -> "Holding":
        """Raises ValueError if it does not hold all of that."""
        return self._changed(less, -1)

    def __and__(self, other: "Holding") -> "Holding":
        """As much of it as the other holds too."""
        counts = {stack.kind: stack.count for stack in other.gear}
        gear = (replace(s, count=min(s.count, counts.get(s.kind, 0))) for s in self.gear)
        coins = {coin: min(count, other.coins.get(coin, 0)) for coin, count in self.coins.items()}
        return together([Holding(tuple(gear), coins)])

    def within_limits(self) -> "Holding":
        """Itself, or a refusal if it is more than one holder can have."""
        if len(self.gear) > limits.STACKS:
            raise Refusal(f"That would make over {limits.STACKS} kinds of thing, the most.")
        counts = [(s.look or s.name, s.count, limits.STACK) for s in self.gear]
        for name, count, most in (*counts, *((k, n, limits.COINS) for k, n in self.coins.items())):
            if count > most:
                raise Refusal(f"That would make over {most:,} of {name}, the most.")
        return self

    def _changed(self, other: "Holding", sign: int) -> "Holding":
        stacks = {stack.kind: stack for stack in self.gear}
        for stack in other.gear:
            had = stacks.get(kind := stack.kind) or replace(kind, count=0)
            stacks[kind] = replace(had, count=had.count + sign * stack.count)
        coins = self.coins | {k: self.coins.get(k, 0) + sign * n for k, n in other.coins.items()}
        if any(n < 0 for n in (*coins.values(), *(stack.count for stack in stacks.values()))):
            raise ValueError("A holding cannot give more than it holds.")
        gear = tuple(stack for stack in stacks.values() if stack.count)
        return Holding(gear, {coin: count for coin, count in coins.items() if count})


def together(holdings: Iterable[Holding]) -> Holding:
    """All of these as one, with nothing ready."""
    gear: list[Stack] = []
    coins: dict[str, int] = {}
    for holding in holdings:
        gear += holding.gear
        coins |= {coin: coins.get(coin, 0) + count for coin, count in holding.coins.items()}
    return Holding() + Holding(tuple(gear), coins)


class Spot(Struct, frozen=True, omit_defaults=True, gc=False):
    """Somewhere on the ground. What an actor threw or let fall lies apart, with it as `owner`."""

    place: int | None = None
    owner: int = 0


LEFT_BEHIND = Spot(owner=-1)  # what was dropped on purpose, in earlier encounters or miles back
ON_BODIES = Spot(owner=-2)  # what beaten foes carried as they were cleared away


class Pile(Struct, frozen=True, omit_defaults=True, gc=False):
    """What lies at one spot."""

    spot: Spot
    things: Holding
