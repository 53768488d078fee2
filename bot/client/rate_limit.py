"""Keeps calls under Discord's global rate limit, which discord.py meets only by being refused."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class RateLimit:
    """Lets at most so many calls reach Discord in any one second, first come first served.

    A call keeps its slot until a second after it has ended, so this holds whatever the latency.
    """

    def __init__(self, per_second: int) -> None:
        self._free_at: asyncio.Queue[float] = asyncio.Queue()
        for _ in range(per_second):
            self._free_at.put_nowait(0)

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        clock = asyncio.get_running_loop().time
        free_at = await self._free_at.get()
        try:
            if free_at > clock():
                await asyncio.sleep(free_at - clock())
            yield
        finally:
            self._free_at.put_nowait(clock() + 1)
