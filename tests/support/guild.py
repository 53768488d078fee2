"""Several channels of one server, on the service with a database and no Discord."""

from bot.engine.actions.actors.edit import EditActor
from bot.engine.actions.characters.join import Join
from bot.engine.actions.combat.damage_and_heal import Damage
from bot.engine.actions.core.base import Query, SaveRequest
from bot.engine.actions.encounters.start_and_end import EndEncounter, StartEncounter
from bot.engine.books.house_rules import read_house_rules
from bot.engine.books.loader import pack
from bot.engine.mechanics.homes.bench import residents
from bot.engine.refusal import Question
from bot.render.core.text import unmarked
from bot.render.posts.answers import answer_post
from bot.service.eraser import Eraser
from bot.service.runner import Instead, Person
from bot.store.channels import Channels
from bot.store.servers import Servers
from tests.support.fight import numbers_in
from tests.support.service import ANN, REF, Service

GUILD, BO = 1, Person(13, "Bo")
QUICK = """name = "Quick"
extends = "ose"
[system]
seconds = { round = 5, turn = 600, scene = 600 }
"""


class Guild:
    """Each method is a command in the channel `at`. `pick` starts the labels that it chooses."""

    def __init__(self, database, id=GUILD):
        self.database, self.id = database, id
        self.restart()

    def restart(self):
        self.service = service = Service(self.database)
        self.servers = Servers(self.database)
        self.eraser = Eraser(self.database, service.channels, service.records, self.servers)

    async def channel(self, at):
        return await self.service.channels.read(at, self.id)

    async def do(self, at, who, request, pick=(), answers=()):
        runner, channel = self.service.runner, await self.channel(at)
        try:
            if isinstance(request, Query):
                return await runner.answer(channel, who, request, answers)
            done = Instead(request, answers)
            if isinstance(request, SaveRequest):
                done = await runner.save(channel, who, request, answers)
            if isinstance(done, Instead):
                done = (await runner.apply(channel, who, done.action, answers=done.answers)).record
        except Question as question:
            picks = (pick,) if isinstance(pick, str) else pick
            chosen = [value for value, label in question.choices if label.startswith(picks)]
            if not chosen:
                raise
            return await self.do(at, who, request, pick, (*answers, chosen[0]))
        return done

    async def look(self, at, who, query):
        return unmarked("\n".join(answer_post(await self.do(at, who, query)).lines))

    async def start(self, at, rules=None, party=False, who=REF, pick=()):
        return await self.do(at, who, StartEncounter(None, rules, party), pick)

    async def end(self, at):
        return await self.do(at, REF, EndEncounter())

    async def join(self, at, name=None, who=ANN, pick=(), **numbers):
        return await self.do(at, who, Join(name, numbers_in(numbers)), pick)

    async def edit(self, at, target, who=ANN, **numbers):
        return await self.do(at, who, EditActor(target, numbers=numbers_in(numbers)))

    async def damage(self, at, target, amount):
        return await self.do(at, REF, Damage(target, str(amount)))

    async def upload(self, text):
        rules = read_house_rules(text.encode())
        await self.servers.books.save(self.id, rules.name, pack(rules), text.encode())

    async def playing(self, at):
        encounter = (await self.channel(at)).encounter
        return {actor.name: actor for actor in encounter.actors.values() if encounter.open}

    async def everyone(self):
        """Each character on the disk, as (home, actor). Checks that the index says the same."""
        run, channels, found = self.database.run, Channels(self.database), []
        for (id,) in await run("SELECT id FROM channels"):
            encounter = (await channels.read(id, self.id)).encounter
            assert encounter == (await self.channel(id)).encounter
            found += [(id, actor) for actor in residents(encounter)]
        keys = [key for (key,) in await run("SELECT key FROM characters")]
        entries = await self.servers.characters.with_keys(self.id, keys)
        found += [(0, entry.homeless()) for entry in entries if not entry.channel]
        indexed = [(entry.channel, entry.key, entry.name) for entry in entries]
        assert sorted(indexed) == sorted((id, actor.key, actor.name) for id, actor in found)
        return found

    async def only(self, name="Ann"):
        """The home and the actor of the one character of this name."""
        (found,) = (each for each in await self.everyone() if each[1].name == name)
        return found
