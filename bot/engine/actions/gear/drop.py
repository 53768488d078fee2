"""/gear drop"""

from contextlib import suppress

from bot.engine.actions.core import names
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.rights import characters
from bot.engine.actions.gear.give import TO_TREASURE, Parting, need_use_of_hands, parted_with
from bot.engine.actions.gear.owner import owner
from bot.engine.actions.gear.report import tell
from bot.engine.actions.gear.selection import Lacking, is_everything, select
from bot.engine.mechanics.conditions.lifecycle import end
from bot.engine.mechanics.core.sides import party_present
from bot.engine.mechanics.gear.hand_changes import use_freed_hand
from bot.engine.mechanics.gear.holders import TREASURE, Holder
from bot.engine.mechanics.treasure.ceded import hand_on
from bot.engine.model.holdings import Spot
from bot.engine.model.state import Actor


class Drop(Action, frozen=True, tag="gear drop"):
    """Leaves things where the actor stands. It is no act, but takes hands that can move.

    The referee can always do it, since that is how something is lost or stolen.
    """

    items: str
    actor: names.Whom | None = None

    def run(self, ctx: ActionContext) -> None:
        holder: Holder
        if bearer := self._bearer_for_referee(ctx):
            actor, holder, (things, lit, shown) = bearer, TREASURE, self._from_treasure(ctx)
        else:
            actor = owner(ctx, self.actor)
            holder, (things, lit, shown) = self._found(ctx, actor)
        need_use_of_hands(ctx, actor, "drop that")
        hand_on(ctx, things, holder, Spot(actor.place))
        use_freed_hand(ctx, actor)
        notes = [f"from {TO_TREASURE}"] * (holder == TREASURE)
        notes += ["what was lit is spent, and cannot be picked up"] * bool(lit and shown != things)
        tell(ctx, actor, "drops", shown, notes=notes)
        end(ctx, actor.id, lit)

    def _bearer_for_referee(self, ctx: ActionContext) -> Actor | None:
        """One who carries the treasure, if a referee with no character names nobody."""
        is_nobodys = ctx.is_referee and ctx.encounter.open and not (self.actor or characters(ctx))
        if not is_nobodys:
            return None
        return next((a for a in party_present(ctx.book, ctx.encounter) if not a.hidden), None)

    def _from_treasure(self, ctx: ActionContext) -> Parting:
        things = select(ctx, self.items, ctx.encounter.party.treasure, "The party's treasure has")
        return Parting(things, [], things)

    def _found(self, ctx: ActionContext, actor: Actor) -> tuple[Holder, Parting]:
        """Its own things, or else those of the party's treasure, if it helps to carry that."""
        try:
            return actor.id, parted_with(ctx, actor, self.items)
        except Lacking as lacking:
            carries = ctx.encounter.open and actor in party_present(ctx.book, ctx.encounter)
            if carries and not is_everything(self.items):
                with suppress(Lacking):
                    parting = self._from_treasure(ctx)
                    ctx.ask(str(lacking), {"party": f"Drop it from {TO_TREASURE}"})
                    return TREASURE, parting
            raise
