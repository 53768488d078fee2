"""An evening in a dungeon, by commands and buttons alone."""

import pytest
from msgspec.structs import replace

from tests.support.server import text


async def table(server):
    """The encounter, but for its count of ids, which undo does not wind back."""
    channel = await server.bot.channels.read(server.channel.id, server.guild.id)
    return replace(channel.encounter, last_id=0)


async def having(server):
    actors = (await table(server)).actors.values()
    return {actor.name: [active.name for active in actor.conditions] for actor in actors}


async def test_an_evening_is_played_undone_and_redone(server):
    ref, ann, states = server.ref, server.ann, []

    async def step(doing):
        states.append(await table(server))
        return await doing

    await server.type(ref, "encounter start", name="The barrow")
    await server.type(ann, "join", hp="14", ac="15", weapon="sword")
    await server.type(server.bo, "join", hp="10", ac="12")
    await step(server.type(ann, "use", ability="torch"))

    card = await step(server.type(ref, "explore"))
    for check in ([4], [], [3], [], [5]):
        card = await step(server.click(ref, card, "Next turn", check))
    assert "Turn 6 · 1 h · no light · rest overdue" in text(server.tracker)
    await step(server.click(ref, card, "Blind those without infravision"))
    assert await having(server) == {"Ann": ["weary", "blind"], "Bo": ["weary", "blind"]}
    await step(server.type(ann, "use", ability="torch"))
    card = await step(server.type(ref, "rest"))
    assert await having(server) == {"Ann": ["torch"], "Bo": []}

    card = await step(server.click(ref, server.tracker, "Next turn", [1, 6, 1, 2]))
    secret = card.messages[-1]
    assert secret.ephemeral and not card.private
    dice = [4, 4, 4, 2, 1, 5, 1, 2, 2]  # hit points, distance, surprise for each side, reaction
    met = await step(server.click(ref, secret, "Bring them in, hidden", dice))
    await step(server.click(ref, met, "Surprised: foes"))
    assert not any("Goblin" in text(m) for m in server.channel.history(viewer=ann))
    await step(server.click(ref, met, "Reveal and roll initiative", [1, 6]))
    fight = await table(server)
    assert (fight.round, fight.order[fight.turn].side) == (1, "party")

    kill = await step(server.type(ann, "attack", target="Goblin 1", roll=[18, 8]))
    failed = await step(server.click(ref, kill, "Check morale: foes", [6, 5]))
    await step(server.click(ref, failed, "Flee: foes"))
    await step(server.type(ref, "damage", target="Bo", amount="6"))
    await step(server.type(ref, "explore"))
    await step(server.type(ref, "rest", span="2 days", roll=[2, 3]))
    assert {a.name: a.hp for a in (await table(server)).actors.values()} == {"Ann": 14, "Bo": 9}
    recap = await step(server.type(ref, "encounter end"))
    assert "3 × Goblin (15 XP)" in recap
    assert {a.name: a.xp for a in (await table(server)).actors.values()} == {"Ann": 7, "Bo": 7}

    states.append(await table(server))
    for state in reversed(states[:-1]):
        await server.type(ref, "undo")
        assert await table(server) == state
    await server.restart()
    for state in states[1:]:
        await server.type(ref, "redo")
        assert await table(server) == state


async def test_check_suggests_the_books_procedures(server):
    offered = await server.offered(server.ref, "check", "skill")
    assert {"Surprise", "Reaction", "Loyalty", "morale"} <= set(offered)


@pytest.mark.parametrize(("options", "points"), [({}, [9, 8, 5]), ({"count": 1}, [9])])
async def test_a_pasted_group_comes_in_whole_unless_a_count_is_typed(server, options, points):
    await server.type(server.ref, "encounter start")
    block = "3 Tomb Spiders: AC 7 [12], HD 2* (hp 9, 8, 5), Att 1 × bite (1d8), THAC0 18 [+1]"
    await server.paste(server.ref, block, **options)
    assert [actor["hp"] for actor in (await server.actors()).values()] == points


@pytest.mark.parametrize("breaths", [3, 0])
async def test_all_attack_reminds_the_referee_alone_of_a_breath_that_is_left(server, breaths):
    await server.type(server.ref, "encounter start")
    await server.type(server.ann, "join", hp="99", ac="15")
    await server.type(server.ref, "actor add", name="Red Dragon")
    await server.type(server.ref, "counter", target="Red Dragon", name="breath", set=str(breaths))
    card = await server.type(server.ref, "initiative", roll=[1, 6])
    attacked = await server.click(server.ref, card, "All attack")
    assert ("Red Dragon's Breath" in attacked.all) == bool(breaths)
    assert not attacked.private and "Breath" not in attacked


async def test_one_morale_check_answers_an_earlier_post_until_it_is_undone(server):
    ref = server.ref
    await server.type(ref, "encounter start")
    await server.type(ref, "actor add", name="Orc", count=4, hp="4")
    first = await server.type(ref, "damage", target="Orc 1", amount="4")
    half = await server.type(ref, "damage", target="Orc 2", amount="4")
    await server.click(ref, half, "Check morale: foes", [1, 1])
    assert "since that post" in await server.click(ref, first, "Check morale: foes")
    await server.type(ref, "undo")
    assert "since that post" not in await server.click(ref, first, "Check morale: foes", [1, 1])
