"""Runs a stored action again from the state before it, and then each action that came after.

A reroll and a reaction each change the course of one action. The replay leaves the table as if
that had been its course from the start.
"""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.core import registry
from bot.engine.actions.core.base import Action, ActionContext, Caller
from bot.engine.actions.core.perform import play
from bot.engine.actions.core.stale import need_current
from bot.engine.actions.history.corrections import corrections
from bot.engine.actions.history.outcomes import carried_over, result_in, results_in, sufferer
from bot.engine.books.loader import open_book
from bot.engine.dice import Dice
from bot.engine.mechanics.abilities.interrupts import interrupt
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.turn_order import current_slot
from bot.engine.mechanics.time.turns import running_turn
from bot.engine.model import events as ev
from bot.engine.model.patch import Patch, misses_someone, patched
from bot.engine.model.record import Course, Cursor, Outcome, Record, events_in
from bot.engine.model.state import Encounter
from bot.engine.refusal import Refusal
from bot.engine.views.controls import offers_of

_OF_THE_ROUND = {"round", "order", "turn", "passes", "done"}  # an encounter's stored fields


class Overtaken(Refusal):
    """Later play rests on the action as it went. The cause may be a secret, so it is not told."""

    def __init__(self) -> None:
        super().__init__(
            "That would change what has been played since. The referee can /undo back to it."
        )


class _Past(Struct, frozen=True):
    """An earlier action that has not been undone."""

    first: Record
    latest: Record  # its post as it now reads
    before: Encounter  # as it was when the action was first run


class _NoNewDice:
    """Dice that refuse to roll, since a later action may only reuse the dice in its post."""

    def roll(self, sides: int) -> int:
        raise _NeedsDice


class _NeedsDice(Exception):
    """Not a Refusal, which would only halt the ability that rolled."""


class Replay:
    """The replay of one post. `post` is its latest version."""

    def __init__(self, ctx: ActionContext, post: Record) -> None:
        self._ctx = ctx
        pasts = list(_rewound(ctx, post))[::-1]
        place = [each.first.seq for each in pasts].index(post.post)
        self._own, self._later = pasts[place], pasts[place + 1 :]
        self._start = pasts[0].before
        for earlier in pasts[:place]:
            self._start, _ = self._repeat(earlier, self._start)

    def run(self, course: Course) -> Record:
        """Changes the table to fit this course, and gives the post as it then reads."""
        ctx, old = self._ctx, self._own.latest
        again = self._run(self._own, self._start, course, ctx)
        outcomes, left = carried_over(old.outcomes, again.outcomes, ctx.seq), again.encounter
        post = replace(old, outcomes=outcomes, course=again.course())
        ctx.undoable = old.cursor.undo == old.seq
        if ctx.undoable or (old.concerns_play and left != again.start):
            outcomes = outcomes + self._catch_up(left)
            return replace(post, outcomes=outcomes, round=left.round, turn_id=left.turn_id)
        return post

    def _catch_up(self, encounter: Encounter) -> list[Outcome]:
        """Repeats the later actions, and gives anything that they now bring about as well."""
        ctx, was = self._ctx, self._ctx.encounter
        news: list[ev.Event] = []
        shown: set[int] = set()  # those whose state a later post shows
        for later in self._later:
            moment = _moment(encounter)
            encounter, events = self._repeat(later, encounter)
            if _moment(encounter) != moment:  # a turn that has gone by is no longer news
                news = [event for event in news if not isinstance(event, ev.TurnBegan)]
            if events != (told := list(later.latest.events())):
                news += map(_on_its_own, self._new_among(events, told, later))
            shown.update(filter(None, map(sufferer, told)))
        ctx.switch_to(_with_people_of(was, encounter))
        if current_slot(ctx.encounter):  # its actors may have died or come round since it began
            news = [running_turn(ctx) if _begins_turn(event) else event for event in news]
        outcomes = Outcome(news, changed_in=ctx.seq), corrections(ctx, was, shown)
        return [outcome for outcome in outcomes if outcome.events]

    def _new_among(
        self, events: list[ev.Event], told: list[ev.Event], past: _Past
    ) -> list[ev.Event]:
        """The events of a repeated action that only the changed course has brought about."""
        new = [event for event in events if not (result_in(event) or event in told)]
        if new:
            # An earlier release may have told the same thing with other details.
            with suppress(Overtaken):
                _, anyway = self._repeat(past, past.before)
                return [event for event in new if event not in anyway]
        return new

    def _repeat(self, past: _Past, encounter: Encounter) -> tuple[Encounter, list[ev.Event]]:
        """Runs an action as it went. It must come in the same turn, with the same results."""
        told = list(past.latest.events())
        if past is not self._own and _moment(encounter) != _moment(past.before):
            raise Overtaken
        if past.first.action is None:
            return _patched_again(past, encounter), told
        again = self._run(past, encounter, past.latest.course, _NoNewDice())
        events = list(events_in(again.outcomes))
        if results_in(events) != results_in(told):
            raise Overtaken
        return again.encounter, events

    def _run(self, past: _Past, encounter: Encounter, course: Course, dice: Dice) -> ActionContext:
        ctx, record, stored = self._ctx, past.first, past.first.action
        action = stored and registry.unpack(stored.request)
        if not (stored and isinstance(action, Action)):
            raise Refusal("That cannot be played again. The referee can /undo it, and do it anew.")
        # Its caller's rights on the server were checked at the time.
        caller = Caller(record.seat, manages_server=True, answers=stored.answers)
        facts = replace(
            ctx.facts, seq=record.seq, cursor=Cursor(record.previous), clock=stored.clock
        )
        start, services = _with_people_of(past.before, encounter), ctx.services.as_of(record)
        again = ActionContext(start, facts, caller, dice, services)
        again.follow(course, interrupt)
        try:
            play(action, again)
        except (Refusal, _NeedsDice):
            raise Overtaken from None
        return again


