"""Notes who was there as a foe was beaten, and offers to loot the fallen."""

from bot.engine.mechanics.characters.falls import has_fallen, note_fall
from bot.engine.mechanics.core.sides import foes_among, in_play, is_of_party
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.encounters.casualties import is_beaten, is_body, witnesses
from bot.engine.mechanics.gear.holders import carried
from bot.engine.mechanics.treasure.bodies import unsearched_foes
from bot.engine.model.events import Lootable, Warned, ref
from bot.engine.model.state import Actor
from bot.engine.model.viewer import PUBLIC
from bot.engine.parsing.treasure.monster_treasure import has_treasure
from bot.engine.refusal import listed

# Experience is posted, so it would give a hidden foe away. Only the referee reads this.
_UNSEEN = "A hidden foe gives no experience: {}. /actor edit with hidden:False makes it count."


def note_defeats(tx: Transaction) -> None:
    """Follows every action, and looks only at those whose conditions it changed."""
    before, touched = tx.start.actors, tx.with_changed_conditions()
    if tx.start.number != tx.encounter.number or not touched:
        return
    for actor in filter(is_of_party, touched):
        note_defeat_of_member(tx, before[actor.id], actor)
    foes = [a for a in touched if not is_of_party(a) and is_beaten(tx.book, a)]
    if newly := [a for a in foes if not is_beaten(tx.book, before[a.id])]:
        there = witnesses(tx.book, tx.actors.values())
        # One whose experience has been given is worth no more for being beaten again.
        worthy = [foe for foe in newly if foe.sheet.xp and foe.owed != ()]
        for foe in worthy:
            tx.update_actor(foe.id, owed=there)
        if unseen := [foe.name for foe in worthy if foe.hidden]:
            tx.emit(Warned(_UNSEEN.format(listed(unseen, most=4)), seat=0))
    any_fell = any(has_fallen(tx.book, before[a.id], a) for a in foes)
    if (newly or any_fell) and _is_time_to_loot(tx):
        tx.emit(Lootable())


def note_defeat_of_member(tx: Transaction, was: Actor, now: Actor) -> None:
    """Offers what follows if one of the party has just dropped or died."""
    if has_fallen(tx.book, was, now):
        note_fall(tx, now)
        if carried(now) and (in_play(tx.book, now) or is_body(tx.book, now)):
            tx.emit(Lootable(ref(now)))


def offer_bodies(tx: Transaction) -> None:
    """Offers once more to loot those of the party who lie dead with things on them."""
    for actor in filter(is_of_party, tx.actors.values()):
        if carried(actor) and is_body(tx.book, actor):
            tx.emit(Lootable(ref(actor)))


def _is_time_to_loot(tx: Transaction) -> bool:
    """Whether all are beaten and some had something, at a table that keeps gear or treasure."""
    seen = PUBLIC.actors(tx.encounter)
    if not (tx.encounter.party.treasure or any(map(carried, seen))):
        return False
    all_beaten = all(is_beaten(tx.book, foe) for foe in foes_among(seen))
    return all_beaten and any(
        has_treasure(foe.sheet.treasure) or carried(foe) for foe in unsearched_foes(tx)
    )
