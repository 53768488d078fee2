"""The marching order, /place, and where newcomers stand."""

import pytest

from bot.engine.actions.characters.party import ShowParty
from bot.engine.actions.time.explore import BringWanderers
from bot.engine.actions.time.travel import Journey
from bot.engine.model.state import OPEN
from tests.support.corridor import Low, add_foes, corridor, places
from tests.support.fight import STRANGER
from tests.support.refusals import refused

PARTY = ("Ann", "Hob", "Bo", "Cy")


@pytest.mark.parametrize(
    "order",
    ["Ann, Hob / Bo / Cy", "ann,hob/bo/cy/", "Ann and Hob | Bo; Cy", "Hob, Ann // Bo"],
)
def test_the_front_rank_is_at_0_and_each_other_5_feet_behind(order):
    fight = corridor(order=order)
    assert places(fight, *PARTY) == [0, 0, -5, -10]
    assert "Ann, Hob / Bo / Cy" in fight.look(ShowParty())


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("Ann / Ann", "Ann is named twice"),
        ("Ann / Gob", "Gob is not of the party"),
        ("Ann / Zed", "Nobody here is called “Zed”"),
        (" / ", "front first"),
    ],
)
def test_a_bad_order_is_refused(order, why):
    fight = corridor(order=None)
    add_foes(fight)
    with refused(why):
        fight.order(order)


def test_a_player_gives_the_order_but_a_bystander_does_not():
    fight = corridor(order=None)
    with refused("Only the referee"):
        fight.order("Cy", by=STRANGER)
    fight.order("Cy", by="Bo")
    assert places(fight, *PARTY) == [-5, -5, -5, 0]


def test_a_players_order_in_a_fight_moves_nobody_until_it_is_over():
    fight = corridor()
    add_foes(fight)
    fight.attack("Gob", "Ann", dice=Low())
    assert "after this fight" in fight.order("Cy / Bo / Ann, Hob", by="Ann")
    assert places(fight, *PARTY) == [0, 0, -5, -10]
    fight.remove("Gob")
    fight.explore(dice=Low())
    assert places(fight, *PARTY) == [-10, -10, -5, 0]


def test_monsters_with_no_distance_face_the_front_rank_whichever_comes_first():
    fight = corridor(order=None)
    add_foes(fight, "Early")
    fight.add("Door", pick="An object")
    fight.order("Ann")
    add_foes(fight, "Late")
    assert places(fight, "Early", "Late", "Door") == [5, 5, None]


def test_with_no_order_the_party_stands_together_until_the_fight_is_over():
    fight = corridor(order=None)
    add_foes(fight, distance=60)
    assert places(fight, *PARTY, "Gob") == [0, 0, 0, 0, 60]
    fight.damage("Gob", 9)
    fight.explore(dice=Low())
    assert places(fight, *PARTY) == [None] * 4


def test_the_order_is_kept_for_the_next_encounter():
    fight = corridor()
    fight.move("Ann", feet=20)
    fight.end()
    fight.start(party=True)
    add_foes(fight)
    assert places(fight, *PARTY, "Gob") == [0, 0, -5, -10, 5]


def test_a_latecomer_walks_in_the_last_rank():
    fight = corridor()
    fight.join("Dee", hp=5)
    assert fight["Dee"].place == -10


def test_no_order_ends_the_places():
    fight = corridor()
    fight.order("none")
    add_foes(fight)
    assert places(fight, *PARTY, "Gob") == [None] * 5


@pytest.mark.parametrize(
    ("at", "place"),
    [
        ("60", 60),
        ("60 ft", 60),
        ("60’", 60),
        ("20 yards", 60),
        ("1,000", 1000),
        ("-30", -40),
        ("−30", -40),
        ("30 ft behind", -40),
        ("0", 0),
        ("Ann", 5),
        ("Bo", -5),
        ("Cy", -15),
        ("none", None),
    ],
)
def test_at_counts_from_the_partys_ends(at, place):
    fight = corridor()
    add_foes(fight, "Added", distance=at)
    add_foes(fight, "Placed")
    fight.place("Placed", at)
    fight.paste("Pasted: AC 6 [13], HD 1 (4hp), Att 1 × bite (1d6), THAC0 19 [0]", distance=at)
    assert places(fight, "Added", "Placed", "Pasted") == [place] * 3


