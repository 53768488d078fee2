"""What an actor carries, in plain words. Only those who may know its numbers are given these."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.mechanics.gear.hands import lights, lights_set_down
from bot.engine.mechanics.gear.lights import vessel_of
from bot.engine.model.book import Book
from bot.engine.model.holdings import Stack
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.wording import coins_texts, label_of, stack_text


def gear_lines(book: Book, actor: Actor, packed: bool = True) -> list[str]:
    """Such as "In hand: sword, shield". One who has nothing has no lines."""
    if not (actor.gear or actor.coins):
        return []
    ready = [stack for stack in actor.gear if stack.ready]
    held = [_one_of(book, stack) for stack in ready if not book.item_of(stack).worn]
    lit, down = lights(book, actor), lights_set_down(book, actor)
    parts = {
        "In hand": held + [f"lit {rule.label.lower()}" for rule in lit if rule not in down],
        "Set down": [f"lit {rule.label.lower()}" for rule in down],
        "Worn": [_one_of(book, stack) for stack in ready if book.item_of(stack).worn],
        "Carried": [stack_text(book, stack) for stack in _packed(book, actor) if packed],
        "Purse": coins_texts(book, actor.coins),
    }
    return [f"{title}: {', '.join(texts)}" for title, texts in parts.items() if texts]


def _packed(book: Book, actor: Actor) -> Iterator[Stack]:
    """What it has not got ready, less the lantern that is listed as its light."""
    lit = {vessel_of(book, active) for active in actor.conditions if book.rule_of(active).hands}
    for stack in actor.gear:
        counter = book.item_of(stack).counter
        burning = bool(counter) and counter in lit
        lit.discard(counter)
        if not stack.ready and stack.count > burning:
            yield replace(stack, count=stack.count - burning)


def _one_of(book: Book, stack: Stack) -> str:
    more = stack.count - 1
    return f"{label_of(stack)} (and {more:,} more)" if more else stack_text(book, stack)
