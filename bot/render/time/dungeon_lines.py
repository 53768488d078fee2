"""The time between fights, as lines: dungeon turns, wandering monsters and rests."""

from bot.engine.model import events as ev
from bot.engine.refusal import counted
from bot.render.core.phrases import dotted, name
from bot.render.core.text import safe, subtext

LURKING = ["🌫️ The players have not seen the monsters. Reveal them when they are met."]
_MOST_COUNTDOWNS = 6
_CUT_SHORT = {
    "dropped": "Time stops here, because someone has dropped.",
    "limit": "Time stops here, at the most rolls that one command makes.",
}


def elapsed(seconds: int) -> str:
    """Such as "1 h 10 min", short enough for the tracker's heading."""
    minutes = seconds // 60
    days, hours = divmod(minutes // 60, 24)
    parts = (
        days and counted(days, "day"),
        hours and f"{hours} h",
        minutes % 60 and f"{minutes % 60} min",
    )
    return " ".join(str(part) for part in parts if part) or f"{seconds} s"


def why_stopped(stopped: ev.Stopped) -> list[str]:
    return [_CUT_SHORT[stopped]] if stopped in _CUT_SHORT else []


def interrupted(event: ev.Interrupted) -> list[str]:
    who, condition = name(event.who), safe(event.condition)
    tick = "in an encounter `/tick` passes one round"
    why, advice = {
        "at zero": (f"{who} is {condition}", f"`/heal` helps, and {tick}"),
        "doomed": (
            f"{who} will die unless cured ({condition})",
            f"A cure or `/condition remove` ends it, and {tick}",
        ),
        "dropped": (f"{who} has dropped", ""),
        "due": ("over to the referee", ""),
        "risen": (f"{who} gets up again", "The fight goes on"),
    }[event.why]
    return [f"⏸️ **Time stops here: {why}**", *subtext(advice)]


def rested(event: ev.Rested) -> list[str]:
    name = safe(event.name)
    head = f"🏕️ **{name if name and not event.stopped else 'The rest is cut short'}**"
    worth = event.stopped and name and f"it counts as {name[0].lower()}{name[1:]}"
    return [dotted(head, elapsed(event.seconds), worth), *why_stopped(event.stopped)]


def standing(event: ev.Explored) -> str:
    """The turn, the time, each countdown, and whether a rest is due."""
    countdowns = [_countdown(each) for each in event.countdowns[:_MOST_COUNTDOWNS]]
    missing = [f"no {safe(tag)}" for tag in event.watched[:1]]
    return dotted(
        f"**Turn {event.turn}**" if event.turn else "**Exploring**",
        event.seconds and elapsed(event.seconds),
        *(countdowns or missing),
        event.rest and f"rest {event.rest}",
    )


def _countdown(countdown: ev.Countdown) -> str:
    what = f"{name(countdown.who)}'s {safe(countdown.label.lower())}"
    if countdown.turns is None:
        return what
    return f"{what}: {counted(countdown.turns, 'turn') if countdown.turns else 'moments'} left"


def explored(event: ev.Explored) -> list[str]:
    ending = [each for each in event.countdowns if each.turns in (0, 1)][:_MOST_COUNTDOWNS]
    lines = [f"🕯️ {standing(event)}"]
    if event.passed > 1:
        lines.append(f"-# {event.passed} turns pass")
    lines += (
        f"⚠️ {name(e.who)}'s {safe(e.label.lower())} runs out in the next turn" for e in ending
    )
    return lines + why_stopped(event.stopped)


def wandering_set(event: ev.WanderingSet) -> list[str]:
    where, unit = (f"Dungeon level {event.level}", "turn") if event.level else ("Wilderness", "day")
    often = unit if event.every == 1 else counted(event.every, unit)
    checks = f"{safe(event.chance)} every {often}" if event.chance else "off"
    return [f"🔒 {where} · wandering monsters: {checks}"]


def wandered(event: ev.Wandered) -> list[str]:
    where = safe(event.terrain.lower()) or f"on level {event.level}"
    check = f"rolled {event.face} for {safe(event.chance)}, {where}"
    if not event.count:
        return [f"-# 🔒 No wandering monsters: {check}"]
    who = f"{event.count} × {safe(event.monster)}" if event.monster else "of your choosing"
    return [
        dotted(f"🔒 **Wandering monsters: {who}**", safe(event.note)),
        dotted(f"-# {check}", not event.terrain and "`/explore` sets the level and the chance"),
    ]
