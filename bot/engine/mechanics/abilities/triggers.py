"""Which abilities a trigger sets off, and what each of them works on."""

from collections.abc import Iterator

from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.counters import shortage
from bot.engine.mechanics.levels import condition_level, level_of
from bot.engine.mechanics.profiles import profile
from bot.engine.mechanics.shorthand import condition_abilities, offers_to_end
from bot.engine.mechanics.sides import in_play
from bot.engine.mechanics.transaction import PendingTrigger, Transaction
from bot.engine.model.abilities import Ability
from bot.engine.model.plans import Scope
from bot.engine.model.state import ActiveCondition


def is_awaited(tx: Transaction, pending: PendingTrigger) -> bool:
    """Whether the trigger may set anything off. Most do not."""
    actor = tx.actors.get(pending.actor)
    if actor is None:
        return False
    # A condition that has just ended is no longer in the actor's profile.
    return bool(pending.condition) or pending.when in profile(tx.book, actor).triggers


def triggered(
    tx: Transaction, pending: PendingTrigger
) -> Iterator[tuple[str, Ability, ActiveCondition | None]]:
    """Each ability that waits for this trigger.

    One that a condition gives comes with that condition's key, and the active one that brought it.
    """
    actor, when, only = tx.actors.get(pending.actor), pending.when, pending.condition
    if actor is None:
        return
    if not only:
        own = profile(tx.book, actor).own_abilities
        yield from (("", each, None) for each in own if each.when == when)
    done = set()
    for active in [only] if only else actor.conditions:
        has_stopped = active.last_tick is not None and active.last_tick < tx.encounter.round
        if when == "tick" and has_stopped:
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
    # A condition that takes its bearer out of play still has its own abilities.
    while_dead = ability.while_dead or (active and book.rule_of(active).out_of_play)
    if (
        target not in tx.actors
        or (wanted and not by_tag and not damage)
        or (ability.once_a_round and owner.used_ability == tx.encounter.round)
        or not (while_dead or in_play(book, owner))
        or shortage(owner, book.counter(ability.counter), ability.cost)
    ):
        return None
    user, name, level = owner, ability.name, level_of(owner)
    if active:
        rule = dict(book.implied(active))[key]
        user, name = tx.actors.get(active.source_id, owner), name or rule.label
        level = active.level if rule.stacks else condition_level(book, owner, key) or active.level
    secret = user.hidden or (active and book.rule_of(active).secret)
    scope = Scope(
        name=name,
        user=user.id,
        target=owner.id,
        level=level,
        tags=ability.tags,
        source=(user.name, user.id),
        damage=sum(damage),
        cause="" if secret else name,
    )
    ctx = StepContext(tx, scope)
    if not ctx.target_fits(ability.user):
        return None
    ctx = ctx.changed(target=target)
    return ctx if ctx.target_fits(ability.affects) else None
