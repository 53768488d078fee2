"""Work under way in the background, so that a shutdown can finish it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable, MutableMapping
from typing import Any, NamedTuple

from cachetools import TTLCache

log = logging.getLogger(__name__)

Job = Callable[[], Coroutine[Any, Any, None]]
Now = Callable[[], float]  # the time, in seconds since 1970

_THROTTLED_KEYS = 100_000


class _Scheduled(NamedTuple):
    """A job that is waiting for its time."""

    handle: asyncio.TimerHandle
    job: Job
    before_closing: bool


class BackgroundTasks:
    """Starts jobs now or later, logs their errors, and waits for them at shutdown."""

    def __init__(self, now: Now) -> None:
        self.now = now
        self.closing = False
        self._tasks: set[asyncio.Task[Any]] = set()
        self._scheduled: dict[Hashable, _Scheduled] = {}

    def track(self, task: asyncio.Task[Any] | None) -> None:
        """Makes a shutdown wait for a task that was started elsewhere."""
        if task:
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def start(self, job: Job) -> None:
        self.track(asyncio.create_task(self._logging_errors(job)))

    async def _logging_errors(self, job: Job) -> None:
        try:
            await job()
        except Exception:
            log.exception("Background work failed")

    def later(self, key: Hashable, seconds: float, job: Job, before_closing: bool = False) -> None:
        """Schedules a job in place of any other under this key.

        A shutdown drops it, unless `before_closing` is set: then it runs at once.
        """
        self.cancel(key)
        if before_closing and (seconds <= 0 or self.closing):
            self.start(job)
        elif not self.closing:
            handle = asyncio.get_running_loop().call_later(max(0, seconds), self._start_due, key)
            self._scheduled[key] = _Scheduled(handle, job, before_closing)

    def cancel(self, key: Hashable) -> None:
        if scheduled := self._scheduled.pop(key, None):
            scheduled.handle.cancel()

    def _start_due(self, key: Hashable) -> None:
        self.start(self._scheduled.pop(key).job)

    async def finish(self, seconds: float) -> None:
        """Waits this long at most for what is under way, and cancels the rest."""
        self.closing = True
        for key, (_, job, before_closing) in list(self._scheduled.items()):
            self.later(key, 0, job, before_closing)
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while (tasks := self._tasks - {asyncio.current_task()}) and loop.time() < deadline:
            await asyncio.wait(tasks, timeout=deadline - loop.time())
        for task in tasks:
            task.cancel()


class Throttle:
    """Runs a key's job at once, then at most once a period, and never two at a time."""

    def __init__(self, tasks: BackgroundTasks, seconds: float) -> None:
        self._tasks = tasks
        self._seconds = seconds
        self._last_run: MutableMapping[Hashable, float] = TTLCache(_THROTTLED_KEYS, seconds)
        self._wanted: dict[Hashable, Job] = {}
        self._running: set[Hashable] = set()

    def ask(self, key: Hashable, job: Job) -> None:
        """Of the jobs asked for while a key waits, only the last is run."""
        waiting = key in self._wanted or key in self._running
        self._wanted[key] = job
        if not waiting:
            self._schedule(key)

    def _schedule(self, key: Hashable) -> None:
        wait = min(self._seconds, self._last_run.get(key, 0) + self._seconds - self._tasks.now())
        self._tasks.later((self, key), wait, lambda: self._run(key), before_closing=True)

    async def _run(self, key: Hashable) -> None:
        self._running.add(key)
        try:
            await self._wanted.pop(key)()
        finally:
            self._running.discard(key)
            self._last_run[key] = self._tasks.now()
            if key in self._wanted:
                self._schedule(key)
