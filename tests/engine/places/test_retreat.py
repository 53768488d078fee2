"""Fall back and Flee, with enemies on both sides or a source of fear that is gone."""

import pytest

from bot.engine.actions.controls.deeds import options_of
from tests.support.corridor import add_foes
from tests.support.fight import Fight
from tests.support.refusals import refused

WAYS_OUT = {
    "fall back": lambda fight: fight.move("Ann", back=True),
    "flee": lambda fight: fight.use("Ann", "flee"),
}
by_each_way_out = pytest.mark.parametrize("leave", WAYS_OUT.values(), ids=WAYS_OUT)


def between(ahead, behind):
    fight = Fight("ose")
    fight.join("Ann", hp=20, ac=15)
    add_foes(fight, "Brute", distance=ahead)
    add_foes(fight, "Sneak", distance=-behind)
    return fight


@by_each_way_out
def test_between_two_enemies_one_stops_midway_and_stays_there(leave):
    fight = between(5, 25)
    assert "10 ft · Sneak is 15 ft behind" in leave(fight)
    with refused("only be nearer to Sneak, 15 ft away"):
        leave(fight)
    assert fight["Ann"].place == -10


@by_each_way_out
@pytest.mark.parametrize("ahead, behind", [(10, 15), (5, 10), (0, 10)])
def test_one_does_not_back_into_a_new_melee(leave, ahead, behind):
    with refused("nearer to Sneak"):
        leave(between(ahead, behind))


@by_each_way_out
def test_on_open_ground_one_runs_past_if_that_ends_clearer(leave):
    fight = between(10, 15)
    fight.place(width="open")
    leave(fight)
    assert fight["Ann"].place == -40


def test_feet_that_are_typed_go_into_a_melee_and_the_post_says_so():
    assert "falls back 10 ft · Sneak is in reach" in between(10, 15).move("Ann", feet=-10)


@by_each_way_out
def test_a_dead_source_of_fear_keeps_nobody_back(leave):
    fight = between(25, 15)
    fight.give("Ann", "frightened", source="Sneak")
    fight.damage("Sneak", 30)
    assert leave(fight).text.count("keeps away from") <= 1
    assert fight["Ann"].place == -40


def obstacle_to_fleeing(fight):
    return next(o.obstacle for o in options_of(fight.context(), fight["Ann"]) if o.name == "Flee")


@pytest.mark.parametrize("distance", [None, 30])
def test_one_with_no_speed_is_not_offered_flee(distance):
    fight = Fight("ose")
    fight.join("Ann", hp=20, speed=0)
    add_foes(fight, distance=distance)
    assert obstacle_to_fleeing(fight) == "Ann has a speed of 0"
    with refused("speed of 0"):
        fight.use("Ann", "flee")


def test_flee_is_offered_only_while_there_is_a_move_left():
    fight = Fight("ose")
    fight.join("Ann", hp=20, speed=40)
    add_foes(fight, distance=5)
    fight.move("Ann", feet=-20)
    assert obstacle_to_fleeing(fight) == ""
    fight.use("Ann", "flee")
    assert "no move left" in obstacle_to_fleeing(fight)
