"""Minutes or hours in one tick: every round is rolled, and each actor gets one line for it."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.engine import limits
from bot.engine.parsing.durations import read_duration
from bot.engine.play import Play
from bot.engine.rules import tick, turns
from bot.engine.stored import events as ev


@dataclass
class _Toll:
    burns: int = 0
    damage: int = 0
    healing: int = 0


def pass_span(play: Play, span: str) -> Iterator[None]:
    """Yields after each round, so that a long span need not hold up anything else."""
    rounds, working = read_duration(span, play.book.system).roll(play)
    if rounds == 1:
        tick.end_round(play)
        return
    before, first = play.take_steps(), play.table.round
    last, work = first + rounds - 1, 0
    tolls: dict[int, _Toll] = {}
    news: list[ev.Event] = []
    tick.finish_turns(play)
    while True:
        was = dict(play.actors)
        tick.upkeep(play)
        steps = play.take_steps()
        news += [e for step in steps for e in step.events if not _tallied(tolls, e)]
        work += len(steps)
        dropped = any(was[id].hp and actor.hp == 0 for id, actor in play.actors.items())
        spent = max(work, play.thrown) >= limits.ACTION_DICE
        if dropped or spent or play.table.round == last:
            break
        quiet = play.table.round > first and was == play.actors and not any(s.events for s in steps)
        play.set(round=_next_expiry(play, last) if quiet else play.table.round + 1)
        turns.pass_over(play, play.table.order)
        yield
    round = play.table.round
    play.steps = before
    stopped: ev.Stopped = "" if round == last else "dropped" if dropped else "limit"
    play.tell(ev.RoundEnded(round, round - first + 1, working, stopped))
    for event in (*(_endured(play, id, toll) for id, toll in tolls.items()), *news):
        play.tell(event)
    tick.open_round(play, round + 1)


def _next_expiry(play: Play, last: int) -> int:
    ends = (entry.ends for actor in play.actors.values() for entry in actor.conditions)
    return min([last, *(end for end in ends if end > play.table.round)])


def _tallied(tolls: dict[int, _Toll], event: ev.Event) -> bool:
    """Adds the event to its actor's toll, unless it is news that deserves its own line."""
    match event:
        case ev.Burned():
            tolls.setdefault(event.harm.who.id, _Toll()).burns += 1
            return _tallied(tolls, event.harm)
        case ev.Harmed():
            tolls.setdefault(event.who.id, _Toll()).damage += event.amount
        case ev.Healed():
            tolls.setdefault(event.who.id, _Toll()).healing += event.amount or 0
        case ev.Tested():
            return not event.passed
        case ev.Offered():
            return bool(event.verb == "end" and not event.source)
        case _:
            return False
    return True


def _endured(play: Play, id: int, toll: _Toll) -> ev.Endured:
    actor = play.actors[id]
    die = actor.fire.die if actor.fire else 0
    return ev.Endured(ev.who(actor), ev.health(actor), toll.burns, toll.damage, toll.healing, die)
