"""The conditions and abilities that mattered to a roll or an act, in words."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from bot.engine.model.events import Reason
from bot.engine.text import without_implied
from bot.render.core.phrases import dotted, run_together
from bot.render.core.text import safe


def causes(reasons: Iterable[Reason]) -> str:
    """Whose conditions and abilities these are, such as "Orc 1–4 are Prone, Ann's Strength"."""
    bearers: dict[tuple[str, bool, bool], dict[str, None]] = {}
    for reason in reasons:
        owned = reason.noun and reason.does in ("bonus", "damage")
        names = bearers.setdefault((reason.label, reason.noun, owned), {})
        if reason.who:
            names[reason.who.name] = None
    labels: dict[tuple[str, ...], list[str]] = {}
    for (label, _, _), names in bearers.items():
        labels.setdefault(tuple(names), []).append(label)
    return ", ".join(
        _cause(list(names), *what)
        for what, names in bearers.items()
        if what[0] in without_implied(labels[tuple(names)])
    )


def _cause(names: list[str], label: str, noun: bool, owned: bool) -> str:
    if not names:
        return safe(label) or "the situation"
    if len(names) > 1:
        who = " and ".join(run_together(names).rsplit(", ", 1))
        verb = " have" if noun else " are"
    else:
        who, verb = safe(names[0]), " has" if noun else " is"
    return who + ("'s" if owned else verb) + f" {safe(label)}"


def why(reasons: Sequence[Reason], forced: bool = False) -> list[str]:
    """How conditions and abilities mattered, as phrases such as "Advantage: Orc is Prone"."""
    return why_each([reasons]) + (["Rules waived by the referee (force)"] if forced else [])


def why_each(rolls: Sequence[Sequence[Reason]]) -> list[str]:
    """The same for the reasons of several rolls, told together."""
    reasons = [reason for roll in rolls for reason in roll]
    if not reasons:
        return []
    effects: dict[str, list[Reason]] = {}
    reminders: dict[str, list[Reason]] = {}
    for reason in reasons:
        if reason.does == "remind" or (reason.does == "fail" and reason.note):
            reminders.setdefault(reason.note, []).append(reason)
        if reason.does != "remind":
            effects.setdefault(_effect(reason), []).append(reason)
    by_cause: dict[str, list[Reason]] = {}
    for alike in effects.values():
        by_cause.setdefault(causes(alike), []).append(alike[0])
    notes: dict[str, list[str]] = {}
    for note, alike in reminders.items():
        notes.setdefault(causes(alike), []).append(safe(note))
    phrases = [
        f"{_effects(each)}{' each' * _adds_up(each[-1], rolls)}: {cause}"
        + "".join(f" ({note})" for note in notes.pop(cause, ()))
        for cause, each in by_cause.items()
    ]
    if any({"advantage", "disadvantage"} <= {each.does for each in roll} for roll in rolls):
        # One phrase, because either half alone would not account for the single die.
        phrases = [dotted(*phrases, "Advantage and disadvantage cancel: one die")]
    return phrases + [f"{cause}: {'; '.join(each)}" for cause, each in notes.items()]


def _adds_up(reason: Reason, rolls: Sequence[Sequence[Reason]]) -> bool:
    """Whether one roll has this same amount from several causes, which a single +1 would hide."""
    effect = _effect(reason)
    return reason.does in ("bonus", "damage") and any(
        sum(_effect(each) == effect for each in roll) > 1 for roll in rolls
    )


def _effects(reasons: list[Reason]) -> str:
    """All that one cause does, such as "+2 to the roll, +2 damage"."""
    if len(reasons) == 1:
        return _effect(reasons[0])
    first, *rest = (
        f"{_effect(r)} to the roll" if r.does == "bonus" else _effect(r) for r in reasons
    )
    return ", ".join([first, *(each[0].lower() + each[1:] for each in rest)])


def _effect(reason: Reason) -> str:
    match reason.does:
        case "magic":
            return (reason.dice or reason.does).title()
        case "advantage" | "disadvantage" | "critical" | "remind" | "minimum" | "twice":
            return reason.does.title()
        case "bonus" if reason.dice and not reason.amount:
            return safe(reason.dice) if reason.dice.startswith("-") else f"+{safe(reason.dice)}"
        case "bonus":
            return f"{reason.amount:+}" + (f" ({safe(reason.dice)})" if reason.dice else "")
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
        case "speed" | "top speed":
            return f"Speed {reason.amount}"
        case "extra speed":
            return f"{reason.amount:+} speed"
        case "double speed" | "half speed":
            return reason.does.capitalize()
    assert_never(reason.does)
