"""Keeps each channel's posts in the order of play."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

_LONGEST_WAIT = 10  # seconds; one call that hangs must not silence a table


class PostOrder:
    """A queue for each channel, in which a post waits for the one before it to be sent."""

    def __init__(self) -> None:
        self._last: dict[int, asyncio.Event] = {}

    @contextmanager
    def place(self, channel: int) -> Iterator[Callable[[], Awaitable[None]]]:
        """Joins a channel's queue until the block ends. Gives a function that awaits its turn."""
        ahead = self._last.get(channel)
        sent = self._last[channel] = asyncio.Event()

        async def turn() -> None:
            if ahead:
                with suppress(TimeoutError):
                    await asyncio.wait_for(ahead.wait(), _LONGEST_WAIT)

        try:
            yield turn
        finally:
            sent.set()
            if self._last.get(channel) is sent:
                del self._last[channel]
