"""A side's first death, and the loss of half of it, which set off abilities such as morale."""

from collections.abc import Mapping, Sequence
from typing import Literal

from bot.engine.mechanics.actors.wounds import is_dead
from bot.engine.mechanics.core.filters import fits
from bot.engine.mechanics.core.levels import level_of
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.sides import is_of_party
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.encounters.casualties import is_beaten, is_captive, is_unpaid
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.model.book import Book
from bot.engine.model.plans import Triggered
from bot.engine.model.state import Actor


def count_losses(tx: Transaction) -> None:
    """Triggers "losses" for each side that this action brought to a first death or to half."""
    same_fight = (tx.start.number, tx.start.book) == (tx.encounter.number, tx.encounter.book)
    if same_fight:
        if tx.book.system.waves:
            _tell_waves_apart(tx, tx.start.actors)
        for plan in _plans(tx, tx.start.actors):
            resolve(tx, plan)


def _tell_waves_apart(tx: Transaction, before: Mapping[int, Actor]) -> None:
    """When foes join a side that is all beaten, marks the beaten as an earlier wave.

    The side's losses are then counted without them, but for any that gets up again.
    """
    changed = [actor for actor in tx.changed_actors() if not is_of_party(actor)]
    came = (a for a in changed if not (a.id in before and _counts_for(a.side, before[a.id])))
    for side in {actor.side for actor in came if _counts_for(actor.side, actor)}:
        were = [actor for actor in before.values() if _counts_for(side, actor)]
        if all(is_beaten(tx.book, actor) for actor in were):
            for actor in (tx.actors[each.id] for each in were if each.id in tx.actors):
                tx.update_actor(actor.id, earlier_wave=True)
    for actor in tx.changed_actors():
        if actor.earlier_wave and not is_beaten(tx.book, actor):
            tx.update_actor(actor.id, earlier_wave=False)


def _counts_for(side: str, actor: Actor) -> bool:
    """Whether the actor is among those from whom the side's losses are counted.

    The hidden are not, since the moment of a morale check would give their number away.
    """
    is_here = not (actor.hidden or actor.away or actor.earlier_wave)
    return actor.side == side and actor.hp is not None and is_here


def _sides_that_changed(tx: Transaction, before: Mapping[int, Actor]) -> list[str]:
    """Those on which someone has been beaten, has died or has risen."""
    touched = tx.with_changed_conditions()
    return sorted({a.side for a in touched if _fate(tx.book, a) != _fate(tx.book, before[a.id])})


def _fate(book: Book, actor: Actor) -> Literal["fighting", "beaten", "killed"]:
    if not is_beaten(book, actor):
        return "fighting"
    return "killed" if is_dead(book, actor) else "beaten"


def _plans(tx: Transaction, before: Mapping[int, Actor]) -> list[Triggered]:
    """The "losses" trigger of each side that has passed a mark since `before`."""
    plans = []
    for side in _sides_that_changed(tx, before):
        members = [actor for actor in tx.actors.values() if _counts_for(side, actor)]
        were = [before.get(actor.id, actor) for actor in members]
        passed = _marks(tx.book, members) - _marks(tx.book, were)
        if passed and (leader := _leader(tx.book, members)):
            tags = tuple(sorted(passed))
            plans.append(Triggered(leader.id, "losses", tx.encounter.round, tags=tags))
    return plans


def _marks(book: Book, members: list[Actor]) -> set[str]:
    """The marks that a side has passed: its first death, and half of it beaten."""
    fates = [_fate(book, actor) for actor in members]
    marks = {"first death": "killed" in fates, "half": 2 * fates.count("fighting") <= len(fates)}
    return {mark for mark, passed in marks.items() if passed}


def seniority(book: Book, actor: Actor) -> tuple[bool, int]:
    """Sorts first the one who rolls for a side: the highest in level that is still fighting."""
    return is_beaten(book, actor), -level_of(actor)


def speakers(book: Book, actors: Sequence[Actor]) -> list[Actor]:
    """Those who can roll for their side. A mule or a captive does not speak for characters."""
    led = {actor.side for actor in actors if actor.character}
    in_tow = (a for a in actors if a.side in led and not a.character)
    silent = {a.id for a in in_tow if is_unpaid(book, a) or is_captive(a)}
    return [actor for actor in actors if actor.id not in silent]


def _leader(book: Book, members: list[Actor]) -> Actor | None:
    """The highest-level member still fighting that has an ability for its side's losses."""
    for actor in sorted(speakers(book, members), key=lambda each: seniority(book, each)):
        minding = (each for each in profile(book, actor).abilities if each.when == "losses")
        if not is_beaten(book, actor) and any(fits(book, each.user, actor) for each in minding):
            return actor
    return None
