"""A server of 0.2.0 whose players have namesakes in several channels, upgraded in mid-fight.

The files in tests/wire/format_2_copies/ and format_2_rejoined/ were written by 0.2.0.
Never regenerate them.
The party of `monday` played first, and its namesakes played later in `oneshot`.
"""

import json
import shutil
from pathlib import Path

import pytest

from bot.engine.actions.actors.edit import EditActor
from bot.engine.actions.history.reroll import Reroll
from bot.engine.actions.history.undo import Redo, Undo
from bot.engine.actions.time.travel import Journey
from bot.engine.model.events import Gained
from bot.engine.refusal import Refusal
from bot.service.runner import Person
from bot.store.database import Database
from tests.support.guild import Guild
from tests.support.old_server import serving_old
from tests.support.server import controls

FIXTURES = Path(__file__).parents[1] / "wire" / "format_2_copies"
IDS = json.loads((FIXTURES / "ids.json").read_bytes())
AT = IDS["channels"]
REF = Person(IDS["people"]["Ref"], "Ref")


@pytest.fixture
async def old(tmp_path, caplog):
    async with serving_old(FIXTURES, tmp_path, caplog) as old:
        yield old


@pytest.fixture
def folder():
    """format_2_rejoined has the same ids, and a cleric who took a fighter's name in `monday`."""
    return FIXTURES


@pytest.fixture
async def guild(tmp_path, folder):
    database = Database(Path(shutil.copy(folder / "database.sqlite", tmp_path)))
    await database.open()
    yield Guild(database, IDS["guild"])
    await database.close()


async def test_an_earlier_copy_stays_if_it_has_anything_that_the_latest_lacks(guild):
    everyone = await guild.everyone()
    earlier, latest = ({a.name for at, a in everyone if at == AT[n]} for n in ("monday", "oneshot"))
    assert earlier == {
        *("Ann", "Alda", "Class", "Level", "Hardy", "Armour", "Weapon", "Strong"),
        *("Richer", "Arrows", "Cursed"),
        *("Alive", "Flesh"),  # whose latest copies are Dying and Petrified
    }
    assert latest - earlier == {"Same", "Grown"}
    assert [actor.name for at, actor in everyone if not at] == ["Tam (saved)"]


@pytest.mark.parametrize("folder", [FIXTURES.with_name("format_2_rejoined")])
async def test_one_whose_name_a_new_character_took_in_its_own_channel_stays(guild):
    async def everyone():
        found = await guild.everyone()
        return sorted((a.sheet.level_and_class, a.counters.get("gold")) for _, a in found)

    clerics = [("level 1 cleric", None), ("level 2 cleric", None)]
    now = sorted([*clerics, ("level 1 thief", 50), ("level 6 fighter", 250)])
    assert await everyone() == now
    for _ in range(5):
        await guild.do(AT["monday"], REF, Undo())
    assert await everyone() == [("level 1 thief", 250), clerics[1], ("level 6 fighter", 250)]
    assert (await guild.playing(AT["monday"]))["Ann"].sheet.level == 6
    for _ in range(5):
        await guild.do(AT["monday"], REF, Redo())
    assert await everyone() == now


async def test_a_campaign_keeps_its_own_party(guild):
    await guild.start(AT["monday"], party=True, who=REF)
    party = await guild.playing(AT["monday"])
    assert [
        (a.sheet.level_and_class, a.max_hp, a.counters["gold"], a.sheet.weapons[0].bonus)
        for a in (party["Ann"], party["Alda"])
    ] == [("level 6 fighter", 40, 3000, 2), ("level 5 fighter", 33, 900, 2)]
    assert party["Grown"].sheet.level == 4


async def test_a_monster_has_its_bestiarys_speed_and_treasure_through_undo_and_redo(guild):
    for action in (Undo(), Undo(), Undo(), Redo(), Redo(), Redo()):
        await guild.do(AT["caves"], REF, action)
        goblin = (await guild.playing(AT["caves"]))["Goblin 2"]
        assert (goblin.sheet.speed, goblin.sheet.treasure) == (20, "R (C)")
    assert goblin.sheet.ac == 15


@pytest.mark.parametrize("channel", ["caves", "empty"])
async def test_foes_of_an_old_encounter_or_export_can_be_looted(old, channel):
    if channel == "empty":
        await old.import_export("caves")
    old.load_dice(3)
    assert "12 ep" in (await old.type(channel, "loot", treasure="foes")).text


async def test_a_post_is_rerolled_through_later_wounds(old):
    old.load_dice(1)
    await old.press("ogre", "Reroll")
    assert (await old.facts("ogre"))["actors"]["Ogre"]["hp"] == 30 - 2 - 6


async def test_a_reroll_does_not_tell_of_later_conditions_again(guild):
    channel = await guild.channel(AT["bless"])
    cast = await guild.service.records.at(channel.id, channel.cursor.undo)
    rerolled = await guild.do(channel.id, REF, Reroll(cast.previous))
    assert not [event for event in rerolled.events() if isinstance(event, Gained)]
    assert [c.name for c in (await guild.playing(channel.id))["Bran"].conditions] == ["blessed"]


async def test_a_name_brings_the_character_in_play_and_not_its_old_save(guild):
    await guild.join(AT["empty"], "Tam", Person(IDS["people"]["Di"], "Di"), pick="Leave that")
    assert (await guild.playing(AT["empty"]))["Tam"].sheet.level == 3  # after a wight's touch


async def test_join_asks_between_namesakes_though_one_is_in_a_fight(old):
    await old.type("monday", "encounter start", party=True)
    (menu,) = controls((await old.type("empty", "join", "Bo", name="Alda")).message)
    assert sorted(option.label for option in menu.options) == [
        "Alda, level 3 fighter, 20/20 HP (#oneshot)",
        "Alda, level 5 fighter, 33/33 HP, in an encounter elsewhere (#monday)",
    ]


async def test_the_list_has_each_namesakes_channel_and_each_games_own_armour(old):
    listing = await old.type("empty", "character list", "Ann")
    assert f"Ann in <#{AT['monday']}> · 40 HP" in listing
    assert f"Ann in <#{AT['oneshot']}> · 5 HP" in listing
    assert "Paladin · 30 HP · AC 18 ·" in await old.type("empty", "character list", "Di")
    assert "AC 9 [10]" in await old.type("fifth", "character list", "Ann")


async def test_an_old_drain_is_not_on_record(guild):
    with pytest.raises(Refusal, match="Tam has no drain on record"):
        await guild.do(AT["running"], REF, EditActor("Tam", reset="drained levels"))


async def test_an_old_encounter_can_travel(guild):
    await guild.do(AT["caves"], REF, Journey("forest", 0))
    assert (await guild.channel(AT["caves"])).encounter.expedition.terrain == "forest"
