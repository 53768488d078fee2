"""The spells with which a caster has filled its slots. At a level not chosen, it casts freely."""

from collections import Counter
from itertools import cycle, islice

from msgspec.structs import replace

from bot.engine.mechanics.core.counter_limits import SLOT_LEVELS, slot_counter
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.state import Actor, Memory


def slots_of(caster: Actor) -> dict[int, int]:
    """How many slots it has when it is rested, at each level of spell that it has any."""
    full = caster.sheet.full_counters()
    return {level: most for level in SLOT_LEVELS if (most := full.get(slot_counter(level)))}


def memorises(book: Book, caster: Actor) -> bool:
    """Whether it has slots, in a book where each holds one spell of its own level."""
    return book.system.spell_level == "caster" and bool(slots_of(caster))


def chosen(caster: Actor, level: int) -> tuple[str, ...]:
    """One name for each slot of a level that it has filled. Slots gained since take copies."""
    names = cycle(caster.memory.get(level, Memory()).chosen)
    return tuple(islice(names, slots_of(caster).get(level, 0)))


def in_mind(caster: Actor, level: int) -> Counter[str]:
    """The copies that it has left of each chosen spell of this level, and has slots for."""
    copies = Counter(chosen(caster, level)) - Counter(spells_cast(caster, level))
    return copies & Counter(dict.fromkeys(copies, caster.counters.get(slot_counter(level), 0)))


def spells_cast(caster: Actor, level: int) -> tuple[str, ...]:
    """The last spells cast, one for each spent slot, so refilling a slot brings one back."""
    spent = slots_of(caster).get(level, 0) - caster.counters.get(slot_counter(level), 0)
    return caster.memory.get(level, Memory()).cast[-spent:] if spent > 0 else ()


def is_unmemorised(caster: Actor, spell: Ability) -> bool:
    """Whether the spell takes a slot of a level that has been chosen, and no copy of it is left."""
    takes_chosen = spell.level in caster.memory and spell.counter in ("", slot_counter(spell.level))
    return takes_chosen and not in_mind(caster, spell.level)[spell.name]


def note_cast(tx: Transaction, was: Actor, spell: Ability) -> None:
    """Notes which spell took a slot, if the caster has spent one since `was`."""
    now, slot = tx.actors.get(was.id), slot_counter(spell.level)
    if now and spell.level in now.memory and now.counters.get(slot) != was.counters.get(slot):
        memory = replace(now.memory[spell.level], cast=(*spells_cast(was, spell.level), spell.name))
        tx.update_actor(now.id, memory=now.memory | {spell.level: memory})
