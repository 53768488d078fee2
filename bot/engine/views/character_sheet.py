"""A character's sheet, a page at a time, for a viewer who may know its numbers."""

from typing import Literal

from msgspec import Struct

from bot.engine.mechanics.actors.known_spells import known_spells
from bot.engine.mechanics.actors.memorised import in_mind, memorises, slots_of, spells_cast
from bot.engine.mechanics.characters import levels
from bot.engine.mechanics.characters.number_texts import ability_score_text, skill_texts
from bot.engine.mechanics.characters.overrides import override_labels
from bot.engine.mechanics.core.armour import armour_class
from bot.engine.mechanics.core.counter_limits import slot_counter
from bot.engine.mechanics.core.counters import shown_counters
from bot.engine.mechanics.core.derivation import build_of
from bot.engine.mechanics.core.sides import in_play
from bot.engine.mechanics.gear.arms import armed_sheet
from bot.engine.mechanics.places.speed import speed_of
from bot.engine.model.book import BOTH_HALVES, Book
from bot.engine.model.state import Actor, Encounter, Sheet
from bot.engine.model.viewer import Viewer
from bot.engine.parsing.ability_scores import score_keys, short_name
from bot.engine.views.encounter import ActorView, actor_view
from bot.engine.views.gear import gear_lines
from bot.engine.views.number_sources import number_sources
from bot.engine.views.sheet_facts import ability_text, counter_facts, routine_text

Page = Literal["sheet", "sources", "gear", "spells"]
KEY_MARK = "k"  # before a character's key, which may be all digits like an id
Figures = list[tuple[str, str]]  # each a label and its number


class SheetSection(Struct, frozen=True):
    """A heading, with some numbers and then some lines of plain words."""

    title: str
    figures: Figures = []
    lines: list[str] = []


class SpellMenu(Struct, frozen=True):
    """The spells that can fill a caster's slots of one level, each with what it does."""

    level: int
    slots: int
    spells: dict[str, str]


class SheetView(Struct, frozen=True):
    """A page of a sheet. What would change the character is empty for one who may not."""

    actor: ActorView
    handle: int | str  # by which its controls name it
    page: Page
    calling: str  # such as "level 2 fighter"
    experience: str  # such as "XP 2,100/2,000"
    sections: list[SheetSection]
    pages: list[Page]
    may_edit: bool
    next_level: int  # that Level up leads to, or 0 if it is not offered
    overrides: dict[str, str]  # labels, by key
    menus: list[SpellMenu]
    has_memorised: bool
    can_memorise: bool


def sheet_view(
    viewer: Viewer, book: Book, encounter: Encounter, actor: Actor, page: Page
) -> SheetView:
    sheet, may_edit = actor.sheet, viewer.referee or 0 < viewer.seat == actor.seat
    can_memorise = may_edit and memorises(book, actor)
    has_page: dict[Page, object] = {
        "sheet": True,
        "sources": True,
        "gear": actor.gear or actor.coins,
        "spells": sheet.spells or slots_of(actor),
    }
    sections = _sections(viewer, book, encounter, actor, page)
    return SheetView(
        actor_view(viewer, book, encounter, actor),
        KEY_MARK + actor.key if actor.key else actor.id,
        page,
        _calling(book, actor),
        _experience(book, actor),
        [section for section in sections if section.figures or section.lines],
        [each for each, has in has_page.items() if has],
        may_edit,
        _next_level(viewer, book, actor) if may_edit else 0,
        override_labels(book, actor) if may_edit and page == "sources" else {},
        _spell_menus(book, actor) if can_memorise and page == "spells" else [],
        bool(actor.memory),
        can_memorise,
    )


def _calling(book: Book, actor: Actor) -> str:
    """Its level and class, and any traits that it has besides the class's."""
    sheet = actor.sheet
    level = sheet.level_and_class if sheet.level else ""
    return ", ".join(filter(None, (level, *build_of(book, actor).traits)))


def _experience(book: Book, actor: Actor) -> str:
    has, needs = levels.xp_of(book, actor), levels.next_level_xp(book, actor)
    return f"XP {has:,}/{needs:,}" if needs else f"XP {has:,}" * bool(has)


def _next_level(viewer: Viewer, book: Book, actor: Actor) -> int:
    if not (in_play(book, actor) and levels.has_next_level(book, actor)):
        return 0
    is_short = levels.next_level_xp(book, actor) and not levels.can_level_up(book, actor)
    return 0 if is_short and not viewer.referee else levels.own_level(actor) + 1


