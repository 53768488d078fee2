"""Edits a post that has been sent, after an undo, a redo or a reroll."""

from msgspec.structs import replace

from bot.client.channel_api import ChannelApi
from bot.client.messages import first_page, fits_in_one
from bot.engine.model.record import Record, StoredRecord
from bot.engine.model.viewer import PUBLIC
from bot.render.core.post import Post, note
from bot.render.history.reroll_notice import reroll_notice
from bot.render.posts.records import RecordRenderer
from bot.store.channels import Channel
from bot.store.records import Records
from bot.timeslice import in_slices, in_thread_if_long

_REST_UNDONE = "↩️ **The rest of this post, in the messages below, is undone too.**"
_REST_REROLLED = "↪️ **The rest of this post, in the messages below, is from before a reroll.**"
_OUT_OF_DATE = (
    "This is out of date, as is any more of it in the messages below. "
    "/encounter log shows what stands."
)


def public_renderer(channel: Channel) -> RecordRenderer:
    return RecordRenderer(PUBLIC, channel.seats.users, channel.seats.names, channel.encounter)


class Redrawer:
    """Keeps each post's first message current. Its further messages are never edited."""

    def __init__(self, records: Records, api: ChannelApi) -> None:
        self._records, self._api = records, api

    async def redraw(self, channel: Channel, seq: int, urgent: bool) -> int:
        """Edits a post to how it now stands. Gives its message if that shows all of it, or 0."""
        messages = await self._records.first_messages(channel.id, seq)
        stored = await self._records.latest_version(channel.id, seq) if messages else None
        if stored is None:
            return 0
        post = await in_slices(public_renderer(channel).post, stored.record, None, stored.undone)
        if post is None:
            return 0
        caveat = await self._caveat(channel, stored)
        shown = (
            await in_thread_if_long(len(post.lines), first_page, post, caveat) if caveat else post
        )
        for message in messages:
            if await self._api.edit(channel, message, shown, urgent):
                if message != messages[-1]:
                    await self._api.edit(channel, messages[-1], note(_OUT_OF_DATE), urgent)
                return message if not caveat and fits_in_one(post) else 0
        return 0

    async def notice(self, channel: Channel, reroll: Record, message: int) -> Post | None:
        """What to say of a reroll that was edited into `message`, if the edit is not enough.

        It is not if other posts lie below it, or if it should ping, which no edit does.
        """
        renderer = public_renderer(channel)
        post = await in_slices(renderer.post, reroll)
        needed = post and (
            post.pings or await self._records.has_later_posts(channel.id, reroll.post)
        )
        if not (post and needed):
            return None
        replaced = await self._records.latest_version(channel.id, reroll.post, before=reroll.seq)
        if not replaced:
            return None
        link = f"https://discord.com/channels/{channel.guild}/{channel.id}/{message}"
        notice = await in_slices(reroll_notice, renderer, reroll, replaced.record, link)
        return replace(notice, pings=post.pings, ping_words=post.ping_words)

    async def has_further_messages(self, channel: Channel, seq: int) -> bool:
        """Whether a post took more than one message when it was first sent."""
        original = await self._records.at(channel.id, seq)
        as_sent = await in_slices(public_renderer(channel).post, original) if original else None
        return as_sent is not None and not fits_in_one(as_sent)

    async def _caveat(self, channel: Channel, stored: StoredRecord) -> str:
        """What the first message must say of further ones that are out of date, if any are."""
        changed = stored.undone or stored.record.kind == "reroll"
        if changed and await self.has_further_messages(channel, stored.record.post):
            return _REST_UNDONE if stored.undone else _REST_REROLLED
        return ""
