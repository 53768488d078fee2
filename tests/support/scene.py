"""The installed bot as its own process, at a small table on the loopback server."""

import asyncio
import json
import sqlite3
from contextlib import closing

from tests.support.loopback import EMBERWATCH, until

CALLBACK = ("POST", "/interactions/*")
SEND = ("POST", "/channels/*/messages")
EDIT = ("PATCH", "/channels/*/messages/*")


def query(database, sql, *parameters):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(sql, parameters).fetchall()


def clone_channel(database, channel, copies):
    """Copies a channel's encounter and timer to each (channel id, server id), with no tracker."""
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("CREATE TEMP TABLE copies (copy INTEGER PRIMARY KEY, server INTEGER)")
        db.executemany("INSERT INTO copies VALUES (?, ?)", copies)
        db.execute("INSERT OR IGNORE INTO guilds (id) SELECT server FROM copies")
        for sql in (
            "INSERT INTO channels (id, guild, due) "
            "SELECT copy, server, due FROM copies, channels WHERE id = ?",
            "INSERT INTO seats SELECT copy, seat, user FROM copies, seats WHERE channel = ?",
            "INSERT INTO records (channel, seq, root, offer, undone, body) "
            "SELECT copy, seq, root, offer, undone, body FROM copies, records WHERE channel = ?",
        ):
            db.execute(sql, (channel,))


class Scene:
    """A server with one channel, a referee and a player."""

    def __init__(self, fake):
        self.fake = fake
        self.guild = fake.guild()
        self.channel = fake.channel(self.guild)
        self.ref, self.ann = fake.user("Ref", manage_guild=True), fake.user("Ann")

    async def launch(self, shards=None, **settings):
        self.bot = await (await self.fake.launch(EMBERWATCH, **settings)).ready(shards)
        return self.bot

    async def run(self, *arguments, **settings):
        """The command line, to its end."""
        process = await self.fake.launch(EMBERWATCH, *arguments, **settings)
        await process.wait()
        return process

    def send(self, command, /, who=None, at=None, **options):
        return self.fake.slash(at or self.channel, who or self.ref, command, **options)

    async def type(self, command, /, **options):
        return await self.send(command, **options).reply()

    async def add_dummy(self, at=None):
        await self.type("actor add", at=at, name="Dummy", hp="99999", player=self.ann)

    def hit(self, tag="x", amount="1", at=None):
        return self.send("damage", at=at, target="Dummy", amount=amount, type=tag)

    async def export(self, at=None):
        (file,) = (await self.type("encounter export", at=at)).files
        return json.loads(file.data)

    async def damage_taken(self, at=None):
        return 99_999 - (await self.export(at))["actors"][0]["hp"]

    def posts(self, words, at=None):
        return [message for message in (at or self.channel).public if words in message.text]

    async def posted(self, words, at=None):
        return (await until(lambda: self.posts(words, at), 20))[0]

    async def tracker(self, words="", at=None):
        shown = await until(lambda: [m for m in self.posts(words, at) if m.pinned], 20)
        return shown[-1]

    def calls(self, method, path):
        return [r for r in self.fake.requests if r.method == method and path in r.path]

    async def quiet(self):
        """Waits until a later command has been answered, and the bot has had a moment more."""
        await self.type("help")
        await asyncio.sleep(0.2)

    async def make_timers_due(self):
        """A timer's shortest period is a minute, so the wait happens with the bot stopped."""
        await self.bot.terminate()
        query(self.bot.database, "UPDATE channels SET due = 1 WHERE due > 0")
