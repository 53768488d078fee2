"""The service by itself: a database, dice and a clock, and no Discord."""

from bot.service.runner import ActionRunner, Announcement, Person
from bot.service.tasks import BackgroundTasks
from bot.store.channels import Channels
from bot.store.records import Records
from bot.store.servers import Servers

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
