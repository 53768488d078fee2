"""What the engine's actions ask of the outside world, answered from the store."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

from bot.engine.actions.base import Member
from bot.engine.model.abilities import Ability
from bot.engine.model.record import Record, StoredRecord
from bot.engine.model.state import SavedActor
from bot.store.channels import Channel
from bot.store.records import Records
from bot.store.servers import Servers
from bot.timeslice import TimeSlice

T = TypeVar("T")


class StoreServices:
    """The engine's `Services`, for one channel and one user."""

    def __init__(self, records: Records, servers: Servers, channel: Channel, user: int) -> None:
        self._records, self._servers, self._channel = records, servers, channel
        self._owner = channel.guild, user
        self.yield_to_loop = TimeSlice().yield_to_loop

    async def record(self, seq: int) -> Record | None:
        return await self._records.at(self._channel.id, seq)

    async def latest_version(self, post: int) -> StoredRecord | None:
        return await self._records.latest_version(self._channel.id, post)

    async def offer_taken(self, post: int, key: str) -> bool:
        return await self._records.offer_taken(self._channel.id, post, key)

    def history(self, encounter: int) -> AsyncIterator[StoredRecord]:
        return self._records.of_encounter(self._channel.id, encounter, self._channel.seq)

    async def saved(self, name: str | None) -> list[SavedActor]:
        return await self._servers.characters.find(*self._owner, name)

    async def save(self, saved: SavedActor) -> None:
        await self._servers.characters.save(*self._owner, saved)

    async def own_abilities(self) -> list[Ability]:
        return await self._servers.abilities.find(*self._owner)

    async def save_ability(self, ability: Ability) -> None:
        await self._servers.abilities.save(*self._owner, ability)

    async def book(self, name: str) -> bytes:
        return await self._servers.books.find(self._channel.guild, name)

    def seat_of(self, member: Member) -> int:
        return self._channel.seats.take(member.id, member.name)

    async def in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.to_thread(work)
