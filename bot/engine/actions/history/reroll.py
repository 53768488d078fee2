"""The Reroll button: a replay with new dice for one roll, and for all that it caused."""

from itertools import pairwise

from msgspec.structs import replace

from bot.engine.actions.core.base import Action, ActionContext, RecordLinks
from bot.engine.actions.core.stale import need_current, stored_post
from bot.engine.actions.history.corrections import as_they_stood
from bot.engine.actions.history.replay import Replay, need_offers_kept
from bot.engine.model import events as ev
from bot.engine.model.record import Course, Outcome, Record, ReplacedResult, Roll
from bot.engine.model.viewer import Viewer
from bot.engine.refusal import NotYours, Refusal, counted
from bot.engine.views.controls import shown_as

REPLACED_SHOWN = 5


class Reroll(Action, frozen=True, tag="reroll"):
    """Rerolls one roll of a post. `seen` is the version of the post whose button was pressed."""

    post: int
    seen: int = 0

    def run(self, ctx: ActionContext) -> None:
        stored = stored_post(ctx, self.post)
        post = stored.record
        if post.concerns_play:
            need_current(ctx, post.encounter)  # only this encounter's play can be replayed
        referee = ctx.is_referee and post.encounter == ctx.encounter.number
        outcome, roll = _chosen(ctx, post, Viewer(referee, ctx.caller.seat))
        if stored.undone:
            raise Refusal(
                "That roll was undone, so there is nothing to reroll. /redo brings it back."
            )
        if self.seen and outcome.changed_in > self.seen:
            raise Refusal(
                "That was rerolled a moment ago. Look at the new result, then click again."
            )
        limited = not (referee or _is_plain(outcome))
        if limited:
            _need_player_reroll(ctx, post, roll)
            _need_no_offer_taken(ctx, post, outcome, roll)
        new = _replayed(ctx, post, _without(post.course, outcome, roll), limited)
        old = tuple(outcome.events[roll.start : roll.stop]) if new else ()
        new = new or post
        was = ReplacedResult(old, ctx.caller.seat)
        roll = replace(roll, rerolls=roll.rerolls + limited)
        is_whole = len(old) == len(outcome.events) and any(type(e) is not ev.Diced for e in old)
        stood = () if is_whole else as_they_stood(ctx, new)
        outcomes = [_marked(each, roll, was, ctx.seq, stood) for each in new.outcomes]
        ctx.links = RecordLinks(replayed=replace(new, outcomes=outcomes))


def _chosen(ctx: ActionContext, post: Record, viewer: Viewer) -> tuple[Outcome, Roll]:
    """The roll that the caller means, and its outcome."""
    rolls = {
        roll.key: (outcome, roll, event)
        for outcome in post.outcomes
        for roll in outcome.rolls
        if (event := shown_as(viewer, outcome, roll))
    }
    mine = {
        key: each for key, each in rolls.items() if viewer.referee or each[1].owner == viewer.seat
    }
    if not mine:
        if any(isinstance(event, ev.Burned) for _, _, event in rolls.values()):
            raise NotYours("Only the referee can reroll a burn.")
        if not any(roll.owner for _, roll, _ in rolls.values()):
            raise NotYours("Only the referee can reroll that, since those are no player's dice.")
        raise NotYours("Only the roller or the referee can reroll that.")
    labels = _innermost({key: _label(event) for key, (_, _, event) in mine.items()})
    return mine[ctx.choose("Which roll?", _distinct(labels))][:2]


def _label(event: ev.Event) -> str:
    match event:
        case ev.Burned():
            return f"{event.harm.who.name}'s burn ({event.face})"
        case ev.Attacked():
            face = f", {event.roll.die} {event.roll.kept}" if event.roll else ""
            blow = f"{event.weapon or 'attack'} on {event.target.name} ({event.result}{face})"
            return f"{blow}, by {event.who.name}"
        case ev.Tested():
            face = f" ({event.roll.kept})" if event.roll else ""
            roller = event.group or (event.who.name if event.who else "Nobody")
            return f"{roller}: {event.skill or 'roll to act'}{face}"
        case ev.TableRolled():
            whose = f"{event.group}: " if event.group else ""
            return f"{whose}{event.name} ({event.total})"
        case ev.Diced():
            whose = f"{event.about.name}: " if event.about and not event.label else ""
            return f"{whose}{event.label or event.working[0].partition(' ')[0]} ({event.total})"
    return "the roll"


