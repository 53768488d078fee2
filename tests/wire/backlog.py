"""Starts the bot with many timers overdue. For 1,200 of them: python -m tests.wire.backlog"""

import asyncio
import time
from dataclasses import dataclass

from tests.support.loopback import Loopback, until
from tests.support.scene import Scene, clone_channel, query


@dataclass
class Report:
    """How the bot caught up."""

    refused: int  # calls that the global rate limit refused
    posts: set  # how many times channels were told
    left_at_live_post: int  # channels still waiting when a live command's post appeared
    live_post_seconds: float
    seconds: float


async def catch_up(scene, count, owed=False):
    """With `owed`, each channel is owed a post in place of having a timer."""
    fake = scene.fake
    await scene.launch()
    await scene.add_dummy()
    await (scene.type("tick") if owed else scene.type("encounter timer", every="1h"))
    await scene.make_timers_due()
    channels = [fake.channel(scene.guild) for _ in range(count)]
    database = scene.bot.database
    clone_channel(database, scene.channel.id, [(each.id, scene.guild.id) for each in channels])
    if owed:
        query(database, "INSERT INTO outbox SELECT channel, max(seq) FROM records GROUP BY channel")

    def waiting():
        return sum(not scene.posts("End of round", at) for at in channels)

    live = fake.channel(scene.guild)
    fake.network.latency = (0.1, 0.3)
    await scene.launch()
    start = time.perf_counter()
    await scene.type("actor add", at=live, name="Ogre", hp="9")
    await scene.posted("Ogre** joins", live)
    left, live_seconds = waiting(), time.perf_counter() - start
    for at in channels:
        await until(lambda at=at: any(post.pinned for post in at.public), 30 + count)
    return Report(
        fake.network.refused,
        {len(scene.posts("End of round", at)) for at in channels},
        left,
        live_seconds,
        time.perf_counter() - start,
    )


async def main():
    async with Loopback() as fake:
        print(await catch_up(Scene(fake), 1200))


if __name__ == "__main__":
    asyncio.run(main())
