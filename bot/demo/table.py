"""A sample server on SimCord, with a throwaway database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.client import Emberwatch
from bot.client.tracker import EDIT_EVERY
from bot.engine.dice import Dice


@dataclass
class Sample:
    env: simcord.Env
    channel: simcord.ChannelHandle
    people: dict[str, simcord.MemberActor]

    async def type(self, who: str, command: str, **options: object) -> simcord.InteractionResult:
        result = await self.people[who].slash(self.channel, command, **options)
        await self.env.advance_time(EDIT_EVERY)
        return result


# Who types it, the command and its options.
Line = tuple[str, str, dict[str, object]]

SAVES = "D12 W13 P14 B15 S16"
OPENING: list[Line] = [
    ("Referee", "encounter start", {"name": "The mill at dusk", "rules": "ose"}),
    ("Ann", "join", {"hp": "14", "ac": "4 [15]", "bonus": 2, "weapon": "sword", "numbers": SAVES}),
    ("Bo", "join", {"hp": "12", "ac": "12", "weapon": "dagger, burning oil", "numbers": SAVES}),
    (
        "Referee",
        "actor add",
        {
            "name": "Goblin",
            "count": 3,
            "hp": "7",
            "ac": "6 [13]",
            "numbers": "D14 W15 P16 B17 S18, ML 7",
        },
    ),
    ("Referee", "condition add", {"target": "Goblin 2", "condition": "Prone"}),
    ("Referee", "condition add", {"target": "Goblin 1", "condition": "Stunned", "duration": "1"}),
    ("Referee", "fire ignite", {"target": "Bo"}),
]


@asynccontextmanager
async def sample_table(dice: Dice | None = None) -> AsyncIterator[Sample]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with TemporaryDirectory() as folder:
        bot = Emberwatch(Path(folder, "demo.db"), dice=dice)
        try:
            # SimCord waits out any timer shorter than this, and the tracker's is longer.
            async with simcord.run(bot, shard_count=1, settle_timeout=1) as env:
                env.backend.bot_user.name = "Emberwatch"
                referee = env.create_user("Referee")
                guild = env.create_guild("Emberwatch demo", owner=referee)
                users = (referee, env.create_user("Ann"), env.create_user("Bo"))
                people = {user.name: guild.add_member(user) for user in users}
                yield Sample(env, guild.create_text_channel("the-mill"), people)
                await env.advance_time(EDIT_EVERY)
        finally:
            await bot.pack_up()
