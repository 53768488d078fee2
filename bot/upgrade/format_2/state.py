"""Format 2's encounter, which held copies of characters in four places, as one with a bench."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from msgspec import field, json
from msgspec.structs import replace

from bot.engine.actions.core.homes import new_key
from bot.engine.books.loader import open_book
from bot.engine.mechanics.characters.resets import after_encounter
from bot.engine.mechanics.core.sides import is_of_party
from bot.engine.mechanics.encounters.casualties import is_defeated_foe, witnesses
from bot.engine.mechanics.homes import bench
from bot.engine.mechanics.homes.bench import game_of, terms
from bot.engine.mechanics.homes.conditions import detached
from bot.engine.model.patch import Patch, patched
from bot.engine.model.state import Actor, Benched, Encounter, Expedition, State
from bot.engine.text import fold
from bot.upgrade.format_2.books import Editions, editions_of, editions_of_game
from bot.upgrade.format_2.copies import holds_more
from bot.upgrade.format_2.marks import OldActor, unmarked
from bot.upgrade.format_2.renewal import renewed_actor

# Actors are read with their marks, and are put back without them as they are renewed.
if TYPE_CHECKING:
    MarkedActor = Actor
else:
    MarkedActor = OldActor

Identity = tuple[int, str, str]  # a character's seat, its folded name and its game


class LossesTold(State, frozen=True):
    """A note of a side's losses in a round, which nothing uses any more."""

    side: str
    time: int
    post: int


class Absent(State, frozen=True):
    """A player's character from before the last party. Its conditions carry their rules."""

    actor: MarkedActor
    game: str
    round_seconds: int = 0


class OldEncounter(Encounter, frozen=True):
    """An encounter, with the fields that only format 2 had."""

    actors: dict[int, MarkedActor] = field(default_factory=dict)
    losses_told: tuple[LossesTold, ...] = ()
    departed: tuple[MarkedActor, ...] = ()  # taken out of it. Their conditions count from round 1
    last_party: "OldEncounter | None" = None  # the latest before it with characters, as that ended
    absent: tuple[Absent, ...] = ()

    def patched(self, patches: Iterable[Patch]) -> "OldEncounter":
        return patched(self, patches, OldActor(""))


def encounter_in(state: bytes) -> OldEncounter:
    """A whole stored state."""
    return json.decode(state, type=OldEncounter)


def identity(actor: Actor, game: str = "") -> Identity:
    return actor.seat, fold(actor.name), game or terms(actor).game


