"""Grapples, where the two stand apart."""

import pytest

from bot.engine.model.events import Offered
from tests.support.corridor import add_foes, corridor, places
from tests.support.refusals import refused


def test_wrestlers_are_brought_together_first():
    fight = corridor()
    add_foes(fight, distance=35)
    with refused("Ann is 35 ft from Gob, and Grappled needs them in reach. Move there"):
        fight.give("Gob", "grappled", source="Ann", by="Ann")
    fight.give("Gob", "grappled", source="Ann", pick="Put Ann")
    assert places(fight, "Ann", "Gob") == [30, 35] and fight.has("Gob") == fight.has("Ann") != []
    assert not fight.move("Ann", feet=-10, force=True).events(Offered)


@pytest.mark.parametrize("feet, ann, gob", [(-15, 15, 20), (5, -5, 0)])
def test_a_5e_grappler_drags_its_victim_at_half_speed(feet, ann, gob):
    fight = corridor("5e")
    add_foes(fight)
    fight.place("party except Ann", -40)
    fight.give("Ann", "grappled", source="Gob")
    assert not fight.move("Gob", feet=feet).events(Offered)
    assert places(fight, "Ann", "Gob") == [ann, gob]
    with refused("dragging Ann"):
        fight.move("Gob", feet=-15)


PARTINGS = {
    "5e, the grappler is placed": ("5e", lambda fight: fight.place("Gob", 30)),
    "5e, the held is moved": ("5e", lambda fight: fight.move("Ann", feet=-9, force=True)),
    "ose, one is placed": ("ose", lambda fight: fight.place("Gob", 30)),
}


@pytest.mark.parametrize("rules, part", PARTINGS.values(), ids=PARTINGS)
def test_a_move_that_parts_them_offers_to_end_it(rules, part):
    fight = corridor(rules)
    add_foes(fight)
    fight.give("Ann", "grappled", source="Gob")
    assert "End Grappled: Ann" in part(fight).buttons
    assert not fight.move("Cy", feet=-5).events(Offered)


@pytest.mark.parametrize("hold", ["In Tentacles", "Squeezed", "Grabbed"])
def test_a_monster_that_leaves_its_victim_brings_a_button_to_end_the_hold(hold):
    fight = corridor()
    add_foes(fight)
    fight.give("Ann", hold, source="Gob")
    fight.take_offer(fight.move("Gob", feet=-10), "End")
    assert not fight.has("Ann")


@pytest.mark.parametrize("who", ["Ann", "Gob"])
@pytest.mark.parametrize(
    ("rules", "hold"),
    [("ose", "grappled"), ("ose", "in tentacles"), ("ose", "constricted"), ("5e", "grappled")],
)
def test_a_hold_ends_when_either_side_is_away_and_other_conditions_stay(rules, hold, who):
    fight = corridor(rules)
    add_foes(fight)
    fight.give("Ann", hold, source="Gob")
    fight.give("Ann", "prone", source="Gob")
    fight.edit(who, away=True)
    assert (fight.has("Ann"), fight.has("Gob")) == (["prone"], [])


@pytest.mark.parametrize("rules", ["striker", "5e"])
def test_one_who_is_dragged_leaves_its_cover(rules):
    fight = corridor(rules)
    add_foes(fight)
    fight.give("Gob", "grappled", source="Ann")
    held = fight.has("Gob")
    fight.give("Gob", "cover")
    assert fight.has("Gob") != held
    fight.move("Ann", feet=-10, force=True)
    assert fight.has("Gob") == held
