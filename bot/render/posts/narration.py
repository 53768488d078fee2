"""A run of events as lines. Each is worded in the light of those before it."""

from collections.abc import Iterable, Iterator
from math import inf

from msgspec import Struct, field
from msgspec.structs import replace

from bot.engine.model import events as ev
from bot.engine.pausing import give_way
from bot.render.actors import actor_lines
from bot.render.combat.attack_lines import AttackReport, ganged_up
from bot.render.conditions import fire
from bot.render.core.entries import Cause, Entry, Item, shared_lines
from bot.render.core.phrases import run_together
from bot.render.core.text import heading, subtext
from bot.render.gear.gear_lines import aside
from bot.render.posts.event_lines import Mention, item_of
from bot.render.rolls import roll_lines

_LONGEST_HEADING = 40
_CROWD = 4  # so many attackers are told by target, since one entry each would overflow a phone


class _Given(Struct, gc=False):
    """The entry for a condition that was given, and how far the time that it tells counts."""

    entry: Entry
    weight: float


class _Doing(Struct, gc=False):
    """What one actor is doing, and the items of it that later events may still join."""

    cause: Cause
    routine: AttackReport | None = None
    save: Entry | None = None  # only if it was the very last event
    saved_against: str = ""  # the ability that called for it by itself, such as Concentration
    amount: Entry | None = None  # the latest damage or healing
    bare_heading: int | None = None  # the place of "Ann uses Torch", while nothing has come of it
    # These two carry on from one attacker to the next.
    given: dict[tuple[int, str], dict[object, _Given]] = field(default_factory=dict)  # by bearer
    gangs: dict[int, list[AttackReport]] = field(default_factory=dict)  # the routines at a target


