"""The spells that a caster knows, and the slots that they take."""

from msgspec.structs import replace

from bot.engine.mechanics.actors.memorised import is_unmemorised
from bot.engine.mechanics.core.counter_limits import SLOT_LEVELS, slot_counter
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.state import Actor, CounterLimit
from bot.engine.refusal import Refusal
from bot.engine.text import article_for


def spell_list(book: Book, caster: Actor) -> str | None:
    """The list of its class, which is "" for a class with no spells. None if it has no class."""
    kind = book.classes.get(caster.sheet.class_name)
    return kind.spell_list if kind else None


def prepared(book: Book, caster: Actor, spell: Ability, slot: int) -> Ability:
    """The spell as the ability that casting it uses. Refuses if no slot of that level is left."""
    return replace(spell.as_cast(), counter=spell.counter or _slot(book, caster, slot))


def castable_spells(book: Book, caster: Actor) -> list[Ability]:
    """Those that it has left of what it memorised, and at other levels all that it knows."""
    return [spell for spell in known_spells(book, caster) if not is_unmemorised(caster, spell)]


def known_spells(book: Book, caster: Actor) -> list[Ability]:
    """Those that it knows, or if none are named, those that its class allows."""
    if not caster.sheet.spells:
        return class_spells(book, caster)
    versions: dict[str, list[Ability]] = {name: [] for name in caster.sheet.spells}
    own = spell_list(book, caster)
    for spell in book.spells.values():
        if spell.reverses in caster.sheet.spells and own in spell.lists:
            versions.setdefault(spell.name, [])
        versions.get(spell.name, []).append(spell)
    return [version_for(book, caster, each) for each in versions.values() if each]


def class_spells(book: Book, caster: Actor) -> list[Ability]:
    """Those of its class's list, at the levels that it has slots of, from the lowest up."""
    own = spell_list(book, caster)
    levels = {0, *(n for n in SLOT_LEVELS if slot_counter(n) in caster.counters)}
    on_list = (s for s in book.spells.values() if own in s.lists or not s.lists) if own else ()
    return sorted((s for s in on_list if s.level in levels), key=lambda spell: spell.level)


def version_for(book: Book, caster: Actor, versions: list[Ability]) -> Ability:
    own = spell_list(book, caster)
    fitting = [spell for spell in versions if own is None or own in spell.lists or not spell.lists]
    if fitting or versions[0].name in caster.sheet.spells:
        return (fitting or versions)[0]
    kind = caster.sheet.class_name
    raise Refusal(
        f"{caster.name} is {article_for(kind)} {kind}, and cannot cast {versions[0].name}. "
        "For a scroll or a gift, name it in spells with /actor edit."
    )


def _slot(book: Book, caster: Actor, level: int) -> str:
    """The counter that a spell of this level spends, or "" for a caster who counts no slots."""
    has_slots = any(slot_counter(n) in caster.counters for n in SLOT_LEVELS)
    if not level or not (has_slots or spell_list(book, caster)):
        return ""
    counter = slot_counter(level)
    if counter not in caster.counters:
        raise Refusal(
            f"{caster.name} has no slots for level {level} spells yet. "
            f"To count them, or for a scroll, use /counter name:{counter} set:1."
        )
    if not caster.counters[counter]:
        raise Refusal(
            f"{caster.name} has no slot left for a level {level} spell. "
            + _how_to_refill(book, caster.sheet.counters.get(counter, CounterLimit()))
        )
    return counter


def _how_to_refill(book: Book, slots: CounterLimit) -> str:
    for span, rest in book.rules.rests.items():
        if slots.reset in rest.resets:
            return f"/rest span:{span} brings slots back, and /counter changes them."
    return "/counter changes its slots."


def lowest_slot(book: Book, caster: Actor, spell: Ability) -> int:
    """The level of the lowest slot left that the spell can take, or else the spell's own."""
    levels = (
        SLOT_LEVELS[spell.level - 1 :] if book.system.spell_level == "slot" and spell.level else ()
    )
    return next((n for n in levels if caster.counters.get(slot_counter(n))), spell.level)
