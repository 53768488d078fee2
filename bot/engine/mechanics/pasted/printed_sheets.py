"""The sheet of a monster whose stat block has been read, in the terms of the book in play."""

import re

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics.actors.bestiary import guess_text, namesake_of
from bot.engine.mechanics.core.class_sheets import with_numbers
from bot.engine.mechanics.core.counter_limits import with_ability_counters
from bot.engine.mechanics.pasted.printed_abilities import AbilityReader
from bot.engine.mechanics.pasted.printed_notes import notes_of
from bot.engine.mechanics.pasted.printed_numbers import NumberReader
from bot.engine.model.book import Book
from bot.engine.model.rules import Routine, Weapon
from bot.engine.model.state import Sheet
from bot.engine.parsing.skills import find_skill
from bot.engine.parsing.statblock.defences import PHYSICAL
from bot.engine.parsing.statblock.formats import WORDS
from bot.engine.parsing.statblock.printed import PrintedAttack, StatBlock
from bot.engine.parsing.statblock.words import stems
from bot.engine.parsing.treasure.monster_treasure import read_monster_treasure
from bot.engine.parsing.typed import tidy
from bot.engine.parsing.weapons import described, is_melee_by_default, split_bonus_to_hit
from bot.engine.refusal import listed, quoted
from bot.engine.text import fold, words_of

_MISSILES = stems(" ".join(WORDS.missiles))
_CASTER_LEVEL = re.compile(r"\b([1-9][0-9]?)(?:st|nd|rd|th)[- ]level spellcaster")
_CASTING = {
    "spell save dc": re.compile(r"spell save DC ([0-9]{1,2})"),
    "spell attack": re.compile(r"([-+][0-9]{1,2}) to hit with spell attacks"),
}


def printed_sheet(book: Book, block: StatBlock) -> tuple[Sheet, list[str]]:
    """The sheet, and a sentence for each thing in the block that the bot will not do by itself."""
    reader = _Reader(book, block)
    notes, said = notes_of(block)
    return replace(reader.sheet(), notes=notes), list(dict.fromkeys(reader.left_out + said))


