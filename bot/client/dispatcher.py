"""Hands an interaction's action to the runner, and answers a refusal or a question."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.client.announcer import Announcer
from bot.client.questions import Questions, Resume, Waiting
from bot.client.reply import Reply
from bot.engine.play import Play
from bot.engine.refusal import Question, Refusal
from bot.render.post import Post, refused
from bot.service.runner import Action, ActionRunner, Person
from bot.store.channels import AlreadyApplied, Channel, Channels

Look = Callable[[Play], Awaitable[Post | None] | Post]  # None: it has answered by itself

_CHECK_FORM_WITHIN = 1.0  # seconds


def person_of(member: discord.User | discord.Member) -> Person:
    assert isinstance(member, discord.Member)  # the bot is used only in servers
    permissions = member.resolved_permissions
    manager = bool(permissions and permissions.manage_guild)
    return Person(member.id, member.display_name, [role.id for role in member.roles], manager)


class Dispatcher:
    """Runs what an interaction asks for, in its channel and as its user."""

    def __init__(
        self, runner: ActionRunner, channels: Channels, announcer: Announcer, questions: Questions
    ) -> None:
        self._runner, self._channels = runner, channels
        self._announcer, self._questions = announcer, questions

    def channel_of(self, interaction: discord.Interaction) -> Channel:
        assert interaction.channel_id and interaction.guild_id
        return self._channels.get(interaction.channel_id, interaction.guild_id)

    async def act(self, reply: Reply, action: Action, answers: tuple[str, ...] = ()) -> bool:
        """Applies an action and answers the interaction. False if it was not applied."""
        interaction = reply.interaction
        try:
            await self._runner.apply(
                self.channel_of(interaction),
                person_of(interaction.user),
                action,
                answers=answers,
                request=interaction.id,
                announce=partial(self._announcer.prepare, reply=reply),
            )
        except Refusal as refusal:
            await self._refuse(
                reply, refusal, lambda new, answer: self.act(new, action, (*answers, answer))
            )
            return False
        except AlreadyApplied:
            reply.take()
            return False
        return True

    async def look(self, reply: Reply, look: Look, answers: tuple[str, ...] = ()) -> None:
        """Answers privately from the encounter as it stands, which it leaves unchanged."""
        try:
            found = look(await self.preview(reply.interaction, answers))
            post = found if isinstance(found, Post) else await found
        except Refusal as refusal:
            await self._refuse(
                reply, refusal, lambda new, answer: self.look(new, look, (*answers, answer))
            )
            return
        if post:
            await reply.tell(post)

    async def open_form(
        self, reply: Reply, form: discord.ui.Modal, check: Callable[[Play], None]
    ) -> None:
        """Opens a form, unless `check` refuses. The form's action must check again.

        A form cannot follow "thinking", so it opens unchecked if the database is slow.
        """
        try:
            async with asyncio.timeout(_CHECK_FORM_WITHIN):
                check(await self.preview(reply.interaction))
        except Refusal as refusal:
            await reply.tell(refused(str(refusal)))
            return
        except TimeoutError:
            pass
        await reply.ask(form)

    async def preview(
        self, interaction: discord.Interaction, answers: tuple[str, ...] = ()
    ) -> Play:
        """A working copy that is never stored. It needs no lock, because states are frozen."""
        assert interaction.channel_id and interaction.guild_id
        channel = await self._channels.read(interaction.channel_id, interaction.guild_id)
        return await self._runner.preview(channel, person_of(interaction.user), answers)

    async def _refuse(self, reply: Reply, refusal: Refusal, resume: Resume) -> None:
        if isinstance(refusal, Question):
            await reply.tell(self._questions.pose(Waiting(refusal, resume, reply)))
        else:
            await reply.tell(refused(str(refusal)))
