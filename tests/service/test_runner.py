"""The service by itself: a database, dice and a clock, and no Discord."""

import asyncio
import sqlite3

import pytest

from bot.engine.actions.encounters import StartEncounter
from bot.engine.actions.history import Undo
from bot.engine.actions.rounds import SetTimer, Tick
from bot.service.runner import ActionRunner, Announcement, Person
from bot.service.tasks import BackgroundTasks
from bot.service.timers import Timers
from bot.store.channels import AlreadyApplied, Channels
from bot.store.database import Database
from bot.store.records import Records
from bot.store.servers import Servers
from bot.store.shards import Shards
from tests.support.refusals import refused

REF, ANN = Person(11, "Ref"), Person(12, "Ann")


class Service:
    """A runner whose announcements are kept in a list, and whose dice always show 1."""

    def __init__(self, database):
        self.database, self.time, self.told = database, 1_800_000_000, []
        self.channels, self.records = Channels(database), Records(database)
        self.tasks = BackgroundTasks(lambda: self.time)
        self.runner = ActionRunner(
            self.channels, self.records, Servers(database), self, self.tasks.now, self.announce
        )
        self.channel = self.channels.get(1, 1)

    def roll(self, sides):
        return 1

    def announce(self, applied):
        async def send():
            self.told.append(applied.record)

        return Announcement(send, public=True)

    async def apply(self, person, action, **options):
        return await self.runner.apply(self.channel, person, action, **options)

    async def stored_round(self):
        return (await Channels(self.database).read(1, 1)).encounter.round


@pytest.fixture
async def service(tmp_path):
    database = Database(tmp_path / "bot.db")
    await database.open()
    service = Service(database)
    await service.apply(REF, StartEncounter("Ambush"))
    yield service
    await service.tasks.finish(5)
    await database.close()


async def test_a_fight_is_played_stored_and_told_in_order(service):
    await asyncio.gather(*(service.apply(REF, Tick()) for _ in range(3)))
    with refused("referee"):
        await service.apply(ANN, Tick())
    await service.apply(REF, Undo())
    assert [record.round for record in service.told] == [1, 2, 3, 4, 3]
    assert await service.stored_round() == 3
    assert service.channel.seats.users == {1: REF.id}


async def test_a_timer_passes_the_round_by_the_clock_that_it_is_given(service):
    timers = Timers(service.runner, service.channels, service.tasks, Shards())
    fired = asyncio.Event()
    await service.apply(REF, SetTimer("1h"))
    service.runner.subscribers.append(lambda applied: fired.set())
    service.time += 3600
    await timers.fire_due()
    await asyncio.wait_for(fired.wait(), 10)
    assert await service.stored_round() == 2


async def test_a_request_is_applied_once(service):
    await service.apply(REF, Tick(), request=7)
    with pytest.raises(AlreadyApplied):
        await service.apply(REF, Tick(), request=7)
    assert await service.stored_round() == 2


async def test_an_action_that_cannot_be_announced_changes_nothing(service):
    with pytest.raises(ZeroDivisionError):
        await service.apply(REF, Tick(), announce=lambda applied: 1 / 0)
    assert (service.channel.encounter.round, await service.stored_round()) == (1, 1)


async def test_record_numbers_rise_when_the_clock_goes_back(service):
    service.time -= 86_400
    await service.apply(REF, Tick())
    first, second = service.told
    assert second.seq == first.seq + 1


async def test_a_change_is_not_stored_once_its_channel_has_been_erased(service):
    await service.database.run("DELETE FROM channels")
    with pytest.raises(sqlite3.IntegrityError):
        await service.apply(REF, Tick())
