"""/trap"""

import re

from msgspec.structs import replace

from bot.engine.actions.conditions.terms import read_save
from bot.engine.actions.core import rights
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.rolls.stakes import Stakes, condition_steps
from bot.engine.mechanics.abilities.activation import Cause, activate
from bot.engine.mechanics.core.effects import bans_for
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.places.formation import marching_order
from bot.engine.mechanics.places.speed import MOVING, next_round
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.mechanics.time.tick import need_bearable_tick
from bot.engine.model import abilities as steps
from bot.engine.model.book import Book
from bot.engine.model.events import TrapRolled, ref
from bot.engine.model.rooms import Trap
from bot.engine.model.state import Actor
from bot.engine.parsing.amounts import read_damage
from bot.engine.parsing.entries import condition_named
from bot.engine.parsing.trap_terms import ALWAYS, DEATH, read_trap_chance
from bot.engine.parsing.typed import clears, read_chance
from bot.engine.refusal import Refusal
from bot.engine.text import fold
from bot.engine.views.rooms import trap_text


class RollTrap(Action, frozen=True, tag="trap"):
    """A trap that is typed out. `on_fail` is a condition and perhaps its duration, or death."""

    damage: str
    chance: str | None = None
    save: str | None = None
    half: bool = False
    on_fail: str | None = None

    def is_secret(self) -> bool:
        return True

    def run(self, ctx: ActionContext) -> None:
        rights.need_referee(ctx, "roll a trap")
        roll_trap(ctx, self._trap(ctx))

    def _trap(self, ctx: ActionContext) -> Trap:
        is_harmless = clears(self.damage) or fold(self.damage) == "0"
        damage = "" if is_harmless else read_damage(self.damage).text
        if self.half and not (self.save and damage):
            raise Refusal("half needs a save, and damage to halve.")
        if not (damage or self.on_fail):
            raise Refusal("A trap needs damage, or a condition as on_fail.")
        trap = Trap(read_trap_chance(self.chance) if self.chance else "", damage, half=self.half)
        if self.save:
            save = read_save(ctx, self.save)
            trap = replace(trap, save=save.skill, vs=save.vs)
        if trap.save and self.on_fail and not trap.half:  # the save has stakes of its own
            trap = replace(trap, sure_damage=damage, damage="")
        if not self.on_fail or DEATH.fullmatch(fold(self.on_fail)):
            return replace(trap, kills=bool(self.on_fail))
        name, *duration = re.split(r",? (?:for )?(?=d?[0-9])", self.on_fail.strip(), maxsplit=1)
        return replace(trap, on_fail=name, duration="".join(duration))


def _with_chance(book: Book, trap: Trap) -> Trap:
    """In a book with no rules for exploring, the first to come springs one."""
    usual = book.rules.exploring.trap_chance if book.rules.exploring else ALWAYS
    return replace(trap, chance=trap.chance or usual)


def described(book: Book, trap: Trap) -> str:
    save = trap.save and book.skill(trap.save).label
    condition = trap.on_fail and book.rule_of(condition_named(book, trap.on_fail)).label
    return trap_text(_with_chance(book, trap), save, condition)


def roll_trap(ctx: ActionContext, trap: Trap) -> bool:
    """Each who can walk rolls in turn, from the front, until one springs it. True if one did."""
    harm = _steps(ctx, trap)
    file = [actor for rank in marching_order(ctx.book, ctx.actors.values()) for actor in rank]
    if not file:
        raise Refusal("Nobody of the party is here to spring it. /join puts a character in.")
    file = [actor for actor in file if _walks(ctx, actor)]
    if not file:
        raise Refusal("Nobody of the party can move, and so spring it. /save and /damage can hurt.")
    chance = read_chance(_with_chance(ctx.book, trap).chance)
    passed, faces, victim = [], [], None
    for actor in file:
        faces += [ctx.roll(chance[1])] if chance else []
        if not chance or faces[-1] <= chance[0]:
            victim = actor
            break
        passed.append(ref(actor))
    text = described(ctx.book, trap)
    ctx.emit(TrapRolled(tuple(passed), ref(victim) if victim else None, text, tuple(faces)))
    ctx.undoable = True
    if victim:
        ability = steps.Ability(target="enemy", steps=harm)
        activate(ctx, ability, None, [victim], Cause(seat=ctx.caller.seat), resolve)
        need_bearable_tick(ctx.book, ctx.actors.values())
    return victim is not None


def _walks(ctx: ActionContext, actor: Actor) -> bool:
    """Whether the actor can walk into a trap: a surprised one can, and a helpless one cannot."""
    is_able = profile(ctx.book, actor).traits.isdisjoint(ctx.book.system.beaten)
    walker = next_round(ctx.encounter, actor) if is_able else actor
    return not bans_for(ctx.book, walker, MOVING)


def _steps(ctx: ActionContext, trap: Trap) -> steps.Steps:
    stakes = Stakes(trap.on_fail or None, trap.duration or None)
    failing = (*condition_steps(ctx, stakes), *[steps.Kill()] * trap.kills)
    first = trap.sure_damage if trap.save else trap.damage
    sure = (steps.DamageStep(amount=first),) if first else ()
    if not trap.save:
        return (*sure, *failing)
    save = steps.SaveStep(
        skill=trap.save,
        vs=trap.vs,
        bonus=trap.bonus,
        damage=trap.damage,
        half=trap.half,
        on_fail=failing,
    )
    return (*sure, save)
