"""What a day in the wilderness adds to a turn: the miles, the food and getting lost."""

from msgspec.structs import replace

from bot.engine.dice import parse_damage
from bot.engine.mechanics.core import counters
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.sides import party_present
from bot.engine.mechanics.core.supplies import supply_in
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.gear.ground import leave_behind
from bot.engine.mechanics.gear.holders import TREASURE
from bot.engine.mechanics.gear.transfers import transfer
from bot.engine.mechanics.places.speed import speed_for
from bot.engine.mechanics.time import expedition
from bot.engine.mechanics.treasure.bodies import leave_unsearched
from bot.engine.model.book import Book
from bot.engine.model.events import ActorRef, Ate, Strayed, ref
from bot.engine.model.exploring import Terrain, Travel
from bot.engine.model.state import Actor, Encounter
from bot.engine.parsing.typed import read_chance
from bot.engine.refusal import Refusal

TRAVEL = "travel"  # the tag of a day's march
_BED_REST = "bed rest"  # the tag of a condition whose time does not run on the march
_STONE = "petrification"  # the tag of a condition whose bearer needs no food
Paces = list[tuple[int, Actor]]


def paces(book: Book, encounter: Encounter, tag: str = TRAVEL) -> Paces:
    """The speed of each who travels, the slowest first. Those with 0 are carried."""
    party = party_present(book, encounter)
    found = [(speed_for(book, encounter, actor, tag), actor) for actor in party]
    return sorted(found, key=lambda each: each[0])


def slowest(paces: Paces) -> ActorRef | None:
    """The one who holds the others back, if anyone alone does."""
    walkers = [each for each in paces if each[0]]
    return ref(walkers[0][1]) if len(walkers) > 1 and walkers[0][0] < walkers[1][0] else None


def carried(paces: Paces) -> tuple[ActorRef, ...]:
    return tuple(ref(actor) for speed, actor in paces if not speed)


def need_a_walker(book: Book, encounter: Encounter, tag: str = TRAVEL) -> None:
    speeds = [speed for speed, _ in paces(book, encounter, tag)]
    if speeds and not any(speeds):
        raise Refusal("Nobody of the party can walk. Lighten its load, or wait with /rest.")


def days_speed(book: Book, encounter: Encounter, rounds: int) -> int:
    """The slowest walker's speed for a day of `rounds`, ignoring conditions that end by midday."""
    midday = encounter.round + rounds // 2
    speeds = []
    for actor in party_present(book, encounter):
        lasting = tuple(each for each in actor.conditions if not 0 < each.ends < midday)
        speeds.append(speed_for(book, encounter, replace(actor, conditions=lasting), TRAVEL))
    return min(filter(None, speeds), default=0) if speeds else book.system.speed


def put_off_bed_rest(tx: Transaction, rounds: int) -> None:
    """Adds rounds of marching to the conditions that only a rest wears off."""
    for actor in party_present(tx.book, tx.encounter):
        actives = tuple(
            expedition.shifted(each, rounds) if _BED_REST in tx.book.rule_of(each).tags else each
            for each in actor.conditions
        )
        if actives != actor.conditions:
            tx.update_actor(actor.id, conditions=actives)


def march(tx: Transaction, rules: Travel, terrain: Terrain, speed: int) -> None:
    """Covers a day's miles at this speed."""
    miles = speed * rules.miles * terrain.pace // (rules.miles_at_speed * 100)
    expedition.note(tx, miles=tx.encounter.expedition.miles + miles)
    leave_unsearched(tx)
    leave_behind(tx)


def eat(tx: Transaction, rules: Travel, foraging: bool) -> None:
    """Feeds each who keeps count of food: foraged, their own, a friend's, or the treasure's."""
    name, found = tx.book.counter(rules.ration), _forage(tx, rules) if foraging else 0
    party = party_present(tx.book, tx.encounter)
    stock = counters.counts_among(tx.book, party, name)
    hungry, before = [], dict(stock)
    eaters = [id for id in stock if _STONE not in profile(tx.book, tx.actors[id]).traits]
    # What is found goes to those who have least, and those who have food eat before they share.
    for id in reversed(sorted(eaters, key=before.__getitem__)[found:]):
        giver = id if stock[id] else max(stock, key=stock.__getitem__)
        if stock[giver]:
            stock[giver] -= 1
        elif meal := supply_in(tx.book, tx.encounter.party.treasure, name, 1):
            transfer(tx, meal, TREASURE, None)
        else:
            hungry.append(ref(tx.actors[id]))
    # One line tells the whole party's food, in place of a line for each count.
    told = tx.take_outcomes()
    for id, left in stock.items():
        if left < before[id]:
            counters.spend(tx, id, name, before[id] - left)
    tx.take_outcomes()
    tx.outcomes = told
    if stock or found:
        shared = supply_in(tx.book, tx.encounter.party.treasure, name).gear
        left_in_all = sum(stock.values()) + sum(s.count for s in shared) if stock else None
        tx.emit(Ate(name, found, left_in_all, tuple(sorted(hungry, key=lambda who: who.id))))


def _forage(tx: Transaction, rules: Travel) -> int:
    """How many the party finds food for."""
    chance = read_chance(rules.forage_chance) if rules.forage_chance else None
    if not chance or tx.roll(chance[1]) > chance[0]:
        return 0
    return max(0, parse_damage(rules.forage).roll(tx).total)


def check_direction(tx: Transaction, terrain: Terrain, day: int) -> bool:
    """Rolls in secret whether the party gets lost, and says whether it does."""
    if not (terrain.lost and (chance := read_chance(terrain.lost))):
        return False
    face = tx.roll(chance[1])
    tx.emit(Strayed(day, terrain.lost, face, face <= chance[0]))
    return face <= chance[0]
