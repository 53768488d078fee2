"""Minutes or hours in one tick: every round is rolled, and each actor gets one line for it."""

from dataclasses import dataclass

from bot.engine import limits
from bot.engine.mechanics import tick, turns
from bot.engine.mechanics.resolution import set_off
from bot.engine.mechanics.transaction import Transaction
from bot.engine.model import events as ev
from bot.engine.model.record import Outcome

_MOST_NEWS = 1_000


@dataclass
class _Toll:
    """The damage and healing of one actor so far."""

    burns: int = 0
    damage: int = 0
    healing: int = 0
    excess: int = 0


class _Span:
    """What the rounds of a span have brought so far."""

    def __init__(self) -> None:
        self.tolls: dict[int, _Toll] = {}
        self.news: list[ev.Event] = []  # the events that deserve a line of their own
        self.outcomes = 0

    def add(self, outcomes: list[Outcome]) -> None:
        self.outcomes += len(outcomes)
        self.news += [e for outcome in outcomes for e in outcome.events if not self._tallied(e)]

    def _tallied(self, event: ev.Event) -> bool:
        match event:
            case ev.Burned():
                self.tolls.setdefault(event.harm.who.id, _Toll()).burns += 1
                return self._tallied(event.harm)
            case ev.Harmed():
                toll = self.tolls.setdefault(event.who.id, _Toll())
                toll.damage, toll.excess = toll.damage + event.amount, toll.excess + event.excess
            case ev.Healed():
                self.tolls.setdefault(event.who.id, _Toll()).healing += event.amount or 0
            case ev.Tested():
                return not event.passed
            case ev.Diced() | ev.Counted() | ev.Prevented():
                pass
            case ev.Offered() | ev.Reminded() | ev.Halted():
                return event in self.news
            case _:
                return False
        return True


async def pass_rounds(tx: Transaction, rounds: int, working: str = "") -> None:
    """Passes so many rounds, or stops in the one in which anyone drops to 0 hit points."""
    if rounds == 1:
        await tick.end_round(tx)
        return
    before, first, span = tx.take_outcomes(), tx.encounter.round, _Span()
    await tick.finish_turns(tx)
    stopped = await _roll_rounds(tx, span, first + rounds - 1)
    round = tx.encounter.round
    tx.outcomes = before
    tx.tell(ev.RoundEnded(round, round - first + 1, working, stopped))
    for id, toll in span.tolls.items():
        actor = tx.actors[id]
        amounts = toll.burns, toll.damage, toll.healing, actor.fire.die if actor.fire else 0
        tx.tell(ev.Endured(ev.ref(actor), ev.health(actor), *amounts, toll.excess))
    for event in span.news:
        tx.tell(event)
    await tick.open_round(tx, round + 1)


async def _roll_rounds(tx: Transaction, span: _Span, last: int) -> ev.Stopped:
    """Leaves the encounter in the last round that it rolled, and says why if that is early."""
    first = tx.encounter.round
    while True:
        was = dict(tx.actors)
        await _roll_round(tx, opened=tx.encounter.round == first)
        span.add(outcomes := tx.take_outcomes())
        if tx.encounter.round == last:
            return ""
        if any(was[id].hp and actor.hp == 0 for id, actor in tx.actors.items()):
            return "dropped"
        if max(span.outcomes, tx.dice_thrown) >= limits.ACTION_DICE or len(span.news) > _MOST_NEWS:
            return "limit"
        eventful = any(outcome.events or outcome.rolls for outcome in outcomes)
        quiet = tx.encounter.round > first and was == tx.actors and not eventful
        round = _next_expiry(tx, last) if quiet else tx.encounter.round + 1
        tx.update(round=round, had_turn=())
        await tx.give_way()


async def _roll_round(tx: Transaction, opened: bool) -> None:
    tx.steps_done = 0
    if not opened:
        await turns.pass_over(tx, tx.encounter.order)
        await turns.start_turns_of(tx, [] if tx.encounter.order else list(tx.actors.values()))
    await tick.upkeep(tx)
    set_off(tx)


def _next_expiry(tx: Transaction, last: int) -> int:
    ends = (active.ends for actor in tx.actors.values() for active in actor.conditions)
    return min([last, *(end for end in ends if end > tx.encounter.round)])
