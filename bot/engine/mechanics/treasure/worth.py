"""What treasure is worth, and treasure in a few words."""

from itertools import groupby

from msgspec.structs import replace

from bot.engine.model.book import Book
from bot.engine.model.holdings import ON_BODIES, Holding, Stack
from bot.engine.model.party import Party
from bot.engine.model.state import Encounter
from bot.engine.parsing.gear.money import worth_of
from bot.engine.parsing.gear.wording import coins_texts, price_text, stack_text


def is_valuable(book: Book, stack: Stack) -> bool:
    """Whether it is kept for its value alone, as a gem is. A magic item never is."""
    return bool(stack.value) and not (stack.look or stack.plus or book.item_of(stack).look)


def worth(book: Book, things: Holding) -> int:
    """Of the coins and valuables, in the least of the book's coins."""
    valuables = (stack for stack in things.gear if is_valuable(book, stack))
    return worth_of(book, things.coins) + sum(stack.value * stack.count for stack in valuables)


def kept_worth(book: Book, encounter: Encounter) -> int:
    """The worth that gives experience: what was found, less what lies on the ground.

    Coins of a kind are all alike, so an old purse on the ground is set only against those finds
    that have left the party's treasure.
    """
    party = encounter.party
    dropped = sum(worth(book, pile.things) for pile in encounter.ground if pile.spot != ON_BODIES)
    return max(party.unearned - dropped, min(party.unearned, _still_held(book, party)))


def _still_held(book: Book, party: Party) -> int:
    """The most of the treasure's worth that can be of finds, and not of what was given to it."""
    found, held = party.found, party.treasure
    counts = {stack.kind: stack.count for stack in held.gear}
    both = Holding(
        tuple(replace(s, count=min(s.count, counts.get(s.kind, 0))) for s in found.gear),
        {key: min(count, held.coins.get(key, 0)) for key, count in found.coins.items()},
    )
    unlisted = max(0, party.unearned - worth(book, found))  # as what an import brought is
    return min(worth(book, held), worth(book, both) + unlisted)


def undivided_text(book: Book, encounter: Encounter) -> str:
    """The worth of what there is to divide, or "" if there is nothing.

    The experience of what has been taken from the treasure is still to be shared.
    """
    party = encounter.party
    if not ((party.treasure or party.unearned) and book.coins):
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
