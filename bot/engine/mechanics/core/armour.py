"""The armour class that players are told: the sheet's, or a better one from a condition."""

from bot.engine.mechanics.core.effects import reasons_for
from bot.engine.model.book import Book
from bot.engine.model.events import Reason
from bot.engine.model.state import Actor


def better_armour(book: Book, actor: Actor) -> Reason | None:
    """The effect, such as Mage Armor's, that a plain attack meets in place of the sheet's AC."""
    met = reasons_for(book, None, {*book.roll_tags("attack", "attack")}, actor, does=("armour",))
    own = actor.sheet.ac
    better = (each for each in met if not each.secret and (own is None or each.amount > own))
    return max(better, key=lambda each: each.amount, default=None)


def armour_class(book: Book, actor: Actor) -> int | None:
    better = better_armour(book, actor)
    return better.amount if better else actor.sheet.ac


def armour_change(book: Book, was: Actor, now: Actor) -> tuple[str, ...]:
    """Its armour class, if that has changed."""
    ac = armour_class(book, now)
    text = book.armour_text(ac) or f"no {book.system.armour}"
    return (text,) if ac != armour_class(book, was) else ()
