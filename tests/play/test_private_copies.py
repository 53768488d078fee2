"""The referee gets a private copy of a post only if it says more."""

from tests.support.server import text


async def test_a_monsters_save_is_sent_again_only_if_it_has_a_bonus(server):
    await server.fight("striker")
    ref = server.ref
    await server.type(ref, "actor edit", target="Goblin 2", numbers="Agility +2")
    for name, messages in (("Goblin 1", 1), ("Goblin 2", 2)):
        saved = await server.type(ref, "save", actor=name, skill="Agility", roll=[13])
        assert len(saved.messages) == messages


async def test_the_referee_can_reroll_a_hidden_monsters_attack_from_their_copy(server):
    await server.fight("striker")
    ref = server.ref
    await server.type(ref, "actor add", name="Spy", hp="3", ac="12", hidden=True)
    miss = await server.type(ref, "attack", actor="Spy", target="Ann", roll=[1])
    again = await server.click(ref, miss, "Reroll", roll=[19, 2])
    assert "Spy hits Ann for 2" in again.all


async def test_the_referees_status_forgets_a_secret_that_was_rerolled_away(server):
    await server.fight("ose")
    ref = server.ref
    await server.type(ref, "actor add", name="Wraith")
    hit = await server.type(server.ann, "attack", target="Wraith", roll=[19, 3])
    assert "harmed only by" in (await server.type(ref, "encounter status")).all
    await server.click(ref, hit, "Reroll", roll=[1])
    assert "harmed only by" not in (await server.type(ref, "encounter status")).all
    await server.type(ref, "undo")
    assert "harmed only by" in (await server.type(ref, "encounter status")).all


async def test_taking_back_a_secret_choice_leaves_nothing_to_decide(table):
    assert "For you to decide" in (await table.type(table.ref, "actor add", name="Mummy")).all
    assert "For you to decide" not in (await table.type(table.ref, "undo")).all


async def test_a_private_answer_does_not_repeat_the_public_post(table):
    ref = table.ref
    await table.type(ref, "explore", chance="off")
    assert (await table.type(ref, "explore", turns=3)).all == "Posted."
    assert (await table.type(ref, "loot", treasure="3 gems")).all == "Posted."
    posts = "\n".join(map(text, table.public()))
    assert "3 turns pass" in posts and "Treasure: 3 gems" in posts
