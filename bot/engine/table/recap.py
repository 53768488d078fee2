"""The closing tally, from the records. It counts only what the whole table saw."""

from collections import Counter
from collections.abc import Iterator

from bot.engine.stored import events as ev
from bot.engine.stored.record import Record
from bot.engine.viewer import PUBLIC

# Who dealt it, who took it, how much, and over how many burns.
_Blow = tuple[ev.Who | None, ev.Who, int, int]


class Recap:
    def __init__(self) -> None:
        self._by_post: dict[int, list[_Blow]] = {}

    def read(self, record: Record) -> None:
        """Takes the records that stand, oldest first, so a reroll replaces what it rerolled."""
        if record.kind in ("action", "reroll"):
            self._by_post[record.post] = list(_blows(record))

    def tallies(self) -> list[ev.Tally]:
        dealt, taken, burned = Counter[int](), Counter[int](), Counter[int]()
        names: dict[int, ev.Who] = {}
        for blows in self._by_post.values():
            for by, victim, amount, burns in blows:
                names[victim.id] = victim
                taken[victim.id] += amount
                burned[victim.id] += burns
                if by:
                    names[by.id] = by
                    dealt[by.id] += amount
        ranked = sorted(names, key=lambda id: (-dealt[id], id))
        return [ev.Tally(names[id], dealt[id], taken[id], burned[id]) for id in ranked]


def _blows(record: Record) -> Iterator[_Blow]:
    for event in PUBLIC.witness(record.events()):
        match event:
            case ev.Burned(harm=harm):
                yield None, harm.who, harm.amount, 1
            case ev.Attacked(harm=ev.Harmed() as harm) | (ev.Harmed() as harm):
                yield harm.by, harm.who, harm.amount, 0
            case ev.Endured():
                yield None, event.who, event.damage, event.burns
