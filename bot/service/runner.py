"""Runs every command, button, reaction and timer: lock, run, commit, tell subscribers."""

from collections.abc import Awaitable, Callable, Collection

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.dice import Dice
from bot.engine.play import Caller, House, Play
from bot.engine.stored.record import Record
from bot.engine.table.rounds import wound_clock
from bot.service.tasks import Now
from bot.store.channels import Channel, Channels
from bot.store.servers import Servers

Action = Callable[[Play], Awaitable[None] | None]


class Person(Struct, frozen=True):
    """The member of a server who asks for an action."""

    id: int
    name: str
    roles: Collection[int] = ()
    manages_server: bool = False


class Applied(Struct, frozen=True):
    """An action that has run, and the record that it made."""

    channel: Channel
    record: Record
    private: bool  # its options hold a secret, so only its caller may see the answer


class Announcement(Struct, frozen=True):
    """News of an action, made ready before the commit and sent after it."""

    send: Callable[[], Awaitable[None]]
    public: bool  # if so, the commit also notes that the channel is owed a post


Announce = Callable[[Applied], Announcement]


class ActionRunner:
    """Applies actions to channels, one at a time in each, and stores each before it is told.

    `announce` is called before the commit, so an action that cannot be told changes nothing.
    Each of `subscribers` is called after the commit.
    """

    def __init__(
        self, channels: Channels, servers: Servers, dice: Dice, now: Now, announce: Announce
    ) -> None:
        self._channels, self._settings, self._quota = channels, servers.settings, servers.quota
        self._dice, self._now, self._announce = dice, now, announce
        self.subscribers: list[Callable[[Applied], None]] = []

    async def apply(
        self,
        channel: Channel,
        caller: Person | None,
        action: Action,
        *,
        answers: tuple[str, ...] = (),
        request: int | None = None,
        announce: Announce | None = None,
    ) -> Applied:
        """Runs, stores and announces an action. If it raises, nothing has changed.

        The caller is None for a timer. `answers` are to the questions that the action asked
        before. A `request` id that was already applied raises AlreadyApplied. `announce` takes
        the place of the runner's own, for a caller who is waiting for an answer.
        """
        async with channel.lock:
            await self._channels.load(channel)
            channel.seats.pending.clear()  # whatever a refused action asked for
            if caller:
                channel.seats.take(caller.id, caller.name)
            play = await self.preview(channel, caller, answers)
            if pending := action(play):
                await pending
            # Ending an encounter is the way to make room, and a timer soon pauses by itself.
            if caller and (play.table.open or not channel.table.open):
                await self._quota.need_space(channel.guild)
            applied = Applied(channel, self._record_of(channel, play), play.discreet)
            announcement = (announce or self._announce)(applied)
            await self._channels.commit(
                channel, play.table, applied.record, request, announcement.public
            )
        for subscriber in self.subscribers:
            subscriber(applied)
        await announcement.send()
        return applied

    async def preview(
        self, channel: Channel, caller: Person | None, answers: tuple[str, ...] = ()
    ) -> Play:
        """A working copy of a loaded channel's encounter. Only `apply` ever stores one."""
        server = await self._settings.get(channel.guild)
        settings = server.settings
        house = House(settings.rules, server.house_rules, settings.rerolls, channel.seats.erased)
        seated = Caller(0)
        if caller:
            role, manager = settings.referee_role, caller.manages_server
            # The role that everyone holds has the server's id.
            may_referee = manager or role in (0, channel.guild) or role in caller.roles
            seated = Caller(channel.seats.of_or_next(caller.id), may_referee, manager, answers)
        seq = channel.next_seq(self._now())
        return Play(channel.table, channel.cursor, seq, seated, house, self._dice)

    def _record_of(self, channel: Channel, play: Play) -> Record:
        record = play.finish()
        if not (channel.clock.due or play.table.timer):
            return record
        clock = wound_clock(channel.clock, channel.table, play.table, record, int(self._now()))
        return replace(record, clock=clock)
