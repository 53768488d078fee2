"""The time between fights, as lines and buttons: dungeon turns, wandering monsters and rests."""

from bot.engine.model import events as ev
from bot.engine.refusal import counted
from bot.render.phrases import dotted
from bot.render.text import safe

_CUT_SHORT = {
    "dropped": "Time stops here, because someone has dropped.",
    "limit": "Time stops here, at the most rolls that one command makes.",
}


def clock_time(seconds: int) -> str:
    """Such as "1 h 10 min"."""
    minutes = seconds // 60
    days, hours = divmod(minutes // 60, 24)
    parts = (
        days and counted(days, "day"),
        hours and f"{hours} h",
        minutes % 60 and f"{minutes % 60} min",
    )
    return " ".join(str(part) for part in parts if part) or f"{seconds} s"


def _why_stopped(stopped: ev.Stopped) -> list[str]:
    return [_CUT_SHORT[stopped]] if stopped in _CUT_SHORT else []


def rested(event: ev.Rested) -> list[str]:
    head = f"🏕️ **{safe(event.name) or 'The rest is cut short'}**"
    return [dotted(head, clock_time(event.seconds)), *_why_stopped(event.stopped)]
