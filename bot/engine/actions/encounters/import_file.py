"""/encounter import: an export back into an encounter. Nothing in the file is trusted."""

import zlib
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.actors import roster
from bot.engine.actions.actors.roster import read_actor_name
from bot.engine.actions.core import homes, rights
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.encounters.export_file import FORMAT, without_records
from bot.engine.actions.encounters.imported_actors import checked_actors
from bot.engine.actions.encounters.imported_gear import checked_ground, checked_holding
from bot.engine.actions.encounters.imported_party import in_place_of, originals_to_restore
from bot.engine.actions.encounters.imported_rooms import checked_rooms
from bot.engine.actions.encounters.imported_treasure import (
    checked_party,
    owed_among,
    restore_treasure,
)
from bot.engine.actions.encounters.imported_values import SLACK, check_sizes, need
from bot.engine.actions.rooms.held import remember_rooms
from bot.engine.actions.time.explore import read_wandering_chance
from bot.engine.books.checking import check
from bot.engine.books.linking import linked
from bot.engine.books.loader import book_of, open_book, pack, packed_shipped_book, shipped_books
from bot.engine.mechanics.homes.bench import benched
from bot.engine.mechanics.places.speed import speed_of, speed_reasons
from bot.engine.mechanics.time.expedition import fitted
from bot.engine.mechanics.time.tick import need_bearable_tick
from bot.engine.model.book import Book
from bot.engine.model.data import Count
from bot.engine.model.events import LogEntry, Remembered, Tally
from bot.engine.model.holdings import ON_BODIES, Holding, Pile
from bot.engine.model.rooms import Leftovers
from bot.engine.model.rules import Rules, TurnMode
from bot.engine.model.state import (
    OPEN,
    Actor,
    Casualty,
    Encounter,
    Expedition,
    Slot,
)
from bot.engine.parsing.durations import checked_period
from bot.engine.parsing.files import LARGEST, at, check_shape, checked, need_among, read_text
from bot.engine.parsing.typed import tidy
from bot.engine.refusal import Refusal, listed
from bot.engine.text import fold


class Export(Struct, frozen=True):
    """The keys of an exported file. With no `book`, it plays the shipped one that `rules` names."""

    format: int
    rules: str
    round: int
    actors: list[Actor]
    name: str = ""
    book: bytes = b""
    mode: TurnMode = "off"
    order: tuple[Slot, ...] = ()
    turn: int = 0
    done: tuple[int, ...] = ()
    had_turn: tuple[int, ...] = ()
    timer: int = 0
    log: tuple[LogEntry, ...] = ()
    recap: tuple[Tally, ...] = ()
    expedition: Expedition = Expedition()
    casualties: tuple[Casualty, ...] = ()
    width: int = 0
    ground: tuple[Pile, ...] = ()
    treasure: Holding = Holding()
    found: Holding = Holding()
    rooms: tuple[Leftovers, ...] = ()
    absent: tuple[Actor, ...] = ()
    ceded: dict[int, Holding] = msgspec.field(default_factory=dict)


class _Speed(Struct, frozen=True):
    """The key of an exported actor that is worked out, and so is no field of `Actor`."""

    speed: Count | None = None


class Import(Action, frozen=True, tag="import"):
    """Restores an encounter that `read_export` has checked, with the caller as its referee."""

    encounter: Encounter
    remembered: Remembered

    def is_secret(self) -> bool:
        return True

    def run(self, ctx: ActionContext) -> None:
        rights.need_referee_role(ctx)
        if ctx.encounter.open:
            raise Refusal("An encounter is running here. Import into a free channel or thread.")
        homes.clear(ctx)
        originals = originals_to_restore(ctx, self.encounter)
        rights.prepare_seat(ctx)  # before the file's secrets come in, which are the importer's
        file = in_place_of(ctx, self.encounter, originals)
        rooms = tuple(replace(room, post=ctx.seq) for room in self.remembered.rooms)
        ctx.emit(replace(self.remembered, rooms=rooms))
        roster.open_encounter(ctx, file, imported=True)
        restore_treasure(ctx, file.party)
        if absent := list(file.bench.values()):
            absent = absent if file.actors else homes.add_to_bench(ctx, absent)
            roster.bring_back(ctx, absent, away=True)
            who = listed((actor.name for actor in absent), most=8)
            ctx.warn(f"Away, as in the file: {who}. /actor edit with away:False puts one in play.")
        remember_rooms(ctx, [room.room for room in rooms])
        rights.take_seat(ctx)


