"""Exploring, travel and flight by tapping: how many taps they take, who may, and what shows."""

import pytest

from tests.play.test_sweep import ANYONE, assert_no_leak
from tests.support.server import controls, text
from tests.support.sweep import trial, use_control
from tests.support.tapping import Thumb, labels, verb_of


@pytest.fixture
async def party(server):
    """A thief and a fighter, with nobody to fight."""
    await server.type(server.ref, "encounter start")
    await server.type(server.ann, "join", hp="4", level=1, **{"class": "thief"})
    await server.type(server.bo, "join", hp="8", level=1, **{"class": "fighter"})
    return server


async def test_a_delve_takes_no_typing(party):
    ref, ann, bo = (Thumb(party, who) for who in (party.ref, party.ann, party.bo))
    assert labels(await ann.act()) == []
    await ref.act()
    await ref.tap("Explore")
    assert "Turn 1" in text(ref.newest) and ref.counted() == 2

    assert {"Listen", "Light a torch"} <= set(labels(await bo.act())) - {"Open a lock", "Hide"}
    await bo.tap("Light a torch")
    assert "Bo lights a torch" in text(bo.newest)
    ann.counted()
    assert {"Open a lock", "Hide", "Search for traps"} <= set(labels(await ann.act()))
    await ann.tap("Listen")
    assert ann.counted() == 2
    heard = await party.click(party.ref, ann.newest, "Roll in secret for Ann", roll=[1])
    assert heard.private and "passes" in heard

    for dice in ([6], [], [6], []):
        assert "Rest" not in labels(ref.newest)
        await ref.press("Next turn", roll=dice)
    assert "Rest" in labels(party.tracker)
    await ref.press("Rest", roll=[6])
    assert "Turn 6" in text(ref.newest) and "Rest" not in labels(ref.newest)


async def test_a_retreat_is_two_taps(party):
    ref = Thumb(party, party.ref)
    await party.type(party.ref, "actor add", name="Goblin", count=4)
    await ref.act()
    await ref.tap("Party flees")
    assert "The party gets away" in text(ref.newest) and ref.counted() == 2
    assert list(await party.actors()) == ["Ann", "Bo"]


async def test_a_day_is_one_tap_and_the_blind_take_one_more(party):
    ref = Thumb(party, party.ref)
    assert await party.offered(party.ref, "travel", "terrain", "for") == ["forest"]
    await party.type(party.ref, "travel", terrain="forest", roll=[6, 6, 6])
    await ref.press("Next day", roll=[6, 6, 6])
    assert "Day 2 · Forest · 16 miles, 32 in all" in text(ref.newest) and ref.counted() == 1
    await party.type(party.ref, "condition add", target="Ann", condition="Blind")
    stopped = await party.click(party.ref, ref.newest, "Next day")
    await party.click(party.ref, stopped, "Lead Ann", roll=[6, 6, 6])
    assert "Day 3 · Forest · 16 miles" in text(ref.newest)


async def test_only_a_party_that_has_explored_is_offered_more_after_a_win(party):
    for offered in (False, True):
        await party.type(party.ref, "actor add", name="Goblin", hp="1")
        won = await party.type(party.ref, "damage", target="Goblin", amount="1")
        assert ("Explore" in labels(won.message)) == offered
        await party.type(party.ref, "explore", chance="off", turns=1)


async def set_scene(server, verb):
    """A secret monster, and a post with a button of this verb."""
    await server.type(server.ref, "actor add", name="Zyxx", hp="7919", side="shadows", hidden=True)
    await server.type(server.ref, "fire ignite", target="Zyxx")
    await server.type(server.ref, "explore", chance="off")
    asked = await server.type(server.ref, "travel", terrain="road", days=6 if verb == "rest" else 1)
    await server.pick(server.ref, asked, "They come along")
    if verb != "rest":
        await server.type(server.ref, "actor add", name="Orc", hp="7918", ac="41", speed="40")
        await server.type(server.ref, "attack", actor="Ann", target="Orc", rolled=2)
    if verb == "onward":
        await server.type(server.ref, "actor remove", target="Orc")
    elif verb != "rest":
        ref = Thumb(server, server.ref)
        await ref.act()
        await ref.tap("Party flees")


@pytest.mark.parametrize("verb", ["rest", "onward", "lure", "shake", "fight", "next"])
async def test_the_partys_buttons_are_the_referees_and_show_no_secret(party, verb):
    await set_scene(party, verb)
    for who in sorted(ANYONE):
        async with trial(party) as changed:
            party.dice.random.seed(1)  # a lure works
            await use_control(party, getattr(party, who), verb)
            assert changed() == (who == "ref")
        await assert_no_leak(party, who)


@pytest.mark.parametrize("verb", ["task", "explore"])
async def test_a_panel_does_nothing_for_someone_who_is_no_longer_the_referee(party, verb):
    cy = Thumb(party, party.cy)
    await party.type(party.ref, "encounter referee", user=party.cy)
    if verb == "task":
        await party.type(party.ref, "explore")
    control = next(each for each in controls(await cy.act()) if verb_of(each) == verb)
    await party.type(party.ref, "encounter referee", user=party.cy)
    async with trial(party) as changed:
        posts = len(party.public())
        await party.cy.click(cy.panel, custom_id=control.custom_id)
        assert not changed() and len(party.public()) == posts
