"""The steps that take or give hit points, and the one that kills."""

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.dice import parse_damage
from bot.engine.mechanics.abilities.context import Cancelled, StepContext
from bot.engine.mechanics.abilities.steps.amounts import amount_text, damage_text, shared_dice
from bot.engine.mechanics.abilities.steps.base import describe, run, share_dice
from bot.engine.mechanics.abilities.steps.give import give_tag
from bot.engine.mechanics.actors import wounds
from bot.engine.mechanics.actors.each_die import roll_damage
from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.core.derivation import with_maximum
from bot.engine.mechanics.core.sides import in_play
from bot.engine.mechanics.core.transaction import PendingTrigger
from bot.engine.model import abilities as steps
from bot.engine.model.book import Book
from bot.engine.model.data import Amount
from bot.engine.model.events import (
    Edited,
    Healed,
    Prevented,
    health,
    ref,
)
from bot.engine.model.rules import Condition
from bot.engine.text import capitalised


@run.register
def damage(step: steps.DamageStep, ctx: StepContext) -> None:
    if not step.ticks:
        deal_damage(ctx, step.amount, step.half, step.throw)
        return
    dice = ctx.scale.dice(step.amount)
    tag = Condition(capitalised(ctx.scope.name), noun=True, stacks=True, damage_each_round=dice)
    give_tag(ctx, tag, step.ticks)


@describe.register
def _describe_damage(step: steps.DamageStep, book: Book) -> str:
    return damage_text(step.amount) + " as the round ends" * bool(step.ticks)


@share_dice.register
def _share_damage(step: steps.DamageStep, ctx: StepContext) -> steps.DamageStep:
    amount, throw = shared_dice(ctx, step.amount, "Damage")
    return replace(step, amount=amount, throw=throw)


def deal_damage(
    ctx: StepContext, amount: Amount, half: bool = False, throw: steps.Throw | None = None
) -> None:
    """Wounds the target. If the amount has been rolled already, `throw` holds its dice."""
    scope, formula = ctx.scope, parse_damage(ctx.scale.dice(amount))
    rolled, own_throw = roll_damage(ctx.tx, formula, [ctx.target])
    # A type among the ability's tags belongs to the dice that have none, and to those alone.
    types = [tag for tag in scope.tags if tag in ctx.book.system.damage_types]
    typed = tuple((type or "".join(types[:1]), part) for type, part in rolled.by_type)
    by = scope.user if scope.user != scope.target else 0
    harm = wounds.Harm(
        typed, set(scope.tags).difference(types), by, scope.name, half, throw or own_throw
    )
    harmed = wounds.wound(ctx.tx, scope.target, harm)
    ctx.tx.emit(harmed)
    if formula.random:
        ctx.tell_dice(rolled, aside=True)
    wounds.after_wound(ctx.tx, harm, harmed)


@run.register
def heal(step: steps.HealStep, ctx: StepContext) -> None:
    target = ctx.target
    if bans := wounds.bans_on_healing(ctx.book, target, set(ctx.scope.tags)):
        ctx.tx.emit(Prevented(ref(target), "be healed", bans[:1]))
        return
    incurable = target.counters.get(ctx.book.counter(step.short_of), 0)
    room = (target.max_hp or 0) - (target.hp or 0) - incurable
    if step.short_of and room <= 0:
        return
    formula = parse_damage(ctx.scale.dice(step.amount))
    fully = not step.temp and wounds.heals_fully(ctx.book, target)
    rolled = formula.roll(ctx.tx, "maximum" if fully else "normal")
    amount = max(0, min(rolled.total, room) if step.short_of else rolled.total)
    # The name of a hidden healer's ability would say what is lurking.
    cause = "" if ctx.user and ctx.user.hidden and not target.hidden else ctx.scope.name
    wounds.heal(ctx.tx, target.id, amount, step.temp, cause, bool(step.short_of))
    if formula.random and not wounds.keeps_healing_secret(target, step.temp):
        ctx.tell_dice(rolled, aside=True)


@describe.register
def _describe_heal(step: steps.HealStep, book: Book) -> str:
    amount = amount_text(step.amount)
    return f"{amount} temporary hit points" if step.temp else f"heals {amount}"


@run.register
def set_hit_points(step: steps.SetHitPoints, ctx: StepContext) -> None:
    """A higher maximum brings as many hit points. A lower one takes only those above it."""
    target = ctx.target
    if target.hp is None or target.max_hp is None:
        return
    most = max(1, min(target.max_hp + ctx.targets_number(step.change_max), limits.HIT_POINTS))
    cap = most if step.at_most is None else max(1, ctx.targets_number(step.at_most))
    gained = max(0, most - target.max_hp) if in_play(ctx.book, target) else 0
    hp = min(max(target.hp + gained, ctx.targets_number(step.at_least)), most, cap)
    temp = 0 if step.clear_temp else target.temp
    if (hp, most, temp) != (target.hp, target.max_hp, target.temp):
        if most != target.max_hp:
            ctx.tx.update_actor(target.id, build=with_maximum(ctx.book, target, most))
        ctx.tx.update_actor(target.id, hp=hp, temp=temp)
        only_temp = (hp, most) == (target.hp, target.max_hp)
        change = "no more temporary hit points" if only_temp else f"hit points {hp}/{most}"
        ctx.tx.emit(Edited(ref(target), numbers=(change,)))
    if hp > target.hp:
        lifecycle.trigger(ctx.tx, PendingTrigger("healed", target.id))


@run.register
def cancel_hit(step: steps.CancelHit, ctx: StepContext) -> None:
    """In a reaction it blocks the hit. Set off by one that has landed, it gives back the wound.

    Among an ability's `first` steps, it stops that ability.
    """
    if ctx.is_first:
        raise Cancelled
    target, hit = ctx.target, ctx.tx.hit
    if not hit or hit.target != target.id or hit.blocked:
        return
    hit.blocked = True
    if hit.taken and target.hp is not None:
        hp, temp = hit.taken
        hp = min(target.hp + hp, target.max_hp or hp)
        actor = ctx.tx.update_actor(target.id, hp=hp, temp=target.temp + temp)
        amount = hp - target.hp + temp
        ctx.tx.emit(Healed(ref(actor), amount, health(actor), cause=ctx.scope.name, revealing=True))
        if hp:
            wounds.rise_from_zero(ctx.tx, target.id)


@run.register
def kill(step: steps.Kill, ctx: StepContext) -> None:
    wounds.kill(ctx.tx, ctx.scope.target, step.cause)


@describe.register
def _describe_kill(step: steps.Kill, book: Book) -> str:
    return "death"
