"""Long work gives way, so that no channel's command holds up another's."""

import asyncio
from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

_FEW = 150  # events, conditions or lines, which take a few milliseconds at most to put into words
_WORK = 0.004  # seconds
# Answering takes many turns of the event loop, so giving way for just one would not do.
_REST = 0.25  # of the time worked


class TimeSlice:
    """Lets a long loop pause every few milliseconds, so that other tasks can run."""

    def __init__(self) -> None:
        self._since = perf_counter()

    async def yield_to_loop(self) -> None:
        if (worked := perf_counter() - self._since) > _WORK:
            await asyncio.sleep(min(worked * _REST, _WORK))
            self._since = perf_counter()


async def in_thread_if_long(size: int, work: Callable[..., T], *arguments: object) -> T:
    """Does work that cannot pause. A thread costs more than small work takes, so that gets none."""
    return work(*arguments) if size <= _FEW else await asyncio.to_thread(work, *arguments)
