"""The small phrases that posts, the tracker and the log share."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import assert_never

from bot.engine.model.events import (
    ActorRef,
    ConditionView,
    DieRoll,
    Health,
    Reason,
    Working,
    Wounds,
)
from bot.engine.model.state import Fire
from bot.engine.refusal import counted, listed
from bot.engine.text import stem
from bot.render.text import safe

TO_JUDGE = "for the referee to judge"
_BAR = 8
_MOST_ROUNDS = 20  # a longer time reads better by the clock


def name(who: ActorRef) -> str:
    return safe(who.name)


def subject(who: ActorRef) -> str:
    return safe(who.name) if who.id else who.name.capitalize()


def side_name(side: str) -> str:
    """A side's name with a capital, to begin a line."""
    return safe(side[:1].upper() + side[1:])


def dotted(*parts: object) -> str:
    return " · ".join([str(part) for part in parts if part])


def wounds(health: Wounds) -> str:
    if isinstance(health, Health):
        return f"{health.hp}/{health.max_hp} HP" + (
            f" + {health.temp} temporary" if health.temp else ""
        )
    return health or ""


def bar(share: float, width: int = _BAR) -> str:
    """A bar of blocks. Any share above 0 fills one, and any below 1 leaves one empty."""
    filled = round(share * width)
    if 1e-9 < share < 1 - 1e-9:
        filled = min(max(filled, 1), width - 1)
    return "█" * filled + "░" * (width - filled)


def faces(roll: DieRoll) -> str:
    kept = roll.faces.index(roll.kept)
    shown = (
        f"**{face}**" if index == kept else f"~~{face}~~" for index, face in enumerate(roll.faces)
    )
    return f"{roll.die} ({', '.join(shown)})" + (", real dice" if roll.entered else "")


def signed(number: int) -> str:
    return f"+ {number}" if number >= 0 else f"− {-number}"


def _bonuses(roll: DieRoll) -> list[int]:
    """A bonus that was typed for the roll is shown apart from the rest."""
    if roll.bonus is None:
        return []
    parts = (roll.bonus - roll.typed_bonus, roll.typed_bonus)
    return [-part if roll.under else part for part in parts if part]


def added_up(roll: DieRoll) -> str:
    """Such as "d20 (**14**) + 2 = 16". Where low is good, a bonus is taken off the dice."""
    if parts := _bonuses(roll):
        return f"{faces(roll)} {' '.join(map(signed, parts))} = {roll.kept + sum(parts)}"
    return faces(roll)


def briefly(roll: DieRoll) -> str:
    """A roll among several, such as "16+1", or "~~4~~ 16+1" with advantage."""
    dropped = list(roll.faces)
    dropped.remove(roll.kept)
    bonuses = "" if roll.under else "".join(f"{part:+}" for part in _bonuses(roll))
    shown = " ".join([*(f"~~{face}~~" for face in dropped), f"{roll.kept}{bonuses}"])
    return shown + " (real dice)" * roll.entered


def working(pieces: Working) -> str:
    """Dice as they fell, with the discarded faces struck out."""
    return "~~".join(pieces)


def causes(reasons: Iterable[Reason]) -> str:
    """Whose conditions and abilities these are, such as "Orc 1–4 are Prone, Ann's Strength"."""
    bearers: dict[tuple[str, bool, bool], dict[str, None]] = {}
    for reason in reasons:
        owned = reason.noun and reason.does in ("bonus", "damage")
        names = bearers.setdefault((reason.label, reason.noun, owned), {})
        if reason.who:
            names[reason.who.name] = None
    return ", ".join(_cause(list(names), *what) for what, names in bearers.items())


def _cause(names: list[str], label: str, noun: bool, owned: bool) -> str:
    if not names:
        return "the situation"
    if len(names) > 1:
        return f"{run_together(names)} {'have' if noun else 'are'} {safe(label)}"
    verb = "'s" if owned else " has" if noun else " is"
    return f"{safe(names[0])}{verb} {safe(label)}"


