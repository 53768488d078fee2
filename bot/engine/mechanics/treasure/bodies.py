"""What the fallen carried, and what the beaten keep in their lairs."""

from collections import Counter

from msgspec.structs import replace

from bot.engine.mechanics.actors.wounds import is_dead
from bot.engine.mechanics.core.gear_effects import is_stuck, need_rid_of
from bot.engine.mechanics.core.sides import is_of_party
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.encounters.casualties import beaten_foes, has_escaped
from bot.engine.mechanics.gear.holders import TREASURE, carried, held_by
from bot.engine.mechanics.gear.transfers import transfer
from bot.engine.mechanics.treasure.ceded import hand_on
from bot.engine.mechanics.treasure.loot import add_found, announce, count_as_found, rolled
from bot.engine.mechanics.treasure.worth import riches, worth
from bot.engine.model.book import Book
from bot.engine.model.events import GearChanged
from bot.engine.model.holdings import ON_BODIES, Holding, Spot, Stack, together
from bot.engine.model.state import Actor, Casualty
from bot.engine.model.treasure import Find
from bot.engine.parsing.entries import monsters_named
from bot.engine.parsing.treasure.monster_treasure import read_monster_treasure
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import stem

Kind = tuple[str, str]  # of monster: its name, and its treasure as printed


def unsearched_foes(tx: Transaction) -> list[Actor]:
    """The beaten foes that are still here, and have not been searched or have things again."""
    at_hand = (foe for foe in beaten_foes(tx) if not has_escaped(tx.book, foe))
    return [foe for foe in at_hand if not foe.searched or carried(foe)]


def loot_foes(tx: Transaction) -> None:
    """Takes what the beaten carried, whether they are still here or have been cleared away."""
    foes, casualties = unsearched_foes(tx), tx.encounter.casualties
    kinds = Counter((stem(foe.name), foe.sheet.treasure) for foe in foes if not foe.searched)
    for each in filter(_is_unsearched, casualties):
        kinds[each.name, each.treasure] += each.count
    remains = held_by(tx.encounter, ON_BODIES)
    if not (foes or kinds or remains):
        raise Refusal("No beaten foe is left to search. Those who ran took their things along.")
    finds, notes = _carried_by(tx, kinds)
    if unknown := [kind for kind in kinds if not _is_on_record(tx.book, kind)]:
        whose = listed((name for name, _ in unknown), most=8)
        notes.append(f"No treasure is on record for {whose}. /loot takes a list, such as 2d6 gp.")
        if len(unknown) == len(kinds) and not (remains or any(map(carried, foes))):
            raise Refusal(notes[-1])
    borne = together([*map(carried, foes), remains])
    things = together([borne, rolled(tx, finds)])
    regained = riches(tx.book, borne) - hand_on(tx, remains, ON_BODIES, None)
    for foe in foes:
        regained -= hand_on(tx, carried(foe), foe.id, None)
        tx.update_actor(foe.id, searched=True)
    _note_all_searched(tx)
    bodies = [f"{n} × {name}" if n > 1 else name for (name, _), n in kinds.items()]
    add_found(tx, things, bodies or [foe.name for foe in foes], notes, regained)


def leave_unsearched(tx: Transaction) -> None:
    """The party travels on from the foes that were cleared away, and Loot no longer finds them."""
    casualties = tx.encounter.casualties
    left = hand_on(tx, held_by(tx.encounter, ON_BODIES), ON_BODIES, Spot())
    _offset_on_the_ground(tx, left)
    purses = (c.name for c in filter(_is_unsearched, casualties) if _has_a_purse(tx.book, c))
    if whose := listed(dict.fromkeys(purses), most=4):
        tx.emit(GearChanged(None, "leaves", f"whatever {whose} carried"))
    _note_all_searched(tx)


def _offset_on_the_ground(tx: Transaction, left: Holding) -> None:
    """Keeps things that the party never found from costing it experience.

    `kept_finds` takes the worth of all that is on the ground from what was found, so this adds
    theirs to it first. It goes in as one valuable, which nothing in the party's treasure can match.
    As coins, it would be taken for coins that the party still has.
    """
    if value := worth(tx.book, left):
        count_as_found(tx, Holding((Stack("riches left on foes", 1, value=value),)))


def _has_a_purse(book: Book, casualty: Casualty) -> bool:
    finds = read_monster_treasure(book, casualty.treasure).finds
    return bool(finds["each"] or finds["group"])


def _note_all_searched(tx: Transaction) -> None:
    searched = (c if c.of_party else replace(c, searched=True) for c in tx.encounter.casualties)
    tx.update_encounter(casualties=tuple(searched))


def _is_on_record(book: Book, kind: Kind) -> bool:
    """Whether it has treasure, or the bestiary says that it has none."""
    name, printed = kind
    return bool(printed) or any(not each.treasure for each in monsters_named(book, name).values())


def _is_unsearched(casualty: Casualty) -> bool:
    return not (casualty.of_party or casualty.searched)


def _carried_by(tx: Transaction, kinds: Counter[Kind]) -> tuple[list[Find], list[str]]:
    """What to roll for so many of each kind, and what the referee should know besides."""
    # A group has one purse, however many searches it takes to go through them all.
    emptied = {(stem(a.name), a.sheet.treasure) for a in tx.actors.values() if a.searched}
    finds: list[Find] = []
    notes = []
    for (name, printed), count in kinds.items():
        has = read_monster_treasure(tx.book, printed)
        finds += has.finds["each"] * count
        finds += [] if (name, printed) in emptied else has.finds["group"]
        if has.finds["lair"]:
            notes.append(f"{name} keeps a hoard in its lair. If this is it, /loot lair rolls that.")
        if has.unread:
            notes.append(f"{name}'s treasure has {listed(map(quoted, has.unread))}, left to you.")
    return finds, notes


def lairs(tx: Transaction) -> dict[Kind, list[Find]]:
    """The hoard of each kind of foe that has one, and is here or has been beaten."""
    here = [(stem(a.name), a.sheet.treasure) for a in tx.actors.values() if not is_of_party(a)]
    kinds = dict.fromkeys((*here, *((c.name, c.treasure) for c in tx.encounter.casualties)))
    hoards = {k: read_monster_treasure(tx.book, k[1]).finds["lair"] for k in kinds if k[1]}
    return {kind: finds for kind, finds in hoards.items() if finds}


def loot_body(tx: Transaction, body: Actor) -> None:
    """Takes all that one of the party carried. It was the party's already, and earns nothing.

    A curse holds while its bearer lives.
    """
    stuck = [s for s in body.gear if is_stuck(tx.book, s) and not is_dead(tx.book, body)]
    things = carried(body) - Holding(tuple(stack.kind for stack in stuck))
    if not things:
        need_rid_of(tx.book, body, stuck)
        raise Refusal(f"{body.name} carries nothing.")
    transfer(tx, things, body.id, TREASURE)
    announce(tx, things, [body.name])
