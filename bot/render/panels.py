"""An actor's panel, and the menu of a deed's targets, each as one private message."""

from collections.abc import Iterator

from msgspec.structs import astuple, replace

from bot.engine.refusal import listed
from bot.engine.views.encounter import ActorCard, ActorView
from bot.engine.views.panels import FOE_BUTTONS, Foe, Panel, PanelOption, Place, TargetPanel
from bot.render.buttons import all_attack, next_button
from bot.render.phrases import dotted
from bot.render.post import Block, Button, Choice, Colour, Menu, Post, Row, Section, custom_id
from bot.render.reasons import why
from bot.render.roster import state
from bot.render.text import clipped, heading, safe, subtext, unmarked

# The characters that each part may take. Together they leave room for a notice in one message.
_STATE, _SHEET, _RULED_OUT, _WEAPON, _FOE, _NOTICE = 300, 1100, 450, 250, 240, 350


def _id(verb: str, place: Place, *more: object) -> str:
    return custom_id(verb, *astuple(place), *more)


def panel_post(panel: Panel) -> Post:
    actor = panel.card.actor
    blocks: list[Block] = [heading(safe(actor.name))]
    texts = (
        (dotted(state(actor), *map(safe, panel.card.counters)), _STATE),
        ("" if actor.character else _sheet(panel.card), _SHEET),
        (_ruled_out(panel.ruled_out), _RULED_OUT),
        (f"⚔️ {safe(panel.weapon.text)}" if panel.foes else "No foe is in sight.", _WEAPON),
    )
    blocks += [clipped(text, most) for text, most in texts if text]
    blocks += [_foe(panel.place, foe) for foe in panel.foes[:FOE_BUTTONS]]
    blocks += [menu for menu in _menus(panel) if menu.choices]
    buttons = list(_buttons(panel))
    return Post([*blocks, Row(buttons)] if buttons else blocks, colour=Colour.PLAY)


def with_notice(post: Post, notice: str) -> Post:
    """A panel, under the reason why the last tap on it did nothing."""
    lines = [clipped(f"⚠️ {safe(notice)}", _NOTICE), *post.lines]
    return replace(post, lines=lines, colour=Colour.REFUSED)


def _sheet(card: ActorCard) -> str:
    """A monster's numbers and attacks, and beneath them its abilities."""
    facts = clipped(dotted(*map(safe, card.facts)), _SHEET // 2)
    return "\n".join([*subtext(facts), *(f"- {safe(each)}" for each in card.abilities)])


def _ruled_out(options: list[PanelOption]) -> str:
    names: dict[str, list[str]] = {}
    for option in options:
        names.setdefault(option.obstacle, []).append(safe(option.name))
    return "\n".join(f"🚫 {listed(each, most=4)}: {safe(why)}" for why, each in names.items())


def _foe(place: Place, foe: Foe) -> Section:
    head = dotted(f"**{safe(foe.actor.name)}**", state(foe.actor, brief=True))
    applies = f"🚫 {safe(foe.obstacle)}" if foe.obstacle else dotted(*why(foe.reasons))
    text = clipped(head, _FOE // 2) + (f"\n-# {applies}" if applies else "")
    id = _id("foe", place, foe.actor.id)
    return Section(clipped(text, _FOE), Button(foe.actor.name, id, None, "danger", foe.forbidden))


def _actor_choice(actor: ActorView, *more: str) -> Choice:
    return Choice(str(actor.id), actor.name, unmarked(dotted(state(actor, brief=True), *more)))


def _deed_choice(deed: PanelOption) -> Choice:
    return Choice(f"{'aim' if deed.aimed else 'do'} {deed.key}", deed.name, deed.text)


def _menus(panel: Panel) -> Iterator[Menu]:
    place = panel.place
    more = (foe for foe in panel.foes[FOE_BUTTONS:] if not foe.forbidden)
    foes = [_actor_choice(foe.actor, *why(foe.reasons)) for foe in more]
    yield Menu("Attack another…", _id("foe", place), foes)
    if panel.weapons != [panel.weapon]:
        weapons = [Choice(str(o.key), o.name, o.text) for o in panel.weapons]
        yield Menu("Change weapon…", _id("weapon", place), weapons)
    yield Menu("Cast a spell…", _id("spell", place), list(map(_deed_choice, panel.spells)))
    hint = "Cast, use or do…" if any(deed.is_spell for deed in panel.deeds) else "Use or do…"
    yield Menu(hint, _id("deed", place), list(map(_deed_choice, panel.deeds)))
    yield Menu("Act for another…", _id("actor", place), list(map(_actor_choice, panel.actors)))


def _buttons(panel: Panel) -> Iterator[Button]:
    place = panel.place
    if panel.side_can_attack:
        yield all_attack(_id("side", place))
    if panel.can_end_turn:
        yield next_button(_id("done", place), panel.goes_by_turns)
    if panel.undo:
        yield Button("Undo", _id("revert", place, panel.undo), "↩️")
    if panel.has_more:
        yield Button("More…", _id("panel", replace(place, page=place.page + 1)))


def targets_post(panel: TargetPanel) -> Post:
    place, deed = panel.place, panel.deed
    choices = [Choice(name, f"All {name}", f"{count} of them") for name, count in panel.groups]
    choices += map(_actor_choice, panel.targets)
    hint = "On whom?" if panel.most == 1 else "On whom? Pick one or several"
    buttons = [Button("Back", _id("panel", replace(place, page=0)))]
    if panel.has_more:
        buttons.append(Button("More…", _id("deed", replace(place, page=place.page + 1), deed.key)))
    lines = [heading(safe(deed.name)), clipped(safe(deed.text), _SHEET)]
    menu = Menu(hint, _id("aim", place, deed.key), choices, panel.most)
    return Post([*filter(None, lines), menu, Row(buttons)], colour=Colour.PLAY)
