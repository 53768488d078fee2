"""The Divide button."""

from bot.engine.actions.core import lookup, rights
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.mechanics.encounters.casualties import earns_xp
from bot.engine.mechanics.treasure.division import divide
from bot.engine.mechanics.treasure.worth import kept_worth, undivided_text, worth
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.wording import price_text
from bot.engine.refusal import Refusal


class Divide(Action, frozen=True, tag="divide"):
    """Shares out the party's coins and valuables as they now stand, and gives their experience."""

    def run(self, ctx: ActionContext) -> None:
        lookup.need_party_referee(ctx, "divide the treasure")
        rights.confirm_seat(ctx)
        lookup.party(ctx)
        if not undivided_text(ctx.book, ctx.encounter):
            raise Refusal("The party has no coins or valuables to divide. /loot adds some.")
        left = worth(ctx.book, ctx.encounter.party.found) - kept_worth(ctx.book, ctx.encounter)
        if left and ctx.book.system.xp_for_a_coin:
            ctx.warn(
                f"{price_text(ctx.book, left)} lies on the ground, and gave no experience. "
                "To count it, Undo and /gear take it first."
            )
        divide(ctx, sharers(ctx, may_be_old=True))


def sharers(ctx: ActionContext, may_be_old: bool = False) -> list[Actor]:
    """The party's characters and retainers, but for the dead and those who are away.

    With `may_be_old`, the treasure may predate this encounter, so it asks about absent members.
    """
    is_tonights = ctx.encounter.open and not may_be_old
    if not is_tonights:
        lookup.whole_party(ctx, "get no share", earners=True)
    party = [actor for actor in ctx.actors.values() if earns_xp(ctx.book, actor) and not actor.away]
    if not party:
        raise Refusal("Nobody of the party is here to have a share. /join brings a character.")
    return party
