"""Format 2's records, and what stands in for their actions today.

Such a record holds no action. It holds the plan of each outcome that rolled, and the fields which
that outcome overwrote, so its replay is an action that carries out those plans again.
"""

from collections import Counter
from typing import Any, Literal

from msgspec import Struct, field, msgpack
from msgspec.structs import asdict, replace

from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.history.replay import with_changes_of
from bot.engine.mechanics.plans.resolution import label_of, resolve, without_real_dice
from bot.engine.model import plans
from bot.engine.model import record as today
from bot.engine.model.events import Burned, Event, Gained, Part, TableRolled
from bot.engine.model.patch import Fields, Patch, patched
from bot.engine.model.record import Clock, Cursor, ReplacedResult

_EACH_ROUND = " each round"


class Roll(Part, frozen=True):
    """A roll, with the faces of its dice but not their sizes."""

    key: str
    faces: list[int]
    start: int
    stop: int
    owner: int = 0
    rerolls: int = 0


class Outcome(Part, frozen=True):
    """A run of events, with the plan that they came of and the actors' fields before it."""

    events: list[Event]
    plan: plans.Plan | None = None
    rolls: list[Roll] = field(default_factory=list)
    before: dict[int, Fields] = field(default_factory=dict)
    rerolled_in: int = 0
    replaced: tuple[ReplacedResult, ...] = ()


class Record(Struct, frozen=True, omit_defaults=True):
    """A record. Apart from its outcomes, it has the fields of today's."""

    seq: int
    encounter: int
    round: int
    turn_id: int = field(name="passes")
    seat: int
    outcomes: list[Outcome] = field(name="steps")
    cursor: Cursor
    previous: int = field(default=0, name="under")
    undo_patch: Patch = field(default=Patch(), name="back")
    redo_patch: Patch = field(default=Patch(), name="on")
    kind: Literal["action", "reroll", "undo", "redo"] = "action"
    root: int = 0
    target: int = 0
    offer: str = ""
    rolled: bool = False
    referee: bool = False
    clock: Clock = Clock()

    def patch_for(self, kind: str) -> Patch:
        """The patch that an "undo" or a "redo" of this record applies."""
        return self.undo_patch if kind == "undo" else self.redo_patch


_decoder = msgpack.Decoder(Record)


def read(body: bytes) -> Record:
    return _decoder.decode(body)


class CarryOutPlans(Action, frozen=True, tag="format 2"):
    """Makes a record's changes, takes back those that its plans made, and has them done again."""

    body: bytes  # the record, without the events of its plans

    def run(self, ctx: ActionContext) -> None:
        record = _without_planned_changes(read(self.body))
        after = with_changes_of(record.undo_patch, record.redo_patch, ctx.encounter)
        ctx.switch_to(patched(after, (Patch({**each.before}) for each in record.outcomes[::-1])))
        for outcome in filter(_is_own, record.outcomes):
            if outcome.plan:
                ctx.update_encounter(round=getattr(outcome.plan, "round", record.round))
                resolve(ctx, outcome.plan, outcome.rolls[0].owner if outcome.rolls else 0)
            else:
                for event in outcome.events:
                    ctx.emit(event)
        ctx.update_encounter(round=after.round)


def _without_planned_changes(record: Record) -> Record:
    """The record less the fields that only its plans changed, such as hit points.

    Its replay then wounds an actor from whatever a reroll of an earlier post has left it.
    """
    first = {id: own for each in record.outcomes[::-1] for id, own in each.before.items()}
    undone = record.undo_patch.actors

    def kept(id: int, fields: Fields) -> Fields:
        planned = {
            k for k, raw in first.get(id, {}).items() if (undone.get(id) or {}).get(k) == raw
        }
        return {name: raw for name, raw in fields.items() if name not in planned}

    def rest(patch: Patch) -> Patch:
        return replace(patch, actors={id: f and kept(id, f) for id, f in patch.actors.items()})

    outcomes = [
        replace(each, before={id: kept(id, own) for id, own in each.before.items()})
        for each in record.outcomes
    ]
    undo, redo = rest(record.undo_patch), rest(record.redo_patch)
    return replace(record, outcomes=outcomes, undo_patch=undo, redo_patch=redo)


def _is_own(outcome: Outcome) -> bool:
    """False for a side's losses, which follow from any action by themselves."""
    return not (isinstance(outcome.plan, plans.Triggered) and outcome.plan.when == "losses")


def _with_time_left(event: Event, round: int) -> Event:
    """What 0.1.0 told of a condition has its last round, and not how far off that was."""
    if not (isinstance(event, Gained) and event.condition.ends) or event.condition.rounds_left:
        return event
    left = max(1, event.condition.ends - round + 1)
    return replace(event, condition=replace(event.condition, rounds_left=left))


def _with_length_alone(event: Event) -> Event:
    """Moves a custom condition's "1d6 each round" from the event's working to its detail."""
    if not (isinstance(event, Gained) and _EACH_ROUND in event.working):
        return event
    amount, _, length = event.working.partition(_EACH_ROUND)
    told = replace(event.condition, detail=event.condition.detail or amount + _EACH_ROUND)
    return replace(event, condition=told, working=length.removeprefix(", "))


def _dice_of(outcome: Outcome, roll: Roll) -> list[today.Die]:
    """Its faces. A burn's Damage Die gets its size, which an earlier reroll can change."""
    dice = [(0, face) for face in roll.faces]
    burns = (event for event in outcome.events[roll.start : roll.stop] if isinstance(event, Burned))
    is_thrown = isinstance(outcome.plan, plans.Burn) and not outcome.plan.damage
    if dice and is_thrown and roll is outcome.rolls[0] and (burn := next(burns, None)):
        dice[0] = burn.die, roll.faces[0]
    return dice


def in_todays_format(old: Record) -> today.Record:
    """A record whose patches have been converted, in today's types."""
    counts, outcomes, rethrown = Counter[str](), [], []
    dice: dict[str, list[today.Die]] = {}
    for each in old.outcomes:
        side = next((e.group for e in each.events if isinstance(e, TableRolled) and e.group), "")
        label = label_of(each.plan, side) if each.plan else ""
        counts[label] += 1
        key = f"{label} {counts[label]}/"
        rolls = [today.Roll(key + r.key, r.start, r.stop, r.owner, r.rerolls) for r in each.rolls]
        events = [_with_time_left(_with_length_alone(event), old.round) for event in each.events]
        outcomes.append(today.Outcome(events, rolls, each.rerolled_in, each.replaced))
        dice |= {key + roll.key: _dice_of(each, roll) for roll in each.rolls}
        if each.plan and each.plan == without_real_dice(each.plan):
            rethrown.append(key)
    action = None
    if old.kind == "action" and any(each.plan for each in old.outcomes):
        planned = [replace(each, events=[]) if each.plan else each for each in old.outcomes]
        body = msgpack.encode(replace(old, outcomes=planned))
        action = today.StoredAction(msgpack.encode(CarryOutPlans(body)))
    fields: dict[str, Any] = asdict(old) | {"outcomes": outcomes}
    return today.Record(**fields, action=action, course=today.Course(dice, tuple(rethrown)))
