"""Whether a fight is won or lost, as far as the channel knows."""

from bot.engine.mechanics.core.sides import (
    foes_among,
    in_play,
    is_gone,
    is_object,
    is_of_party,
    is_present,
)
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.model.book import Book
from bot.engine.model.events import Decided, Gained, Remark, Verdict
from bot.engine.model.record import events_in
from bot.engine.model.state import Actor, Encounter
from bot.engine.model.viewer import PUBLIC


def verdict_of(book: Book, encounter: Encounter) -> Verdict:
    """Won when no foe is left, lost when nobody is left to fight them, and otherwise ""."""
    verdict = _by_numbers(book, encounter)
    if verdict == "won" and _numberless(book, encounter, foes_among(PUBLIC.actors(encounter))):
        return ""
    return verdict


def _by_numbers(book: Book, encounter: Encounter) -> Verdict:
    """The verdict, if those who have no numbers and have made no attack are only objects."""
    foes = foes_among(PUBLIC.actors(encounter))
    if not foes:
        return ""
    if all(is_gone(book, foe) for foe in foes):
        has_fought = any(actor.last_target for actor in _numberless(book, encounter, foes))
        return "" if has_fought else "won"
    against = {foe.side for foe in foes}
    friends = (a for a in encounter.actors.values() if a.side not in against)
    return "" if any(_fights_on(book, actor) for actor in friends) else "lost"


def _numberless(book: Book, encounter: Encounter, beaten: list[Actor]) -> list[Actor]:
    """Those who still stand on the sides of beaten foes. Each may be a door, or a real foe."""
    sides = {foe.side for foe in beaten}
    return [a for a in PUBLIC.actors(encounter) if a.side in sides and is_present(book, a)]


def _uncounted(book: Book, encounter: Encounter, foes: list[Actor]) -> tuple[str, ...]:
    """The names of those beside the foes whom a verdict takes for objects."""
    return tuple(actor.name for actor in _numberless(book, encounter, foes) if is_object(actor))


def _fights_on(book: Book, actor: Actor) -> bool:
    """One of the party who is hidden still counts, but no other hidden actor does."""
    known = is_of_party(actor) or not actor.hidden
    return known and actor.hp != 0 and not (actor.away or is_object(actor)) and in_play(book, actor)


def declare(tx: Transaction) -> None:
    """Tells the verdict in the post of the action that brought it, with any doubt that is left."""
    events = events_in(tx.outcomes)
    same_fight = tx.encounter.open and tx.start.number == tx.encounter.number
    if not (same_fight and any(isinstance(event, Gained | Remark) for event in events)):
        return
    verdict = _by_numbers(tx.book, tx.encounter) or ("won" if _all_foes_left(tx) else "")
    moved_on = verdict == "won" and tx.encounter.expedition.counted_from == tx.seq
    if not verdict or moved_on:
        return
    doubts = _uncounted(tx.book, tx.encounter, foes_among(PUBLIC.actors(tx.start)))
    if verdict != (_by_numbers if doubts else verdict_of)(tx.book, tx.start):
        tx.emit(Decided(verdict, tx.book.rules.exploring is not None, doubts))


def _all_foes_left(tx: Transaction) -> bool:
    if len(tx.actors) >= len(tx.start.actors):
        return False
    foes = foes_among(PUBLIC.actors(tx.start))
    have_left = bool(foes) and not any(foe.id in tx.actors for foe in foes)
    return have_left and not any(a.last_target for a in _numberless(tx.book, tx.encounter, foes))
