"""Saved characters, pasted monsters, house rules, imports, settings and privacy."""

import json
import sqlite3
from contextlib import closing

import discord
import pytest
from simcord import ChannelHandle

from bot.engine import limits
from tests.support.scene import query
from tests.support.server import text

DAY = 86_400
BLOCK = """**Marsh Gnasher**
Armor Class 6 [13]
Hit Dice 2 (9hp)
Attacks 1 × bite (1d8)
THAC0 18 [+1]
Saving Throws D12 W13 P14 B15 S16 (1)
Morale 8"""
WINTER = b"""\xef\xbb\xbfname = "Winter"\r
extends = "ose"\r
[conditions.chilled]\r
effects = [{ does = "bonus", when = ["attack"], amount = -3 }]\r
"""


async def test_from_an_empty_server_to_a_first_attack_and_save_with_no_number_typed(server):
    ann, bo, ref = server.ann, server.bo, server.ref
    await server.type(
        ann, "character save", name="Mira", hp="9", ac="4 [15]", bonus=1, weapon="sword"
    )
    await server.type(
        bo, "character save", name="Tam", hp="5", ac="9", numbers="D13 W14 P13 B16 S15"
    )
    await server.restart()

    assert "Mira joins · 9/9 HP · AC 4 [15]" in await server.type(ann, "join")
    await server.type(bo, "join", name="tam")
    pasted = await server.paste(ref, BLOCK)
    assert pasted.private and "AC 6 [13]" in pasted and "morale 8" in pasted
    assert "Mira hits Marsh Gnasher for 6" in await server.type(
        ann, "attack", target="gnasher", roll=[12, 6]
    )
    assert "Tam fails" in await server.type(bo, "save", skill="Breath", roll=[15])
    bite = await server.type(ref, "attack", actor="gnasher", target="Tam", roll=[9, 2])
    assert "d20 (9) + 1 = 10 against AC 9 [10] · bite damage 1d8 (2)" in bite


async def test_saved_entries_are_their_owners_on_one_server(table):
    await table.type(table.ann, "character save")
    await table.type(table.ref, "character save", name="goblin")
    assert "Ann · 14 HP · AC 4 [15] · attack +1 · sword (1d8, melee)" in await table.type(
        table.ann, "character list"
    )
    assert "Ann" not in await table.type(table.bo, "character list")
    offered = await table.offered(table.ann, "actor add", "name")
    assert offered[:2] == ["Ann", "Acolyte"]
    assert "You have no Goblin" in await table.type(table.bo, "character save", name="Goblin")
    assert "saved nothing called" in await table.type(table.bo, "character delete", name="Ann")
    await table.type(table.ref, "encounter end")
    await table.type(table.ref, "actor add", name="GOBLIN", count=2)
    assert [(a["hp"], a["sheet"]["ac"]) for a in (await table.actors()).values()] == [(7, 13)] * 2
    await table.type(table.ann, "character delete", name="ann")
    assert "saved nothing" in await table.type(table.ann, "character list")


@pytest.mark.parametrize("monster", [False, True])
async def test_the_limit_on_saved_entries_still_lets_one_be_changed(server, monkeypatch, monster):
    monkeypatch.setattr(limits, "SAVED", 1)

    async def save(name, hp):
        return await server.type(server.ann, "character save", name=name, hp=hp, monster=monster)

    await save("Hero", "2")
    assert "1 at most" in await save("More", "3")
    assert "3 HP" in await save("hero", "3")


async def test_a_house_condition_changes_a_roll_and_a_running_fight_keeps_its_rules(server):
    upload = {"file": ("winter.toml", WINTER)}
    assert "Manage Server" in await server.type(server.ref, "rules upload", **upload)
    await server.type(server.admin, "rules upload", **upload)
    await server.fight("winter")
    await server.type(server.ref, "condition add", target="Ann", condition="chilled")
    await server.type(server.admin, "rules upload", file=("w.toml", WINTER.replace(b"-3", b"-9")))
    await server.restart()

    assert "-3: Ann is Chilled" in await server.type(
        server.ann, "attack", target="Goblin 1", roll=[14]
    )
    assert "-3 on its attacks" in await server.type(
        server.bo, "condition info", condition="Chilled"
    )
    assert b"-9" in await (await server.type(server.admin, "rules download")).file()
    await server.type(server.ref, "encounter end")
    assert "Winter" in await server.type(server.ref, "encounter start")


