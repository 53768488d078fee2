"""Autocomplete for lists of things."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from bot.client import Interaction
from bot.engine.actions.core import lookup
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.rights import controlled
from bot.engine.actions.gear.selection import belongings
from bot.engine.actions.gear.take import sources_for
from bot.engine.mechanics.gear.hands import lights
from bot.engine.model.book import Book
from bot.engine.model.holdings import Holding, Stack, together
from bot.engine.model.state import PARTY, Actor
from bot.engine.parsing.gear.wording import coins_texts, label_of, stack_text
from bot.engine.refusal import Refusal
from cogs.core.autocomplete import suggesting


def _owner(ctx: ActionContext, interaction: Interaction) -> list[Actor]:
    """The actor that the command is for, if the caller may act for it."""
    with suppress(Refusal):
        actor = lookup.character(ctx, str(interaction.namespace.actor or "") or None)
        return [actor] if actor in controlled(ctx) else []
    return []


def _seen(ctx: ActionContext) -> list[Actor]:
    party = lookup.party(ctx)
    others = ctx.actors_in_sight()
    return [actor for actor in (*party, *others) if ctx.viewer.sees(actor)]


def _owners(ctx: ActionContext, _: Interaction) -> Iterator[str]:
    return (actor.name for actor in _seen(ctx) if ctx.is_referee or actor.seat == ctx.caller.seat)


def _texts(book: Book, things: Holding) -> list[str]:
    """One of each thing, then all of each, and then the coins."""
    whole = (stack_text(book, stack) for stack in things.gear if stack.count > 1 or stack.value)
    texts = [*map(label_of, things.gear), *whole, *coins_texts(book, things.coins)]
    return [*texts, "all"] if texts else []


def _carried(ctx: ActionContext, interaction: Interaction) -> Iterator[str]:
    for actor in _owner(ctx, interaction):
        yield from (f"lit {rule.label.lower()}" for rule in lights(ctx.book, actor))
        yield from _texts(ctx.book, belongings(ctx.book, actor))


def _unready(ctx: ActionContext, interaction: Interaction) -> Iterator[str]:
    for actor in _owner(ctx, interaction):
        stacks = [s for s in belongings(ctx.book, actor).gear if ctx.book.item_of(s).is_readied]
        yield from (label_of(stack) for stack in stacks if not stack.ready)
        yield from (f"no {label_of(stack)}" for stack in stacks if stack.ready)


def _lying(ctx: ActionContext, interaction: Interaction) -> Iterator[str]:
    """What a living monster has is its secret."""
    for actor in _owner(ctx, interaction):
        known = (s for s in sources_for(ctx, actor) if not s.living or ctx.viewer.knows(s.living))
        yield from _texts(ctx.book, together(source.things for source in known))


def _items(book: Book, priced: bool) -> Iterable[str]:
    items = (item for item in book.items.values() if item.price or not priced)
    return (stack_text(book, Stack(item.name, item.bundle)) for item in items)


items = suggesting(lambda ctx, _: _items(ctx.book, priced=False), lists=True)
wares = suggesting(lambda ctx, _: _items(ctx.book, priced=True), lists=True)
carried = suggesting(_carried, lists=True)
unready = suggesting(_unready, lists=True)
lying = suggesting(_lying, lists=True)
owners = suggesting(_owners)
takers = suggesting(lambda ctx, _: (PARTY, *(actor.name for actor in _seen(ctx))))

GEAR = ("What it carries, as its sheet prints it: chain mail, torches (6), 30 gp", items)
