"""A fight of 0.2.0 whose last action, the killing of Giant Toad 1, was undone before the upgrade.

Ann, Bo and Cy were saved. Then Ann lit a lantern and fell Prone, Bo died and Cy was Petrified.
tests/wire/format_2_undone/ was written by 0.2.0. Never regenerate it.
"""

import shutil
from pathlib import Path

import pytest

from bot.engine.actions.encounters.start_and_end import EndEncounter
from bot.engine.actions.gear.add import AddGear
from bot.engine.actions.gear.drop import Drop
from bot.engine.actions.history.undo import Redo, Undo
from bot.service.runner import Person
from bot.store.database import Database
from tests.support.guild import Guild

DATABASE = Path(__file__).parents[1] / "wire" / "format_2_undone" / "database.sqlite"
GUILD, AT, REF = 1589615711456591874, 1589615711456591875, Person(1589615730578423842, "Ref")


@pytest.fixture
async def guild(tmp_path):
    database = Database(Path(shutil.copy(DATABASE, tmp_path)))
    await database.open()
    yield Guild(database, GUILD)
    await database.close()


async def test_a_save_stays_beside_one_who_is_dead_or_stone_but_not_one_who_is_prone(guild):
    saves = sorted(actor.name for at, actor in await guild.everyone() if not at)
    assert saves == ["Bo (saved)", "Cy (saved)"]


async def test_undoing_the_join_of_one_whose_save_was_merged_leaves_the_save(guild):
    _, played = await guild.only("Ann")
    while "Ann" in await guild.playing(AT):
        await guild.do(AT, REF, Undo())
    _, saved = await guild.only("Ann")
    assert (saved.key, saved.seat, saved.sheet) == (played.key, played.seat, played.sheet)
    assert not saved.conditions
    await guild.do(AT, REF, Redo())
    assert (await guild.only("Ann"))[1].id == (await guild.playing(AT))["Ann"].id


async def test_a_monster_whose_name_the_bestiary_inverts_has_its_speed(guild):
    assert (await guild.playing(AT))["Giant Toad 2"].sheet.speed == 30


async def test_a_burning_lantern_takes_a_hand_and_goes_out_when_dropped(guild):
    await guild.do(AT, REF, AddGear(items="lantern, sword, shield", actor="Ann"))
    assert sum(stack.ready for stack in (await guild.playing(AT))["Ann"].gear) == 1
    await guild.do(AT, REF, Drop(items="lantern", actor="Ann"))
    assert [each.name for each in (await guild.playing(AT))["Ann"].conditions] == ["prone"]


async def test_one_who_joins_after_a_kill_is_redone_has_no_share_of_it(guild):
    await guild.do(AT, REF, Redo())
    await guild.join(AT, "Newt", hp=4)
    await guild.do(AT, REF, EndEncounter())
    assert [(await guild.only(name))[1].xp for name in ("Ann", "Newt")] == [12, 0]
