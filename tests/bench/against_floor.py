"""The installed bot and the floor, side by side and interleaved."""

import asyncio
import time

from tests.bench import rig
from tests.bench.rig import RELIGHT_EVERY, compare, compare_medians, lay_table, relight, timed
from tests.support.scene import query

SAMPLES = 600
TARGETS = {10: "1.3×", 50: "1.5×", 200: "2×"}


async def measure():
    rig.heading("Measure", "Emberwatch", "Floor", "Ratio", "Target")
    async with rig.running() as ours, rig.running(rig.FLOOR) as floor:
        await asyncio.sleep(2.5)
        compare("Memory, idle", ours.bot.rss / 1e6, floor.bot.rss / 1e6, "MB", "1.3×")
        for actors in TARGETS:
            await latencies(ours, floor, actors)
        await throughput(ours, floor)
        await calls(ours)
    await growth()


def attack(scene, at, turn, actors):
    return scene.send(
        "attack",
        at=at,
        actor=f"Orc {turn % (actors // 2) + 1}",
        target=f"Hero {turn % (actors // 5) + 1}",
    )


async def latencies(ours, floor, actors):
    at = await lay_table(ours, actors)
    ticks, attacks, floors = [], [], []
    for turn in range(-50, SAMPLES):
        if turn % RELIGHT_EVERY == 0:
            await relight(ours, actors, at)
        # Each process is timed just after the other has run, so neither has the warmer cache.
        floors.append(await timed(floor.send("tick")))
        ticks.append(await timed(ours.send("tick", at=at)))
        await timed(floor.send("tick"))
        attacks.append(await timed(attack(ours, at, turn, actors)))
    for command, times in (("/tick", ticks), ("/attack", attacks)):
        times = times[-SAMPLES:]
        compare_medians(
            f"`{command}`, median, {actors} actors", times, floors[-SAMPLES:], TARGETS[actors]
        )
        if actors == 10:
            slow = rig.percentile(times, 0.99), rig.percentile(floors[-SAMPLES:], 0.99)
            compare(f"`{command}`, 99th percentile, 10 actors", *slow, "ms", "2×")


async def burst(scene, channels):
    async def tick_on(channel):
        for _ in range(RELIGHT_EVERY + 1):
            await scene.send("tick", at=channel)

    start = time.perf_counter()
    await asyncio.gather(*map(tick_on, channels))
    return time.perf_counter() - start


async def throughput(ours, floor, bursts=40):
    tables = [await lay_table(ours, 10) for _ in range(50)]
    bare = [floor.fake.channel(floor.guild) for _ in range(50)]
    spent = [0, 0]
    for _ in range(bursts):
        spent[0] += await burst(ours, tables)
        await asyncio.gather(*(relight(ours, 10, table) for table in tables))
        spent[1] += await burst(floor, bare)
    rates = (bursts * 50 * (RELIGHT_EVERY + 1) / seconds for seconds in spent)
    compare("Ticks a second, 50 channels of 10 actors", *rates, "/s", "0.65× or more")


async def calls(ours):
    at = await lay_table(ours, 10)
    counts = []
    for send in (lambda: ours.send("tick", at=at), lambda: attack(ours, at, 0, 10)):
        await asyncio.sleep(4.5)
        handle = await send()
        await asyncio.sleep(0.1)
        counts.append(
            1
            + sum(
                handle.sent_at < r.at and str(handle.id) not in r.path and r.at < handle.answered_at
                for r in ours.fake.requests
            )
        )
    rig.row("Calls to Discord up to and including the answer", max(counts), 1, "", 1)


async def growth(count=1000):
    async with rig.running() as ours:
        at = await lay_table(ours, 10)

        async def bytes_for(send):
            sizes = []
            for turn in range(count):
                if turn % RELIGHT_EVERY == 0:
                    await relight(ours, 10, at)
                before = size(ours)
                await send(turn)
                sizes.append(size(ours) - before)
            return sum(sizes) / count

        for command, send in (
            ("tick", lambda _: ours.send("tick", at=at)),
            ("attack", lambda turn: attack(ours, at, turn, 10)),
        ):
            rig.row(
                f"Database growth for one `/{command}`, 10 actors",
                f"{await bytes_for(send):.0f} B",
                "",
                "",
                "1 KB",
            )


def size(scene):
    return query(
        scene.bot.database, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    )[0][0]
