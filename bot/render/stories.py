"""A record as a post: its lines, its buttons and whom it pings, for one viewer."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.stored import events as ev
from bot.engine.stored.record import Record, Step
from bot.engine.table.offers import offers_of
from bot.engine.table.rerolls import is_roll
from bot.engine.viewer import Viewer
from bot.render import actor_lines, roll_lines, table_lines
from bot.render.post import DIE, Button, Colour, Menu, Post, custom_id
from bot.render.text import safe, struck

_UNDONE_SHOWN = 12
_MOST_BUTTONS = 5
_MOST_PINGS = 40

_LINES: dict[type, Callable[[Any], list[str]]] = {
    ev.Opened: table_lines.opened,
    ev.Closed: table_lines.closed,
    ev.Timed: table_lines.timed,
    ev.RoundEnded: table_lines.round_ended,
    ev.RoundBegan: table_lines.round_began,
    ev.Ordered: table_lines.ordered,
    ev.TurnBegan: table_lines.turn_began,
    ev.Pasted: actor_lines.pasted,
    ev.Edited: actor_lines.edited,
    ev.Remark: actor_lines.remark,
    ev.Harmed: actor_lines.harmed,
    ev.Healed: actor_lines.healed,
    ev.Gained: actor_lines.gained,
    ev.Lost: actor_lines.lost,
    ev.Ignited: actor_lines.ignited,
    ev.Burned: actor_lines.burned,
    ev.Smothered: actor_lines.smothered,
    ev.Doused: actor_lines.doused,
    ev.Endured: actor_lines.endured,
    ev.Diced: roll_lines.diced,
    ev.Attacked: roll_lines.attacked,
    ev.Tested: roll_lines.tested,
    ev.Acted: roll_lines.acted,
    ev.Prevented: roll_lines.prevented,
    ev.Offered: lambda event: [],
    ev.Remembered: lambda event: [],
}


class Teller(Struct, frozen=True):
    viewer: Viewer
    users: Mapping[int, int | None]  # by seat
    nicks: Mapping[int, str] = {}  # by seat

    def mention(self, seat: int) -> str:
        """A name where one is known, because a mention inside an embed may show as a number."""
        user = self.users.get(seat)
        return safe(self.nicks.get(seat, "")) or (f"<@{user}>" if user else f"seat {seat}")

    def signed(self, post: Post, record: Record) -> Post:
        """For a player's post that Discord does not head with "used /command"."""
        if record.referee or not record.seat or record.kind != "action":
            return post
        return replace(post, lines=[*post.lines, f"*By {self.mention(record.seat)}*"])

    def lines(self, seen: Iterable[Any]) -> list[str]:
        lines: list[str] = []
        for kind, run in groupby(seen, type):
            if kind is ev.Joined:
                lines += actor_lines.joined(run)
            elif kind is ev.Seated:
                lines += [table_lines.seated(event, self.mention(event.seat)) for event in run]
            else:
                for event in run:
                    lines += _LINES[kind](event)
        return lines

    def story(self, record: Record, steps: Iterable[Step]) -> tuple[list[str], list[ev.Event]]:
        """The lines for these steps, and the events that this viewer saw in them."""
        lines: list[str] = []
        seen: list[ev.Event] = []
        for step in steps:
            witnessed = self.viewer.witness(step.events)
            seen += witnessed
            lines += self.lines(witnessed)
            for earlier in reversed(step.earlier):
                if was := " · ".join(self.lines(self.viewer.witness(earlier.events))[:2]):
                    lines.append(f"↪️ Rerolled by {self.mention(earlier.seat)}. Was: {struck(was)}")
        if record.kind in ("undo", "redo") and lines:
            lines = _moved(record, lines)
        return lines, seen

    def post(
        self, record: Record, steps: list[Step] | None = None, undone: bool = False
    ) -> Post | None:
        """None where this viewer sees nothing of it. By default, the whole post."""
        steps = record.steps if steps is None else steps
        lines, seen = self.story(record, steps)
        if not lines:
            return None
        if undone:
            return Post(["↩️ **Undone**", *map(struck, lines)])
        if record.kind == "undo":
            redo = Button("Redo", custom_id("redo", record.seq), "↪️")
            return Post(lines, (redo,) if record.referee else ())
        kinds = set(map(type, seen))
        fiery = not kinds.isdisjoint((ev.Burned, ev.Ignited, ev.Smothered, ev.Endured))
        if record.kind == "redo":
            return Post(lines, colour=Colour.PLAY)
        controls = self._controls(record, steps, seen, kinds)
        pings = self._pings(seen) if ev.TurnBegan in kinds and record.kind == "action" else ()
        return Post(lines, controls, Colour.FIRE if fiery else Colour.PLAY, pings)

    def _pings(self, seen: list[ev.Event]) -> tuple[int, ...]:
        began = (e for e in seen if isinstance(e, ev.TurnBegan) and not e.in_passing)
        users = (self.users.get(turn.seat) for event in began for turn in event.turns)
        return tuple(dict.fromkeys(filter(None, users)))[:_MOST_PINGS]

    def _controls(
        self, record: Record, steps: list[Step], seen: list[ev.Event], kinds: set[type]
    ) -> tuple[Button | Menu, ...]:
        controls: list[Button | Menu] = []
        if ev.TurnBegan in kinds or ev.RoundBegan in kinds:
            controls.append(next_button(record.encounter, record.passes, ev.TurnBegan in kinds))
        if any(is_roll(step, self.viewer) for step in steps):
            controls.append(Button("Reroll", custom_id("reroll", record.post, record.seq), DIE))
        if ev.RoundBegan in kinds:
            controls.append(undo_button(record.seq))
        if ev.Ignited in kinds:
            lit = [event.who.id for event in seen if isinstance(event, ev.Ignited)]
            controls += fire_buttons(record.encounter, lit[0] if len(lit) == 1 else 0)
        if ev.Offered in kinds:
            controls += self._offers(record)
        return tuple(controls)

    def _offers(self, record: Record) -> list[Button] | list[Menu]:
        offers = [
            (key, f"{offer.label} {offer.who.name}")
            for key, offer in offers_of(record)
            if self.viewer.witness([offer])
        ]
        if len(offers) <= _MOST_BUTTONS:
            return [Button(label, custom_id("offer", record.post, key)) for key, label in offers]
        return [Menu("For the referee…", custom_id("offers", record.post), tuple(offers[:25]))]


def _moved(record: Record, lines: list[str]) -> list[str]:
    more = [f"… and {len(lines) - _UNDONE_SHOWN} more lines"] if len(lines) > _UNDONE_SHOWN else []
    if record.kind == "undo":
        return ["↩️ **Taken back**", *map(struck, lines[:_UNDONE_SHOWN]), *more]
    return ["↪️ **Brought back**", *lines[:_UNDONE_SHOWN], *more]


def next_button(encounter: int, passes: int, turns: bool) -> Button:
    label = "Next turn" if turns else "Next round"
    return Button(label, custom_id("next", encounter, passes), style="primary")


def undo_button(seq: int) -> Button:
    return Button("Undo", custom_id("undo", seq), "↩️")


def fire_buttons(encounter: int, actor: int) -> list[Button]:
    """With no actor, each asks whose fire is meant."""
    verbs = {"smother": "Smother", "douse": "Douse", "burn": "Burn now"}
    return [Button(label, custom_id(verb, encounter, actor)) for verb, label in verbs.items()]
