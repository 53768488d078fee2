"""Play by post: one alarm, set for the next timer in the database, passes idle turns."""

import sqlite3
from typing import TYPE_CHECKING

from bot.chores import now
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.table import rounds

if TYPE_CHECKING:
    from bot.client import Emberwatch

_RETRY_AFTER = 60


class Timers:
    def __init__(self, bot: "Emberwatch") -> None:
        self._bot = bot
        self._next = 0
        self._firing: set[int] = set()

    def watch(self, due: int) -> None:
        if due and (not self._next or due < self._next):
            self._next = due
            self._bot.chores.later("timers", due - now(), self.ring)

    async def ring(self) -> None:
        bot, moment = self._bot, int(now())
        self._next = 0
        try:
            due = await bot.records.timers_due(bot.my_shards, moment)
            self.watch(await bot.records.next_due(bot.my_shards, moment))
        except sqlite3.Error:
            self.watch(moment + _RETRY_AFTER)
            raise
        for channel, guild in due:
            # A fight does not move on where its players cannot be told.
            if channel not in self._firing and channel not in bot.outbox.behind:
                self._start(channel, guild)

    def _start(self, channel: int, guild: int) -> None:
        self._firing.add(channel)
        self._bot.chores.start(lambda: self._fire(channel, guild))

    async def _fire(self, channel: int, guild: int) -> None:
        room = self._bot.rooms.get(channel, guild)

        def time_out(play: Play) -> None:
            # Someone may have passed the turn while this waited for the lock.
            if not 0 < room.clock.due <= now():
                raise _NotDue
            rounds.time_out(play, room.clock)

        try:
            await self._bot.path.act_unasked(room, time_out)
        except _NotDue:
            pass
        except (sqlite3.Error, Refusal):
            self.watch(int(now()) + _RETRY_AFTER)
            raise
        else:
            # Its next period may have run out while Discord was slow to take this one's post.
            self.watch(room.clock.due)
        finally:
            self._firing.discard(channel)


class _NotDue(Exception):
    pass
