"""Runs every command, button, reaction and timer: lock, run, commit, tell subscribers."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import AsyncExitStack
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions.core.base import (
    Action,
    ActionContext,
    Caller,
    ChannelFacts,
    Query,
    SaveRequest,
)
from bot.engine.actions.core.perform import perform
from bot.engine.actions.time.timer import next_deadline
from bot.engine.books.loader import shipped_catalogue
from bot.engine.dice import Dice
from bot.engine.model.record import Record
from bot.engine.model.state import Encounter
from bot.engine.refusal import Refusal
from bot.engine.views.answers import Answer
from bot.service.homes import Moves, MustMove, StoreHomes
from bot.service.keeper import Keeper
from bot.service.mentions import with_names_for_mentions
from bot.service.services import StoreServices
from bot.service.tasks import Now
from bot.store.channels import Channel, Channels, Commit
from bot.store.records import Records
from bot.store.servers import Servers
from bot.timeslice import in_slices, wait_for


class Person(Struct, frozen=True):
    """The member of a server who asks for an action."""

    id: int
    name: str
    roles: Collection[int] = ()
    manages_server: bool = False


class Instead(Struct, frozen=True):
    """An action to apply in place of a save, and the answers that are left for it."""

    action: Action
    answers: tuple[str, ...]


class Applied(Struct, frozen=True):
    """An action that has run, and the record that it made."""

    channel: Channel
    encounter: Encounter  # as the action left it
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
        self,
        channels: Channels,
        records: Records,
        servers: Servers,
        dice: Dice,
        now: Now,
        announce: Announce,
    ) -> None:
        self._channels, self._records, self._servers = channels, records, servers
        self.keeper = Keeper(channels, servers)
        self._catalogues_read: set[str] = set()
        self._reading_catalogue = asyncio.Lock()
        self._dice, self._now, self._announce = dice, now, announce
        self.subscribers: list[Callable[[Applied], None]] = []

    async def apply(
        self,
        channel: Channel,
        caller: Person | None,
        action: Action,
        *,
        answers: tuple[str, ...] = (),
        request_id: int | None = None,
        announce: Announce | None = None,
    ) -> Applied:
        """Runs, stores and announces an action. If it raises, nothing has changed.

        The caller is None for a timer. `answers` are to the questions that the action asked
        before. A `request_id` that was already applied raises AlreadyApplied. `announce` takes
        the place of the runner's own, for a caller who is waiting for an answer.
        """
        attempt = partial(self._commit, channel, caller, action, answers, request_id, announce)
        try:
            done = await attempt(None)
        except MustMove:
            async with self._channels.move_lock(channel.guild), AsyncExitStack() as locks:
                done = await attempt(Moves(locks, partial(self.context, caller=None)))
        for applied, _ in done:
            for subscriber in self.subscribers:
                subscriber(applied)
        (applied, announcement), *departures = done
        await announcement.send()
        for _, farewell in departures:
            if farewell.public:
                await farewell.send()
        return applied

    async def _commit(
        self,
        channel: Channel,
        caller: Person | None,
        action: Action,
        answers: tuple[str, ...],
        request_id: int | None,
        announce: Announce | None,
        moves: Moves | None,
    ) -> list[tuple[Applied, Announcement]]:
        """Runs and stores an action, and gives it and then the departures that it caused."""
        async with channel.lock:
            await self._channels.load(channel)
            channel.seats.pending.clear()  # whatever a refused action asked for
            if caller:
                channel.seats.take(caller.id, caller.name)
            ctx = await self.context(channel, caller, answers, moves)
            done = [await in_slices(self._run, channel, action, ctx, announce or self._announce)]
            for source, departure in moves.departures.items() if moves else ():
                source.seats.pending.clear()
                record = self._with_clock(source, departure.encounter, departure.record)
                left = Applied(source, departure.encounter, record, private=False)
                done.append((left, await in_slices(self._announce, left)))
            own, *departures = (
                Commit(each.channel, each.encounter, each.record, owed=news.public)
                for each, news in done
            )
            await self._channels.commit(*departures, replace(own, request=request_id))
        return done

    def _run(
        self, channel: Channel, action: Action, ctx: ActionContext, announce: Announce
    ) -> tuple[Applied, Announcement]:
        """Performs the action, and makes its announcement ready."""
        done = perform(with_names_for_mentions(action, channel), ctx)
        # The storage limit never stops a timer, which has no seat, or the ending of an encounter.
        if ctx.caller.seat and (done.encounter.open or not channel.encounter.open):
            wait_for(self._servers.quota.need_space(channel.guild))
        record = self._with_clock(channel, done.encounter, done.record)
        applied = Applied(channel, done.encounter, record, done.private)
        return applied, announce(applied)

    async def answer(
        self, channel: Channel, caller: Person, query: Query, answers: tuple[str, ...] = ()
    ) -> Answer:
        """Answers from a loaded channel as it stands. States are frozen, so it needs no lock."""
        ctx = await self.context(channel, caller, answers)
        return await in_slices(with_names_for_mentions(query, channel).answer, ctx)

    async def save(
        self, channel: Channel, caller: Person, request: SaveRequest, answers: tuple[str, ...] = ()
    ) -> Answer | Instead:
        """Stores or deletes something of the caller's, or gives the action to apply instead."""
        ctx = await self.context(channel, caller, answers)
        draft = await in_slices(with_names_for_mentions(request, channel).draft, ctx)
        if isinstance(draft, Action):
            return Instead(draft, ctx.unheeded)
        ctx.need_answers_heeded()
        await self.keeper.store(channel.guild, caller.id, draft)
        return draft.answer

    async def context(
        self,
        channel: Channel,
        caller: Person | None,
        answers: tuple[str, ...] = (),
        moves: Moves | None = None,
    ) -> ActionContext:
        """A working copy of a loaded channel's encounter. Only `apply` ever stores one."""
        settings = await self._servers.settings.get(channel.guild)
        book = await self._next_book(channel, settings.rules)
        # Nothing is awaited while the channel is read. A commit could give a newcomer's seat away.
        seated = Caller(0)
        if caller:
            role, manager = settings.referee_role, caller.manages_server
            # The role that everyone holds has the server's id.
            may_referee = manager or role in (0, channel.guild) or role in caller.roles
            seat = channel.seats.of_or_next(caller.id)
            seated = Caller(seat, caller.name, may_referee, manager, answers)
        seq = channel.next_seq(self._now())
        erased, user = channel.seats.erased, caller.id if caller else 0
        facts = ChannelFacts(
            seq, channel.cursor, channel.clock, book, settings.rerolls, erased, channel.id
        )
        homes = StoreHomes(self._channels, self._servers.characters, channel, user, moves)
        services = StoreServices(self._records, self._servers, channel, user, homes)
        ctx = ActionContext(channel.encounter, facts, seated, self._dice, services)
        await self._read_catalogue(ctx.book.rules.catalogue)
        return ctx

    async def _next_book(self, channel: Channel, default: str) -> bytes:
        """The latest edition of the book that the channel chose, or of the server's default."""
        encounter = channel.encounter
        if encounter.open:
            return encounter.book
        try:
            name = encounter.rules if encounter.book_chosen else default
            return await self._servers.books.find(channel.guild, name)
        except Refusal:
            # It came with an import, and the server has no book of that name.
            return encounter.book

    async def _read_catalogue(self, name: str) -> None:
        """Reading one takes long enough to hold up other channels, so it is done in a thread."""
        if name not in self._catalogues_read:
            # Otherwise each channel that asked meanwhile would read its own copy.
            async with self._reading_catalogue:
                await asyncio.to_thread(shipped_catalogue, name)
            self._catalogues_read.add(name)

    def _with_clock(self, channel: Channel, after: Encounter, record: Record) -> Record:
        """The record, with the turn timer's next deadline if there is a timer."""
        if not (channel.clock.due or after.timer):
            return record
        now = int(self._now())
        return replace(
            record, clock=next_deadline(channel.clock, channel.encounter, after, record, now)
        )
