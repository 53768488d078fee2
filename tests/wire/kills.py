"""Kills the bot at random moments under load. For all 200: python -m tests.wire.kills"""

import asyncio
import itertools
import re
from collections import Counter
from contextlib import suppress
from random import Random

from msgspec import msgpack

from bot.engine.model.events import Harmed
from bot.engine.model.record import Record
from tests.support.loopback import EMBERWATCH, Loopback, until
from tests.support.scene import Scene, query

CHANNELS = 20


async def keep_hitting(scene, channel, tags, sent):
    for tag in itertools.islice(tags, 5000):
        sent[tag] = scene.hit(tag, "1d4", at=channel)
        await sent[tag].answered(60)


async def kill_under_load(scene, channels, tags, sent, random):
    if random.random() < 0.2:
        # Somewhere in starting up, or in posting what the last kill left owing.
        starting = await scene.fake.launch(EMBERWATCH)
        await asyncio.sleep(random.uniform(0.2, 0.6))
        await starting.kill()
    await scene.launch()
    for repeated in list(sent.values())[-2 * CHANNELS :]:
        scene.fake.resend(repeated)
    load = [asyncio.create_task(keep_hitting(scene, each, tags, sent)) for each in channels]
    await asyncio.sleep(random.uniform(0.01, 0.25))
    await scene.bot.kill()
    for task in load:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


def stored_hits(database, channel):
    bodies = query(database, "SELECT body FROM records WHERE channel = ?", channel.id)
    events = (event for (body,) in bodies for event in msgpack.decode(body, type=Record).events())
    return [(event.type, event.amount) for event in events if isinstance(event, Harmed)]


def posted_hits(channel):
    found = (re.search(r"takes \*\*(\d)\*\* (hit\d+)", message.text) for message in channel.public)
    return [(match[2], int(match[1])) for match in found if match]


async def survive(kills, seed=0):
    """Gives the counts of what was checked, and of each way in which the promise could break."""
    async with Loopback() as fake:
        scene, random, sent = Scene(fake), Random(seed), {}
        channels = [fake.channel(scene.guild) for _ in range(CHANNELS)]
        tags = (f"hit{number}" for number in itertools.count())
        await scene.launch()
        for channel in channels:
            await scene.add_dummy(at=channel)
        await scene.bot.terminate()
        for _ in range(kills):
            await kill_under_load(scene, channels, tags, sent, random)

        database = (await scene.launch()).database
        await until(lambda: not query(database, "SELECT * FROM outbox"), 300)
        counts = Counter(answered=sum(hit.message is not None for hit in sent.values()))
        for channel in channels:
            stored, posted = stored_hits(database, channel), posted_hits(channel)
            counts["stored"] += len(stored)
            counts["posted twice"] += len(posted) - len(set(posted))
            counts["lost or rerolled"] += len(set(posted) - set(stored))
            counts["unposted"] += len(set(stored) - set(posted))
            counts["doubled"] += len(stored) - len(dict(stored))
            counts["wrong totals"] += await scene.damage_taken(channel) != sum(
                dict(stored).values()
            )
        counts["unsound"] = int(query(database, "PRAGMA integrity_check") != [("ok",)])
        counts["rejected by Discord"] = len(fake.violations)
        return counts


def broken(counts):
    harmless = ("answered", "stored", "posted twice")
    return {name: count for name, count in counts.items() if count and name not in harmless}


if __name__ == "__main__":
    outcome = asyncio.run(survive(200))
    print(*(f"{name}: {count:,}" for name, count in outcome.items()), sep="\n")
    raise SystemExit(1 if broken(outcome) else 0)