def need_offers_kept(ctx: ActionContext, old: Record, new: Record) -> None:
    """Refuses a new version of a post that lacks an offer which the referee has taken."""
    kept = dict(offers_of(new))
    for key, offer in offers_of(old):
        if key not in kept and ctx.services.offer_taken(old.post, key):
            # Its words may be a secret.
            button = f"“{offer.caption}”" if ctx.is_referee else "A button of that post"
            raise Refusal(
                f"{button} has been pressed since, so the roll stands. "
                "The referee can /undo back to it."
            )


def _rewound(ctx: ActionContext, post: Record) -> Iterator[_Past]:
    """The actions that stand, from the latest back to this post.

    A reroll of a still earlier post is among them, so they go back to that one too.
    """
    if not post.concerns_play:
        yield _Past(_first_version(ctx, post), post, replace(ctx.encounter, actors={}, order=()))
        return
    need_current(ctx, post.encounter)
    encounter, top = ctx.encounter, ctx.facts.cursor.undo
    waiting = {post.post: post}  # the latest version of each post that is yet to be reached
    for _ in range(2 * limits.REPLAYED):
        if top and top >= max(waiting):
            record = _stored(ctx, top)
            if misses_someone(encounter, record.undo_patch, record.redo_patch):
                raise Refusal("A character has since left this channel, so that stays as it fell.")
            waiting.setdefault(record.post, record)
            encounter, top = patched(encounter, [record.undo_patch]), record.previous
        else:
            latest = waiting.pop(max(waiting))
            yield _Past(_first_version(ctx, latest), latest, encounter)
        if not waiting:
            return
    raise Refusal(f"That is over {limits.REPLAYED} actions ago. The referee can /undo back to it.")


def _on_its_own(event: ev.Event) -> ev.Event:
    """Small print of a later action gets a line, or it would read as part of the last blow."""
    return replace(event, aside=False) if isinstance(event, ev.GearChanged) else event


def _begins_turn(event: ev.Event) -> bool:
    return isinstance(event, ev.TurnBegan) and not event.in_passing


def _first_version(ctx: ActionContext, post: Record) -> Record:
    return post if post.seq == post.post else _stored(ctx, post.post)


def _stored(ctx: ActionContext, seq: int) -> Record:
    record = ctx.services.record(seq)
    if record is None:
        raise Overtaken
    return record


def _with_people_of(source: Encounter, encounter: Encounter) -> Encounter:
    """Takes over what undo does not wind back: the referees, and the ids that are used up."""
    return replace(
        encounter, referees=source.referees, trusted=source.trusted, last_id=source.last_id
    )


def _moment(encounter: Encounter) -> object:
    return encounter.round, encounter.order[encounter.turn : encounter.turn + 1]


def _patched_again(past: _Past, encounter: Encounter) -> Encounter:
    """Applies the patch of an action that cannot be rerun, if the fields it set are unchanged."""
    record, before = past.first, past.before
    encounter = _with_people_of(before, encounter)
    if record.turn_id != before.turn_id and _basis(record, encounter) != _basis(record, before):
        raise Overtaken
    return with_changes_of(record.undo_patch, record.redo_patch, encounter)


def _basis(record: Record, encounter: Encounter) -> object:
    """The state that must be unchanged for a record that passed time to be applied again.

    Over a turn or a round, hit points matter only as to who is at 0, or to one who may regenerate.
    """
    rounds = record.round - encounter.round
    if rounds not in (0, 1) or record.redo_patch.encounter.keys() - _OF_THE_ROUND:
        return encounter.actors
    book, due = open_book(encounter.book), {"turn", "tick"} if rounds else {"turn"}
    return [
        replace(a, hp=a.hp and 1, temp=0) if due.isdisjoint(profile(book, a).triggers) else a
        for a in encounter.actors.values()
    ]


def with_changes_of(undo: Patch, redo: Patch, encounter: Encounter) -> Encounter:
    """The encounter with a record's patch, which must overwrite only what it did at the time."""
    after = patched(encounter, [redo])
    if patched(after, [undo]) != encounter:
        raise Overtaken
    return after