def read_document(content: bytes) -> dict[str, Any]:
    """The JSON of an export of any format up to today's."""
    try:
        raw = msgspec.json.decode(read_text(content))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"That is not a JSON file from /encounter export: {error}.") from None
    need(
        isinstance(raw, dict) and "format" in raw,
        f'That file has no format number, such as "format": {FORMAT}, so it is not an export.',
    )
    format = checked(raw["format"], int, "format")
    need(format >= 1, "At format: formats count from 1.")
    need(
        format <= FORMAT,
        f"This bot reads exports up to format {FORMAT}. A newer one needs an upgrade.",
    )
    check_shape(raw)
    return dict(raw)


def read_export(document: dict[str, Any]) -> Import:
    """The action that restores a document of today's format."""
    file = checked(document, Export, "")
    with at("rules"):
        packed = checked_book(file.book) if file.book else _shipped(file.rules)
    book = open_book(packed)
    count = len(file.actors) + len(file.absent)
    need(count <= limits.ACTORS, f"At actors: there can be {limits.ACTORS} at most.")
    need(file.round >= 1, "At round: rounds count from 1.")
    actors, absent = checked_actors(book, file.actors, file.absent)
    encounter = _encounter(file, packed, actors, actors | absent)
    with at("rooms"):
        rooms = checked_rooms(book, file.rooms)
    speeds = checked(document["actors"], list[_Speed], "actors")
    by_name = {read_actor_name(a.name): s.speed for a, s in zip(file.actors, speeds, strict=True)}
    actors = {id: _with_speed(book, encounter, a, by_name[a.name]) for id, a in actors.items()}
    bench = {id: benched(book, encounter, actor) for id, actor in absent.items()}
    log = tuple(entry for entry in file.log if entry.text and entry.round > 0)
    tallies = tuple(map(_tally, file.recap[: 2 * limits.ACTORS]))
    return Import(replace(encounter, actors=actors, bench=bench), Remembered(log, tallies, rooms))


def _encounter(
    file: Export, packed: bytes, actors: dict[int, Actor], everyone: dict[int, Actor]
) -> Encounter:
    """The file's encounter, checked, with no bench yet. `everyone` includes the absent."""
    book = open_book(packed)
    need_bearable_tick(book, everyone.values(), SLACK)
    with at("order"):
        _check_order(file, actors)
    with at("timer"):
        timer = file.timer and checked_period(file.timer)
    with at("expedition"):
        expedition = _expedition(book, file)
    need(OPEN <= file.width <= limits.ACTORS, f"At width: it is up to {limits.ACTORS}, or -1.")
    with at("casualties"):
        casualties = tuple(
            owed_among(_casualty(c), everyone) for c in file.casualties[: limits.ACTORS]
        )
    with at("treasure"):
        check_sizes(msgspec.to_builtins((file.treasure, file.found)))
        party = checked_party(book, file.treasure, file.found)
    with at("ground"):
        check_sizes(msgspec.to_builtins(file.ground))
        ground = checked_ground(book, file.ground)
    with at("ceded"):
        ceded = {id: file.ceded[id] for id in (*actors, ON_BODIES.owner) if id in file.ceded}
        check_sizes(msgspec.to_builtins(tuple(ceded.values())))
        ceded = {id: checked_holding(book, things) for id, things in ceded.items()}
    return Encounter(
        name=tidy(file.name, "The encounter's name", limits.NAME),
        rules=book.name,
        book=packed,
        book_chosen=True,
        round=file.round,
        actors=actors,
        # An id that the recap remembers is never given to a newcomer.
        last_id=max([0, *everyone, *(tally.who.id for tally in file.recap)]),
        mode=file.mode,
        order=file.order,
        turn=file.turn,
        done=file.done,
        had_turn=file.had_turn[: limits.ACTORS],
        timer=timer,
        expedition=expedition,
        casualties=casualties,
        width=file.width,
        ground=ground,
        party=party,
        ceded=ceded,
    )


