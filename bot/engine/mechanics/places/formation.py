"""Gives actors their places: the party in its ranks, and monsters at a distance from it."""

from collections.abc import Collection, Iterable
from math import inf

from bot.engine.mechanics.core.sides import (
    has_yielded,
    in_play,
    is_fighting,
    is_object,
    is_of_party,
    is_present,
)
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.places.distance import in_yards
from bot.engine.mechanics.places.leeway import can_fight, facing, way_to
from bot.engine.model.book import Book
from bot.engine.model.events import Stationed, ref
from bot.engine.model.state import Actor


def marching_order(book: Book, actors: Iterable[Actor]) -> list[list[Actor]]:
    """Those of the party who are present, in their ranks from the front. With no order, one rank.

    Whoever has joined since the order was given walks in the last rank.
    """
    party = [a for a in actors if is_of_party(a) and is_present(book, a)]
    last = max((actor.rank for actor in party), default=0)
    ranks: dict[int, list[Actor]] = {}
    for actor in party:
        ranks.setdefault(actor.rank or last, []).append(actor)
    return [ranks[rank] for rank in sorted(ranks)]


def has_places(actors: Iterable[Actor]) -> bool:
    """Whether places count among these actors. A party with no order, together at 0, has none."""
    return any(a.place is not None and (a.place or a.rank or not is_of_party(a)) for a in actors)


def is_under_way(tx: Transaction) -> bool:
    """Whether the party faces an enemy, and someone has done something about it."""
    seen = [actor for actor in tx.actors.values() if not actor.hidden]
    begun = tx.encounter.round > 1 or any(a.spent and a.spent.counts for a in seen)
    return begun and any(not is_of_party(a) and can_fight(tx.book, a) for a in seen)


def _party_ends(tx: Transaction, besides: Collection[int] = ()) -> tuple[int, int] | None:
    """The places of the party's hindmost and foremost who are in sight, if any has one."""
    places = [
        actor.place
        for actor in tx.actors.values()
        if actor.place is not None and is_of_party(actor) and not actor.hidden
        if actor.id not in besides and is_present(tx.book, actor)
    ]
    return (min(places), max(places)) if places else None


def form_up(tx: Transaction) -> None:
    """Stands the party in its ranks, with the front rank where its foremost is.

    If that begins the places, the monsters who are here stand next to the front rank.
    """
    begins = not any(actor.place for actor in tx.actors.values() if not actor.hidden)
    _stand_in_ranks(tx, (_party_ends(tx) or (0, 0))[1])
    if begins:
        _face_the_front(tx, [a for a in tx.actors.values() if not is_of_party(a)])


def _stand_in_ranks(tx: Transaction, place: int) -> None:
    ranks = marching_order(tx.book, tx.actors.values())
    if ranks:
        party = (a for a in tx.actors.values() if is_of_party(a) and not a.away)
        ranks[-1] += [prisoner for prisoner in party if has_yielded(tx.book, prisoner)]
    for rank in ranks:
        for actor in rank:
            tx.update_actor(actor.id, place=place)
        if not all(actor.hidden for actor in rank):
            place -= tx.book.system.rank_gap


def _face_the_front(tx: Transaction, actors: Iterable[Actor]) -> None:
    if ends := _party_ends(tx):
        for actor in actors:
            if actor.place is None and not is_object(actor):
                tx.update_actor(actor.id, place=ends[1] + tx.book.system.reach)


def has_ranks_or_places(tx: Transaction) -> bool:
    """Whether the table plays with places at present."""
    return any(a.rank or (a.place is not None and not a.hidden) for a in tx.actors.values())


def place_newcomers(tx: Transaction, ids: Collection[int]) -> None:
    """One of the party takes its rank, or in a fight the rear. Monsters face a marching order."""
    if not has_ranks_or_places(tx):
        return
    newcomers = [tx.actors[id] for id in ids]
    members = [actor for actor in newcomers if is_of_party(actor) and actor.place is None]
    if any(actor.rank for actor in members) and not is_under_way(tx):
        form_up(tx)
    elif ends := _party_ends(tx):
        for actor in members:
            tx.update_actor(actor.id, place=_rear(tx, ends[0]))
    if any(actor.rank for actor in tx.actors.values()):
        _face_the_front(tx, [tx.actors[a.id] for a in newcomers if not is_of_party(a)])


