"""The give step, which gives a condition."""

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.abilities.steps.base import describe, run
from bot.engine.mechanics.combat.weapons import routines_of
from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.core.sides import can_be_affected, enemies_of
from bot.engine.mechanics.core.turn_order import has_acted
from bot.engine.mechanics.gear.arms import armed_sheet
from bot.engine.model import abilities as steps
from bot.engine.model.book import Book
from bot.engine.model.data import Amount
from bot.engine.model.rules import Condition
from bot.engine.model.state import ActiveCondition, Actor, SaveToEnd, Until
from bot.engine.model.viewer import PUBLIC
from bot.engine.parsing.entries import condition_named
from bot.engine.text import fold


@run.register
def give(step: steps.Give, ctx: StepContext) -> None:
    active = condition_named(ctx.book, step.condition)
    if step.each_round:
        rule = replace(ctx.book.rule_of(active), damage_each_round=step.each_round, aliases=())
        active = replace(active, custom=rule)
    if step.after:
        rule, sequel = ctx.book.rule_of(active), steps.Ability(when="expired", steps=step.after)
        rule = replace(rule, abilities=(*rule.abilities, sequel), aliases=())
        active = replace(active, custom=rule)
    vs = None if step.vs is None else ctx.number(step.vs)
    detail = ctx.scope.detail if step.same_detail else step.detail
    active = replace(
        active,
        level=max(1, min(ctx.number(step.level), limits.NUMBER)),
        detail=_first_weapon(ctx.book, ctx.target) if step.on_weapon else detail,
        escape=max(0, ctx.number(step.escape)),
        save=SaveToEnd(step.save, vs) if step.save else None,
        aura=step.aura,
    )
    if step.until == "round ends" or _ends_with_the_enemys_go(step, ctx):
        give_condition(ctx, replace(active, ends=ctx.tx.encounter.round), "")
        return
    whose, _, moment = step.until.partition(" ")
    if whose and ctx.tx.encounter.mode != "off":
        id = (ctx.scope.user if whose == "user" else 0) or ctx.scope.target
        active = replace(active, until=Until("start" if moment == "starts" else "end", id))
    # With no turn order to wait on, "until" is one round.
    give_condition(ctx, active, step.duration or (1 if whose and not active.until else 0))


def _ends_with_the_enemys_go(step: steps.Give, ctx: StepContext) -> bool:
    """With no turn order, what guards its user until its next turn covers one go of the enemy's.

    That is this round's, if it answers a hit or no enemy has acted yet.
    """
    hit, now, user = ctx.tx.hit, ctx.tx.encounter, ctx.target
    if now.mode != "off" or user.id != ctx.scope.user or not step.until.endswith("starts"):
        return False
    enemies = enemies_of(ctx.book, user, PUBLIC.actors(now))
    are_yet_to_go = bool(enemies) and not any(has_acted(now, each) for each in enemies)
    return are_yet_to_go or (hit is not None and hit.target == user.id)


@describe.register
def _describe_give(step: steps.Give, book: Book) -> str:
    active = book.find_condition(step.condition)
    label = book.rule_of(active).label if active else step.condition
    span = step.duration if isinstance(step.duration, str) else ""
    if span.removeprefix("for ").isdecimal():  # bare, it would read as a level
        span += " round" if span.split()[-1] == "1" else " rounds"
    if isinstance(step.level, int) and step.level > 1:
        label += f" {step.level}"
        span = span and f"for {span.removeprefix('for ')}"
    return f"{label} {span}".strip()


def _first_weapon(book: Book, actor: Actor) -> str:
    weapons = (weapon for routine in routines_of(armed_sheet(book, actor)) for weapon in routine)
    return next((weapon.name for weapon in weapons if not weapon.natural), "")


def _length(ctx: StepContext, duration: Amount) -> tuple[int, str]:
    """The rounds and their working. Conditions that come together share a roll of the same dice.

    A spell has one duration, however many it catches.
    """
    scope, is_spell = ctx.scope, "spell" in ctx.scope.tags
    known = ctx.tx.spell_lengths if is_spell else ctx.lengths
    key = scope.user, scope.name, duration, 0 if is_spell else scope.target
    if key not in known:
        known[key] = ctx.scale.rounds(duration, ctx.tx)
    return known[key]


def give_tag(ctx: StepContext, tag: Condition, duration: Amount) -> None:
    """Gives a condition that is in no book, under a key that none of a book's can have."""
    give_condition(ctx, ActiveCondition(f"{fold(tag.label)} ", custom=tag), duration)


def give_condition(ctx: StepContext, active: ActiveCondition, duration: Amount) -> None:
    tx, scope, target, rule = ctx.tx, ctx.scope, ctx.target, ctx.book.rule_of(active)
    if not can_be_affected(ctx.book, target) and not rule.secret:
        return
    if immune := lifecycle.immunity(ctx.book, target, active):
        ctx.unaffected(f"immune to {immune}", rule.label, is_state=not rule.noun)
        return
    lifecycle.need_room(ctx.book, target)
    source, source_id = ("", 0) if scope.source[1] == target.id else scope.source
    # One who has been knocked down gets up by standing, and not because a spell ends.
    sustainer = scope.user if scope.sustained and "stood" not in rule.ends_when else 0
    active = replace(
        active,
        source=source,
        source_id=source_id,
        sustainer=sustainer,
        giver=scope.giver,
        mentions=scope.mentions,
        cast_at=scope.level if "spell" in scope.tags else 0,
    )
    if not (duration or active.ends or active.until or active.save or sustainer):
        duration = "".join(rule.level_durations[active.level - 1 : active.level])
    rounds, working = _length(ctx, duration)
    timed = active if active.ends else lifecycle.lasting(tx, target, active, rounds)
    lifecycle.give(tx, target.id, timed, working)