class _Reader:
    """Turns one block's values into a sheet, noting what it leaves out."""

    def __init__(self, book: Book, block: StatBlock) -> None:
        self.book, self.block = book, block
        self.left_out: list[str] = []
        self.abilities = AbilityReader(book, self.left_out)
        self.numbers = NumberReader(book, block, self.left_out)
        self.bonus = self.numbers.bonus()

    def sheet(self) -> Sheet:
        block = self.block
        fitting = [r for r in block.routines if sum(each.count for each in r) <= limits.WEAPONS]
        if len(fitting[: limits.WEAPONS]) < len(block.routines):
            self.left_out.append(f"Attacks beyond the limit of {limits.WEAPONS}.")
        conditions = {name: self.book.find_condition(name) for name in block.immune_conditions}
        if unknown := [name for name, active in conditions.items() if not active]:
            self.left_out.append(f"It is immune to {listed(unknown)}, which this book has not.")
        self._note_untyped_weapons()
        sheet = Sheet(
            hit_dice=block.hit_dice,
            ac=block.ac,
            bonus=self.bonus,
            morale=block.morale,
            initiative=block.initiative,
            routines=tuple(map(self._routine, fitting[: limits.WEAPONS])),
            resist=block.resist,
            immune=(*block.immune, *(active.name for active in conditions.values() if active)),
            weak=block.weak,
            harmed_only_by=block.harmed_only_by,
            level=self._level(),
            traits=tuple(sorted(self._with_doubts(self._traits()))),
            abilities=self.abilities.abilities(block),
            xp=self.numbers.xp(),
            fixed_hp=not block.hp_is_average,
            speed=block.speed,
            treasure=self._treasure(),
        )
        sheet = self._with_numbers(self._with_limited_attacks(sheet))
        self.numbers.report()
        return with_ability_counters(sheet)

    def _note_untyped_weapons(self) -> None:
        """A defence against piercing stops no arrow in a book whose arrows have no type."""
        block, dealt = self.block, " ".join(each.damage for each in self.book.weapons.values())
        defences = " ".join((*block.resist, *block.immune, *block.weak))
        if kinds := [kind for kind in PHYSICAL if kind in defences and kind not in dealt]:
            self.left_out.append(
                f"This book's weapons deal no {listed(kinds, 'or')} damage, so that defence "
                f"counts only where it is typed, as in damage:1d6 {kinds[0]}."
            )

    def _with_limited_attacks(self, sheet: Sheet) -> Sheet:
        """An attack with a recharge or daily uses spends them as a bow spends its arrows."""
        limited = {fold(each.name) for each in self.block.abilities if each.is_attack}
        shared = {fold(each.name): each.counter for each in sheet.abilities}

        def counted(weapon: Weapon) -> Weapon:
            if (name := fold(weapon.name)) not in limited:
                return weapon
            return replace(weapon, ammunition=shared.get(name) or name)

        return replace(sheet, routines=tuple(tuple(map(counted, each)) for each in sheet.routines))

    def _treasure(self) -> str:
        """It is kept as printed, so that /loot can name a part that it cannot roll."""
        printed = tidy(self.block.treasure[: limits.NOTE])
        if unread := read_monster_treasure(self.book, printed).unread:
            self.left_out.append(f"Treasure that is left to you: {listed(map(quoted, unread))}.")
        return printed

    def _traits(self) -> set[str]:
        """Its type, and the traits that the book turns on, such as undead."""
        # "Special" is only a heading.
        named = {fold(each.name) for each in self.block.abilities} - {"special"}
        natures, known = self.block.natures, {*self.book.monster_traits, *self.book.system.traits}
        printed = {*words_of(self.block.kind), *(named & self.book.monster_traits)}
        if read := {each for each, is_so in natures.items() if is_so and each in known} - printed:
            where = "name" if read <= set(words_of(self.block.name)) else "description"
            self.left_out.append(f"Took {listed(sorted(read))} from its {where}.")
        printed |= read
        ruled_out = {each for each, is_so in natures.items() if not is_so}
        if not printed.isdisjoint(WORDS.natures):
            ruled_out.update(WORDS.natures)
        namesake, traits = namesake_of(self.book, self.block.name)
        if (ruled_out - printed) & WORDS.natures.keys() & set(traits):
            return printed  # it is not what its name suggests
        if guessed := [each for each in traits if each not in printed | ruled_out]:
            self.left_out.append(guess_text(namesake, guessed))
        return {*printed, *guessed}

    def _with_doubts(self, traits: set[str]) -> set[str]:
        """The same traits, after reporting any others that the block's text only hints at."""
        known, block = {*self.book.monster_traits, *self.book.system.traits}, self.block
        if block.kind or not traits.isdisjoint(WORDS.natures):
            return traits
        hinted = block.hints | self._hints_in_its_name()
        if hints := {k: w for k, w in hinted.items() if k in known and k not in block.natures}:
            words = listed(map(quoted, dict.fromkeys(hints.values())))
            self.left_out.append(
                f"Did not give it the trait {listed(hints, 'or')}, though its text has {words}."
            )
        return traits

    def _hints_in_its_name(self) -> dict[str, str]:
        """The natures of bestiary monsters in its name. Only hints: a Kobold Hound is no kobold."""
        return {
            trait: word
            for word in re.findall(r"[^\W\d_]+", self.block.name)
            for trait in namesake_of(self.book, word)[1]
            if trait in WORDS.natures
        }

    def _with_numbers(self, sheet: Sheet) -> Sheet:
        book, block = self.book, self.block
        scores = {key: n for key, n in block.scores.items() if book.skill(key).ability_score}
        bonuses = {f"{key} save": n for key, n in block.save_bonuses.items()}
        bonuses |= block.modifiers | block.skill_bonuses
        return with_numbers(
            book, replace(sheet, bonuses=bonuses), self.numbers.saves() | scores | self._casting()
        )

    def _level(self) -> int:
        """The printed caster level, by which its spells grow, or else the block's level."""
        casts = _CASTER_LEVEL.search(" ".join(each.text for each in self.block.abilities))
        level = int(casts[1]) if casts else self.block.level
        return 0 if level is None else max(1, level)

    def _casting(self) -> dict[str, int]:
        text = " ".join(ability.text for ability in self.block.abilities)
        found = {
            find_skill(self.book, name, "any"): each.search(text) for name, each in _CASTING.items()
        }
        return {key: int(number[1]) for key, number in found.items() if key and number}

    def _routine(self, attacks: tuple[PrintedAttack, ...]) -> Routine:
        return tuple(weapon for each in attacks for weapon in [self._weapon(each)] * each.count)

    def _weapon(self, attack: PrintedAttack) -> Weapon:
        name, bonus = tidy(attack.name[: limits.NAME]), attack.bonus
        if bonus is None:
            name, bonus = split_bonus_to_hit(
                self.book, name, attack.damage or "", self.block.bonus is None
            )
            if bonus is not None:
                self.left_out.append(f"Read {quoted(attack.name)} as {bonus:+} to hit in all.")
        weapon = described(self.book, name, attack.damage or "")
        weapon = replace(weapon, needs_hits=attack.needs_hits, still_rolls=attack.still_rolls)
        if bonus is not None:
            weapon = replace(weapon, bonus=bonus - self.bonus)
        if attack.kind and (attack.kind == "melee") != (weapon.kind == "melee"):
            weapon = replace(weapon, kind=attack.kind, reach=0)
        may_be_ranged = stems(name) & _MISSILES or is_melee_by_default(self.book, weapon)
        if may_be_ranged and weapon.kind == "melee" and not (attack.kind or attack.range):
            self.left_out.append(f"Took {quoted(name)} for a melee attack.")
        if attack.range or attack.reach:
            # Only a missile needs to be told that it can also be swung at the usual reach.
            is_usual = attack.reach == self.book.system.reach and not attack.range
            weapon = replace(weapon, range=attack.range, reach=0 if is_usual else attack.reach)
        on_hit, note = self.abilities.on_hit(attack)
        return replace(weapon, on_hit=(*weapon.on_hit, *on_hit)[: limits.WEAPONS], note=note)
