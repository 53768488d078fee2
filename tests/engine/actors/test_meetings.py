"""What the referee is told of a monster, at the moment when it matters."""

import pytest

from bot.engine.model import events as ev
from tests.support.fight import Fight, Seeded

SAVES = "D12 W13 P14 B15 S16"


def party():
    fight = Fight()
    for name in "Ann", "Bo":
        fight.join(name, hp=90, ac=14, level=9, numbers=SAVES)
    return fight


def told(said):
    return [event.text for event in said.events(ev.Reminded)]


def warned(said):
    return " ".join(event.text for event in said.events(ev.Warned))


@pytest.mark.parametrize("hidden", [False, True])
def test_a_kind_is_told_of_once_and_to_the_referee_alone(hidden):
    said = party().add("Pixie", 5, hidden=hidden, dice=Seeded(1))
    assert len(told(said)) == 1 and "until round 2" in told(said)[0]
    assert all(event.secret for event in said.events(ev.Reminded))


def test_common_foes_come_with_no_note():
    assert not told(party().add("Goblin", 3, dice=Seeded(1)))


@pytest.mark.parametrize(("dice", "is_told"), [([6, 6], True), ([1, 1], False)])
def test_better_morale_is_named_when_a_check_fails(dice, is_told):
    fight = party()
    fight.add("Driver Ant", dice=Seeded(1))
    assert bool(told(fight.check("Driver Ant", "morale", dice=dice))) == is_told


def test_a_mummy_that_comes_into_sight_offers_its_terror():
    fight = party()
    assert not fight.add("Mummy", hidden=True, dice=Seeded(1)).events(ev.Offered)
    fight.take_offer(fight.edit("Mummy", hidden=False), "Terror", dice=[1, 20])
    assert (fight.has("Ann"), fight.has("Bo")) == (["terrified"], [])
    fight.attack("Mummy", "Bo", dice=[1])
    assert fight.has("Ann") == []


@pytest.mark.parametrize(
    ("monster", "ability"),
    [("Gorgon", "Breath"), ("Harpy", "Song"), ("Vampire (7 hd)", "Gaze"), ("Giant Hawk", "Swoop")],
)
def test_all_attack_names_what_it_left_unused(monster, ability):
    fight = party()
    fight.add(monster, dice=Seeded(1))
    name = list(fight.encounter.actors.values())[-1].name
    assert f"'s {ability}" in warned(fight.all_attack(name, dice=Seeded(1)))


@pytest.mark.parametrize("monster", ["Normal Rat", "Normal Bat", "Yellow Mould"])
def test_all_attack_leaves_out_what_does_not_attack_one_by_one(monster):
    fight = party()
    fight.add("Ogre", dice=Seeded(1))
    fight.add(monster, 10, dice=Seeded(1))
    said = fight.all_attack("Ogre", dice=Seeded(1))
    assert {event.who.name for event in said.events(ev.Attacked)} == {"Ogre"}
    assert warned(said).count(monster) == 1


def test_a_note_is_told_once_however_many_blows_are_struck():
    fight = party()
    fight.add("Elephant", 2, dice=Seeded(1))
    assert len(told(fight.all_attack("Elephant 1", dice=Seeded(1)))) == 1


def test_a_look_at_a_medusa_is_that_rounds_save():
    fight = party()
    fight.take_offer(fight.add("Medusa", dice=Seeded(1)), "Undisguised", dice=[20, 20])
    assert fight.attack("Ann", "Medusa", dice=[1]).asked == [20]


def test_a_troglodytes_stench_hinders_only_blows_at_its_kind():
    fight = party()
    fight.take_offer(fight.add("Troglodyte", 2, dice=Seeded(1)), "Stench", dice=[1, 20])
    fight.add("Ogre", dice=Seeded(1))
    blows = (fight.attack("Ann", foe, dice=[1]) for foe in ("Troglodyte 2", "Ogre"))
    assert [said.events(ev.Attacked)[0].roll.bonus for said in blows] == [-2, 0]