def test_a_friend_is_put_at_the_same_place():
    fight = corridor()
    fight.place("Cy", "Ann")
    assert fight["Cy"].place == 0


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({}, "Give target and at"),
        ({"target": "Ann"}, "Give at too"),
        ({"at": 5}, "Give target too"),
        ({"target": "Ann", "at": "far"}, "like 60"),
        ({"target": "Ann", "at": "Ann"}, "next to itself"),
        ({"target": "Ann", "at": 10**9}, "99,999 feet at most"),
        ({"width": 0}, "from 1 to 250"),
        ({"width": 2, "by": "Ann"}, "Only the referee"),
    ],
)
def test_a_bad_placing_is_refused(options, why):
    with refused(why):
        corridor().place(**options)


def test_width_is_a_number_open_or_none():
    fight = corridor()
    for typed, width in (("Open", OPEN), ("3", 3), ("none", 0)):
        fight.place(width=typed)
        assert fight.encounter.width == width


@pytest.mark.parametrize("party", [True, False])
def test_the_width_stays_for_the_next_encounter(party):
    fight = corridor()
    fight.place(width=2)
    fight.end()
    fight.start(party=party)
    assert fight.encounter.width == 2


def test_the_width_is_open_on_a_journey_and_comes_back_indoors():
    fight = corridor()
    fight.place(width=2)
    fight.do(Journey("forest", 0))
    fight.end()
    fight.start(party=True)
    assert fight.encounter.width == OPEN
    fight.place(width="open")
    fight.explore()
    assert fight.encounter.width == 2


def test_a_width_that_is_set_at_the_entrance_holds_inside():
    fight = corridor()
    fight.do(Journey("forest", 0))
    fight.place(width=3)
    fight.explore()
    assert fight.encounter.width == 3


def test_a_word_for_a_side_leaves_its_ambush_where_it_is():
    fight = corridor()
    add_foes(fight)
    add_foes(fight, "Lurker", distance=-20, hidden=True)
    fight.place("foes", 50)
    assert places(fight, "Gob", "Lurker") == [50, -30]


@pytest.mark.parametrize(("typed", "speed"), [("25", 25), ("120' (40')", 40), ("none", None)])
def test_a_speed_is_typed(typed, speed):
    fight = corridor()
    add_foes(fight)
    fight.edit("Gob, Ann", speed=typed)
    assert fight["Gob"].sheet.speed == fight["Ann"].sheet.speed == speed
    with refused("speed is a round's move"):
        fight.edit("Gob", speed="-5")


def test_wandering_monsters_come_at_the_distance_that_was_rolled():
    fight = corridor()
    found = fight.explore(turns=2, chance="6-in-6", dice=Low())
    fight.do(BringWanderers(found.record.post), dice=Low())
    assert {actor.place for actor in fight.encounter.actors.values() if actor.hidden} == {40}


def test_one_who_joins_a_party_that_is_all_in_melee_stands_behind_it(ose):
    ose.order("Ann")
    ose.attack("Ann", "Gob", dice=[2])
    ose.join("Bo", hp=4)
    assert [ose[name].place for name in ("Bo", "Ann", "Gob")] == [-5, 0, 5]


def test_one_who_is_back_from_the_dead_takes_its_rank():
    fight = corridor()
    add_foes(fight, distance=30)
    fight.give("Gob, Bo", "dead")
    fight.explore()
    fight.lift("Bo", "dead")
    assert places(fight, *PARTY) == [0, 0, -5, -10]


def test_a_troll_that_gets_up_as_the_party_goes_on_faces_the_front_rank():
    fight = corridor()
    fight.add("Troll", 1, 30, hp=9)
    fight.damage("Troll", "20", dice=Low())
    fight.explore(dice=Low())
    assert fight["Troll"].hp > 0
    assert places(fight, "Troll", *PARTY) == [5, 0, 0, -5, -10]


def test_one_who_is_back_from_the_dead_brings_no_places_back():
    fight = corridor()
    add_foes(fight, distance=30)
    fight.give("Bo", "dead")
    fight.place("all", "none")
    fight.lift("Bo", "dead")
    assert places(fight, "Gob", *PARTY) == [None] * 5


def test_a_players_order_says_that_the_first_places_follow_it():
    fight = corridor(order=None)
    add_foes(fight)
    fight.attack("Gob", "Ann", dice=Low())
    assert "when it first gets places" in fight.order("Cy / Bo / Ann, Hob", by="Ann")
    fight.place("Gob", 20)
    assert places(fight, "Cy", "Bo", "Ann") == [0, -5, -10]
