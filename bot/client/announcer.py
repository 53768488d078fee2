"""After the commit: who is told what, and by which route."""

import logging
from functools import partial

from bot.client.access import may_post
from bot.client.faults import FAULTS, Fault
from bot.client.messages import fits_in_one
from bot.client.ordering import PostOrder
from bot.client.outbox import Outbox
from bot.client.redrawing import Redrawer
from bot.client.reply import Reply
from bot.client.tracker import Tracker
from bot.engine.model.viewer import PUBLIC, Viewer
from bot.engine.views.events import private_part
from bot.render.core.post import Post, note
from bot.render.posts.records import RecordRenderer
from bot.service.runner import Announcement, Applied
from bot.timeslice import in_thread_if_long

log = logging.getLogger(__name__)


class Rendered:
    """An applied action as posts: one for the channel, and those for its caller alone."""

    def __init__(self, applied: Applied) -> None:
        self.channel, self.record, self.private = applied.channel, applied.record, applied.private
        record, seats = self.record, self.channel.seats
        users = seats.with_pending()
        everyone = RecordRenderer(PUBLIC, users, seats.names, applied.encounter)
        unseen = record.kind == "reroll" and not everyone.lines(record, record.own_outcomes())[0]
        self.public = None if unseen else everyone.post(record)
        self.for_caller = RecordRenderer(Viewer(record.referee, record.seat), users, seats.names)

    def whole(self) -> Post:
        """All that the caller may know of it."""
        post = self.for_caller.post(self.record, self.record.own_outcomes())
        return post or note("Done.")

    def receipt(self) -> Post:
        """The private answer. It does not repeat a public post."""
        if self.public and self.record.reaction and not self.private:
            return self.secrets() or note("Done. The post of the hit now shows it.")
        whole, secrets = self.whole(), self.secrets() if self.public else None
        if self.public and secrets and {*whole.lines} <= {*self.public.lines, *secrets.lines}:
            return whole if whole.lines == secrets.lines else secrets  # only the whole has Reroll
        return note("Posted.") if self._is_public(whole) else whole

    def secrets(self) -> Post | None:
        """What the caller may know and the public post lacks."""
        outcomes = private_part(self.for_caller.viewer, self.record)
        post = self.for_caller.post(self.record, outcomes) if outcomes else None
        # The private version can equal the public one, as when a withheld number is 0.
        return None if post and self._is_public(post) else post

    def _is_public(self, post: Post) -> bool:
        """Whether the public post has every line and button of this one."""
        if not (self.public and {*post.lines} <= {*self.public.lines}):
            return False
        return all(control in self.public.controls for control in post.controls)


class Announcer:
    """Tells the channel and the caller of each action, in the order of play."""

    def __init__(self, outbox: Outbox, redrawer: Redrawer, tracker: Tracker) -> None:
        self._outbox, self._redrawer, self._tracker = outbox, redrawer, tracker
        self._order = PostOrder()

    def prepare(self, applied: Applied, reply: Reply | None = None) -> Announcement:
        """Renders an action. A timer or a reaction has no interaction, and so no `reply`."""
        rendered = Rendered(applied)
        return Announcement(partial(self._announce, rendered, reply), rendered.public is not None)

    async def _announce(self, rendered: Rendered, reply: Reply | None) -> None:
        """Never raises: the action is stored, and an error message would say that it was not."""
        channel, record, outbox = rendered.channel, rendered.record, self._outbox
        try:
            with outbox.sending(channel, record):
                fault = await self._tell_everyone(rendered, reply)
        except Exception:
            log.exception("Record %d in %d could not be announced", record.seq, channel.id)
            fault = Fault.TRANSIENT
        if reply and channel.id in outbox.behind:
            outbox.wake(channel.id, channel.guild)
        elif fault:
            outbox.retry(channel.id, channel.guild, fault)
        if reply and record.referee and channel.encounter.open:
            self._tracker.notes.add(channel, reply, None if rendered.private else record)
        else:
            self._tracker.notes.add_unseen(channel, record)
        self._tracker.touch(channel)
        await outbox.show_undo_or_redo(channel, record, urgent=True)
        if reply:
            await reply.settle()

    async def _tell_everyone(self, rendered: Rendered, reply: Reply | None) -> Fault | None:
        """Sends the public post and the caller's secrets. Gives any fault that held up the post."""
        if rendered.public is None:
            await _answer_privately(rendered, reply)
            return None
        post = rendered.public
        with self._order.place(rendered.channel.id) as wait_for_earlier_posts:
            in_public = reply and await self._may_answer_in_public(rendered, post, reply)
            if reply and in_public:
                if reply.clicked_in_private:
                    reply.step_aside()
                await wait_for_earlier_posts()
            # Asked again, because a long wait ends in a private acknowledgement.
            if not (in_public and reply and reply.can_be_public):
                await _answer_privately(rendered, reply)
                await wait_for_earlier_posts()
                return await self._outbox.deliver(rendered.channel, rendered.record, post)
            fault = await self._post(rendered, post, reply)
        if secrets := await in_thread_if_long(rendered.record.size, rendered.secrets):
            await reply.send_private(secrets)
        return fault

    async def _may_answer_in_public(self, rendered: Rendered, post: Post, reply: Reply) -> bool:
        """A reroll's answer edits the clicked message, which must be the whole public post."""
        if rendered.private or not reply.can_be_public:
            return False
        if rendered.record.kind != "reroll":
            return True
        if not reply.clicked_id or reply.clicked_in_private or not fits_in_one(post):
            return False
        return not await self._redrawer.has_further_messages(rendered.channel, rendered.record.post)

    async def _post(self, rendered: Rendered, post: Post, reply: Reply) -> Fault | None:
        """Sends the public post by the best route. Gives the fault if that fails.

        An answer to a private message shows to everyone else as a reply to a deleted one. So
        such a post goes through the channel, wherever that is allowed.
        """
        if reply.clicked_in_private and may_post(reply.interaction):
            fault = await self._outbox.deliver(rendered.channel, rendered.record, post)
            if fault is not Fault.FORBIDDEN:
                return fault
        return await self._answer(rendered, post, reply)

    async def _answer(self, rendered: Rendered, post: Post, reply: Reply) -> Fault | None:
        """Sends the public post as the interaction's answer. Gives the fault if that fails."""
        channel, record = rendered.channel, rendered.record
        try:
            if record.kind != "reroll":
                clicked = reply.interaction.command is None
                shown = rendered.for_caller.signed(post, record) if clicked else post
                message = await reply.send_public(shown)
            else:
                await reply.replace_clicked(post)
                message = reply.clicked_id
                if notice := await self._outbox.reroll_notice(channel, record, message):
                    await reply.send_public(notice)
        except FAULTS as error:
            log.warning("The answer for record %d in %d failed: %s", record.seq, channel.id, error)
            return Fault.TRANSIENT
        await self._outbox.delivered(channel, record, message, post)
        return None


async def _answer_privately(rendered: Rendered, reply: Reply | None) -> None:
    if reply is None:
        return
    if rendered.record.kind == "reroll":
        reply.use_up_clicked()
    # Where the bot may not post, this answer is all that its caller will see for now.
    answer = rendered.receipt if may_post(reply.interaction) else rendered.whole
    await reply.send_private(await in_thread_if_long(rendered.record.size, answer))
