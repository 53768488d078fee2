"""The small phrases that posts, the tracker and the log share."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.engine.refusal import counted, listed
from bot.engine.stored.events import Bearing, Health, Reason, Throw, Who, Wounds
from bot.engine.stored.state import Fire
from bot.engine.table.roster import stem
from bot.render.text import safe

_BAR = 8
_HEADS = {
    "forbid": "Forbidden",
    "gate": "To act",
    "fail": "Fails with no roll",
    "hit": "Hits with no roll",
    "advantage": "Advantage",
    "disadvantage": "Disadvantage",
    "critical": "Critical",
    "maximum": "Maximum damage",
}


def name(who: Who) -> str:
    return safe(who.name)


def subject(who: Who) -> str:
    return safe(who.name) if who.id else who.name.capitalize()


def dotted(*parts: object) -> str:
    return " · ".join([str(part) for part in parts if part])


def wounds(health: Wounds) -> str:
    if isinstance(health, Health):
        return f"{health.hp}/{health.max_hp} HP" + (
            f" + {health.temp} temporary" if health.temp else ""
        )
    return health or ""


def state_of(who: Who, health: Wounds) -> str:
    if isinstance(health, Health):
        return f"{name(who)} has {wounds(health)}"
    return f"{name(who)} is {health}" if health else ""


def bar(share: float) -> str:
    """Anything above nothing shows, and anything short of all leaves a gap."""
    filled = round(share * _BAR)
    if 1e-9 < share < 1 - 1e-9:
        filled = min(max(filled, 1), _BAR - 1)
    return "█" * filled + "░" * (_BAR - filled)


def faces(throw: Throw) -> str:
    kept = throw.faces.index(throw.kept)
    shown = (
        f"**{face}**" if index == kept else f"~~{face}~~" for index, face in enumerate(throw.faces)
    )
    return f"{throw.die} ({', '.join(shown)})" + (", real dice" if throw.entered else "")


def signed(number: int) -> str:
    return f"+ {number}" if number >= 0 else f"− {-number}"


def added_up(throw: Throw) -> str:
    if not throw.bonus:
        return faces(throw)
    return f"{faces(throw)} {signed(throw.bonus)} = {throw.kept + throw.bonus}"


def cause(reason: Reason) -> str:
    return f"{name(reason.who)} is {safe(reason.label)}" if reason.who else "the situation"


def why(reasons: tuple[Reason, ...], forced: bool = False) -> list[str]:
    """A line for each way in which conditions mattered."""
    causes: dict[str, list[str]] = {}
    reminders = []
    for reason in reasons:
        if reason.does == "remind":
            reminders.append(f"{cause(reason)}: {safe(reason.note)}")
        else:
            head = f"{reason.amount:+}" if reason.does == "bonus" else _HEADS[reason.does]
            causes.setdefault(head, []).append(cause(reason))
    lines = [f"{head}: {', '.join(each)}" for head, each in causes.items()]
    if "Advantage" in causes and "Disadvantage" in causes:
        lines.append("Advantage and disadvantage cancel: one die")
    return lines + reminders + ["Conditions waived by the referee (force)"] * forced


def labelled(bearing: Bearing) -> str:
    return safe(bearing.label) + (f" {bearing.level}" if bearing.level else "")


def particulars(bearing: Bearing) -> str:
    source = name(bearing.source) if isinstance(bearing.source, Who) else safe(bearing.source)
    parts = [source and f"from {source}", safe(bearing.detail), "suspended" * bearing.suspended]
    return f" ({', '.join(filter(None, parts))})" if any(parts) else ""


def ending(bearing: Bearing) -> str:
    ends = [f"the end of round {bearing.ends}"] if bearing.ends else []
    if bearing.until:
        ends.append(f"the {bearing.until[0]} of {name(bearing.until[1])}'s next turn")
    if bearing.save:
        skill, vs = bearing.save
        ends.append(f"a passed {safe(skill)} save" + (f" ({vs})" if vs is not None else ""))
    if bearing.sustainer:
        ends.append(f"{name(bearing.sustainer)} stops concentrating")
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
