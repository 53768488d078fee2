"""The recap that closes an encounter: what the channel saw each actor do."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from operator import attrgetter

from bot.engine.model import events as ev
from bot.engine.model.record import Record, StoredRecord


def tallies(history: Iterable[StoredRecord], present: Container[int]) -> list[ev.Tally]:
    """Each actor's totals, from the records of an encounter in their order."""
    by_post: dict[int, list[ev.Tally]] = {}
    leavers: list[ev.ActorRef] = []
    for stored in history:
        record = stored.record
        if not stored.undone and record.kind in ("action", "reroll"):
            # A reroll replaces what its post held before.
            by_post[record.post] = list(_parts(record))
            leavers += _leavers(record)
    parts = [part for parts in by_post.values() for part in parts]
    names = _one_ref_each([*(part.who for part in parts), *leavers], present)
    dealt, taken, burned = Counter[int](), Counter[int](), Counter[int]()
    drained = Counter[int]()
    for part in parts:
        id = names[part.who.id].id
        dealt[id] += part.dealt
        taken[id] += part.taken or 0
        burned[id] += part.burned
        drained[id] += part.drained
    ranked = sorted(dealt, key=lambda id: (-dealt[id], id))
    return [ev.Tally(names[id], dealt[id], taken[id], burned[id], drained[id]) for id in ranked]


def _one_ref_each(refs: Iterable[ev.ActorRef], present: Container[int]) -> dict[int, ev.ActorRef]:
    """The latest ref for each id. A character who left and came back has several ids, one ref."""
    latest = {who.id: who for who in refs}
    characters = {
        who.name: who for who in sorted(latest.values(), key=attrgetter("id")) if not who.monster
    }
    # One who is still here may have been renamed, so whoever has its old name is someone else.
    return {
        id: who if who.monster or id in present else characters[who.name]
        for id, who in latest.items()
    }


def _leavers(record: Record) -> Iterator[ev.ActorRef]:
    """Those who left in sight of all, by the names that they then had."""
    remarks = (event for event in record.events() if isinstance(event, ev.Remark))
    return (each.who for each in remarks if each.what == "left" and not each.who.hidden)


def _parts(record: Record) -> Iterator[ev.Tally]:
    for event in record.events():
        match event:
            case ev.Burned():
                yield from _of_harm(event.harm, burns=1)
            case ev.Attacked(harm=ev.Harmed() as harm) | (ev.Harmed() as harm):
                yield from _of_harm(harm)
            case ev.Endured() if not event.who.hidden:
                yield ev.Tally(event.who, 0, _seen(event, event.damage), event.burns)
            case ev.Drained(score="") if not (event.who.hidden or event.who.monster):
                yield ev.Tally(event.who, 0, 0, 0, event.amount)
            case ev.Remembered():
                yield from event.tallies


def _of_harm(harm: ev.Harmed, burns: int = 0) -> Iterator[ev.Tally]:
    if not harm.who.hidden:
        yield ev.Tally(harm.who, 0, _seen(harm, harm.amount), burns)
        if harm.by and not harm.by.hidden:
            yield ev.Tally(harm.by, _seen(harm, harm.amount), 0, 0)


def _seen(event: ev.Harmed | ev.Endured, damage: int) -> int:
    """A monster's overkill counts, since leaving it out would give its hit points away."""
    return damage if event.who.monster else damage - event.excess
