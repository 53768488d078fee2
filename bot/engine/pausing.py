"""How long work in the engine, or in wording a record, lets other channels have their turn.

The few functions that all heavy work goes through call `give_way`, so no loop need think of it.
"""

from collections.abc import Callable
from contextvars import ContextVar

# Whoever runs the engine can set this to a function that pauses it when its time is up.
on_give_way: ContextVar[Callable[[], None]] = ContextVar("on_give_way", default=lambda: None)


def give_way() -> None:
    """Marks a point at which the work may be paused."""
    on_give_way.get()()
