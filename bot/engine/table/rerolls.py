"""A reroll takes back one roll's changes and makes that roll again.

Later rolls of the same action on the same actors, such as a routine's next blow, are then
replayed with the dice that they had, so the table ends as if the new roll had come first.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bot.engine.play import Play
from bot.engine.refusal import Question, Refusal, counted
from bot.engine.rights import need_current
from bot.engine.rules.attacks import swing
from bot.engine.rules.attempts import roll_gate
from bot.engine.rules.fire import burn
from bot.engine.rules.rolls import roll_plain, roll_test
from bot.engine.rules.tick import expire, linger, shake
from bot.engine.rules.wounds import roll_amount
from bot.engine.stored import events as ev
from bot.engine.stored import plans
from bot.engine.stored.patch import patched_actor, unpacked
from bot.engine.stored.record import Earlier, Record, Step, fingerprint
from bot.engine.stored.state import Actor
from bot.engine.viewer import Viewer

EARLIER_SHOWN = 5

_RUN: dict[type, Callable[[Play, Any], None]] = {
    plans.Plain: roll_plain,
    plans.Amount: roll_amount,
    plans.Swing: swing,
    plans.Test: roll_test,
    plans.Gate: roll_gate,
    plans.Burn: burn,
    plans.Linger: linger,
    plans.Shake: shake,
    plans.Expire: expire,
}


class NotYours(Refusal):
    """A stranger's try, which a reaction passes over in silence."""


def is_roll(step: Step, viewer: Viewer) -> bool:
    """Whether the step has dice that this viewer saw."""
    if not step.faces and step.plan == _without_real_dice(step.plan):
        return False
    if isinstance(step.plan, plans.Gate) and isinstance(step.events[0], ev.Tested):
        # Once it has passed, the deed that it allowed stands on it.
        return not step.events[0].passed and bool(viewer.witness(step.events[:1]))
    sees = viewer.referee or getattr(step.plan, "secret", 0) in (0, viewer.seat)
    dice = step.events[-1:] if isinstance(step.plan, plans.Amount) else step.events[:1]
    return sees and bool(viewer.witness(dice))


def reroll(play: Play, post: Record, undone: bool, seen: int = 0) -> None:
    """`post` is the post's latest version, and `seen` the one whose button was clicked."""
    referee = play.is_referee and post.encounter == play.table.number
    index = _chosen(play, post, Viewer(referee, play.caller.seat))
    step = post.steps[index]
    if undone:
        raise Refusal("That roll was undone, so there is nothing to reroll. /redo brings it back.")
    if seen and step.rerolled_in > seen:
        raise Refusal("That was rerolled a moment ago. Look at the new result, then click again.")
    if not referee and not isinstance(step.plan, plans.Plain):
        _need_player_reroll(play, post, step)
    chain = _chain(post.steps, index)
    _need_unchanged(play, post, [post.steps[place] for place in chain])
    _replay(play, post, chain)
    play.undoable = post.cursor.undo == post.seq
    play.header = {"kind": "reroll", "root": post.post, "encounter": post.encounter}
    play.header |= {"round": post.round, "passes": post.passes, "referee": referee}


def _chosen(play: Play, post: Record, viewer: Viewer) -> int:
    rolls = {index: step for index, step in enumerate(post.steps) if is_roll(step, viewer)}
    mine = [index for index, step in rolls.items() if viewer.referee or step.owner == viewer.seat]
    if not mine:
        burns = any(isinstance(step.plan, plans.Burn) for step in rolls.values())
        who = (
            "the referee can reroll a burn"
            if burns
            else "the roller or the referee can reroll that"
        )
        raise NotYours(f"Only {who}.")
    picked = [index for index in mine if f"roll {index}" in play.caller.answers]
    if picked or len(mine) == 1:
        return (picked or mine)[0]
    labels = {index: _label(viewer.witness(rolls[index].events)[0]) for index in mine}
    raise Question("Which roll?", [(f"roll {index}", label) for index, label in labels.items()])