def _with_speed(book: Book, encounter: Encounter, actor: Actor, speed: int | None) -> Actor:
    """A speed that the file gives wins, unless it is that of conditions which will end."""
    if speed in (None, speed_of(book, encounter, actor)) or speed_reasons(book, actor):
        return actor
    return replace(actor, sheet=replace(actor.sheet, speed=speed))


def _expedition(book: Book, file: Export) -> Expedition:
    given = file.expedition
    times = given.elapsed, given.entered, given.unrested, given.unchecked, given.marched
    chase = (given.pursuit.rounds, *dict(given.pursuit.behind).values()) if given.pursuit else ()
    counts = (*times, given.began, given.level - 1, given.miles, given.width - OPEN, *chase)
    need(all(0 <= count <= LARGEST for count in counts), "a number is out of range.")
    need(given.entered <= given.elapsed, "entered is later than elapsed.")
    between_fights = file.round == 1 and file.mode == "off" and not given.pursuit
    so_far = replace(
        without_records(given),
        exploring=given.exploring and between_fights,
        chance=read_wandering_chance(given.chance),
        pursuit=given.pursuit if file.mode == "off" else None,
    )
    return fitted(book, so_far)


def _casualty(casualty: Casualty) -> Casualty:
    in_range = 0 < casualty.count <= LARGEST and 0 <= casualty.xp <= LARGEST
    need(in_range, "a number is out of range.")
    name = tidy(casualty.name, "A name", limits.NAME)
    return replace(casualty, name=name, treasure=tidy(casualty.treasure))


def _tally(tally: Tally) -> Tally:
    return replace(tally, who=replace(tally.who, name=read_actor_name(tally.who.name), seat=0))


def _shipped(name: str) -> bytes:
    need_among(fold(name), shipped_books(), "book")
    return packed_shipped_book(fold(name))


def checked_book(packed: bytes) -> bytes:
    try:
        raw = msgspec.json.decode(zlib.decompressobj().decompress(packed, 2 * limits.BOOK_BYTES))
    except (zlib.error, msgspec.DecodeError, RecursionError):
        raise Refusal("the book is damaged, or too large.") from None
    check_shape(raw)
    rules = linked(checked(raw, Rules, "book"))
    check(book_of(rules), rules)
    return pack(rules)


def _check_order(file: Export, actors: dict[int, Actor]) -> None:
    places = [(slot.actor, slot.side) for slot in file.order]
    need(len(set(places)) == len(places), "it names someone twice.")
    need(len(places) <= 4 * limits.ACTORS, "it is too long.")
    for slot in file.order:
        check_sizes([slot.roll, slot.side])
    if file.mode == "individual":
        need(set(places) == {(id, "") for id in actors}, "it must name every actor once.")
    elif file.mode == "side":
        only_sides = all(side and not id for id, side in places)
        need(
            only_sides and {(0, a.side) for a in actors.values()} <= set(places),
            "a side is missing.",
        )
    else:
        need(not places, "there is none while mode is off.")
    need(0 <= file.turn <= len(places), "turn is outside it.")
    need(
        len(file.done) <= len(actors) and set(file.done) <= actors.keys(), "done names a stranger."
    )
