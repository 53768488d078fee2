"""Taking up what a post offered the referee, such as Wake, Ignite or Kill."""

from msgspec import msgpack
from msgspec.structs import replace

from bot.engine.actions import rights
from bot.engine.actions.base import Action, ActionContext, RecordLinks
from bot.engine.actions.checks import Check
from bot.engine.actions.rerolls import stored_post
from bot.engine.mechanics.levels import level_of
from bot.engine.mechanics.resolution import resolve
from bot.engine.mechanics.sides import in_play
from bot.engine.model.events import Offered
from bot.engine.model.plans import AbilityUse, Scope
from bot.engine.model.record import StoredRecord
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal
from bot.engine.views.controls import alternatives_to, offers_of


class TakeOffer(Action, frozen=True, tag="offer"):
    """Does what is behind one of a post's buttons, once."""

    post: int
    key: str

    def run(self, ctx: ActionContext) -> None:
        stored = post_to_decide(ctx, self.post)
        offer = dict(offers_of(stored.record)).get(self.key)
        if stored.undone or offer is None:
            raise Refusal("The roll behind that button was undone or rerolled.")
        need_not_taken(ctx, self.post, self.key)
        for key, other in alternatives_to(stored.record, self.key).items():
            if ctx.services.offer_taken(self.post, key):
                raise Refusal(f"“{other.caption}” was chosen instead. /undo takes it back.")
        if offer.check:
            msgpack.decode(offer.check, type=Check).run(ctx)
        else:
            _do_steps(ctx, offer)
        ctx.undoable = True
        ctx.links = RecordLinks(offer=(stored.record.post, self.key))


def _do_steps(ctx: ActionContext, offer: Offered) -> None:
    target = _target(ctx, offer)
    ctx.named.append(target)
    scope = Scope("", 0, target.id, tags=offer.tags)
    if user := ctx.actors.get(offer.by.id if offer.by else 0):
        scope = replace(scope, user=user.id, level=level_of(user), source=(user.name, user.id))
    resolve(ctx, AbilityUse(scope, offer.steps))
    if not ctx.outcomes[-1].events:
        raise Refusal(f"That no longer changes anything for {offer.group or target.name}.")


def post_to_decide(ctx: ActionContext, post: int) -> StoredRecord:
    """The post that a referee's button is on, if the caller may press it and its fight goes on."""
    stored = stored_post(ctx, post)
    rights.need_current(ctx, stored.record.encounter)
    rights.need_referee(ctx, "decide that")
    return stored


def need_not_taken(ctx: ActionContext, post: int, key: str) -> None:
    """Refuses an offer that has been taken before, unless that was undone."""
    if ctx.services.offer_taken(post, key):
        raise Refusal("That has been done. /undo takes it back.")


def _target(ctx: ActionContext, offer: Offered) -> Actor:
    """The actor that the offer is for. If it is for a side, another can stand in for one gone."""
    named = [ctx.actors[offer.who.id]] if offer.who.id in ctx.actors else []
    side = (a for a in ctx.actors.values() if offer.group in (a.side, ""))
    stand_ins = (actor for actor in side if actor.hidden == offer.who.hidden)
    standing = [actor for actor in (*named, *stand_ins) if in_play(ctx.book, actor)]
    if not (standing or named):
        raise Refusal(f"{offer.who.name} has left the encounter.")
    return (standing or named)[0]