def _sections(
    viewer: Viewer, book: Book, encounter: Encounter, actor: Actor, page: Page
) -> list[SheetSection]:
    sheet = actor.sheet
    if page == "sources":
        sources = number_sources(viewer, book, encounter, actor)
        return [SheetSection("Where the numbers come from", lines=sources)]
    if page == "gear":
        return [SheetSection("Gear", lines=gear_lines(book, actor))]
    known = SheetSection("Known spells", lines=[", ".join(sheet.spells)] * bool(sheet.spells))
    if page == "spells":
        return [SheetSection("Spells", lines=_slot_lines(actor)), known]
    slots = set(map(slot_counter, slots_of(actor)))
    shown = shown_counters(book, actor)
    counters = counter_facts(sheet, {k: n for k, n in shown.items() if k not in slots})
    abilities = [ability_text(book, each) for each in sheet.abilities if each.name]
    arms = _arms_and_defences(book, armed_sheet(book, actor))
    return [
        SheetSection("Combat", _combat(book, encounter, actor), arms),
        SheetSection("Scores", _scores(book, sheet)),
        SheetSection("Saves", _skills(book, sheet, saves=True)),
        SheetSection("Skills", _skills(book, sheet, saves=False)),
        SheetSection("Spells", lines=_slot_lines(actor)),
        known,
        SheetSection("Gear", lines=gear_lines(book, actor, packed=False)),
        SheetSection("Counters", lines=[" · ".join(counters)] * bool(counters)),
        SheetSection("Abilities", lines=abilities),
    ]


def _combat(book: Book, encounter: Encounter, actor: Actor) -> Figures:
    sheet, system = actor.sheet, book.system
    figures = {
        system.armour: book.armour_number(armour_class(book, actor)),
        "Attack": f"{sheet.bonus:+}",
        "THAC0": f"{BOTH_HALVES - sheet.bonus}" if system.descending_armour else "",
        "Speed": f"{speed_of(book, encounter, actor)} ft",
        "Initiative": sheet.initiative_text if sheet.initiative else "",
        book.number_label(system.morale_skill): f"{sheet.morale or ''}",
    }
    return [(label, number) for label, number in figures.items() if number]


def _arms_and_defences(book: Book, sheet: Sheet) -> list[str]:
    defences = {
        "Harmed only by": sheet.harmed_only_by,
        "Resists": sheet.resist,
        "Immune to": sheet.immune,
        "Weak to": sheet.weak,
    }
    routines = (*((weapon,) for weapon in sheet.weapons), *sheet.routines)
    return [
        *(routine_text(book, routine) for routine in routines),
        *(f"{label} {', '.join(kinds)}" for label, kinds in defences.items() if kinds),
    ]


def _scores(book: Book, sheet: Sheet) -> Figures:
    figures = []
    for key in score_keys(book):
        score, bonus = sheet.scores.get(key), sheet.bonuses.get(key)
        if score is not None:
            figures.append((short_name(book, key), ability_score_text(book, key, score, bonus)))
        elif bonus is not None:
            figures.append((short_name(book, key), f"{bonus:+}"))
    return figures


def _skills(book: Book, sheet: Sheet, saves: bool) -> Figures:
    """Its saves, or else its other skills."""
    return [
        (book.skill(key.removesuffix(" save")).label, number)
        for key, number in skill_texts(book, sheet).items()
        if not book.skill(key).ability_score
        and saves == (book.skill(key).rolled_as == "save" or key.endswith(" save"))
    ]


def _slot_lines(actor: Actor) -> list[str]:
    """Such as "Level 1, 1/2 left: Sleep, Light (cast)"."""
    lines = []
    for level, most in slots_of(actor).items():
        copies, left = in_mind(actor, level), actor.counters.get(slot_counter(level), 0)
        # If another spell took a slot, it is not settled which copy that cost.
        spells = [" or ".join(copies)] if copies.total() > left else [*copies.elements()]
        spells += (f"{name} (cast)" for name in spells_cast(actor, level))
        slots = f"Level {level}, {left}/{most} left"
        lines.append(slots + (f": {', '.join(spells)}" if spells else ""))
    return lines


def _spell_menus(book: Book, actor: Actor) -> list[SpellMenu]:
    known = known_spells(book, actor)
    menus = (
        SpellMenu(level, slots, {each.name: each.text for each in known if each.level == level})
        for level, slots in slots_of(actor).items()
    )
    return [menu for menu in menus if menu.spells]
