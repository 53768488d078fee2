"""Keeping the turn order: rolling it, moving along it, and joining or leaving in mid-round."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from bot.engine.play import Play
from bot.engine.rules import conditions
from bot.engine.rules.effects import reasons_for, that
from bot.engine.rules.turn_order import members, takers
from bot.engine.stored.events import Ordered, Placed, Turn, TurnBegan, Who, who
from bot.engine.stored.state import Actor, Applied, Slot

_TIE_REROLLS = 20
_DEEDS = {
    "attacks": {"attack", "check", "main-act", "other"},
    "weapons but Small and natural ones": {"attack", "weapon"},
    "main-acts": {"main-act"},
    "bonus-acts": {"bonus-act"},
    "re-acts": {"re-act"},
    "moving": {"move"},
    "speaking": {"speak"},
    "casting": {"cast", "main-act"},
}


def roll_order(play: Play) -> None:
    actors = list(play.actors.values())
    if play.table.mode == "side":
        places = _side_places(play, list(dict.fromkeys(actor.side for actor in actors)))
    else:
        places = [_own_place(play, actor) for actor in actors]
    # Stable, so actors that tie keep the order in which they came.
    places.sort(key=lambda place: (_score(place), place.rolls[1:]), reverse=True)
    play.set(order=tuple(map(_slot, places)), turn=0, done=())
    play.tell(Ordered(play.table.mode, tuple(places)))


def _score(place: Placed) -> int:
    return place.rolls[0] + place.bonus


def _slot(place: Placed) -> Slot:
    return Slot(_score(place), 0 if place.side else place.members[0].id, place.side)


def _own_place(play: Play, actor: Actor) -> Placed:
    if actor.sheet.initiative_fixed:
        return Placed((who(actor),), "", (actor.sheet.initiative,), fixed=True)
    face = play.roll(play.book.system.initiative_die)
    return Placed((who(actor),), "", (face,), actor.sheet.initiative)


def _side_places(play: Play, sides: list[str]) -> list[Placed]:
    die = play.book.system.initiative_die
    rolls: dict[str, tuple[int, ...]] = {side: (play.roll(die),) for side in sides}
    teams = {side: tuple(map(who, members(play.table, Slot(0, side=side)))) for side in sides}
    # A tie with a hidden side is not rerolled, because the extra roll would give it away.
    seen = [side for side in sides if not all(member.hidden for member in teams[side])]
    for _ in range(_TIE_REROLLS):
        results = Counter(rolls[side] for side in seen)
        tied = [side for side in seen if results[rolls[side]] > 1]
        if not tied:
            break
        for side in tied:
            rolls[side] += (play.roll(die),)
    return [Placed(_witnesses(teams[side]), side, rolls[side]) for side in sides]


def _witnesses(team: tuple[Who, ...]) -> tuple[Who, ...]:
    """One member is enough to say whether the side can be seen."""
    return (min(team, key=lambda member: member.hidden),)


def place_latecomers(play: Play, ids: Sequence[int]) -> None:
    """One whose place has gone by acts from the next round."""
    table = play.table
    if table.mode == "off":
        return
    actors = [play.actors[id] for id in ids]
    if table.mode == "side":
        placed = {slot.side for slot in table.order}
        places = _side_places(
            play, list(dict.fromkeys(a.side for a in actors if a.side not in placed))
        )
    else:
        places = [_own_place(play, actor) for actor in actors]
    order, turn = list(table.order), table.turn
    for slot in map(_slot, places):
        index = sum(other.roll >= slot.roll for other in order)
        order.insert(index, slot)
        turn += index <= turn
    play.set(order=tuple(order), turn=turn)
    if places:
        play.tell(Ordered(table.mode, tuple(places), latecomers=True))
    if table.turn >= len(table.order):
        begin_turn(play, 0)


def drop_slots(play: Play, ids: set[int]) -> None:
    """If the turn was one of theirs, it now points at the slot after."""
    order, turn = play.table.order, play.table.turn
    play.set(
        order=tuple(slot for slot in order if slot.actor not in ids),
        turn=turn - sum(slot.actor in ids for slot in order[:turn]),
        done=tuple(id for id in play.table.done if id not in ids),
    )


def is_stop(play: Play, slot: Slot) -> bool:
    """A hidden actor gets no turn of its own, since the wait would give it away."""
    return any(not actor.hidden for actor in takers(play.book, play.table, slot))


def next_stop(play: Play, start: int) -> int:
    order = play.table.order
    return start + sum(1 for _ in takewhile(lambda slot: not is_stop(play, slot), order[start:]))


def begin_turn(play: Play, start: int) -> bool:
    """Gives the turn to the first from `start` who can take it. False if the round is out."""
    order, stop = play.table.order, next_stop(play, start)
    pass_over(play, order[start:stop])
    play.set(turn=stop, done=(), passes=play.table.passes + 1)
    if stop < len(order):
        _at_start(play, order[stop : stop + 1])
        play.tell(TurnBegan(order[stop].side, _turns(play, order[stop : stop + 1])))
    beside = (*(order[:stop] if start == 0 else ()), *order[stop + 1 : next_stop(play, stop + 1)])
    if hidden := _turns(play, beside):
        play.tell(TurnBegan("", hidden, in_passing=True))
    return stop < len(order)


def _turns(play: Play, slots: Sequence[Slot]) -> tuple[Turn, ...]:
    actors = (actor for slot in slots for actor in takers(play.book, play.table, slot))
    return tuple(Turn(who(actor), actor.seat, _limits(play, actor)) for actor in actors)


def _limits(play: Play, actor: Actor) -> tuple[str, ...]:
    """What its conditions forbid, for the line that opens its turn."""
    if not actor.conditions:
        return ()
    banned: dict[str, list[str]] = {}
    for deed, tags in _DEEDS.items():
        for reason in that(reasons_for(play.book, actor, tags), "forbid"):
            banned.setdefault(reason.label, []).append(deed)
    return tuple(f"{label}: no {', '.join(deeds)}" for label, deeds in banned.items())


def pass_over(play: Play, slots: Sequence[Slot]) -> None:
    _at_start(play, slots)
    at_end(play, slots)


def _waiting_on(play: Play, slots: Sequence[Slot]) -> list[tuple[int, Applied]]:
    if not slots:
        return []
    ids = {actor.id for slot in slots for actor in members(play.table, slot)}
    actors = play.actors.values()
    return [(a.id, e) for a in actors for e in a.conditions if e.until and e.until.actor in ids]


def _at_start(play: Play, slots: Sequence[Slot]) -> None:
    for id, entry in _waiting_on(play, slots):
        if entry.until and entry.until.moment == "end":
            _swap(play, id, entry, replace(entry, until=replace(entry.until, begun=True)))
        else:
            conditions.end(play, id, [entry], "time")


def at_end(play: Play, slots: Sequence[Slot]) -> None:
    for id, entry in _waiting_on(play, slots):
        if entry.until and entry.until.begun:
            conditions.end(play, id, [entry], "time")


def release_waiting(play: Play, slots: Sequence[Slot]) -> None:
    """What waited for a turn that will never come ends with this round instead."""
    for id, entry in _waiting_on(play, slots):
        _swap(play, id, entry, replace(entry, until=None, ends=play.table.round))


def _swap(play: Play, id: int, old: Applied, new: Applied) -> None:
    entries = play.actors[id].conditions
    play.change(id, conditions=tuple(new if each == old else each for each in entries))
