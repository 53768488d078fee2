"""An actor's panel, and the menu of a deed's targets, each as one private message."""

from collections.abc import Iterator, Sequence

from msgspec.structs import astuple, replace

from bot.engine.model.events import Reason
from bot.engine.refusal import counted, listed
from bot.engine.views.encounter import ActorCard, ActorView
from bot.engine.views.panels import (
    AreaChoice,
    Foe,
    Page,
    Panel,
    PanelId,
    PanelOption,
    TargetPanel,
    key_of,
)
from bot.render.actors.roster import state
from bot.render.controls.buttons import all_attack, next_button
from bot.render.core.phrases import dotted, run_together
from bot.render.core.post import Block, Button, Choice, Colour, Menu, Post, Row, Section, custom_id
from bot.render.core.reasons import why
from bot.render.core.text import clipped, heading, safe, subtext, unmarked
from bot.render.rooms.room_lines import rooms_button
from bot.render.time.buttons import WAYS_OUT

# The characters that each part may take. Together they leave room for a notice in one message.
_STATE, _SHEET, _RULED_OUT, _WEAPON, _FOE, _NOTICE = 300, 1100, 450, 250, 240, 350


def _id(verb: str, place: PanelId, *more: object) -> str:
    return custom_id(verb, *astuple(place), *more)


def panel_post(panel: Panel) -> Post:
    actor = panel.card.actor
    blocks: list[Block] = [heading(safe(actor.name))]
    common = _common_to(panel.foes)
    texts = (
        (dotted(state(actor), *map(safe, panel.card.counters)), _STATE),
        (_sheet(panel.card), _SHEET),
        (_ruled_out(panel.ruled_out), _RULED_OUT),
        (f"⚔️ {safe(panel.weapon.text)}" if panel.foes else "No foe is in sight.", _WEAPON),
        ("".join(subtext(*why(common))[:1]), _FOE),
    )
    blocks += [clipped(text, most) for text, most in texts if text]
    blocks += [_foe(panel.place, foe, common) for foe in panel.foes]
    if panel.can_move:
        blocks.append(_moves(panel.place, *panel.can_move, panel.closes_on))
    if tasks := [Button(task.name, _id("task", panel.place, task.key)) for task in panel.tasks]:
        blocks.append(Row(tasks))
    going_on = []
    for verb, hint, entries, page in _lists(panel):
        if page.items:
            blocks.append(Menu(_hint(hint, page), _id(verb, panel.place), page.items))
        if page.is_partial:
            going_on.append(entries)
    buttons = list(_buttons(panel, going_on))
    return Post([*blocks, Row(buttons)] if buttons else blocks, colour=Colour.PLAY)


def with_notice(post: Post, notice: str) -> Post:
    """A panel, under the reason why the last tap on it did nothing."""
    lines = [clipped(f"⚠️ {safe(notice)}", _NOTICE), *post.lines]
    return replace(post, lines=lines, colour=Colour.REFUSED)


