import pytest

from tests.support.fight import Fight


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
