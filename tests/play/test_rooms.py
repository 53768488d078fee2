"""Rooms through Discord: the upload, the form, Room…, and who may see or press what."""

import pytest

from tests.support.server import controls
from tests.support.sweep import seen_in, trial
from tests.support.tapping import Thumb, labels

SECRETS = ("Zyxx", "7919", "913", "Ogre", "Vault")
KEY = """\
# Zyxx's halls
## 1. Vault of Zyxx
> A cold hall.
Monsters: Ogre (hp 7919); at 40 ft
Treasure: 913 gp
Trap: 913-in-914, 1, save vs Breath for half
Zyxx is under the floor.
## 2. Zyxx's bed
"""


async def upload(server, key, who=None):
    return await server.type(who or server.ref, "room upload", file=("key.md", key.encode()))


async def first_rooms(server):
    panel = await server.click(server.ref, Thumb(server, server.ref).newest, "Act")
    return await server.click(server.ref, panel, "Room…")


@pytest.fixture
async def dungeon(server):
    await server.type(server.ref, "encounter start")
    await server.type(server.ann, "join", hp="14", ac="15")
    await server.type(server.ref, "explore")
    return server


async def test_no_player_sees_a_room_by_any_route(dungeon):
    ref, ann = dungeon.ref, dungeon.ann
    assert (await upload(dungeon, KEY)).private
    opened = await dungeon.type(ref, "room open", name="1")
    assert opened.private and "under the floor" in opened
    await dungeon.click(ref, opened, "Roll the trap")
    assert (await dungeon.type(ref, "trap", damage="1", chance="913-in-914")).private
    for command in ("undo", "undo", "undo", "redo", "redo"):
        await dungeon.type(ref, command)
    for command in ("encounter log", "encounter status", "encounter export", "room list", "party"):
        await dungeon.type(ann, command)
    await dungeon.click(ann, Thumb(dungeon, ann).newest, "Room…")
    for command in ("room open", "room save", "room delete"):
        assert "1. Vault of Zyxx" in await dungeon.offered(ref, command, "name")
        assert await dungeon.offered(ann, command, "name") == []
    assert "Only the referee" in await dungeon.type(ann, "room open", name="1")
    await dungeon.type(ref, "encounter end")
    shown = "\n".join([await seen_in(m) for m in dungeon.channel.history(viewer=ann)])
    assert "A cold hall." in shown and "Ann springs a trap" in shown
    assert not [secret for secret in SECRETS if secret in shown]


async def test_a_rooms_controls_do_nothing_for_one_who_is_no_longer_the_referee(dungeon):
    ref, cy = dungeon.ref, dungeon.cy
    await dungeon.type(ref, "encounter referee", user=cy)
    await upload(dungeon, KEY, cy)
    opened = await dungeon.type(cy, "room open", name="1")
    menu = await dungeon.click(cy, Thumb(dungeon, cy).newest, "Room…")
    await dungeon.type(ref, "encounter referee", user=cy)
    for post, label in [
        (opened, "Roll the trap"),
        (opened, "Release treasure"),
        (menu, "2. Zyxx's bed"),
    ]:
        async with trial(dungeon) as changed:
            assert "Only the referee" in await dungeon.click(cy, post, label) and not changed()


async def test_any_of_500_rooms_is_two_taps_away(dungeon):
    rooms = (f"## {n}. Hall\n> Door {n}.\nMonsters: 2 Orcs (hp 3, {n})" for n in range(1, 501))
    saved = await upload(dungeon, "\n".join(rooms))
    assert "500 rooms saved" in saved and "(hp 3, 500)" in saved.all
    await dungeon.restart()
    offered = await first_rooms(dungeon)
    menus = [c for m in offered.messages for c in controls(m) if hasattr(c, "options")]
    assert sum(len(menu.options) for menu in menus) == 500
    opened = await dungeon.pick(dungeon.ref, offered.messages[-1], "487. Hall")
    assert {"Reveal", "Roll initiative"} & set(labels(opened.message))
    assert (await dungeon.actors())["Orc 2"]["hp"] == 487


async def test_a_form_saves_a_room_and_edits_it(server):
    ref = server.ref
    form = await ref.slash(server.channel, "room save", name="7: Kennel")
    refused = await server.answered(ref.submit_modal(form, {}))
    form = await ref.click(refused.message, label="Edit and try again")
    saved = await server.answered(ref.submit_modal(form, {"monsters": "2 Orcs", "aloud": "@here"}))
    assert saved.private and "2 × Orc" in saved
    form = await ref.slash(server.channel, "room save", name="7")
    assert "2 Orcs" in str(form.modal)
    await server.answered(ref.submit_modal(form, {"monsters": "Ogre (hp 9)"}))
    assert await server.offered(ref, "room open", "name") == ["7: Kennel"]
    await server.type(ref, "room open", name="kennel")
    assert (await server.actors())["Ogre"]["hp"] == 9


