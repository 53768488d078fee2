"""Taking up what a post offered the referee, such as Wake, Ignite or Kill."""

from bot.engine.actions import rights
from bot.engine.actions.base import Action, ActionContext, RecordLinks
from bot.engine.actions.rerolls import stored_post
from bot.engine.mechanics.profiles import level_of
from bot.engine.mechanics.resolution import resolve
from bot.engine.model.plans import AbilityUse, Scope
from bot.engine.refusal import Refusal
from bot.engine.views.controls import offers_of


class TakeOffer(Action, frozen=True, tag="offer"):
    """Does the steps behind one of a post's buttons, once."""

    post: int
    key: str

    async def run(self, ctx: ActionContext) -> None:
        stored = await stored_post(ctx, self.post)
        rights.need_current(ctx, stored.record.encounter)
        rights.need_referee(ctx, "decide that")
        offer = dict(offers_of(stored.record)).get(self.key)
        if stored.undone or offer is None:
            raise Refusal("The roll behind that button was undone or rerolled.")
        if await ctx.services.offer_taken(self.post, self.key):
            raise Refusal("That has been done. /undo takes it back.")
        if offer.who.id not in ctx.actors:
            raise Refusal(f"{offer.who.name} has left the encounter.")
        user = ctx.actors.get(offer.by.id if offer.by else 0)
        ctx.named += [ctx.actors[offer.who.id]]
        scope = Scope("", 0, offer.who.id, tags=offer.tags)
        if user:
            scope = Scope(
                "", user.id, scope.target, level_of(user), scope.tags, (user.name, user.id)
            )
        await resolve(ctx, AbilityUse(scope, offer.steps))
        if not ctx.outcomes[-1].events:
            raise Refusal(f"That no longer changes anything for {offer.who.name}.")
        ctx.undoable = True
        ctx.links = RecordLinks(offer=(stored.record.post, self.key))
