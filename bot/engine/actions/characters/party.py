"""/party"""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.actions.core import homes, lookup
from bot.engine.actions.core.base import ActionContext, Query
from bot.engine.mechanics.core.sides import is_of_party, is_retainer
from bot.engine.mechanics.encounters.casualties import is_body, is_unpaid
from bot.engine.mechanics.homes import bench
from bot.engine.mechanics.homes.bench import terms
from bot.engine.mechanics.homes.conditions import among, attached
from bot.engine.mechanics.places.formation import marching_order
from bot.engine.model.state import Actor
from bot.engine.model.viewer import PUBLIC, Viewer
from bot.engine.views.encounter import actor_view
from bot.engine.views.party import MemberView, PartyView
from bot.engine.views.treasure import treasure_view


class ShowParty(Query, frozen=True, tag="party"):
    """The channel's party, with or without an encounter."""

    def answer(self, ctx: ActionContext) -> PartyView:
        lookup.party(ctx)
        # One who has fled or surrendered is out of play, but is still of the party.
        seen = filter(is_of_party, ctx.viewer.actors(ctx.encounter))
        members = [actor for actor in seen if not is_body(ctx.book, actor)]
        elsewhere = _others(ctx, ctx.viewer, ctx.encounter.party.members)
        if not (ctx.encounter.open or members or elsewhere):
            elsewhere = _parents_party(ctx)
        ranks = marching_order(ctx.book, members) if any(a.rank for a in members) else []
        order = [[actor.name for actor in rank] for rank in ranks]
        everyone = [*(_member(ctx, ctx.viewer, actor) for actor in members), *elsewhere]
        return PartyView(everyone, order, treasure_view(ctx.viewer, ctx.book, ctx.encounter))


def _parents_party(ctx: ActionContext) -> list[MemberView]:
    """Those whom `party:True` would bring to a thread. Their secrets are not its referee's."""
    parent = None if ctx.encounter.party.members else ctx.services.homes.parent()
    found = _others(ctx, PUBLIC, bench.members(parent)) if parent else []
    return [replace(each, sits_out=False) for each in found]


def _others(ctx: ActionContext, viewer: Viewer, members: Sequence[str]) -> list[MemberView]:
    """Those of the party who sit this encounter out, or are in one elsewhere."""
    found = homes.living(ctx, homes.with_keys(ctx, members))
    keys = {actor.key for actor in ctx.actors.values()}
    views = []
    for each in (e for e in found if e.actor.key not in keys and viewer.sees(e.actor)):
        actor = attached(ctx.book, each.actor, terms(each.actor).round_seconds, ctx.encounter.round)
        view = _member(ctx, viewer, among(ctx.book, actor, set()))
        playing_in = each.channel if each.playing else 0
        views.append(replace(view, playing_in=playing_in, sits_out=not playing_in))
    return views


def _member(ctx: ActionContext, viewer: Viewer, actor: Actor) -> MemberView:
    sheet = actor.sheet
    is_hired = is_retainer(ctx.book, actor) and not is_unpaid(ctx.book, actor)
    role = ctx.book.system.retainer_trait if is_hired else ""
    facts = filter(None, (sheet.class_name and sheet.level_and_class, role))
    calling = ", ".join(facts) if viewer.knows(actor) else ""
    return MemberView(actor_view(viewer, ctx.book, ctx.encounter, actor), calling)
