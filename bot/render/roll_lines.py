"""Rolls as lines: the outcome first, then the dice, then each condition that mattered."""

from bot.engine.model import events as ev
from bot.render.phrases import (
    added_up,
    cause,
    dotted,
    faces,
    name,
    signed,
    state_of,
    subject,
    why,
    working,
)
from bot.render.text import safe


def diced(event: ev.Diced) -> list[str]:
    lock = "🔒 " if event.secret else ""
    if event.aside:
        return [f"{lock}{working(event.working)} = {event.total}"]
    label = f"{safe(event.label)}: " if event.label else ""
    return [f"{lock}🎲 **{label}{event.total}**", working(event.working)]


def attacked(event: ev.Attacked) -> list[str]:
    attacker, target, harm = subject(event.who), name(event.target), event.harm
    verb = {"hit": "hits", "critical": "critically hits", "miss": "misses", "open": "attacks"}
    amount = f" for {harm.amount}" if harm else ""
    head = f"{'🔒 ' * bool(event.secret)}**{attacker} {verb[event.result]} {target}{amount}**"
    weapon = safe(event.weapon)
    dice = dotted(
        event.roll and _to_hit(event, event.roll),
        f"{weapon} damage {working(event.damage)}".lstrip() if event.damage else weapon,
    )
    outcome = dotted(
        head,
        harm and safe(harm.note),
        safe(event.note),
        harm and state_of(harm.who, harm.health),
        event.result == "open" and "no armour class to beat",
    )
    return [outcome, *[dice] * bool(dice), *why(event.reasons, event.forced)]


def _to_hit(event: ev.Attacked, roll: ev.DieRoll) -> str:
    against = f" against {event.armour}" if event.armour else ""
    return (
        added_up(roll) + against + (f", a natural {roll.kept}" if roll.decided_by == "face" else "")
    )


def tested(event: ev.Tested) -> list[str]:
    head = "🔒 " * bool(event.secret) + f"**{_verdict(event)}**"
    reasons = why(event.reasons, event.forced)
    return [dotted(head, event.roll and _against(event, event.roll)), *reasons]


def _verdict(event: ev.Tested) -> str:
    who, skill = name(event.who) if event.who else "", safe(event.skill)
    if event.kind == "gate":
        return f"{who} {'can' if event.passed else 'cannot'} act this round"
    if event.kind == "mishap":
        mishap = f"{skill} mishap".strip()
        return f"{who or 'The roll'} {'avoids' if event.passed else 'suffers'} the {mishap}"
    roll = f"{skill} {'save' if event.kind == 'save' else 'check'}"
    if event.passed is None:
        return f"{who}'s {roll}" if who else roll[0].upper() + roll[1:]
    verdict = "passes" if event.passed else "fails"
    return f"{who} {verdict} the {roll}" if who else f"The {roll} {verdict}"


def _against(event: ev.Tested, roll: ev.DieRoll) -> str:
    natural = f", a natural {roll.kept}" if roll.decided_by == "face" else ""
    if event.kind in ("gate", "mishap"):
        return f"{faces(roll)}, needing over {roll.vs}"
    if roll.decided_by == "score":
        fails = "never fails" if event.passed else "always fails"
        return f"{faces(roll)}, but {safe(event.skill)} {roll.vs} {fails}"
    if not roll.under:
        return added_up(roll) + (f", needing {roll.vs}" if roll.vs is not None else "") + natural
    bonus = f" {signed(roll.bonus)}" if roll.bonus else ""
    if roll.vs is None:
        return faces(roll) + (f", with the score{bonus}" if bonus else "")
    return f"{faces(roll)}, needing {roll.vs}{bonus} or less{natural}"


def table_rolled(event: ev.TableRolled) -> list[str]:
    head = (
        f"{'🔒 ' * bool(event.secret)}🎲 **{safe(event.name)}: {safe(event.text) or event.total}**"
    )
    return [
        dotted(head, event.who and name(event.who), f"{working(event.working)} = {event.total}")
    ]


def acted(event: ev.Acted) -> list[str]:
    aim = f" {safe(event.towards)} {name(event.target)}" if event.target else ""
    return [f"**{name(event.who)} {safe(event.says)}{aim}**", *why(event.reasons, event.forced)]


def used(event: ev.Used) -> list[str]:
    verb = "casts" if event.spell else "uses"
    return [f"✨ **{name(event.who)} {verb} {safe(event.name)}**", *why(event.reasons)]


def prevented(event: ev.Prevented) -> list[str]:
    causes = ", ".join(dict.fromkeys(map(cause, event.reasons)))
    return [f"🚫 {name(event.who)} cannot {safe(event.what)}: {causes}"]
