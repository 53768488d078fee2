"""/gear buy and /gear sell"""

from fractions import Fraction
from math import ceil, floor

from msgspec.structs import replace

from bot.engine.actions.core import names
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.weapon_kinds import warn_of_notes
from bot.engine.actions.gear.add import as_its_own, as_suits, notes_on_unknown, things_in
from bot.engine.actions.gear.give import need_use_of_hands
from bot.engine.actions.gear.owner import need_free_to_part, owner
from bot.engine.actions.gear.report import tell
from bot.engine.actions.gear.selection import belongings, is_everything, select
from bot.engine.mechanics.gear.hand_changes import use_freed_hand
from bot.engine.mechanics.gear.purse import pay
from bot.engine.mechanics.gear.transfers import transfer
from bot.engine.mechanics.treasure.hoards import with_charges
from bot.engine.model.book import Book
from bot.engine.model.holdings import Holding, Stack
from bot.engine.parsing.gear.entries import Entry
from bot.engine.parsing.gear.lists import near_misses, read_list
from bot.engine.parsing.gear.money import counted_out, read_price, usual_coin, worth_of
from bot.engine.parsing.gear.wording import coins_texts, label_of, price_text
from bot.engine.refusal import Refusal, listed, quoted


class Buy(Action, frozen=True, tag="gear buy"):
    """Adds a list of things, at the book's prices or at those that follow them."""

    items: str
    actor: names.Whom | None = None

    def number_options(self, book: Book) -> tuple[object, ...]:
        return (self.items,)

    def run(self, ctx: ActionContext) -> None:
        book, buyer = ctx.book, owner(ctx, self.actor)
        _need_coinage(book)
        need_use_of_hands(ctx, buyer, "buy that")
        entries = [as_suits(book, buyer, each) for each in read_list(book, self.items, priced=True)]
        cost = cost_of(ctx, entries)
        things = things_in(buyer, [as_its_own(book, buyer, _as_bought(book, e)) for e in entries])
        if cost > (purse := worth_of(book, buyer.coins)):
            raise Refusal(
                f"That costs {price_text(book, cost)}, and {buyer.name} has "
                f"{price_text(book, purse)}. Nothing was bought."
            )
        pay(ctx, buyer.id, cost)
        transfer(ctx, with_charges(book, ctx, things), None, buyer.id)
        notes = [_purse(ctx, buyer.id), *notes_on_unknown(book, entries)]
        tell(ctx, buyer, "buys", things, price_text(book, cost), notes)
        warn_of_notes(ctx, (stack.weapon for stack in things.gear if stack.weapon))


class Sell(Action, frozen=True, tag="gear sell"):
    """Sells things for what they are worth, or all of them together for `price`."""

    items: str
    actor: names.Whom | None = None
    price: str | None = None

    def number_options(self, book: Book) -> tuple[object, ...]:
        return (self.items,)

    def run(self, ctx: ActionContext) -> None:
        book, seller = ctx.book, owner(ctx, self.actor)
        _need_coinage(book)
        need_use_of_hands(ctx, seller, "sell that")
        things = select(ctx, self.items, belongings(book, seller), f"{seller.name} has")
        if things.coins and not (things.gear and is_everything(self.items)):
            raise Refusal("Coins cannot be sold. Change is made whenever they are paid or given.")
        things = Holding(things.gear)
        need_free_to_part(ctx, seller, things)
        worth = read_price(book, self.price) if self.price else _asking_price(book, things)
        transfer(ctx, things, seller.id, None)
        transfer(ctx, Holding(coins=counted_out(book, worth)), None, seller.id)
        use_freed_hand(ctx, seller)
        tell(ctx, seller, "sells", things, price_text(book, worth), [_purse(ctx, seller.id)])


def _need_coinage(book: Book) -> None:
    if not book.coins:
        raise Refusal(f"{book.title} has no coins or prices. Use /gear add, drop and give.")


def _worth(book: Book, stack: Stack) -> Fraction | None:
    """What the whole stack is worth, if that is known. The book does not price enchantments."""
    item = book.item_of(stack)
    if stack.look:
        return None
    if stack.value:
        return Fraction(stack.value * stack.count)
    if stack.plus or not item.price:
        return None
    return Fraction(read_price(book, item.price) * stack.count, item.bundle)


def cost_of(ctx: ActionContext, entries: list[Entry]) -> int:
    return ceil(sum(_cost(ctx, entry) for entry in entries))


def _cost(ctx: ActionContext, entry: Entry) -> Fraction:
    if entry.things.coins:
        raise Refusal(f"{quoted(entry.typed)} is coins, which cannot be bought. Use /gear add.")
    (stack,) = entry.things.gear
    if entry.is_free:
        return Fraction(0)
    if stack.value:
        return Fraction(entry.price * (stack.count if _is_for_each(ctx, entry) else 1))
    if (worth := _worth(ctx.book, stack)) is not None:
        return worth
    meant = near_misses(ctx.book, entry)
    hint = f"Did you mean {listed(meant, 'or')}? If not, put" if meant else "Put"
    example = f"{label_of(stack)} 5 {usual_coin(ctx.book)}"
    raise Refusal(
        f"The book has no price for {quoted(entry.typed)}. {hint} a price after it, like {example}."
    )


def _is_for_each(ctx: ActionContext, entry: Entry) -> bool:
    if entry.price_of or entry.things.gear[0].count == 1:
        return entry.price_of != "all"
    question = f"Is the price in {quoted(entry.typed)} for each, or for all?"
    return ctx.ask(question, {"each": "For each", "all": "For all"}) == "each"


def _as_bought(book: Book, entry: Entry) -> Entry:
    """The entry without its typed price as a value, unless it is treasure."""
    (stack,) = entry.things.gear
    value = stack.value if book.item_of(stack).treasure else 0
    return replace(entry, things=Holding((replace(stack, value=value),)))


def _asking_price(book: Book, things: Holding) -> int:
    worths = {stack: _worth(book, stack) for stack in things.gear}
    if unpriced := [label_of(stack) for stack, worth in worths.items() if worth is None]:
        raise Refusal(f"The book has no price for {listed(unpriced, 'or', most=5)}. Give a price.")
    return floor(sum(filter(None, worths.values())))


def _purse(ctx: ActionContext, id: int) -> str:
    return f"purse: {', '.join(coins_texts(ctx.book, ctx.actors[id].coins)) or 'empty'}"
