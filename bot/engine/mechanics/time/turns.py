"""Moving along the turn order, with all that the start and the end of a turn bring."""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from msgspec.structs import replace

from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.core.effects import bans_for
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.spent import note_spent, regain
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.core.turn_order import (
    can_act,
    current_slot,
    finished_turn,
    has_had_turn,
    holds,
    members,
    turn_takers,
)
from bot.engine.mechanics.plans.resolution import resolve, run_triggers
from bot.engine.mechanics.time.agenda import Agenda
from bot.engine.model.book import Book
from bot.engine.model.effects import TAGS
from bot.engine.model.events import Remark, Turn, TurnBegan, ref
from bot.engine.model.plans import EndingSave, Triggered
from bot.engine.model.rules import TurnMode
from bot.engine.model.state import ActiveCondition, Actor, Slot
from bot.engine.text import article_for, singular

_ANY_ACT = {"act", "take a main-act"}
# What a condition may forbid: the tags of such an act, and the wider bans that say it already.
_DEEDS: dict[str, tuple[set[str], set[str]]] = {
    "act": ({"main-act"}, set()),
    "take a main-act": ({"main-act"}, {"act"}),
    "attack": ({"attack", "check", "main-act", "other", "natural", "weapon"}, _ANY_ACT),
    "use weapons but Small and natural ones": ({"attack", "weapon"}, {*_ANY_ACT, "attack"}),
    "cast": ({"cast", "main-act"}, _ANY_ACT),
    "react": ({"re-act"}, {"act"}),
    "move": ({"move"}, set()),
    "speak": ({"speak"}, set()),
}


def is_waited_for(tx: Transaction, slot: Slot) -> bool:
    """Whether play stops here. It does not for a hidden actor, since that would give it away."""
    takers = turn_takers(tx.book, tx.encounter, slot)
    return any(not actor.hidden and can_act(tx.book, actor) for actor in takers)


def begin_turn(tx: Transaction, start: int) -> bool:
    """Gives the turn to the first from `start` who can take it. False if the round is out."""
    order, stop = tx.encounter.order, start
    while stop < len(order):
        tx.update_encounter(turn=stop)
        _at_start(tx, order[stop : stop + 1])
        if is_waited_for(tx, order[stop]):
            break
        for actor in turn_takers(tx.book, tx.encounter, order[stop]):
            if not actor.hidden:
                has_none = bans_for(tx.book, actor, {"bonus-act"})
                tx.emit(Remark(ref(actor), "cannot act" if has_none else "only a bonus-act"))
        at_end(tx, order[stop : stop + 1])
        stop += 1
    tx.update_encounter(turn=stop, done=(), turn_id=tx.seq)
    if stop < len(order):
        tx.emit(running_turn(tx))
    following = takewhile(lambda slot: not is_waited_for(tx, slot), order[stop + 1 :])
    beside = _turns(tx, (*(order[:stop] if start == 0 else ()), *following))
    if hidden := tuple(turn for turn in beside if turn.who.hidden):
        tx.emit(TurnBegan("", hidden, in_passing=True))
    return stop < len(order)


def running_turn(tx: Transaction) -> TurnBegan:
    """Whose turn it is, and what they cannot do as they now stand."""
    slot = tx.encounter.order[tx.encounter.turn]
    return TurnBegan(slot.side, _turns(tx, [slot]))


def _turns(tx: Transaction, slots: Sequence[Slot]) -> tuple[Turn, ...]:
    actors = (actor for slot in slots for actor in turn_takers(tx.book, tx.encounter, slot))
    return tuple(_turn(tx, actor) for actor in actors)


def _turn(tx: Transaction, actor: Actor) -> Turn:
    """One who cannot act has no seat here, and so is not pinged."""
    return Turn(ref(actor), actor.seat if can_act(tx.book, actor) else 0, _limits(tx, actor))


def _limits(tx: Transaction, actor: Actor) -> tuple[str, ...]:
    """What its conditions forbid, such as "Blind: cannot attack"."""
    if not actor.conditions:
        return ()
    banned: dict[str, list[str]] = {}
    # One who has a bonus-act left must not read that it cannot act.
    has_bonus_act = not bans_for(tx.book, actor, {"bonus-act"})
    for deed, (tags, wider) in _DEEDS.items():
        for reason in () if deed == "act" and has_bonus_act else bans_for(tx.book, actor, tags):
            covered = not {deed, *wider}.isdisjoint(banned.get(reason.label, ()))
            if not (reason.secret or covered or (reason.innate and not actor.character)):
                banned.setdefault(reason.label, []).append(deed)
    limits = (f"{label}: cannot {' or '.join(deeds)}" for label, deeds in banned.items())
    return tuple(each.replace("a main-act", _main_act(tx.book)) for each in limits)[:4]


def _main_act(book: Book) -> str:
    """One of them in the book's word, such as "an action"."""
    words = book.rules.tags.get("main-act") or TAGS["main-act"]
    word = singular(words.partition(" (")[0])
    return f"{article_for(word)} {word}"


