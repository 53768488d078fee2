"""python -m tests.bench [floor] [scale] [wide] [costliest] [engine], printed as Markdown tables."""

import asyncio
import compileall
import os
import platform
import sqlite3
import sys

import bot
import cogs
from tests.bench import against_floor, at_scale, costliest, engine, wide

PARTS = {
    "floor": against_floor,
    "scale": at_scale,
    "wide": wide,
    "costliest": costliest,
    "engine": engine,
}

# As an install does. Without it, an editable one may compile itself anew at every start.
for package in (bot, cogs):
    compileall.compile_dir(package.__path__[0], quiet=1)

print(
    f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
    f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
)
for name in sys.argv[1:] or PARTS:
    asyncio.run(PARTS[name].measure())
