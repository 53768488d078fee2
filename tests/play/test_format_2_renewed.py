"""Two fights of 0.2.0, which play after the upgrade as if they had been begun today.

In 5e a Thug missed Ann, who cast Shield of Faith. Bo got Exhaustion 4, Ann got Aid, and then a
counter. In ose a Wight was renamed Grukk and missed Di, Orc 1 was Charmed, and Cy cast Fly on Di.
tests/wire/format_2_renewed/ was written by 0.2.0. Never regenerate it.
"""

import shutil
from pathlib import Path

import pytest

from bot.engine.actions.combat.attack import Attack
from bot.engine.actions.history.reroll import Reroll
from bot.engine.actions.history.undo import Redo, Undo
from bot.engine.books.loader import packed_shipped_book, shipped_book
from bot.engine.mechanics.actors.bestiary import monster_sheet
from bot.engine.mechanics.places.speed import speed_of
from bot.engine.model.events import Attacked
from bot.service.runner import Person
from bot.store.database import Database
from tests.support.guild import Guild

DATABASE = Path(__file__).parents[1] / "wire" / "format_2_renewed" / "database.sqlite"
GUILD, REF = 1589645757143580674, Person(1589645773425868834, "Ref")
FIFTH, OSE, GRUKKS_MISS = 1589645757143580675, 1589645781155971129, 1799071489812


@pytest.fixture
async def guild(tmp_path):
    database = Database(Path(shutil.copy(DATABASE, tmp_path)))
    await database.open()
    yield Guild(database, GUILD)
    await database.close()


@pytest.mark.parametrize(("at", "game"), [(FIFTH, "5e"), (OSE, "ose")])
async def test_a_shipped_book_is_todays(guild, at, game):
    assert (await guild.channel(at)).encounter.book == packed_shipped_book(game)


async def test_undo_brings_back_no_aid_counter(guild):
    await guild.do(FIFTH, REF, Undo())
    ann = (await guild.playing(FIFTH))["Ann"]
    assert (ann.counters, ann.max_hp) == ({}, 35)


async def test_shield_of_faith_raises_armour_class_through_undo_and_redo(guild):
    seen = []
    for request in (*[Undo()] * 4, Redo()):
        await guild.do(FIFTH, REF, request)
        seen.append((await guild.playing(FIFTH))["Ann"].sheet.ac)
    assert seen == [16, 16, 16, 14, 16]


async def test_exhaustion_halves_speed_and_maximum(guild):
    bo, encounter = (await guild.playing(FIFTH))["Bo"], (await guild.channel(FIFTH)).encounter
    assert (speed_of(shipped_book("5e"), encounter, bo), bo.hp, bo.max_hp) == (15, 10, 10)


async def test_the_charmed_keep_out_of_their_sides_attack(guild):
    record = await guild.do(OSE, REF, Attack(actor="foes", target="party"))
    attackers = {event.who.name for event in record.events() if isinstance(event, Attacked)}
    assert attackers == {"Orc 2", "Grukk"}


async def test_a_renamed_monster_and_a_class_are_todays(guild):
    book, actors = shipped_book("ose"), await guild.playing(OSE)
    assert actors["Grukk"].sheet == monster_sheet(book, book.monsters["wight"])
    assert actors["Di"].sheet.traits == book.classes["dwarf"].traits
    assert actors["Di"].sheet.weapons[0].tags == ("blunt",)


async def test_a_save_that_adds_nothing_is_dropped(guild):
    assert sorted(a.name for _, a in await guild.everyone()) == ["Ann", "Bo", "Cy", "Di"]


async def test_a_reroll_plays_a_later_casting_again_with_todays_condition(guild):
    before = (await guild.playing(OSE))["Di"].conditions
    await guild.do(OSE, REF, Reroll(GRUKKS_MISS))
    assert [each.name for each in before] == ["magic flight"]
    assert (await guild.playing(OSE))["Di"].conditions == before
