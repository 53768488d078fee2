"""An export back into a table. Nothing in the file is trusted."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits, rights
from bot.engine.books.rulebook import Book, Mode
from bot.engine.books.shelf import open_book
from bot.engine.parsing.amounts import read_amount, read_each_round
from bot.engine.parsing.durations import checked_period
from bot.engine.parsing.files import at, checked, read_text
from bot.engine.parsing.terms import read_level
from bot.engine.parsing.typed import fold, tidy
from bot.engine.parsing.weapons import need_few_enough, own_weapons
from bot.engine.play import Play
from bot.engine.refusal import Refusal, quoted
from bot.engine.rules.effects import need_bearable_tick
from bot.engine.stored.events import LogEntry, Remembered, Seated
from bot.engine.stored.state import Actor, Applied, Fire, Slot, Table
from bot.engine.table.encounter import opened
from bot.engine.table.exports import FORMAT
from bot.engine.table.roster import read_actor_name

_LARGEST = 10**12
_SLACK = 4  # play can go past a limit, as when a pin brings a grapple


class Export(Struct, frozen=True):
    format: int
    rules: str
    round: int
    actors: list[Actor]
    name: str = ""
    house: str = ""
    mode: Mode = "off"
    order: tuple[Slot, ...] = ()
    turn: int = 0
    done: tuple[int, ...] = ()
    timer: int = 0
    log: tuple[LogEntry, ...] = ()


def read_export(content: bytes) -> tuple[Table, tuple[LogEntry, ...]]:
    file = checked(_read_json(read_text(content)), Export, "")
    book = _book(file)
    _need(len(file.actors) <= limits.ACTORS, f"At actors: there can be {limits.ACTORS} at most.")
    _need(1 <= file.round <= _LARGEST, "At round: rounds count from 1.")
    actors = _actors(book, file.actors)
    need_bearable_tick(book, actors.values(), _SLACK)
    with at("order"):
        _check_order(file, actors)
    with at("timer"):
        timer = file.timer and checked_period(file.timer)
    table = Table(
        open=True,
        name=tidy(file.name, "The encounter's name", limits.NAME),
        rules=book.name,
        house=file.house,
        round=file.round,
        actors=actors,
        last_id=max(actors, default=0),
        mode=file.mode,
        order=file.order,
        turn=file.turn,
        done=file.done,
        timer=timer,
    )
    return table, tuple(entry for entry in file.log if entry.text and 0 < entry.round <= _LARGEST)


def restore(play: Play, table: Table, log: tuple[LogEntry, ...]) -> None:
    rights.need_referee_role(play)
    if play.table.open:
        raise Refusal("An encounter is running here. Import into a free channel or thread.")
    play.lay(replace(table, number=play.seq, referees=(play.caller.seat,)))
    # A public reply would let anyone open the file, secrets and all.
    play.discreet = True
    play.tell(Remembered(log))
    play.tell(opened(play, imported=True))
    play.tell(Seated(play.caller.seat, "took"))


def _need(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)


def _read_json(text: str) -> Any:
    try:
        raw = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"That is not a JSON file from /encounter export: {error}.") from None
    format = raw.get("format") if isinstance(raw, dict) else None
    _need(
        isinstance(format, int),
        'That file has no format number, such as "format": 1, so it is not an export.',
    )
    _need(
        format == FORMAT,
        f"This bot reads exports of format {FORMAT}. A newer one needs an upgrade.",
    )
    return raw


def _book(file: Export) -> Book:
    with at("rules"):
        _need(len(file.house.encode()) <= limits.BOOK_BYTES, "the house rules are too large.")
        try:
            return open_book(fold(file.rules), file.house)
        except (msgspec.DecodeError, RecursionError):
            raise Refusal("the house rules are damaged.") from None


def _actors(book: Book, listed: list[Actor]) -> dict[int, Actor]:
    first_free = max((actor.id for actor in listed), default=0) + 1
    ids = [actor.id or first_free + index for index, actor in enumerate(listed)]
    present = set(ids)
    _need(len(present) == len(ids) and all(id > 0 for id in ids), "At actors: ids must differ.")
    actors = {}
    for index, (id, actor) in enumerate(zip(ids, listed, strict=True)):
        with at(f"actors[{index}]"):
            actors[id] = _actor(book, replace(actor, id=id), present)
    unique = len({fold(actor.name) for actor in actors.values()}) == len(actors)
    _need(unique, "At actors: two of them have the same name.")
    return dict(sorted(actors.items()))


def _actor(book: Book, actor: Actor, ids: set[int]) -> Actor:
    _need(len(actor.conditions) <= _SLACK * limits.CONDITIONS, "it bears too many conditions.")
    sheet = actor.sheet
    _need(len(sheet.scores | sheet.bonuses) <= 2 * limits.SKILLS, "it has too many numbers.")
    for routine in (sheet.routines, sheet.weapons, *sheet.routines):
        need_few_enough(len(routine))
    _need(all(sheet.routines), "a routine is empty.")
    _check_sizes(msgspec.to_builtins(actor))
    for dice in {sheet.hit_dice, *(weapon.damage for weapon in own_weapons(sheet))} - {""}:
        read_amount(dice)
    most = actor.hp if actor.max_hp is None else actor.max_hp
    in_range = actor.hp is None or 0 <= actor.hp <= (most or 0) <= limits.HIT_POINTS
    _need(in_range, f"hp is from 0 to max_hp, and max_hp {limits.HIT_POINTS:,} at most.")
    _need(0 <= actor.temp <= limits.HIT_POINTS, f"temp is from 0 to {limits.HIT_POINTS:,}.")
    if actor.fire:
        _check_fire(book, actor.fire)
    return replace(
        actor,
        name=read_actor_name(actor.name),
        side=read_actor_name(actor.side),
        seat=0,
        max_hp=None if actor.hp is None else most,
        conditions=tuple(_applied(book, entry, ids) for entry in actor.conditions),
    )


def _check_sizes(value: object) -> None:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        _need(len(value) <= 8 * limits.CONDITIONS, "a list is too long.")
        for part in value:
            _check_sizes(part)
    elif isinstance(value, str):
        _need(len(value) <= limits.DICE_TEXT, f"{quoted(value)} is too long.")
    elif isinstance(value, int):
        _need(abs(value) <= _LARGEST, "a number is too large.")


def _check_fire(book: Book, fire: Fire) -> None:
    _need(fire.die in book.fire.ladder, f"a d{fire.die} is not on the fire's ladder.")
    faces, sides = fire.chance or (1, 1)
    _need(fire.fuel >= 0 and 0 < faces <= sides <= limits.DIE_SIDES, "its fuel is impossible.")


def _applied(book: Book, entry: Applied, ids: set[int]) -> Applied:
    strangers = entry.points_at() - ids
    _need(not strangers, f"{quoted(entry.name)} points at an actor who is not in the file.")
    _need(entry.ends >= 0, f"{quoted(entry.name)} ends before round 1.")
    read_level(entry.level)
    rule = entry.custom
    if rule is None:
        return replace(entry, name=book.condition_named(entry.name), giver=0)
    alone = not (rule.implies or rule.leaves or rule.replaces or rule.linked)
    _need(alone and entry.name not in book.spellings, f"{quoted(entry.name)} cannot be made up.")
    for dice in {rule.damage_each_round, rule.healing_each_round} - {""}:
        read_each_round(dice)
    return replace(entry, giver=0)


def _check_order(file: Export, actors: dict[int, Actor]) -> None:
    places = [(slot.actor, slot.side) for slot in file.order]
    _need(len(set(places)) == len(places), "it names someone twice.")
    _need(len(places) <= 4 * limits.ACTORS, "it is too long.")
    for slot in file.order:
        _check_sizes([slot.roll, slot.side])
    if file.mode == "individual":
        _need(set(places) == {(id, "") for id in actors}, "it must name every actor once.")
    elif file.mode == "side":
        only_sides = all(side and not id for id, side in places)
        _need(
            only_sides and {(0, a.side) for a in actors.values()} <= set(places),
            "a side is missing.",
        )
    else:
        _need(not places, "there is none while mode is off.")
    _need(0 <= file.turn <= len(places), "turn is outside it.")
    _need(
        len(file.done) <= len(actors) and set(file.done) <= actors.keys(), "done names a stranger."
    )
