"""/actor edit at a table with no referee, and the dice that it shows for new levels."""

import pytest

from bot.engine.model import events as ev
from bot.engine.refusal import Refusal
from tests.support.fight import Fight


def test_editing_anothers_character_takes_an_empty_seat_but_not_for_a_player():
    fight = Fight(start=False)
    fight.join("Ann", hp=8)
    fight.join("Bo", hp=8)
    with pytest.raises(Refusal, match="not your character"):
        fight.edit("Ann", hp=9, by="Bo")
    assert fight.edit("Ann", hp=9).events(ev.Seated) and fight["Ann"].max_hp == 9


def test_the_dice_of_new_levels_add_up_to_the_hit_points_gained():
    fight = Fight()
    fight.join("Ann", class_name="magic-user", level=1, dice=[3])
    (diced,) = fight.edit("Ann", level=11, dice=[1] * 8).events(ev.Diced)
    assert diced.total == fight["Ann"].max_hp - 3 == 10


def test_hit_points_for_a_group_raise_no_dead_but_a_name_does():
    fight = Fight("striker")
    fight.add("Guard", count=2, hp=10)
    fight.damage("Guard 2", 10)
    fight.edit("guards", hp="20/20")
    assert (fight["Guard 1"].hp, fight["Guard 2"].hp) == (20, 0)
    fight.edit("Guard 2", hp="20/20")
    assert fight["Guard 2"].hp == 20


def test_spells_that_are_cleared_are_no_longer_known(ose):
    ose.edit("Ann", spells="sleep")
    assert "no longer knows Sleep" in ose.edit("Ann", spells="none")
