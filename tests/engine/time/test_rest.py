"""/rest, with the rests of the shipped book and of a table's own."""

import pytest

from bot.engine.model import events as ev
from bot.engine.refusal import Refusal
from tests.support.fight import Fight

HOUSE = """
name = "ours"
extends = "ose"
[rests.breather]
lasts = "1 hour"
resets = ["short rest"]
"""


def camp(**options):
    fight = Fight(**options)
    fight.join("Ann", hp="4/14")
    fight.counter("Ann", "level 1 spells", max=2, set="0", reset="rest")
    return fight


def test_each_full_day_heals_1d3_and_slots_come_back():
    fight = camp()
    fight.add("Orc", hp="2/8", ac=13)
    said = fight.rest("2 days", dice=[3, 2])
    assert said.asked == [3, 3]
    assert (fight["Ann"].hp, fight["Ann"].counters, fight["Orc"].hp) == (
        9,
        {"level 1 spells": 2},
        2,
    )
    assert fight.encounter.round == 1


@pytest.mark.parametrize(("span", "slots"), [(None, 0), ("1 turn", 0), ("night", 2), ("23 h", 2)])
def test_less_than_a_day_heals_nothing(span, slots):
    fight = camp()
    fight.rest(span)
    assert (fight["Ann"].hp, fight["Ann"].counters["level 1 spells"]) == (4, slots)


def test_a_rest_ends_the_turn_order_and_durations_run_on():
    fight = camp()
    fight.give("Ann", "Blind", duration="65")
    fight.initiative(dice=[3])
    before = fight.snapshot()
    fight.rest("1 turn")
    assert (fight.encounter.mode, fight["Ann"].conditions[0].ends) == (
        "off",
        4,
    )
    fight.undo()
    assert fight.snapshot() == before


def test_a_spell_on_its_caster_ends_in_a_rest_of_its_own_length(fifth):
    fifth.remove("Gob")
    fifth.cast("Ann", "aid", "Ann")
    fifth.rest("long")
    assert (fifth["Ann"].conditions, fifth["Ann"].max_hp) == ((), 20)


def test_a_rest_that_is_cut_short_does_no_good():
    fight = camp()
    fight.ignite("Ann")
    said = fight.rest("1 day", dice=[6, 3])
    assert said.events(ev.Rested) == [ev.Rested("", 10)]
    assert (fight["Ann"].hp, fight["Ann"].counters["level 1 spells"]) == (0, 0)


def test_a_short_rest_refills_only_its_own_counters():
    fight = camp(house=HOUSE)
    fight.counter("Ann", "wind", max=1, set="0", reset="short rest")
    fight.rest("breather")
    assert fight["Ann"].counters == {"level 1 spells": 0, "wind": 1}


@pytest.mark.parametrize("span", ["3 rounds", "nap"])
def test_what_is_no_rest_is_refused_with_the_rests_that_there_are(span):
    with pytest.raises(Refusal, match=r"1 turn.*8 hours.*1 day"):
        camp().rest(span)


def test_a_rest_of_dice_is_refused_in_a_rules_file():
    with pytest.raises(Refusal, match=r"rests\.breather\.lasts"):
        Fight(house=HOUSE.replace("1 hour", "1d4 hours"))


def test_a_rest_tells_the_partys_counters_together_and_then_its_healing():
    fight = Fight("5e")
    for name in ("Ann", "Bo"):
        fight.join(name, hp="5/20")
        fight.counter(name, "ki", max=3, set="1", reset="rest")
    assert fight.rest("long").text.splitlines()[1:] == [
        "🔢 Ann's ki: 3/3 (+2)",
        "🔢 Bo's ki: 3/3 (+2)",
        "💚 Ann, Bo are healed for 15 · 20/20 HP",
    ]


def test_the_referee_is_told_that_a_night_in_the_dungeon_had_no_checks(explorers):
    assert not explorers.rest("night").events(ev.Warned)
    explorers.explore(chance="on")
    said = explorers.rest("night")
    assert "no checks for wandering" in said.referees_text and "wandering" not in said.text


@pytest.mark.parametrize(
    ("condition", "days", "dice"),
    [("withering", 1, 0), ("withering", 5, 2), ("rotting", 9, 0), ("rotting", 20, 2)],
)
def test_a_disease_slows_healing_by_rest(veterans, condition, days, dice):
    veterans.remove("Orc")
    veterans.damage("Bo", 30)
    veterans.give("Bo", condition)
    veterans.rest(f"{days} days", dice=[3] * dice)
    assert veterans["Bo"].hp == 10 + 3 * dice


@pytest.mark.parametrize(
    ("condition", "rests"),
    [
        ("rotting", [(1, 0)] * 9 + [(1, 1), (1, 0)]),
        ("rotting", [(7, 0), (7, 1), (17, 2), (8, 0), (1, 1)]),
        ("withering", [(1, 0), (1, 1), (3, 1), (3, 2)]),
    ],
)
def test_short_rests_add_up_against_a_disease(veterans, condition, rests):
    veterans.remove("Orc")
    veterans.damage("Bo", 30)
    veterans.give("Bo", condition)
    for days, dice in rests:
        was = veterans["Bo"].hp
        said = veterans.rest(f"{days} days", dice=[3] * dice)
        assert veterans["Bo"].hp == was + 3 * dice and "mended" not in said.referees_text


@pytest.mark.parametrize("condition", ["rotting", "withering"])
def test_days_of_rest_do_not_count_against_a_later_disease(veterans, condition):
    veterans.remove("Orc")
    veterans.damage("Bo", 30)
    veterans.give("Bo", condition)
    veterans.rest("1 day")
    veterans.lift("Bo", condition)
    veterans.give("Bo", "withering")
    veterans.rest("1 day")
    assert veterans["Bo"].hp == 10


@pytest.mark.parametrize("has_ended", [False, True])
@pytest.mark.parametrize(("days", "dice"), [(14, 0), (17, 3)])
def test_the_raised_heal_only_after_their_two_weeks(veterans, days, dice, has_ended):
    veterans.remove("Orc")
    veterans.give("Bo", "dead")
    veterans.cast("Cleo", "raise dead", "Bo")
    if has_ended:
        veterans.end()
    veterans.rest(f"{days} days", dice=[2] * dice)
    assert (veterans["Bo"].hp, veterans.has("Bo")) == (1 + 2 * dice, [])


def test_a_rest_names_the_undefeated_foes_in_sight():
    fight = Fight()
    fight.join("Ann", hp=8)
    fight.add("Orc", hp=4)
    fight.add("Ghoul", hp=4, hidden=True)
    said = fight.rest("1 day")
    assert "Orc is still here, undefeated" in said
    assert "Ghoul" not in said


def test_a_door_on_a_side_of_its_own_is_no_undefeated_foe():
    fight = camp()
    fight.add("Door", side="objects")
    fight.add("Stranger")
    said = fight.rest("1 day", dice=[1])
    assert "Stranger is still here" in said and "Door" not in said


def test_a_long_rest_says_that_temporary_hit_points_are_gone():
    fight = Fight("5e")
    fight.join("Ann", hp="5/9")
    fight.heal("Ann", 4, temp=True)
    assert fight.rest("long").text.splitlines()[1] == "✏️ Ann: no more temporary hit points"