def pass_over(tx: Transaction, start: int, agenda: Agenda) -> None:
    """Starts and ends the turns from this place on, for the sake of whatever waits on them."""
    order = tx.encounter.order
    awaited = agenda.awaited_turns() if order else ()
    for place in range(start, len(order)) if awaited else ():
        if (order[place].actor or order[place].side) in awaited:
            tx.update_encounter(turn=place)
            _at_start(tx, order[place : place + 1])
            at_end(tx, order[place : place + 1])
            awaited = agenda.awaited_turns()
    if tx.encounter.turn != len(order):
        tx.update_encounter(turn=len(order))


def start_turns_of(tx: Transaction, actors: Iterable[Actor]) -> None:
    """As these actors' turns start, gives their reactions back and sets off their abilities."""
    for actor in actors:
        regain(tx, actor.id, "re-act")
        waits = "turn" in profile(tx.book, actor).triggers
        if waits and not actor.spent_in(tx.encounter.round).turn_began:
            note_spent(tx, actor.id, turn_began=True)
            resolve(tx, Triggered(actor.id, "turn", tx.encounter.round))


def _waiting_on(tx: Transaction, slots: Sequence[Slot]) -> list[tuple[int, ActiveCondition]]:
    if not slots:
        return []
    ids = {actor.id for slot in slots for actor in members(tx.encounter, slot)}
    actors = tx.actors.values()
    return [(a.id, c) for a in actors for c in a.conditions if c.until and c.until.actor in ids]


def _at_start(tx: Transaction, slots: Sequence[Slot]) -> None:
    for id, active in _waiting_on(tx, slots):
        if active.until and active.until.moment == "end":
            lifecycle.swap(tx, id, active, replace(active, until=replace(active.until, begun=True)))
        else:
            lifecycle.end(tx, id, [active], "time")
    start_turns_of(tx, [actor for slot in slots for actor in members(tx.encounter, slot)])
    run_triggers(tx)


def at_end(tx: Transaction, slots: Sequence[Slot]) -> None:
    """Rolls the saves that are due as these turns end, and ends what lasts until then."""
    if tx.book.system.saves_to_end == "turn":
        for actor in (actor for slot in slots for actor in members(tx.encounter, slot)):
            if actor.id not in tx.encounter.had_turn:
                for save in _ending_saves(actor):
                    resolve(tx, save)
    for id, active in _waiting_on(tx, slots):
        if active.until and active.until.begun:
            lifecycle.end(tx, id, [active], "time")
    run_triggers(tx)


def end_used_turns(tx: Transaction, actors: Iterable[Actor]) -> None:
    """Before these actors lose their places, ends the present turn for those who have used it."""
    if slot := current_slot(tx.encounter):
        used = [a for a in actors if holds(slot, a) and finished_turn(tx.encounter, a)]
        at_end(tx, [Slot(slot.roll, actor.id) for actor in used])


def recount_turns(
    tx: Transaction, mode: TurnMode, by_the_clock: Callable[[ActiveCondition], bool]
) -> None:
    """Keeps durations true as the order is turned on or off, for those who acted outside it.

    Turning it on gives them one more turn in this round, and turning it off takes that away.
    What goes `by_the_clock` stays as it is, since a round less would cost a torch a whole turn.
    """
    now, then = tx.encounter, replace(tx.encounter, mode=mode, order=())
    for actor in list(tx.actors.values()):
        had_turn, will_have = has_had_turn(now, actor), has_had_turn(then, actor)
        actives = [active for active in actor.conditions if not by_the_clock(active)]
        if mode == "off" and will_have and not had_turn:
            timed = [a for a in actives if a.ends and a.last_tick is None]
            _move_ends(tx, actor, timed, 1)
        elif now.mode == "off" and had_turn and not will_have:
            lasting = [a for a in actives if a.ends > max(now.round, a.last_tick or 0)]
            _move_ends(tx, actor, lasting, -1)


def _move_ends(tx: Transaction, actor: Actor, actives: list[ActiveCondition], rounds: int) -> None:
    for active in actives:
        lifecycle.swap(tx, actor.id, active, replace(active, ends=active.ends + rounds))


def _ending_saves(actor: Actor) -> list[EndingSave]:
    return [EndingSave(actor.id, active) for active in actor.conditions if active.save]


def saves_at_tick(tx: Transaction, actor: Actor) -> list[EndingSave]:
    """The actor's saves to end conditions, unless it rolls them as its turn ends."""
    saves = _ending_saves(actor)
    if not saves or tx.book.system.saves_to_end != "turn":
        return saves
    has_turn = any(holds(slot, actor) for slot in tx.encounter.order)
    return [] if has_turn or actor.id in tx.encounter.had_turn else saves


def release_waiting(tx: Transaction, slots: Sequence[Slot]) -> None:
    """What waited for a turn that will never come ends with this round instead."""
    for id, active in _waiting_on(tx, slots):
        lifecycle.swap(tx, id, active, replace(active, until=None, ends=tx.encounter.round))