async def test_a_file_that_is_too_large_is_refused_before_it_is_downloaded(server, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    file = ("big", b" " * (limits.FILE_BYTES + 1))
    for command in ("rules upload", "encounter import"):
        assert "the most is 1,000,000" in await server.type(server.admin, command, file=file)


async def test_an_export_is_restored_on_another_server_and_players_claim_their_characters(table):
    await table.type(table.ref, "actor add", name="Lurker", hidden=True)
    await table.type(table.ref, "fire ignite", target="Ann")
    exported = await table.export()
    assert "free channel" in await table.type(
        table.ref, "encounter import", file=("e", json.dumps(exported).encode())
    )

    table.guild = table.env.create_guild("Elsewhere")
    table.channel, table.ref, guest = (
        table.guild.create_text_channel("new"),
        table.person("R"),
        table.person("G"),
    )
    imported = await table.type(
        table.ref, "encounter import", file=("e", json.dumps(exported).encode())
    )
    again = await table.export()
    assert imported.private and again["log"][:-1] == exported["log"]
    for actor in (*again["actors"], *exported["actors"]):
        actor.pop("key", None)
    assert again | {"log": []} == exported | {"log": []}
    await table.pick(guest, await table.type(guest, "join"), "Ann")
    assert "Ann stops and rolls" in await table.type(guest, "fire smother")
    assert "Lurker" not in (await (await table.type(guest, "encounter log")).file()).decode()


async def test_an_encounter_never_grows_too_large_to_export_and_import(server):
    await server.type(server.ref, "actor add", name="Rat", count=250, hp="1")
    for number in range(5):
        answer = await server.type(
            server.ref,
            "condition custom",
            target="all",
            name=f"{number}" + "🔥" * 59,
            source="🔥" * 60,
        )
    assert "850,000 bytes" in answer
    assert "End of round 1" in await server.type(server.ref, "tick")
    file = await (await server.type(server.ref, "encounter export")).file()
    other = server.guild.create_text_channel("other")
    await server.type(server.ref, "encounter import", at=other, file=("e", file))
    assert "is restored" in text(server.public(other)[0])


async def test_a_referee_role_guards_the_seat(server):
    role = server.guild.create_role("Referees")
    holder = server.person("Holder", role)
    assert "Manage Server" in await server.type(server.ann, "settings", referee_role=role)
    await server.type(server.admin, "settings", referee_role=role)
    await server.type(server.ann, "join", name="Ann")
    for command in ("tick", "encounter start", "encounter export"):
        assert "referee role" in await server.type(server.ann, command)
    assert "is the referee" in await server.type(holder, "tick")


async def test_a_manager_sees_what_a_player_sees_until_taking_over(table):
    assert "7/7" not in await table.type(table.admin, "encounter status")
    taking = await table.type(table.admin, "encounter referee", user=table.admin)
    assert not taking.private and "takes over" in taking
    assert "7/7" in await table.type(table.admin, "encounter status")


def rows_holding(server, id):
    with closing(sqlite3.connect(server.bot.database.path)) as database:
        tables = [
            name
            for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        return [
            t
            for t in tables
            for row in database.execute(f"SELECT * FROM {t}")
            if str(id) in repr(row)
        ]


async def test_erasing_a_user_leaves_no_row_with_their_id_and_the_fight_goes_on(table):
    await table.type(table.ann, "character save")
    await table.click(table.ann, await table.type(table.ann, "roll", dice="d6"), "Reroll")
    asked = await table.click(table.ann, await table.type(table.ann, "privacy"), "Erase my data")
    assert sorted(rows_holding(table, table.ann.id)) == ["characters", "seats"]
    await table.click(table.ann, asked, "Erase for good")
    assert rows_holding(table, table.ann.id) == []
    assert "not in this encounter" in await table.type(table.ann, "damage", target="Bo", amount="1")
    assert "has a player again" in await table.type(table.cy, "join", name="Ann")


async def test_erasing_a_server_leaves_no_row_with_its_ids(table):
    await table.type(table.admin, "rules upload", file=("w.toml", WINTER))
    await table.type(table.ann, "character save")
    offer = await table.type(table.admin, "privacy")
    await table.click(
        table.admin,
        await table.click(table.admin, offer, "Erase this server's data"),
        "Erase for good",
    )
    assert [rows_holding(table, each.id) for each in (table.guild, table.channel, table.ann)] == [
        []
    ] * 3
    assert "An encounter begins" in await table.type(table.ann, "join", name="Ann")
    assert "Goblin" not in text(table.public()[-1])


async def test_a_server_that_removed_the_bot_is_erased_after_30_days(table):
    await table.bot.get_guild(table.guild.id).leave()
    await table.env.advance_time(29 * DAY)
    assert rows_holding(table, table.guild.id)
    await table.env.advance_time(3 * DAY)
    assert rows_holding(table, table.guild.id) == []


async def test_a_mention_is_stored_as_a_name_and_never_as_an_id(table):
    ann = table.ann.id
    await table.type(table.ref, "condition add", target="Bo", condition="Prone", source=f"<@{ann}>")
    await table.type(table.ref, "roll", dice=f"1d6 for <@!{ann}>")
    await table.type(table.ref, "character save", name="Imp", hp="3", weapon=f"<@{ann}>'s pin 1d2")
    export = await table.export()
    bodies = query(table.bot.database.path, "SELECT body FROM records UNION SELECT body FROM saved")
    assert export["actors"][1]["conditions"][0]["source"] == "Ann"
    assert str(ann) not in f"{export} {bodies}"


async def test_a_book_named_at_the_start_is_that_channels_alone(server):
    elsewhere = server.guild.create_text_channel("elsewhere")
    await server.type(server.cy, "encounter start", rules="striker")
    await server.type(server.cy, "encounter end")
    for channel, book in ((server.channel, "striker"), (elsewhere, "ose")):
        await server.type(server.ref, "encounter start", at=channel)
        assert (await server.export(channel))["rules"] == book


async def test_house_rules_come_back_with_their_comments_and_a_replacement_says_what_it_drops(
    server,
):
    head = b'# Agreed in May\nname = "Ours"\nextends = "ose"\n'
    first = head + b"[conditions.soaked]  # from the river\n"
    await server.type(server.admin, "rules upload", file=("ours.toml", first))
    assert await (await server.type(server.admin, "rules download")).file() == first
    replaced = await server.type(server.admin, "rules upload", file=("ours.toml", head))
    assert "drops conditions.soaked" in replaced and await replaced.file() == first


async def test_join_suggests_saved_characters_and_no_monsters(table):
    await table.type(table.ref, "character save", name="Goblin")
    await table.type(table.ref, "character save", name="Gwen", hp="9")
    assert await table.offered(table.ref, "join", "name", "g") == ["Gwen"]


async def test_a_replaced_or_deleted_save_can_be_restored(server):
    ann = server.ann
    await server.type(ann, "character save", name="Imp", hp="9", monster=True)
    await server.type(ann, "character save", name="Imp", hp="90")
    await server.restart()
    listing = await server.type(ann, "character list")
    assert "is saved again" in await server.click(ann, listing, "Restore the earlier Imp")

    await server.type(ann, "character save", name="Mira", hp="9", gear="rope")
    assert (await server.type(ann, "character save", name="Mira", hp="90")).private
    await server.type(ann, "undo")
    assert server.public() == []
    deleted = await server.type(ann, "character delete", name="Mira")
    assert "Mira · 9 HP" in deleted
    assert "Mira is one of your characters" in await server.click(ann, deleted, "Restore Mira")
    assert "Mira · 9 HP" in await server.type(ann, "character list")

    await server.type(ann, "ability save", name="Zap", damage="1d4")
    deleted = await server.type(ann, "ability delete", name="Zap")
    await server.click(ann, deleted, "Restore the earlier Zap")
    assert "Deleted Zap" in await server.type(ann, "ability delete", name="Zap")


async def test_the_referee_sees_whose_secret_roll_it_was(table):
    await table.type(table.ann, "roll", dice="1d20", secret=True, roll=[12])
    for command in ("encounter status", "encounter log"):
        assert "🔒 🎲 12 · Ann" in await table.type(table.ref, command)


async def test_a_thread_with_no_party_brings_its_parent_channels(table):
    await table.type(table.ref, "damage", target="Ann", amount="3")
    await table.type(table.ref, "encounter end")
    made = await table.bot.get_channel(table.channel.id).create_thread(
        name="The cellar", type=discord.ChannelType.public_thread
    )
    thread = ChannelHandle(table.env, table.guild, table.env.backend.get_channel(made.id))
    await table.type(table.ref, "encounter start", at=thread, party=True)
    assert [actor["hp"] for actor in (await table.actors(thread)).values()] == [11, 10]
    assert "Ann · 11/14 HP · playing in" in await table.type(table.bo, "party")


async def test_a_channel_is_told_when_a_character_leaves_its_fight_for_another(table):
    other = table.guild.create_text_channel("other")
    await table.pick(table.ann, await table.type(table.ann, "join", at=other), "Leave")
    assert "Ann leaves the encounter" in text(table.public()[-1])
    assert "Ann" not in text(table.tracker)
