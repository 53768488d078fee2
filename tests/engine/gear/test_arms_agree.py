"""Whatever happens to weapons, each is in one place, and every route agrees on who can use it."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.engine.actions.characters.sheet import ShowSheet
from bot.engine.actions.combat.armoury import arms_of, weapons_to_suggest
from bot.engine.actions.combat.weapon_choice import WeaponChoice
from bot.engine.actions.gear.selection import belongings
from bot.engine.mechanics.gear.arms import held, weapon_of
from bot.engine.model import events as ev
from bot.engine.refusal import Question, Refusal
from tests.support.fight import Seeded
from tests.support.gear import GearFight

HOUSE = """name = "ours"
extends = "{}"
conditions.disarmed = {{ on_apply = ["drop-held"] }}
conditions.unconscious = {{ on_apply = ["drop-held"] }}"""
# Each weapon's name, and how it is typed where that has dice.
WEAPONS = {
    "ose": ["sword", "dagger", "long bow", "javelin", "mace", "sword +1", "silver spear"],
    "striker": ["pistol", "rifle", "dagger", "shotgun", "laser rifle 2d8"],
    "5e": ["longsword", "dagger", "longbow", "javelin", "greataxe", "handaxe", "mace +1"],
}
OWN = ["Frostbrand 1d8", "dagger 1d4+2"]
NAMES = ("Ann", "Bo", "Cy", "Orc")


def name_of(typed):
    return " ".join(word for word in typed.split() if not word[0].isdigit())


def weapons_in(book, things):
    found = Counter()
    for stack in things.gear:
        if weapon := weapon_of(book, stack):
            found[weapon.name] += stack.count
    return found


def owned(fight, name):
    return weapons_in(fight.book, belongings(fight.book, fight[name]))


def everywhere(fight):
    lying = [fight.encounter.party.treasure, *(pile.things for pile in fight.encounter.ground)]
    piles = (weapons_in(fight.book, things) for things in lying)
    return sum((*piles, *(owned(fight, name) for name in NAMES)), Counter())


def keeps_weapons(fight, name):
    actor = fight[name]
    return actor.equipped and bool(weapons_in(fight.book, actor))


class Table:
    """Each move returns by how many it changes the count of its weapon."""

    def __init__(self, rules, seed):
        self.random, self.weapons = Random(seed), WEAPONS[rules] + OWN
        self.fight, self.dice = GearFight(house=HOUSE.format(rules)), Seeded(seed)
        self.options = {"pick": [""] * 4, "dice": self.dice}
        for name in NAMES[:-1]:
            self.fight.join(name, hp=900, weapon=self.some(0) or None)
            self.fight.gain(name, "9000 gp")
        self.fight.add("Orc", hp=900, attacks=f"{self.some(1)}, bite 1d4 or {self.some(1)}")
        self.fight.add("Post", hp=9000, ac=30)

    def some(self, least):
        chosen = self.random.sample(self.weapons, self.random.randint(least, 2))
        return ", ".join({name_of(each): each for each in chosen}.values())

    def add(self, who, weapon, buys=False):
        if who == "Orc" and weapon.endswith("+1"):
            raise Refusal("A foe's magic would go by its look.")
        is_on_its_sheet = owned(self.fight, who) - weapons_in(self.fight.book, self.fight[who])
        if buys:
            self.fight.buy(who, f"{weapon} 1 gp", **self.options)
        else:
            self.fight.gain(who, weapon, **self.options)
        return 0 if name_of(weapon) in is_on_its_sheet else 1

    def buy(self, who, weapon):
        return self.add(who, weapon, buys=True)

    def sell(self, who, weapon):
        if name_of(weapon) not in owned(self.fight, who):
            raise Refusal("It would be asked about another.")
        self.fight.sell(who, name_of(weapon), "1 gp", **self.options)
        return -1

    def equip(self, who, _):
        self.fight.gain(who, self.random.choice(["shield", "rope", "20 arrows"]), **self.options)

    def give(self, who, weapon):
        to = self.random.choice([*NAMES, "party"])
        self.fight.hand(who, name_of(weapon), to, **self.options)

    def drop(self, who, weapon):
        self.fight.drop(who, self.random.choice([name_of(weapon), "all"]), **self.options)

    def take(self, who, weapon):
        self.fight.take(who, self.random.choice([name_of(weapon), "all"]), **self.options)

    def ready(self, who, weapon):
        items = [name_of(weapon), "shield", "none", f"no {name_of(weapon)}"]
        self.fight.ready(who, self.random.choice(items), **self.options)

    def attack(self, who, weapon, kind=None):
        fight, named = self.fight, self.random.choice([None, name_of(weapon)])
        before, is_strict = owned(fight, who), not named or keeps_weapons(fight, who)
        piles = (pile for pile in fight.encounter.ground if pile.spot.owner == fight[who].id)
        had = sum((weapons_in(fight.book, pile.things) for pile in piles if not named), before)
        said = fight.attack(who, "Post", named, kind, **self.options)
        used = [blow.weapon for blow in said.events(ev.Attacked)]
        things = [name for name in used if name in map(name_of, self.weapons)]
        assert not is_strict or set(things) <= set(had)
        is_kept = len(things) == 1 and things[0] in before and owned(fight, who) == before == had
        if is_kept and fight[who].equipped:
            in_hand = (weapon_of(fight.book, s) for s in held(fight.book, fight[who]))
            assert things[0] in [weapon.name for weapon in in_hand if weapon]

    def throw(self, who, weapon):
        self.attack(who, weapon, "thrown")

    def disarm(self, who, _):
        condition = self.random.choice(["disarmed", "unconscious"])
        self.fight.give(who, condition)
        while self.fight.has(who):
            self.fight.lift(who, self.fight.has(who)[-1])

    def edit(self, who, _):
        typed, carried = self.some(1), weapons_in(self.fight.book, self.fight[who])
        if who != "Orc" and self.random.random() < 0.3:
            self.fight.join(who, by=who, weapon=typed, **self.options)
        else:
            self.fight.edit(who, weapon=typed, **self.options)
        assert set(map(name_of, typed.split(", "))) <= set(owned(self.fight, who))
        assert weapons_in(self.fight.book, self.fight[who]) == carried

    def undo(self, *_):
        self.fight.undo()


def check_routes(fight, name, weapons):
    book, ctx, actor, own = fight.book, fight.context(), fight[name], set(owned(fight, name))
    assert sum(book.item_of(stack).hands for stack in held(book, actor)) <= 2
    offered = arms_of(ctx, actor).values()
    on_panel = {weapon.name for arms in offered for weapon in arms.routine}
    assert on_panel & weapons == own
    for arms in offered:
        assert WeaponChoice(arms.typed).routine_of(ctx, actor)[0] == arms.routine
    combat = fight.do(ShowSheet(name)).sections[0]
    on_sheet = {part.split(" (")[0] for line in combat.lines for part in line.split("), ")}
    assert on_sheet & weapons == own
    suggested = set(weapons_to_suggest(book, [actor]))
    assert own <= suggested
    for weapon in () if "unconscious" in fight.has(name) else weapons:
        try:
            used = WeaponChoice(weapon).routine_of(ctx, actor)[0][0].name
        except Refusal:
            assert weapon not in suggested
        else:
            assert used == weapon or weapon not in own
            assert used in own or not keeps_weapons(fight, name)


MOVES = "add buy sell equip give give drop take take take ready ready attack attack throw throw"
MOVES = [*MOVES.split(), "disarm", "edit", "undo"]


@pytest.mark.parametrize("rules", WEAPONS)
@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(n, marks=pytest.mark.soak) for n in range(4, 60))]
)
def test_no_weapon_is_made_or_lost_and_all_routes_agree(rules, seed):
    table, done = Table(rules, seed), []
    fight, random = table.fight, table.random
    for _ in range(90):
        move, who = random.choice(MOVES), random.choice(NAMES)
        own = [each for each in table.weapons if name_of(each) in owned(fight, who)]
        is_own = own and move not in ("take", "add") and random.random() < 0.8
        weapon, expected = random.choice(own if is_own else table.weapons), everywhere(fight)
        before = {name: fight[name] for name in NAMES}
        with suppress(Refusal, Question):
            if move != "undo" or len(done) > done.count("undo") * 2:
                expected[name_of(weapon)] += getattr(table, move)(who, weapon) or 0
                done.append(move)
        assert move in ("edit", "undo") or everywhere(fight) == +expected, (move, who, weapon)
        for name in (each for each in NAMES if fight[each] != before[each]):
            check_routes(fight, name, set(map(name_of, table.weapons)))
    assert len(set(done)) >= 8
