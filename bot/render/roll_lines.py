"""Rolls as lines: the outcome first, then the dice, then each condition that mattered."""

from bot.engine.stored import events as ev
from bot.render.phrases import added_up, cause, dotted, faces, name, signed, state_of, subject, why
from bot.render.text import safe

_DEEDS = {
    "main-act": "takes a main-act",
    "bonus-act": "takes a bonus-act",
    "re-act": "takes a re-act",
    "move": "moves",
    "stand": "stands up",
    "speak": "speaks",
    "cast": "casts",
    "concentrate": "concentrates",
    "draw": "draws a weapon",
    "hand over": "hands something over",
    "coup de grace": "spends the round on a coup de grace",
}
_TOWARDS = {"move": "towards", "speak": "to", "hand over": "to", "cast": "at"}


def diced(event: ev.Diced) -> list[str]:
    lock = "🔒 " if event.secret else ""
    if event.aside:
        return [f"{lock}{event.shown} = {event.total}"]
    label = f"{safe(event.label)}: " if event.label else ""
    return [f"{lock}🎲 **{label}{event.total}**", event.shown]


def attacked(event: ev.Attacked) -> list[str]:
    attacker, target, harm = subject(event.who), name(event.target), event.harm
    verb = {"hit": "hits", "critical": "critically hits", "miss": "misses", "open": "attacks"}
    amount = f" for {harm.amount}" if harm else ""
    head = f"{'🔒 ' * bool(event.secret)}**{attacker} {verb[event.outcome]} {target}{amount}**"
    weapon = safe(event.weapon)
    dice = dotted(
        event.throw and _to_hit(event, event.throw),
        f"{weapon} damage {event.damage}".lstrip() if event.damage else weapon,
    )
    outcome = dotted(
        head,
        harm and safe(harm.note),
        safe(event.note),
        harm and state_of(harm.who, harm.health),
        event.outcome == "open" and "no armour class to beat",
    )
    return [outcome, *[dice] * bool(dice), *why(event.reasons, event.forced)]


def _to_hit(event: ev.Attacked, throw: ev.Throw) -> str:
    against = f" against {event.armour}" if event.armour else ""
    return (
        added_up(throw) + against + (f", a natural {throw.kept}" if throw.kept in (1, 20) else "")
    )


def tested(event: ev.Tested) -> list[str]:
    head = "🔒 " * bool(event.secret) + f"**{_verdict(event)}**"
    reasons = why(event.reasons, event.forced)
    return [dotted(head, event.throw and _against(event, event.throw)), *reasons]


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


def _against(event: ev.Tested, throw: ev.Throw) -> str:
    if event.kind in ("save", "check"):
        return added_up(throw) + (f", needing {throw.vs}" if throw.vs is not None else "")
    bonus = f" {signed(throw.bonus)}" if throw.bonus else ""
    if throw.vs is None:
        return faces(throw) + (f", with the score{bonus}" if bonus else "")
    if event.kind in ("gate", "mishap"):
        return f"{faces(throw)}, needing over {throw.vs}"
    if event.kind == "morale" and not 2 < throw.vs < 12:
        return (
            f"{faces(throw)}, but morale {throw.vs} {'never' if event.passed else 'always'} fails"
        )
    natural = f", a natural {throw.kept}" if event.kind == "under" and throw.kept in (1, 20) else ""
    return f"{faces(throw)}, needing {throw.vs}{bonus} or less{natural}"


def acted(event: ev.Acted) -> list[str]:
    aim = f" {_TOWARDS.get(event.action, 'on')} {name(event.target)}" if event.target else ""
    return [f"**{name(event.who)} {_DEEDS[event.action]}{aim}**", *why(event.reasons, event.forced)]


def prevented(event: ev.Prevented) -> list[str]:
    causes = ", ".join(dict.fromkeys(map(cause, event.reasons)))
    return [f"🚫 {name(event.who)} cannot {event.what}: {causes}"]
