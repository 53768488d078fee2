"""/gear give"""

from typing import NamedTuple

from bot.engine.actions.core import lookup, names
from bot.engine.actions.core.attempts import own_reasons
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.closing import need_reach
from bot.engine.actions.gear.owner import attempt_handling, need_free_to_part, owner
from bot.engine.actions.gear.report import tell
from bot.engine.actions.gear.selection import belongings, is_everything, light_in, select
from bot.engine.mechanics.conditions.lifecycle import end
from bot.engine.mechanics.core.effects import refuse_if_forbidden
from bot.engine.mechanics.core.sides import enemies_of, fate_of
from bot.engine.mechanics.gear.hand_changes import use_freed_hand
from bot.engine.mechanics.gear.holders import TREASURE, carried
from bot.engine.mechanics.gear.lights import pass_lights, vessel_of
from bot.engine.mechanics.gear.purse import make_change
from bot.engine.mechanics.treasure.ceded import hand_on
from bot.engine.model.holdings import Holding, Stack
from bot.engine.model.state import PARTY, ActiveCondition, Actor
from bot.engine.model.viewer import PUBLIC
from bot.engine.refusal import Refusal
from bot.engine.text import fold

HANDING_OVER = frozenset({"hand-over", "bonus-act"})
TO_TREASURE = "the party's treasure"


class GiveGear(Action, frozen=True, tag="gear give"):
    """Hands things or coins to an actor, or to the party's treasure."""

    items: str
    to: names.Whom
    actor: names.Whom | None = None

    def run(self, ctx: ActionContext) -> None:
        giver = owner(ctx, self.actor)
        is_for_party = isinstance(self.to, str) and fold(self.to) in (PARTY, f"the {PARTY}")
        taker = None if is_for_party else lookup.character(ctx, self.to)
        if taker and taker.id == giver.id:
            raise Refusal(f"{giver.name} has that already. Name someone else, or party.")
        parting = parted_with(ctx, giver, self.items, change=True)
        if not attempt_handling(
            ctx, giver, HANDING_OVER, "hand that over", [taker] if taker else []
        )[0]:
            return
        if taker:
            if enemies_of(ctx.book, giver, PUBLIC.actors(ctx.encounter)):
                need_reach(ctx, giver, taker, "hand that over")
            if fate := fate_of(ctx.book, taker):
                ctx.ask(f"{taker.name} is {fate}.", {"give": "Give it anyway"})
        _hand_over(ctx, giver, parting, taker)


def need_use_of_hands(ctx: ActionContext, actor: Actor, what: str) -> None:
    """Refuses what is no act, but takes hands that can move. The referee can always do it."""
    if not ctx.is_referee:
        refuse_if_forbidden(own_reasons(ctx, actor, HANDING_OVER), f"{actor.name} cannot {what}")


class Parting(NamedTuple):
    """What an actor gives or drops."""

    things: Holding
    lit: list[ActiveCondition]  # a light that the list names, such as its lit torch
    shown: Holding  # the things, and that light if it burns in none of them


def parted_with(ctx: ActionContext, actor: Actor, typed: str, change: bool = False) -> Parting:
    """What a list means among the actor's things. `all` leaves the weapons on its sheet."""
    book, things, flame = ctx.book, Holding(), Holding()
    light = light_in(book, actor, typed, bare=False)
    lit = [active for active in actor.conditions if light and book.rule_of(active) == light.rule]
    if light and lit:
        counter = vessel_of(book, lit[0])
        vessels = [s.name for s in actor.gear if counter and book.item_of(s).counter == counter]
        typed = ", ".join(filter(None, (*vessels[:1], light.rest)))
        flame = Holding((Stack(f"a lit {light.rule.label.lower()}", 1),) * (not vessels))
    if typed or not lit:
        among = carried(actor) if is_everything(typed) else belongings(book, actor)
        things = select(ctx, typed, among, f"{actor.name} has", change)
    need_free_to_part(ctx, actor, things)
    return Parting(things, lit, flame + things)


def _hand_over(ctx: ActionContext, giver: Actor, parting: Parting, taker: Actor | None) -> None:
    make_change(ctx, giver.id, parting.things.coins)
    hand_on(ctx, parting.things, giver.id, taker.id if taker else TREASURE)
    if taker:
        pass_lights(ctx, parting.lit, giver.id, taker.id)
    use_freed_hand(ctx, giver)
    is_lit = taker and _lit(ctx, ctx.actors[taker.id]) != _lit(ctx, taker)
    tell(ctx, giver, "gives", parting.shown, taker or TO_TREASURE, ["it burns on"] * bool(is_lit))
    end(ctx, giver.id, parting.lit)


def _lit(ctx: ActionContext, actor: Actor) -> list[ActiveCondition]:
    return [active for active in actor.conditions if ctx.book.rule_of(active).hands]
