"""Work under way in the background, so that a shutdown can finish it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any

import discord

log = logging.getLogger(__name__)

Chore = Callable[[], Coroutine[Any, Any, None]]


def now() -> float:
    return discord.utils.utcnow().timestamp()


class Chores:
    def __init__(self) -> None:
        self.closing = False
        self._tasks: set[asyncio.Task[Any]] = set()
        self._alarms: dict[Hashable, tuple[asyncio.TimerHandle, Chore, bool]] = {}

    def track(self, task: asyncio.Task[Any] | None) -> None:
        if task:
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def start(self, chore: Chore) -> None:
        self.track(asyncio.create_task(self._guarded(chore)))

    async def _guarded(self, chore: Chore) -> None:
        try:
            await chore()
        except Exception:
            log.exception("Background work failed")

    def later(
        self, key: Hashable, seconds: float, chore: Chore, before_closing: bool = False
    ) -> None:
        """Replaces whatever was waiting under this key."""
        self.cancel(key)
        if before_closing and (seconds <= 0 or self.closing):
            self.start(chore)
        elif not self.closing:
            handle = asyncio.get_running_loop().call_later(max(0, seconds), self._ring, key)
            self._alarms[key] = handle, chore, before_closing

    def cancel(self, key: Hashable) -> None:
        if alarm := self._alarms.pop(key, None):
            alarm[0].cancel()

    def _ring(self, key: Hashable) -> None:
        self.start(self._alarms.pop(key)[1])

    async def finish(self, seconds: float) -> None:
        self.closing = True
        for key, (_, chore, before_closing) in list(self._alarms.items()):
            self.later(key, 0, chore, before_closing)
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while (tasks := self._tasks - {asyncio.current_task()}) and loop.time() < deadline:
            await asyncio.wait(tasks, timeout=deadline - loop.time())
        for task in tasks:
            task.cancel()


class Throttle:
    """Runs a key's chore at once, then at most once a period, and never two at a time."""

    def __init__(self, chores: Chores, seconds: float) -> None:
        self._chores = chores
        self._seconds = seconds
        self._last: dict[Hashable, float] = {}
        self._wanted: dict[Hashable, Chore] = {}
        self._running: set[Hashable] = set()

    def ask(self, key: Hashable, chore: Chore) -> None:
        waiting = key in self._wanted or key in self._running
        self._wanted[key] = chore
        if not waiting:
            self._schedule(key)

    def _schedule(self, key: Hashable) -> None:
        wait = min(self._seconds, self._last.get(key, 0) + self._seconds - now())
        self._chores.later((self, key), wait, lambda: self._run(key), before_closing=True)

    async def _run(self, key: Hashable) -> None:
        self._running.add(key)
        try:
            await self._wanted.pop(key)()
        finally:
            self._running.discard(key)
            self._note_run(key)
            if key in self._wanted:
                self._schedule(key)

    def _note_run(self, key: Hashable) -> None:
        self._last.pop(key, None)
        self._last[key] = moment = now()
        while self._last[oldest := next(iter(self._last))] < moment - self._seconds:
            del self._last[oldest]
