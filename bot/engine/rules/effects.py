"""Which effects of an actor's conditions meet a roll or act, by its tags."""

from collections.abc import Iterable, Iterator, Set

from bot.engine import limits
from bot.engine.books.rulebook import Book, Condition, Effect
from bot.engine.parsing.typed import fold
from bot.engine.refusal import Refusal, listed
from bot.engine.stored.events import Reason, who
from bot.engine.stored.state import Actor, Applied


def rule_of(book: Book, applied: Applied) -> Condition:
    return applied.custom or book.conditions[applied.name]


def rules_of(book: Book, applied: Applied) -> Iterator[tuple[str, Condition]]:
    """The condition itself, then all that it implies."""
    if applied.custom:
        yield applied.name, applied.custom
    else:
        for key in book.closures[applied.name]:
            yield key, book.conditions[key]


def borne(book: Book, actor: Actor) -> dict[str, Condition]:
    return {key: rule for applied in actor.conditions for key, rule in rules_of(book, applied)}


def in_play(book: Book, actor: Actor) -> bool:
    return book.out_of_play.isdisjoint([applied.name for applied in actor.conditions])


def lingers(book: Book, applied: Applied) -> bool:
    """Whether it hurts or heals at each tick."""
    return applied.custom.lingers if applied.custom else applied.name in book.lingering


def need_bearable_tick(book: Book, actors: Iterable[Actor], slack: int = 1) -> None:
    """Checked as conditions are given, because the tick itself must never be refused."""
    entries = [entry for actor in actors for entry in actor.conditions]
    rules = (rule for entry in entries if lingers(book, entry) for _, rule in rules_of(book, entry))
    rolls = sum(rule.lingers for rule in rules) + sum(entry.save is not None for entry in entries)
    if rolls > slack * limits.ROUND_EFFECTS:
        raise Refusal(
            f"An encounter rolls {limits.ROUND_EFFECTS} effects and saves a round at most. "
            "Remove some first."
        )


def causes(book: Book, actor: Actor, key: str) -> list[str]:
    """The labels of the applied conditions that imply this one."""
    return sorted(
        {
            rule_of(book, applied).label
            for applied in actor.conditions
            if key in book.closures.get(applied.name, ())[1:]
        }
    )


def level_of(book: Book, actor: Actor, key: str) -> int:
    """Levels from different sources add; the same source counts once."""
    by_source: dict[tuple[int, str], int] = {}
    for applied in actor.conditions:
        if key in book.closures.get(applied.name, (applied.name,)):
            source = source_of(applied)
            by_source[source] = max(applied.level, by_source.get(source, 0))
    return sum(by_source.values())


def source_of(applied: Applied) -> tuple[int, str]:
    return (applied.source_id, "") if applied.source_id else (0, fold(applied.source))


def _meets(effect: Effect, tags: Set[str]) -> bool:
    return (
        not tags.isdisjoint(effect.when)
        and (not effect.only or not tags.isdisjoint(effect.only))
        and tags.isdisjoint(effect.unless)
    )


def _reasons_of(
    book: Book, bearer: Actor, on: str, tags: Set[str], other: Actor | None, sense: str
) -> list[Reason]:
    found: dict[tuple[str, int], Reason] = {}
    for applied in bearer.conditions:
        related = other is not None and other.id == applied.source_id
        for key, rule in rules_of(book, applied):
            here = tags | {"related"} if related else tags
            if sense and rule.sense and sense == book.sense(applied.detail or rule.sense):
                here = here | {"lost-sense"}
            for index, effect in enumerate(rule.effects):
                suspended = effect.situational and applied.suspended
                if effect.on == on and not suspended and _meets(effect, here):
                    found[key, index] = _reason(book, bearer, key, rule, effect)
    # Sorted, so that the order in which conditions came never shows.
    return list(dict.fromkeys(found[place] for place in sorted(found)))


def _reason(book: Book, bearer: Actor, key: str, rule: Condition, effect: Effect) -> Reason:
    through = causes(book, bearer, key) if key in book.conditions else ()
    label = f"{rule.label} ({', '.join(through)})" if through else rule.label
    amount = level_of(book, bearer, key) if effect.does == "gate" else effect.amount
    return Reason(effect.does, who(bearer), label, effect.note, amount)


def reasons_for(
    book: Book, actor: Actor | None, tags: Set[str], target: Actor | None = None, sense: str = ""
) -> tuple[Reason, ...]:
    """Every effect that meets the roll: the actor's own, then those against the target."""
    own = _reasons_of(book, actor, "own", tags, target, sense) if actor else []
    against = _reasons_of(book, target, "against", tags, actor, sense) if target else []
    return (*own, *against)


def that(reasons: tuple[Reason, ...], *does: str) -> tuple[Reason, ...]:
    return tuple(reason for reason in reasons if reason.does in does) if reasons else ()


def on_the_throw(reasons: tuple[Reason, ...]) -> tuple[Reason, ...]:
    """Those that sway the dice, or are shown beside them."""
    return that(reasons, "advantage", "disadvantage", "bonus", "remind")


def because(reasons: tuple[Reason, ...]) -> str:
    labels: dict[str, dict[str, None]] = {}
    for reason in reasons:
        if reason.who:
            labels.setdefault(reason.who.name, {})[reason.label] = None
    return "; ".join(f"{name} is {listed(borne, most=6)}" for name, borne in labels.items())


def refuse_if_forbidden(reasons: tuple[Reason, ...], what: str) -> None:
    if forbidding := that(reasons, "forbid"):
        raise Refusal(f"{what}: {because(forbidding)}. /condition info gives the rule.")
