"""The sheet of a monster whose stat block has been read, in the terms of the book in play."""

import re
from statistics import multimode

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics.counters import with_ability_counters
from bot.engine.mechanics.printed_abilities import AbilityReader
from bot.engine.mechanics.sheets import class_level, is_score, namesakes_traits, with_numbers
from bot.engine.model.book import Book
from bot.engine.model.rules import Monster, Routine, Weapon
from bot.engine.model.state import Sheet
from bot.engine.parsing.entries import entries_named, monsters_named
from bot.engine.parsing.skills import find_skill, skills_for
from bot.engine.parsing.statblock import PrintedAttack, StatBlock
from bot.engine.parsing.typed import tidy
from bot.engine.parsing.weapons import described, split_riders, with_riders
from bot.engine.refusal import quoted
from bot.engine.text import fold, words_of

# Words beside an attack that say nothing which a hit could do.
_FILLER = re.compile(r"(?i)(?:^|, ?)(?:special|see below|none|or by weapon(?: or)?)(?=,|$)")
_CASTING = {
    "spell save dc": re.compile(r"spell save DC ([0-9]{1,2})"),
    "spell attack": re.compile(r"([-+][0-9]{1,2}) to hit with spell attacks"),
}


def printed_sheet(book: Book, block: StatBlock) -> tuple[Sheet, list[str]]:
    """The sheet, and a sentence for each thing in the block that the bot will not do by itself."""
    reader = _Reader(book, block)
    return reader.sheet(), list(dict.fromkeys(reader.left_out))


class _Reader:
    """Turns one block's values into a sheet, noting what it leaves out."""

    def __init__(self, book: Book, block: StatBlock) -> None:
        self.book, self.block = book, block
        self.left_out: list[str] = []
        self.abilities = AbilityReader(book, self.left_out)
        own_bonuses = (
            a.bonus for routine in block.routines for a in routine if a.bonus is not None
        )
        self.bonus = (
            next(own_bonuses, self._bonus_by_level()) if block.bonus is None else block.bonus
        )

    def _bonus_by_level(self) -> int:
        """Many books print none, and leave it to the hit dice: the bestiary says what is usual."""
        return min(multimode(monster.bonus for monster in self._peers()), default=0)

    def _peers(self) -> list[Monster]:
        return [each for each in self.book.monsters.values() if each.level == self.block.level]

    def sheet(self) -> Sheet:
        block = self.block
        fitting = [r for r in block.routines if sum(each.count for each in r) <= limits.WEAPONS]
        if len(fitting[: limits.WEAPONS]) < len(block.routines):
            self.left_out.append(f"Attacks beyond the limit of {limits.WEAPONS}.")
        conditions = (self.book.find_condition(name) for name in block.immune_conditions)
        sheet = Sheet(
            hit_dice=block.hit_dice,
            ac=block.ac,
            bonus=self.bonus,
            morale=block.morale,
            initiative=block.initiative,
            routines=tuple(map(self._routine, fitting[: limits.WEAPONS])),
            resist=block.resist,
            immune=(*block.immune, *(active.name for active in conditions if active)),
            weak=block.weak,
            level=max(1, block.level) if block.level is not None else 0,
            traits=tuple(sorted(self._traits())),
            abilities=self.abilities.abilities(block.abilities),
            xp=block.xp or 0,
        )
        return with_ability_counters(self._with_numbers(sheet))

    def _traits(self) -> set[str]:
        """Its type, and the traits that the book turns on, such as undead."""
        # "Special" is only a heading.
        named = {fold(each.name) for each in self.block.abilities} - {"special"}
        return {
            *words_of(self.block.kind),
            *(named & self.book.monster_traits),
            *namesakes_traits(self.book, self.block.name),
        }

    def _with_numbers(self, sheet: Sheet) -> Sheet:
        book, block = self.book, self.block
        scores = {key: n for key, n in block.scores.items() if book.skill(key).ability_score}
        bonuses = {f"{key} save": n for key, n in block.save_bonuses.items()}
        bonuses |= block.modifiers | block.skill_bonuses
        return with_numbers(
            book, replace(sheet, bonuses=bonuses), self._saves() | scores | self._casting()
        )

    def _casting(self) -> dict[str, int]:
        text = " ".join(ability.text for ability in self.block.abilities)
        found = {
            find_skill(self.book, name, "any"): each.search(text) for name, each in _CASTING.items()
        }
        return {key: int(number[1]) for key, number in found.items() if key and number}

    def _saves(self) -> dict[str, int]:
        book, block = self.book, self.block
        saves = [key for key in skills_for(book, "save") if book.skills[key].rolled_as == "save"]
        saves = [key for key in saves if is_score(book, key)]
        if block.saves:
            return {key: number for key, number in block.saves.items() if key in saves}
        if block.save_number:
            return dict.fromkeys(saves, block.save_number)
        if not block.save_as:
            return self._saves_by_level(saves)
        for kind in entries_named(book.classes.items(), block.save_as[0]).values():
            numbers = class_level(kind, block.save_as[1]).numbers
            return {key: numbers[key] for key in saves if key in numbers}
        for monster in monsters_named(book, block.save_as[0]).values():
            return {key: monster.numbers[key] for key in saves if key in monster.numbers}
        self.left_out.append(f"The saves of a {block.save_as[0]}, which this book does not have.")
        return {}

    def _saves_by_level(self, saves: list[str]) -> dict[str, int]:
        peers = [m for m in self._peers() if saves and m.numbers.keys() >= set(saves)]
        usual = multimode(tuple(monster.numbers[key] for key in saves) for monster in peers)
        if saves:
            instead = ", so it has those usual for its level" if usual else ""
            self.left_out.append(f"It has no saves of this book's{instead}.")
        return dict(zip(saves, max(usual), strict=True)) if usual else {}

    def _routine(self, attacks: tuple[PrintedAttack, ...]) -> Routine:
        return tuple(weapon for each in attacks for weapon in [self._weapon(each)] * each.count)

    def _weapon(self, attack: PrintedAttack) -> Weapon:
        weapon = described(self.book, tidy(attack.name[: limits.NAME]), attack.damage or "")
        weapon = replace(weapon, needs_hits=attack.needs_hits, still_rolls=attack.still_rolls)
        if attack.bonus is not None:
            weapon = replace(weapon, bonus=attack.bonus - self.bonus)
        if attack.kind and (attack.kind == "melee") != (weapon.kind == "melee"):
            weapon = replace(weapon, kind=attack.kind)
        note = tidy(_FILLER.sub("", attack.note[: limits.NOTE])).lstrip(", ")
        if given := self.abilities.hold(note) or self.abilities.outright(attack):
            return replace(weapon, on_hit=given, note=note)
        if save := attack.save and self.abilities.save(attack.save):
            # An "if" may spare the victim, so the referee must still see it.
            says_it_all = (save.on_fail or save.damage) and not note.startswith("If ")
            return replace(weapon, on_hit=(save,), note="" if says_it_all else note)
        weapon = with_riders(self.book, weapon, split_riders(note))
        if weapon.note:
            self.left_out.append(f"{quoted(weapon.note)} stays a note on each hit.")
        return weapon
