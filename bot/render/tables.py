"""The table as it stands: the pinned tracker, a viewer's status, and one actor in full."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct

from bot.engine.conditions import bearing_of, ended_by
from bot.engine.effects import in_play, rule_of
from bot.engine.events import Bearing, Health, who
from bot.engine.refusal import counted, listed
from bot.engine.roster import stem
from bot.engine.rulebook import Book
from bot.engine.sheets import armour_text, sheet_facts
from bot.engine.state import Actor, Applied, Saved, Slot, Table
from bot.engine.turn_order import current_slot, members
from bot.engine.viewer import Viewer
from bot.render.phrases import bar, dotted, ending, fuel, labelled, particulars, wounds
from bot.render.post import Button, Colour, Menu, Post, custom_id
from bot.render.stories import fire_buttons, next_button, undo_button
from bot.render.text import length, safe

_ONE_LINE_EACH = 24  # past this many actors, those that are alike share a line


class Scene(Struct, frozen=True):
    book: Book
    table: Table
    viewer: Viewer

    def bearings(self, actor: Actor) -> list[Bearing]:
        entries: Iterable[Applied] = actor.conditions
        if not in_play(self.book, actor):
            entries = (entry for entry in entries if entry.name in self.book.out_of_play)
        bearings = (bearing_of(self.book, self.table, entry) for entry in entries)
        return [self.viewer.bearing(bearing, who(actor)) for bearing in bearings]

    def heading(self, due: int = 0) -> list[str]:
        table, slot = self.table, current_slot(self.table)
        acting = (
            [actor for actor in members(table, slot) if self.viewer.sees(actor)] if slot else []
        )
        turn = ""
        if slot and acting:
            turn = (
                f"turn: **{safe(slot.side)}**"
                if slot.side
                else f"**{safe(acting[0].name)}**'s turn"
            )
        timer = table.timer and (f"moves on <t:{due}:R>" if due else "timer paused")
        title = dotted(f"⚔️ **{safe(table.name) or 'Encounter'}**", self._book_title())
        return [title, dotted(f"**Round {table.round}**", turn, timer)]

    def _book_title(self) -> str:
        return safe(self.book.name) if self.table.house else self.book.system.title

    def groups(self) -> list[tuple[str, list[Actor]]]:
        """Those the viewer sees under headings, in the order in which they act."""
        table = self.table
        if table.mode == "individual":
            groups = [("", [table.actors[slot.actor] for slot in table.order])]
        else:
            seen = sorted(self.viewer.actors(table), key=lambda actor: not actor.character)
            sides = [slot.side for slot in table.order] or dict.fromkeys(a.side for a in seen)
            groups = [(side, members(table, Slot(0, side=side))) for side in sides]
        groups = [(side, list(filter(self.viewer.sees, actors))) for side, actors in groups]
        return [(side, actors) for side, actors in groups if actors]

    def state(self, actor: Actor, brief: bool = False) -> str:
        health = self.viewer.wounds(actor)
        shown = wounds(health)
        if isinstance(health, Health) and actor.character and not brief:
            shown = f"`{bar(health.hp / max(health.max_hp, 1), 8)}` {shown}"
        conditions = (
            labelled(b) + ("" if brief else self._time_left(b)) for b in self.bearings(actor)
        )
        return dotted(
            shown,
            self.viewer.referee and armour_text(self.book, actor.sheet.ac),
            actor.fire and f"🔥 d{actor.fire.die}",
            ", ".join(dict.fromkeys(conditions)),
            actor.away and "away",
            actor.hidden and "hidden",
            actor.id in self.table.done and "done",
        )

    def _time_left(self, bearing: Bearing) -> str:
        left = [
            bearing.ends and counted(max(1, bearing.ends - self.table.round + 1), "round"),
            bearing.until and f"to {bearing.until[0]} of {safe(bearing.until[1].name)}'s turn",
            bearing.save and "save ends",
            bearing.sustainer and "sustained",
            bearing.suspended and "suspended",
        ]
        return f" ({', '.join(str(each) for each in left if each)})" if any(left) else ""

    def roster(self, merged: bool = False, brief: bool = False) -> list[str]:
        slot, lines = current_slot(self.table), []
        for side, actors in self.groups():
            mark = "▶️ " if slot and side and slot.side == side else ""
            lines += ["", f"{mark}__{safe(side[0].upper() + side[1:])}__"] if side else [""]
            rows: dict[tuple[int, str], list[Actor]] = {}
            for actor in actors:
                apart = not merged or actor.character or (slot and slot.actor == actor.id)
                rows.setdefault((actor.id if apart else 0, self.state(actor, brief)), []).append(
                    actor
                )
            # If the tracker has to be cut, characters and whoever is acting must not be.
            for (id, state), alike in sorted(
                rows.items(), key=lambda row: merged and not row[0][0]
            ):
                mark = "▶️ " if slot and id and slot.actor == id else ""
                lines.append(f"{mark}**{_run_together(alike)}** {state}".rstrip())
        return lines or ["", "Nobody is here yet: `/join`, or `/actor add`."]


def _run_together(actors: list[Actor]) -> str:
    """Goblin 1–3, 7, Orc."""
    parts = []
    for kind, kin in groupby(sorted(actors, key=_kind_and_number), key=lambda a: stem(a.name)):
        numbers = [_kind_and_number(actor)[1] for actor in kin]
        if len(actors) == 1 or -1 in numbers:
            parts += [safe(actor.name) for actor in actors if stem(actor.name) == kind]
            continue
        runs = [
            [n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])
        ]
        spans = (f"{run[0]}–{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs)
        parts.append(f"{safe(kind)} {', '.join(spans)}")
    return ", ".join(parts)


def _kind_and_number(actor: Actor) -> tuple[str, int]:
    kind = stem(actor.name)
    return kind, int(actor.name.removeprefix(kind) or -1)


def tracker(scene: Scene, due: int, undo: int, room: int) -> Post:
    """`room` is the characters that one message holds."""
    table = scene.table
    if not table.open:
        return Post([f"🏁 **{safe(table.name) or 'The encounter'}** ended in round {table.round}"])
    merged = len(scene.viewer.actors(table)) > _ONE_LINE_EACH and table.mode != "individual"
    lines = scene.heading(due) + scene.roster(merged)
    for merged, brief in (
        ((False, True), (True, True)) if table.mode == "individual" else ((True, True),)
    ):
        if length("\n".join(lines)) > room:
            lines = scene.heading(due) + scene.roster(merged, brief)
    return Post(_fitted(lines, room), _controls(scene, undo), Colour.FIRE)


def _fitted(lines: list[str], room: int) -> list[str]:
    more = "… and more. **Status** shows everyone."
    used = 0
    for index, line in enumerate(lines):
        used += length(line) + 1
        if used > room - len(more):
            return [*lines[:index], more]
    return lines


def _controls(scene: Scene, undo: int) -> tuple[Button | Menu, ...]:
    book, table = scene.book, scene.table
    actors = [actor for actor in scene.viewer.actors(table) if in_play(book, actor)]
    controls: list[Button | Menu] = [next_button(table.number, table.passes, table.mode != "off")]
    if any(actor.fire for actor in actors):
        controls.append(fire_buttons(table.number, 0)[0])
    if any(ended_by(book, actor, "stood") for actor in actors):
        controls.append(Button("Stand", custom_id("stand", table.number)))
    controls += [undo_button(undo), Button("Status", custom_id("status"))]
    rules = sorted(book.conditions.items(), key=lambda item: (item[0] in book.borrowed, item[0]))
    givable = [book.fire.label, *(rule.label for _, rule in rules if not rule.referee_only)]
    borne = [book.fire.label] * any(actor.fire for actor in actors)
    borne += sorted({rule_of(book, entry).label for actor in actors for entry in actor.conditions})
    for verb, labels in (("give", givable if actors else []), ("end", borne)):
        if labels:
            choices = tuple((label, label) for label in labels[:25])
            controls.append(
                Menu(f"{verb.title()} a condition…", custom_id(verb, table.number), choices)
            )
    return tuple(controls)


def status(scene: Scene, due: int, secrets: list[str]) -> Post:
    lately = ["", "__Lately, for your eyes only__", *secrets] if secrets else []
    return Post(scene.heading(due) + scene.roster() + lately)


def monsters_now(scene: Scene, ids: set[int]) -> Post | None:
    """The hit points of those monsters that still have any."""
    actors = (actor for actor in scene.table.actors.values() if actor.id in ids)
    standing = (actor for actor in actors if actor.hp and not actor.character)
    parts = [f"{safe(actor.name)} {wounds(scene.viewer.wounds(actor))}" for actor in standing]
    return Post([f"🔒 {listed(parts, most=40)}"]) if parts else None


def _afflictions(scene: Scene, actor: Actor) -> list[str]:
    fire, label = actor.fire, safe(scene.book.fire.label)
    burning = [dotted(f"🔥 **{label}**, d{fire.die}", fuel(fire))] if fire else []
    return burning + [
        dotted(
            f"🔸 **{labelled(bearing)}**{particulars(bearing)}{ending(bearing)}",
            bearing.implies and f"so also {', '.join(map(safe, bearing.implies))}",
        )
        for bearing in scene.bearings(actor)
    ]


def condition_list(scene: Scene, actors: Iterable[Actor]) -> Post:
    lines = []
    for actor in actors:
        if afflictions := _afflictions(scene, actor):
            lines += [f"__{safe(actor.name)}__", *afflictions]
    return Post(lines or ["No conditions."])


def saved_line(book: Book, saved: Saved) -> str:
    facts = map(safe, sheet_facts(book, saved.sheet))
    return dotted(
        f"**{safe(saved.name)}**",
        saved.monster and "monster",
        saved.hp and f"{saved.hp} HP",
        *facts,
    )


def actor_cards(scene: Scene, actors: Iterable[Actor]) -> Post:
    lines = []
    for actor in actors:
        standing = (safe(actor.side), actor.away and "away", actor.hidden and "hidden")
        lines.append(
            dotted(f"**{safe(actor.name)}**", wounds(scene.viewer.wounds(actor)), *standing)
        )
        if scene.viewer.knows(actor) and (facts := sheet_facts(scene.book, actor.sheet)):
            lines.append(dotted(*map(safe, facts)))
        lines += [*_afflictions(scene, actor), ""]
    return Post(lines)
