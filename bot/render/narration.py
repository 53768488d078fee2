"""A run of events as lines. Each is worded in the light of those before it."""

from collections.abc import Iterable, Iterator

from bot.engine.model import events as ev
from bot.render import actor_lines, roll_lines
from bot.render.attack_lines import Routine
from bot.render.entries import Cause, Entry, Item, shared_lines
from bot.render.event_lines import Mention, item_of
from bot.render.phrases import run_together
from bot.render.text import heading, subtext

_LONGEST_HEADING = 40


class Narration:
    """Takes events in their order, and gives their lines."""

    def __init__(self, mention: Mention) -> None:
        self._mention = mention
        self._items: list[Item | Routine | str] = []  # a string is a note, shown as subtext
        self._cause = Cause()
        self._routine: Routine | None = None  # that further blows and saves may belong to
        self._save: Entry | None = None  # that the next event may be the damage of
        self._amount: Entry | None = None  # the latest damage or healing, whose dice may follow
        self._given: dict[tuple[int, str], Entry] = {}  # by this cause, by actor and label
        self._attackers: dict[int, str] = {}
        self._first_attack = 0  # its place among the items

    def add(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            if not (self._routine and self._routine.takes(event)):
                self._add(event)

    def add_lines(self, lines: list[str]) -> None:
        """Nothing before these lines shares an entry with anything after them."""
        self._items.append(lines)
        self._routine, self._save, self._given = None, None, {}

    def lines(self) -> list[str]:
        return shared_lines(self._finished_items())

    def _finished_items(self) -> Iterator[Item]:
        notes: list[str] = []
        for place, item in enumerate(self._items):
            if isinstance(item, str):
                notes.append(item)
                continue
            if notes:
                yield subtext(*notes)
                notes = []
            if place == self._first_attack and len(self._attackers) > 1:
                yield [_attack_heading(list(self._attackers.values()))]
            yield item.item() if isinstance(item, Routine) else item
        yield subtext(*notes)

    def _add(self, event: ev.Event) -> None:
        save, self._save = self._save, None
        match event:
            case ev.Burned():
                self._items.append(actor_lines.burned(event))
            case ev.Attacked():
                self._begin_routine(event)
            case ev.Harmed() | ev.Healed() | ev.Drained():
                self._add_amount(event, save)
            case ev.Diced() if event.aside or self._cause.ability:
                self._add_dice(event)
            case ev.Counted() if event.who.id == self._cause.by:
                self._add_note(actor_lines.count_left(event))
            case ev.Gained() if self._cause.by:
                self._add_condition(event)
            case _:
                self._follow(event)
                item = self._append(event)
                if isinstance(event, ev.Tested) and event.kind == "save" and not event.secret:
                    self._save = item

    def _follow(self, event: ev.Event) -> None:
        """Keeps track of who is acting."""
        if isinstance(event, ev.Used):
            self._change_cause(Cause(event.who.id, event.name))
        elif isinstance(event, ev.RoundEnded | ev.RoundBegan | ev.TurnBegan):
            self._change_cause(Cause())
        elif isinstance(event, ev.Lost):
            self._given.pop((event.who.id, event.label), None)

    def _change_cause(self, cause: Cause) -> None:
        self._cause, self._routine, self._given = cause, None, {}

    def _append(self, event: ev.Event) -> Entry | None:
        item = item_of(event, self._mention, self._cause)
        if item:
            self._items.append(item)
        if not isinstance(item, Entry):
            return None
        item.cause = self._cause
        return item

    def _begin_routine(self, blow: ev.Attacked) -> None:
        if not self._cause.ability:
            self._change_cause(Cause(blow.who.id))
            if not self._attackers:
                self._first_attack = len(self._items)
            if blow.who.id:
                self._attackers[blow.who.id] = blow.who.name
        self._routine = Routine(blow)
        self._items.append(self._routine)

    def _add_amount(self, event: ev.Harmed | ev.Healed | ev.Drained, save: Entry | None) -> None:
        # A later blow starts a new entry, so that hit points are told in the order that they fell.
        self._routine = None
        self._amount = entry = self._append(event)
        if entry and save and save.who == entry.who and isinstance(event, ev.Harmed):
            self._items.pop()
            save.lead, save.tail = entry.lead, entry.tail
            save.clauses += entry.clauses
            self._amount = save

    def _add_condition(self, event: ev.Gained) -> None:
        """Of a condition that one attacker gives again and again, only how it ends up is told."""
        key, entry = (event.who.id, event.condition.label), actor_lines.gained(event, self._cause)
        entry.cause = self._cause
        if key not in self._given:
            self._given[key] = entry
            self._items.append(entry)
        elif event.how != "is already":
            told = self._given[key]
            told.clauses, told.tail, told.dice = entry.clauses, entry.tail, entry.dice

    def _add_dice(self, event: ev.Diced) -> None:
        dice = roll_lines.dice_behind(event)
        if event.aside and self._amount:
            self._amount.notes = [*self._amount.notes, dice]
        else:
            self._items.append(dice)

    def _add_note(self, note: str) -> None:
        if self._routine:
            self._routine.notes.append(note)
        else:
            self._items.append(note)


def _attack_heading(attackers: list[str]) -> str:
    names = run_together(attackers)
    return heading(
        f"⚔️ {names} attack" if len(names) <= _LONGEST_HEADING else f"⚔️ {len(attackers)} attackers"
    )
