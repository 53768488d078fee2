"""What the engine's actions ask of the outside world, answered from the store."""

import asyncio
from collections.abc import Callable, Iterator
from typing import TypeVar

from bot.engine.actions.core.base import Homes, Member
from bot.engine.model.abilities import Ability
from bot.engine.model.record import Record, StoredRecord
from bot.engine.model.rooms import Room, RoomName
from bot.engine.model.state import SavedActor
from bot.service.homes import NoHomes
from bot.store.channels import Channel
from bot.store.records import Records
from bot.store.servers import Servers
from bot.timeslice import each_of, wait_for

T = TypeVar("T")


class StoreServices:
    """The engine's `Services`, for one channel and one user. Use them inside `in_slices`."""

    def __init__(
        self, records: Records, servers: Servers, channel: Channel, user: int, homes: Homes
    ) -> None:
        self.homes = homes
        self._records, self._servers, self._channel = records, servers, channel
        self._owner = channel.guild, user
        self._last = channel.seq  # the latest record that the action can know of

    def as_of(self, record: Record) -> "StoreServices":
        user = self._channel.seats.users.get(record.seat) or 0
        services = StoreServices(self._records, self._servers, self._channel, user, NoHomes())
        services._last = record.seq - 1
        return services

    def record(self, seq: int) -> Record | None:
        return wait_for(self._records.at(self._channel.id, seq))

    def latest_version(self, post: int) -> StoredRecord | None:
        return wait_for(self._records.latest_version(self._channel.id, post))

    def offer_taken(self, post: int, key: str) -> bool:
        return wait_for(self._records.offer_taken(self._channel.id, post, key, self._last))

    def offers_taken_since(self, seq: int) -> list[tuple[int, str]]:
        return wait_for(self._records.offers_taken(self._channel.id, seq + 1, self._last))

    def history(self, encounter: int) -> Iterator[StoredRecord]:
        return each_of(self._records.of_encounter(self._channel.id, encounter, self._last))

    def saved(self, name: str | None) -> list[SavedActor]:
        return wait_for(self._servers.monsters.find(*self._owner, name))

    def own_abilities(self) -> list[Ability]:
        return wait_for(self._servers.abilities.find(*self._owner))

    def room_names(self) -> list[RoomName]:
        return wait_for(self._servers.rooms.names(*self._owner))

    def room(self, id: int) -> Room | None:
        return wait_for(self._servers.rooms.find(*self._owner, id))

    def book(self, name: str) -> bytes:
        return wait_for(self._servers.books.find(self._channel.guild, name))

    def seat_of(self, member: Member) -> int:
        return self._channel.seats.take(member.id, member.name)

    def in_thread(self, work: Callable[[], T]) -> T:
        return wait_for(asyncio.to_thread(work))
