"""A record as a post: its lines, its buttons and whom it pings, for one viewer."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.model import events as ev
from bot.engine.model.record import Outcome, Record
from bot.engine.model.state import Encounter
from bot.engine.model.viewer import Viewer
from bot.engine.views.controls import has_rolls, offers_of
from bot.engine.views.events import visible_events
from bot.engine.views.turn import seats_waited_for, turn_card, whose_turn_it_is
from bot.render import exploring
from bot.render.post import DIE, Button, Colour, Menu, Post, custom_id
from bot.render.record_lines import record_lines
from bot.render.text import safe, struck, subtext
from bot.render.turn_card import card_lines, turn_buttons, turn_line

_MOST_BUTTONS = 5
_MOST_PINGS = 40


class RecordRenderer(Struct, frozen=True):
    """Turns records into posts, as one viewer may see them.

    A post for the channel needs the `encounter` as it stands, for Act and Next. Its turn card and
    pings come from that too, so a late or redrawn post has them only while its turn lasts.
    """

    viewer: Viewer
    users: Mapping[int, int | None]  # by seat
    nicks: Mapping[int, str] = {}  # by seat
    encounter: Encounter | None = None

    def mention(self, seat: int) -> str:
        """A name where one is known, because a mention may show as a number."""
        user = self.users.get(seat)
        return safe(self.nicks.get(seat, "")) or (f"<@{user}>" if user else "someone")

    def signed(self, post: Post, record: Record) -> Post:
        """Adds who did it, for a player's post that Discord does not head with "used /command"."""
        if record.referee or not record.seat or record.kind != "action":
            return post
        return replace(post, lines=[*post.lines, *subtext(f"By {self.mention(record.seat)}")])

    def lines(
        self, record: Record, outcomes: Iterable[Outcome]
    ) -> tuple[list[str], list[ev.Event]]:
        """The lines for these outcomes, and the events that this viewer saw in them."""
        return record_lines(self.viewer, self.mention, record, outcomes)

    def post(
        self, record: Record, outcomes: list[Outcome] | None = None, undone: bool = False
    ) -> Post | None:
        """The post for these outcomes, by default all. None if this viewer sees nothing of it."""
        outcomes = record.outcomes if outcomes is None else outcomes
        lines, seen = self.lines(record, outcomes)
        if not lines:
            return None
        if undone:
            return Post(["↩️ **Undone**", *map(struck, lines)])
        kinds, now = set(map(type, seen)), self._running(record)
        begins_turn = ev.TurnBegan in kinds or ev.RoundBegan in kinds
        current = now if now and now.turn_id == record.turn_id else None
        card = turn_card(current) if current and begins_turn else None
        if current and record.kind in ("undo", "redo") and not current.expedition.exploring:
            lines.append(turn_line(current.round, whose_turn_it_is(current)))
        lines += card_lines(card) if card else []
        controls = turn_buttons(now, record.turn_id, card) if now else []
        if record.kind == "undo":
            redo = [Button("Redo", custom_id("redo", record.seq), "↪️")] * record.referee
            return Post(lines, (*controls, *redo))
        if record.kind == "redo":
            return Post(lines, tuple(controls), Colour.PLAY)
        fiery = not kinds.isdisjoint((ev.Burned, ev.Ignited, ev.Smothered, ev.Endured))
        calls = record.kind == "action" and not (card and card.won)
        pings = self._pings(seen, kinds, current) if current and calls else ()
        own = self._controls(record, outcomes, seen, kinds)
        return Post(lines, (*controls, *own), Colour.FIRE if fiery else Colour.PLAY, pings)

    def _running(self, record: Record) -> Encounter | None:
        """The record's encounter, if it is still going on."""
        now = self.encounter
        return now if now and now.open and now.number == record.encounter else None

    def _pings(self, seen: list[ev.Event], kinds: set[type], now: Encounter) -> tuple[int, ...]:
        """The users to call, if the post begins a turn or warns that one is running out."""
        warns = ev.Timed in kinds and any(_is_warning(event) for event in seen)
        if not (warns or ev.TurnBegan in kinds):
            return ()
        users = map(self.users.get, seats_waited_for(now))
        return tuple(dict.fromkeys(filter(None, users)))[:_MOST_PINGS]

    def _controls(
        self, record: Record, outcomes: list[Outcome], seen: list[ev.Event], kinds: set[type]
    ) -> tuple[Button | Menu, ...]:
        """The buttons that these events call for, such as Reroll, or Smother for a new fire."""
        controls: list[Button | Menu] = []
        if has_rolls(self.viewer, outcomes):
            controls.append(Button("Reroll", custom_id("reroll", record.post, record.seq), DIE))
        if ev.RoundBegan in kinds or ev.Explored in kinds or ev.Rested in kinds:
            controls.append(undo_button(record.seq))
        controls += exploring.buttons(record.post, seen)
        if ev.Ignited in kinds:
            lit = [event.who.id for event in seen if isinstance(event, ev.Ignited)]
            controls += fire_buttons(record.encounter, lit[0] if len(lit) == 1 else 0)
        if ev.Offered in kinds:
            controls += self._offers(record)
        return tuple(controls)

    def _offers(self, record: Record) -> list[Button] | list[Menu]:
        offers = [
            (key, offer.caption)
            for key, offer in offers_of(record)
            if visible_events(self.viewer, [offer])
        ]
        if len(offers) <= _MOST_BUTTONS:
            return [Button(label, custom_id("offer", record.post, key)) for key, label in offers]
        return [Menu("For the referee…", custom_id("offers", record.post), tuple(offers[:25]))]


def _is_warning(event: ev.Event) -> bool:
    return isinstance(event, ev.Timed) and event.what == "warning"


def undo_button(seq: int) -> Button:
    return Button("Undo", custom_id("undo", seq), "↩️")


def fire_buttons(encounter: int, actor: int) -> list[Button]:
    """With no actor, each asks whose fire is meant."""
    verbs = {"smother": "Smother", "douse": "Douse", "burn": "Burn now"}
    return [Button(label, custom_id(verb, encounter, actor)) for verb, label in verbs.items()]
