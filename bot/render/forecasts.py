"""A fire's odds as bars."""

from bot.engine.views.answers import FireForecast
from bot.render.phrases import bar, dotted, fuel, wounds
from bot.render.post import Colour, Post
from bot.render.text import heading, safe, subtext

_BAR = 5  # so that a row is 24 characters, which a narrow phone shows unbroken
_SMOTHERING = {
    0: "Smothered is one step in each round, before it burns.",
    1: "It cannot smother in this round, so smothered is one step in each round from the next.",
    None: "It cannot smother its own fire, so only a helper changes the odds.",
}


def forecast_post(forecast: FireForecast) -> Post:
    actor, fire = forecast.actor, forecast.fire
    untended, smothered, helped = forecast.untended, forecast.smothered, forecast.helped
    lines = [
        heading(f"🔥 {safe(actor.name)} burns on a d{fire.die}"),
        *filter(None, [dotted(wounds(actor.wounds), fuel(fire))]),
        "**The chance that it is out**, by round",
        *_bars(untended.out, smothered.out),
    ]
    if untended.dropped and smothered.dropped:
        lines += [
            "**The chance that it is down to 0 HP**, by round",
            *_bars(untended.dropped, smothered.dropped),
        ]
    drop = f", and down {_percent(helped.dropped[-1])}" if helped.dropped else ""
    lines += [
        f"With a helper each round: out {_percent(helped.out[0])} in this round, "
        f"{_percent(helped.out[-1])} within {len(helped.out)}{drop}.",
        *subtext(_SMOTHERING[forecast.first_smother]),
    ]
    return Post(lines, colour=Colour.FIRE)


def _bars(untended: list[float], smothered: list[float]) -> list[str]:
    rows = (
        f"{round:>2} {bar(left, _BAR)}{_percent(left):>5} {bar(right, _BAR)}{_percent(right):>5}"
        for round, (left, right) in enumerate(zip(untended, smothered, strict=True), 1)
    )
    return ["```", f"   {'untended':<{_BAR + 5}} smothered", *rows, "```"]


def _percent(chance: float) -> str:
    """Never rounds a possibility to never, or to always."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{abs(chance):.0%}"
