"""Moves, placings, the width and the marching order, as lines of a post."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from bot.engine.model import events as ev
from bot.engine.model.state import OPEN
from bot.engine.text import length_text
from bot.render.core.entries import Clause, Entry
from bot.render.core.phrases import name, trailing
from bot.render.core.reasons import why
from bot.render.core.text import safe, subtext


def moved(event: ev.Moved) -> Entry:
    verb, rest = _gait(event, length_text(event.feet, event.yards))
    other = event.other.id if event.other and event.gait == "towards" else 0
    notes = why((), event.forced)
    clauses = ((verb, rest + trailing(_what_is_left(event))),)
    return Entry("👣 ", event.who, clauses, notes=notes, reasons=event.reasons, other=other)


def _what_is_left(event: ev.Moved) -> str:
    """How far it still is from whom it makes for, or from the enemy that it backs towards."""
    left = length_text(event.left, event.yards) if event.left else ""
    if event.other and event.gait in ("back", "runs"):
        return f"{name(event.other)} is {f'{left} behind' if left else 'in reach'}"
    return left and f"{left} to go"


def _gait(event: ev.Moved, far: str) -> Clause:
    match event.gait:
        case "towards" if event.other:
            return "moves", f" {far} {'towards' if event.left else 'to'} {name(event.other)}"
        case "away" if event.other:
            return "moves", f" {far} away from {name(event.other)}"
        case "towards" | "away":
            return "moves", f" {far}"
        case "forwards":
            return "moves", f" {far} forwards"
        case "back":
            return "falls", f" back {far}"
        case "closes" | "runs":
            return event.gait, f" {far}"
        case "dragged":
            return "is", " dragged along"
    assert_never(event.gait)


def stationed(event: ev.Stationed) -> Entry:
    if event.feet is None:
        where = "nowhere in particular"
    elif event.next_to:
        where = f"next to {name(event.next_to)}"
    elif event.feet:
        where = f"{length_text(abs(event.feet), event.yards)} "
        where += "ahead of the party" if event.feet > 0 else "behind the party"
    else:
        where = "level with the party's front"
    return Entry("📍 ", event.who, (("is", f" {where}"),))


def width_set(event: ev.WidthSet) -> list[str]:
    return [f"📍 {width_text(event.width) or 'Any number can fight side by side'}"]


def width_text(width: int) -> str:
    if width == OPEN:
        return "Open ground: nobody blocks the way"
    return f"Room for {width} to fight side by side" if width else ""


def ranked(event: ev.Ranked) -> list[str]:
    if not event.ranks:
        return ["📍 The party has no marching order"]
    later = "" if event.at_once else "It forms up so after this fight, or when it first gets places"
    return [order_line([[who.name for who in rank] for rank in event.ranks]), *subtext(later)]


def order_line(ranks: Iterable[Sequence[str]]) -> str:
    """The ranks as /party takes them."""
    order = " / ".join(", ".join(map(safe, rank)) for rank in ranks)
    return f"📍 **Marching order**, front first: {order}"
