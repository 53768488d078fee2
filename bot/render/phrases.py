"""The small phrases that posts, the tracker and the log share."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from math import ceil
from typing import assert_never

from bot.engine.model.events import (
    ActorRef,
    ConditionView,
    DieRoll,
    Health,
    Reason,
    Reasons,
    Working,
    Wounds,
)
from bot.engine.model.state import Fire
from bot.engine.refusal import counted, listed
from bot.engine.text import stem
from bot.render.text import safe

_BAR = 8
_MOST_ROUNDS = 20  # a longer time reads better by the clock


def name(who: ActorRef) -> str:
    return safe(who.name)


def subject(who: ActorRef) -> str:
    return safe(who.name) if who.id else who.name.capitalize()


def dotted(*parts: object) -> str:
    return " · ".join([str(part) for part in parts if part])


def wounds(health: Wounds) -> str:
    if isinstance(health, Health):
        return f"{health.hp}/{health.max_hp} HP" + (
            f" + {health.temp} temporary" if health.temp else ""
        )
    return health or ""


def state_of(who: ActorRef, health: Wounds) -> str:
    if isinstance(health, Health):
        return f"{name(who)} has {wounds(health)}"
    return f"{name(who)} is {health}" if health else ""


def bar(share: float) -> str:
    """Anything above nothing shows, and anything short of all leaves a gap."""
    filled = round(share * _BAR)
    if 1e-9 < share < 1 - 1e-9:
        filled = min(max(filled, 1), _BAR - 1)
    return "█" * filled + "░" * (_BAR - filled)


def faces(roll: DieRoll) -> str:
    kept = roll.faces.index(roll.kept)
    shown = (
        f"**{face}**" if index == kept else f"~~{face}~~" for index, face in enumerate(roll.faces)
    )
    return f"{roll.die} ({', '.join(shown)})" + (", real dice" if roll.entered else "")


def signed(number: int) -> str:
    return f"+ {number}" if number >= 0 else f"− {-number}"


def added_up(roll: DieRoll) -> str:
    """A bonus that was typed for the roll is shown apart from the rest."""
    parts = (
        [(roll.bonus or 0) - roll.typed_bonus, roll.typed_bonus] if roll.bonus is not None else []
    )
    if not any(parts):
        return faces(roll)
    terms = " ".join(signed(part) for part in parts if part)
    return f"{faces(roll)} {terms} = {roll.kept + sum(parts)}"


def working(pieces: Working) -> str:
    """Dice as they fell, with the discarded faces struck out."""
    return "~~".join(pieces)


def has(noun: bool) -> str:
    return "has" if noun else "is"


def cause(reason: Reason) -> str:
    if not reason.who:
        return "the situation"
    return f"{name(reason.who)} {has(reason.noun)} {safe(reason.label)}"


def why(reasons: Reasons, forced: bool = False) -> list[str]:
    """A line for each way in which conditions and abilities mattered."""
    causes: dict[str, list[str]] = {}
    reminders = []
    for reason in reasons:
        if reason.does == "remind":
            reminders.append(f"{cause(reason)}: {safe(reason.note)}")
        else:
            causes.setdefault(_heading(reason), []).append(cause(reason))
    lines = [f"{head}: {', '.join(each)}" for head, each in causes.items()]
    if "Advantage" in causes and "Disadvantage" in causes:
        lines.append("Advantage and disadvantage cancel: one die")
    return lines + reminders + ["Conditions waived by the referee (force)"] * forced


def _heading(reason: Reason) -> str:
    match reason.does:
        case "advantage" | "disadvantage" | "critical" | "remind":
            return reason.does.title()
        case "bonus":
            return f"{reason.amount:+}" + f" ({safe(reason.dice)})" * bool(reason.dice)
        case "damage":
            return f"{safe(reason.dice) or f'{reason.amount:+}'} damage"
        case "forbid":
            return "Not its usual weapon"
        case "gate":
            return "To act"
        case "fail":
            return "Fails with no roll"
        case "hit":
            return "Hits with no roll"
        case "maximum":
            return "Maximum damage"
        case "double":
            return "Double damage"
        case "armour":
            return "Better armour"
    assert_never(reason.does)


def labelled(condition: ConditionView) -> str:
    return safe(condition.label) + (f" {condition.level}" if condition.level else "")


def particulars(condition: ConditionView) -> str:
    source = (
        name(condition.source) if isinstance(condition.source, ActorRef) else safe(condition.source)
    )
    parts = [source and f"from {source}", safe(condition.detail), "suspended" * condition.suspended]
    return f" ({', '.join(filter(None, parts))})" if any(parts) else ""


def span(rounds: int, round_seconds: int) -> str:
    """A length of game time, such as "3 rounds", "70 minutes" or "2 days 4 hours"."""
    if rounds <= _MOST_ROUNDS or not round_seconds:
        return counted(rounds, "round")
    minutes = ceil(rounds * round_seconds / 60)
    if minutes < 120:
        return counted(minutes, "minute")
    if minutes < 24 * 60:
        return _in_two_units(minutes, 60, "hour", "minute")
    return _in_two_units(ceil(minutes / 60), 24, "day", "hour")


def _in_two_units(count: int, per: int, large: str, small: str) -> str:
    whole, rest = divmod(count, per)
    return counted(whole, large) + (f" {counted(rest, small)}" if rest else "")


def time_left(condition: ConditionView) -> str:
    """How long a condition still has to run, or "" if no count of rounds ends it."""
    return span(condition.rounds_left, condition.round_seconds) if condition.rounds_left else ""


def ending(condition: ConditionView) -> str:
    ends = [f"the end of round {condition.ends}"] if condition.ends else []
    if condition.until:
        ends.append(f"the {condition.until[0]} of {name(condition.until[1])}'s next turn")
    if condition.save:
        skill, vs = condition.save
        ends.append(f"a passed {safe(skill)} save" + (f" ({vs})" if vs is not None else ""))
    if condition.sustainer:
        ends.append(f"{name(condition.sustainer)} stops concentrating")
    return f" until {listed(ends, 'or')}" if ends else ""


def fuel(fire: Fire) -> str:
    if fire.chance:
        faces, sides = fire.chance
        return f"fuel runs out on {f'{faces}%' if sides == 100 else f'{faces}-in-{sides}'}"
    return f"fuel for {counted(fire.fuel, 'round')}" if fire.fuel else ""


def run_together(names: Iterable[str]) -> str:
    """Goblin 1–3, 7, Orc."""
    parts: list[str] = []
    for kind, group in groupby(sorted(names, key=_kind_and_number), stem):
        kin = list(group)
        numbers = [_kind_and_number(each)[1] for each in kin]
        if len(kin) == 1 or -1 in numbers:
            parts += map(safe, kin)
        else:
            parts.append(f"{safe(kind)} {', '.join(_spans(numbers))}")
    return ", ".join(parts)


def _kind_and_number(name: str) -> tuple[str, int]:
    return stem(name), int(name.removeprefix(stem(name)) or -1)


def _spans(numbers: list[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        yield f"{first}–{rest[-1]}" if rest else str(first)
