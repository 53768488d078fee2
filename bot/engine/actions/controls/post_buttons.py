"""The buttons and menus of posts and the tracker. Each checks that it is not stale, then acts."""

from typing import Literal

from bot.engine.actions.abilities.act import TryAct
from bot.engine.actions.combat.attack import Attack
from bot.engine.actions.combat.charge import not_used
from bot.engine.actions.combat.tactics import willing
from bot.engine.actions.conditions.add import AddCondition
from bot.engine.actions.conditions.change import RemoveCondition
from bot.engine.actions.core import names
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.rights import confirm_seat, need_player, need_referee
from bot.engine.actions.core.stale import need_current
from bot.engine.actions.time.explore import reveal
from bot.engine.actions.time.rounds import NextTurn, RollInitiative
from bot.engine.mechanics.core.counter_limits import own_limit
from bot.engine.mechanics.core.counters import shortage_for
from bot.engine.mechanics.core.filters import fits
from bot.engine.mechanics.core.profiles import innate_abilities
from bot.engine.mechanics.core.sides import in_play, is_fighting, joins_all_attack
from bot.engine.mechanics.core.turn_order import can_act
from bot.engine.mechanics.time.pursuit import pursuers
from bot.engine.model.abilities import Ability
from bot.engine.model.state import Actor
from bot.engine.model.viewer import PUBLIC
from bot.engine.refusal import Refusal, listed
from bot.engine.text import stem
from bot.engine.views.panels import key_of


class PressNext(Action, frozen=True, tag="press next"):
    """A Next button, which counts once however often it is pressed."""

    encounter: int
    turn_id: int

    def run(self, ctx: ActionContext) -> None:
        need_current(ctx, self.encounter, self.turn_id)
        NextTurn().run(ctx)
        confirm_seat(ctx)


class PressAllAttack(Action, frozen=True, tag="press all attack"):
    """An All attack button: a side attacks its enemies."""

    encounter: int
    turn_id: int
    member: int  # of the side, for a button that has no `side`
    side: int = 0  # the key of its name

    def run(self, ctx: ActionContext) -> None:
        need_current(ctx, self.encounter, self.turn_id)
        need_referee(ctx, "make a side attack")
        key = self.side or key_of(names.one(ctx, (self.member,)).side)
        side = [a for a in ctx.actors.values() if key_of(a.side) == key]
        able = [actor for actor in side if joins_all_attack(ctx.book, actor)]
        if not able:
            raise Refusal("That side has nobody left to attack with.")
        if not (targets := all_attack_targets(ctx, able[0].side)):
            raise Refusal("That side has nobody left to attack. Act can strike one who is down.")
        able = willing(ctx, able)
        attack = Attack(tuple(target.id for target in targets))
        attackers = _yet_to_attack(ctx, able)
        attack.attack_together(ctx, attackers, targets)
        if unused := [name for a in attackers for name in _special_attacks(ctx, a, targets)]:
            ctx.warn(not_used(listed(dict.fromkeys(unused), most=4)))
        sent = {actor.id for actor in attackers}
        if spent := [a.name for a in able if a.id not in sent]:
            text = f"Left out, having acted in this round: {listed(spent, most=8)}."
            ctx.warn(f"{text} Act can run them again.")
        if hidden := [a.name for a in side if a.hidden and is_fighting(ctx.book, a)]:
            ctx.warn(f"Hidden, and so left out: {listed(hidden, most=8)}. Act can run them.")


def all_attack_targets(ctx: ActionContext, side: str) -> list[Actor]:
    """The side's enemies that are in sight and on their feet. Each attacker picks among these."""
    seen = PUBLIC.actors(ctx.encounter)
    return [a for a in seen if a.side != side and a.hp != 0 and is_fighting(ctx.book, a)]


def _special_attacks(ctx: ActionContext, actor: Actor, targets: list[Actor]) -> list[str]:
    """Those that it could have turned on one of the targets, such as a dragon's breath."""
    book = ctx.book
    return [
        f"{stem(actor.name)}'s {ability.name}"
        for ability in innate_abilities(book, actor)
        if ability.when == "used" and ability.target == "enemy" and ability.acts
        if _is_timely(actor, ability) and can_act(book, actor) and fits(book, ability.user, actor)
        if not shortage_for(book, actor, ability)
        if any(fits(book, ability.affects, target) for target in targets)
    ]


def _is_timely(actor: Actor, ability: Ability) -> bool:
    """Whether to remind the referee of a special attack that All attack has left unused.

    One whose uses come back is always named. Any other is named until the actor has attacked,
    except a charge by an actor with a place, which the bot makes by itself.
    """
    if own_limit(ability) and ability.reset != "never":
        return True
    return not (actor.last_target or (ability.run_up and actor.place is not None))


def _yet_to_attack(ctx: ActionContext, actors: list[Actor]) -> list[Actor]:
    """Those whom the referee has not already run in this round, or on request all of them."""
    now = ctx.encounter
    fresh = [a for a in actors if not a.spent_in(now.round).times("main-act")]
    if any(can_act(ctx.book, actor) for actor in fresh) or len(fresh) == len(actors):
        return fresh
    ctx.ask("They have acted in this round already.", {"again": "Attack again"})
    return actors


class PressStand(Action, frozen=True, tag="press stand"):
    """A Stand button."""

    encounter: int

    def run(self, ctx: ActionContext) -> None:
        need_current(ctx, self.encounter)
        if not ctx.book.standing_acts:
            raise Refusal("This book has no act for standing up.")
        TryAct(ctx.book.standing_acts[0]).run(ctx)


class PressReveal(Action, frozen=True, tag="press reveal"):
    """A button that reveals a post's hidden monsters, and with `fight` rolls initiative too."""

    post: int
    fight: bool = False

    def run(self, ctx: ActionContext) -> None:
        revealed = reveal(ctx, self.post)
        if self.fight and ctx.encounter.mode == "off":
            if not (revealed or pursuers(ctx.book, ctx.encounter)):
                raise Refusal("No foe is in sight. /initiative rolls it all the same.")
            RollInitiative().run(ctx)
        elif not revealed:
            raise Refusal(
                "Initiative is rolled." if self.fight else "None of them is hidden any more."
            )


class PickCondition(Action, frozen=True, tag="pick condition"):
    """A choice from the menu that gives conditions, or from the one that ends them."""

    encounter: int
    verb: Literal["give", "end"]
    condition: str

    def run(self, ctx: ActionContext) -> None:
        need_current(ctx, self.encounter)
        need_player(ctx)
        seen = ctx.viewer.actors(ctx.encounter)
        if self.verb == "give":
            living = [actor for actor in seen if in_play(ctx.book, actor)]
            AddCondition(self._whom(ctx, living, "is"), self.condition).run(ctx)
        else:
            bearers = [actor for actor in seen if self._is_borne_by(ctx, actor)]
            RemoveCondition(self._whom(ctx, bearers, "is no longer"), self.condition).run(ctx)

    def _is_borne_by(self, ctx: ActionContext, actor: Actor) -> bool:
        if ctx.book.is_fire(self.condition):
            return actor.fire is not None
        return any(ctx.book.rule_of(each).label == self.condition for each in actor.conditions)

    def _whom(self, ctx: ActionContext, actors: list[Actor], verb: str) -> str:
        if not actors:
            raise Refusal("That no longer fits anyone here.")
        return names.choose(ctx, actors, f"Who {verb} {self.condition}?").name
