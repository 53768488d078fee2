"""Tells a double tap from two presses."""

from collections.abc import Hashable
from datetime import datetime, timedelta

import discord
from cachetools import FIFOCache

_SAME_PRESS = timedelta(seconds=1)
_REMEMBERED = 1024


class RecentPresses:
    """When each person last pressed each control, by Discord's clock."""

    def __init__(self) -> None:
        self._last = FIFOCache[Hashable, datetime](_REMEMBERED)

    def is_repeat(self, interaction: discord.Interaction, control: Hashable) -> bool:
        """Whether its user pressed this control of this message under a second before."""
        key = interaction.user.id, interaction.message and interaction.message.id, control
        last = self._last.get(key)
        if last and abs(interaction.created_at - last) < _SAME_PRESS:
            return True
        self._last[key] = interaction.created_at
        return False
