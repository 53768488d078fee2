"""Adds what is found to the party's treasure."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics.core.levels import level_of
from bot.engine.mechanics.core.sides import in_play, party_present
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.gear.holders import TREASURE
from bot.engine.mechanics.gear.load import loads_of
from bot.engine.mechanics.gear.transfers import transfer
from bot.engine.mechanics.places.speed import changed_speed, speed_reasons
from bot.engine.mechanics.treasure.hoards import roll_finds, with_charges
from bot.engine.mechanics.treasure.looks import hidden, true_name
from bot.engine.mechanics.treasure.worth import riches, treasure_texts, undivided_text, worth
from bot.engine.model.events import ActorRef, Appraised, Looted, ref
from bot.engine.model.holdings import Holding
from bot.engine.model.treasure import Find
from bot.engine.parsing.gear.money import counted_out
from bot.engine.parsing.treasure.loot import Loot
from bot.engine.text import fold


def add_loot(tx: Transaction, loot: Loot) -> None:
    """Rolls what was left to the dice, and adds it all to the party's treasure."""
    listed = with_charges(tx.book, tx, loot.things)
    add_found(tx, rolled(tx, loot.finds, listed), notes=loot.doubts)


def rolled(tx: Transaction, finds: Sequence[Find], listed: Holding | None = None) -> Holding:
    """These finds and things, with magic under its look. Tables go by the party's mean level."""
    levels = [level_of(a) for a in tx.actors.values() if a.character and in_play(tx.book, a)]
    found = roll_finds(tx.book, tx, finds, int(fmean(levels or [1])))
    return hidden(tx, listed + found if listed else found)


def add_found(
    tx: Transaction,
    things: Holding,
    bodies: Sequence[str] = (),
    notes: Sequence[str] = (),
    regained: Holding | None = None,
) -> None:
    """Adds things, so that dividing them gives experience for all but those `regained`."""
    transfer(tx, things, None, TREASURE)
    count_as_found(tx, riches(tx.book, things) - (regained or Holding()))
    announce(tx, things, bodies)
    truths = tuple((stack.look, true_name(tx.book, stack)) for stack in things.gear if stack.look)
    magic = (stack for stack in things.gear if stack.look and not stack.weapon)
    if inert := [stack.name for stack in magic if fold(stack.name) not in tx.book.items]:
        notes = (*notes, f"not in the book, so only you can make it act: {', '.join(inert)}")
    if truths or notes:
        tx.emit(Appraised(truths, tuple(notes)))


def count_as_found(tx: Transaction, things: Holding) -> None:
    """The next division gives the experience of these, whoever has them by then."""
    party = tx.encounter.party
    found = party.found + things
    if len(found.gear) > limits.STACKS:  # at a table that takes its finds and never divides
        found = Holding(coins=counted_out(tx.book, worth(tx.book, found)))
    tx.update_encounter(party=replace(party, found=found))


def announce(tx: Transaction, things: Holding, bodies: Sequence[str]) -> None:
    """Tells what has just been added to the party's treasure."""
    total = undivided_text(tx.book, tx.encounter)
    texts = tuple(treasure_texts(tx.book, things))
    has_looks = any(stack.look for stack in things.gear)
    tx.emit(Looted(texts, tuple(bodies), total, has_looks, tuple(_slowed(tx))))


def _slowed(tx: Transaction) -> Iterator[tuple[ActorRef, int]]:
    """Those whom this action has made slower, each with its new speed."""
    book, there = tx.book, party_present(tx.book, tx.encounter)
    party = [actor for actor in there if actor.sheet.speed is None and actor.id in tx.start.actors]
    before = loads_of(book, tx.start, (tx.start.actors[actor.id] for actor in party))
    for id, load in loads_of(book, tx.encounter, party).items():
        usual = before[id].speed if id in before else book.system.speed
        reasons = speed_reasons(book, tx.actors[id])
        if (speed := changed_speed(load.speed, reasons)) < changed_speed(usual, reasons):
            yield ref(tx.actors[id]), speed
