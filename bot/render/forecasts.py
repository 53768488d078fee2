"""A fire's odds as bars."""

from bot.engine.rules.forecast import ROUNDS, Odds, forecast
from bot.engine.stored.state import Actor, Fire
from bot.render.phrases import bar, dotted, fuel, wounds
from bot.render.post import Colour, Post
from bot.render.scene import Scene
from bot.render.text import safe


def forecast_post(scene: Scene, actor: Actor, fire: Fire) -> Post:
    untended, once, always = (
        forecast(scene.book.fire, actor, fire, scene.table.round, smothers)
        for smothers in (0, 1, ROUNDS)
    )
    head = dotted(
        f"🔥 **{safe(actor.name)}**, d{fire.die}", fuel(fire), wounds(scene.viewer.wounds(actor))
    )
    lines = [head, "**Out** within so many rounds", *_bars(untended.out, always.out)]
    shows_drop = scene.viewer.knows(actor)
    if shows_drop and untended.dropped and always.dropped:
        lines += [
            "**Down to 0 HP** within so many rounds",
            *_bars(untended.dropped, always.dropped),
        ]
    lines.append(
        f"Smothered is one step each round, before it burns. {_just_once(once, shows_drop)}"
    )
    return Post(lines, colour=Colour.FIRE)


def _just_once(odds: Odds, shows_drop: bool) -> str:
    drop = f", and down {_percent(odds.dropped[-1])}" if shows_drop and odds.dropped else ""
    return f"Smothered only now: within {ROUNDS} rounds, out {_percent(odds.out[-1])}{drop}."


def _bars(untended: list[float], smothered: list[float]) -> list[str]:
    rows = (
        f"{round:>2} {bar(left)} {_percent(left):>4} {bar(right)} {_percent(right):>4}"
        for round, (left, right) in enumerate(zip(untended, smothered, strict=True), 1)
    )
    return ["```", f"   {'untended':<13} smothered", *rows, "```"]


def _percent(chance: float) -> str:
    """Never rounds a possibility to never, or to always."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{abs(chance):.0%}"
