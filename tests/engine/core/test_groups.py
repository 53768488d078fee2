"""Whom a word for a group takes in, once some of it have fallen."""

import pytest

from tests.support.fight import Fight, Seeded
from tests.support.refusals import refused


@pytest.fixture
def felled():
    fight = Fight()
    fight.join("Ann", hp=20, class_name="magic-user", level=5)
    fight.add("Troll", hp=20)
    fight.add("Orc", hp=5)
    fight.damage("foes", 99, dice=Seeded(0))
    return fight


@pytest.mark.parametrize("group", ["foes", "trolls"])
def test_fire_on_a_group_reaches_a_felled_troll(felled, group):
    assert "rising" in felled.has("Troll")
    felled.damage(group, 5, "fire")
    assert "rising" not in felled.has("Troll")


def test_so_do_a_spell_and_a_torch(felled):
    felled.ignite("trolls")
    assert felled["Troll"].fire
    felled.cast("Ann", "fire ball", "foes", dice=Seeded(0))
    assert "rising" not in felled.has("Troll")


def test_a_kind_that_is_all_dead_is_not_taken_for_an_unknown_name(felled):
    with refused("leaves nobody"):
        felled.damage("orcs", 1)


@pytest.mark.parametrize(
    ("typed", "hurt"),
    [
        ("centipedes", ["Giant Centipede 1", "Giant Centipede 2"]),
        ("beetles", ["Beetle, Fire", "Oil Beetle"]),
        ("fire beetles", ["Beetle, Fire"]),
        ("giants", ["Hill Giant"]),
        ("wolves", ["Wolf"]),
    ],
)
def test_a_plural_finds_the_monsters_of_that_sort(typed, hurt):
    fight = Fight()
    fight.join("Little Giant", hp=9)
    fight.add("Giant Centipede", 2, hp=9)
    for name in ("Beetle, Fire", "Oil Beetle", "Hill Giant", "Wolf", "Dire Wolf"):
        fight.add(name, hp=9)
    fight.damage(typed, 1)
    assert [actor.name for actor in fight.encounter.actors.values() if actor.hp == 8] == hurt


def test_damage_to_a_group_is_one_undo(striker):
    striker.add("Goblin", 4, hp=5)
    goblins = [f"Goblin {n}" for n in range(1, 5)]
    striker.damage("Goblin 1-4", 3)
    assert [striker[name].hp for name in goblins] == [2] * 4
    striker.undo()
    assert [striker[name].hp for name in goblins] == [5] * 4
