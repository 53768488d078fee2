"""python -m tests.bench [floor] [scale] [wide] [engine], printed as Markdown tables."""

import asyncio
import os
import platform
import sqlite3
import sys

from tests.bench import against_floor, at_scale, engine, wide

PARTS = {"floor": against_floor, "scale": at_scale, "wide": wide, "engine": engine}

print(
    f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
    f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
)
for name in sys.argv[1:] or PARTS:
    asyncio.run(PARTS[name].measure())
