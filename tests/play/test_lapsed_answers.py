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


async def test_an_answer_is_not_passed_over_when_its_question_no_longer_arises(server):
    await server.fight()
    await server.type(server.ref, "initiative", roll=[1, 6])
    asked = await server.type(server.ref, "check", skill="strength")
    await server.type(server.ref, "actor remove", target="Goblin 1")
    again = await server.pick(server.ref, asked, "Goblin 1")
    assert "your answer no longer applies" in again
    assert "Goblin 2" in await server.click(server.ref, again, "Go on without it", roll=[5])


async def test_a_save_does_not_pass_over_an_answer_either(server):
    await server.type(server.ref, "ability save", name="Stim", heal="1d4")
    asked = await server.type(server.ref, "ability save", name="Stim", heal="2d4")
    await server.type(server.ref, "ability delete", name="Stim")
    assert "your answer no longer applies" in await server.click(server.ref, asked, "Replace it")


async def test_an_answer_that_a_save_has_used_is_not_missed_by_its_action(server):
    await server.type(server.ann, "character save", name="Al", hp="5")
    await server.type(server.ann, "character save", name="Bea", hp="6")
    asked = await server.type(server.ann, "character save", ac="17")
    assert "17" in await server.pick(server.ann, asked, "Bea")
