"""The tables that the benchmark plays at."""

from functools import partial

from tests.bench.rig import accepted
from tests.support.loopback import Upload

SHEET = {"hp": "99999", "ac": "12", "numbers": "D12 W13 P14 B15 S16, STR 11"}
KIT = "leather, shield, sword, short bow, arrows (20), torches (6), 50' rope, backpack, 400 gp"
ABREAST = 2
# A fire needs six rounds to go from d20 to out, so relighting this often keeps all burning.
RELIGHT_EVERY = 5
ROOM = """## {number}. Guard room {number}
> A brazier smokes beside a barred door.
Monsters: 4 Goblins (hp 3, 4, 5, 2), Ogre; at 40 ft
Treasure: 600 gp, gem 100 gp, potion of healing
Trap: 2-in-6, 1d6, save vs Breath for half
The ogre can be bribed with food.
"""


def key_file(rooms):
    text = "\n".join(ROOM.format(number=number + 1) for number in range(rooms))
    return Upload("key.md", text.encode())


async def add_party(scene, at, size, plain=False):
    """Ann's characters. Unless the table is `plain`, each has gear and a rank."""
    send = partial(scene.send, at=at)
    await accepted(send("actor add", name="Hero", count=size, player=scene.ann, **SHEET))
    if plain:
        return
    names = [f"Hero {number + 1}" for number in range(size)]
    for name in names:
        await accepted(send("gear add", actor=name, items=KIT))
    ranks = (", ".join(names[start : start + ABREAST]) for start in range(0, size, ABREAST))
    await accepted(send("party", order=" / ".join(ranks)))


async def lay_table(scene, actors, at=None, plain=False):
    """A fifth are the party, and the rest monsters at its front. All have two timed conditions."""
    at = at or scene.fake.channel(scene.guild)
    send = partial(scene.send, at=at)
    await add_party(scene, at, actors // 5, plain)
    await accepted(send("actor add", name="Orc", count=actors - actors // 5, damage="1d8", **SHEET))
    for condition in ("Dazed", "Prone"):
        await accepted(send("condition add", target="all", condition=condition, duration="99999"))
    await relight(scene, actors, at)
    return at


async def relight(scene, actors, at):
    """One in five: as many characters as monsters."""
    burning = f"Hero 1-{actors // 10}, Orc 1-{actors // 10}"
    await accepted(scene.send("fire ignite", at=at, target=burning, die="d20"))


def attack(scene, at, turn, actors):
    """A different monster each time, at one of the front rank."""
    orc, hero = turn % (actors // 2) + 1, turn % ABREAST + 1
    return scene.send("attack", at=at, actor=f"Orc {orc}", target=f"Hero {hero}")
