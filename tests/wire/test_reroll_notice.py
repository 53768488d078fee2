"""A reroll edits its post. If that is far up the page, a line at the foot links to it."""

import pytest

from tests.support.loopback import until
from tests.support.scene import CALLBACK, query


@pytest.mark.parametrize("way", ["button", "reaction", "late"])
async def test_a_reroll_of_an_older_post_gets_one_line_with_a_link_and_the_new_result(scene, way):
    hit = await scene.hit(amount="1d1000 + 1d1000").reply()
    await scene.type("roll", dice="d6")
    if way == "late":
        scene.fake.faults.drop(*CALLBACK)
    if way == "reaction":
        scene.fake.react(hit, scene.ref, "🎲")
    else:
        scene.fake.click(hit, scene.ref, "Reroll")
    line = await scene.posted("an earlier post")
    await until(lambda: not query(scene.bot.database, "SELECT * FROM outbox"))
    assert scene.posts("an earlier post") == [line] and "Rerolled" in hit.text
    assert (
        f"(https://discord.com/channels/{scene.guild.id}/{scene.channel.id}/{hit.id})" in line.text
    )
    assert f"**{await scene.damage_taken()}**" in line.text or "outcome stands" in line.text

    await scene.type("undo")
    await until(lambda: "Rerolled" not in hit.text)
    assert not line.edits
