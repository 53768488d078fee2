"""Answering one interaction: in time, once, and never making a private thing public."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.client.faults import ALREADY_ACKNOWLEDGED, FAULTS, Fault, code_of, fault_of
from bot.client.messages import Message, as_edit, messages_of
from bot.render.post import Post, refused

log = logging.getLogger(__name__)

ACKNOWLEDGE_AFTER = 2.0  # of the 3 seconds that Discord allows
_QUICK_UPLOAD = 64_000  # bytes that even a slow line sends within the last second


class Reply:
    """The answer to one interaction. If none is ready in time, it shows "thinking" in private."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._fresh = True  # nothing has been sent, or begun to be
        self._adopted = False  # the clicked message stands as its first response
        self._thinking: asyncio.Task[bool] | None = None
        self._alarm = asyncio.get_running_loop().call_later(ACKNOWLEDGE_AFTER, self._think)

    def _think(self) -> None:
        """Shows "thinking", unless an answer has begun."""
        if self.claim_first_response():
            self._thinking = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> bool:
        # Private, because the result may turn out to be, and that cannot be changed later.
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=True)
        except FAULTS as error:
            return code_of(error) == ALREADY_ACKNOWLEDGED  # by a try that seemed to fail
        return True

    def claim_first_response(self) -> bool:
        """Discord takes one first response. True if it was still free, and is now the caller's."""
        fresh, self._fresh = self._fresh, False
        self._alarm.cancel()
        return fresh

    @property
    def clicked_id(self) -> int:
        """The id of the message whose control was used, or 0 for a command."""
        return self.interaction.message.id if self.interaction.message else 0

    @property
    def can_be_public(self) -> bool:
        """False while the private "thinking" stands, since the answer must take its place."""
        return self._thinking is None

    async def send_public(self, post: Post) -> int:
        """Answers in public, and gives the first message's id. It raises if Discord fails."""
        self._alarm.cancel()  # or the private "thinking" could begin while a long post is laid out
        return await self._send(await messages_of(post), private=False)

    async def send_private(self, post: Post) -> int:
        """Answers in private, and gives the first message's id.

        If Discord fails, it is dropped and this gives 0: it must never go to the channel.
        """
        if post.file and len(post.file[1]) > _QUICK_UPLOAD:
            self._think()
        for attempt in range(2):
            try:
                return await self._send(await messages_of(post), private=True)
            except FAULTS as error:
                log.warning("A private reply failed: %s", error)
                if attempt or fault_of(error) is not Fault.TRANSIENT:
                    break
        return 0

    async def adopt_clicked(self) -> bool:
        """Acknowledges a click silently, which makes its message ours to edit or delete."""
        if self.claim_first_response():
            with suppress(*FAULTS):
                await self.interaction.response.defer()
                self._adopted = True
        return self._adopted

    async def replace_clicked(self, post: Post) -> bool:
        """Edits the message whose button was clicked, if that can still be the answer."""
        edit = as_edit((await messages_of(post))[0])
        if self._adopted:
            await self.interaction.edit_original_response(**edit)
        elif self.claim_first_response():
            await self.interaction.response.edit_message(**edit)
        else:
            return False
        return True

    async def open_form(self, modal: discord.ui.Modal) -> None:
        """Opens a form, which Discord allows only as the first response."""
        if self.claim_first_response():
            await self.interaction.response.send_modal(modal)
        else:
            await self.send_private(refused("I was too slow to open the form. Try again."))

    async def _send(self, messages: list[Message], private: bool) -> int:
        first = await self._send_one(messages[0], private)
        for message in messages[1:]:
            await self._send_one(message, private)
        return first

    async def _respond(self, message: Message, private: bool) -> int:
        try:
            response = await self.interaction.response.send_message(**message, ephemeral=private)
        except FAULTS:
            # Discord can take an answer and still report a failure. Then it must not be repeated.
            with suppress(*FAULTS):
                return (await self.interaction.original_response()).id
            raise
        return response.message_id or 0

    async def _send_one(self, message: Message, private: bool) -> int:
        interaction = self.interaction
        if self.claim_first_response():
            return await self._respond(message, private)
        if self._thinking and await self._thinking:
            placeholder = await interaction.edit_original_response(**as_edit(message))
            self._thinking = None
            return placeholder.id
        return (await interaction.followup.send(**message, ephemeral=private, wait=True)).id