def why(reasons: Sequence[Reason], forced: bool = False) -> list[str]:
    """How conditions and abilities mattered, as phrases such as "Advantage: Orc is Prone"."""
    waived = ["Conditions waived by the referee (force)"] if forced else []
    if not reasons:
        return waived
    effects: dict[str, list[Reason]] = {}
    reminders: dict[str, list[Reason]] = {}
    for reason in reasons:
        if reason.does == "remind":
            reminders.setdefault(reason.note, []).append(reason)
        else:
            effects.setdefault(_heading(reason), []).append(reason)
    by_cause: dict[str, list[Reason]] = {}
    for alike in effects.values():
        by_cause.setdefault(causes(alike), []).append(alike[0])
    phrases = [f"{_headings(each)}: {cause}" for cause, each in by_cause.items()]
    if "Advantage" in effects and "Disadvantage" in effects:
        phrases.append("Advantage and disadvantage cancel: one die")
    phrases += (f"{causes(alike)}: {safe(note)} ({TO_JUDGE})" for note, alike in reminders.items())
    return phrases + waived


def _headings(reasons: list[Reason]) -> str:
    """All that one cause does, such as "+2 to the roll, +2 damage"."""
    if len(reasons) == 1:
        return _heading(reasons[0])
    first, *rest = (_heading(each) + " to the roll" * (each.does == "bonus") for each in reasons)
    return ", ".join([first, *(each[0].lower() + each[1:] for each in rest)])


def _heading(reason: Reason) -> str:
    match reason.does:
        case "advantage" | "disadvantage" | "critical" | "remind" | "minimum" | "magic" | "twice":
            return reason.does.title()
        case "bonus" if reason.dice and not reason.amount:
            return "+" * (not reason.dice.startswith("-")) + safe(reason.dice)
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
            return "Succeeds with no roll"
        case "maximum":
            return "Maximum damage"
        case "double":
            return "Double damage"
        case "halve":
            return "Half damage"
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
    return clock_time(rounds * round_seconds)


def clock_time(seconds: int) -> str:
    """Game time to the minute, and past a day to the hour."""
    minutes = ceil(seconds / 60)
    if minutes < 120 and minutes != 60:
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
    """Such as " for 3 rounds, or until a passed Death save"."""
    time = time_left(condition)
    # What 0.1.0 stored has the last round, and not how far off that was.
    ends = [f"the end of round {condition.ends}"] if condition.ends and not time else []
    if condition.until:
        ends.append(f"the {condition.until[0]} of {name(condition.until[1])}'s next turn")
    if condition.save:
        skill, vs = condition.save
        ends.append(f"a passed {safe(skill)} save" + (f" ({vs})" if vs is not None else ""))
    if condition.sustainer:
        ends.append(f"{name(condition.sustainer)} stops concentrating")
    limits = [time and f" for {time}", ends and f" until {listed(ends, 'or')}"]
    fate = " · **then dies**, unless it is ended first" * condition.fatal
    return ", or".join(str(limit) for limit in limits if limit) + fate


def fuel(fire: Fire) -> str:
    if fire.chance:
        faces, sides = fire.chance
        return f"fuel runs out on {f'{faces}%' if sides == 100 else f'{faces}-in-{sides}'}"
    return f"fuel for {counted(fire.fuel, 'round')}" if fire.fuel else ""


def run_together(names: Iterable[str]) -> str:
    """Names with their numbers gathered, such as "Goblin 1–3, 7, Orc"."""
    parts: list[str] = []
    for kind, group in groupby(sorted(names, key=_kind_and_number), stem):
        kin = list(group)
        numbers = [_kind_and_number(each)[1] for each in kin]
        if len(kin) == 1 or -1 in numbers:
            parts += map(safe, kin)
        else:
            parts.append(f"{safe(kind)} {', '.join(_spans(numbers))}")
    return ", ".join(parts)


@lru_cache(maxsize=512)
def _kind_and_number(name: str) -> tuple[str, int]:
    return stem(name), int(name.removeprefix(stem(name)) or -1)


def _spans(numbers: list[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        yield f"{first}–{rest[-1]}" if rest else str(first)
