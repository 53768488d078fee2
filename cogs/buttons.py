"""Turns the custom id of a button, menu or box into the action that the command would take."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord
from discord.ext import commands

from bot.client import Emberwatch, Interaction, reply_to
from bot.client.errors import explained
from bot.client.faults import FAULTS
from bot.client.presses import RecentPresses
from bot.client.tracker import is_tracker
from bot.engine.parsing.statblock import read_blocks
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.table import controls, pasting
from bot.render.post import PREFIX
from bot.service import recall
from cogs.base import Cog, act, channel_of, tell
from cogs.encounter import show_status
from cogs.privacy import erase

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
# These buttons stay in place when their message is redrawn, but get new numbers in their ids.
_RENUMBERED = ("next", "undo", "reroll")


class Buttons(Cog):
    """Listens for every press of a button, pick from a menu and submitted form."""

    def __init__(self, bot: Emberwatch) -> None:
        super().__init__(bot)
        self._presses = RecentPresses()

    # Not DynamicItem: this way an unknown id is explained, and errors reach the one handler.
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in _CLICKS or not await self.bot.admit(interaction):
            return
        try:
            await self._dispatch(interaction)
        except Exception as error:
            await tell(interaction, explained(error))
        if interaction.message and is_tracker(interaction.message):
            self.bot.tracker.note_pressed(channel_of(interaction), interaction.message.id)

    async def _dispatch(self, interaction: Interaction) -> None:
        data = _data(interaction)
        prefix, verb, *arguments = (data["custom_id"] + ":").split(":")
        if prefix != PREFIX or verb not in VERBS:
            raise Refusal("I do not know that button. Use the slash command instead: see /help.")
        control = verb if verb in _RENUMBERED else (data["custom_id"], *data.get("values", ()))
        pressed = interaction.type is discord.InteractionType.component
        if pressed and self._presses.is_repeat(interaction, control):
            raise Refusal("That was a double press, so it counted once.")
        await VERBS[verb](interaction, *arguments[:-1])


def _data(interaction: Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})


def _picked(interaction: Interaction) -> str:
    return str(_data(interaction)["values"][0])


async def _next(interaction: Interaction, encounter: str, passes: str) -> None:
    await act(interaction, lambda play: controls.next_turn(play, int(encounter), int(passes)))


async def _undo(interaction: Interaction, seq: str) -> None:
    await act(
        interaction, recall.undo(interaction.client.records, channel_of(interaction), int(seq))
    )


async def _redo(interaction: Interaction, seq: str) -> None:
    await act(
        interaction, recall.redo(interaction.client.records, channel_of(interaction), int(seq))
    )


async def _reroll(interaction: Interaction, post: str, seen: str) -> None:
    records = interaction.client.records
    await act(interaction, recall.reroll(records, channel_of(interaction), int(post), int(seen)))


async def _offer(interaction: Interaction, post: str, key: str = "") -> None:
    records, key = interaction.client.records, key or _picked(interaction)
    await act(interaction, recall.take_offer(records, channel_of(interaction), int(post), key))


def _on_actor(control: Callable[[Play, int, int], None]) -> Callable[..., Awaitable[None]]:
    async def click(interaction: Interaction, encounter: str, actor: str = "0") -> None:
        await act(interaction, lambda play: control(play, int(encounter), int(actor)))

    return click


def _on_condition(control: Callable[[Play, int, str], None]) -> Callable[..., Awaitable[None]]:
    async def pick(interaction: Interaction, encounter: str) -> None:
        await act(interaction, lambda play: control(play, int(encounter), _picked(interaction)))

    return pick


async def _paste(interaction: Interaction, hidden: str) -> None:
    blocks = read_blocks(_data(interaction)["components"][0]["component"]["value"])
    await act(interaction, lambda play: pasting.paste(play, blocks, hidden == "1"))


async def _answer(interaction: Interaction, token: str, menu: str = "") -> None:
    index = int(_picked(interaction)) if menu else 0
    waiting, answer = interaction.client.questions.answer(token, index)
    await waiting.resume(reply_to(interaction), answer)
    if interaction.response.type is not discord.InteractionResponseType.message_update:
        with suppress(*FAULTS):
            await waiting.reply.interaction.delete_original_response()


async def _more(interaction: Interaction, token: str, start: str) -> None:
    await reply_to(interaction).replace_clicked(
        interaction.client.questions.page(token, int(start))
    )


VERBS: dict[str, Callable[..., Awaitable[None]]] = {
    "next": _next,
    "undo": _undo,
    "redo": _redo,
    "reroll": _reroll,
    "offer": _offer,
    "offers": _offer,
    "smother": _on_actor(controls.smother),
    "douse": _on_actor(controls.douse),
    "burn": _on_actor(controls.burn_now),
    "stand": _on_actor(controls.stand),
    "give": _on_condition(controls.give),
    "end": _on_condition(controls.end),
    "status": show_status,
    "paste": _paste,
    "agree": _answer,
    "answer": _answer,
    "more": _more,
    "erase": erase,
}
