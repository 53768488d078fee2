"""One attacker's routine at several targets."""

import pytest

from bot.engine.model.events import Remark
from tests.support.corridor import Low, blows, corridor


def against(monster):
    fight = corridor(order=None)
    fight.add(monster, hp=60)
    fight.initiative("side", dice=[1, 6])
    return fight


def dealt(said):
    return [f"{weapon} {target}" for _, target, weapon in blows(said)]


@pytest.mark.parametrize(
    ("targets", "struck", "marks"),
    [
        ("Ann", ["claw Ann", "claw Ann", "bite Ann"], 0),
        ("Ann, Bo", ["claw Ann", "bite Ann", "claw Bo"], 0),
        ("Bo, Ann, Cy", ["claw Bo", "claw Ann", "bite Cy"], 0),
        ("Ann, Bo, Cy, Hob", ["claw Ann", "claw Bo", "bite Cy", "claw Hob"], 1),
    ],
)
def test_blows_are_dealt_in_turn_and_only_one_too_many_is_marked(targets, struck, marks):
    said = against("Ghoul").attack("Ghoul", targets, dice=Low())
    assert dealt(said) == struck
    assert len(said.events(Remark)) == marks


def test_a_hug_stays_with_its_paws():
    said = against("Owl Bear").attack("Owl Bear", "Ann, Bo", dice=[20, 1, 20, 1, 1, 1, 2])
    assert dealt(said) == ["claw Ann", "claw Ann", "hug Ann", "bite Bo"]


def test_a_hydra_deals_only_the_heads_that_it_has():
    fight = corridor(order=None)
    fight.add("Hydra (7 HD)")
    fight.damage("Hydra", 16)
    said = fight.attack("Hydra", "Ann, Bo", dice=Low())
    assert dealt(said) == ["bite Ann"] * 3 + ["bite Bo"] * 2


def test_a_real_die_is_the_first_blows_alone():
    said = against("Ghoul").attack("Ghoul", "Ann, Bo", rolled=3, dice=[2, 2])
    assert said.asked == [20, 20]
