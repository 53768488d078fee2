"""Gear in a book that has no armour or prices."""

import pytest

from tests.support.gear import GearFight


@pytest.fixture
def fifth():
    fight = GearFight("5e")
    for name in ("Ann", "Bo"):
        fight.join(name, hp=20, ac=16)
    fight.gain("Ann", "longsword, shield, 2 handaxes, 2 potions of healing, lucky charm")
    fight.add("Orc", hp=50, ac=13)
    return fight


def test_a_potion_of_healing_heals_and_is_used_up(fifth):
    fifth.damage("Ann", "15")
    fifth.use("Ann", "potion of healing", dice=[3, 4])
    assert (fifth["Ann"].hp, fifth.owns("Ann")["potion of healing"]) == (14, 1)


def test_using_a_thing_with_no_rule_says_so(fifth):
    assert "no rule for using lucky charm" in fifth.use("Ann", "lucky charm").referees_text
    assert fifth.owns("Ann")["lucky charm"] == 1


def test_a_weapon_is_put_away_before_a_shield(fifth):
    fifth.ready("Ann", "handaxe, shield")
    fifth.attack("Ann", "Orc", weapon="longsword", dice=[1])
    assert fifth.holds("Ann") == {"longsword", "shield"}


def test_one_who_is_unconscious_does_not_take_up_what_it_is_given(fifth):
    fifth.give("Ann", "unconscious")
    fifth.take("Bo", "longsword")
    fifth.hand("Bo", "longsword", "Ann")
    assert fifth.owns("Ann")["longsword"] == 1 and not fifth.holds("Ann")


def test_an_enchanted_sword_keeps_its_plus_in_both_hands(fifth):
    fifth.gain("Bo", "longsword +2")
    fifth.attack("Bo", "Orc", "two-handed longsword", dice=[11, 10])
    assert fifth["Orc"].hp == 38
