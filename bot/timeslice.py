"""Long work gives way, so that no channel's command holds up another's.

The engine is plain synchronous code. It runs in a greenlet, which can be paused at any depth of
calls while the event loop goes on. SQLAlchemy joins its own code to asyncio in the same way.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextvars import copy_context
from time import perf_counter
from typing import TypeVar, cast

from greenlet import getcurrent, greenlet

from bot.engine.pausing import on_give_way

T = TypeVar("T")

_FEW = 150  # events, conditions or lines, which take a few milliseconds at most to put into words
_WORK = 0.004  # seconds
_FIRST_WORK = 0.010  # enough for a whole side's attacks, which a pause would only delay
# Answering takes many turns of the event loop, so giving way for just one would not do.
_REST = 0.0015


class TimeSlice:
    """Lets a long loop pause every few milliseconds, so that other tasks can run."""

    def __init__(self) -> None:
        self._ends = perf_counter() + _FIRST_WORK

    async def yield_to_loop(self) -> None:
        if perf_counter() > self._ends:
            await asyncio.sleep(_REST)
            self._ends = perf_counter() + _WORK

    def give_way(self) -> None:
        """The same, for code that `in_slices` runs."""
        # A task or thread that the work starts inherits this hook, but is in no greenlet of ours.
        if perf_counter() > self._ends and getcurrent().parent:
            wait_for(self.yield_to_loop())


async def in_slices(work: Callable[..., T], *arguments: object) -> T:
    """Runs synchronous code, and pauses it wherever it calls `wait_for` or `give_way`."""

    def run() -> T:
        on_give_way.set(TimeSlice().give_way)
        return work(*arguments)

    worker = greenlet(run)
    worker.gr_context = copy_context()  # as a task or a thread gets
    handed_back = worker.switch()  # something to await, or at the end the result
    while not worker.dead:
        try:
            outcome = await handed_back
        except BaseException as error:
            handed_back = worker.throw(type(error), error, error.__traceback__)
        else:
            handed_back = worker.switch(outcome)
    return cast(T, handed_back)


def wait_for(awaitable: Awaitable[T]) -> T:
    """`await`, for code that `in_slices` runs."""
    event_loop = getcurrent().parent
    assert event_loop, "wait_for was called outside in_slices"
    return cast(T, event_loop.switch(awaitable))


def each_of(items: AsyncIterator[T]) -> Iterator[T]:
    """`async for`, for code that `in_slices` runs. No item may be None."""
    while (item := wait_for(anext(items, None))) is not None:
        yield item


async def in_thread_if_long(size: int, work: Callable[..., T], *arguments: object) -> T:
    """Does work that cannot pause. A thread costs more than small work takes, so that gets none."""
    return work(*arguments) if size <= _FEW else await asyncio.to_thread(work, *arguments)
