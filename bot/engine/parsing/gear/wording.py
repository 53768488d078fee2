"""Things and coins in words, as plain text."""

from bot.engine.model.book import Book
from bot.engine.model.holdings import Holding, Stack
from bot.engine.parsing.gear.money import counted_out
from bot.engine.refusal import listed
from bot.engine.text import article_for, fold, singular

_LONGEST_UNIT = 2  # letters. In a book with no coins, `600 cp` is so many of a thing


def label_of(stack: Stack) -> str:
    """What the table calls one of them: `sword +1`, or its look until it is revealed."""
    return stack.look or stack.name + _plus(stack)


def stack_text(book: Book, stack: Stack, article: bool = False) -> str:
    """Such as `6 torches`, `2 gems (50 gp each)`, or with `article`, `a sword +1`."""
    item = book.item_of(stack)
    is_listed = not stack.look and fold(stack.name) in book.items
    is_countable = (is_listed or stack.look) and not item.bare
    if stack.count == 1:
        label = label_of(stack)
        named = f"{article_for(label)} {label}" if article and is_countable else label
    elif is_listed:
        named = f"{stack.count:,} {item.plural or plural(item.name)}{_plus(stack)}"
    elif is_countable:
        named = f"{stack.count:,} {plural(stack.look)}"
    elif stack.value or (stack.weapon and stack.name.replace(" ", "").isalpha()):
        named = f"{stack.count:,} {plural(stack.name)}{_plus(stack)}"
    elif singular(label := label_of(stack)) != label or len(label) <= _LONGEST_UNIT:
        named = f"{stack.count:,} {label}"
    else:
        named = f"{label} ×{stack.count:,}"
    return named + _particulars(book, stack)


def coins_texts(book: Book, coins: dict[str, int]) -> list[str]:
    """Such as `30 gp` and `5 sp`, the most precious first."""
    return [f"{coins[key]:,} {key}" for key in book.coins | coins if coins.get(key)]


def price_text(book: Book, worth: int) -> str:
    """A sum in the least of the book's coins, such as `12 gp 5 sp`."""
    return " ".join(coins_texts(book, counted_out(book, worth))) or "nothing"


def holding_texts(book: Book, holding: Holding, article: bool = False) -> list[str]:
    """Each stack, and then each kind of coin."""
    stacks = [stack_text(book, stack, article) for stack in holding.gear]
    return stacks + coins_texts(book, holding.coins)


def holding_text(book: Book, holding: Holding) -> str:
    """Such as `a sword, 6 torches and 30 gp`. It gives away nothing that is not yet revealed."""
    texts = holding_texts(book, holding, article=True)
    return listed(texts, most=len(texts)) or "nothing"


def _plus(stack: Stack) -> str:
    return f" {stack.plus:+}" if stack.plus else ""


def plural(name: str) -> str:
    """The name in the plural, such as `potions of healing`, `torches` or `rubies`."""
    head, of, rest = name.partition(" of ")
    if singular(head) != head:
        return name
    if head.endswith("knife"):
        return f"{head[:-2]}ves{of}{rest}"
    if head.endswith("y") and head[-2:-1] not in "aeiou":
        return f"{head[:-1]}ies{of}{rest}"
    return head + ("es" if head.endswith(("s", "x", "ch", "sh")) else "s") + of + rest


def _particulars(book: Book, stack: Stack) -> str:
    """The value and note in brackets. Charges are left out, as only the referee knows them."""
    if stack.look:
        return ""
    each = " each" if stack.count > 1 else ""
    worth = price_text(book, stack.value) + each if stack.value else ""
    particulars = ", ".join(filter(None, (worth, stack.note)))
    return f" ({particulars})" if particulars else ""
