"""Long work gives way, so that no channel's command holds up another's."""

import asyncio
from time import perf_counter

_WORK = 0.004
# Answering takes many turns of the event loop, so giving way for just one would not do.
_REST = 0.001


class TimeSlice:
    """Lets a long loop pause every few milliseconds, so that other tasks can run."""

    def __init__(self) -> None:
        self._since = perf_counter()

    async def give_way(self) -> None:
        if perf_counter() - self._since > _WORK:
            await asyncio.sleep(_REST)
            self._since = perf_counter()
