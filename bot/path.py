"""The one path of every command, button, reaction and timer.

Authorise, lock the channel, apply in the engine, commit, unlock, announce.
"""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

import discord
from msgspec.structs import replace

from bot.chores import now
from bot.delivery.announcer import Outcome
from bot.delivery.reply import Reply
from bot.engine.play import Caller, House, Play
from bot.engine.refusal import Question, Refusal
from bot.engine.table.rounds import wound_clock
from bot.questions import Action, Resume, Waiting
from bot.render.post import Post, refused
from bot.store.rooms import Repeated, Room

if TYPE_CHECKING:
    from bot.client import Emberwatch

Look = Callable[[Play], Awaitable[Post | None] | Post]  # None: it has answered by itself


class Path:
    def __init__(self, bot: "Emberwatch") -> None:
        self._bot = bot

    def room_of(self, reply: Reply) -> Room:
        interaction = reply.interaction
        assert interaction.channel_id and interaction.guild_id
        return self._bot.rooms.get(interaction.channel_id, interaction.guild_id)

    async def act(self, reply: Reply, action: Action, answers: tuple[str, ...] = ()) -> bool:
        """Takes an interaction's action and answers it. False if it was not taken."""
        room, interaction = self.room_of(reply), reply.interaction
        try:
            outcome = await self._apply(room, action, interaction.user, interaction.id, answers)
        except Refusal as refusal:
            await self._refuse(
                reply, refusal, lambda new, answer: self.act(new, action, (*answers, answer))
            )
            return False
        except Repeated:
            reply.take()
            return False
        room.plain = reply.plain
        await self._bot.announcer.announce(outcome, reply)
        return True

    async def act_unasked(
        self, room: Room, action: Action, member: discord.Member | None = None
    ) -> None:
        """For a reaction or a timer, which has no interaction to answer."""
        await self._bot.announcer.announce(await self._apply(room, action, member, None, ()), None)

    async def look(self, reply: Reply, look: Look, answers: tuple[str, ...] = ()) -> None:
        """Answers privately from the table as it stands, which it leaves unchanged."""
        try:
            found = look(await self.glance(reply.interaction, answers))
            post = found if isinstance(found, Post) else await found
        except Refusal as refusal:
            await self._refuse(
                reply, refusal, lambda new, answer: self.look(new, look, (*answers, answer))
            )
            return
        if post:
            await reply.tell(post)

    async def glance(self, interaction: discord.Interaction, answers: tuple[str, ...] = ()) -> Play:
        """A Play that will never be committed. It needs no lock, because states are frozen."""
        assert interaction.channel_id and interaction.guild_id
        room = await self._bot.rooms.read(interaction.channel_id, interaction.guild_id)
        return await self._play(room, interaction.user, answers)

    async def _refuse(self, reply: Reply, refusal: Refusal, resume: Resume) -> None:
        if isinstance(refusal, Question):
            await reply.tell(self._bot.questions.pose(Waiting(refusal, resume, reply)))
        else:
            await reply.tell(refused(str(refusal)))

    async def _play(
        self, room: Room, user: discord.User | discord.Member | None, answers: tuple[str, ...]
    ) -> Play:
        server = await self._bot.servers.settings.get(room.guild)
        settings = server.settings
        house = House(settings.rules, server.house_rules, settings.rerolls, room.erased)
        room.reactions = settings.reactions
        caller = Caller(0)
        if isinstance(user, discord.Member):
            manager = bool(user.resolved_permissions and user.resolved_permissions.manage_guild)
            role = settings.referee_role
            may_referee = manager or role in (0, room.guild) or user.get_role(role) is not None
            caller = Caller(
                room.seats.get(user.id) or len(room.users) + 1, may_referee, manager, answers
            )
        return Play(room.table, room.cursor, room.seq + 1, caller, house, self._bot.dice)

    async def _apply(
        self,
        room: Room,
        action: Action,
        user: discord.User | discord.Member | None,
        interaction: int | None,
        answers: tuple[str, ...],
    ) -> Outcome:
        bot = self._bot
        async with room.lock:
            await bot.rooms.load(room)
            play = await self._play(room, user, answers)
            room.newcomers = {}
            if user:
                room.seat_of(user.id, user.display_name)
            if pending := action(play):
                await pending
            record = play.finish()
            if room.clock.due or play.table.timer:
                clock = wound_clock(room.clock, room.table, play.table, record, int(now()))
                record = replace(record, clock=clock)
            # Rendered first, so that a fault in rendering changes nothing either.
            outcome = Outcome.of(room, record, play)
            bot.outbox.under_way.add((room.id, record.seq))
            try:
                await bot.rooms.commit(room, play.table, record, interaction, outcome.owed)
            except BaseException:
                bot.outbox.under_way.discard((room.id, record.seq))
                raise
        bot.timers.watch(record.clock.due)
        return outcome
