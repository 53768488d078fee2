"""/party order"""

import re

from msgspec.structs import replace

from bot.engine.actions.core import lookup, names
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.name_finder import Nobody
from bot.engine.mechanics.core.sides import is_of_party
from bot.engine.mechanics.places import formation
from bot.engine.model.events import Ranked, ref
from bot.engine.model.state import Actor
from bot.engine.parsing.typed import clears
from bot.engine.refusal import Refusal
from bot.engine.text import AND_WORD, fold

_HOW = "Type the ranks front first, like Aldric, Hob / Bo / Cyra."
_BETWEEN_RANKS = re.compile(r"[/|;]")
_BETWEEN_NAMES = re.compile(rf" (?:{AND_WORD}|\+) ")


class SetOrder(Action, frozen=True, tag="party order"):
    """Gives the party its ranks. Whoever is not named walks behind those who are."""

    order: str

    def run(self, ctx: ActionContext) -> None:
        party = lookup.party(ctx)
        if not any(0 < actor.seat == ctx.caller.seat for actor in party):
            lookup.need_party_referee(ctx, "give an order to a party that they are not in")
        if not party:
            raise Refusal("There is no party here yet. /join brings a character.")
        # Otherwise a player could step out of any melee by giving a new order.
        at_once = ctx.is_referee or not (ctx.encounter.open and formation.is_under_way(ctx))
        ranks = [] if clears(self.order) else self._ranks(ctx, party)
        numbers = {actor.id: number for number, rank in enumerate(ranks, 1) for actor in rank}
        for actor in [each for each in ctx.actors.values() if is_of_party(each)]:
            ctx.update_actor(actor.id, rank=numbers.get(actor.id, 0))
        ctx.update_encounter(party=replace(ctx.encounter.party, ranks={}))
        if ctx.encounter.open and at_once:
            (formation.form_up if ranks else formation.break_ranks)(ctx)
        ctx.undoable = True
        # Those abreast have no order of their own, so they are told as they are always listed.
        listing = {id: at for at, id in enumerate(ctx.actors)}
        abreast = (sorted(rank, key=lambda actor: listing[actor.id]) for rank in ranks)
        ctx.emit(Ranked(tuple(tuple(map(ref, rank)) for rank in abreast), at_once))

    def _ranks(self, ctx: ActionContext, party: list[Actor]) -> list[list[Actor]]:
        parts = [part for part in _BETWEEN_RANKS.split(self.order) if fold(part)]
        if not parts:
            raise Refusal(_HOW)
        waiting, ranks = {actor.id: actor for actor in party}, []
        for part in parts:
            rank = _named(ctx, part)
            for actor in rank:
                if actor.id not in waiting:
                    is_member = any(each.id == actor.id for each in party)
                    fault = "is named twice" if is_member else "is not of the party"
                    raise Refusal(f"{actor.name} {fault}. {_HOW}")
                del waiting[actor.id]
            ranks.append(rank)
        return [*ranks, list(waiting.values())] if waiting else ranks


def _named(ctx: ActionContext, typed: str) -> list[Actor]:
    """People also join names with "and", which may as well be part of one."""
    try:
        return names.several(ctx, typed.strip())
    except Nobody:
        return names.several(ctx, _BETWEEN_NAMES.sub(", ", typed))
