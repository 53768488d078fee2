"""Whom an attack, spell or act can be aimed at. Commands, panels and suggestions all ask here."""

from collections.abc import Sequence, Set
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions.core.attempts import (
    ban_on_the_dead,
    obstacle_in,
    own_reasons,
)
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.closing import bans_on_touching, close_to_strike, need_reach
from bot.engine.actions.core.futile_use import need_effect
from bot.engine.mechanics.combat.blows import attack_tags
from bot.engine.mechanics.combat.weapons import acts_of
from bot.engine.mechanics.core.effects import aim as aimed_at
from bot.engine.mechanics.core.effects import (
    bans_for,
    reasons_of,
    refuse_if_forbidden,
    with_effect,
)
from bot.engine.mechanics.core.profiles import Kinds
from bot.engine.mechanics.places.areas import shortfall
from bot.engine.mechanics.places.distance import distance, far
from bot.engine.mechanics.places.engagement import Engagement, engage
from bot.engine.mechanics.places.leeway import Leeway, way_to
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.events import Reason, Reasons, ref
from bot.engine.model.rules import Routine
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal
from bot.engine.views.events import visible_reasons

_STRANGER = Actor("", id=-1)  # stands for any target that has no tie to the user


class Aim(Struct, frozen=True):
    """What an actor means to do, as far as that decides whom it can be done to."""

    user: Actor
    at: Literal["self", "friend", "enemy", "any", "other"]
    what: str = "do that"  # as in "Ann cannot do that"
    tags: tuple[Set[str], ...] = ()  # that the user's conditions may forbid: a set for each weapon
    against: Set[str] = frozenset()  # the tags that the target's conditions may forbid
    ability: Ability | None = None
    needs: Literal["", "defenceless", "fire", "apart"] = ""  # what the target must be, or have
    forced: bool = False  # the referee overrides all conditions, and distance
    routine: Routine = ()  # the weapons that must carry to the target, after closing if need be
    touch: bool = False  # the target must be in reach
    leeway: Leeway | None = None  # the user's, worked out once for many targets

    @property
    def tramples(self) -> bool:
        """Whether the user runs through all in its path, as in a charge that has an area."""
        return bool(self.ability and self.ability.run_up and self.ability.area)


def attack_aim(book: Book, attacker: Actor, routine: Routine, forced: bool = False) -> Aim:
    tags = acts_of(book, attacker, routine)
    return Aim(attacker, "enemy", "make that attack", tags, tags[0], forced=forced, routine=routine)


def with_leeway(ctx: ActionContext, aim: Aim) -> Aim:
    """The aim, ready to be tried on many targets while nobody moves."""
    return aim if aim.user.place is None else replace(aim, leeway=_leeway(ctx, aim))


def _leeway(ctx: ActionContext, aim: Aim) -> Leeway:
    return aim.leeway or Leeway(ctx.book, ctx.encounter, aim.user, aim.forced, aim.tramples)


def engagement_with(ctx: ActionContext, aim: Aim, target: Actor) -> Engagement:
    """From where the user would attack the target, and with which of its weapons."""
    if not aim.routine or distance(aim.user, target) is None:
        return Engagement(aim.routine)
    return engage(_leeway(ctx, aim), aim.routine, target, aim.ability.run_up if aim.ability else 0)


def come_within_reach(ctx: ActionContext, aim: Aim, targets: Sequence[Actor]) -> None:
    """Closes on the nearest target for a blow, or runs on to the last that it tramples.

    For a touch, it asks before each move.
    """
    user = ctx.actors[aim.user.id]
    if aim.routine and targets:
        ways = {way_to(user.place or 0, each.place) for each in targets if each.place is not None}
        if aim.tramples and ways >= {1, -1} and not aim.forced:
            raise Refusal(f"{user.name} can run only one way, and those stand on both sides of it.")
        goal = (max if aim.tramples else min)(targets, key=lambda each: distance(user, each) or 0)
        engagement = engagement_with(ctx, replace(aim, user=user), goal)
        close_to_strike(ctx, user.id, engagement, aim.forced)
    for target in targets if aim.touch and not aim.forced else ():
        need_reach(ctx, user, target, aim.what)


def need_targets(ctx: ActionContext, aim: Aim, targets: Sequence[Actor]) -> None:
    """Refuses if it cannot be aimed at one of them, or is known to affect none of them."""
    if aim.ability and aim.at == "self" and any(each.id != aim.user.id for each in targets):
        raise Refusal(f"{aim.ability.name} takes no target. Leave target out.")
    for target in targets:
        if aim.needs == "apart" and not _is_apart(ctx.book, aim.user, target):
            raise Refusal(f"{aim.user.name} is with {target.name} already.")
        if aim.needs == "fire" and not target.fire:
            raise Refusal(f"{target.name} is not on fire.")
        refuse_if_forbidden(bans_at(ctx, aim, target), f"{aim.user.name} cannot {aim.what}")
        if aim.needs == "defenceless" and not is_defenceless(ctx, aim, target):
            raise Refusal(f"A blow at {target.name} can still miss. Use /attack.")
    if aim.ability:
        need_effect(ctx, aim.user, aim.ability, targets)


