"""Compares a replayed action's outcomes with those in its post."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.model import events as ev
from bot.engine.model.record import Outcome


def sufferer(event: ev.Event) -> int:
    """The id of the actor whose hit points or new condition the event shows, or 0."""
    match event:
        case ev.Attacked() | ev.Burned():
            return event.harm.who.id if event.harm else 0
        case ev.Harmed() | ev.Healed() | ev.Endured() | ev.Drained() | ev.Gained():
            return event.who.id
    return 0


def result_in(event: ev.Event) -> tuple[object, ...]:
    """What an attack, wound, cure, award, pursuit or side's roll came to, less running totals."""
    match event:
        case ev.Attacked():
            return event.who.id, event.target.id, event.result, event.harm and event.harm.amount
        case ev.Burned():
            return result_in(event.harm)
        case ev.Harmed() | ev.Healed():
            return event.who.id, event.amount
        case ev.Endured():
            return event.who.id, event.damage, event.healing
        case ev.Earned():
            return event.xp, *((share.who.id, share.xp) for share in event.shares)
        case ev.Looted():
            return event.things, event.bodies
        case ev.Divided():
            return event.total, *((who.id, coins) for who, coins in event.portions)
        case ev.Chased():
            return event.what, *(who.id for who in event.who)
        case ev.TableRolled() if event.group:
            return event.group, event.name, event.total
    return ()


def results_in(events: Iterable[ev.Event]) -> list[tuple[object, ...]]:
    return list(filter(None, map(result_in, events)))


def carried_over(old: list[Outcome], new: list[Outcome], seq: int) -> list[Outcome]:
    """The new outcomes, with what the post knew of each: its rerolls, and its buttons' keys."""
    used = {roll.key: roll.rerolls for outcome in old for roll in outcome.rolls}
    replaced = {outcome.rolls[0].key: outcome.replaced for outcome in old if outcome.rolls}
    unmatched, outcomes = dict(enumerate(old)), []
    for outcome in new:
        rolls = [replace(roll, rerolls=used.get(roll.key, 0)) for roll in outcome.rolls]
        place = next((n for n, each in unmatched.items() if _is_same(each, outcome)), None)
        if place is None:
            earlier = replaced.get(rolls[0].key, ()) if rolls else ()
            outcomes.append(Outcome(outcome.events, rolls, seq, earlier))
        else:
            same = unmatched.pop(place)
            first = place if same.first_place is None else same.first_place
            outcomes.append(replace(same, rolls=rolls, first_place=first))
    return outcomes


def _is_same(old: Outcome, new: Outcome) -> bool:
    keys = ([roll.key for roll in each.rolls] for each in (old, new))
    return old.events == new.events and next(keys) == next(keys)
