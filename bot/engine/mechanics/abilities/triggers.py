"""Which abilities a trigger sets off, and what each of them works on."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.mechanics.abilities.activation import Cause, scope_of
from bot.engine.mechanics.abilities.context import ANYONE, StepContext
from bot.engine.mechanics.conditions.parting import GRIP
from bot.engine.mechanics.core.counters import shortage_for
from bot.engine.mechanics.core.effects import bans_for
from bot.engine.mechanics.core.levels import condition_level
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.shorthand import condition_abilities, offers_to_end, with_reminder
from bot.engine.mechanics.core.sides import in_play
from bot.engine.mechanics.core.transaction import PendingTrigger, Transaction
from bot.engine.mechanics.places.areas import in_aura, shortfall
from bot.engine.model.abilities import Ability
from bot.engine.model.state import ActiveCondition, Actor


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
        if not (only or _still_bears(tx.actors[actor.id], active)):
            continue
        has_stopped = active.last_tick is not None and active.last_tick < tx.encounter.round
        if when == "tick" and (has_stopped or _is_slack(tx, active)):
            continue
        for key, rule in tx.book.implied(active):
            if rule.stacks or key not in done:
                done.add(key)
                offers = offers_to_end(active, rule) if key == active.name else ()
                abilities = (*condition_abilities(rule), *offers)
                yield from [(key, each, active) for each in abilities if each.when == when]


def _still_bears(actor: Actor, active: ActiveCondition) -> bool:
    """An earlier ability of the same moment may have ended the condition, or changed its level."""
    return any((c.name, c.source) == (active.name, active.source) for c in actor.conditions)


def _is_slack(tx: Transaction, active: ActiveCondition) -> bool:
    """Whether it is the grip of someone who cannot act just now."""
    if GRIP not in tx.book.rule_of(active).tags:
        return False
    source = tx.actors.get(active.source_id)
    return bool(source and bans_for(tx.book, source, {"main-act"}))


def activation_of(
    tx: Transaction,
    pending: PendingTrigger,
    key: str,
    ability: Ability,
    active: ActiveCondition | None,
) -> tuple[Ability, Actor, list[Actor], Cause] | None:
    """What to activate a triggered ability with, or None if it does not go off after all."""
    book, owner = tx.book, tx.actors[pending.actor]
    targets = _targets(tx, pending, ability, active)
    wanted, by_tag = set(ability.given), not pending.tags.isdisjoint(ability.given)
    damage = [part for type, part in pending.damage if not wanted or by_tag or type in wanted]
    if (
        not targets
        or (wanted and not by_tag and not damage)
        or not _is_able(tx, owner, ability, active)
    ):
        return None
    user, level = owner, None
    if active:
        rule = dict(book.implied(active))[key]
        user = tx.actors.get(active.source_id, owner)
        ability = replace(ability, name=ability.name or rule.label)
        # One that has ended is no part of the level that others of its kind leave behind.
        is_apart = rule.stacks or pending.when in ("ended", "expired")
        level = active.level if is_apart else condition_level(book, owner, key) or active.level
    secret = bool(active and book.rule_of(active).secret)
    cause = Cause(
        level=level,
        damage=sum(damage),
        payer=owner.id,
        quiet=True,
        label="" if secret or user.hidden else ability.name,
        detail=active.detail if active else "",
        by_area=bool(ability.area),
        unnamed=secret,
    )
    if ability.user != ANYONE:
        at_owner = StepContext(tx, scope_of(ability, user, [owner], cause))
        if not at_owner.target_fits(ability.user):
            return None
    return with_reminder(ability), user, targets, cause


def _is_able(
    tx: Transaction, owner: Actor, ability: Ability, active: ActiveCondition | None
) -> bool:
    """Whether its owner is in a state to use it now, and can pay for it."""
    if ability.once_a_round and owner.spent_in(tx.encounter.round).times("once a round"):
        return False
    # A condition that takes its bearer out of play still has its own abilities.
    while_dead = ability.while_dead or (active and tx.book.rule_of(active).out_of_play)
    if not (while_dead or in_play(tx.book, owner)):
        return False
    return not shortage_for(tx.book, owner, ability)


def _targets(
    tx: Transaction, pending: PendingTrigger, ability: Ability, active: ActiveCondition | None
) -> list[Actor]:
    """Those in its aura, or the other party if that is in range, or else its owner."""
    book, owner = tx.book, tx.actors[pending.actor]
    if ability.area:
        return in_aura(book, tx.encounter, owner, ability)
    if ability.target == "other" or (ability.target == "enemy" and not active):
        other = tx.actors.get(pending.other)
        return [other] if other and not shortfall(book, tx.encounter, ability, owner, other) else []
    return [owner]