class Narration:
    """Takes events in their order, and gives their lines.

    Most events become an item each. Some join an earlier item of the same deed instead: a blow
    joins its routine, damage its save, dice their damage, and a condition its first giving.
    A save against a blow is in its routine's small print, unless `saves_apart`.
    """

    def __init__(self, mention: Mention, saves_apart: bool = False) -> None:
        self._mention, self._saves_apart = mention, saves_apart
        self._cautions: list[Item] = []  # such as "acts out of turn", which stand first
        self._items: list[Item | AttackReport | str] = []  # a string is a note, shown as subtext
        # Each routine that is no ability's, with all those that can be told in one with it.
        self._attacks: dict[AttackReport, list[AttackReport]] = {}
        self._first_attack = 0  # its place among the items
        self._doing = _Doing(Cause())
        self._count: tuple[ev.Counted, int] | None = None  # the last told, and the place after it
        self._implied: set[tuple[int, str]] = set()  # a bearer, and what a "so also" has named

    def add(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            give_way()
            is_apart = self._saves_apart and isinstance(event, ev.Tested)
            routine = None if is_apart else self._doing.routine
            if not (self._is_told_already(event) or (routine and routine.takes(event))):
                self._add(event)

    def _is_told_already(self, event: ev.Event) -> bool:
        """Whether it gives a condition that was just named as following from another."""
        if isinstance(event, ev.Lost):
            self._implied.clear()
        if not (isinstance(event, ev.Gained) and event.how == "is"):
            return False
        key, condition = (event.who.id, event.condition.label), event.condition
        is_told = key in self._implied and not (condition.rounds_left or condition.level)
        self._implied.update((event.who.id, label) for label in condition.implies)
        return is_told

    def add_lines(self, lines: list[str]) -> None:
        """Nothing before these lines shares an entry with anything after them."""
        self._items.append(lines)
        self._doing = _Doing(self._doing.cause)

    def lines(self) -> list[str]:
        return shared_lines(self._finished_items())

    def _finished_items(self) -> Iterator[Item]:
        yield from self._cautions
        attackers = {each.blows[0].who.id: each.blows[0].who.name for each in self._attacks}
        first_attack = next(iter(self._attacks), None)
        notes: list[str] = []
        for item in self._items:
            give_way()
            if isinstance(item, str):
                notes.append(item)
                continue
            if notes:
                yield subtext(*notes)
                notes = []
            if len(attackers) > 1 and item is first_attack:
                yield [_attack_heading(list(attackers.values()))]
            if not isinstance(item, AttackReport):
                yield item
            elif len(attackers) < _CROWD or item not in self._attacks:
                yield item.item()
            elif item is self._attacks[item][0]:
                yield ganged_up(self._attacks[item])
        yield subtext(*notes)

    def _add(self, event: ev.Event) -> None:
        doing = self._doing
        save, doing.save = doing.save, None
        if doing.bare_heading is not None and not _keeps_a_heading_bare(event, doing.cause):
            doing.bare_heading = None
        match event:
            case ev.Burned():  # first, because a large tick is nearly all burns
                self._items.append(fire.burned(event))
            case ev.Attacked():
                self._begin_routine(event)
            case ev.Harmed() | ev.Healed() | ev.Drained():
                self._add_amount(event, save)
            case ev.Tested() if event.kind == "save" and not event.secret:
                doing.save, doing.saved_against = self._append(event), event.cause
            case ev.Diced() if event.aside and doing.amount:
                doing.amount.notes = [*doing.amount.notes, roll_lines.dice_behind(event)]
            case ev.Diced() if event.aside or (doing.cause.by and doing.cause.ability):
                self._items.append(roll_lines.dice_behind(event))
            case ev.Counted() if event.who.id == doing.cause.by:
                self._add_count(event)
            case ev.Counted():
                self._add_lone_count(event)
            case ev.GearChanged(aside=True):
                (doing.routine.notes if doing.routine else self._items).append(aside(event))
            case ev.Gained() if doing.cause.by:
                self._add_condition(event)
            case ev.Lost():
                doing.given.pop((event.who.id, event.label), None)
                self._append(event)
            case ev.Moved(gait="closes") | ev.Remark(what="waits") if self._is_another(event.who):
                # The whole side's advance is told before any of its blows.
                self._items.insert(self._first_attack, item_of(event, self._mention, Cause()))
                self._first_attack += 1
            case ev.Remark(
                what="again"
                | "too many targets"
                | "out of turn"
                | "above level"
                | "not memorised"
                | "moved and cast"
            ):
                self._cautions.append(actor_lines.remark(event))
            case ev.Rested():
                self._doing = _Doing(Cause(ability=event.name))
                self._append(event)
            case ev.Used():
                bare = None if event.spell or event.reasons else len(self._items)
                cause = Cause(event.who.id, event.name)
                self._doing = _Doing(cause, bare_heading=bare, gangs=doing.gangs)
                self._append(event)
            case ev.RoundEnded() | ev.RoundBegan() | ev.TurnBegan():
                self._doing = _Doing(Cause())
                self._append(event)
            case _:
                self._append(event)

    def _is_another(self, who: ev.ActorRef) -> bool:
        """Whether someone else made the latest attack."""
        last = next(reversed(self._attacks), None)
        return last is not None and last.blows[0].who != who

    def _append(self, event: ev.Event) -> Entry | None:
        """Adds the event as an item of its own, and gives that if others can join it."""
        item = item_of(event, self._mention, self._doing.cause)
        if item:
            self._items.append(item)
        if not isinstance(item, Entry):
            return None
        item.cause = self._shared_cause()
        return item

    def _shared_cause(self) -> Cause:
        """What entries must have in common to be told as one. Plain attacks all count as alike."""
        cause = self._doing.cause
        return cause if cause.ability else Cause()

    def _begin_routine(self, blow: ev.Attacked) -> None:
        cause = self._doing.cause
        if cause.ability and cause.by not in (0, blow.who.id):
            self._doing = _Doing(Cause(), gangs=self._doing.gangs)  # that was a reaction
        doing = self._doing
        routine = AttackReport(blow, doing.cause)
        if not doing.cause.ability:
            self._doing = _Doing(Cause(blow.who.id), given=doing.given, gangs=doing.gangs)
            if not self._attacks:
                self._first_attack = len(self._items)
            if blow.who.id:
                gang = self._attacks[routine] = doing.gangs.setdefault(blow.target.id, [])
                gang.append(routine)
            else:
                doing.gangs.pop(blow.target.id, None)
        self._doing.routine = routine
        self._items.append(routine)

    def _add_count(self, event: ev.Counted) -> None:
        """What a routine spends blow by blow is told once."""
        routine = self._doing.routine
        if not routine:
            self._items.append(actor_lines.count_left(event))
            return
        if earlier := routine.counts.get(event.name):
            routine.notes.remove(actor_lines.count_left(earlier))
            event = replace(event, change=earlier.change + event.change)
        routine.counts[event.name] = event
        routine.notes.append(actor_lines.count_left(event))

    def _add_lone_count(self, event: ev.Counted) -> None:
        """A counter that is spent several times in a row is told once, with the total."""
        earlier, end = self._count or (event, -1)
        is_same = (earlier.who, earlier.name) == (event.who, event.name)
        if is_same and end == len(self._items) and max(earlier.change, event.change) < 0:
            self._items.pop()
            event = replace(event, change=earlier.change + event.change)
        self._append(event)
        self._count = event, len(self._items)

    def _add_amount(self, event: ev.Harmed | ev.Healed | ev.Drained, save: Entry | None) -> None:
        doing = self._doing
        # A later blow starts a new entry, so that hit points are told in the order that they fell.
        doing.routine = None
        doing.gangs.pop(event.who.id, None)
        if (
            save
            and save.who == event.who
            and isinstance(event, ev.Harmed)
            and doing.saved_against in ("", event.cause)
        ):
            harm = actor_lines.harmed(event, doing.cause)
            save.lead, save.tail, save.clauses = harm.lead, harm.tail, save.clauses + harm.clauses
            doing.amount = save
        else:
            doing.amount = self._append(event)

    def _add_condition(self, event: ev.Gained) -> None:
        """A condition that blow after blow gives is told once, with the time that counts.

        That is the longest, or for one that kills the shortest.
        """
        doing, condition = self._doing, event.condition
        weight = (condition.rounds_left or inf) * (-1 if condition.fatal else 1)
        new = _Given(actor_lines.gained(event, doing.cause), weight)
        new.entry.cause = self._shared_cause()
        # Levels from several sources add up, so each source's are told.
        terms = condition.detail, condition.level and doing.cause.by
        told = doing.given.setdefault((event.who.id, condition.label), {}).setdefault(terms, new)
        if told is new and doing.bare_heading is not None:
            self._items[doing.bare_heading], doing.bare_heading = new.entry, None
        elif told is new:
            self._items.append(new.entry)
        elif event.how != "is already" and new.weight >= told.weight:
            told.entry.clauses, told.entry.tail = new.entry.clauses, new.entry.tail
            told.weight = new.weight


def _keeps_a_heading_bare(event: ev.Event, cause: Cause) -> bool:
    """Whether a sentence such as "Ann lights a torch" is, or may yet be, all that the use did."""
    if isinstance(event, ev.Gained):
        return bool(event.condition.says) and event.how == "is" and event.who.id == cause.by
    return isinstance(event, ev.Counted | ev.GearChanged | ev.Narrated)


def _attack_heading(attackers: list[str]) -> str:
    names = run_together(attackers)
    return heading(
        f"⚔️ {names} attack" if len(names) <= _LONGEST_HEADING else f"⚔️ {len(attackers)} attackers"
    )