class StateConverter:
    """Converts any state of one channel. A character has the same key and id in all of them.

    `last_id` is the highest that the channel has used. `superseded` maps the key of a character
    of whom another channel has a later copy to that copy's key.
    """

    def __init__(self, channel: int, last_id: int, latest: OldEncounter) -> None:
        self._channel, self.last_id = channel, last_id
        self._ids: dict[tuple[Identity, int], int] = {}
        self.superseded: dict[str, str] = {}
        self._saves: list[Actor] = []
        self._last_renewed: dict[tuple[Editions, int], tuple[Actor, Actor]] = {}
        self._replaced = set(self._replaced_in(self._renewed(latest))) if latest.book else set()

    def _replaced_in(self, old: OldEncounter) -> Iterator[tuple[Identity, int]]:
        """Those whose name a new character has taken here, and who have more than it does."""
        book = open_book(old.book)
        bearers = {identity(a, game_of(book)): a for a in old.actors.values() if is_of_party(a)}
        for actor in chain.from_iterable(self._copies(old)):
            bearer = bearers.setdefault(identity(actor), actor)
            if actor.joined != bearer.joined and holds_more(book, actor, bearer):
                yield identity(actor), actor.joined

    def merge_save(self, save: Actor, heir: Actor) -> None:
        """Seats the save on the bench of each state without its heir, so no undo loses both."""
        self.last_id += 1
        self._saves.append(replace(save, id=self.last_id, key=heir.key, seat=heir.seat))

    def convert(self, old: OldEncounter) -> Encounter:
        now = self._with_bench(old)
        here = {actor.key for actor in chain(now.actors.values(), now.bench.values())}
        waiting = {save.id: save for save in self._saves if save.key not in here}
        return replace(now, bench=now.bench | waiting)

    def _with_bench(self, old: OldEncounter) -> Encounter:
        old = self._renewed(old)
        now = self._with_keys(old)
        if not old.book:
            return now
        if old.last_party:
            party = self._with_keys(old.last_party)
            players = {id: actor for id, actor in party.actors.items() if actor.character}
            ended = bench.ended(replace(party, actors=players, open=True))
            now = replace(now, party=ended.party, outing=ended.outing)
        if old.open:
            now = owed_to_those_here(now)
        else:
            now = bench.ended(replace(_with_nothing_owed(now), open=True))
        # A superseded copy has no key, so it lives on only if its fight is reopened.
        gone = set(self.superseded.values())
        actors = {id: replace(a, key="") if a.key in gone else a for id, a in now.actors.items()}
        copies = self._latest_copies(old)
        benched = {actor.id: actor for actor in copies if actor.key not in gone}
        return replace(now, actors=actors, bench=benched)

    def _renewed(self, old: OldEncounter) -> OldEncounter:
        """The encounter on today's book, with each of its copies of an actor renewed."""
        if not old.book:
            return old
        books = editions_of(old.book)
        actors = {id: self._renewed_actor(books, actor) for id, actor in old.actors.items()}
        return replace(
            old,
            book=books.packed,
            actors=tired_alike(actors, old.expedition),
            departed=tuple(self._renewed_actor(books, actor) for actor in old.departed),
            last_party=old.last_party and self._renewed(old.last_party),
            absent=tuple(
                replace(each, actor=self._renewed_actor(editions_of_game(each.game), each.actor))
                for each in old.absent
            ),
        )

    def _renewed_actor(self, books: Editions, actor: Actor) -> Actor:
        """Most actors are the same from one record to the next, so the last answer is kept."""
        last = self._last_renewed.get(key := (books, actor.id))
        if not last or last[0] is not actor:
            last = self._last_renewed[key] = actor, renewed_actor(books, unmarked(actor))
        return last[1]

    def _who(self, actor: Actor, game: str = "") -> tuple[object, ...]:
        """What makes copies in this channel the same character."""
        who = identity(actor, game)
        return (*who, actor.joined) if (who, actor.joined) in self._replaced else who

    def _key(self, actor: Actor, game: str = "") -> str:
        own = new_key(self._channel, *self._who(actor, game))
        return self.superseded.get(own, own)

    def _with_keys(self, old: OldEncounter) -> Encounter:
        fields = {name: getattr(old, name) for name in Encounter.__struct_fields__}
        if old.book:
            game = game_of(open_book(old.book))
            fields["actors"] = {
                id: replace(actor, key=self._key(actor, game)) if is_of_party(actor) else actor
                for id, actor in old.actors.items()
            }
        return Encounter(**fields)

    def _latest_copies(self, old: OldEncounter) -> Iterator[Actor]:
        """Of those who are not among the actors, the copy that each left last."""
        game = game_of(open_book(old.book))
        present = [actor for actor in old.actors.values() if is_of_party(actor)]
        seen: set[object] = {self._who(actor, game) for actor in present}
        seen |= {(actor.joined, game) for actor in present if actor.joined}
        for copies in self._copies(old):
            for actor in copies:
                if self._who(actor) not in seen and (actor.joined, terms(actor).game) not in seen:
                    seen.add(self._who(actor))
                    yield replace(actor, key=self._key(actor))
            seen |= {(actor.joined, terms(actor).game) for actor in copies if actor.joined}

    def _copies(self, old: OldEncounter) -> Iterator[list[Actor]]:
        """The copies in each place, the latest first, as benched actors."""
        yield _departed(old)
        if party := old.last_party:
            book = open_book(party.book)
            stayed = [bench.benched(book, party, a) for a in party.actors.values() if a.character]
            for actors in (stayed, _departed(party)):
                yield self._renumbered([bench.rested(book, actor) for actor in actors])
        seconds = open_book(old.book).system.seconds["round"]
        for absent in reversed(old.absent):
            # Its encounter is not known, and 1 is below the number of any other.
            own = Benched(absent.game, absent.game, absent.round_seconds or seconds, 1)
            yield self._renumbered([replace(after_encounter(absent.actor), benched=own)])

    def _renumbered(self, actors: list[Actor]) -> list[Actor]:
        """Format 2 used ids again in each encounter, so these get ones that it never used."""
        ids = {}
        for actor in actors:
            who = identity(actor), actor.joined
            if who not in self._ids:
                self.last_id = self._ids[who] = self.last_id + 1
            ids[actor.id] = self._ids[who]
        return list(bench.under_ids(actors, ids).values())


def owed_to_those_here(running: Encounter) -> Encounter:
    """Owes the experience for beaten foes to those here now, as format 2 kept no witnesses."""
    book = open_book(running.book)
    here = witnesses(book, running.actors.values())
    foes = {id: a for id, a in running.actors.items() if a.sheet.xp and is_defeated_foe(book, a)}
    actors = running.actors | {id: replace(foe, owed=here) for id, foe in foes.items()}
    casualties = tuple(replace(each, owed=here) if each.xp else each for each in running.casualties)
    return replace(running, actors=actors, casualties=casualties)


def tired_alike(actors: dict[int, Actor], expedition: Expedition) -> dict[int, Actor]:
    """Gives each of the party the turns since a rest, which format 2 counted for the channel."""
    if not (turns := expedition.unrested):
        return actors
    return {id: replace(a, unrested=turns) if is_of_party(a) else a for id, a in actors.items()}


def _with_nothing_owed(ended: Encounter) -> Encounter:
    """Owes no experience for an ended encounter, as the table took that from its recap."""
    actors = {id: replace(a, owed=()) if a.sheet.xp else a for id, a in ended.actors.items()}
    casualties = tuple(replace(each, owed=()) if each.xp else each for each in ended.casualties)
    return replace(ended, actors=actors, casualties=casualties)


def _departed(old: OldEncounter) -> list[Actor]:
    book = open_book(old.book)
    own = bench.terms_of(book, old.number)
    return [replace(detached(book, Encounter(), a), benched=own) for a in reversed(old.departed)]
