"""What an attacker does when it has nothing left to shoot."""

from msgspec.structs import replace

from bot.engine.actions.combat.armoury import arms_of
from bot.engine.actions.core.attempts import attempt, bans, own_reasons
from bot.engine.actions.core.base import ActionContext
from bot.engine.mechanics.abilities.activation import Cause, activate
from bot.engine.mechanics.actors.known_abilities import usable_abilities
from bot.engine.mechanics.combat.weapons import bans_on_routine, routines_of
from bot.engine.mechanics.core import counters
from bot.engine.mechanics.gear.arms import armed_sheet, is_used_up
from bot.engine.mechanics.gear.missiles import loaded_weapons
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.events import Reason, Reasons, Remark, ref
from bot.engine.model.plans import AttackRoutine
from bot.engine.model.rules import Routine
from bot.engine.model.state import Actor


def lack_of_ammunition(book: Book, attacker: Actor, weapons: Routine) -> Reasons:
    """A reason if none of the weapons has anything to shoot."""
    names = [book.counter(weapon.ammunition) for weapon in weapons]
    if all(counters.shortage(book, attacker, name, 1) for name in names):
        return (Reason("forbid", ref(attacker), f"out of {names[0]}"),)
    return ()


def need_ammunition(book: Book, attacker: Actor, weapons: Routine) -> None:
    """Refuses weapons that all have nothing to shoot, and names any ability that would reload."""
    if lack_of_ammunition(book, attacker, weapons):
        name = book.counter(weapons[0].ammunition)
        advice = [f"/use ability:{each.name} fills it." for each in _refills(book, attacker, name)]
        loaded = loaded_weapons(book, attacker).items()
        advice += (f"weapon:{m} shoots that." for m, w in loaded if w.name == weapons[0].name)
        counters.need_enough(book, attacker, name, 1, next(iter(advice), ""))


def _refills(book: Book, actor: Actor, name: str) -> list[Ability]:
    usable = usable_abilities(book, actor)
    return [each for each in usable if name in counters.refilled_by(book, each)]


def reload(ctx: ActionContext, plan: AttackRoutine) -> None:
    """Reloads a monster's empty weapon, if that takes no main act. A player does so with /use."""
    actor = ctx.actors[plan.actor]
    if actor.character or not (ability := _free_reload(ctx.book, actor, plan.weapons)):
        return
    reasons, secret = own_reasons(ctx, actor, set(ability.acts)), plan.overrides.secret
    if bans(ctx, actor, reasons) or bans_on_routine(ctx.book, actor, plan.weapons):
        return
    if attempt(ctx, actor, ability.acts, reasons, "reload", secret):
        if not secret:
            ctx.emit(Remark(ref(actor), "reloads"))
        actor = ctx.actors[actor.id]
        activate(ctx, ability, actor, [actor], Cause(seat=ctx.caller.seat), resolve)


def _free_reload(book: Book, actor: Actor, weapons: Routine) -> Ability | None:
    """An ability that it can pay for, which fills one of these empty weapons with no main act."""
    for name in dict.fromkeys(book.counter(weapon.ammunition) for weapon in weapons):
        if counters.shortage(book, actor, name, 1) and actor.sheet.full_counters().get(name):
            for ability in _refills(book, actor, name):
                if not ("main-act" in ability.acts or counters.shortage_for(book, actor, ability)):
                    return ability
    return None


def with_a_loaded_weapon(ctx: ActionContext, plan: AttackRoutine) -> AttackRoutine:
    """One who has nothing left to shoot turns to another weapon, but to no flask or grenade."""
    book, attacker = ctx.book, ctx.actors[plan.actor]
    if lack := lack_of_ammunition(book, attacker, plan.weapons):
        own = routines_of(armed_sheet(book, attacker))
        for arms in arms_of(ctx, attacker).values():
            is_spent = is_used_up(book, attacker, arms.routine[0])
            if arms.is_usable and arms.routine in own and not is_spent:
                return replace(plan, weapons=arms.routine, instead=lack)
    return plan
