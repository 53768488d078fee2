"""After the commit: who is told what, and by which route."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from bot.delivery.faults import FAULTS, Fault
from bot.delivery.messages import fits_in_one
from bot.delivery.reply import Reply
from bot.engine.play import Play
from bot.engine.stored.record import Record
from bot.engine.viewer import PUBLIC, Viewer
from bot.render.post import Post, note
from bot.render.stories import Teller
from bot.store.rooms import Room

if TYPE_CHECKING:
    from bot.client import Emberwatch

log = logging.getLogger(__name__)


class Outcome(Struct, frozen=True):
    room: Room
    record: Record
    public: Post | None
    teller: Teller  # from the caller's side
    discreet: bool

    @classmethod
    def of(cls, room: Room, record: Record, play: Play) -> "Outcome":
        users = room.users | room.newcomers if room.newcomers else room.users
        everyone = Teller(PUBLIC, users, room.nicks)
        unseen = record.kind == "reroll" and not everyone.post(record, record.own_steps())
        teller = Teller(Viewer(record.referee, record.seat), users, room.nicks)
        return cls(room, record, None if unseen else everyone.post(record), teller, play.discreet)

    @property
    def owed(self) -> bool:
        return self.public is not None

    def whole(self) -> Post:
        """All that the caller may know of it."""
        post = self.teller.post(self.record, self.record.own_steps())
        return replace(post, pings=()) if post else note("Done.")

    def confided(self) -> Post | None:
        """What the caller may know and the public post lacks."""
        if not self.record.referee:
            return None
        steps = self.teller.viewer.confided(self.record.own_steps())
        post = self.teller.post(self.record, steps) if steps else None
        return post and replace(post, pings=())


class Announcer:
    def __init__(self, bot: "Emberwatch") -> None:
        self._bot = bot

    async def announce(self, outcome: Outcome, reply: Reply | None) -> None:
        """Never raises: the action is stored, and an error message would say that it was not."""
        room, record, outbox = outcome.room, outcome.record, self._bot.outbox
        try:
            fault = await self._tell_everyone(outcome, reply)
        except Exception:
            log.exception("Record %d in %d could not be announced", record.seq, room.id)
            fault = Fault.PASSING
        outbox.under_way.discard((room.id, record.seq))
        if reply and room.id in outbox.behind:
            outbox.wake(room.id, room.guild)
        elif fault:
            outbox.retry(room.id, room.guild, fault)
        if reply and record.referee and room.table.open:
            self._bot.tracker.keep_referee_informed(
                room, reply, None if outcome.discreet else record
            )
        self._bot.tracker.touch(room)
        await outbox.mark_moved(room, record)

    async def _tell_everyone(self, outcome: Outcome, reply: Reply | None) -> Fault | None:
        """Gives whatever kept the public part from the channel."""
        if reply and outcome.public and _may_answer_in_public(outcome, reply):
            fault = await self._answer(outcome, outcome.public, reply)
            if confided := outcome.confided():
                await reply.tell(confided)
            return fault
        if reply:
            await _answer_privately(outcome, reply)
        return (
            await self._bot.outbox.deliver(outcome.room, outcome.record) if outcome.owed else None
        )

    async def _answer(self, outcome: Outcome, post: Post, reply: Reply) -> Fault | None:
        room, record = outcome.room, outcome.record
        try:
            if record.kind != "reroll":
                clicked = reply.interaction.command is None
                message = await reply.show(outcome.teller.signed(post, record) if clicked else post)
            else:
                await reply.replace_clicked(post)
                message = reply.interaction.message.id if reply.interaction.message else 0
        except FAULTS as error:
            log.warning("The answer for record %d in %d failed: %s", record.seq, room.id, error)
            return Fault.PASSING
        self._bot.outbox.delivered(room, record, message, post)
        return None


def _may_answer_in_public(outcome: Outcome, reply: Reply) -> bool:
    if outcome.discreet or not reply.can_be_public:
        return False
    if outcome.record.kind != "reroll":
        return True
    # A reroll's answer is the edit of the clicked post, if that is the public one and holds it all.
    clicked = reply.interaction.message
    short = outcome.public is not None and fits_in_one(outcome.public, reply.plain)
    return short and clicked is not None and not clicked.flags.ephemeral


async def _answer_privately(outcome: Outcome, reply: Reply) -> None:
    clicked, post = reply.interaction.message, outcome.whole()
    if outcome.record.kind == "reroll" and clicked and clicked.flags.ephemeral:
        with suppress(*FAULTS):
            if await reply.replace_clicked(post):
                return
    await reply.tell(post)
