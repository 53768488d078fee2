"""Whose turn it is, and what ends with it, as actors come and go. The order is Ada, Gob, Bo."""

import pytest

from tests.support.fight import Fight
from tests.support.readings import acting


def three(rules="striker", mode=None, dice=(15, 10, 5)):
    fight = Fight(rules)
    fight.join("Ada", hp=10, ac=12)
    fight.add("Gob", hp=10, ac=12)
    fight.join("Bo", hp=10)
    fight.initiative(mode, dice=dice)
    return fight


@pytest.fixture
def table():
    return three()


def test_a_condition_ends_at_the_start_of_the_turn_that_it_names(table):
    table.next()
    table.next()
    table.give("Gob", "blinded", until="start of Gob")
    table.next()
    assert (acting(table), table.has("Gob")) == (["Ada"], ["blinded"])
    table.next()
    assert (acting(table), table.has("Gob")) == (["Gob"], [])


def test_the_start_of_a_turn_ends_a_condition_one_turn_before_its_end_does(table):
    table.custom("Ada", "X", until="start of Ada")
    table.custom("Ada", "Y", until="end of Ada")
    seen = []
    for _ in range(4):
        table.next()
        seen.append(table.has("Ada"))
    assert seen == [["x", "y"], ["x", "y"], ["y"], []]


def test_removing_the_current_actor(table):
    table.next()
    table.next()
    assert table.remove("Bo").text.count("End of round") == 1
    assert (acting(table), table.encounter.round) == (["Ada"], 2)


def test_removing_anyone_else_and_then_everyone():
    table = three(dice=(10, 10, 10))
    table.next()
    table.remove("Ada")
    assert acting(table) == ["Gob"]
    table.next()
    assert acting(table) == ["Bo"]
    table.remove("all")
    assert table.next().text == "End of round 1\nRound 2 begins"
    assert "Cy's turn" in table.join("Cy", dice=[3])


def test_new_initiative_each_round():
    table = three("ose", dice=(6, 1))
    seen = [acting(table)]
    for dice in ([], [1, 6], []):
        table.next(dice=dice)
        seen.append(acting(table))
    assert seen == [["Ada", "Bo"], ["Gob"], ["Gob"], ["Ada", "Bo"]]


def test_bonuses_and_fixed_places_survive_rerolled_initiative():
    table = Fight()
    table.join("Ada", initiative="+2")
    table.add("Trap", initiative="20")
    table.initiative("individual", dice=[1])
    for face in (2, 3, 4):
        assert f"Trap 20 (fixed) · Ada {face + 2} ({face} + 2)" in table.tick(dice=[face])


def test_a_death_does_not_jam_the_round(table):
    table.edit("Gob", hp=1)
    table.ignite("Gob, Bo")
    table.tick(dice=[3, 3, 4, 3])
    assert (table.has("Gob"), table["Bo"].hp) == (["dead"], 6)
    table.next()
    assert acting(table) == ["Bo"]


def test_a_tick_that_is_undone_and_made_again_burns_once(table):
    table.ignite("Bo")
    table.tick(dice=[4, 6])
    table.undo()
    table.tick(dice=[3, 6])
    assert (table["Bo"].hp, table["Bo"].fire.die, table.encounter.round) == (7, 8, 2)


def test_undoing_a_tick_brings_back_what_it_ended(table):
    table.give("Gob", "stunned", duration="1")
    stunned = table["Gob"].conditions
    table.tick()
    assert table.has("Gob") == []
    table.undo()
    assert table["Gob"].conditions == stunned


def test_the_stunned_are_passed_over_and_keep_their_bonus_act(table):
    table.give("Gob", "stunned")
    assert "Gob is passed over, with at most a bonus-act to take" in table.next()
    assert acting(table) == ["Bo"]
    assert "takes a bonus-act" in table.act("Gob", "bonus-act")


def test_an_act_before_initiative_does_not_lengthen_a_condition():
    fight = Fight("striker")
    fight.join("Ada", hp=10)
    fight.add("Gob", hp=10, ac=12)
    fight.attack("Ada", "Gob", dice=[2])
    fight.give("Ada, Gob", "dazed", duration="1")
    fight.initiative(dice=[15, 5])
    assert (acting(fight), fight.has("Ada")) == (["Ada"], ["dazed"])
    fight.tick()
    assert (fight.has("Ada"), fight.has("Gob")) == ([], [])
