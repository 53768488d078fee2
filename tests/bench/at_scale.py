"""Long histories and many encounters, against a fresh database in the same run."""

import asyncio
from statistics import median

from tests.bench import large_bot, rig
from tests.bench.against_floor import attack
from tests.bench.rig import compare, compare_medians, lay_table, timed
from tests.support.loopback import EMBERWATCH
from tests.support.scene import clone_channel

COMMANDS = {
    "tick": {},
    "undo": {},
    "redo": {},
    "attack": {"actor": "Orc 1", "target": "Hero 1"},
    "condition add": {"target": "Orc 2", "condition": "Blind", "duration": "1"},
    "encounter status": {},
}


async def measure():
    rig.heading("Measure", "Large", "Fresh, or the floor", "Ratio", "Target")
    await long_history()
    await many_stored()
    await many_played()


async def side_by_side(label, large, fresh):
    """Each is a scene and its channel. Reports undo, and whichever command fares worst."""
    times = {command: ([], []) for command in COMMANDS}
    for turn in range(150):
        for command, options in COMMANDS.items():
            for side in (turn % 2, 1 - turn % 2):
                scene, at = (large, fresh)[side]
                times[command][side].append(await timed(scene.send(command, at=at, **options)))
    worst = max(times, key=lambda command: median(times[command][0]) / median(times[command][1]))
    compare_medians(f"`/undo` {label}", *times["undo"], "1.2×")
    compare_medians(f"Worst of six commands (`/{worst}`) {label}", *times[worst], "1.2×")


async def long_history():
    async with rig.running() as old, rig.running() as new:
        tables = []
        for scene, actions in ((old, 10_000), (new, 50)):
            at = await lay_table(scene, 10)
            for turn in range(actions):
                await attack(scene, at, turn, 10)
            await rig.relight(scene, 10, at)
            tables.append((scene, at))
        await side_by_side("after 10,000 actions, against 50", *tables)


async def many_stored():
    async with rig.running() as full, rig.running() as new, rig.running(rig.FLOOR) as floor:
        tables = [(scene, await lay_table(scene, 10)) for scene in (full, new)]
        await full.bot.terminate()
        copies = ((n, n // 10) for n in range(1, 100_001))
        clone_channel(full.bot.database, tables[0][1].id, copies)
        starts = [], []
        for _ in range(7):
            for scene, command, times in zip(
                (full, floor), ((EMBERWATCH,), rig.FLOOR), starts, strict=True
            ):
                await scene.bot.terminate()
                scene.bot = await (await scene.fake.launch(*command)).ready()
                times.append(scene.bot.startup)
                await scene.bot.terminate()
        compare("Start-up with 100,000 encounters stored", *map(median, starts), "s", "1 s")
        await full.launch()
        await asyncio.sleep(10)  # for the start-up check of the file, which runs in the background
        await side_by_side("with 100,000 encounters stored", *tables)


async def many_played():
    async with rig.running(rig.LARGE_BOT) as ours, rig.running(rig.FLOOR) as floor:
        ours.fake.network.calls_per_second = large_bot.CALLS_PER_SECOND

        async def play_one():
            await ours.send("tick", at=await lay_table(ours, 10))
            bare = floor.fake.channel(floor.guild)
            for _ in range(6):
                await floor.send("tick", at=bare)

        for _ in range(10_000 // 10):
            await asyncio.gather(*(play_one() for _ in range(10)))
        await asyncio.sleep(5)
        compare(
            "Memory after playing in 10,000 encounters",
            ours.bot.rss / 1e6,
            floor.bot.rss / 1e6,
            "MB",
            "1.5×",
        )
