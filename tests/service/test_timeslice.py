"""Synchronous code that waits for coroutines, and is paused while other tasks run."""

import asyncio
from itertools import count

import pytest

from bot import timeslice
from bot.engine.pausing import give_way
from bot.timeslice import each_of, in_slices, wait_for


async def test_long_works_take_turns(monkeypatch):
    monkeypatch.setattr(timeslice, "perf_counter", count().__next__)  # a second for each look
    done = []

    def work(name):
        for _ in range(3):
            done.append(name)
            give_way()
        return name

    assert await asyncio.gather(in_slices(work, "a"), in_slices(work, "b")) == ["a", "b"]
    assert "".join(done) == "ababab"
    give_way()  # outside the work it does nothing


async def test_results_and_errors_of_coroutines_reach_the_work():
    async def numbers():
        for number in (0, 1, 2):
            await asyncio.sleep(0)
            yield number
        raise KeyError("no more")

    seen = []
    with pytest.raises(KeyError, match="no more"):
        await in_slices(lambda: seen.extend(each_of(numbers())))
    assert seen == [0, 1, 2]


async def test_cancelling_unwinds_the_work():
    unwound = []

    def work():
        try:
            wait_for(asyncio.Event().wait())
        finally:
            unwound.append(True)

    task = asyncio.create_task(in_slices(work))
    await asyncio.sleep(0)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert unwound == [True]


async def test_a_traceback_reaches_into_the_coroutine_that_failed():
    async def read():
        raise KeyError("gone")

    def work():
        wait_for(read())

    with pytest.raises(KeyError) as raised:
        await in_slices(work)
    names = [entry.name for entry in raised.traceback]
    assert "work" in names
    assert names[-1] == "read"


async def test_tasks_and_threads_that_the_work_starts_are_not_paused(monkeypatch):
    monkeypatch.setattr(timeslice, "perf_counter", count().__next__)

    async def child():
        give_way()
        await asyncio.to_thread(give_way)
        return "done"

    task = await in_slices(lambda: asyncio.create_task(child()))
    assert await task == "done"
