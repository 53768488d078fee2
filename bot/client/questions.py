"""Asking a question in private, as a button or as menus."""

from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.client.faults import FAULTS
from bot.client.reply import Reply
from bot.engine.actions import registry
from bot.engine.actions.base import Action, Query
from bot.engine.actions.privacy import member_named_in
from bot.engine.refusal import Question
from bot.render.questions import question_post
from bot.store.questions import PendingQuestion, QuestionStore

_TOKEN_SECONDS = 15 * 60  # for which Discord lets the bot delete its answer to an interaction


class Questions:
    """Stores each question with its action, shows it, and clears it away once it is answered."""

    def __init__(self, store: QuestionStore) -> None:
        self._store = store
        self._asked_in: TTLCache[str, discord.Interaction] = TTLCache(100, _TOKEN_SECONDS)

    async def ask(
        self, reply: Reply, question: Question, request: Action | Query, answers: tuple[str, ...]
    ) -> None:
        interaction, choices = reply.interaction, list(question.choices)
        assert interaction.guild_id
        pending = PendingQuestion(str(question), choices, registry.pack(request), answers)
        now, member = int(discord.utils.utcnow().timestamp()), member_named_in(request)
        token = await self._store.add(
            interaction.guild_id, interaction.user.id, member, pending, now
        )
        self._asked_in[token] = interaction
        await reply.send_private(question_post(pending.text, choices, token, 0))

    async def show_page(self, reply: Reply, token: str, start: int) -> None:
        pending = await self._store.get(token, reply.interaction.user.id)
        await reply.replace_clicked(question_post(pending.text, pending.choices, token, start))

    async def answer(
        self, token: str, user: int, index: int
    ) -> tuple[Action | Query, tuple[str, ...]]:
        """The action that asked, and its answers with this one."""
        pending = await self._store.take(token, user)
        return registry.unpack(pending.request), (*pending.answers, pending.choices[index][0])

    async def clear_away(self, token: str) -> None:
        """Deletes a question's message, if that is still possible."""
        if interaction := self._asked_in.pop(token, None):
            with suppress(*FAULTS):
                await interaction.delete_original_response()
