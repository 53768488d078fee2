"""Sending and editing through a channel's own routes, which need no interaction's token."""

from contextlib import suppress

import discord

from bot.delivery.faults import FAULTS
from bot.delivery.messages import as_edit, messages_of
from bot.render.post import DIE, Post
from bot.store.rooms import Room

_MISSING_PERMISSIONS = 50013


class Courier:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    def _channel(self, room: Room) -> discord.PartialMessageable:
        # Archived threads are not in the cache, and a cache miss is no deletion.
        return self._client.get_partial_messageable(room.id, guild_id=room.guild)

    def message(self, room: Room, id: int) -> discord.PartialMessage:
        return self._channel(room).get_partial_message(id)

    async def send(self, room: Room, post: Post, seq: int = 0) -> int:
        """Gives the first message's id. With a record's `seq`, Discord drops a repeated send."""
        try:
            return await self._send(room, post, seq, room.plain)
        except discord.Forbidden as error:
            if room.plain or error.code != _MISSING_PERMISSIONS:
                raise
        first = await self._send(room, post, seq, plain=True)
        room.plain = True
        return first

    async def _send(self, room: Room, post: Post, seq: int, plain: bool) -> int:
        ids = []
        for page, message in enumerate(messages_of(post, plain)):
            if seq:
                message["nonce"] = f"{room.id:x}{seq:08x}{page:x}"[-25:]
            ids.append((await self._channel(room).send(**message)).id)
        return ids[0]

    async def edit(self, room: Room, id: int, post: Post) -> None:
        await self.message(room, id).edit(**as_edit(messages_of(post, room.plain)[0]))

    async def offer_reaction(self, room: Room, id: int) -> None:
        with suppress(*FAULTS):
            await self.message(room, id).add_reaction(DIE)
