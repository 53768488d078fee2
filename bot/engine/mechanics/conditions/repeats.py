"""What becomes of a condition that is given to one who already bears it."""

from functools import partial
from math import inf
from typing import Any

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics.conditions.condition_views import is_fatal
from bot.engine.mechanics.core.levels import exact_source
from bot.engine.model.book import Book
from bot.engine.model.effects import RollEffect
from bot.engine.model.rules import Condition
from bot.engine.model.state import ActiveCondition

_AILMENTS = frozenset({"poison", "disease"})


def merged(
    book: Book, actives: tuple[ActiveCondition, ...], new: ActiveCondition
) -> tuple[tuple[ActiveCondition, ...], ActiveCondition]:
    """The conditions with a new one among them, and that one as it then stands.

    Given again on the same terms, the end that counts stands. On other terms, both are kept.
    """
    rule = book.rule_of(new)
    for index, old in enumerate(actives):
        if (
            old.name == new.name
            and terms_of(old) == terms_of(new)
            and _counts_alike(book, old, new)
        ):
            summed = min(old.level + new.level, limits.NUMBER)
            standing = replace(
                max(new, old, key=partial(_weight, rule)),
                level=summed if rule.stacks and rule.levelled else max(old.level, new.level),
                # Giving it again must not hand a player the right to end someone else's.
                giver=old.giver if old.giver == new.giver else 0,
                suspended=old.suspended and new.suspended,
            )
            return (*actives[:index], standing, *actives[index + 1 :]), standing
    return (*actives, new), new


def _counts_alike(book: Book, old: ActiveCondition, new: ActiveCondition) -> bool:
    """Whether one level can stand for both. An earlier release's rules may count it otherwise."""
    before, rule = book.rule_of(old), book.rule_of(new)
    if rule.strongest:
        return before.strongest and old.level == new.level
    if rule.levelled and not (rule.stacks or rule.abilities):
        # A high level for a short time must not take on the time of a lower one. One with
        # abilities is never borne twice, since they would go off twice.
        weaker, stronger = sorted((old, new), key=lambda each: (each.level, _weight(rule, each)))
        return _weight(rule, stronger) >= _weight(rule, weaker)
    return not (rule.stacks and rule.levelled) or before.effects == rule.effects


def _weight(rule: Condition, active: ActiveCondition) -> float:
    """A sort key that is higher for a later end, or for an earlier one if the worst comes then."""
    incubates = rule.steps_on_expiry() and not _AILMENTS.isdisjoint(rule.tags)
    return (active.ends or inf) * (-1 if incubates or is_fatal(rule) else 1)


def outlasting(
    book: Book, actives: tuple[ActiveCondition, ...], new: ActiveCondition
) -> ActiveCondition | None:
    """The same condition from another source, if that leaves the new one nothing to add."""
    rule = book.rule_of(new)
    others = [
        old
        for old in actives
        if (old.name, old.detail, old.custom) == (new.name, new.detail, new.custom)
        and not (old.until or old.save or old.sustainer)
        and _weight(rule, old) > _weight(rule, new)
    ]
    if not others or any(_source_matters(each) for _, each in book.implied(new)):
        return None
    return max(others, key=partial(_weight, rule))


def _source_matters(rule: Condition) -> bool:
    tags = (e.when + e.only + e.unless for e in rule.effects if isinstance(e, RollEffect))
    moments = (*rule.ends_when, *rule.offer_end_when)
    return (
        rule.stacks
        or rule.levelled
        or rule.linked
        or any("related" in each for each in tags)
        or any(moment.startswith("source-") for moment in moments)
    )


def terms_of(active: ActiveCondition) -> tuple[Any, ...]:
    ending = active.until, active.save, active.sustainer
    return active.name, exact_source(active), active.detail, ending
