"""Two OSE casters and a fighter, and ways to measure what a spell did."""

import pytest

from bot.engine.refusal import Refusal
from tests.support.fight import Fight

TURN = 60  # rounds
DAY = 144 * TURN
# An orc has 1 hit die and AC 13, and saves against Death on 12, Paralysis on 14 and Spells on 16.
# An ogre has 4+1 hit dice, and saves against Death on 10 and Spells on 14.
# Bo, a first-level fighter with AC 12, saves as an orc does.


def fight_with(*monsters):
    """Cleo the cleric and Mab the magic-user, both of level 11, with Bo, against these."""
    fight = Fight()
    fight.join("Cleo", class_name="cleric", level=11, hp=40, ac=12)
    fight.join("Mab", class_name="magic-user", level=11, hp=30, ac=10)
    fight.join("Bo", class_name="fighter", level=1, hp=50, ac=12)
    for monster in monsters:
        fight.add(monster, hp=50)
    return fight


def rounds_of(fight, name):
    """How long the actor's only condition lasts, given in round 1, or 0 for until removed."""
    (active,) = fight[name].conditions
    return active.ends


def hits(fight, attacker, target, face, weapon="sword"):
    """Whether this face of the d20 hits. The attack is then taken back."""
    hp = fight[target].hp
    fight.attack(attacker, target, weapon, damage="3", dice=[face])
    hurt = fight[target].hp < hp
    fight.undo()
    return hurt


def needs(fight, attacker, target, weapon="sword"):
    """The lowest face of the d20 that hits."""
    return next(face for face in range(2, 21) if hits(fight, attacker, target, face, weapon))


def passes(fight, actor, skill, face):
    hp = fight[actor].hp
    fight.save(actor, skill, damage="1", dice=[face])
    return fight[actor].hp == hp


def assert_not_cast(fight, *cast):
    before = fight.snapshot()
    with pytest.raises(Refusal):
        fight.cast(*cast)
    assert fight.snapshot() == before
