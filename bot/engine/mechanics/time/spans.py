"""Minutes or days in one command. A span is its ticks, told briefly."""

from bot.engine import limits
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.time import interruptions, tick
from bot.engine.mechanics.time.agenda import Agenda, changes_between
from bot.engine.mechanics.time.digest import Digest
from bot.engine.model import events as ev
from bot.engine.model.record import events_in
from bot.engine.model.state import Actor

_MOST_NEWS = 1_000


class Span:
    """Passes rounds, and gathers all that the transaction does from now until `tell`."""

    def __init__(self, tx: Transaction) -> None:
        self.tx, self._earlier = tx, tx.take_outcomes()
        self._digest = Digest()
        self._seen = [tx.start.actors.get(id, actor) for id, actor in tx.actors.items()]
        self._outcome_count = self._rounds_rolled = 0
        self.interruption: ev.Interrupted | None = None
        # Whether the table has seen the referee offered something. A secret offer must not show.
        self.needs_decision = False

    def roll(self, rounds: int, stop_to_decide: bool = False) -> ev.Stopped:
        """Ends this round and those after it, and leaves the encounter in the last that ended.

        That is early if there is an `interruption`, or else for the reason that it gives.
        """
        tx, agenda = self.tx, Agenda(self.tx)
        last = tx.encounter.round + rounds - 1
        tick.close_round(tx, agenda)
        self._take_stock(agenda)
        following = tx.encounter.round + 1
        while tx.encounter.round < last and not self.interruption:
            if stop_to_decide and self.needs_decision:
                return "decision"
            if self.is_full:
                return "limit"
            quiet = self._pass_round(following, agenda)
            following += 1
            if quiet:
                # Every round is then the same until something falls due. The one before that is
                # passed too, so that time can stop ahead of a death.
                following = max(following, agenda.next_due(last + 1) - 1)
        return ""

    def _pass_round(self, round: int, agenda: Agenda) -> bool:
        """Passes a whole round in which nobody acts, and says whether nothing happened in it."""
        tx = self.tx
        self._rounds_rolled += 1
        tick.begin_round(tx, round, reorder=bool(agenda.awaited_turns()))
        self.gather()
        dice, tx.steps_done = tx.dice_thrown, 0
        tick.pass_turns_untaken(tx, agenda)
        tick.close_round(tx, agenda)
        return not self._take_stock(agenda) and tx.dice_thrown == dice

    def _take_stock(self, agenda: Agenda) -> bool:
        """Looks for an interruption after a round, and says whether the round changed anything."""
        book, coming = self.tx.book, self.tx.encounter.round + 1
        seen, self._seen = self._seen, list(self.tx.actors.values())
        changes = changes_between(seen, self._seen)
        found = [interruptions.upset(book, was, now) for was, now in changes]
        found += (interruptions.peril(book, actor, coming) for actor in agenda.expiring(coming))
        self.interruption = min(filter(None, found), key=lambda e: e.who.hidden, default=None)
        return self.gather() or any(_has_changed(was, now) for was, now in changes)

    @property
    def is_full(self) -> bool:
        rolls = max(self._outcome_count, self.tx.dice_thrown)
        is_long = self._rounds_rolled >= limits.SPAN_ROUNDS or len(self._digest) > _MOST_NEWS
        return is_long or rolls >= limits.ACTION_DICE

    def gather(self) -> bool:
        """Takes in the events since the last call, and says whether any told of a change."""
        outcomes = self.tx.take_outcomes()
        self._outcome_count += len(outcomes)
        events = list(events_in(outcomes))
        for event in events:
            self._digest.add(event)
            if isinstance(event, ev.Offered) and not (event.secret or event.who.hidden):
                self.needs_decision = True
        return not all(isinstance(event, ev.Reminded | ev.Prevented) for event in events)

    def tell(self, *heading: ev.Event) -> None:
        """Ends the span with the heading, what happened, and what interrupted it."""
        tx = self.tx
        self.gather()
        tx.outcomes = self._earlier
        for event in (*heading, *self._digest.events(tx.actors)):
            tx.emit(event)
        if self.interruption:
            tx.emit(self.interruption)


def _has_changed(was: Actor, now: Actor) -> bool:
    """Conditions and counters are all that a tick can change with no event."""
    return (was.conditions, was.counters) != (now.conditions, now.counters)
