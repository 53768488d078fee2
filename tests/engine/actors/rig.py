"""One monster against Ann and Bo, who have AC 10 and pass any save on a 12."""

from tests.support.fight import Fight

NUMBERS = "death 12, wands 12, paralysis 12, breath 12, spells 12, strength 9"
HIT, MISS, PASS, FAIL = 15, 1, 12, 11


def against(monster, hp=30):
    """A fight with the monster, which is renamed Foe."""
    fight = Fight()
    for name in ("Ann", "Bo"):
        fight.join(name, hp=60, ac="9 [10]", numbers=NUMBERS, level=3)
    fight.add(monster, hp=hp)
    fight.edit(list(fight.encounter.actors.values())[-1].name, name="Foe")
    return fight


def wait(fight, rounds, dice=()):
    fight.tick(f"{rounds} rounds", dice=dice)
