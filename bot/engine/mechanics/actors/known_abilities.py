"""The abilities that an actor can choose to use."""

from collections.abc import Callable, Iterator

from bot.engine.mechanics.core.filters import fits
from bot.engine.mechanics.core.gear_effects import granted_by
from bot.engine.mechanics.core.profiles import innate_abilities, profile
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.state import Actor


def usable_abilities(
    book: Book, actor: Actor, wanted: Callable[[Ability], object] = bool
) -> Iterator[Ability]:
    """What /use offers the actor: its own, its conditions', its gear's and the book's for anyone.

    An aura finds its own targets, so it is offered only to one who has no place.
    """
    of_conditions = (a for rule in profile(book, actor).conditions.values() for a in rule.abilities)
    of_gear = granted_by(book, actor.gear).usable if actor.gear else ()
    innate = innate_abilities(book, actor)
    for ability in (*innate, *of_conditions, *of_gear, *book.abilities.values()):
        if (
            (ability.when == "used" or (ability.area and actor.place is None))
            and ability.name
            and not ability.procedure
            and wanted(ability)
            and fits(book, ability.user, actor)
        ):
            yield ability
