"""Reactions: which abilities answer a hit, and whether its target can take them."""

from collections.abc import Iterator, Set
from contextlib import suppress
from functools import lru_cache

from bot.engine.mechanics.actors.known_abilities import usable_abilities
from bot.engine.mechanics.actors.known_spells import castable_spells, lowest_slot, prepared
from bot.engine.mechanics.core import counters
from bot.engine.mechanics.core.effects import bans_for, because
from bot.engine.mechanics.core.filters import fits
from bot.engine.mechanics.places.areas import shortfall
from bot.engine.model.abilities import Ability, CancelHit, ReactionTiming
from bot.engine.model.book import Book
from bot.engine.model.state import Actor, Encounter
from bot.engine.refusal import Refusal, listed


def timing_of(ability: Ability) -> ReactionTiming:
    """When it answers a hit, or "" if it is no reaction."""
    return ability.reaction or ("before hit" if cancels(ability) else "")


def cancels(ability: Ability) -> bool:
    """Whether it blocks a hit, and so is of no use without one."""
    return any(isinstance(step, CancelHit) for step in ability.steps)


def known_reactions(book: Book, actor: Actor) -> Iterator[tuple[Ability, int | None]]:
    """The actor's reactions. A spell is ready to cast, and has the lowest slot that is left."""
    yield from ((each, None) for each in usable_abilities(book, actor, timing_of))
    spells = castable_spells(book, actor) if _has_reaction_spells(book) else ()
    # A spell that is on no list is open to any caster, so it must have been chosen.
    named, chosen = actor.sheet.spells, actor.memory
    for spell in (s for s in spells if timing_of(s) and (s.lists or named or s.level in chosen)):
        slot = lowest_slot(book, actor, spell)
        with suppress(Refusal):
            yield prepared(book, actor, spell, slot), slot


@lru_cache(maxsize=4)
def _has_reaction_spells(book: Book) -> bool:
    return any(map(timing_of, book.spells.values()))


def obstacle(
    book: Book, now: Encounter, actor: Actor, attacker: Actor, ability: Ability, tags: Set[str]
) -> str:
    """Why the actor cannot take this reaction to a hit with these tags, or "" if it can."""
    if ability.given and tags.isdisjoint(ability.given):
        return f"it answers only a {listed(ability.given, 'or')} hit"
    if 0 < book.system.reactions_a_round <= actor.spent_in(now.round).times("re-act"):
        return f"{actor.name} has no reaction left"
    if not fits(book, ability.user, actor):
        return f"it was of no use to {actor.name} then"
    if shortfall(book, now, ability, actor, attacker):
        return "the attacker was out of its range"
    acts = {*ability.acts, "re-act"}
    return because(bans_for(book, actor, acts)) or counters.shortage_for(book, actor, ability)


def open_to(
    book: Book, now: Encounter, target: Actor, attacker: Actor, tags: Set[str], felled: bool
) -> tuple[str, ...]:
    """The names of the reactions that a character can take to a hit, which it is about to feel.

    A monster's are its secret, and the referee takes them by command.
    """
    known = (ability for ability, _ in known_reactions(book, target)) if target.character else ()
    timely = (each for each in known if not (felled and timing_of(each) == "after hit"))
    return tuple(
        each.name for each in timely if not obstacle(book, now, target, attacker, each, tags)
    )
