"""A record as a post: its lines, its buttons and whom it pings, for one viewer."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.model import events as ev
from bot.engine.model.record import Outcome, Record, less_the_seat
from bot.engine.model.state import Encounter
from bot.engine.model.viewer import Viewer
from bot.engine.views.exploring import way_on_from_a_win
from bot.engine.views.turn import awaited, turn_card, whose_turn_it_is
from bot.render.controls.buttons import event_controls, redo_button, turn_buttons
from bot.render.core.pings import ping_words
from bot.render.core.post import Button, Colour, Post
from bot.render.core.text import safe, struck, subtext
from bot.render.encounters.turn_card import turn_card_lines, turn_line
from bot.render.posts.record_lines import record_lines
from bot.render.time.buttons import onward_buttons, party_buttons

_FIERY = {ev.Burned, ev.Ignited, ev.Smothered, ev.Endured}
_PASSES_TIME = {
    *(ev.TurnBegan, ev.RoundBegan, ev.RoundEnded, ev.Ordered, ev.Closed),
    *(ev.Explored, ev.Travelled, ev.Rested, ev.Chased),
}
_MOST_PINGS = 40
_TURN_FIELDS = {"order", "turn", "passes"}  # of an encounter, by their stored names


class RecordRenderer(Struct, frozen=True):
    """Turns records into posts, as one viewer may see them.

    A post for the channel needs the `encounter` as it stands, for its turn card, Act and Next.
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

    def lines(self, record: Record, outcomes: list[Outcome]) -> tuple[list[str], list[ev.Event]]:
        """The lines for these outcomes, and the events that this viewer saw in them."""
        return record_lines(self.viewer, self.mention, record, outcomes)

    def post(
        self, record: Record, outcomes: list[Outcome] | None = None, undone: bool = False
    ) -> Post | None:
        """The post for these outcomes, by default all. None if this viewer sees nothing of it."""
        outcomes = record.outcomes if outcomes is None else outcomes
        lines, seen = self.lines(record, less_the_seat(outcomes) if undone else outcomes)
        has_offers = not undone and record.kind not in ("undo", "redo")
        offers = (event for event in seen if isinstance(event, ev.Offered))
        if has_offers and not lines and any(e.secret or (e.by and e.by.hidden) for e in offers):
            lines = ["For you to decide:"]  # a button needs a message to stand on
        if not lines:
            return None
        if undone:
            return Post(["↩️ **Undone**", *map(struck, lines)])
        if record.kind == "undo":
            post = Post(lines, (redo_button(record.seq),) if record.referee else ())
        elif record.kind == "redo":
            further = (redo_button(record.cursor.redo),) if record.cursor.redo else ()
            post = Post(lines, further, Colour.PLAY)
        else:
            controls = tuple(event_controls(self.viewer, record, outcomes, seen))
            colour = Colour.PLAY if _FIERY.isdisjoint(map(type, seen)) else Colour.FIRE
            post = Post(lines, controls, colour)
        return self._with_turn(post, record, seen)

    def _with_turn(self, post: Post, record: Record, seen: list[ev.Event]) -> Post:
        """Adds Act and Next while the encounter lasts, and a card and pings while the turn does."""
        now = self.encounter
        if not (now and now.open and now.number == record.encounter):
            return post
        lines, card, more = list(post.lines), None, list[Button]()
        if now.turn_id == record.turn_id:
            kinds = set(map(type, seen))
            if record.target and kinds & _PASSES_TIME and not now.expedition.exploring:
                lines.append(turn_line(now.round, whose_turn_it_is(now)))
            if ev.TurnBegan in kinds or ev.RoundBegan in kinds:
                card = turn_card(now)
                lines += turn_card_lines(card, with_verdict=ev.Decided not in kinds)
            more = party_buttons(now, now.turn_id)
            if ev.Decided in kinds or (card and card.verdict):
                more += onward_buttons(now, way_on_from_a_win(now))
            calls_players = ev.TurnBegan in kinds or (ev.Timed in kinds and _warns(seen))
            is_news = calls_players and _is_news_of_the_turn(record)
            if is_news and not (card or turn_card(now)).verdict:
                post = self._with_pings(post, now, is_warning=ev.TurnBegan not in kinds)
        controls = (*turn_buttons(now, record.turn_id, card), *more, *post.controls)
        return replace(post, lines=lines, controls=controls)

    def _with_pings(self, post: Post, now: Encounter, is_warning: bool) -> Post:
        waiting = awaited(now)
        users = tuple(dict.fromkeys(filter(None, map(self.users.get, waiting.seats))))
        words = ping_words(now.round, waiting.only, is_warning)
        return replace(post, pings=users[:_MOST_PINGS], ping_words=words)


def _is_news_of_the_turn(record: Record) -> bool:
    """An action is, and so is a reroll that gave the turn to someone else."""
    if record.kind == "reroll":
        return not _TURN_FIELDS.isdisjoint(record.redo_patch.encounter)
    return record.kind == "action"


def _warns(seen: list[ev.Event]) -> bool:
    """Whether the timer warns that the turn is running out."""
    return any(isinstance(event, ev.Timed) and event.what == "warning" for event in seen)
