"""The Discord client, and the parts that it is made of."""

import asyncio
import logging
import os
import pathlib
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chores import Chores
from bot.delivery.announcer import Announcer
from bot.delivery.courier import Courier
from bot.delivery.faults import FAULTS
from bot.delivery.outbox import Outbox
from bot.delivery.reply import Reply
from bot.delivery.tracker import Tracker
from bot.engine.dice import Dice
from bot.errors import explained
from bot.path import Path
from bot.questions import Questions
from bot.render.post import refused
from bot.store.database import Database
from bot.store.records import Records
from bot.store.rooms import Room, Rooms
from bot.store.servers import Servers
from bot.store.shards import Shards
from bot.syncing import sync_if_changed
from bot.timers import Timers

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    add_reactions=True,
    pin_messages=True,
)
_REMEMBERED_INTERACTIONS = 4096
_SECONDS_TO_FINISH = 20

Interaction = discord.Interaction["Emberwatch"]


class SystemDice:
    def roll(self, sides: int) -> int:
        # One call to the system. With 64 bits, the remainder favours no face by 1 in 10^15.
        return int.from_bytes(os.urandom(8)) % sides + 1


def reply_to(interaction: Interaction) -> Reply:
    reply: Reply = interaction.extras["reply"]
    return reply


class Tree(app_commands.CommandTree["Emberwatch"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return interaction.guild_id is not None and not self.client.chores.closing
        return await self.client.admit(interaction)

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            post = refused("That command has changed. Reload Discord, and try again.")
        else:
            post = explained(error.__cause__ or error)
        if interaction.type is not discord.InteractionType.autocomplete:
            await reply_to(interaction).tell(post)


class Emberwatch(commands.AutoShardedBot):
    def __init__(
        self, database: pathlib.Path, shards: Shards | None = None, dice: Dice | None = None
    ) -> None:
        self.my_shards = shards or Shards()
        sharding: dict[str, Any] = {
            "shard_count": self.my_shards.count or None,
            "shard_ids": list(self.my_shards.ids) or None,
        }
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, guild_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            max_ratelimit_timeout=30,
            **sharding,
        )
        self.dice = dice or SystemDice()
        self.database = Database(database)
        self.rooms = Rooms(self.database)
        self.records = Records(self.database)
        self.servers = Servers(self.database)
        self.chores = Chores()
        self.courier = Courier(self)
        self.outbox = Outbox(self.rooms, self.records, self.courier, self.chores)
        self.outbox.caught_up = self._caught_up
        self.tracker = Tracker(self.rooms, self.courier, self.chores)
        self.timers = Timers(self)
        self.questions = Questions()
        self.announcer = Announcer(self)
        self.path = Path(self)
        self._admitted: dict[int, None] = {}

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await self.database.open()
        await self.load_extension("cogs")
        try:
            await sync_if_changed(self.tree, self.database)
        except FAULTS as error:
            # The commands that Discord already has still work, and fights are waiting.
            log.error("The commands could not be registered; restart to try again: %s", error)
        await self.outbox.recover(self.my_shards)
        await self.timers.ring()

    async def on_shard_ready(self, shard: int) -> None:
        """A fresh connection may end an outage that outlasted the outbox's retries."""
        await self.outbox.recover(self.my_shards)

    def _caught_up(self, room: Room) -> None:
        self.tracker.touch(room)
        self.timers.watch(room.clock.due)

    async def admit(self, interaction: Interaction) -> bool:
        """The door for every command and click. Discord may send the same event twice."""
        if interaction.id in self._admitted:
            return False
        if len(self._admitted) >= 2 * _REMEMBERED_INTERACTIONS:
            self._admitted = dict.fromkeys(list(self._admitted)[_REMEMBERED_INTERACTIONS:])
        self._admitted[interaction.id] = None
        self.chores.track(asyncio.current_task())
        reply = interaction.extras["reply"] = Reply(interaction)
        if self.chores.closing:
            await reply.tell(
                refused("I am restarting, and nothing changed. Try again in a moment.")
            )
            return False
        if interaction.guild_id is None:
            await reply.tell(refused("I run fights in servers. Use me in a channel there."))
            return False
        return True

    async def pack_up(self) -> None:
        """Finishes what is under way, and closes the database."""
        await self.chores.finish(_SECONDS_TO_FINISH)
        await self.database.close()

    async def close(self) -> None:
        await self.pack_up()
        await super().close()
