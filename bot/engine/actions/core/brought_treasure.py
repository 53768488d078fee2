"""The treasure that a party brings from another channel."""

from msgspec.structs import replace

from bot.engine.actions.core import rights
from bot.engine.actions.core.base import ActionContext
from bot.engine.mechanics.core.sides import party_present
from bot.engine.mechanics.encounters.casualties import earns_xp
from bot.engine.mechanics.gear.holders import TREASURE
from bot.engine.mechanics.gear.transfers import transfer
from bot.engine.mechanics.treasure.division import divide
from bot.engine.mechanics.treasure.loot import count_as_found
from bot.engine.mechanics.treasure.worth import undivided_text
from bot.engine.model.events import GearChanged, ref
from bot.engine.model.party import Party
from bot.engine.model.state import Actor
from bot.engine.refusal import listed


def put_down_treasure(ctx: ActionContext, bearer: Actor, brought: Party) -> None:
    """Adds it to this channel's. It asks first if others would then share in what some found."""
    ctx.update_actor(bearer.id, brings=None)
    undivided = undivided_text(ctx.book, replace(ctx.encounter, party=brought, ground=()))
    what = f"{undivided} to divide" if undivided else "treasure"
    ctx.emit(GearChanged(ref(bearer), "brings", f"{what} from another channel"))
    sharers = [a for a in party_present(ctx.book, ctx.encounter) if earns_xp(ctx.book, a)]
    finders = [actor for actor in sharers if actor.key in brought.members]
    may_decide = ctx.is_referee or rights.may_take_seat(ctx)
    if undivided and finders and finders != sharers and may_decide:
        who = listed((actor.name for actor in finders), most=8)
        question = f"Who shares {undivided}, which {who} found in another channel?"
        if ctx.ask(question, {"finders": "Only who found it, now", "": "The whole party, later"}):
            brought = _divided(ctx, brought, finders)
    transfer(ctx, brought.treasure, None, TREASURE)
    count_as_found(ctx, brought.found)


def _divided(ctx: ActionContext, brought: Party, finders: list[Actor]) -> Party:
    """Divides it apart from this channel's treasure and ground, and gives what is left of it."""
    here = ctx.encounter
    ctx.update_encounter(party=brought, ground=())
    divide(ctx, finders)
    left = ctx.encounter.party
    ctx.update_encounter(party=here.party, ground=here.ground)
    return left
