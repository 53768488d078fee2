"""An actor's level, and the level of a condition that it has from several sources."""

from collections.abc import Iterable

from bot.engine.mechanics.core.profiles import profile
from bot.engine.model.book import Book
from bot.engine.model.rules import Condition
from bot.engine.model.state import ActiveCondition, Actor
from bot.engine.text import fold

_AVERAGE_HIT_DIE = 4.5


def level_of(actor: Actor) -> int:
    """Its level or hit dice. With none on its sheet, the hit dice that its hit points suggest."""
    if actor.sheet.level:
        return actor.sheet.level
    count, is_dice, _ = actor.sheet.hit_dice.partition("d")
    if is_dice and count.isdecimal():
        return int(count)
    return 1 if actor.character else max(1, round((actor.max_hp or 0) / _AVERAGE_HIT_DIE))


def condition_level(book: Book, actor: Actor, key: str) -> int:
    known = profile(book, actor)
    actives = [actor.conditions[at] for at in known.givers.get(key, ())]
    return total_level(known.conditions[key], actives) if actives else 0


def total_level(rule: Condition, actives: Iterable[ActiveCondition]) -> int:
    """Levels from different sources add, unless the strongest stands. One source counts once."""
    by_source: dict[tuple[int, str, int], int] = {}
    for active in actives:
        source = exact_source(active)
        by_source[source] = max(active.level, by_source.get(source, 0))
    return max(by_source.values()) if rule.strongest else sum(by_source.values())


def source_of(active: ActiveCondition) -> tuple[int, str]:
    """A key for a condition's source: its actor's id, or else its folded words."""
    return (active.source_id, "") if active.source_id else (0, fold(active.source))


def exact_source(active: ActiveCondition) -> tuple[int, str, int]:
    """As `source_of`, but two that have left are still two if the same words name both."""
    return *source_of(active), 0 if active.source_id else active.namesake
