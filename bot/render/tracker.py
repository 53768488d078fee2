"""The pinned message: as much of the table as one message holds, and the usual buttons."""

from bot.engine.rules.conditions import ended_by
from bot.engine.rules.effects import in_play, rule_of
from bot.render.post import Button, Colour, Menu, Post, custom_id
from bot.render.scene import Scene
from bot.render.stories import fire_buttons, next_button, undo_button
from bot.render.text import length, pages, safe

_ONE_LINE_EACH = 24  # past this many actors, those that are alike share a line


def tracker(scene: Scene, due: int, undo: int, room: int) -> Post:
    """`room` is the characters that one message holds."""
    table = scene.table
    if not table.open:
        return Post([f"🏁 **{safe(table.name) or 'The encounter'}** ended in round {table.round}"])
    crowded = len(scene.viewer.actors(table)) > _ONE_LINE_EACH
    # From the fullest to the shortest, as (merged, brief). Merging loses an individual order.
    forms = [(crowded, False), (True, True)]
    if table.mode == "individual":
        forms = [(False, False), (False, True), (True, True)]
    for merged, brief in forms:
        lines = scene.heading(due) + scene.roster(merged, brief)
        if length("\n".join(lines)) <= room:
            break
    return Post(_fitted(lines, room), _controls(scene, undo), Colour.FIRE)


def _fitted(lines: list[str], room: int) -> list[str]:
    if length("\n".join(lines)) <= room:
        return lines
    more = "… and more. **Status** shows everyone."
    return [pages(lines, room - length(more) - 1)[0], more]


def _controls(scene: Scene, undo: int) -> tuple[Button | Menu, ...]:
    book, table = scene.book, scene.table
    actors = [actor for actor in scene.viewer.actors(table) if in_play(book, actor)]
    controls: list[Button | Menu] = [next_button(table.number, table.passes, table.mode != "off")]
    if any(actor.fire for actor in actors):
        controls.append(fire_buttons(table.number, 0)[0])
    if any(ended_by(book, actor, "stood") for actor in actors):
        controls.append(Button("Stand", custom_id("stand", table.number)))
    controls += [undo_button(undo), Button("Status", custom_id("status"))]
    givable = [book.fire.label, *(rule.label for rule in book.own_first() if not rule.referee_only)]
    borne = [book.fire.label] * any(actor.fire for actor in actors)
    borne += sorted({rule_of(book, entry).label for actor in actors for entry in actor.conditions})
    for verb, labels in (("give", givable if actors else []), ("end", borne)):
        if labels:
            choices = tuple((label, label) for label in labels[:25])
            controls.append(
                Menu(f"{verb.title()} a condition…", custom_id(verb, table.number), choices)
            )
    return tuple(controls)
