"""The drain step, which takes levels or points of a score."""

from msgspec.structs import replace

from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.abilities.steps.amounts import amount_text
from bot.engine.mechanics.abilities.steps.base import describe, run
from bot.engine.mechanics.actors import wounds
from bot.engine.mechanics.characters.levels import xp_for, xp_of
from bot.engine.mechanics.core.class_sheets import class_sheet
from bot.engine.mechanics.core.derivation import build_of
from bot.engine.mechanics.core.levels import level_of
from bot.engine.mechanics.core.sides import can_be_affected
from bot.engine.model import abilities as steps
from bot.engine.model.book import Book
from bot.engine.model.events import (
    Drained,
    health,
    ref,
)


@run.register
def drain(step: steps.Drain, ctx: StepContext) -> None:
    if not can_be_affected(ctx.book, ctx.target):
        return
    amount = ctx.number(step.amount)
    if step.score:
        left = _drain_score(ctx, step.score, amount)
    else:
        left = _drain_levels(ctx, amount, step.keeps)
    score = ctx.book.skill(step.score).label if step.score else ""
    ctx.tx.emit(Drained(ref(ctx.target), amount, score, left, health(ctx.target)))
    if left == 0:
        wounds.kill(ctx.tx, ctx.target.id)


@describe.register
def _describe_drain(step: steps.Drain, book: Book) -> str:
    return f"drains {amount_text(step.amount)} {step.score or 'level'}"


def _drain_score(ctx: StepContext, score: str, amount: int) -> int | None:
    build = build_of(ctx.book, ctx.target)
    own = class_sheet(ctx.book, build.class_name, build.level_left).scores | build.scores
    if score not in own:
        return None
    scores = build.scores | {score: max(0, own[score] - amount)}
    drained = ctx.tx.update_actor(ctx.target.id, build=replace(build, scores=scores))
    return drained.sheet.scores[score]


def _drain_levels(ctx: StepContext, amount: int, keeps: int) -> int | None:
    """Gives the level that is left, or None for a character whose level is not on its sheet."""
    target, build = ctx.target, build_of(ctx.book, ctx.target)
    if target.character and not build.level:
        return None
    level = build.level or level_of(target)
    left = max(0, level - build.drained - amount)
    if left:
        build = replace(build, level=max(level, left), drained=max(0, level - left))
        least, next = (xp_for(ctx.book, target, each) for each in (left, left + 1))
        xp = min(xp_of(ctx.book, target), least + (next - least) * keeps // 100)
        ctx.tx.update_actor(target.id, build=build, xp=xp if next else target.xp)
    return left
