"""The bench: the characters and retainers who live in a channel, and are not in its encounter.

An ended encounter keeps its actors until something else happens to one of the party. Only then is
it cleared, so ending it copies nothing, and it can still be exported or reopened.
"""

from collections.abc import Iterable, Mapping, Set

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.books.loader import open_book
from bot.engine.mechanics.characters.resets import after_encounter
from bot.engine.mechanics.core.sides import in_play, is_of_party, is_retainer
from bot.engine.mechanics.encounters.casualties import (
    can_be_searched,
    with_casualties,
    with_remains,
)
from bot.engine.mechanics.homes.conditions import (
    among,
    attached,
    detached,
    lives_on,
    regrouped,
    renumbered,
)
from bot.engine.mechanics.time.expedition import rounds_passed
from bot.engine.model.book import Book
from bot.engine.model.state import Actor, Benched, Encounter, Outing
from bot.engine.text import fold


def game_of(book: Book) -> str:
    """What a book's numbers are for. House rules are the same game as the book that they extend."""
    return book.rules.catalogue or fold(book.name)


def terms_of(book: Book, encounter: int = 0) -> Benched:
    """The note on a benched actor whose numbers and durations are this book's."""
    return Benched(game_of(book), book.name, book.system.seconds["round"], encounter)


def terms(actor: Actor) -> Benched:
    """The `benched` field of an actor for whom it is known to be set."""
    assert actor.benched
    return actor.benched


def benched(book: Book, encounter: Encounter, actor: Actor) -> Actor:
    """One of the encounter's actors, as it would sit on the bench."""
    return replace(detached(book, encounter, actor), benched=terms_of(book, encounter.number))


def rested(book: Book, actor: Actor) -> Actor:
    """The actor once its fight is over."""
    return after_encounter(regrouped(book, actor))


def residents(encounter: Encounter) -> list[Actor]:
    """Everyone whose home is this channel, as they would be on the bench after the fight."""
    if not encounter.book:
        return list(encounter.bench.values())
    book = open_book(encounter.book)
    here = (benched(book, encounter, actor) for actor in _party_in(book, encounter))
    everyone = {actor.id: actor for actor in here} | encounter.bench
    return [
        rested(book, actor) if terms(actor).encounter == encounter.number else actor
        for actor in everyone.values()
    ]


def _party_in(book: Book, encounter: Encounter) -> list[Actor]:
    """Those of its actors who outlast it: the party, but for dead retainers who carry nothing."""
    party = (actor for actor in encounter.actors.values() if actor.key and is_of_party(actor))
    return [
        a for a in party if a.character or a.gear or a.coins or lives_on(book, regrouped(book, a))
    ]


def members(encounter: Encounter) -> tuple[str, ...]:
    """The keys of the channel's party, as it would be if the encounter ended now.

    A character who sits out leaves the party until it next joins. A retainer waits to be brought.
    """
    earlier = encounter.party.members
    if not encounter.open:
        return earlier
    book = open_book(encounter.book)
    here = _party_in(book, encounter)
    if any(actor.character for actor in here):
        names = {fold(actor.name) for actor in here}
        absent = (actor for actor in encounter.bench.values() if actor.key in earlier)
        waiting = (actor for actor in absent if not actor.character or is_retainer(book, actor))
        earlier = tuple(actor.key for actor in waiting if fold(actor.name) not in names)
    return tuple(dict.fromkeys((*(actor.key for actor in here), *earlier)))[: limits.ACTORS]


def latest_outing(encounter: Encounter) -> Outing | None:
    """How far the party had got in its latest encounter, if this one ended now."""
    if not (encounter.open and any(actor.character for actor in encounter.actors.values())):
        return encounter.outing
    so_far = replace(encounter.expedition, elapsed=rounds_passed(encounter))
    return Outing(encounter.number, so_far, open_book(encounter.book).system.seconds["round"])


def ended(encounter: Encounter) -> Encounter:
    """The encounter closed, with a note of who its party was."""
    party = replace(encounter.party, members=members(encounter))
    return replace(encounter, open=False, party=party, outing=latest_outing(encounter))


def cleared(encounter: Encounter, erased_seats: Set[int] = frozenset()) -> Encounter:
    """An ended encounter with its party on the bench, and nobody else left in it.

    A character who has neither a player nor a place in the party is let go.
    """

    def stays(actor: Actor) -> bool:
        has_player = actor.seat and actor.seat not in erased_seats
        is_wanted = has_player or not (actor.character and terms(actor).encounter)
        return bool(is_wanted) or actor.key in encounter.party.members

    bench = list(filter(stays, residents(encounter)))
    foes = [actor for actor in encounter.actors.values() if not is_of_party(actor)]
    if foes:  # the beaten can still be searched
        book = open_book(encounter.book)
        bare = (replace(f, gear=(), coins={}) if can_be_searched(book, f) else f for f in foes)
        former = tuple(detached(book, encounter, foe) for foe in bare)
        encounter = replace(with_remains(book, encounter, foes), former_foes=former)
    return replace(
        encounter,
        actors={},
        bench=under_ids(bench, {actor.id: actor.id for actor in bench}),
        mode="off",
        order=(),
        turn=0,
        done=(),
        had_turn=(),
        vacated=(),
    )


def with_former_foes(encounter: Encounter) -> Encounter:
    """A cleared encounter with its foes among the actors again, and not among the casualties."""
    if not encounter.former_foes:
        return encounter
    book, actors = open_book(encounter.book), dict(encounter.actors)
    ids = {*actors, *(foe.id for foe in encounter.former_foes)}
    fallen = list(encounter.casualties)
    for foe in encounter.former_foes:
        foe = among(book, attached(book, foe, book.system.seconds["round"], encounter.round), ids)
        for own in with_casualties(book, (), [foe]):
            alike = (c for c in fallen if c.count and (c.name, c.xp) == (own.name, own.xp))
            if kind := min(alike, key=lambda c: c.searched != own.searched, default=None):
                fallen[fallen.index(kind)] = replace(kind, count=kind.count - 1)
                foe = replace(foe, searched=foe.searched or kind.searched)
        actors[foe.id] = foe
    others = tuple(kind for kind in fallen if kind.count)
    return replace(encounter, actors=dict(sorted(actors.items())), casualties=others)


def with_treasure_of(encounter: Encounter, leaving: list[Actor]) -> list[Actor]:
    """These, one of whom brings the party's treasure if a living member is among them."""
    party, keys = encounter.party, members(encounter)
    if not (party.treasure or party.found):
        return leaving
    book = open_book(encounter.book)
    able = (a for a in leaving if a.key in keys and in_play(book, a) and not a.brings)
    bearer, load = next(able, None), replace(party, members=keys, ranks={})
    return [replace(actor, brings=load) if actor is bearer else actor for actor in leaving]


def under_ids(bench: Iterable[Actor], ids: Mapping[int, int]) -> dict[int, Actor]:
    """Benched actors with new ids. Their conditions lose any link to an actor not in `ids`."""
    return {ids[actor.id]: renumbered(actor, ids) for actor in bench}