def _sheet(card: ActorCard) -> str:
    """What it carries. For a monster, also its numbers and attacks, and its abilities."""
    gear = [line for each in card.gear for line in subtext(clipped(safe(each), _SHEET // 2))]
    if card.actor.character:
        return "\n".join(gear)
    facts = clipped(dotted(*map(safe, card.facts)), _SHEET // 2)
    return "\n".join([*subtext(facts), *(f"- {safe(each)}" for each in card.abilities), *gear])


def _ruled_out(options: list[PanelOption]) -> str:
    names: dict[str, list[str]] = {}
    for option in options:
        names.setdefault(option.obstacle, []).append(safe(option.name))
    return "\n".join(f"🚫 {listed(each, most=4)}: {safe(why)}" for why, each in names.items())


def _common_to(foes: Sequence[Foe]) -> list[Reason]:
    """What applies whichever of several foes is attacked, and so is said once above them."""
    open_to = [foe for foe in foes if not foe.forbidden]
    first = open_to[0].reasons if len(open_to) > 1 else ()
    return [reason for reason in first if all(reason in foe.reasons for foe in open_to)]


def _own_to(foe: Foe, common: list[Reason]) -> list[Reason]:
    """What applies to this foe besides. Its own edge brings in the others, which may cancel it."""
    edges = [reason for reason in foe.reasons if reason.does in ("advantage", "disadvantage")]
    again = edges if any(reason not in common for reason in edges) else []
    return [reason for reason in foe.reasons if reason not in common or reason in again]


def _foe(place: PanelId, foe: Foe, common: list[Reason]) -> Section:
    head = dotted(f"**{safe(foe.actor.name)}**", foe.away, state(foe.actor, brief=True))
    own = why(_own_to(foe, common))
    applies = f"🚫 {safe(foe.obstacle)}" if foe.obstacle else dotted(foe.how, *own)
    text = clipped(head, _FOE // 2) + (f"\n-# {applies}" if applies else "")
    id = _id("foe", place, foe.actor.id)
    return Section(clipped(text, _FOE), Button(foe.actor.name, id, None, "danger", foe.forbidden))


def _moves(place: PanelId, can_close: bool, can_fall_back: bool, closes_on: int) -> Row:
    """A full panel has no room for a third button, so one that strikes too replaces Close in."""
    close = Button("Close in", _id("move", place, 0), disabled=not can_close)
    if closes_on:
        close = Button("Close and strike", _id("foe", place, closes_on, 1), style="danger")
    return Row([close, Button("Fall back", _id("move", place, 1), disabled=not can_fall_back)])


def _actor_choice(actor: ActorView) -> Choice:
    return Choice(str(actor.id), actor.name, unmarked(state(actor, brief=True)))


def _weapon_choice(weapon: PanelOption) -> Choice:
    return Choice(str(weapon.key), weapon.name, weapon.text)


def _deed_choice(deed: PanelOption) -> Choice:
    return Choice(f"{'aim' if deed.aimed else 'do'} {deed.key}", deed.name, deed.text)


def _hint(text: str, page: Page[Choice]) -> str:
    """What a closed menu reads. One that goes on says which part of its list it holds."""
    part = f" ({page.start + 1}–{page.stop} of {page.total})"
    return text + part * page.is_partial


def _lists(panel: Panel) -> Iterator[tuple[str, str, str, Page[Choice]]]:
    """For each menu: its verb, its hint, the word for its entries, and those."""
    yield "foe", "Attack another…", "foes", panel.more_foes.shown_as(_actor_choice)
    if panel.weapons.items != [panel.weapon]:
        yield "weapon", "Change weapon…", "weapons", panel.weapons.shown_as(_weapon_choice)
    yield "spell", "Cast a spell…", "spells", panel.spells.shown_as(_deed_choice)
    hint = "Cast, use or do…" if any(deed.is_spell for deed in panel.deeds.items) else "Use or do…"
    yield "deed", hint, "abilities", panel.deeds.shown_as(_deed_choice)
    yield "actor", "Act for another…", "actors", panel.actors.shown_as(_actor_choice)


def _buttons(panel: Panel, going_on: list[str]) -> Iterator[Button]:
    """`going_on` names the lists that have further pages."""
    place = panel.place
    if panel.side_can_attack:
        yield all_attack(_id("side", place, key_of(panel.card.actor.side)))
    if panel.can_end_turn:
        yield next_button(_id("done", place), panel.next_passes)
    if panel.way_out:
        verb = "flee" if panel.way_out == "flee" else "explore"
        yield Button(WAYS_OUT[panel.way_out], _id(verb, place))
    if panel.offers_rooms:
        yield rooms_button()
    if panel.undo:
        yield Button("Undo", _id("revert", place, panel.undo), "↩️")
    if going_on:
        yield Button(f"More {listed(going_on)}…", _id("panel", replace(place, page=place.page + 1)))


def targets_post(panel: TargetPanel) -> Post:
    place, deed = panel.place, panel.deed
    targets = panel.targets.shown_as(_actor_choice)
    groups = [Choice(g.key, f"All {g.name}", f"{len(g.ids)} of them") for g in panel.groups]
    hint = "On whom?" if panel.most == 1 else "On whom? Pick one or several"
    hint = "Or pick the targets yourself…" if panel.areas else hint
    areas = [_area(place, deed, each) for each in panel.areas]
    buttons = [Button("Back", _id("panel", replace(place, page=0)))]
    if targets.is_partial:
        onward = replace(place, page=place.page + 1)
        buttons.append(Button("More targets…", _id("deed", onward, deed.key)))
    lines = [heading(safe(deed.name)), clipped(safe(deed.text), _SHEET)]
    menu = Menu(
        _hint(hint, targets), _id("aim", place, deed.key), groups + targets.items, panel.most
    )
    return Post([*filter(None, lines), *areas, menu, Row(buttons)], colour=Colour.PLAY)


def _area(place: PanelId, deed: PanelOption, area: AreaChoice) -> Section:
    """Whom it would catch, beside the button that does it."""
    text = clipped(f"Catches **{run_together(area.meant)}**", _FOE)
    if area.bystanders:
        others = counted(len(area.bystanders), area.bystander_word)
        text += clipped(f"\n⚠️ And {others}: {run_together(area.bystanders)}", _FOE)
    label, id = "Cast" if deed.is_spell else "Use", _id("aim", place, deed.key, area.key)
    return Section(text, Button(label, id, None, "danger" if area.bystanders else "primary"))
