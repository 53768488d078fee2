"""The table as it stands, in lines, from one viewer's side."""

from collections.abc import Iterable

from msgspec import Struct

from bot.engine.books.rulebook import Book
from bot.engine.parsing.sheets import armour_text
from bot.engine.refusal import counted
from bot.engine.rules.conditions import bearing_of
from bot.engine.rules.effects import in_play
from bot.engine.rules.turn_order import current_slot, members
from bot.engine.stored.events import Bearing, who
from bot.engine.stored.state import Actor, Applied, Slot, Table
from bot.engine.viewer import Viewer
from bot.render.phrases import bar, dotted, labelled, run_together, wounds
from bot.render.text import pages, safe

_LONGEST_LINE = 800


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
        table = self.table
        timer = table.timer and (f"moves on <t:{due}:R>" if due else "timer paused")
        title = dotted(f"⚔️ **{safe(table.name) or 'Encounter'}**", self._book_title())
        return [title, dotted(f"**Round {table.round}**", self._turn(), timer)]

    def _turn(self) -> str:
        slot = current_slot(self.table)
        acting = list(filter(self.viewer.sees, members(self.table, slot))) if slot else []
        if not (slot and acting):
            return ""
        return f"turn: **{safe(slot.side)}**" if slot.side else f"**{safe(acting[0].name)}**'s turn"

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
        conditions = (
            labelled(b) + ("" if brief else self._time_left(b)) for b in self.bearings(actor)
        )
        return dotted(
            wounds(self.viewer.wounds(actor)),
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
        """`merged` puts monsters that are alike on one line; `brief` drops bars and times."""
        slot, lines = current_slot(self.table) or Slot(0), []
        groups = self.groups()
        if merged:
            groups.sort(key=lambda group: not any(actor.character for actor in group[1]))
        for side, actors in groups:
            mark = "▶️ " if side and slot.side == side else ""
            lines += ["", f"{mark}__{safe(side[0].upper() + side[1:])}__"] if side else [""]
            lines += self._rows(actors, slot.actor, merged, brief)
        return lines or ["", "Nobody is here yet: `/join`, or `/actor add`."]

    def _rows(self, actors: list[Actor], acting: int, merged: bool, brief: bool) -> list[str]:
        # Characters and whoever is acting come first, so that cutting a long list spares them.
        own_lines = []
        alike: dict[str, list[Actor]] = {}
        for actor in actors:
            state = self.state(actor, brief)
            if merged and not actor.character and actor.id != acting:
                alike.setdefault(state, []).append(actor)
            else:
                lead = "▶️ " * (actor.id == acting) + ("" if brief else _health_bar(actor))
                own_lines.append(dotted(f"{lead}**{safe(actor.name)}**", state))
        shared = []
        for state, group in alike.items():
            runs = run_together(actor.name for actor in group)
            shared += [dotted(f"**{names}**", state) for names in pages([runs], _LONGEST_LINE)]
        return own_lines + shared


def _health_bar(actor: Actor) -> str:
    if actor.hp is None or not actor.character:
        return ""
    return f"`{bar(actor.hp / (actor.max_hp or 1))}` "
