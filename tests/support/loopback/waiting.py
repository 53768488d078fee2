"""Waiting, with a bound."""

import asyncio
import time


async def until(predicate, timeout=10):  # noqa: ASYNC109
    """Return the predicate's first true value, or raise TimeoutError."""
    deadline = time.monotonic() + timeout
    while not (value := predicate()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still false after {timeout} s: {predicate}")
        await asyncio.sleep(0.005)
    return value
