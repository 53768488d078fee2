import pytest

from tests.engine.treasure.rig import GearTable
from tests.support.fight import Fight
from tests.support.gear import GearFight


def duel(rules):
    fight = Fight(rules)
    fight.join("Ann", hp=20, ac=12)
    fight.add("Gob", hp=20, ac=12)
    return fight


@pytest.fixture
def ose():
    """Ann and Gob, each with 20 hit points and hit on a 12."""
    return duel("ose")


@pytest.fixture
def striker():
    """Ann and Gob, each with 20 hit points and hit on a 12."""
    return duel("striker")


@pytest.fixture
def fifth():
    """Ann and Gob, each with 20 hit points and hit on a 12."""
    return duel("5e")


@pytest.fixture
def explorers():
    """Two fighters who have spent a turn in a dungeon with no wandering monsters."""
    explorers = GearFight()
    for name in ("Ann", "Bo"):
        explorers.join(name, class_name="fighter", level=1, hp=20)
    explorers.explore(chance="off")
    explorers.explore()
    return explorers


class Party(GearTable):
    def own(self, name, item, ready=False, revealed=True):
        self.loot(item)
        (stack,) = self.chest.gear
        self.take(name, "all")
        if revealed:
            self.reveal(stack.look)
        if ready:
            self.ready(name, item if revealed else stack.look)


@pytest.fixture
def veterans():
    """A magic-user, a cleric and a fighter, who face an orc and can be given magic items."""
    veterans = Party()
    for name, kind, level in (("Mab", "mu", 11), ("Cleo", "cleric", 9), ("Bo", "fighter", 3)):
        veterans.join(name, hp=40, class_name=kind, level=level)
    veterans.add("Orc", hp=50)
    return veterans


@pytest.fixture
def delvers():
    """A cleric and a thief in a dungeon with no wandering monsters."""
    delvers = Fight()
    delvers.join("Ann", hp=30, ac="15", class_name="cleric", level=4)
    delvers.join("Bo", hp=30, ac="15", class_name="thief", level=3)
    delvers.explore(chance="off")
    return delvers
