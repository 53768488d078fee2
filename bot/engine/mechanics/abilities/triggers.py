"""Which abilities a trigger sets off, and what each of them works on."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.levels import condition_level, level_of
from bot.engine.mechanics.profiles import profile
from bot.engine.mechanics.shorthand import condition_abilities, offers_to_end
from bot.engine.mechanics.sides import in_play
from bot.engine.mechanics.transaction import PendingTrigger, Transaction
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.plans import Scope
from bot.engine.model.state import ActiveCondition, Actor


def triggered(
    tx: Transaction, actor: Actor, pending: PendingTrigger
) -> Iterator[tuple[str, Ability, ActiveCondition | None]]:
    """Each of the actor's abilities that has this trigger.

    One that a condition gives comes with that condition's key, and the active one that brought it.
    """
    when, only = pending.when, pending.condition
    known = profile(tx.book, actor)
    if not only and when not in known.triggers:
        return
    if not only:
        yield from (("", each, None) for each in known.own_abilities if each.when == when)
    done = set()
    for active in [only] if only else actor.conditions:
        if (
            when == "tick"
            and active.last_tick is not None
            and active.last_tick < tx.encounter.round
        ):
            continue
        for key, rule in tx.book.implied(active):
            if rule.stacks or key not in done:
                done.add(key)
                offers = offers_to_end(active, rule) if key == active.name else ()
                abilities = (*condition_abilities(rule), *offers)
                yield from [(key, each, active) for each in abilities if each.when == when]


def context_for(
    tx: Transaction,
    pending: PendingTrigger,
    key: str,
    ability: Ability,
    active: ActiveCondition | None,
) -> StepContext | None:
    """What a triggered ability works on, or None if it does not go off after all."""
    book, owner = tx.book, tx.actors[pending.actor]
    target = pending.other if ability.target == "other" else owner.id
    wanted, by_tag = set(ability.given), not pending.tags.isdisjoint(ability.given)
    damage = [part for type, part in pending.damage if not wanted or by_tag or type in wanted]
    if (
        target not in tx.actors
        or (wanted and not by_tag and not damage)
        or (ability.once_a_round and owner.used_ability == tx.encounter.round)
        or not (ability.while_dead or in_play(book, owner) or _is_its_own(book, active))
        or owner.counters.get(book.counter(ability.counter), ability.cost) < ability.cost
    ):
        return None
    user, name, level = owner, ability.name, level_of(owner)
    if active:
        rule = dict(book.implied(active))[key]
        user, name = tx.actors.get(active.source_id, owner), name or rule.label
        level = active.level if rule.stacks else condition_level(book, owner, key) or active.level
    scope = Scope(
        name=name,
        user=user.id,
        target=owner.id,
        level=level,
        tags=ability.tags,
        source=(user.name, user.id),
    )
    secret = user.hidden or (active and book.rule_of(active).secret)
    ctx = StepContext(tx, replace(scope, damage=sum(damage), cause="" if secret else name))
    if not ctx.target_fits(ability.user):
        return None
    ctx = ctx.changed(target=target)
    return ctx if ctx.target_fits(ability.affects) else None


def _is_its_own(book: Book, active: ActiveCondition | None) -> bool:
    """A condition that takes its bearer out of play still has its own abilities."""
    return active is not None and book.rule_of(active).out_of_play
