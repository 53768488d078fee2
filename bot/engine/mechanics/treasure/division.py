"""Shares the party's coins and valuables out."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from bot.engine.mechanics.core.sides import is_retainer
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.gear.holders import TREASURE
from bot.engine.mechanics.gear.transfers import transfer
from bot.engine.mechanics.treasure.experience import share_out
from bot.engine.mechanics.treasure.worth import is_valuable, kept_worth, treasure_texts, worth
from bot.engine.model.book import Book
from bot.engine.model.events import Divided, Earned, ref
from bot.engine.model.holdings import Holding
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.money import counted_out, usual_coin
from bot.engine.parsing.gear.wording import coins_texts, price_text


def divide(tx: Transaction, sharers: Sequence[Actor]) -> None:
    """Sells the valuables at their value, deals all the coins out, and gives the experience."""
    book = tx.book
    kept = kept_worth(book, tx.encounter)
    sold = _sell_valuables(tx)
    coins = {key: n for key, n in tx.encounter.party.treasure.coins.items() if key in book.coins}
    weights = {actor.id: _percent(book, actor) for actor in sharers}
    portions = []
    for id, purse in dealt(book, coins, weights).items():
        transfer(tx, Holding(coins=purse), TREASURE, id)
        portions.append((ref(tx.actors[id]), tuple(coins_texts(book, purse))))
    party = tx.encounter.party
    total = price_text(book, worth(book, Holding(coins=coins))) if coins else ""
    tx.emit(Divided(total, tuple(portions), sold, tuple(treasure_texts(book, party.treasure))))
    tx.update_encounter(party=replace(party, found=Holding()))
    if xp := kept * book.system.xp_for_a_coin // book.coins[usual_coin(book)].worth:
        tx.emit(Earned(xp, share_out(tx, [(xp, list(weights))]), "treasure"))


def _percent(book: Book, actor: Actor) -> int:
    return book.system.retainer_share if is_retainer(book, actor) else 100


def _sell_valuables(tx: Transaction) -> str:
    """Gives what they fetched, or "" if there were none."""
    gear = tx.encounter.party.treasure.gear
    valuables = Holding(tuple(stack for stack in gear if is_valuable(tx.book, stack)))
    price = worth(tx.book, valuables)
    transfer(tx, valuables, TREASURE, None)
    transfer(tx, Holding(coins=counted_out(tx.book, price)), None, TREASURE)
    return price_text(tx.book, price) if price else ""


def dealt(
    book: Book, coins: Mapping[str, int], weights: Mapping[int, int]
) -> dict[int, dict[str, int]]:
    """Each one's coins. The odd ones go singly to whoever is furthest short of a true share."""
    weights = {id: n for id, n in weights.items() if n} or dict.fromkeys(weights, 1)
    whole = sum(weights.values())
    purses: dict[int, dict[str, int]] = {id: {} for id in weights}
    short = dict.fromkeys(weights, Fraction(0))
    for key in (key for key in book.coins if coins.get(key)):
        each = book.coins[key].worth
        counts = {id: coins[key] * weight // whole for id, weight in weights.items()}
        for id, weight in weights.items():
            short[id] += (Fraction(coins[key] * weight, whole) - counts[id]) * each
        odd = coins[key] - sum(counts.values())
        for neediest in sorted(short, key=short.__getitem__, reverse=True)[:odd]:
            counts[neediest] += 1
            short[neediest] -= each
        for id in filter(counts.get, counts):
            purses[id][key] = counts[id]
    return {id: purse for id, purse in purses.items() if purse}
