"""An encounter as it stands, in lines: its title, and each actor's state."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

from bot.engine.model.events import ConditionView, Health, Travelled
from bot.engine.views.encounter import ActorView, EncounterView
from bot.engine.views.line import Line
from bot.render.conditions.fire import fire_mark
from bot.render.core.phrases import (
    bar,
    dotted,
    labelled,
    run_together,
    side_name,
    suspension,
    time_left,
    wounds,
)
from bot.render.core.text import pages, safe
from bot.render.places.line import line_rows
from bot.render.places.move_lines import width_text
from bot.render.time.dungeon_lines import standing
from bot.render.time.travel_lines import journey

_LONGEST_LINE = 800
_BAR = 5  # cells, which leave room for a name and hit points on a narrow phone


def title_lines(view: EncounterView, due: int = 0) -> list[str]:
    timer = view.timer and (f"moves on <t:{due}:R>" if due else "timer paused")
    title = dotted(f"⚔️ **{safe(view.name) or 'Encounter'}**", safe(view.book.title))
    return [title, dotted(_when(view), _turn(view), timer)]


def _when(view: EncounterView) -> str:
    if isinstance(view.exploring, Travelled):
        return journey(view.exploring)
    return standing(view.exploring) if view.exploring else f"**Round {view.round}**"


def _turn(view: EncounterView) -> str:
    if view.turn is None:
        return ""
    if view.turn.side:
        return f"turn: **{safe(view.turn.side)}**"
    return "".join(f"**{safe(a.name)}**'s turn" for a in view.actors if a.id == view.turn.actor)


def state(actor: ActorView, brief: bool = False) -> str:
    """Such as "4/14 HP · 🔥 d6 · Prone (2 rounds)". `brief` leaves out when each thing ends."""
    return dotted(
        wounds(actor.wounds),
        actor.armour,
        actor.fire and fire_mark(actor.fire, brief),
        _conditions_text(tuple(actor.conditions), brief),
        actor.away and "away",
        actor.hidden and "hidden",
        actor.done and "done",
    )


@lru_cache(maxsize=256)
def _conditions_text(conditions: tuple[ConditionView, ...], brief: bool) -> str:
    texts = map(labelled if brief else _with_its_end, _without_repeats(conditions))
    return ", ".join(dict.fromkeys(texts))


def _without_repeats(conditions: Sequence[ConditionView]) -> list[ConditionView]:
    """Of those that differ only in their source and time, the one whose time counts."""
    alike: dict[object, list[ConditionView]] = {}
    for each in conditions:
        ends = each.until, each.save, each.sustainer, each.suspended, each.fatal
        alike.setdefault((each.label, each.level, ends), []).append(each)
    return [
        (min if same[0].fatal else max)(same, key=lambda each: each.ends or inf)
        for same in alike.values()
    ]


@lru_cache(maxsize=512)
def _with_its_end(condition: ConditionView) -> str:
    until = condition.until
    left = [
        _time_to_run(condition),
        until and f"to {until[0]} of {safe(until[1].name)}'s turn",
        condition.save and "save ends",
        condition.sustainer and "sustained",
        suspension(condition),
    ]
    ends = ", ".join(str(each) for each in left if each)
    return labelled(condition) + (f" ({ends})" if ends else "")


def _time_to_run(condition: ConditionView) -> str:
    if condition.fatal:
        return f"fatal in {time_left(condition)}"
    return "last round" if condition.last_round else time_left(condition)


def roster(view: EncounterView, merged: bool = False, brief: bool = False) -> list[str]:
    """`merged` puts monsters that are alike on one line; `brief` drops bars and times."""
    lines = _on_the_line(view, view.line, brief) if view.line else _by_side(view, merged, brief)
    if fallen := _fallen_rows([actor for actor in view.actors if not actor.in_play]):
        lines += ["", *fallen]
    return lines or ["", "Nobody is here yet: `/join`, or `/actor add`."]


def _on_the_line(view: EncounterView, line: Line, brief: bool) -> list[str]:
    """The line takes the place of the sides, so the turn order is told beneath it."""
    actors = [actor for actor in view.actors if actor.in_play]
    order = [side_name(side) for side, _ in view.groups] if view.mode == "side" else []
    if view.mode == "individual":
        order = [safe(actor.name) for actor in actors]
    notes = [width_text(line.width), order and not brief and f"Turns: {', '.join(order)}"]
    small = [f"-# {part}" for note in notes if note for part in pages([str(note)], _LONGEST_LINE)]
    return ["", *by_place(line, actors, view.turn.actor if view.turn else 0, brief), *small]


def by_place(line: Line, actors: list[ActorView], acting: int, brief: bool) -> list[str]:
    return line_rows(line, actors, lambda some: rows(some, acting, True, brief, bars=False))


def _by_side(view: EncounterView, merged: bool, brief: bool) -> list[str]:
    turn, groups, lines = view.turn, view.groups, []
    if merged:
        groups = sorted(groups, key=lambda group: not any(actor.character for actor in group[1]))
    for side, everyone in groups:
        actors = [actor for actor in everyone if actor.in_play]
        if not actors:
            continue
        mark = "▶️ " if side and turn and turn.side == side else ""
        lines += ["", f"{mark}__{side_name(side)}__"] if side else [""]
        lines += rows(actors, turn.actor if turn else 0, merged, brief)
    return lines


def out_mark(icon: str) -> str:
    """What stands before the names of those who are out of the fight."""
    return safe(icon) or "💀"


def _fallen_rows(actors: list[ActorView]) -> list[str]:
    """The dead share one line, and so do those whom anything else has taken out of the fight."""
    alike: dict[tuple[str, str], list[str]] = {}
    for actor in actors:
        conditions = ", ".join(dict.fromkeys(map(labelled, actor.conditions)))
        how = dotted(
            conditions, actor.fire and fire_mark(actor.fire, brief=True), actor.hidden and "hidden"
        )
        alike.setdefault((out_mark(actor.out_icon), how), []).append(actor.name)
    return [
        dotted(f"{mark} {run}", how)
        for (mark, how), names in alike.items()
        for run in pages([run_together(names)], _LONGEST_LINE)
    ]


def rows(
    actors: list[ActorView], acting: int, merged: bool, brief: bool, bars: bool = True
) -> list[str]:
    # Characters and whoever is acting come first, so that cutting a long list spares them.
    own_lines = []
    alike: dict[str, list[ActorView]] = {}
    for actor in actors:
        if merged and not actor.character and actor.id != acting:
            alike.setdefault(state(actor, brief), []).append(actor)
        else:
            mark = "▶️ " if actor.id == acting else ""
            lead = mark + _health_bar(actor) if bars and not brief else mark
            own_lines.append(dotted(f"{lead}**{safe(actor.name)}**", state(actor, brief)))
    shared = []
    for words, group in alike.items():
        runs = run_together(name for actor in group for name in (actor.name, *actor.alike))
        shared += [dotted(f"**{names}**", words) for names in pages([runs], _LONGEST_LINE)]
    return own_lines + shared


def _health_bar(actor: ActorView) -> str:
    if not (actor.character and isinstance(actor.wounds, Health)):
        return ""
    return f"`{bar(actor.wounds.hp / (actor.wounds.max_hp or 1), _BAR)}` "
