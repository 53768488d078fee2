"""All attack, where there are places."""

import pytest

from bot.engine.actions.gear.add import AddGear
from bot.engine.model.events import Attacked
from tests.support.corridor import Low, add_foes, blows, corridor, places


def gobs(count):
    return [f"Gob {n}" for n in range(1, count + 1)]


def test_they_close_fill_the_front_and_the_rest_wait_behind_it():
    fight = corridor()
    add_foes(fight, count=5, distance=30)
    fight.place(width=2)
    said = fight.all_attack("Gob 1", dice=Low())
    assert blows(said) == [("Gob 1", "Ann", "claw"), ("Gob 2", "Hob", "claw")]
    assert places(fight, *gobs(5)) == [5, 5, 10, 10, 10]
    assert said.text.splitlines()[:2] == ["👣 Gob 1–2 close 25 ft", "👣 Gob 3–5 close 20 ft"]
    assert "Gob 3–5 wait for room" in said


def test_the_front_keeps_its_place_and_a_gap_in_it_is_filled():
    fight = corridor()
    add_foes(fight, count=4)
    fight.place("Gob 1-2", 10, width=2)
    fight.damage("Gob 4", 9)
    said = fight.all_attack("Gob 1", dice=Low())
    assert [attacker for attacker, *_ in blows(said)] == ["Gob 3", "Gob 1"]


def test_those_too_far_off_only_close():
    fight = corridor()
    add_foes(fight, count=3, distance=80)
    assert fight.all_attack("Gob 1").text == "👣 Gob 1–3 close 30 ft · 50 ft to go"
    assert "cannot attack: Ann is 50 ft away" in fight.all_attack("Gob 1")
    assert places(fight, *gobs(3)) == [50] * 3


def test_one_with_a_missile_shoots_if_it_cannot_arrive_or_finds_no_room():
    fight = corridor()
    add_foes(fight, count=2, distance=30, attacks="sword or short bow")
    add_foes(fight, "Far", distance=100, attacks="sword or short bow")
    fight.place(width=1)
    said = fight.all_attack("Far", dice=Low())
    assert [weapon for *_, weapon in blows(said)] == ["sword", "short bow", "short bow"]
    assert places(fight, *gobs(2), "Far") == [5, 30, 100]
    assert {target for _, target, _ in blows(said)} == {"Ann", "Hob"}


def test_an_archer_keeps_its_distance_until_an_enemy_is_upon_it():
    fight = corridor()
    add_foes(fight, distance=20, attacks="short bow or sword")
    assert blows(fight.all_attack("Gob", dice=Low())) == [("Gob", "Ann", "short bow")]
    fight.tick()
    fight.move("Hob")
    assert blows(fight.all_attack("Gob", dice=Low())) == [("Gob", "Hob", "sword")]


def test_an_archer_out_of_range_comes_nearer_and_shoots():
    fight = corridor()
    add_foes(fight, distance=170, attacks="short bow")
    assert blows(fight.all_attack("Gob", dice=Low())) and fight["Gob"].place == 140


def test_a_cobra_comes_near_enough_to_spit_and_no_nearer():
    fight = corridor()
    fight.add("Spitting Cobra", hp=4, distance=20)
    said = fight.all_attack("Spitting Cobra", dice=Low())
    assert blows(said) == [("Spitting Cobra", "Ann", "spit")]
    assert fight["Spitting Cobra"].place == 6


def test_a_spearman_closes_if_it_can_and_throws_if_not():
    fight = corridor()
    add_foes(fight, "Near", distance=30, attacks="spear")
    add_foes(fight, "Far", distance=50, attacks="spear")
    assert len(fight.all_attack("Far", dice=Low()).events(Attacked)) == 2
    assert places(fight, "Near", "Far") == [5, 50]


def test_those_at_the_rear_fall_on_the_last_rank():
    fight = corridor()
    add_foes(fight)
    add_foes(fight, "Rat", distance=-20)
    fight.place(width=1)
    said = fight.all_attack("Gob", dice=Low())
    assert blows(said) == [("Gob", "Ann", "claw"), ("Rat", "Cy", "claw")]


def test_they_step_over_the_fallen():
    fight = corridor()
    add_foes(fight)
    fight.damage("Ann, Hob", 20)
    assert blows(fight.all_attack("Gob", dice=Low())) == [("Gob", "Bo", "claw")]


def test_those_in_flight_run():
    fight = corridor()
    add_foes(fight)
    fight.give("Gob", "turned", source="Bo")
    assert "Gob runs 30 ft" in fight.all_attack("Gob")


def test_a_horde_is_one_short_post():
    fight = corridor()
    add_foes(fight, count=246, distance=30)
    fight.place(width=3)
    said = fight.all_attack("Gob 1", dice=Low())
    assert len(blows(said)) == 3 and len(said.text.splitlines()) <= 12


def test_one_who_is_down_stands_before_it_closes():
    fight = corridor()
    add_foes(fight, count=2, distance=15)
    fight.give("Gob 1", "prone")
    said = fight.all_attack("Gob 1", dice=Low())
    assert fight.has("Gob 1") == [] and "Gob 1" in [attacker for attacker, *_ in blows(said)]


def test_one_who_is_down_stands_where_there_are_no_places_too():
    fight = corridor(order=None)
    add_foes(fight, count=2)
    fight.give("Gob 1-2", "prone")
    fight.give("Gob 2", "restrained")
    first, _ = fight.all_attack("Gob 1", dice=Low()).events(Attacked)
    assert fight.has("Gob 1") == [] and len(first.roll.faces) == 1
    assert len(fight.has("Gob 2")) == 2


def test_a_volley_counts_its_ammunition_once():
    fight = corridor()
    fight.add("Manticore", distance=150, dice=Low())
    told = fight.all_attack("Manticore", dice=Low()).referees_text
    assert told.count("/24") == 1 and "18/24 (-6)" in told


@pytest.mark.parametrize("first", ["short bow", "sword"])
def test_its_first_attack_decides_whether_it_shoots_whatever_it_last_held(first):
    other = "sword" if first == "short bow" else "short bow"
    fight = corridor()
    add_foes(fight, distance=20, attacks=f"{first} or {other}")
    fight.do(AddGear(actor="Gob", items="short bow, arrows, sword"))
    fight.attack("Gob", "Ann", other, force=True, dice=Low())
    fight.place("Gob", 20)
    fight.tick()
    assert [weapon for *_, weapon in blows(fight.all_attack("Gob", dice=Low()))] == [first]
