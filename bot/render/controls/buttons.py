"""The buttons beneath posts, the tracker and panels."""

from collections.abc import Iterator, Sequence

from bot.engine.model import events as ev
from bot.engine.model.record import Outcome, Record
from bot.engine.model.state import Encounter, Passage
from bot.engine.model.viewer import PUBLIC, Viewer
from bot.engine.views.controls import has_rolls, lurkers, offers_of, open_reactions
from bot.engine.views.events import visible_events
from bot.engine.views.panels import MENU, key_of
from bot.engine.views.turn import TurnCard
from bot.render.conditions.fire import fire_buttons
from bot.render.controls.character_buttons import (
    CREATION_EVENTS,
    creation_controls,
    memorise_button,
)
from bot.render.core.post import DIE, Button, Choice, Menu, custom_id
from bot.render.rooms.room_lines import held_buttons, rooms_button
from bot.render.treasure.buttons import TREASURE_EVENTS, treasure_buttons

_MOST_OFFER_BUTTONS = 5
_MOST_OFFER_MENUS = 4
_MOST_REACTIONS = 8
_WITH_UNDO = {ev.RoundBegan, ev.RoomOpened, ev.Explored, ev.Rested, ev.Travelled, ev.Chased}
_NEXT: dict[Passage, str] = {
    "round": "Next round",
    "turn": "Next turn",
    "dungeon": "Next turn",
    "day": "Next day",
    "run": "Run on",
}


def turn_buttons(encounter: Encounter, turn_id: int, card: TurnCard | None) -> list[Button]:
    act, next = act_and_next(encounter.number, turn_id, encounter.next_passes)
    if encounter.expedition.exploring:
        return [act, next, rooms_button()] if encounter.opened_rooms else [act, next]
    if not (card and card.attacking_side):
        return [act, next]
    member = encounter.actors[card.attacking_side]
    id = custom_id("all", encounter.number, turn_id, member.id, key_of(member.side))
    return [act, all_attack(id), next]


def act_and_next(encounter: int, turn_id: int, passes: Passage) -> tuple[Button, Button]:
    act = Button("Act", custom_id("act", encounter), style="success")
    return act, next_button(custom_id("next", encounter, turn_id), passes)


def next_button(id: str, passes: Passage) -> Button:
    return Button(_NEXT[passes], id, style="primary")


def all_attack(id: str) -> Button:
    return Button("All attack", id, style="danger")


def menu_of_first(hint: str, id: str, choices: Sequence[Choice]) -> Menu:
    """A menu that has no further pages. It says so if it has no room for all of its choices."""
    part = f" (the first {MENU} of {len(choices)})" if len(choices) > MENU else ""
    return Menu(hint + part, id, choices[:MENU])


def undo_button(seq: int) -> Button:
    return Button("Undo", custom_id("undo", seq), "↩️")


def redo_button(seq: int) -> Button:
    return Button("Redo", custom_id("redo", seq), "↪️")


def event_controls(
    viewer: Viewer, record: Record, outcomes: list[Outcome], seen: list[ev.Event]
) -> Iterator[Button | Menu]:
    """What the events that a viewer has seen call for, such as Reroll, or Smother for a fire."""
    kinds = set(map(type, seen))
    can_reroll = has_rolls(viewer, outcomes) or _has_only_unseen_rolls(viewer, record)
    if can_reroll and not record.is_between_encounters:
        yield Button("Reroll", custom_id("reroll", record.post, record.seq), DIE)
    if kinds & _WITH_UNDO or _monsters_attack(seen):
        yield undo_button(record.seq)
    if kinds & {ev.Rested, ev.Levelled} and any(
        isinstance(e, ev.Rested | ev.Levelled) and e.memorise for e in seen
    ):
        yield memorise_button()
    if ev.Attacked in kinds:
        yield from _reactions(record, seen)
    yield from _monster_buttons(record.post, seen)
    for room in (event for event in seen if isinstance(event, ev.RoomOpened)):
        yield from held_buttons(room.post, bool(room.treasure), range(len(room.traps)), room.room)
    if ev.Ignited in kinds:
        lit = [event.who.id for event in seen if isinstance(event, ev.Ignited)]
        yield from fire_buttons(record.encounter, lit[0] if len(lit) == 1 else 0, record.post)
    if kinds & CREATION_EVENTS:
        yield from creation_controls(record, seen)
    if kinds & TREASURE_EVENTS:
        yield from treasure_buttons(record.encounter, seen)
    if ev.Offered in kinds:
        yield from _offers(viewer, record)


def _has_only_unseen_rolls(viewer: Viewer, record: Record) -> bool:
    """Whether the channel's post has no Reroll, so that this viewer's part of it needs one."""
    outcomes = record.own_outcomes() if viewer != PUBLIC else []
    return has_rolls(viewer, outcomes) and not has_rolls(PUBLIC, outcomes)


def _reactions(record: Record, seen: Sequence[ev.Event]) -> Iterator[Button]:
    """Where several were attacked, each button names whose it is."""
    reactions = open_reactions(record, seen)[:_MOST_REACTIONS]
    several = len({event.target.id for event in seen if isinstance(event, ev.Attacked)}) > 1
    for who, name in reactions:
        id = custom_id("react", record.post, who.id, key_of(name))
        yield Button(f"{name}: {who.name}" if several else name, id)


def _monsters_attack(events: Sequence[ev.Event]) -> bool:
    return any(isinstance(event, ev.Attacked) and event.who.monster for event in events)


def _monster_buttons(post: int, events: Sequence[ev.Event]) -> Iterator[Button]:
    """The referee's buttons for the wandering and the hidden monsters among these events."""
    if lurkers(events):
        yield Button("Reveal", custom_id("reveal", post, 0))
    elif {ev.RoomOpened, ev.Joined} <= set(map(type, events)):
        yield Button("Roll initiative", custom_id("reveal", post, 1))
    for event in events:
        if isinstance(event, ev.Wandered) and event.in_bestiary:
            yield Button("Bring them in, hidden", custom_id("wanderers", post))
        elif isinstance(event, ev.Lurking):
            yield Button("Reveal and roll initiative", custom_id("reveal", post, 1))


def _offer_menus(post: int, offers: list[Choice]) -> Iterator[Button | Menu]:
    """Menus of the offers, or if they would not fit, one menu and a button that lists them all."""
    yield offer_menu(post, offers)
    if len(offers) > _MOST_OFFER_MENUS * MENU:
        yield Button(f"All {len(offers)} choices…", custom_id("decide", post))
        return
    for start in range(MENU, len(offers), MENU):
        rest = offers[start : start + MENU]
        yield Menu(f"From {rest[0].label}…", custom_id("offers", post, "", start), rest)


def offer_menu(post: int, offers: Sequence[Choice]) -> Menu:
    return Menu("For the referee…", custom_id("offers", post), offers[:MENU])


def _offers(viewer: Viewer, record: Record) -> Sequence[Button | Menu]:
    distinct: dict[object, Choice] = {}
    for key, offer in offers_of(record):
        if visible_events(viewer, [offer]):
            # What is offered for a whole side is one button, however many of it brought that about.
            same = (offer.caption, offer.steps) if offer.group else key
            distinct.setdefault(same, Choice(key, offer.caption))
    offers = list(distinct.values())
    if len(offers) > _MOST_OFFER_BUTTONS:
        return list(_offer_menus(record.post, offers))
    return [Button(each.label, custom_id("offer", record.post, each.value)) for each in offers]
