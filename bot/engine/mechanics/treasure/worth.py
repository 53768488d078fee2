"""What treasure is worth, and treasure in a few words."""

from itertools import groupby

from msgspec.structs import replace

from bot.engine.model.book import Book
from bot.engine.model.holdings import ON_BODIES, Holding, Stack, together
from bot.engine.model.state import Encounter
from bot.engine.parsing.gear.money import counted_out, worth_of
from bot.engine.parsing.gear.wording import coins_texts, price_text, stack_text


def is_valuable(book: Book, stack: Stack) -> bool:
    """Whether it is kept for its value alone, as a gem is. A magic item never is."""
    return bool(stack.value) and not (stack.look or stack.plus or book.item_of(stack).look)


def riches(book: Book, things: Holding) -> Holding:
    """The book's coins and the valuables among these things."""
    coins = {coin: count for coin, count in things.coins.items() if coin in book.coins}
    return together([Holding(tuple(s for s in things.gear if is_valuable(book, s)), coins)])


def worth(book: Book, things: Holding) -> int:
    """Of the coins and valuables, in the least of the book's coins."""
    valuables = (stack for stack in things.gear if is_valuable(book, stack))
    return worth_of(book, things.coins) + sum(stack.value * stack.count for stack in valuables)


def kept_finds(book: Book, encounter: Encounter) -> Holding:
    """What gives experience: what was found, less the worth of what lies on the ground.

    The ground is set only against finds that have left the party's treasure. Those count as coins.
    """
    found = encounter.party.found
    held = found & encounter.party.treasure
    dropped = sum(worth(book, pile.things) for pile in encounter.ground if pile.spot != ON_BODIES)
    if not dropped:
        return found
    return held + Holding(coins=counted_out(book, max(0, worth(book, found - held) - dropped)))


def kept_worth(book: Book, encounter: Encounter) -> int:
    return worth(book, kept_finds(book, encounter))


def undivided_text(book: Book, encounter: Encounter) -> str:
    """The worth of what there is to divide, or "" if there is nothing.

    The experience of what has been taken from the treasure is still to be shared.
    """
    party = encounter.party
    if not ((party.treasure or party.found) and book.coins):
        return ""
    total = worth(book, party.treasure)
    kept = kept_worth(book, encounter) if book.system.xp_for_a_coin else 0
    coins = [price_text(book, total)] if total else []
    experience = [f"the experience of {price_text(book, kept)}"] if kept > total else []
    return " and ".join(coins + experience)


def treasure_texts(book: Book, things: Holding) -> list[str]:
    """The coins, then the valuables with those of one name summed up, and then all else."""
    valuables = sorted((s for s in things.gear if is_valuable(book, s)), key=lambda s: s.name)
    summed = [_summed(book, list(alike)) for _, alike in groupby(valuables, lambda s: s.name)]
    others = [stack_text(book, s, article=True) for s in things.gear if not is_valuable(book, s)]
    return [*coins_texts(book, things.coins), *summed, *others]


def _summed(book: Book, alike: list[Stack]) -> str:
    if len(alike) == 1:
        return stack_text(book, alike[0], article=True)
    together = replace(alike[0], count=sum(stack.count for stack in alike), value=0, note="")
    total = worth(book, Holding(tuple(alike)))
    return f"{stack_text(book, together)} ({price_text(book, total)} in all)"
