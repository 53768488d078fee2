"""Taking up what a post offered the referee, such as Wake, Ignite or Kill."""

from msgspec import msgpack
from msgspec.structs import replace

from bot.engine.actions.abilities.act import TryAct
from bot.engine.actions.core.base import Action, ActionContext, RecordLinks
from bot.engine.actions.core.stale import need_not_taken, post_to_decide
from bot.engine.actions.core.targets import is_defenceless
from bot.engine.actions.rolls.check import Check
from bot.engine.mechanics.abilities.activation import Cause, scope_of
from bot.engine.mechanics.core.effects import bans_for
from bot.engine.mechanics.core.sides import in_play
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.model.abilities import Ability
from bot.engine.model.events import Acted, Event, Gained, Lost, Offered
from bot.engine.model.plans import AbilityUse
from bot.engine.model.record import Record
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal
from bot.engine.text import fold
from bot.engine.views.controls import alternatives_to, offers_of


class TakeOffer(Action, frozen=True, tag="offer"):
    """Does what is behind one of a post's buttons, once. With no `key`, it asks which."""

    post: int
    key: str

    def run(self, ctx: ActionContext) -> None:
        post = post_to_decide(ctx, self.post)
        offers = dict(offers_of(post))
        chosen = self.key or ctx.ask("Which?", {k: each.caption for k, each in offers.items()})
        offer = offers.get(chosen)
        if offer is None:
            raise Refusal("The roll behind that button was rerolled.")
        need_not_taken(ctx, self.post, chosen)
        _need_still_open(ctx, post, offer)
        for key, other in alternatives_to(post, chosen).items():
            if ctx.services.offer_taken(self.post, key):
                raise Refusal(f"“{other.caption}” was chosen instead. /undo takes it back.")
        if offer.group and _taken_since(ctx, post.post, offer):
            raise Refusal(f"“{offer.caption}” has been pressed since that post, and stands for it.")
        if offer.check:
            msgpack.decode(offer.check, type=Check).run(ctx)
        else:
            _do_steps(ctx, post.post, offer)
        ctx.undoable = True
        ctx.links = RecordLinks(offer=(post.post, chosen))


def _need_still_open(ctx: ActionContext, post: Record, offer: Offered) -> None:
    """Refuses once another fight has begun, or the target is not as the offer's act needs it."""
    so_far = ctx.encounter.expedition
    if post.post < so_far.counted_from and not so_far.exploring:
        raise Refusal("That button is old: it is from before this fight.")
    name = fold(offer.scope.name) if offer.scope else ""
    act, user = ctx.book.rules.acts.get(name), ctx.actors.get(offer.by.id if offer.by else 0)
    if act and act.needs_defenceless and user:
        forced = any(isinstance(event, Acted) and event.forced for event in post.events())
        aim, target = TryAct(name, force=forced).aim_of(ctx, user, name), _target(ctx, offer)
        if in_play(ctx.book, target) and not is_defenceless(ctx, aim, target):
            raise Refusal(f"{target.name} can resist again. Nothing was done.")


def _taken_since(ctx: ActionContext, post: int, offer: Offered) -> bool:
    """Whether the same button of another post has been pressed since this one was made."""
    for root, key in ctx.services.offers_taken_since(post):
        if root != post and (other := ctx.services.latest_version(root)):
            taken = dict(offers_of(other.record)).get(key)
            if taken and taken.caption == offer.caption:
                return True
    return False


def _do_steps(ctx: ActionContext, post: int, offer: Offered) -> None:
    """Goes on with the ability that made the offer, which was paid for then."""
    target, user = _target(ctx, offer), ctx.actors.get(offer.by.id if offer.by else 0)
    ctx.named.append(target)
    scope = offer.scope or scope_of(Ability(tags=offer.tags), user, [target], Cause())
    if scope.sustained and not (user and _still_concentrates(ctx, post, user)):
        raise Refusal(f"{scope.name} has ended, because nobody is concentrating on it any more.")
    if offer.group and offer.by and offer.by.id == offer.who.id:
        user = target  # a side's own offer passes to whoever now acts for the side
    if id := scope.source[1]:
        source = ctx.actors.get(id)
        scope = replace(scope, source=(source.name, id) if source else ("", 0))
    resolve(
        ctx,
        AbilityUse(
            replace(scope, user=user.id if user else 0, target=target.id, cause=""), offer.steps
        ),
    )
    if not ctx.outcomes[-1].events:
        raise Refusal(f"That no longer changes anything for {offer.group or target.name}.")


def _still_concentrates(ctx: ActionContext, post: int, user: Actor) -> bool:
    """Whether the user can concentrate, and has not stopped or begun anew since the post."""
    seq = ctx.facts.cursor.undo
    while seq > post and (later := ctx.services.record(seq)):
        if later.root != post and any(_breaks(event, user) for event in later.events()):
            return False
        seq = later.previous
    return in_play(ctx.book, user) and not bans_for(ctx.book, user, {"concentrate"})


def _breaks(event: Event, user: Actor) -> bool:
    """Whether the event shows the user's concentration to end, or to turn to something else."""
    if isinstance(event, Gained):
        return bool(event.condition.sustainer and event.condition.sustainer.id == user.id)
    ended = isinstance(event, Lost) and event.why == "concentration" and event.other
    return bool(ended and ended.id == user.id)


def _target(ctx: ActionContext, offer: Offered) -> Actor:
    """The actor that the offer is for. For a side, it is one of those who were on it then."""
    named = [ctx.actors[offer.who.id]] if offer.who.id in ctx.actors else []
    if offer.group is None:
        if not named:
            raise Refusal(f"{offer.who.name} has left the encounter.")
        return named[0]
    alike = [actor for actor in ctx.actors.values() if actor.hidden == offer.who.hidden]
    if offer.group:
        # An offer that 0.2.0 made has no scope, and is for the whole side.
        earlier = (actor for actor in alike if not offer.scope or actor.id <= offer.scope.last_id)
        candidates = [actor for actor in (*named, *earlier) if actor.side == offer.group]
    else:
        candidates = [*named, *alike]
    for actor in candidates:
        if in_play(ctx.book, actor):
            return actor
    raise Refusal("That button is old: those whom it was about are out of the fight.")
