"""The offer and remind steps, which leave something to the referee."""

from msgspec.structs import replace

from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.abilities.steps.base import describe, run
from bot.engine.mechanics.abilities.steps.give import give_tag
from bot.engine.mechanics.core.sides import can_be_affected
from bot.engine.mechanics.fire import burns
from bot.engine.model import abilities as steps
from bot.engine.model.book import Book
from bot.engine.model.events import (
    REFEREE_ONLY,
    Offered,
    Reminded,
    ref,
)
from bot.engine.model.rules import Condition


@run.register
def offer(step: steps.Offer, ctx: StepContext) -> None:
    secret = REFEREE_ONLY if step.secret else ctx.scope.overrides.secret
    target = ctx.target
    futile = step.steps == (steps.IgniteStep(),) and not burns.may_catch_fire(ctx.book, target)
    revives = ctx.book.revives(step.steps)
    group = ctx.subject(step.about)
    if (revives or group is not None or can_be_affected(ctx.book, target)) and not futile:
        # One who joins a side after the offer was made is not meant.
        scope = replace(ctx.scope, last_id=ctx.scope.last_id or ctx.tx.encounter.last_id)
        parts = step.label, step.steps, ctx.user_ref, (), secret, group, step.choice
        offered = Offered(ref(target), *parts, scope=scope)
        # A thing can be ended only once, however many blows call for the button.
        only_ends = all(isinstance(each, steps.End) and not each.levels for each in step.steps)
        if not (only_ends and offered in ctx.tx.emitted()):
            ctx.tx.emit(offered)


@run.register
def remind(step: steps.Remind, ctx: StepContext) -> None:
    name, group = ctx.scope.name, ctx.subject(step.about)
    secret = REFEREE_ONLY if step.secret else ctx.scope.overrides.secret
    reminder = Reminded(ref(ctx.target), name, step.text, ctx.user_ref, group, secret)
    # The steps may be done for many targets or rounds, but their user needs telling only once.
    if step.to == "user" and reminder in ctx.tx.emitted():
        return
    # So does the referee, however many monsters have the same note.
    if step.secret and not step.duration and reminder.by == reminder.who:
        earlier = (each for each in ctx.tx.emitted() if isinstance(each, Reminded))
        if any((each.name, each.text) == (name, step.text) for each in earlier):
            return
    ctx.tx.emit(reminder)
    if step.duration or ctx.scope.sustained:
        tag = Condition(name, noun=True, tags=ctx.scope.tags, notes=(step.text,))
        give_tag(ctx, tag, step.duration)


@describe.register
def _describe_reminder(step: steps.Remind, book: Book) -> str:
    return step.text
