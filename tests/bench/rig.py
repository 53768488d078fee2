"""A bot on its own loopback server, and the tables that the benchmark plays at."""

import asyncio
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from tests.support.loopback import EMBERWATCH, Loopback
from tests.support.scene import Scene

FLOOR = (sys.executable, Path(__file__).with_name("floor.py"))
LARGE_BOT = (sys.executable, Path(__file__).with_name("large_bot.py"))
# A fire needs six rounds to go from d20 to out, so relighting this often keeps all burning.
RELIGHT_EVERY = 5


@asynccontextmanager
async def running(command=(EMBERWATCH,), keep=False):
    async with Loopback(keep=keep) as fake:
        scene = Scene(fake)
        scene.bot = await (await fake.launch(*command)).ready()
        yield scene
        assert not fake.violations, fake.violations[:3]


async def lay_table(scene, actors, at=None):
    """A fifth are characters and the rest monsters. All have two timed conditions."""
    at = at or scene.fake.channel(scene.guild)
    sheet = {"at": at, "hp": "99999", "ac": "12", "numbers": "D12 W13 P14 B15 S16, STR 11"}
    await scene.type("actor add", name="Hero", count=actors // 5, player=scene.ann, **sheet)
    await scene.type("actor add", name="Orc", count=actors - actors // 5, damage="1d8", **sheet)
    for condition in ("Dazed", "Prone"):
        await scene.type(
            "condition add", at=at, target="all", condition=condition, duration="99999"
        )
    await relight(scene, actors, at)
    return at


async def relight(scene, actors, at):
    """One in five: as many characters as monsters."""
    each = actors // 10
    await scene.type("fire ignite", at=at, target=f"Hero 1-{each}, Orc 1-{each}", die="d20")


async def timed(handle):
    """Milliseconds from the interaction being sent to its answer arriving."""
    await handle.answered(60)
    # Lets the bot finish what follows the answer, as it would between a table's commands.
    await asyncio.sleep(0.001)
    return handle.latency * 1000


def percentile(times, share):
    return sorted(times)[int(len(times) * share) - 1]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def compare(measure, ours, theirs, unit, target):
    digits = 2 if unit in ("ms", "s") else 0
    row(
        measure,
        f"{ours:,.{digits}f} {unit}",
        f"{theirs:,.{digits}f} {unit}",
        f"{ours / theirs:.2f}×",
        target,
    )


def compare_medians(measure, ours, theirs, target):
    compare(measure, median(ours), median(theirs), "ms", target)