def _label(event: ev.Event) -> str:
    match event:
        case ev.Burned():
            return f"{event.harm.who.name}'s burn ({event.face})"
        case ev.Attacked():
            face = f", d20 {event.throw.kept}" if event.throw else ""
            return f"{event.weapon or 'attack'} on {event.target.name} ({event.outcome}{face})"
        case ev.Tested(who=ev.Who(name=name)):
            return f"{name}: {event.skill or 'roll to act'}"
        case ev.Harmed() | ev.Healed():
            return f"{event.who.name}: {event.cause or 'amount'}"
    return "the roll"


def _need_player_reroll(play: Play, post: Record, step: Step) -> None:
    allowed = play.house.rerolls
    if not allowed:
        raise Refusal("On this server only the referee rerolls attacks, saves and checks.")
    if step.rerolls >= allowed:
        raise Refusal(f"A player can reroll that {counted(allowed, 'time')}. Ask the referee.")
    if post.encounter and (post.encounter, post.round) != (play.table.number, play.table.round):
        raise Refusal("That roll's round has ended, so only the referee can reroll it.")


def _subjects(step: Step) -> set[int]:
    """The actors that a roll changed, or with other dice might have."""
    if isinstance(step.plan, plans.Swing):
        return {step.plan.target, *step.before}
    return {*plans.cast_of(step.plan), *step.before} if step.plan else set()


def _chain(steps: list[Step], index: int) -> list[int]:
    chain, subjects = [index], _subjects(steps[index])
    for later in range(index + 1, len(steps)):
        if not subjects.isdisjoint(_subjects(steps[later])):
            chain.append(later)
            subjects |= _subjects(steps[later])
    return chain


def _need_unchanged(play: Play, post: Record, steps: list[Step]) -> None:
    cast = {id for step in steps if step.plan for id in (*plans.cast_of(step.plan), *step.before)}
    if cast:
        need_current(play, post.encounter)
    changed = any(
        id not in play.actors or fingerprint(play.actors[id]) != post.left[id] for id in cast
    )
    if changed or not _mentioned(steps) <= play.actors.keys():
        raise Refusal(
            "Someone in that roll has changed since, so a reroll could not replace it cleanly. "
            "The referee can /undo back to it."
        )


def _mentioned(steps: list[Step]) -> set[int]:
    """Actors that conditions in these rolls point at, and that must therefore still be here."""
    entries = [
        entry
        for step in steps
        for fields in step.before.values()
        for entry in unpacked(Actor, fields).get("conditions", ())
    ]
    for step in steps:
        if isinstance(step.plan, plans.Test) and step.plan.stakes and step.plan.stakes.condition:
            entries.append(step.plan.stakes.condition)
    return {id for entry in entries for id in entry.points_at()}


def _replay(play: Play, post: Record, chain: list[int]) -> None:
    for index in reversed(chain):
        for id, fields in post.steps[index].before.items():
            play.actors[id] = patched_actor(play.actors[id], fields)
    steps = list(post.steps)
    for index in chain:
        steps[index] = _again(play, steps[index], anew=index == chain[0])
    play.steps, play.left = steps, post.left | play.left


def _again(play: Play, old: Step, anew: bool) -> Step:
    plan = _without_real_dice(old.plan) if anew else old.plan
    assert plan is not None
    play.step(_RUN[type(plan)], plan, old.owner, () if anew else old.faces)
    earlier = (*old.earlier, Earlier(tuple(old.events), play.caller.seat)) if anew else old.earlier
    return replace(
        play.steps[-1],
        rerolls=old.rerolls + anew,
        rerolled_in=play.seq,
        earlier=earlier[-EARLIER_SHOWN:],
    )


def _without_real_dice(plan: plans.Plan | None) -> plans.Plan | None:
    if isinstance(plan, plans.Burn):
        return replace(plan, damage=0, spread=0)
    return replace(plan, entered=0) if isinstance(plan, plans.Swing | plans.Test) else plan
