"""Where each of an actor's numbers comes from, in plain words."""

from bot.engine.mechanics.actors.memorised import slots_of
from bot.engine.mechanics.core.armour import better_armour
from bot.engine.mechanics.core.counter_limits import slot_counter
from bot.engine.mechanics.core.derivation import TYPED, Derivation, build_of
from bot.engine.mechanics.core.number_effects import total
from bot.engine.mechanics.gear.load import load_of
from bot.engine.mechanics.places.speed import speed_of, speed_reasons
from bot.engine.model.book import Book
from bot.engine.model.effects import AC, ATTACK, INITIATIVE, LEVEL, MAX_HP
from bot.engine.model.events import Reasons
from bot.engine.model.state import Actor, Encounter
from bot.engine.model.viewer import Viewer
from bot.engine.text import capitalised


def number_sources(viewer: Viewer, book: Book, encounter: Encounter, actor: Actor) -> list[str]:
    """A line for each number that is a sum. Those that only have one source share a line."""
    build = build_of(book, actor)
    parts = Derivation(book, actor, build).parts
    lines, plain = [], dict[str, list[str]]()
    for key in dict.fromkeys((LEVEL, MAX_HP, AC, ATTACK, INITIATIVE, *parts)):
        own = parts.get(key, ())
        if len(own) > 1:
            lines.append(f"{_number(book, actor, key, total(own))}: {_sum(viewer, own)}")
        elif own and own[0].label and key != LEVEL and (key != INITIATIVE or own[0].amount):
            plain.setdefault(_label(viewer, own), []).append(_number(book, actor, key, total(own)))
    for level, most in slots_of(actor).items():
        is_own = slot_counter(level) in build.counters or not build.class_name
        source = TYPED if is_own else f"level {actor.sheet.level} {build.class_name}"
        plain.setdefault(source, []).append(f"{book.number_label(slot_counter(level))} {most}")
    if better := better_armour(book, actor):
        lines.append(f"{book.armour_text(better.amount)}: {better.label}, in place of its own")
    lines.append(_speed(viewer, book, encounter, actor))
    return lines + [f"{capitalised(why)}: {', '.join(each)}" for why, each in plain.items()]


def _number(book: Book, actor: Actor, key: str, number: int) -> str:
    if key == AC:
        return book.armour_text(number)
    is_bonus = key == ATTACK or (key in actor.sheet.bonuses and key not in actor.sheet.scores)
    is_bonus |= key == INITIATIVE and not actor.sheet.initiative_fixed
    return f"{book.number_label(key)} {number:{'+' if is_bonus else ''}}"


def _sum(viewer: Viewer, parts: Reasons) -> str:
    """Such as "10 base, +1 Dexterity, +4 Chainmail"."""
    amounts = [str(parts[0].amount), *(f"{part.amount:+}" for part in parts[1:])]
    labels = (_label(viewer, parts[place:]) for place in range(len(parts)))
    return ", ".join(f"{n} {label}".strip() for n, label in zip(amounts, labels, strict=True))


def _label(viewer: Viewer, parts: Reasons) -> str:
    """That of the first part."""
    return "unexplained" if parts[0].secret and not viewer.referee else parts[0].label


def _speed(viewer: Viewer, book: Book, encounter: Encounter, actor: Actor) -> str:
    load = load_of(book, encounter, actor)
    own = TYPED if actor.sheet.speed is not None else (load and load.why) or "the usual speed"
    effects = (_label(viewer, (reason,)) for reason in speed_reasons(book, actor))
    return (
        f"Speed {speed_of(book, encounter, actor)} ft: {', '.join(dict.fromkeys((own, *effects)))}"
    )
