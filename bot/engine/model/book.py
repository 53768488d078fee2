"""A rulebook, ready to play: its rules, and the look-ups that are worked out from them."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from msgspec.structs import replace

from bot.engine.model.abilities import Ability, End, Steps
from bot.engine.model.classes import CharacterClass
from bot.engine.model.effects import AC, MAX_HP
from bot.engine.model.exploring import Terrain, WanderingTable
from bot.engine.model.holdings import Stack
from bot.engine.model.items import Coin, Item
from bot.engine.model.rules import (
    BREAKS,
    Catalogue,
    Condition,
    FireRules,
    HitDiceRow,
    Monster,
    RollRule,
    Rules,
    Skill,
    Weapon,
)
from bot.engine.model.state import ActiveCondition, Sheet
from bot.engine.model.treasure import Treasure, scroll_of
from bot.engine.refusal import Refusal
from bot.engine.text import fold, singular

# Descending and ascending armour class add up to this, as do THAC0 and the attack bonus.
BOTH_HALVES = 19
# A condition's name and rules, and then those of each condition that it implies.
Implied = tuple[tuple[str, Condition], ...]


def _noun(name: str) -> str:
    """Ring, for `gold rings`, `ring +1` and `ring of jumping`."""
    head = re.split(r" (?:of|with) |[,(:+]| -", name)[0]
    return singular(head.strip().rpartition(" ")[2])


class Book:
    """An encounter's own rules, with the shipped catalogue behind them.

    The own rules win wherever a name means two things, so a later release cannot change them.
    """

    def __init__(
        self, rules: Rules, catalogue: Callable[[], Catalogue], treasury: Callable[[], Catalogue]
    ) -> None:
        self.rules = rules
        self.name = rules.name
        self.system = rules.system
        self.conditions = rules.conditions
        self.weapons = rules.weapons
        self.skills = rules.skills
        self.spellings = spellings_of(rules.conditions)
        self.killed = self.condition_key(rules.system.killed) or ""  # the condition of the dead
        marks = (key for key, s in rules.skills.items() if s.trait == rules.system.retainer_trait)
        self.loyalty_skill = next(marks, "")  # the number that makes a character a retainer
        # The abilities that are nobody's in particular: each belongs to all who fit its `user`.
        self.common_abilities = [each for each in rules.abilities.values() if each.when != "used"]
        self._catalogue = catalogue
        self._treasury = treasury  # the treasure tables and magic items, which many never need
        self._implied: dict[str, Implied] = {}

    @property
    def title(self) -> str:
        """Its system's title, after the book's own name if it is house rules."""
        title = self.system.title
        return title if self.name in (title, self.rules.catalogue) else f"{self.name} ({title})"

    @property
    def fire(self) -> FireRules:
        if self.rules.fire is None:
            raise Refusal(f"{self.name} has no rules for fire. A rules file gives them in [fire].")
        return self.rules.fire

    def is_fire(self, typed: str) -> bool:
        return self.rules.fire is not None and self.rules.fire.is_named(typed)

    def score(self, sheet: Sheet, skill: str) -> int | None:
        return sheet.morale if skill == self.system.morale_skill else sheet.scores.get(skill)

    @cached_property
    def standing_acts(self) -> list[str]:
        """The names of the acts by which an actor gets up."""
        return [name for name, act in self.rules.acts.items() if self.system.stand_tag in act.tags]

    def rule_of(self, active: ActiveCondition) -> Condition:
        return active.custom or self.conditions[active.name]

    def implied(self, active: ActiveCondition) -> Implied:
        """The condition itself, then all that it implies."""
        if active.custom:
            return self._with_implied(active.name, active.custom)
        return self._own_implied(active.name)

    def _own_implied(self, key: str) -> Implied:
        if key not in self._implied:
            self._implied[key] = self._with_implied(key, self.conditions[key])
        return self._implied[key]

    def _with_implied(self, key: str, rule: Condition) -> Implied:
        found = {key: rule}
        for link in rule.implies:
            found.update(self._own_implied(link))
        return tuple(found.items())

    def revives(self, steps: Iterable[object]) -> bool:
        """Whether one of these steps ends its target's death."""
        return any(isinstance(step, End) and self.killed in step.conditions for step in steps)

    def puts_out_of_play(self, active: ActiveCondition) -> bool:
        """Whether this condition, or one that it implies, takes its bearer out of the fight."""
        if rule := active.custom:
            return rule.out_of_play or not self._out_of_play.isdisjoint(rule.implies)
        return active.name in self._out_of_play

    @cached_property
    def _out_of_play(self) -> frozenset[str]:
        return frozenset(
            key
            for key in self.conditions
            if any(rule.out_of_play for _, rule in self._own_implied(key))
        )

    def condition_key(self, name: str) -> str | None:
        """The key of its own condition that has this name, label or alias."""
        return self.spellings.get(fold(name))

    def find_condition(self, name: str) -> ActiveCondition | None:
        """The condition of that name, ready to give. One from the catalogue carries its rules."""
        if key := self.condition_key(name):
            return ActiveCondition(key)
        if key := self._catalogue_spellings.get(fold(name)):
            return self.adopted(key, self._catalogue().conditions[key])
        return None

    def adopted(self, key: str, rule: Condition) -> ActiveCondition:
        """Another book's or the catalogue's condition, without links that this book lacks."""
        if key in self.spellings:
            return ActiveCondition(self.spellings[key])

        def known(names: Iterable[str]) -> tuple[str, ...]:
            return tuple(filter(None, map(self.condition_key, names)))

        links = {link: known(getattr(rule, link)) for link in ("implies", "leaves")}
        # It may replace another of the catalogue, and one that is missing does no harm.
        links["replaces"] = tuple(self.condition_key(name) or name for name in rule.replaces)
        return ActiveCondition(key, custom=replace(rule, aliases=(), **links))

    @cached_property
    def _catalogue_spellings(self) -> dict[str, str]:
        spellings = spellings_of(self._catalogue().conditions)
        return {name: key for name, key in spellings.items() if key not in self.spellings}

    @cached_property
    def common_conditions(self) -> list[Condition]:
        """Its own conditions and then the borrowed ones, without the catalogue's."""
        return sorted(self.conditions.values(), key=lambda rule: (self.borrows(rule), rule.label))

    @cached_property
    def listed_conditions(self) -> list[Condition]:
        """The common conditions, and then the catalogue's, without any that is secret."""
        others = self._catalogue().conditions
        listed = (others[key] for key in sorted(set(self._catalogue_spellings.values())))
        return [rule for rule in (*self.common_conditions, *listed) if not rule.secret]

    def borrows(self, rule: Condition | FireRules) -> bool:
        return rule.book in self.rules.borrowed

    @property
    def catalogue(self) -> Catalogue:
        return self._catalogue()

    @cached_property
    def abilities(self) -> dict[str, Ability]:
        return self._catalogue().abilities | self.rules.abilities

    @cached_property
    def features(self) -> dict[str, Ability]:
        return self.abilities | self._catalogue().features | self.rules.features

    @cached_property
    def spells(self) -> dict[str, Ability]:
        return self._catalogue().spells | self.rules.spells

    @cached_property
    def monsters(self) -> dict[str, Monster]:
        return self._catalogue().monsters | self.rules.monsters

    @cached_property
    def monster_traits(self) -> frozenset[str]:
        """Every trait that one of its monsters has, such as undead."""
        return frozenset(trait for monster in self.monsters.values() for trait in monster.traits)

    @cached_property
    def classes(self) -> dict[str, CharacterClass]:
        return self._catalogue().classes | self.rules.classes

    @cached_property
    def riders(self) -> dict[str, Steps]:
        return self._catalogue().riders | self.rules.riders

    @cached_property
    def wandering(self) -> dict[str, WanderingTable]:
        return self._catalogue().wandering | self.rules.wandering

    @cached_property
    def terrains(self) -> dict[str, Terrain]:
        return self._catalogue().terrains | self.rules.terrains

    @cached_property
    def hit_dice(self) -> dict[str, HitDiceRow]:
        return self._catalogue().hit_dice | self.rules.hit_dice

    @cached_property
    def items(self) -> dict[str, Item]:
        """Its items. A weapon that is carried, and has no entry among them, is one too."""
        entries = self._scrolls() | self._treasury().items
        entries = self._catalogue().items | entries | self.rules.items
        covered = {item.weapon for item in entries.values()}
        arms = {
            key: _as_item(weapon, key)
            for key, weapon in self.weapons.items()
            if not (weapon.natural or key in covered)
        }
        return arms | entries

    @cached_property
    def coins(self) -> dict[str, Coin]:
        """The most precious first."""
        coins = self._catalogue().coins | self.rules.coins
        return dict(sorted(coins.items(), key=lambda entry: -entry[1].worth))

    @cached_property
    def _plain_items(self) -> dict[str, Item]:
        """Those that can be looked up without loading the magic items."""
        return self._catalogue().items | self.rules.items

    @cached_property
    def counted_items(self) -> dict[str, Item]:
        """For each counter of items, the first item that it counts."""
        return {item.counter: item for item in reversed(self._plain_items.values()) if item.counter}

    @cached_property
    def counted_coins(self) -> dict[str, str]:
        """For each counter of coins, the coin that it counts."""
        return {fold(name): key for key, coin in self.coins.items() for name in coin.counters}

    def other_names_of(self, weapon: str) -> tuple[str, ...]:
        """The aliases of the item that a listed weapon is."""
        item = self._plain_items.get(weapon)
        return item.aliases if item else ()

    def hands_for(self, weapon: Weapon) -> int:
        item = self._plain_items.get(weapon.listed_as or fold(weapon.name))
        return 0 if weapon.natural else item.hands if item and item.weapon else weapon.hands

    @cached_property
    def treasure(self) -> dict[str, Treasure]:
        return self._treasury().treasure | self.rules.treasure

    @cached_property
    def looks(self) -> dict[str, tuple[str, ...]]:
        return self._treasury().looks | self.rules.looks

    @cached_property
    def _scroll_patterns(self) -> dict[str, Item]:
        return self._treasury().scrolls | self.rules.scrolls

    def _scrolls(self) -> dict[str, Item]:
        """The scroll of a spell that is on several lists can be read by the readers of each."""
        found: dict[str, Item] = {}
        for key, spell in self.spells.items():
            for pattern in filter(None, map(self._scroll_patterns.get, spell.lists)):
                scroll = scroll_of(key, spell, pattern)
                earlier = found.get(name := fold(scroll.name), Item()).abilities
                found[name] = replace(scroll, abilities=earlier + scroll.abilities)
        return found

    def scrolls_of(self, spell_list: str, level: int) -> list[str]:
        """The names of the scrolls that hold a spell of this list and level."""
        pattern = self._scroll_patterns.get(spell_list)
        spells = ((k, s) for k, s in self.spells.items() if spell_list in s.lists)
        return [scroll_of(k, s, pattern).name for k, s in spells if pattern and s.level == level]

    def item_of(self, stack: Stack) -> Item:
        """The rules of a thing. One that the book lacks has none, but may be held or worn."""
        found = self._plain_items.get(key := fold(stack.name)) or self.items.get(key)
        if found:
            return found
        if stack.weapon:
            return self._unlisted_weapon(stack.name, stack.weapon)
        like = self._worn_looks.get(_noun(key), Item())
        return Item(name=stack.name, worn=like.worn, worn_at_once=like.worn_at_once)

    def _unlisted_weapon(self, name: str, weapon: Weapon) -> Item:
        """One that is thrown is used up if it breaks, or is a kind of a supply such as grenades."""
        supply = self.counted_items.get(self.counter(weapon.ammunition))
        if supply and supply.consumed and weapon.kind == "thrown":
            return Item(name=name, hands=supply.hands, consumed=True)
        breaks = _breaks(weapon)
        return Item(name=name, hands=0 if breaks else self.hands_for(weapon), consumed=breaks)

    @cached_property
    def _worn_looks(self) -> dict[str, Item]:
        """For each kind of thing that is worn, such as a ring, one of the book's."""
        return {_noun(item.look): item for item in self.items.values() if item.worn and item.look}

    def skill(self, key: str) -> Skill:
        """The book's skill, or a plain one where the book lets any be rolled."""
        return self.skills.get(key) or Skill(key.title())

    def number_label(self, key: str) -> str:
        """What a sheet calls a skill, a counter or one of its other numbers."""
        label = {MAX_HP: "Hit points", AC: self.system.armour}.get(key)
        return label or (self.skills[key].label if key in self.skills else key.capitalize())

    def score_text(self, skill: str, number: int) -> str:
        """A number to beat. Where it is a chance, it reads 15% or 2-in-6."""
        name = self.skill(skill).roll
        roll = self.roll_rule(name)
        if not name or roll.count > 1 or roll.direction == "over":
            return str(number)
        return f"{number}%" if roll.sides == 100 else f"{number}-in-{roll.sides}"

    def roll_name(self, skill: str, rolled_as: str) -> str:
        """Which of the book's rolls a save or check of this skill is."""
        return self.skill(skill).roll or rolled_as

    def roll_rule(self, name: str) -> RollRule:
        return self.rules.rolls.get(name) or RollRule()

    def roll_tags(self, name: str, kind: str) -> tuple[str, ...]:
        """The tags of one of its rolls, when that is made as an attack, a save or a check."""
        tags = self.roll_rule(name).tags
        usual = ("attack", "main-act") if kind == "attack" else (kind,)
        return usual if tags is None else tags

    def counter(self, typed: str) -> str:
        """The name under which a counter is kept."""
        name = fold(typed)
        return self.system.counters.get(name, name)

    def sense(self, typed: str) -> str:
        return self.system.senses.get(fold(typed), fold(typed))

    def is_sense(self, typed: str) -> bool:
        """The book knows it as a sense, or it is named as one, like echosense."""
        sense = self.sense(typed)
        return sense in self._senses or bool(re.fullmatch(r"\w+sense", sense))

    @cached_property
    def _senses(self) -> set[str]:
        taken = (self.sense(rule.sense) for rule in self.conditions.values() if rule.sense)
        return {*self.system.senses.values(), *taken}

    def armour_text(self, ac: int | None) -> str:
        """An ascending armour class as the book prints it: AC 6 [13], or TC 13."""
        return "" if ac is None else f"{self.system.armour} {self.armour_number(ac)}"

    def armour_number(self, ac: int | None) -> str:
        """The same without its label: 6 [13], or 13."""
        if ac is None:
            return ""
        return f"{BOTH_HALVES - ac} [{ac}]" if self.system.descending_armour else str(ac)


def _breaks(weapon: Weapon) -> bool:
    """What is thrown to burn, to go off or to harm one kind of foe breaks, and is not held."""
    return weapon.kind == "thrown" and bool(weapon.ignites or weapon.harms or BREAKS in weapon.tags)


def _as_item(weapon: Weapon, key: str) -> Item:
    breaks = _breaks(weapon)
    return Item(name=weapon.name, weapon=key, hands=0 if breaks else weapon.hands, consumed=breaks)


def spellings_of(conditions: dict[str, Condition]) -> dict[str, str]:
    """The key of the condition that each name, label and alias means. A key always means itself."""
    others = {
        fold(name): key for key, rule in conditions.items() for name in (rule.label, *rule.aliases)
    }
    return others | {key: key for key in conditions}
