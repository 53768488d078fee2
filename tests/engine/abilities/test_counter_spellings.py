"""A counter is kept under the spelling by which the rules spend it."""

import pytest
from msgspec.structs import replace

from bot.engine.model.state import CounterLimit
from tests.support.fight import Fight


def archer():
    fight = Fight()
    fight.join("Ann", hp=5, weapon="short bow")
    fight.add("Ogre", hp=20)
    return fight


@pytest.mark.parametrize(
    ("typed", "kept"), [("Arrow", "arrows"), ("torch", "torches"), ("Wish", "wish")]
)
def test_a_new_counter_takes_the_rules_spelling(typed, kept):
    fight = archer()
    fight.counter("Ann", typed, set="12")
    assert fight["Ann"].counters == {kept: 12}


def test_spell_slots_that_are_typed_in_the_singular_are_spent():
    fight = Fight("5e")
    fight.join("Ann", hp=5)
    fight.counter("Ann", "level 1 spells", max=4)
    fight.counter("Ann", "Level 2 spell", max=3)
    fight.cast("Ann", "blur")
    assert fight["Ann"].counters == {"level 1 spells": 4, "level 2 spells": 2}


def test_one_that_was_stored_under_another_spelling_is_renamed_and_then_spent():
    fight = archer()
    ann = fight["Ann"]
    sheet = replace(ann.sheet, counters={"arrow": CounterLimit(20)})
    old = replace(ann, counters={"arrow": 12}, sheet=sheet, build=None)
    fight.encounter = replace(fight.encounter, actors=fight.encounter.actors | {ann.id: old})
    fight.counter("Ann", "arrows", change="+3")
    fight.attack("Ann", "Ogre", dice=[2])
    assert fight["Ann"].counters == {"arrows": 14}
    assert fight["Ann"].sheet.counters == {"arrows": CounterLimit(20)}


@pytest.mark.parametrize("options", [{"set": "2"}, {"max": 2}])
def test_a_counter_under_another_name_for_a_supply_is_spent(striker, options):
    striker.counter("Gob", "clips", **options)
    striker.counter("Gob", "ammo", max=6, set="0")
    striker.use("Gob", "reload")
    striker.counter("Gob", "clips", change="-1")
    assert striker["Gob"].counters == {"magazines": 0, "ammo": 6}
