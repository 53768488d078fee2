"""Conditions as people give them, and the checks and flights that they then stop."""

import pytest

from bot.engine.model import events as ev
from tests.support.fight import Fight
from tests.support.refusals import refused


def table(rules):
    fight = Fight(rules)
    fight.join("Ann", hp=30)
    fight.add("Raider", hp=70, ac=13)
    return fight


def test_a_source_that_is_named_later_completes_the_condition():
    fight = table("striker")
    fight.give("Ann", "enthralled")
    fight.give("Ann", "enthralled", source="Raider")
    assert [each.source for each in fight["Ann"].conditions] == ["Raider"]
    assert fight.attack("Ann", "Raider", dice=[2]).events(ev.Attacked)[0].roll.faces == (2,)


def test_a_source_with_an_end_of_its_own_is_a_second_condition():
    fight = table("striker")
    fight.give("Ann", "frightened")
    fight.give("Ann", "frightened", source="Raider", duration="2 rounds")
    assert len(fight["Ann"].conditions) == 2


def test_a_level_can_follow_the_name():
    fight = table("striker")
    fight.give("Ann", "Confused 3")
    assert fight["Ann"].conditions[0].level == 3
    fight.lift("Ann", "Confused 3")
    assert fight.has("Ann") == []
    with refused("two levels"):
        fight.give("Ann", "Confused 3", level=2)
    with refused("no condition called"):
        fight.give("Ann", "Prone 3")


@pytest.mark.parametrize(
    ("skill", "rolls"),
    [("lightsense", False), ("Perception (sight)", False), ("Perception (audiosense)", True)],
)
def test_a_sense_in_the_name_of_a_skill_counts(skill, rolls):
    fight = table("striker")
    fight.give("Ann", "blinded")
    said = fight.check("Ann", skill, dice=[10] * rolls)
    assert bool(said.events(ev.Tested)[0].roll) == rolls
    assert ("by another sense" in said) != rolls


@pytest.mark.parametrize("condition", ["blind", "grappled"])
def test_the_blind_and_the_held_cannot_flee(condition):
    fight = table("ose")
    fight.give("Ann", condition)
    with refused(f"Ann is {condition.title()}"):
        fight.use("Ann", "flee")


def test_what_a_condition_leaves_is_told_once_and_again_as_it_ends():
    fight = table("ose")
    said = fight.give("Ann", "pinned")
    assert "so also Helpless and Grappled" in said
    assert "Ann is Grappled" not in said
    assert "still Grappled" in fight.lift("Ann", "pinned")


def test_a_roll_stands_once_the_referee_has_acted_on_it():
    fight = table("ose")
    hit = fight.attack("Ann", "Raider", weapon="oil", dice=[19, 8], by="Ann")
    fight.take_offer(hit, "Ignite")
    with refused("the roll stands"):
        fight.reroll(hit, by="Ann")
    fight.undo()
    fight.reroll(hit, dice=[1], by="Ann")
    assert (fight["Raider"].hp, fight["Raider"].fire) == (70, None)


def test_a_level_for_two_sources_says_that_they_become_one():
    fight = Fight("5e")
    fight.join("Ann", hp=20)
    for source in ("cold", "hunger"):
        fight.give("Ann", "exhaustion", source=source)
    assert "2 sources, which are now one" in fight.amend("Ann", "exhaustion", level=3).referees_text


def test_none_clears_a_source_and_a_detail():
    fight = Fight()
    fight.join("Ann", hp=9)
    fight.give("Ann", "Blind", source="smoke", detail="stings", duration="three rounds.")
    fight.amend("Ann", "Blind", source="none", detail="none")
    (blind,) = fight["Ann"].conditions
    assert (blind.source, blind.detail) == ("", "")


def test_a_range_of_rounds_is_refused_with_its_dice():
    fight = Fight()
    fight.join("Ann", hp=9)
    with refused("Type its dice: 2d4"):
        fight.give("Ann", "Blind", duration="2-8 rounds")
