"""The condition lists' sentences on movement, in their own book and in one that borrows them."""

import pytest

from tests.support.controls import entries, panel_of, press
from tests.support.corridor import Low, add_foes, blows, corridor, places
from tests.support.refusals import refused

RUSH = """
name = "mine"
extends = "{}"

[abilities.rush]
target = "enemy"
range = "touch"
steps = [{{ do = "attack" }}]

[abilities.bolt]
acts = ["move"]
steps = [{{ do = "run" }}]
"""
BOTH = pytest.mark.parametrize("rules", ["ose", "striker"])
ALL = pytest.mark.parametrize("rules", ["ose", "striker", "5e"])

ADVANCES = {
    "move": lambda fight: fight.move("Gob", "Ann"),
    "act": lambda fight: fight.act("Gob", "move", "Ann"),
    "close in": lambda fight: press(fight, entries(panel_of(fight, "Gob"), "move")["Close in"]),
    "all attack": lambda fight: fight.all_attack("Gob", dice=Low()),
}
CHARGES = {
    "attack": lambda fight: fight.attack("Gob", "Ann", dice=Low()),
    "ability": lambda fight: fight.use("Gob", "rush", "Ann", dice=Low()),
}


def facing(rules, condition, distance=100, **terms):
    """Gob, with a speed of 30 and this condition, so far from Ann."""
    fight = corridor(house=RUSH.format(rules))
    add_foes(fight, distance=distance)
    fight.give("Gob", condition, **terms)
    return fight


def assert_it_stays(fight, why):
    """No route brings Gob nearer to Ann."""
    start = fight["Gob"].place
    for route in (ADVANCES["move"], ADVANCES["act"], *CHARGES.values()):
        with refused(why):
            route(fight)
    with refused(why):
        fight.move("Gob", feet=1)
    panel = panel_of(fight, "Gob")
    assert "Close in" not in entries(panel, "move") and not entries(panel, "foe")
    said = fight.all_attack("Gob")
    assert fight["Gob"].place == start and why.removeprefix("Gob is ") in said


def blind_book(rules):
    """Striker has a Blinded of its own, so the borrower here is a book that has none."""
    borrower = 'name = "mine"\nextends = "common"\nborrows = ["ose"]'
    return corridor(rules) if rules == "ose" else corridor(house=borrower)


@pytest.mark.parametrize("rules", ["ose", "borrower"])
def test_the_blind_move_5_feet_a_round(rules):
    for route in ("move", "act", "close in"):
        fight = blind_book(rules)
        add_foes(fight, distance=100)
        fight.give("Gob", "blind")
        ADVANCES[route](fight)
        assert fight["Gob"].place == 95
        with refused("no move left"):
            fight.move("Gob", feet=1)


def test_the_blind_flee_5_feet_even_when_hasted():
    fight = facing("ose", "blind")
    fight.give("Gob", "hasted")
    fight.toggle("Gob", "blind")  # someone leads it
    fight.use("Gob", "flee")
    assert fight["Gob"].place == 105


@BOTH
def test_the_grappled_move_only_by_force_and_the_other_wrestler_comes_too(rules):
    fight = facing(rules, "grappled", distance=20, source="Hob", pick="Put Hob")
    fight.place("Ann", -5)
    with refused("Gob cannot run: Gob is Grappled"):
        fight.use("Gob", "bolt")
    with refused("Hob is Grappled"):
        fight.move("Hob", back=True)
    fight.move("Gob", feet=-10, force=True)
    assert places(fight, "Gob", "Hob") == [30, 25]


@BOTH
def test_the_grappled_close_on_nobody(rules):
    assert_it_stays(facing(rules, "grappled", distance=20), "Gob is Grappled")


@ALL
def test_the_frightened_come_no_nearer_by_any_route(rules):
    assert_it_stays(facing(rules, "frightened", distance=20, source="Ann"), "Gob is Frightened")


@ALL
def test_the_frightened_cannot_charge_someone_else_who_stands_that_way(rules):
    fight = facing(rules, "frightened", distance=20, source="Cy")
    with refused("Gob is Frightened"):
        fight.attack("Gob", "Ann")


@ALL
def test_the_frightened_can_shoot_back_away_and_strike_a_source_that_comes(rules):
    fight = facing(rules, "frightened", distance=20, source="Ann")
    assert blows(fight.attack("Gob", "Ann", kind="ranged", damage="1d6", dice=Low()))
    fight.move("Gob", feet=-5)
    fight.move("Ann", "Gob")
    assert blows(fight.attack("Gob", "Ann", dice=Low()))
    assert places(fight, "Ann", "Gob") == [20, 25]


@BOTH
def test_the_frightened_run_from_the_source_even_towards_another_enemy(rules):
    fight = facing(rules, "frightened", distance=20, source="Cy")
    fight.place("Cy", 100)
    fight.use("Gob", "bolt")
    assert fight["Gob"].place == 10


@ALL
@pytest.mark.parametrize("route", ADVANCES.values(), ids=ADVANCES)
def test_the_prone_crawl_at_half_speed(rules, route):
    fight = facing(rules, "prone")
    route(fight)
    assert fight["Gob"].place == 85


@ALL
@pytest.mark.parametrize("route", CHARGES.values(), ids=CHARGES)
def test_the_prone_charge_only_half_as_far(rules, route):
    fight = facing(rules, "prone", distance=25)
    with refused("can move 15 ft a round (Gob is Prone)"):
        route(fight)
    fight.place("Gob", 20)
    assert blows(route(fight))


@ALL
def test_standing_takes_half_of_a_move(rules):
    fight = facing(rules, "prone")
    fight.move("Gob", feet=5)
    fight.act("Gob", "stand")
    fight.move("Gob")
    assert fight["Gob"].place == 90
    fight.tick()
    fight.give("Gob", "prone")
    fight.move("Gob", feet=10)
    with refused("Standing up takes half a move"):
        fight.act("Gob", "stand")


@ALL
def test_the_restrained_have_no_speed(rules):
    assert_it_stays(facing(rules, "restrained", distance=20), "Gob is Restrained")


def test_one_who_has_fled_cannot_move_back_in():
    fight = facing("ose", "fled", distance=20)
    with refused("Gob has Fled"):
        fight.move("Gob", feet=5)


@BOTH
def test_nothing_hastens_the_restrained(rules):
    quick = '\n[conditions.quick]\neffects = [{ does = "extra speed", amount = 30 }]'
    fight = corridor(house=RUSH.format(rules) + quick)
    add_foes(fight, distance=100)
    fight.give("Gob", "quick")
    fight.give("Gob", "restrained")
    with refused("Gob is Restrained"):
        fight.use("Gob", "bolt")
    fight.lift("Gob", "restrained")
    fight.move("Gob")
    assert fight["Gob"].place == 40


@pytest.mark.parametrize(
    ("rules", "condition"),
    [("ose", "helpless"), ("striker", "helpless"), ("striker", "stunned"), ("ose", "stunned")],
)
def test_whoever_cannot_move_does_not(rules, condition):
    with refused(f"Gob is {condition.title()}"):
        facing(rules, condition).move("Gob")
