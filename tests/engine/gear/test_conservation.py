"""Nothing is made or lost as things change hands, through undo, races and restarts.

A Fight goes on from each stored record, as a restarted bot would. Commands that race are run one
after the other, so a race here is a command that was chosen some moves before it is run.
"""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.engine.actions.gear.drop import Drop
from bot.engine.actions.gear.give import GiveGear
from bot.engine.actions.gear.ready import Ready
from bot.engine.actions.gear.take import Take
from bot.engine.actions.gear.trade import Buy, Sell
from bot.engine.actions.treasure.divide import Divide
from bot.engine.actions.treasure.loot import AddLoot, PressLoot
from bot.engine.mechanics.gear.holders import carried
from bot.engine.model.holdings import together
from bot.engine.parsing.gear.money import worth_of
from bot.engine.refusal import Refusal
from tests.support.fight import REF
from tests.support.gear import GearFight, counts

NAMES = ("Ann", "Bo", "Cy")
# In copper pieces, written out here so that the book's prices are under test too.
PRICES = {"sword": 1000, "dagger": 300, "shield": 1000, "long bow": 4000, "arrow": 25, "rope": 100}
GEM = 5000
KEEPSAKES = ("old map", "sword +1")
COINS = ("pp", "gp", "ep", "sp", "cp")


def everything(fight):
    """How many there are of each thing, and the worth of all the coins, wherever they lie."""
    encounter = fight.encounter
    places = [*map(carried, encounter.actors.values()), *(p.things for p in encounter.ground)]
    things = together([*places, encounter.party.treasure])
    found = Counter({name: n for name, n in counts(things).items() if name not in COINS})
    gems = found.pop("gem", 0) * GEM  # dividing turns them into coins
    return found + Counter(worth=worth_of(fight.book, things.coins) + gems)


def random_command(random, encounter):
    """An action, and what it should add to everything if it goes ahead."""
    actor, name, count = random.choice(NAMES), random.choice([*PRICES]), random.randint(1, 2)
    coins = f"{random.randint(1, 30)} {random.choice(COINS)}"
    items = random.choice([f"{count} {name}", f"{name}, {coins}", coins, "all", *KEEPSAKES])
    bought = {name: count, "worth": -count * PRICES[name]}
    return random.choice(
        [
            (Buy(f"{count} {name}", actor), bought),
            (Sell(f"{count} {name}", actor), {key: -n for key, n in bought.items()}),
            (GiveGear(items, random.choice([*NAMES, "party", "Orc"]), actor), {}),
            (GiveGear(items, random.choice(NAMES), actor), {}),
            (Drop(items, actor), {}),
            (Take(items, actor), {}),
            (Take("all", actor), {}),
            (Ready(name, actor), {}),
            (AddLoot(f"{count} {name}, gem 50 gp, 7 sp"), {name: count, "worth": GEM + 70}),
            (AddLoot("foes"), {}),
            (PressLoot(encounter.number, random.choice(list(encounter.actors))), {}),
            (Divide(), {}),
        ]
    )


def random_event(fight, random):
    """Something else that moves things: a throw, a death, or a fall and a waking."""
    actor = random.choice(NAMES)
    if random.random() < 0.6:
        return fight.attack(actor, "Orc", "dagger", kind="thrown", dice=[1])
    if random.random() < 0.3:
        return fight.heal(actor, 1) if fight[actor].hp == 0 else fight.damage(actor, 9)
    if fight.has(actor):
        return fight.lift(actor, "unconscious")
    return fight.give(*random.choice([(actor, "unconscious"), ("Orc", "dead")]))


def stocked():
    fight = GearFight(
        house='name = "ours"\nextends = "ose"\nconditions.unconscious.on_apply = ["drop-held"]'
    )
    fight.add("Orc", hp=9, ac=12)
    fight.add("Hob", hp=4, side="party", numbers="loyalty 7")
    for name in NAMES:
        fight.join(name, class_name="fighter", level=1, hp=9)
        fight.gain(name, "3 pp, 90 gp, 7 ep, 3 sp, 2 daggers, shield, 9 arrows, old map, sword +1")
    return fight


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(n, marks=pytest.mark.soak) for n in range(4, 80))]
)
def test_no_thing_or_coin_is_made_or_lost(seed):
    fight, random, done = stocked(), Random(seed), Counter()
    before, after, expected = [], [], everything(fight)
    waiting = [random_command(random, fight.encounter) for _ in range(3)]
    for _ in range(200):
        waiting.append(random_command(random, fight.encounter))
        (action, change), luck = waiting.pop(random.randrange(4)), random.random()
        with suppress(Refusal):
            if luck < 0.1 and before:
                fight.undo()
                after.append(expected)
                expected = before.pop()
            elif luck < 0.15 and after:
                fight.redo()
                before.append(expected)
                expected = after.pop()
            else:
                if luck < 0.25:
                    change = random_event(fight, random) and {}
                else:
                    # Only the referee can trade for those who are down, as all may be for long.
                    by = REF if isinstance(action, Buy | Sell) else getattr(action, "actor", REF)
                    fight.do(action, pick=[""] * 3, by=by)
                    done[type(action)] += 1
                if fight.cursor.undo == len(fight.records):
                    before.append(expected)
                    after.clear()
                expected = +Counter(
                    {k: expected[k] + change.get(k, 0) for k in {*expected, *change}}
                )
        assert everything(fight) == expected, action
    assert len(done) >= 7 and done[Divide] and done[AddLoot]
