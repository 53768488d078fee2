"""What a fleeing party drops to distract its pursuers."""

from collections.abc import Iterator

from bot.engine.actions.core.base import ActionContext
from bot.engine.mechanics.core import counters
from bot.engine.mechanics.core.supplies import supply_in
from bot.engine.mechanics.gear.holders import TREASURE, Holder
from bot.engine.mechanics.gear.transfers import drop_at, transfer
from bot.engine.mechanics.time.pursuit import Chase
from bot.engine.model.holdings import Holding
from bot.engine.model.pursuit import Lure
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.wording import holding_text
from bot.engine.refusal import Refusal


def drop_lure(ctx: ActionContext, chase: Chase, name: str, lure: Lure) -> None:
    """Takes it from the party, and tells of that. What nobody counts costs nothing."""
    if lure.counter:
        chase.tell("drops", text=name)
        _spend_one(ctx, chase.fleeing, ctx.book.counter(lure.counter))
    else:
        chase.tell("drops", text=_drop_valuables(ctx, chase.fleeing) or name)


def _drop_valuables(ctx: ActionContext, fleeing: list[Actor]) -> str:
    """Gives the words for what the referee chose, or "" if there was nothing to choose from."""
    options = dict(_valuables(ctx, fleeing))
    if not options:
        if any(actor.gear for actor in fleeing):
            ctx.ask("The party has no coins or treasure written down.", {"": "Drop some anyway"})
        return ""
    holder, things = options[ctx.ask("Drop what?", {label: label for label in options})]
    places = [actor.place for actor in fleeing if actor.place is not None]
    drop_at(ctx, things, holder, places[0] if places else None)
    return holding_text(ctx.book, things)


def _spend_one(ctx: ActionContext, fleeing: list[Actor], counter: str) -> None:
    """Takes one from whoever has most, or else from the party's treasure."""
    held = counters.counts_among(ctx.book, fleeing, counter)
    if any(held.values()):
        counters.spend(ctx, max(held, key=held.__getitem__), counter)
    elif shared := supply_in(ctx.book, ctx.encounter.party.treasure, counter, 1):
        transfer(ctx, shared, TREASURE, None)
    elif len(held) == len(fleeing):
        raise Refusal(f"The party is out of {counter}.")


def _valuables(
    ctx: ActionContext, fleeing: list[Actor]
) -> Iterator[tuple[str, tuple[Holder, Holding]]]:
    """Each part of the party's treasure, all of that, and each purse, by the words for it."""
    treasure = ctx.encounter.party.treasure
    parts = [Holding(coins={coin: count}) for coin, count in treasure.coins.items()]
    parts += [Holding((stack,)) for stack in treasure.gear]
    for part in parts:
        yield holding_text(ctx.book, part), (TREASURE, part)
    if len(parts) > 1:
        yield "All of the party's treasure", (TREASURE, treasure)
    for actor in (each for each in fleeing if each.coins):
        purse = Holding(coins=actor.coins)
        yield f"{actor.name}'s {holding_text(ctx.book, purse)}", (actor.id, purse)