def place_the_risen(tx: Transaction) -> None:
    """One who is back in play, after the party has formed up without it, comes as a newcomer."""
    was, now = tx.start, tx.encounter
    if not now.open or (was.number, was.book) != (now.number, now.book):
        return
    unplaced = (a for a in tx.with_changed_conditions() if a.place is None)
    back = (a for a in unplaced if not in_play(tx.book, was.actors[a.id]))
    risen = [a.id for a in back if is_present(tx.book, a)]
    if risen and _party_ends(tx):
        place_newcomers(tx, risen)


def _rear(tx: Transaction, hindmost: int) -> int:
    """The place of the party's hindmost, or a rank behind if that is in the melee at the front."""
    seen = (a for a in tx.actors.values() if not (a.hidden or is_of_party(a)))
    gaps = (a.place - hindmost for a in seen if a.place is not None and can_fight(tx.book, a))
    is_in_melee = 0 < min(gaps, default=0) <= tx.book.system.reach and is_under_way(tx)
    return hindmost - tx.book.system.rank_gap * is_in_melee


def regroup(tx: Transaction) -> None:
    """After a fight the party is back in its order, from 0. With no order, its places end."""
    if all(actor.place is None for actor in tx.actors.values() if not actor.hidden):
        return
    front = (_party_ends(tx) or (0, 0))[1]
    for actor in [each for each in tx.actors.values() if each.place is not None]:
        stays = not is_of_party(actor) and (can_fight(tx.book, actor) or is_object(actor))
        tx.update_actor(actor.id, place=(actor.place or 0) - front if stays else None)
    if has_ranks_or_places(tx):
        _stand_in_ranks(tx, 0)


def place_at_distance(tx: Transaction, ids: Iterable[int], feet: int) -> None:
    """Puts actors so far ahead of the party's foremost or, below 0, behind its hindmost."""
    placed = dict.fromkeys(ids)
    _gather_party(tx, placed)
    hindmost, foremost = _party_ends(tx, placed) or (0, 0)
    for id in placed:
        actor = tx.update_actor(id, place=feet + (hindmost if feet < 0 else foremost))
        tx.emit(Stationed(ref(actor), feet, yards=in_yards(tx.book, tx.encounter)))


def place_next_to(tx: Transaction, ids: Iterable[int], id: int) -> None:
    """Puts friends at an actor's own place, and enemies in reach of it."""
    placed = dict.fromkeys(ids)
    _gather_party(tx, placed)
    other = tx.actors[id]
    if other.place is None:
        ends = _party_ends(tx, placed) or (0, 0)
        other = tx.update_actor(id, place=ends[1] + tx.book.system.reach)
    friends = [
        actor.place
        for actor in tx.actors.values()
        if actor.side == other.side and actor.place is not None and not actor.hidden
        if is_fighting(tx.book, actor)
    ]
    for each in placed:
        actor = tx.update_actor(each, place=_beside(tx.book, tx.actors[each], other, friends))
        tx.emit(Stationed(ref(actor), 0, ref(other)))


def _beside(book: Book, actor: Actor, other: Actor, friends: Collection[int]) -> int:
    """An enemy stands on whichever side of the other is free of its friends, or else among them."""
    place = other.place or 0
    if actor.side == other.side:
        return place
    coming_from = way_to(place, place if actor.place is None else actor.place) or facing(other)
    free = {1: max(friends, default=-inf) <= place, -1: min(friends, default=inf) >= place}
    way = next((way for way in (coming_from, -coming_from) if free[way]), 0)
    return place + way * book.system.reach


def _gather_party(tx: Transaction, besides: Collection[int]) -> None:
    """Gives the party its places, if none of it has one.

    It takes none for the hidden alone, since moves and areas would appear with no cause.
    """
    party = [a for a in tx.actors.values() if is_of_party(a) and a.id not in besides]
    would_show = all(tx.actors[id].hidden for id in besides)
    if not would_show and all(actor.place is None for actor in party):
        _stand_in_ranks(tx, 0)


def come_into_sight(tx: Transaction, id: int) -> None:
    """An actor that was hidden at a distance now gives the party its places too."""
    if tx.actors[id].place is not None and not is_of_party(tx.actors[id]):
        _gather_party(tx, [id])


def unplace(tx: Transaction, ids: Iterable[int]) -> None:
    """Puts actors nowhere in particular, and so in reach of everyone."""
    for id in ids:
        tx.emit(Stationed(ref(tx.update_actor(id, place=None)), None))


def break_ranks(tx: Transaction) -> None:
    """The party has no order now. Its places end, unless others have theirs."""
    others = (a for a in tx.actors.values() if not is_of_party(a) and a.place is not None)
    if not any(not actor.hidden and is_fighting(tx.book, actor) for actor in others):
        regroup(tx)
