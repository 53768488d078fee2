"""A question can wait while the table changes under it."""


async def test_a_choice_that_had_lapsed_does_not_win_over_the_next(server):
    await server.fight()
    asked = await server.type(server.ref, "attack", target="Ann")
    await server.type(server.ref, "damage", target="Goblin 1", amount="20")
    again = await server.pick(server.ref, asked, "Goblin 1")
    assert "That choice is out of date" in again
    await server.type(server.ref, "undo")
    assert "Goblin 2 misses Ann" in await server.click(server.ref, again, "Goblin 2", roll=[1])


async def asked_which_sword(server):
    await server.fight()
    await server.type(server.bo, "gear add", items="short sword, sword +1")
    return await server.type(server.bo, "gear give", items="sword", to="Ann")


async def test_the_thing_picked_wins_over_a_new_one_of_the_name_typed(server):
    asked = await asked_which_sword(server)
    await server.type(server.bo, "gear add", items="sword")
    assert "gives a sword +1 to Ann" in await server.pick(server.bo, asked, "sword +1")


async def test_another_thing_is_not_given_for_one_that_has_gone(server):
    asked = await asked_which_sword(server)
    await server.type(server.bo, "gear add", items="sword")
    await server.type(server.bo, "gear drop", items="sword +1")
    again = await server.pick(server.bo, asked, "sword +1")
    assert "That choice is out of date" in again
    assert "gives a sword to Ann" in await server.pick(server.bo, again, "sword")


async def test_a_dead_characters_question_does_not_act_for_its_replacement(server):
    asked = await asked_which_sword(server)
    await server.type(server.ref, "condition add", target="Bo", condition="Dead")
    await server.type(server.bo, "join", name="Elo", hp="5", gear="short sword, sword +1")
    again = await server.pick(server.bo, asked, "sword +1")
    assert "That choice is out of date" in again
    assert "Elo gives a sword +1 to Ann" in await server.click(server.bo, again, "Elo")