async def test_an_opened_rooms_text_is_erased_with_its_owners_data(dungeon):
    ref, database = dungeon.ref, dungeon.bot.database
    await upload(dungeon, KEY)
    opened = await dungeon.type(ref, "room open", name="1")
    asked = await dungeon.type(ref, "room open", name="1")
    await dungeon.pick(ref, asked, "Only show its notes")
    count = "SELECT count(*) FROM records WHERE instr(body, CAST('Zyxx' AS BLOB))"
    assert await database.run(count) == [(2,)]
    warning = await dungeon.click(ref, await dungeon.type(ref, "privacy"), "Erase my data")
    await dungeon.click(ref, warning, "Erase for good")
    assert await database.run(count) == [(0,)]
    await dungeon.restart()
    assert "Ogre" in str(await dungeon.bot.database.run("SELECT body FROM records"))
    assert "Zyxx" not in await dungeon.click(ref, opened, "Roll the trap")


async def test_a_referee_with_rooms_is_offered_them_before_any_turn_has_passed(server):
    await server.type(server.ref, "encounter start")
    await server.type(server.ann, "join", hp="14")
    card = Thumb(server, server.ref).newest
    assert "Room…" not in labels((await server.click(server.ref, card, "Act")).message)
    await upload(server, KEY)
    panel = await server.click(server.ref, card, "Act")
    assert "Zyxx's bed" in str(labels((await server.click(server.ref, panel, "Room…")).message))


async def test_posts_offer_rooms_only_once_one_has_been_opened(dungeon):
    ref, thumb = dungeon.ref, Thumb(dungeon, dungeon.ann)
    assert "Room…" not in labels(thumb.newest)
    assert "Room…" not in labels((await dungeon.click(ref, thumb.newest, "Act")).message)
    await upload(dungeon, KEY)
    assert "Room…" not in labels((await dungeon.click(dungeon.ann, thumb.newest, "Act")).message)
    await dungeon.click(ref, await first_rooms(dungeon), "2. Zyxx's bed")
    await dungeon.type(ref, "explore")
    assert "Room…" in labels(thumb.newest)


async def test_rooms_count_as_storage_and_are_erased(server):
    ref, quota = server.ref, server.bot.servers.quota
    await upload(server, KEY)
    used = await quota.used(server.guild.id)
    await upload(server, KEY)
    assert await quota.used(server.guild.id) == used > len(KEY)
    quota.limit, quota._have_plenty = used, {}
    assert "has filled" in await upload(server, "# More\n## 9. Hall")
    warning = await server.click(ref, await server.type(ref, "privacy"), "Erase my data")
    await server.click(ref, warning, "Erase for good")
    assert await quota.used(server.guild.id) == 0
    assert await server.offered(ref, "room open", "name") == []


async def test_the_end_of_a_rooms_fight_leads_to_its_treasure(server):
    ref = server.ref
    await server.type(ref, "encounter start")
    await server.type(server.ann, "join", hp="14")
    await upload(server, "## 1. Den\nMonsters: Orc (hp 1)\nTreasure: 5 gp")
    await server.type(ref, "explore")
    opened = await server.type(ref, "room open", name="1")
    await server.click(ref, opened, next(x for x in labels(opened.message) if "initiative" in x))
    await server.type(ref, "damage", target="Orc", amount="5")
    menu = await server.click(ref, Thumb(server, ref).newest, "Room…")
    assert "Release treasure" in str(labels(menu.message))


async def test_an_imported_room_gives_up_its_treasure_and_is_erased(dungeon):
    ref = dungeon.ref
    await upload(dungeon, "## 1. Zyxx\nTreasure: 913 gp, brass key\nTrap: 1d6")
    assert "not in the book" in await dungeon.type(ref, "room open", name="1")
    file = await (await dungeon.type(ref, "encounter export")).file()
    dungeon.channel = dungeon.guild.create_text_channel("other")
    await dungeon.pick(ref, await dungeon.type(ref, "encounter import", file=("e", file)), "Put")
    await dungeon.type(ref, "explore")
    menu = await dungeon.click(ref, Thumb(dungeon, ref).newest, "Room…")
    await dungeon.click(ref, menu, "Release treasure")
    assert (await dungeon.export())["treasure"]["coins"] == {"gp": 913}
    warning = await dungeon.click(ref, await dungeon.type(ref, "privacy"), "Erase my data")
    await dungeon.click(ref, warning, "Erase for good")
    assert "Zyxx" not in str(await dungeon.bot.database.run("SELECT body FROM records"))
