"""What lies between the bot and Discord: latency, a slow uplink and the global rate limit."""

import asyncio
import time
from collections import deque
from random import Random

from .errors import ApiError


class Network:
    """Instant unless a test says otherwise, and always with Discord's global rate limit."""

    def __init__(self):
        self.latency = (0, 0)  # the least and most seconds that a round trip takes
        self.upload_speed = None  # bytes a second
        self.calls_per_second = 50
        self.refused = 0
        self._random, self._recent = Random(0), deque()

    async def travel(self, uploaded=0):
        """Waits for one leg of a round trip, and gives how long that was."""
        seconds = self._random.uniform(*self.latency) / 2
        seconds += uploaded / self.upload_speed if self.upload_speed else 0
        if seconds:
            await asyncio.sleep(seconds)
        return seconds

    def count_against_limit(self):
        now = time.monotonic()
        while self._recent and self._recent[0] <= now - 1:
            self._recent.popleft()
        if len(self._recent) >= self.calls_per_second:
            self.refused += 1
            raise ApiError(status=429, retry_after=self._recent[0] + 1 - now, everywhere=True)
        self._recent.append(now)
