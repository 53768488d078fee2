"""The book's tables and procedures, as /check rolls them."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.actions.core import names
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.options import RollOptions
from bot.engine.actions.core.rights import need_control, need_player
from bot.engine.mechanics.abilities.activation import Cause, activate
from bot.engine.mechanics.core.filters import fits
from bot.engine.mechanics.core.sides import is_present
from bot.engine.mechanics.encounters.losses import seniority, speakers
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.model.abilities import Ability, RollTable
from bot.engine.model.book import Book
from bot.engine.model.rules import RollRule
from bot.engine.model.state import Actor
from bot.engine.parsing.entries import entries_named
from bot.engine.refusal import Refusal, listed


def procedures(book: Book) -> dict[str, Ability]:
    """The abilities that are marked as procedures, and those that only tell a table's row."""
    return {
        key: each for key, each in book.abilities.items() if each.procedure or _only_tells(each)
    }


def _only_tells(ability: Ability) -> bool:
    free = ability.when == "used" and not (ability.counter or ability.uses or ability.recharge)
    plain = (isinstance(s, RollTable) and not any(r.steps for r in s.rows) for s in ability.steps)
    return free and bool(ability.steps) and all(plain)


def procedure_named(book: Book, typed: str) -> Ability | None:
    return next(iter(entries_named(procedures(book).items(), typed).values()), None)


def check_procedure(
    ctx: ActionContext, procedure: Ability, typed: names.Whom | None, options: RollOptions
) -> None:
    """Rolls it for the actors that are named, or else for those whom the caller would mean."""
    if options.rolled is not None or options.edge:
        raise Refusal(f"{procedure.name} takes a bonus, but not rolled or edge. Leave that out.")
    if typed:
        need_player(ctx)
        actors = names.several(ctx, typed)
    elif not ctx.is_referee:
        actors = names.likely_actors(ctx)[:1]
        ctx.named += actors
    elif procedure.procedure == "each side" and ctx.encounter.open:
        actors = [a for a in ctx.actors.values() if is_present(ctx.book, a)]
    else:
        actors = []
    for actor in actors:
        need_control(ctx, actor, "roll for it")
    roll_procedure(ctx, procedure, actors, Cause(overrides=options.overrides(ctx, RollRule())))
    if not any(outcome.events for outcome in ctx.outcomes):
        whom = listed((actor.name for actor in actors), "or", most=4) or "nobody in particular"
        raise Refusal(f"{procedure.name} has nothing to roll for {whom}. {procedure.text}".strip())


def roll_procedure(
    ctx: ActionContext, procedure: Ability, actors: Sequence[Actor], cause: Cause
) -> None:
    """With no actors it is rolled once, and only tells what its tables say."""
    if procedure.procedure == "each side":
        sides: dict[str, Actor] = {}
        # Each side rolls through a member whom the procedure is meant for, if it shows one.
        for actor in sorted(
            speakers(ctx.book, actors),
            key=lambda a: (a.hidden, not fits(ctx.book, procedure.user, a), seniority(ctx.book, a)),
        ):
            sides.setdefault(actor.side, actor)
        actors = list(sides.values())
    cause = replace(cause, quiet=True)
    for actor in actors:
        activate(ctx, procedure, actor, [actor], cause, resolve)
    if not actors:
        activate(ctx, procedure, None, [], cause, resolve)
