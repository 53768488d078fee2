"""The save, check and contest steps."""

from msgspec.structs import replace

from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.abilities.steps.amounts import damage_text, shared_dice
from bot.engine.mechanics.abilities.steps.base import Next, describe, run, share_dice, steps_text
from bot.engine.mechanics.abilities.steps.health import deal_damage
from bot.engine.mechanics.core.defences import Defences
from bot.engine.mechanics.core.effects import with_effect
from bot.engine.mechanics.core.sides import has_yielded, is_gone
from bot.engine.mechanics.rolls import contests
from bot.engine.mechanics.rolls.die_rolls import margin
from bot.engine.mechanics.rolls.saves_and_checks import roll_test, skill_test
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Steps
from bot.engine.model.book import Book
from bot.engine.model.data import Amount, Names
from bot.engine.model.effects import SKILL_TAG
from bot.engine.model.events import (
    Overrides,
    Prevented,
    ref,
)
from bot.engine.model.plans import Test
from bot.engine.model.state import Actor
from bot.engine.text import fold


@run.register
def test(step: steps.SaveStep | steps.CheckStep, ctx: StepContext) -> Next:
    """A save or check. With no number to beat, the referee is offered what a failure brings."""
    is_past_it = is_gone(ctx.book, ctx.target) and not has_yielded(ctx.book, ctx.target)
    if is_past_it and not (ctx.scope.while_dead and ctx.scope.user == ctx.scope.target):
        return ctx, ()
    if step.tags and (why := why_immune(_with_skill_tag(ctx, step), step.tags)):
        ctx.unaffected(why)
        return ctx, ()
    plan = replace(_plan_of_test(ctx, step), cause=ctx.scope.cause, group=ctx.subject(step.about))
    if is_past_it:
        plan = replace(plan, reasons=tuple(r for r in plan.reasons if r.does != "forbid"))
    if bans := with_effect(plan.reasons, "forbid"):
        ctx.tx.emit(
            Prevented(ref(_roller(ctx, step)), "roll that", bans[:1], plan.overrides.secret)
        )
        return ctx, ()
    result = roll_test(ctx.tx, plan)
    passed, roll = result.passed, result.roll
    face, by = (roll.kept, margin(roll)) if roll else (0, 0)
    ctx = ctx.changed(face=face, margin=by, overrides=Overrides(secret=plan.overrides.secret))
    if passed is None:
        return _with_skill_tag(ctx, step), _offers_for_no_verdict(ctx, step)
    if step.damage and (step.half or not passed):
        with ctx.tx.rolling("damage", ctx.user.seat if ctx.user else 0):
            deal_damage(_with_skill_tag(ctx, step), step.damage, half=passed, throw=step.throw)
    return ctx, step.on_pass if passed else step.on_fail


@describe.register
def _describe_test(step: steps.SaveStep | steps.CheckStep, book: Book) -> str:
    vs = f" {step.vs}" if isinstance(step.vs, int) else ""
    save = f"save vs {book.skill(step.skill).label}{vs}"
    damage = step.damage and damage_text(step.damage) + " (half on a save)" * step.half
    stakes = (str(damage or ""), steps_text(book, step.on_fail))
    return f"{save} or {', '.join(filter(None, stakes))}" if any(stakes) else save


@share_dice.register
def _share_test(step: steps.SaveStep | steps.CheckStep, ctx: StepContext) -> steps.Step:
    if not step.damage:
        return step
    amount, throw = shared_dice(ctx, step.damage, "Damage")
    return replace(step, damage=amount, throw=throw)


def _plan_of_test(ctx: StepContext, step: steps.BaseTest) -> Test:
    overrides = ctx.scope.overrides
    return skill_test(
        ctx.book,
        _roller(ctx, step),
        step.skill,
        "save" if isinstance(step, steps.SaveStep) else "check",
        None if step.vs is None else ctx.number(step.vs),
        replace(
            overrides,
            bonus=overrides.bonus + ctx.number(step.bonus),
            edge=overrides.edge or step.edge,
        ),
        {*ctx.scope.tags, *step.tags, *_types_of(ctx, step.damage)},
        against=ctx.target if step.roller == "user" else ctx.user,
    )


def _roller(ctx: StepContext, step: steps.BaseTest) -> Actor:
    return ctx.user if step.roller == "user" and ctx.user else ctx.target


def _types_of(ctx: StepContext, damage: Amount) -> list[str]:
    """A save against damage of some type is a save against that, as with poison."""
    dice = ctx.scale.dice(damage)
    return [type for type in ctx.book.system.damage_types if f"[{type}]" in dice] if dice else []


def _with_skill_tag(ctx: StepContext, step: steps.BaseTest) -> StepContext:
    """The context for the step's damage, which has the tag of the skill rolled against it."""
    if not step.damage:
        return ctx
    magic = ("magic",) if ctx.book.skill(step.skill).against_magic else ()
    return ctx.changed(tags=(*ctx.scope.tags, SKILL_TAG + fold(step.skill), *magic))


def why_immune(ctx: StepContext, tags: Names) -> str:
    """Why something with these tags cannot touch the target, if it cannot."""
    defences = Defences(ctx.book, ctx.target)
    if immune := defences.immunity_to(tags):
        return f"immune to {immune}"
    types = (tag for tag in tags if tag in ctx.book.system.damage_types)
    return defences.proof_against(types, {*ctx.scope.tags, *tags})


def _offers_for_no_verdict(ctx: StepContext, step: steps.BaseTest) -> Steps:
    dice = ctx.scale.dice(step.damage)
    failed, passed = step.on_fail, step.on_pass
    if dice:
        failed = (steps.DamageStep(amount=dice), *failed)
    if dice and step.half:
        passed = (steps.DamageStep(amount=f"({dice})/2"), *passed)
    branches = {"Failed:": failed, "Passed:": passed}
    return tuple(
        steps.Offer(label=label, steps=s[:20], choice="verdict")
        for label, s in branches.items()
        if s
    )


@run.register
def contest(step: steps.Contest, ctx: StepContext) -> Next:
    book, user, target, scope = ctx.book, ctx.user, ctx.target, ctx.scope
    if not user:
        return ctx, ()
    holds = (active.escape for active in user.conditions if active.source_id == target.id)
    if step.escape and (vs := max(holds, default=0)):
        check = steps.CheckStep(
            skill=step.skill, vs=vs, roller="user", on_pass=step.win, on_fail=step.lose
        )
        return test(check, ctx)
    plain = Overrides(secret=scope.overrides.secret)
    theirs = step.against or book.skill(step.skill).opposed_by or step.skill
    # The sense is that of whoever perceives, as when Stealth is rolled against Perception.
    senses = [book.skill(skill).needs_primary_sense for skill in (step.skill, theirs)]
    own_sense = step.sense if senses[0] or not senses[1] else ""
    their_sense = step.sense if senses[1] else ""
    challenge = skill_test(
        book, user, step.skill, "check", None, scope.overrides, set(scope.tags), own_sense, target
    )
    answer = skill_test(book, target, theirs, "check", None, plain, sense=their_sense, against=user)
    won = contests.contest(ctx.tx, challenge, answer)
    return ctx.changed(overrides=plain), step.win if won else step.lose
