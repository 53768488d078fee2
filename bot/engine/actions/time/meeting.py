"""What is rolled in secret when the party meets monsters, such as surprise and distance."""

from collections.abc import Sequence

from bot.engine.actions.actors import roster
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.rolls.procedures import roll_procedure
from bot.engine.mechanics.abilities.activation import Cause
from bot.engine.mechanics.core.sides import party_present
from bot.engine.mechanics.places.distance import scale
from bot.engine.mechanics.places.formation import has_ranks_or_places, place_at_distance
from bot.engine.mechanics.plans.resolution import run_triggers
from bot.engine.mechanics.time import expedition
from bot.engine.model.events import (
    REFEREE_ONLY,
    Event,
    Joined,
    Lurking,
    Offered,
    Overrides,
    TableRolled,
)
from bot.engine.model.exploring import Exploring
from bot.engine.model.record import events_in
from bot.engine.text import fold


def meet(
    ctx: ActionContext, ids: Sequence[int], feet: int | None = None, in_sight: bool = False
) -> None:
    """Rolls the book's procedures for monsters that have just come in, and places them.

    With `feet` they stand that far ahead of the party, and no distance is rolled. A rolled one
    places them only on a journey, or at a table that has places. If they are hidden, the referee
    gets the buttons that reveal them. Those `in_sight` need none, if the book has rolled and the
    party is not surprised.
    """
    is_ready = False
    has_place = feet is not None or ctx.encounter.outdoors or has_ranks_or_places(ctx)
    if rules := expedition.rules_in_force(ctx.book, ctx.encounter):
        feet, surprised = _roll_all(ctx, rules, ids, feet)
        party = {actor.id for actor in party_present(ctx.book, ctx.encounter)}
        is_ready = bool(rules.meeting and party) and party.isdisjoint(surprised)
    if feet is not None and has_place:
        place_at_distance(ctx, ids, feet)
    hidden = tuple(id for id in ids if ctx.actors[id].hidden)
    if in_sight and is_ready:
        _unannounce(ctx, set(hidden))
        roster.appear(ctx, hidden, set(hidden))
    elif hidden:
        ctx.emit(Lurking(hidden))


def _unannounce(ctx: ActionContext, ids: set[int]) -> None:
    """Those who appear as they join are announced once."""
    for outcome in ctx.outcomes:
        kept = [e for e in outcome.events if not (isinstance(e, Joined) and e.who.id in ids)]
        outcome.events[:] = kept


def _roll_all(
    ctx: ActionContext, rules: Exploring, ids: Sequence[int], feet: int | None
) -> tuple[int | None, list[int]]:
    """Gives the distance, and the surprised: those about whom a procedure offers a button."""
    surprised: list[int] = []
    for name in rules.meeting:
        if fold(name) != fold(rules.distance):
            surprised += (e.who.id for e in _roll(ctx, name, ids) if isinstance(e, Offered))
        elif feet is None:
            name = rules.distance_if_surprised or name if surprised else name
            feet = _feet_rolled(ctx, _roll(ctx, name, ids))
    return feet, surprised


def _roll(ctx: ActionContext, name: str, ids: Sequence[int]) -> list[Event]:
    """Rolls one procedure, if the book has it, and gives its events."""
    run_triggers(ctx)  # what their coming set off is no part of the roll
    earlier = len(ctx.outcomes)
    if procedure := ctx.book.abilities.get(fold(name)):
        party = party_present(ctx.book, ctx.encounter)
        met = [*party, *(ctx.actors[id] for id in ids)]
        actors = met if procedure.procedure == "each side" else []
        cause = Cause(overrides=Overrides(secret=REFEREE_ONLY), met=tuple(ids))
        roll_procedure(ctx, procedure, actors, cause)
    return list(events_in(ctx.outcomes[earlier:]))


def _feet_rolled(ctx: ActionContext, events: list[Event]) -> int | None:
    totals = [event.total for event in events if isinstance(event, TableRolled)]
    return max(0, totals[-1]) * scale(ctx.book, ctx.encounter) if totals else None
