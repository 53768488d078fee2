"""An encounter as it stands, from one viewer's side."""

from collections.abc import Iterable, Sequence, Set

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.books.loader import open_book
from bot.engine.mechanics.conditions.condition_views import condition_views
from bot.engine.mechanics.conditions.lifecycle import ended_by
from bot.engine.mechanics.core.armour import armour_class
from bot.engine.mechanics.core.counters import shown_counters
from bot.engine.mechanics.core.number_effects import total, unseen_change
from bot.engine.mechanics.core.sides import in_play
from bot.engine.mechanics.core.turn_order import current_slot, members
from bot.engine.mechanics.time.dungeon_turns import progress
from bot.engine.model.book import Book
from bot.engine.model.effects import AC
from bot.engine.model.events import ConditionView, Explored, Travelled, Wounds, health
from bot.engine.model.rules import TurnMode
from bot.engine.model.state import Actor, Encounter, Fire, Passage, Slot
from bot.engine.model.viewer import Viewer
from bot.engine.pausing import give_way
from bot.engine.views.events import visible_condition, visible_events, wounds_in_words
from bot.engine.views.gear import gear_lines
from bot.engine.views.line import Line, line_of
from bot.engine.views.sheet_facts import ability_text, counter_facts, sheet_facts


class ActorView(Struct, frozen=True):
    """What a viewer may know of an actor at a glance."""

    id: int
    name: str
    side: str
    character: bool
    wounds: Wounds
    armour: str  # for a referee
    fire: Fire | None
    fire_label: str
    conditions: list[ConditionView]
    in_play: bool
    away: bool
    hidden: bool
    done: bool
    out_icon: str  # of the condition that has taken it out of the fight
    alike: Sequence[str] = ()  # the names of others that look the same, and that it stands for


class ActorCard(Struct, frozen=True):
    """An actor in full. The lists are empty for a viewer who may not know its numbers."""

    actor: ActorView
    facts: list[str]
    counters: list[str]
    abilities: list[str]
    gear: list[str]
    notes: str = ""


class EncounterView(Struct, frozen=True):
    """What a viewer may know of an encounter."""

    number: int
    open: bool
    name: str
    book: Book
    round: int
    mode: TurnMode
    turn_id: int
    timer: int
    turn: Slot | None  # None if there is none, or the viewer sees nobody in it
    # Sides in the order in which they act. Under individual initiative there is one, unnamed.
    groups: list[tuple[str, list[ActorView]]]
    exploring: Explored | Travelled | None  # between fights, in place of the round
    next_passes: Passage
    someone_can_stand: bool
    line: Line | None  # if those whom the viewer sees stand apart

    @property
    def actors(self) -> list[ActorView]:
        return [actor for _, actors in self.groups for actor in actors]


def encounter_view(viewer: Viewer, encounter: Encounter) -> EncounterView:
    """For an encounter that is open or has ended, and not for a channel that has had none."""
    book, slot = open_book(encounter.book), current_slot(encounter)
    groups = [
        (side, [actor_view(viewer, book, encounter, a) for a in actors if viewer.sees(a)])
        for side, actors in _groups(viewer, encounter)
    ]
    return EncounterView(
        encounter.number,
        encounter.open,
        encounter.name,
        book,
        encounter.round,
        encounter.mode,
        encounter.turn_id,
        encounter.timer,
        slot if slot and any(map(viewer.sees, members(encounter, slot))) else None,
        [(side, actors) for side, actors in groups if actors],
        exploring=_exploring(viewer, book, encounter),
        next_passes=encounter.next_passes,
        someone_can_stand=any(
            ended_by(book, actor, "stood") and in_play(book, actor)
            for actor in viewer.actors(encounter)
        ),
        line=line_of(book, encounter, viewer.actors(encounter)),
    )


def _exploring(viewer: Viewer, book: Book, encounter: Encounter) -> Explored | Travelled | None:
    events = [progress(book, encounter)] if encounter.expedition.exploring else []
    seen = visible_events(viewer, events)
    return next((each for each in seen if isinstance(each, Explored | Travelled)), None)


def _groups(viewer: Viewer, encounter: Encounter) -> Iterable[tuple[str, list[Actor]]]:
    if encounter.mode == "individual":
        return [("", [encounter.actors[slot.actor] for slot in encounter.order])]
    seen = viewer.actors(encounter)
    # Sides with no place in the order follow those with one, the characters' first.
    sides: dict[str, list[Actor]] = {slot.side: [] for slot in encounter.order}
    sides |= {actor.side: [] for actor in seen if actor.character}
    for actor in seen:
        sides.setdefault(actor.side, []).append(actor)
    return sides.items()


def _true_armour(book: Book, actor: Actor) -> int | None:
    """Its armour class with the unrevealed things that its sheet leaves out."""
    if (shown := armour_class(book, actor)) is None:
        return None
    pluses = sum(s.plus for s in actor.gear if s.look and s.ready and book.item_of(s).armour)
    return shown + pluses - total(unseen_change(book, actor, AC, actor.sheet.ac))


def actor_view(viewer: Viewer, book: Book, encounter: Encounter, actor: Actor) -> ActorView:
    give_way()
    alive, borne = in_play(book, actor), condition_views(book, encounter, actor)
    conditions = [visible_condition(viewer, each, not actor.character) for each in borne]
    return ActorView(
        actor.id,
        actor.name,
        actor.side,
        actor.character,
        health(actor) if viewer.knows(actor) else wounds_in_words(health(actor)),
        book.armour_text(_true_armour(book, actor)) if viewer.referee else "",
        actor.fire,
        book.fire.label if actor.fire else "",
        list(filter(None, conditions)),
        alive,
        actor.away,
        actor.hidden,
        actor.id in encounter.done,
        "" if alive else out_icon(book, actor),
    )


def out_icon(book: Book, actor: Actor) -> str:
    """The icon of the latest condition to take the actor out of the fight, if it has one."""
    rules = (book.rule_of(active) for active in reversed(actor.conditions))
    return next((rule.icon for rule in rules if rule.out_of_play and not rule.secret), "")


def actor_views(viewer: Viewer, encounter: Encounter, ids: Set[int]) -> list[ActorView]:
    book, seen = open_book(encounter.book), viewer.actors(encounter)
    return [actor_view(viewer, book, encounter, actor) for actor in seen if actor.id in ids]


def actor_card(viewer: Viewer, book: Book, encounter: Encounter, actor: Actor) -> ActorCard:
    view, sheet = actor_view(viewer, book, encounter, actor), actor.sheet
    if not viewer.knows(actor):
        return ActorCard(view, [], [], [], [])
    abilities = [ability_text(book, ability) for ability in sheet.abilities if ability.name]
    return ActorCard(
        view,
        sheet_facts(book, replace(sheet, ac=armour_class(book, actor))),
        counter_facts(sheet, shown_counters(book, actor)),
        abilities,
        gear_lines(book, actor),
        " ".join(sheet.notes),
    )