def _is_apart(book: Book, user: Actor, other: Actor) -> bool:
    """Whether a move could end nearer: at a friend's side, or in reach of an enemy."""
    return (distance(user, other) or 0) > (0 if other.side == user.side else book.system.reach)


def bans_at(ctx: ActionContext, aim: Aim, target: Actor) -> Reasons:
    """All that forbids it against this target, whether of the user or of the target."""
    return with_effect(user_reasons(ctx, aim, [target]), "forbid") + target_bans(ctx, aim, target)


def user_reasons(ctx: ActionContext, aim: Aim, targets: Sequence[Actor]) -> Reasons:
    """The effects of the user's own conditions on doing it to these targets."""
    if aim.forced:
        return ()
    found = [own_reasons(ctx, aim.user, tags, targets) for tags in aim.tags]
    if aim.ability and not aim.ability.while_dead:
        found.append(ban_on_the_dead(ctx, aim.user))
    return tuple(reason for reasons in found for reason in reasons)


def target_reminders(ctx: ActionContext, aim: Aim, targets: Sequence[Actor]) -> Reasons:
    """What the targets' conditions and gear have to say of an ability that is aimed at them."""
    tags = frozenset(aim.ability.tags if aim.ability else ()).union(*aim.tags)
    found = (
        reasons_of(ctx.book, each, "against", tags | {"other"}, aim.user, does=("remind",))
        for each in targets
        if each.id != aim.user.id
    )
    return tuple(reason for reasons in found for reason in reasons)


def target_bans(ctx: ActionContext, aim: Aim, target: Actor) -> Reasons:
    """What of the target forbids it, such as full cover, or how far off it is."""
    if aim.forced:
        return ()
    if target.away and aim.at == "enemy":
        return (Reason("forbid", ref(target), "away", innate=True),)
    engagement = engagement_with(ctx, aim, target)
    if engagement.weapons != aim.routine and not aim.ability:
        # Conditions may forbid a spear that is thrown, and not one that is swung.
        tags = attack_tags(ctx.book, engagement.weapons[0]) | aimed_at(aim.user, target)
        return bans_for(ctx.book, aim.user, tags, target) or engagement.bans
    bans = _against(ctx, aim, target, ("forbid",)) or engagement.bans
    if bans or not aim.touch:
        return bans or _range_bans(ctx, aim, target)
    return bans_on_touching(_leeway(ctx, aim), target)


def _range_bans(ctx: ActionContext, aim: Aim, target: Actor) -> Reasons:
    """A ban if the target is beyond an ability's range in feet."""
    book, now, ability = ctx.book, ctx.encounter, aim.ability
    if not ability or ability.range == "touch":
        return ()
    if not (short := shortfall(book, now, ability, aim.user, target)):
        return ()
    feet = distance(aim.user, target) or 0
    reaches, closer = far(book, now, feet - short), far(book, now, short)
    advice = f"It reaches {reaches}, so move {closer} closer first."
    return (Reason("forbid", ref(target), f"{far(book, now, feet)} away", advice=advice),)


def is_defenceless(ctx: ActionContext, aim: Aim, target: Actor) -> bool:
    """Whether the caller knows that it would hit with no roll."""
    reasons = _against(ctx, aim, target, ("hit",))
    return aim.forced or bool(reasons and visible_reasons(ctx.viewer, reasons))


def _against(ctx: ActionContext, aim: Aim, target: Actor, does: Kinds) -> Reasons:
    if not aim.against:
        return ()
    tags = aim.against | aimed_at(aim.user, target)
    return reasons_of(ctx.book, target, "against", tags, aim.user, does=does)


def user_obstacle(ctx: ActionContext, aim: Aim) -> str:
    """Why the user's conditions let it do this to nobody, such as "Ann is Blind", or ""."""
    user = aim.user
    # To a condition, all targets are alike but for its bearer and its source.
    unlike = {active.source_id for active in user.conditions} & ctx.actors.keys() - {user.id}
    others = [_STRANGER, *(ctx.actors[id] for id in sorted(unlike))] * (aim.at != "self")
    whys = []
    for target in others + [user] * (aim.at != "enemy"):
        whys.append(obstacle_in(ctx, user, user_reasons(ctx, aim, [target])))
        if not whys[-1]:
            return ""
    return whys[0]
