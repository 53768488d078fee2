"""A party goes from channel to channel at random, under its referee or one of its players.

No coin, thing or experience is made or lost, and no player is shown what its referee hid.
"""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.client import history
from bot.engine.actions.actors.remove import RemoveActor
from bot.engine.actions.characters.party import ShowParty
from bot.engine.actions.characters.sheet import ShowSheet
from bot.engine.actions.conditions.add import AddCondition
from bot.engine.actions.encounters.start_and_end import EndEncounter
from bot.engine.actions.gear.add import AddGear
from bot.engine.actions.gear.drop import Drop
from bot.engine.actions.gear.give import GiveGear
from bot.engine.actions.gear.take import Take
from bot.engine.actions.history.undo import Redo, Undo
from bot.engine.actions.time.rounds import Tick
from bot.engine.actions.treasure.divide import Divide
from bot.engine.actions.treasure.loot import AddLoot
from bot.engine.model.holdings import Holding, together
from bot.engine.refusal import Question, Refusal
from tests.support.guild import BO, Guild
from tests.support.service import ANN, REF

PLAYERS, CHANNELS = {"Ann": ANN, "Bo": BO}, (1, 1, 2, 3)
SECRETS = ("lycanthropy", "poison", "sword -1")


async def stocked(guild):
    await guild.start(1)
    for name, who in PLAYERS.items():
        await guild.join(1, name, who, hp=9, class_name="fighter", level=3)
        await guild.do(1, REF, AddGear("30 gp, 2 ropes", name))
    await guild.do(1, REF, AddCondition("Ann", "lycanthropy"))
    await guild.do(1, REF, AddLoot("sword -1"))
    await guild.do(1, ANN, Take("all"))
    await guild.do(1, REF, AddLoot("potion of poison, 600 gp"))
    await guild.end(1)


async def everything(guild):
    """All things, coins and conditions wherever they are, and experience given or to come."""
    actors = [actor for _, actor in await guild.everyone()]
    homes = [(await guild.channel(at)).encounter for at in set(CHANNELS)]
    parties = [*(home.party for home in homes), *(a.brings for a in actors if a.brings)]
    bearers = [*actors, *(pack for each in (*actors, *homes) for pack in each.sealed)]
    things = together(
        [
            *(Holding(each.gear, getattr(each, "coins", {})) for each in bearers),
            *(party.treasure for party in parties),
            *(pile.things for home in homes for pile in home.ground),
        ]
    )
    xp = sum(max(a.xp, 4000) for a in actors) + sum(p.found.coins.get("gp", 0) for p in parties)
    borne = Counter(active.name for each in bearers for active in each.conditions)
    return Counter({s.name: s.count for s in things.gear}) + Counter(things.coins) + borne, xp


async def random_move(guild, random, at, first):
    now = (channel := await guild.channel(at)).encounter
    people = {person.id: person for person in (REF, ANN, BO)}
    seated = [people[channel.seats.users[seat]] for seat in now.referees]
    referee, newcomer = (seated or [REF])[0], random.choice([REF, REF, ANN, BO])
    name, player = random.choice(list(PLAYERS.items()))
    things = random.choice(["all", "rope", "5 gp"])
    pick = (random.choice(["Only", "The whole"]), "Leave", "Take", "Go", "Everything", name)
    if random.random() < 0.15:
        return await guild.join(at, name, player, pick)
    if random.random() < 0.25:
        if now.open and seated:
            return await guild.do(at, referee, EndEncounter())
        return await guild.start(at, party=random.random() < 0.8, who=newcomer, pick=pick)
    moves = [
        (player, GiveGear(things, random.choice([*PLAYERS, "party"]))),
        # Named, or one who referees would drop the party's treasure, which forfeits experience.
        (player, Drop(things, name)),
        (player, Take(things)),
        (player, RemoveActor(name)),
        (newcomer, Tick()),
        (referee, Divide()),
        (referee, Redo()),
        *[(referee, Undo())] * 2 * (at != 1 or channel.cursor.undo > first),
    ]
    return await guild.do(at, *random.choice(moves), pick)


async def shown_to(guild, at, who):
    channel, told = await guild.channel(at), []
    for query in (ShowParty(), ShowSheet("Ann")):
        with suppress(Refusal, Question):
            told.append(await guild.look(at, who, query))
    for look, more in ((history.log, [10**6]), (history.export, []), (history.status, [])):
        with suppress(Refusal):
            ctx = await guild.service.runner.context(channel, who)
            post = await look(guild.service.records, channel, ctx, *more)
            told += [*post.lines, post.file[1].decode() if post.file else ""]
    return "\n".join(told).lower()


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 30))]
)
async def test_nothing_is_made_lost_or_told(database, seed):
    random, done = Random(seed), []
    await stocked(guild := Guild(database))
    first, expected = (await guild.channel(1)).seq, await everything(guild)
    for _ in range(120):
        at = random.choice(CHANNELS)
        (await guild.channel(3)).parent = 1
        try:
            record = await random_move(guild, random, at, first)
        except (Refusal, Question):
            continue
        done.append((at, record.seat, record.kind, [type(e).__name__ for e in record.events()]))
        if random.random() < 0.1:
            guild.restart()
        assert await everything(guild) == expected, f"after {done[-6:]}"
        for who in PLAYERS.values():
            told = await shown_to(guild, at, who)
            leaks = [line for line in told.split("\n") for word in SECRETS if word in line]
            assert not leaks, f"{who.name} after {done[-6:]}"
    assert len(done) > 20
