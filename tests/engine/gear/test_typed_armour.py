"""A typed armour class counts armour and a shield. Other magic goes on top."""

import pytest

from bot.engine.actions.actors.edit import EditActor
from tests.engine.treasure.rig import Table
from tests.support.gear import GearFight


class Knight(Table, GearFight):
    def __init__(self):
        super().__init__()
        self.join("Ann", class_name="fighter", hp=30, ac=16)
        self.add("Ogre", hp=20, bonus=0, attacks="club 1d6")

    def is_hit_by(self, face):
        class Faces:
            def roll(self, sides):
                return face if sides == 20 else 1

        hp = self["Ann"].hp
        self.attack("Ogre", "Ann", dice=Faces())
        return self["Ann"].hp < hp

    def needs(self):
        return next(face for face in range(2, 20) if self.is_hit_by(face))


def test_a_ring_adds_to_it_and_is_counted_in_one_that_is_typed_later():
    fight = Knight()
    fight.gain("Ann", "chainmail, ring of protection")
    fight.ready("Ann", "ring of protection")
    assert (fight["Ann"].sheet.ac, fight.needs()) == (17, 17)
    fight.edit("Ann", ac=15)
    assert fight["Ann"].sheet.ac == 15
    fight.drop("Ann", "ring of protection")
    assert fight["Ann"].sheet.ac == 14


@pytest.mark.parametrize(("thing", "needed"), [("ring of protection", 17), ("shield +2", 18)])
def test_revealing_a_thing_leaves_it_as_good_as_it_was(thing, needed):
    fight = Knight()
    fight.loot(thing)
    look = fight.chest.gear[0].look
    fight.take("Ann", look)
    if not fight.holds("Ann"):
        fight.ready("Ann", look)
    assert fight.needs() == needed
    fight.reveal(look)
    assert fight.needs() == needed


def test_a_splintered_magic_shield_takes_its_plus_with_it():
    fight = Knight()
    fight.gain("Ann", "shield +2 (worn)")
    assert fight.needs() == 16
    fight.use("Ann", "splinter shield")
    assert fight.needs() == 13
    fight.gain("Ann", "shield (worn)")
    assert fight.needs() == 14


def test_a_splintered_shield_counts_once_when_armour_class_goes_back_to_the_gear():
    fight = Knight()
    fight.gain("Ann", "chain mail (worn), shield (worn)")
    fight.needs()
    fight.use("Ann", "splinter shield")
    assert fight.needs() == 15
    fight.do(EditActor("Ann", reset="ac"))
    assert fight.needs() == 14
