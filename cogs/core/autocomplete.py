"""Autocomplete. Each label is also its value, because a pasted command can submit either."""

from collections.abc import Callable, Coroutine, Iterable
from itertools import islice
from typing import Any

from discord.app_commands import Choice

from bot.client import Interaction
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.name_finder import is_short_for
from bot.engine.text import fold, squeezed, words_of
from bot.timeslice import in_slices

MOST_CHOICES = 25
Suggest = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Source = Callable[[ActionContext, Interaction], Iterable[str]]


def matcher(typed: str) -> Callable[[str], bool]:
    """A test that each typed word is in a name, in any order and spacing, or is short for it."""
    words = [squeezed(word) for word in words_of(typed)]
    may_be_short = typed[-1:].isdecimal()

    def fits(name: str) -> bool:
        whole = squeezed(name)
        return all(word in whole for word in words) or (may_be_short and is_short_for(typed, name))

    return fits


def best_fits(names: Iterable[str], typed: str, before: str = "") -> list[Choice[str]]:
    """The names that fit, in their own order, with those that start as typed first."""
    if wanted := fold(typed):
        names = sorted(filter(matcher(typed), names), key=lambda n: not fold(n).startswith(wanted))
    entries = (before + name for name in dict.fromkeys(names) if name)
    return [
        Choice(name=n, value=n) for n in islice((n for n in entries if len(n) <= 100), MOST_CHOICES)
    ]


def suggesting(source: Source, lists: bool = False) -> Suggest:
    """Suggests the names from `source`. With `lists`, it completes what follows the last comma."""

    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        ctx = await interaction.client.dispatcher.preview(interaction)
        earlier, comma, last = typed.rpartition(",") if lists else ("", "", typed)
        names = await in_slices(lambda: list(source(ctx, interaction)))
        return best_fits(names, last, f"{earlier}, " if comma else "")

    return suggest
