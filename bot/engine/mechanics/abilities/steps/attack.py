"""The attack step, and what follows any blow."""

from msgspec.structs import replace

from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.abilities.steps.amounts import damage_text
from bot.engine.mechanics.abilities.steps.base import Next, describe, run, steps_text
from bot.engine.mechanics.combat.blows import Blow, Struck, strike
from bot.engine.mechanics.combat.weapons import lit_weapons, melee_weapon, usual_routine
from bot.engine.mechanics.core.shorthand import hit_steps
from bot.engine.mechanics.gear.arms import armed_sheet
from bot.engine.mechanics.gear.hand_changes import tell_of_hands, use_freed_hand, wield
from bot.engine.mechanics.rolls.die_rolls import margin
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Steps
from bot.engine.model.book import Book
from bot.engine.model.events import (
    Overrides,
)
from bot.engine.model.rules import Weapon
from bot.engine.model.state import Actor
from bot.engine.parsing.amounts import as_dice
from bot.engine.text import fold


@run.register
def attack(step: steps.AttackStep, ctx: StepContext) -> Next:
    user = ctx.user
    if not user:
        return ctx, ()
    overrides = ctx.scope.overrides
    overrides = replace(overrides, bonus=overrides.bonus + step.bonus)
    blow = Blow(user.id, ctx.target.id, _weapon(ctx, step, user), overrides, double=step.double)
    wield(ctx.tx, user.id, (blow.weapon,))
    armed = ctx.tx.actors[user.id]
    struck = strike(ctx.tx, blow)
    use_freed_hand(ctx.tx, armed)
    tell_of_hands(ctx.tx, user)
    if not isinstance(struck, Struck):
        return ctx, ()
    return after_blow(ctx, blow.weapon, struck, step.hit, step.miss)


@describe.register
def _describe_attack(step: steps.AttackStep, book: Book) -> str:
    extra = "" if step.kind else "+"
    text = "an attack" + (f" for {extra}{damage_text(step.damage)}" if step.damage else "")
    on_hit = steps_text(book, step.hit)
    return f"{text}, and on a hit {on_hit}" if on_hit else text


def weapon_for(
    book: Book, user: Actor, step: steps.AttackStep, name: str, tags: tuple[str, ...], touch: bool
) -> Weapon:
    """What the step of an ability with this name and these tags strikes with, less its own dice."""
    if step.kind:
        return Weapon(name, "", step.kind, natural=True, tags=tags)
    own = (*armed_sheet(book, user).all_weapons(), *lit_weapons(book, user)) if step.weapon else ()
    for weapon in own:
        if fold(weapon.name) == fold(step.weapon) and (weapon.kind == "melee" or not touch):
            return weapon
    return melee_weapon(book, user) if touch else usual_routine(book, user)[0]


def with_weapon(ability: steps.Ability, name: str) -> steps.Ability:
    """The ability with this weapon for the blows that it would strike with the usual one."""

    def armed(step: steps.Step) -> steps.Step:
        is_usual = isinstance(step, steps.AttackStep) and not (step.kind or step.weapon)
        return replace(step, weapon=name) if is_usual else step

    return replace(ability, steps=tuple(map(armed, ability.steps))) if name else ability


def _weapon(ctx: StepContext, step: steps.AttackStep, user: Actor) -> Weapon:
    weapon = weapon_for(ctx.book, user, step, ctx.scope.name, ctx.scope.tags, ctx.scope.touch)
    dice = filter(None, (weapon.damage, ctx.scale.dice(step.damage)))
    weapon = replace(weapon, damage="+".join(dice))
    if step.whole_bonus is None:
        return weapon
    return replace(weapon, bonus=0, whole_bonus=ctx.number(step.whole_bonus))


def after_blow(
    ctx: StepContext, weapon: Weapon, struck: Struck, hit: Steps = (), miss: Steps = ()
) -> Next:
    """What follows an attack. With no number to beat, the referee is offered the hit."""
    roll, hit = struck.roll, (*hit_steps(weapon), *hit)
    # What was typed for the attack, apart from its secrecy, is not for the rolls that follow.
    overrides = Overrides(secret=ctx.scope.overrides.secret)
    tags = tuple(dict.fromkeys((*ctx.scope.tags, *weapon.tags)))
    face, by = (roll.kept, margin(roll)) if roll else (0, 0)
    ctx = ctx.changed(face=face, margin=by, damage=struck.dealt, overrides=overrides, tags=tags)
    if struck.result != "open":
        return ctx, hit if struck.hit else miss
    damage = struck.harm.damage if struck.harm else ()
    label = f"Apply {sum(part for _, part in damage)} to" if damage else "Hit"
    applied = (steps.DamageStep(amount=as_dice(damage)),) if damage else ()
    offer = steps.Offer(label=label, steps=(*applied, *hit)[:20])
    return ctx, (offer,) if offer.steps else ()
