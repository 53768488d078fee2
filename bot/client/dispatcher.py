"""Hands an interaction's action to the runner, and answers a refusal or a question."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.client.announcer import Announcer
from bot.client.questions import Questions
from bot.client.reply import Reply
from bot.engine.actions.core.base import ActionContext, Query, Request, SaveRequest
from bot.engine.refusal import Question, Refusal
from bot.engine.views.answers import Cards, ConditionList
from bot.render.core.post import Post, refused
from bot.render.posts.answers import answer_post
from bot.service.runner import ActionRunner, Instead, Person
from bot.store.channels import AlreadyApplied, Channel, Channels
from bot.timeslice import in_slices, in_thread_if_long

Look = Callable[[ActionContext], Awaitable[Post | None] | Post]  # None: it has answered by itself

_CHECK_FORM_WITHIN = 1.0  # seconds


def person_of(member: discord.User | discord.Member) -> Person:
    assert isinstance(member, discord.Member)  # the bot is used only in servers
    permissions = member.resolved_permissions
    manager = bool(permissions and permissions.manage_guild)
    # Not `roles`, which leaves out those that are not cached, as in a server without the bot user.
    return Person(member.id, member.display_name, member._roles, manager)


class Dispatcher:
    """Runs what an interaction asks for, in its channel and as its user."""

    def __init__(
        self, runner: ActionRunner, channels: Channels, announcer: Announcer, questions: Questions
    ) -> None:
        self._runner, self._channels = runner, channels
        self._announcer, self._questions = announcer, questions

    def channel_of(self, interaction: discord.Interaction) -> Channel:
        assert interaction.channel_id and interaction.guild_id
        channel = self._channels.get(interaction.channel_id, interaction.guild_id)
        if isinstance(interaction.channel, discord.Thread):
            channel.parent = interaction.channel.parent_id
        return channel

    async def _loaded_channel(self, interaction: discord.Interaction) -> Channel:
        channel = self.channel_of(interaction)
        return await self._channels.read(channel.id, channel.guild)

    async def dispatch(
        self,
        reply: Reply,
        request: Request,
        answers: tuple[str, ...] = (),
        refuse: Callable[[str], Awaitable[None]] | None = None,
    ) -> bool:
        """Carries out a request. False if it was refused, or asked a question.

        `refuse` shows the reason for a refusal, in place of a private message of its own.
        """
        try:
            await self._run(reply, request, answers)
        except Question as question:
            await self._questions.ask(reply, question, request, question.standing(answers))
        except Refusal as refusal:
            why = str(refusal)
            await (refuse(why) if refuse else self._questions.refuse(reply, refused(why)))
        except AlreadyApplied:
            reply.claim_first_response()
        else:
            return True
        return False

    async def _run(self, reply: Reply, request: Request, answers: tuple[str, ...]) -> None:
        interaction = reply.interaction
        if isinstance(request, Query):
            await reply.send_private(await self.answer(interaction, request, answers))
            return
        channel, caller = self.channel_of(interaction), person_of(interaction.user)
        if isinstance(request, SaveRequest):
            loaded = await self._loaded_channel(interaction)
            saved = await self._runner.save(loaded, caller, request, answers)
            if not isinstance(saved, Instead):
                await reply.send_private(answer_post(saved))
                return
            request, answers = saved.action, saved.answers
        announce = partial(self._announcer.prepare, reply=reply)
        await self._runner.apply(
            channel, caller, request, answers=answers, request_id=interaction.id, announce=announce
        )

    async def answer(
        self, interaction: discord.Interaction, query: Query, answers: tuple[str, ...] = ()
    ) -> Post:
        """A query's answer, which is not yet sent. It may raise a Refusal."""
        channel = await self._loaded_channel(interaction)
        caller = person_of(interaction.user)
        answer = await self._runner.answer(channel, caller, query, answers)
        size = channel.encounter.size if isinstance(answer, Cards | ConditionList) else 0
        return await in_thread_if_long(size, answer_post, answer)

    async def look(self, reply: Reply, look: Look) -> None:
        """Answers in private with the post that `look` makes from a preview of the encounter."""
        try:
            found = look(await self.preview(reply.interaction))
            post = found if isinstance(found, Post) else await found
        except Refusal as refusal:
            post = refused(str(refusal))
        if post:
            await reply.send_private(post)

    async def open_form(
        self, reply: Reply, form: discord.ui.Modal, check: Callable[[ActionContext], None]
    ) -> None:
        """Opens a form, unless `check` refuses. The form's action must check again.

        A form cannot follow "thinking", so it opens unchecked if the database is slow.
        """
        try:
            async with asyncio.timeout(_CHECK_FORM_WITHIN):
                await in_slices(check, await self.preview(reply.interaction))
        except Refusal as refusal:
            await reply.send_private(refused(str(refusal)))
            return
        except TimeoutError:
            pass
        await reply.open_form(form)

    async def preview(self, interaction: discord.Interaction) -> ActionContext:
        """A working copy that is never stored. It needs no lock, because states are frozen."""
        channel = await self._loaded_channel(interaction)
        return await self._runner.context(channel, person_of(interaction.user))
