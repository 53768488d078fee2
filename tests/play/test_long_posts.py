"""Undo, redo and rerolls of a post that took several messages."""

import pytest

from tests.support.server import controls, text

REST = "The rest of this post, in the messages below, is "


@pytest.fixture
async def forest(server):
    await server.type(server.ref, "actor add", name="Tree", count=60, hp="500", ac="10")
    await server.type(server.ref, "fire ignite", target="foes")
    return server


def last_line(server, answer):
    return text(server.current(answer)).splitlines()[-1]


async def test_an_undo_says_that_the_further_messages_are_undone_until_a_redo(forest):
    tick = await forest.type(forest.ref, "tick", span="1 minute")
    assert len(tick.messages) > 1
    await forest.type(forest.ref, "undo")
    assert text(forest.current(tick)).startswith("↩️ Undone")
    assert last_line(forest, tick) == f"↩️ {REST}undone too."
    await forest.type(forest.ref, "redo")
    assert text(forest.current(tick)) == tick.text


async def test_a_short_post_has_no_rest_to_speak_of(forest):
    hit = await forest.type(forest.ref, "damage", target="Tree 1", amount="3")
    await forest.type(forest.ref, "undo")
    assert "Undone" in text(forest.current(hit)) and REST not in text(forest.current(hit))


async def test_a_reroll_marks_the_further_messages_and_its_undo_finds_the_first(forest):
    tick = await forest.type(forest.ref, "tick")
    assert len(tick.messages) > 1
    which = await forest.click(forest.ref, tick, "Reroll")
    await forest.pick(forest.ref, which, controls(which.message)[0].options[0].label)
    assert last_line(forest, tick) == f"↪️ {REST}from before a reroll."
    reroll = forest.public()[-1]
    assert "Rerolled" in text(reroll)

    await forest.type(forest.ref, "undo")
    assert "Rerolled" not in text(forest.current(tick)) and REST not in text(forest.current(tick))
    stale = next(text(each) for each in forest.public() if each.id == reroll.id)
    assert "out of date, as is any more of it in the messages below" in stale
    await forest.type(forest.ref, "undo")
    assert last_line(forest, tick) == f"↩️ {REST}undone too."


async def test_a_reroll_that_shrinks_a_post_to_one_message_marks_the_further_ones(server):
    ref = server.ref
    await server.type(ref, "actor add", name="Witch", hp="10")
    await server.type(ref, "actor add", name="Toad", hp="10")
    for number in range(26):
        curse = f"{'🐸' * 55} {number}"
        await server.type(ref, "condition custom", target="Toad", name=curse, sustained_by="Witch")
    kill = await server.type(ref, "damage", target="Witch", amount="1d20", roll=[20])
    assert len(kill.messages) > 1
    for face in (1, 2):
        await server.click(ref, server.current(kill), "Reroll", roll=[face])
        assert text(server.current(kill)).startswith(f"💥 Witch takes {face} ")
        assert last_line(server, kill) == f"↪️ {REST}from before a reroll."


async def test_a_post_that_came_as_a_file_keeps_it_through_an_undo_and_a_redo(server):
    await server.type(server.ref, "actor add", name="🌳" * 50, count=250, hp="500", ac="10")
    await server.type(server.ref, "fire ignite", target="foes")
    tick = await server.type(server.ref, "tick")
    whole = await tick.file()

    await server.type(server.ref, "undo")
    (file,) = server.current(tick).attachments
    assert (await file.read()).decode().startswith("↩️ Undone\n")
    assert last_line(server, tick) == f"↩️ {REST}undone too."

    await server.type(server.ref, "redo")
    (file,) = server.current(tick).attachments
    assert await file.read() == whole
