"""/act: tries one of the book's acts against the actor's conditions."""

from collections.abc import Sequence

from bot.engine.actions.core import lookup, names
from bot.engine.actions.core.attempts import attempt
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.rights import (
    controlled,
    need_control,
    need_encounter,
    need_seated_referee,
)
from bot.engine.actions.core.targets import Aim, come_within_reach, need_targets, user_reasons
from bot.engine.actions.gear.acts import done_with_gear
from bot.engine.actions.places.move import Move, is_on_the_line
from bot.engine.mechanics.abilities.activation import Cause, activate
from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.core.effects import aim as aimed_at
from bot.engine.mechanics.core.effects import capped, reasons_for, with_effect
from bot.engine.mechanics.core.shorthand import act_ability
from bot.engine.mechanics.core.transaction import PendingTrigger
from bot.engine.mechanics.core.weapon_tags import weapon_tags
from bot.engine.mechanics.gear.arms import armed_sheet
from bot.engine.mechanics.places.distance import distance
from bot.engine.mechanics.places.moves import grant_move, pay_to_stand
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.mechanics.time.tick import need_bearable_tick
from bot.engine.model.events import Acted, ref
from bot.engine.model.rules import Act
from bot.engine.model.state import Actor
from bot.engine.parsing.typed import suggestion
from bot.engine.parsing.weapons import weapon_named
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import squeezed


class TryAct(Action, frozen=True, tag="act"):
    """An act such as moving, standing up or drawing a weapon."""

    action: str
    actor: names.Whom | None = None
    target: names.Whom | None = None
    weapon: str | None = None
    force: bool = False

    def run(self, ctx: ActionContext) -> None:
        lookup.need_player(ctx, self.actor)
        if self.force:
            need_seated_referee(ctx, "force")
        name = _act_named(ctx, self.action)
        act, stands = ctx.book.rules.acts[name], name in ctx.book.standing_acts
        if not stands:
            need_encounter(ctx)
        targets = names.several(ctx, self.target) if self.target else []
        actor = _who_stands(ctx, self.actor) if stands else names.acting(ctx, self.actor, targets)
        need_control(ctx, actor, "act for it")
        if not targets and act.needs_defenceless:
            raise Refusal(f"A {name} needs a target.")
        if not self.force and done_with_gear(ctx, act, actor, targets, self.weapon):
            return
        goals = tuple(each.id for each in targets if act.moves and distance(actor, each))
        goes = Move(goals, actor=(actor.id,), force=self.force) if goals else None
        if goes and not (act.extra_move or act.steps):
            goes.run(ctx)
        else:
            self._attempt(ctx, actor, name, targets, goes)

    def _attempt(
        self, ctx: ActionContext, actor: Actor, name: str, targets: list[Actor], goes: Move | None
    ) -> None:
        """Does the act unless a condition stops it. `goes` is any move that is a part of it."""
        act, aim = ctx.book.rules.acts[name], self.aim_of(ctx, actor, name)
        need_targets(ctx, aim, targets)
        come_within_reach(ctx, aim, targets)
        if not attempt(ctx, actor, act.tags, user_reasons(ctx, aim, targets), aim.what):
            return
        if name in ctx.book.standing_acts and not self.force and is_on_the_line(ctx, actor):
            pay_to_stand(ctx, actor.id)
        self._announce(ctx, act, aim, targets)
        if act.extra_move:
            grant_move(ctx, actor.id)
        if goes:
            goes.run(ctx)
        elif act.moves and not act.extra_move:
            lifecycle.trigger(ctx, PendingTrigger("moved", actor.id))
        actor, cause = ctx.actors[actor.id], Cause(seat=ctx.caller.seat)
        activate(ctx, act_ability(name, act), actor, targets or [actor], cause, resolve)
        need_bearable_tick(ctx.book, ctx.actors.values())

    def _announce(self, ctx: ActionContext, act: Act, aim: Aim, targets: list[Actor]) -> None:
        actor = aim.user
        aimed: Sequence[Actor | None] = targets or [None]
        for target in aimed:
            tags = aim.against | aimed_at(actor, target)
            reasons = () if self.force else reasons_for(ctx.book, actor, tags, target)
            whom, why = (
                ref(target) if target and target.id != actor.id else None,
                capped(with_effect(reasons, "remind", "hit")),
            )
            ctx.emit(Acted(ref(actor), act.says, whom, why, self.force, act.towards))

    def aim_of(self, ctx: ActionContext, actor: Actor, name: str) -> Aim:
        act = ctx.book.rules.acts[name]
        is_a_verb = act.says.startswith(name.split()[0])  # as "moves" shows of "move"
        what = name if is_a_verb else f"do that ({name})"
        what += " nearer" if is_a_verb and act.moves and self.target else ""
        tags = set(act.tags)
        if self.weapon:
            tags |= weapon_tags(weapon_named(ctx.book, armed_sheet(ctx.book, actor), self.weapon))
        if act.needs_defenceless:
            # Whatever forbids the actor to attack forbids this too.
            own = (tags, {"attack"})
            return Aim(
                actor, "enemy", what, own, tags, needs="defenceless", forced=self.force, touch=True
            )
        return Aim(actor, "any", what, (tags,), tags, forced=self.force, touch=act.needs_reach)


def _act_named(ctx: ActionContext, typed: str) -> str:
    acts = ctx.book.rules.acts
    for name in acts:
        if squeezed(name) == squeezed(typed):
            return name
    hint = suggestion(typed, acts, f"Type {listed(acts, 'or')}." if acts else "This book has none.")
    raise Refusal(f"There is no act called {quoted(typed)}. {hint}")


def _who_stands(ctx: ActionContext, typed: names.Whom | None) -> Actor:
    likely = [names.one(ctx, typed)] if typed else names.likely_actors(ctx)
    others = [] if typed else controlled(ctx)
    for actors in (likely, others):
        if down := [actor for actor in actors if lifecycle.ended_by(ctx.book, actor, "stood")]:
            return names.choose(ctx, down, "Who stands up?")
    meant = others or likely
    raise Refusal(f"{meant[0].name} is standing." if len(meant) == 1 else "Nobody needs to stand.")