def _innermost(labels: dict[str, str]) -> dict[str, str]:
    """Without a roll that shows only the dice of one under it, as an untold chance does."""
    return {
        key: label
        for (key, label), (after, theirs) in pairwise([*labels.items(), ("", "")])
        if not (theirs == label and after.startswith(key))
    }


def _distinct(labels: dict[str, str]) -> dict[str, str]:
    """If any labels are the same, all are numbered in the order of their rolls."""
    if len(set(labels.values())) == len(labels):
        return labels
    return {key: f"{n}. {label}" for n, (key, label) in enumerate(labels.items(), 1)}


def _need_player_reroll(ctx: ActionContext, post: Record, roll: Roll) -> None:
    allowed, encounter = ctx.facts.rerolls, ctx.encounter
    if not allowed:
        raise Refusal("On this server only the referee rerolls attacks, saves and checks.")
    if roll.rerolls >= allowed:
        often = "once" if allowed == 1 else counted(allowed, "time")
        raise Refusal(f"A player can reroll that {often}. Ask the referee.")
    same_round = (post.encounter, post.round) == (encounter.number, encounter.round)
    if post.encounter and not (same_round and post.post >= encounter.expedition.counted_from):
        raise Refusal("That roll's round has ended, so only the referee can reroll it.")


def _need_no_offer_taken(ctx: ActionContext, post: Record, outcome: Outcome, roll: Roll) -> None:
    """Refuses if an offer that follows the roll has been taken. No die is thrown or used up."""
    cut = replace(outcome, events=outcome.events[: roll.start])
    outcomes = [cut if each is outcome else each for each in post.outcomes]
    need_offers_kept(ctx, post, replace(post, outcomes=outcomes))


def _replayed(ctx: ActionContext, post: Record, course: Course, limited: bool) -> Record | None:
    """The post on its new course, or None if a player's new dice do not fit later play.

    That reroll is still used up, or a player could throw until the dice suited what came after.
    """
    replay = Replay(ctx, post)
    try:
        new = replay.run(course)
        need_offers_kept(ctx, post, new)
    except Refusal:
        if not (limited and ctx.dice_thrown):
            raise
        replay.run(post.course)  # which refuses if no dice at all would have done
        ctx.switch_to(ctx.start)
        return None
    return new


def _is_plain(outcome: Outcome) -> bool:
    """Whether it is dice alone, as from /roll."""
    return all(isinstance(event, ev.Diced) and not event.about for event in outcome.events)


def _without(course: Course, outcome: Outcome, roll: Roll) -> Course:
    """The course with no dice for this roll, nor for those that it caused."""
    dice = {key: each for key, each in course.dice.items() if not key.startswith(roll.key)}
    # Only the first roll of an outcome can have been typed in.
    typed_in = {roll.key.partition("/")[0] + "/"} if roll == outcome.rolls[0] else set()
    return replace(course, dice=dice, rethrown=tuple(sorted(typed_in.union(course.rethrown))))


def _marked(
    outcome: Outcome, roll: Roll, was: ReplacedResult, seq: int, stood: tuple[ev.Event, ...]
) -> Outcome:
    """If the outcome has this roll, notes on it what the roll showed before."""
    if all(each.key != roll.key for each in outcome.rolls):
        return outcome
    rolls = [replace(r, rerolls=roll.rerolls) if r.key == roll.key else r for r in outcome.rolls]
    replaced = (*outcome.replaced, was)[-REPLACED_SHOWN:]
    return Outcome(outcome.events, rolls, seq, replaced, if_undone=stood)
