"""What stops a thing from changing hands, and what a lost shield costs."""

import pytest

from bot.engine.actions.treasure.loot import PressLoot
from bot.engine.model import events as ev
from tests.support.gear import GearFight
from tests.support.refusals import refused

WARDED = """
name = "warded"
extends = "ose"
[conditions.warded]
effects = [{ does = "forbid", on = "against", when = ["hand-over", "pick-up"] }]
"""


def splinter(fight):
    fight.attack("Orc", "Ann", dice=[19, 6])
    return fight.use("Ann", "splinter shield")


def margin(fight):
    """By how much the orc's roll of 1 falls short."""
    roll = fight.attack("Orc", "Ann", dice=[1]).events(ev.Attacked)[0].roll
    return roll.vs - roll.bonus


@pytest.mark.parametrize("typed", [True, False])
def test_a_splintered_shield_costs_one_until_another_is_in_hand(fray, typed):
    if typed:
        fray.edit("Ann", ac=17)
    before = margin(fray)
    splinter(fray)
    fray.tick()
    assert margin(fray) == before - 1
    fray.gain("Ann", "shield (held)")
    assert margin(fray) == before
    splinter(fray)
    assert margin(fray) == before - 1
    fray.gain("Ann", "shield (held)")
    assert fray.has("Ann") == []


def test_a_cursed_shield_cannot_be_splintered(fray):
    fray.gain("Ann", "shield -1 (held)", pick="Post")
    with refused("cannot be rid of the shield -1"):
        splinter(fray)
    assert "shield -1" in fray.holds("Ann")


def test_a_ban_against_the_other_party_stops_a_gift_and_a_taking():
    fight = GearFight(house=WARDED)
    for name in ("Ann", "Bo"):
        fight.join(name, hp=9)
        fight.gain(name, "rope")
    fight.give("Bo", "warded")
    with refused("Bo is Warded"):
        fight.hand("Ann", "rope", "Bo")
    fight.give("Bo", "blind")
    with refused("Bo is Warded"):
        fight.take("Ann", "rope")


def test_only_the_referee_has_armour_taken_off_the_living(fray):
    fray.give("Ann", "pinned")
    with refused("Ann is wearing the chainmail"):
        fray.take("Bo", "chainmail", by="Bo")
    fray.take("Bo", "dagger", by="Bo")
    fray.take("Bo", "chainmail")
    assert fray.owns("Bo") == {"dagger": 1, "chainmail": 1}


@pytest.fixture
def belly(fray):
    fray.gain("Bo", "rope")
    fray.give("Ann", "swallowed", source="Orc")
    return fray


def test_nothing_passes_to_or_from_one_who_is_swallowed(belly):
    with refused("Ann is Swallowed"):
        belly.hand("Bo", "rope", "Ann")
    with refused("Ann is Swallowed"):
        belly.hand("Ann", "dagger", "Bo")
    with refused("Ann is Swallowed"):
        belly.take("Bo", "dagger")
    belly.drop("Bo", "rope")
    with refused("Ann is Swallowed"):
        belly.take("Ann", "rope")


def test_a_swallowed_body_is_searched_only_once_it_is_cut_out(belly):
    belly.give("Ann", "dead")
    with refused("Ann is Swallowed"):
        belly.take("Bo", "dagger")
    with refused("Ann is Swallowed"):
        belly.do(PressLoot(belly.encounter.number, belly["Ann"].id))
    belly.give("Orc", "dead")
    belly.take("Bo", "dagger")
    assert belly.owns("Bo") == {"rope": 1, "dagger": 1}


def test_one_who_is_swallowed_attacks_only_with_what_it_has(belly):
    belly.drop("Ann", "sword")
    for weapon in ("sword", "mace"):
        with refused(f"Ann has no {weapon}"):
            belly.attack("Ann", "Orc", weapon)
    belly.attack("Ann", "Orc", "dagger", dice=[19, 3])
    assert belly["Orc"].hp == 87


def test_parting_with_an_only_weapon_brings_no_others_and_no_torches(fray):
    fray.gain("Bo", "spear")
    fray.attack("Bo", "Orc", kind="thrown", dice=[2])
    with refused("Bo has no sword"):
        fray.attack("Bo", "Orc", "sword")
    with refused("out of torches"):
        fray.use("Bo", "torch")
