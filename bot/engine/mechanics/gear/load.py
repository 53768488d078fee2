"""How much an actor carries, and how that slows it."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from bot.engine.mechanics.core.gear_effects import granted_by
from bot.engine.mechanics.core.sides import is_of_party, party_present
from bot.engine.model.book import Book
from bot.engine.model.holdings import Holding, Stack
from bot.engine.model.state import Actor, Encounter
from bot.engine.pausing import give_way
from bot.engine.refusal import listed


class Load(Struct, frozen=True, gc=False):
    """The speed that an actor's load leaves it, and why, such as "heavy armour, treasure"."""

    speed: int
    why: str


def load_of(book: Book, encounter: Encounter, actor: Actor) -> Load | None:
    """None if it carries nothing, or the book keeps no encumbrance. Its own coins weigh nothing."""
    return loads_of(book, encounter, [actor]).get(actor.id)


def loads_of(book: Book, encounter: Encounter, actors: Iterable[Actor]) -> dict[int, Load]:
    """The load of each who has one, by its id."""
    treasure, is_kept = encounter.party.treasure, book.rules.load.encumbrance != "off"
    laden = [a for a in actors if is_kept and is_of_party(a) and (a.gear or treasure)]
    shares = _shares(book, encounter) if laden and treasure else {}
    return {a.id: load for a in laden if (load := _load(book, a, shares.get(a.id, 0)))}


def _load(book: Book, actor: Actor, share: float) -> Load | None:
    rules = book.rules.load
    is_detailed = rules.encumbrance == "detailed"
    weighed = (s for s in actor.gear if is_detailed or _is_treasure(book, s))
    weight = round(weight_of(book, Holding(tuple(weighed))) + share)
    if is_detailed and any(not book.item_of(stack).weight for stack in actor.gear):
        weight += rules.sundries
    heaviness = f"a load of {weight:,} {rules.unit}"
    if rules.most and weight > rules.most:
        return Load(0, heaviness)
    if is_detailed:
        return next((Load(r.speed, heaviness) for r in rules.detailed if weight <= r.upto), None)
    traits, laden = granted_by(book, actor.gear).traits, weight >= rules.treasure > 0
    for row in rules.basic:
        if not row.trait or row.trait in traits:
            why = ", ".join(filter(None, (row.trait, "treasure" if laden else "")))
            return Load(row.with_treasure if laden else row.speed, why)
    return None


def why_overloaded(book: Book, encounter: Encounter, actors: Iterable[Actor]) -> str:
    """Names those whom their load keeps from moving, or is "" if there are none."""
    slowed = {actor.id: actor for actor in actors if actor.sheet.speed is None}
    loads = loads_of(book, encounter, slowed.values())
    stalled = [(slowed[id].name, load.why) for id, load in loads.items() if not load.speed]
    if not stalled:
        return ""
    who = listed((f"{name} has {why}" for name, why in stalled), most=3)
    return f"{who}. /gear drop actor:{stalled[0][0]} sheds gear or the party's treasure."


def weight_of(book: Book, things: Holding) -> float:
    give_way()
    coins = (book.coins[key].weight * n for key, n in things.coins.items() if key in book.coins)
    return sum(coins) + _weight_of_gear(book, things.gear)


@lru_cache(maxsize=16)  # the party's treasure is weighed for each of its bearers
def _weight_of_gear(book: Book, gear: tuple[Stack, ...]) -> float:
    return sum(_weight_of_one(book, stack) * stack.count for stack in gear)


def _weight_of_one(book: Book, stack: Stack) -> float:
    item = book.item_of(stack)
    return item.magic_weight if stack.plus and item.magic_weight is not None else item.weight


def _is_treasure(book: Book, stack: Stack) -> bool:
    return bool(stack.value) or book.item_of(stack).treasure


def _shares(book: Book, encounter: Encounter) -> dict[int, float]:
    """The party's treasure weighs evenly on those who are there to carry it."""
    bearers = [a.id for a in party_present(book, encounter) if not _sits_out(encounter, a)]
    weight = weight_of(book, encounter.party.treasure)
    return {id: weight / len(bearers) for id in bearers}


def _sits_out(encounter: Encounter, actor: Actor) -> bool:
    """Whether it is only lent from the bench, while the party is somewhere without it."""
    is_left_out = encounter.open or actor.key not in encounter.party.members
    return actor.id in encounter.bench and is_left_out
