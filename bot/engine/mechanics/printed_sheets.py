"""The sheet of a monster whose stat block has been read, in the terms of the book in play."""

from statistics import multimode

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics.counters import with_ability_counters
from bot.engine.mechanics.sheets import class_level, is_score, with_numbers
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.rules import Routine, Weapon
from bot.engine.model.state import Sheet
from bot.engine.parsing.entries import entries_named
from bot.engine.parsing.riders import read_rider
from bot.engine.parsing.skills import find_skill, skills_for
from bot.engine.parsing.statblock import PrintedAbility, PrintedAttack, PrintedSave, StatBlock
from bot.engine.parsing.typed import tidy
from bot.engine.parsing.weapons import described, split_riders, with_riders
from bot.engine.refusal import quoted
from bot.engine.text import fold, words_of


def printed_sheet(book: Book, block: StatBlock) -> tuple[Sheet, list[str]]:
    """The sheet, and a sentence for each thing in the block that the bot will not do by itself."""
    reader = _Reader(book, block)
    return reader.sheet(), list(dict.fromkeys(reader.left_out))


class _Reader:
    """Turns one block's values into a sheet, noting what it leaves out."""

    def __init__(self, book: Book, block: StatBlock) -> None:
        self.book, self.block = book, block
        self.left_out: list[str] = []
        own_bonuses = (
            a.bonus for routine in block.routines for a in routine if a.bonus is not None
        )
        self.bonus = (
            next(own_bonuses, self._bonus_by_level()) if block.bonus is None else block.bonus
        )

    def _bonus_by_level(self) -> int:
        """Many books print none, and leave it to the hit dice: the bestiary says what is usual."""
        alike = (m.bonus for m in self.book.monsters.values() if m.level == self.block.level)
        return min(multimode(alike), default=0)

    def sheet(self) -> Sheet:
        block = self.block
        fitting = [r for r in block.routines if sum(each.count for each in r) <= limits.WEAPONS]
        if len(fitting[: limits.WEAPONS]) < len(block.routines):
            self.left_out.append(f"Attacks beyond the limit of {limits.WEAPONS}.")
        conditions = (self.book.find_condition(name) for name in block.immune_conditions)
        traits = {*words_of(block.kind), *(fold(a.name) for a in block.abilities)}
        sheet = Sheet(
            hit_dice=block.hit_dice,
            ac=block.ac,
            bonus=self.bonus,
            morale=block.morale,
            routines=tuple(map(self._routine, fitting[: limits.WEAPONS])),
            resist=block.resist,
            immune=(*block.immune, *(active.name for active in conditions if active)),
            weak=block.weak,
            level=max(1, block.level) if block.level is not None else 0,
            traits=tuple(sorted(traits & self._known_traits())),
            abilities=tuple(map(self._ability, block.abilities[: limits.WEAPONS])),
            xp=block.xp or 0,
        )
        return with_ability_counters(self._with_numbers(sheet))

    def _known_traits(self) -> set[str]:
        """The traits that something in the book turns on, such as undead."""
        of_monsters = (trait for each in self.book.monsters.values() for trait in each.traits)
        return {*of_monsters, *words_of(self.block.kind)}

    def _with_numbers(self, sheet: Sheet) -> Sheet:
        book, block = self.book, self.block
        scores = {key: n for key, n in block.scores.items() if book.skill(key).ability_score}
        bonuses = {f"{key} save": n for key, n in block.save_bonuses.items()}
        bonuses |= block.modifiers | block.skill_bonuses
        return with_numbers(book, replace(sheet, bonuses=bonuses), self._saves() | scores)

    def _saves(self) -> dict[str, int]:
        book, block = self.book, self.block
        saves = [key for key in skills_for(book, "save") if book.skills[key].rolled_as == "save"]
        saves = [key for key in saves if is_score(book, key)]
        if block.saves:
            return {key: number for key, number in block.saves.items() if key in saves}
        if block.save_number:
            return dict.fromkeys(saves, block.save_number)
        if not block.save_as:
            return {}
        for kind in entries_named(book.classes.items(), block.save_as[0]).values():
            numbers = class_level(kind, block.save_as[1]).numbers
            return {key: numbers[key] for key in saves if key in numbers}
        self.left_out.append(f"The saves of a {block.save_as[0]}, which this book does not have.")
        return {}

    def _routine(self, attacks: tuple[PrintedAttack, ...]) -> Routine:
        return tuple(weapon for each in attacks for weapon in [self._weapon(each)] * each.count)

    def _weapon(self, attack: PrintedAttack) -> Weapon:
        weapon = described(self.book, tidy(attack.name[: limits.NAME]), attack.damage or "")
        weapon = replace(weapon, needs_hits=attack.needs_hits)
        if attack.bonus is not None:
            weapon = replace(weapon, bonus=attack.bonus - self.bonus)
        if attack.kind and (attack.kind == "melee") != (weapon.kind == "melee"):
            weapon = replace(weapon, kind=attack.kind)
        note = tidy(attack.note[: limits.NOTE])
        if save := attack.save and self._save(attack.save):
            return replace(weapon, on_hit=(save,), note="" if save.on_fail or save.damage else note)
        weapon = with_riders(self.book, weapon, split_riders(note))
        if weapon.note:
            self.left_out.append(f"{quoted(weapon.note)} stays a note on each hit.")
        return weapon

    def _save(self, save: PrintedSave) -> steps.Save | None:
        skill = find_skill(self.book, save.skill, "save")
        if skill is None:
            self.left_out.append(f"A save of {quoted(save.skill)}, which this book does not have.")
            return None
        given = read_rider(self.book, f"{save.condition} {save.duration}") if save.condition else ()
        if given is None:
            self.left_out.append(f"{quoted(save.condition)}, which is no condition of this book.")
        ending = {"save": skill, "vs": save.vs} if save.repeats else {}
        on_fail = tuple(
            replace(s, **ending) if isinstance(s, steps.Give) else s for s in given or ()
        )
        return steps.Save(
            skill=skill, vs=save.vs, damage=save.damage, half=save.half, on_fail=on_fail
        )

    def _ability(self, printed: PrintedAbility) -> Ability:
        """One with a save or with limited uses can be used. Any other is a reminder on the card."""
        name, text = (
            tidy(printed.name[: limits.NAME]) or "Special",
            tidy(printed.text[: limits.NOTE]),
        )
        save = printed.save and self._save(printed.save)
        if not (save or printed.recharge or printed.uses):
            return Ability(name=name, text=text, when="always")
        acts = save and (save.damage or save.on_fail)
        reminder = () if acts or not text else (steps.Remind(text=text),)
        return Ability(
            name=name,
            text=text,
            target="enemy" if save else "any",
            most_targets=limits.ACTORS,
            uses=min(printed.uses, limits.NUMBER),
            recharge=printed.recharge,
            steps=(*([save] if save else []), *reminder),
        )
