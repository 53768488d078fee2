"""Kinds of fault that other trackers have had. The order is Ada, Gob, Bo."""

import pytest

from bot.engine.dice import parse
from tests.support.fight import Fight, Script
from tests.support.readings import acting
from tests.support.refusals import refused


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


def test_expiry_at_the_right_moment(table):
    table.next()
    table.next()
    table.give("Gob", "blinded", until="start of Gob")
    table.next()
    assert (acting(table), table.has("Gob")) == (["Ada"], ["blinded"])
    table.next()
    assert (acting(table), table.has("Gob")) == (["Gob"], [])


def test_start_against_end(table):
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


def test_cancelling_is_explained(table):
    table.give("Ada", "dazed")
    said = table.attack("Ada", "Gob", edge="advantage", dice=[2])
    assert (
        "Disadvantage: Ada is Dazed · Advantage: the situation · Advantage and disadvantage cancel"
        in said
    )


def test_ending_with_the_source(table):
    table.give("Gob", "restrained", sustained_by="Ada")
    assert "Gob is no longer Restrained: Ada's concentration has ended" in table.give(
        "Ada", "grappled"
    )
    assert table.has("Gob") == []


def test_a_death_does_not_jam_the_round(table):
    table.edit("Gob", hp=1)
    table.ignite("Gob, Bo")
    table.tick(dice=[3, 3, 4, 3])
    assert (table.has("Gob"), table["Bo"].hp) == (["dead"], 6)
    table.next()
    assert acting(table) == ["Bo"]


def test_back_and_forth_burns_once(table):
    table.ignite("Bo")
    table.tick(dice=[4, 6])
    table.undo()
    table.tick(dice=[3, 6])
    assert (table["Bo"].hp, table["Bo"].fire.die, table.encounter.round) == (7, 8, 2)


def test_a_rewind_remembers(table):
    table.give("Gob", "stunned", duration="1")
    stunned = table["Gob"].conditions
    table.tick()
    assert table.has("Gob") == []
    table.undo()
    assert table["Gob"].conditions == stunned


def test_temporary_hit_points_go_first(table):
    table.damage("Ada", 5)
    table.heal("Ada", 6, temp=True)
    assert "5/10 HP + 4 temporary" in table.damage("Ada", 2)


def test_an_area_effect_is_one_undo(table):
    table.initiative("off")
    table.add("Goblin", 4, hp=5)
    goblins = [f"Goblin {n}" for n in range(1, 5)]
    table.damage("Goblin 1-4", 3)
    assert [table[name].hp for name in goblins] == [2] * 4
    table.undo()
    assert [table[name].hp for name in goblins] == [5] * 4


@pytest.mark.parametrize("dice", ["1d1e1", "1d6rr<7", "9999999d6", "(" * 300 + "1" + ")" * 300])
def test_endless_dice_are_refused_before_any_is_rolled(table, dice):
    with refused():
        table.roll(dice)


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("2D6 + 1", [3, 4], 8),
        ("d20", [20], 20),
        ("d%", [100], 100),
        ("1d4 × 10", [3], 30),
        ("1d6–1", [4], 3),
    ],
)
def test_ordinary_dice(typed, faces, total):
    assert parse(typed).roll(Script(faces)).total == total


def test_similar_names():
    table = Fight()
    table.join("Annette")
    table.join("Ann", hp=5)
    table.add("Goblin", 2, hp=3)
    table.damage("ann", 1)
    assert table["Ann"].hp == 4
    with refused("Did you mean Goblin 1 or Goblin 2?"):
        table.damage("gob", 1)


def test_a_reroll_keeps_its_context(table):
    table.give("Ada", "dazed")
    said = table.reroll(table.attack("Ada", "Gob", force=True, bonus=3, dice=[2]), dice=[4])
    assert said.asked == [20] and "d20 (4) + 3" in said and "waived" in said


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
