"""The events of many rounds, told briefly: what repeats is summed up, and the rest is kept."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine.model import events as ev
from bot.engine.model.state import Actor

_REPEAT_WINDOW = 100  # a notice is left out if it repeats one of so many latest events


@dataclass
class _Toll:
    """The damage and healing of one actor so far."""

    burns: int = 0
    damage: int = 0
    healing: int = 0
    excess: int = 0
    burnt: int = 0  # the part of the damage that was the fire's


class Digest:
    """Takes events in their order, and gives fewer that tell the same."""

    def __init__(self) -> None:
        self._tolls: dict[int, _Toll] = {}
        self._news: list[ev.Event] = []
        self._places: dict[Hashable, int] = {}  # in the news, of events that later ones add to
        self._brief: dict[tuple[int, str], int] = {}  # places of conditions given for one round
        self._passed: set[int] = set()  # those of them that have run out again

    def __len__(self) -> int:
        return len(self._news) - len(self._passed)

    def add(self, event: ev.Event) -> None:
        match event:
            case ev.Harmed():
                toll = self._toll(event.who)
                toll.damage, toll.excess = toll.damage + event.amount, toll.excess + event.excess
            case ev.Burned():
                toll = self._toll(event.harm.who)
                toll.burns, toll.burnt = toll.burns + 1, toll.burnt + event.harm.amount
                self.add(event.harm)
            case ev.Healed() if not event.temp:
                self._toll(event.who).healing += event.amount or 0
            case ev.Tested():
                self._add_test(event)
            case ev.TableRolled() if event.text:
                self._add_row(event)
            case ev.Gained(how="is") if event.condition.rounds_left == 1:
                self._brief[event.who.id, event.condition.label] = len(self._news)
                self._news.append(event)
            case ev.Lost():
                self._add_loss(event)
            case ev.Counted():
                self._add_count(event)
            case ev.Ate():
                self._add_meal(event)
            case ev.Diced() | ev.Ordered():
                pass  # the dice behind the tolls, and the order of rounds that nobody played
            case ev.Offered() | ev.Reminded() | ev.Halted() | ev.Prevented() | ev.Healed():
                if event not in self._news[-_REPEAT_WINDOW:]:
                    self._news.append(event)
            case _:
                self._news.append(event)

    def events(self, actors: Mapping[int, Actor]) -> Iterator[ev.Event]:
        """Each actor's damage and healing in all, and then the rest."""
        for id, toll in self._tolls.items():
            actor = actors[id]
            amounts = toll.burns, toll.damage, toll.healing, actor.fire.die if actor.fire else 0
            besides = toll.damage - toll.burnt if toll.burns else 0
            yield ev.Endured(ev.ref(actor), ev.health(actor), *amounts, toll.excess, besides)
        news = (event for place, event in enumerate(self._news) if place not in self._passed)
        yield from (event for event in news if self._adds_to_tolls(event, actors))

    def _adds_to_tolls(self, event: ev.Event, actors: Mapping[int, Actor]) -> bool:
        """False for a count that came to nothing, and the end of a fire that a toll tells."""
        if isinstance(event, ev.Doused):
            burns = self._tolls.get(event.who.id, _Toll()).burns
            return bool(event.reason or not burns or actors[event.who.id].fire)
        return not isinstance(event, ev.Counted) or bool(event.change)

    def _toll(self, who: ev.ActorRef) -> _Toll:
        return self._tolls.get(who.id) or self._tolls.setdefault(who.id, _Toll())

    def _add_test(self, test: ev.Tested) -> None:
        """The same roll with the same result is told once, with how often."""
        place = self._place_of(replace(test, roll=None, reasons=()), test)
        if isinstance(first := self._news[place], ev.Tested) and first is not test:
            self._news[place] = replace(first, roll=None, reasons=(), times=first.times + 1)

    def _add_row(self, row: ev.TableRolled) -> None:
        """The same row of a table is told once, with how often."""
        place = self._place_of(replace(row, total=0, working=()), row)
        if isinstance(first := self._news[place], ev.TableRolled) and first is not row:
            self._news[place] = replace(first, times=first.times + 1)

    def _add_loss(self, loss: ev.Lost) -> None:
        """A condition that came for one round and has run out is not told at all."""
        place = self._brief.pop((loss.who.id, loss.label), None)
        if place is not None and loss.why == "time":
            self._passed.add(place)
        else:
            self._news.append(loss)

    def _add_count(self, count: ev.Counted) -> None:
        place = self._place_of((count.who.id, count.name), count)
        if isinstance(first := self._news[place], ev.Counted) and first is not count:
            self._news[place] = replace(count, change=first.change + count.change)

    def _add_meal(self, meal: ev.Ate) -> None:
        place = self._place_of(ev.Ate, meal)
        if isinstance(first := self._news[place], ev.Ate) and first is not meal:
            hungry = tuple(dict.fromkeys(first.hungry + meal.hungry))
            self._news[place] = replace(meal, foraged=first.foraged + meal.foraged, hungry=hungry)

    def _place_of(self, key: Hashable, event: ev.Event) -> int:
        """Where the events with this key are told. The first of them is put there."""
        if key not in self._places:
            self._places[key] = len(self._news)
            self._news.append(event)
        return self._places[key]
