"""Reads a block's labelled fields one by one, and keeps an account of those left out."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from bot.engine.parsing.armour import LOWEST_BARE_ASCENDING
from bot.engine.parsing.statblock import numbers
from bot.engine.parsing.statblock.defences import read_defences
from bot.engine.parsing.statblock.formats import WORDS, Format, one_of
from bot.engine.parsing.statblock.health import Health, read_health, split_hit_dice
from bot.engine.parsing.statblock.leftovers import is_routine, unused
from bot.engine.parsing.statblock.movement import read_movement
from bot.engine.parsing.statblock.printed import (
    AMONG_NUMBERS,
    Leftover,
    PrintedAbility,
    StatBlock,
)
from bot.engine.parsing.statblock.prose import NOTHING
from bot.engine.parsing.statblock.runs import SPECIALS
from bot.engine.refusal import listed, quoted

Value = TypeVar("Value")

_KIND = re.compile(rf"\b({one_of(WORDS.kinds)})s?\b")
_LEVEL = re.compile(r"[0-9½]*")
_CHALLENGE = re.compile(r"(?i)[0-9/½¼⅛]+(?: ?\((?:[0-9,]+ ?XP|XP [0-9,]+)(?:[;,] PB \+[0-9])?\))?")
_LEVEL_AND_XP = re.compile(r"(?:[0-9]{1,2}|[ABIVX]{1,4}) ?/.*")
# Its own reader quotes the start of any part that it cannot roll.
_TREASURE = re.compile(r"[^;]{0,60}")
_LEVEL_FIRST = re.compile(r"^[0-9]{1,2}/(?=[0-9,]+ ?\+ ?[0-9]+/hp)")
_SCORES = re.compile(r"(?i)\[(?:[-+0-9(),;: ]|\b(?:str|dex|con|int|wis|cha)[a-z]*+)*\]")
_MODIFIERS = re.compile(r"\([^()]*\)")
_LOW_SAVES = 12  # a monster's worst target and its level add up to more in any book
_UNKNOWN_LABEL = re.compile(r"[,;] (?!HP)(?=[A-Z]{1,4}:? ?[-+]?[0-9])(?![^()]*\))")


class Fields:
    """Reads the fields of one block. Any text that no reader accounts for becomes a leftover."""

    def __init__(self, printed: dict[str, str], its_format: Format) -> None:
        self.printed = printed
        self.format = its_format
        self._rest: dict[str, list[str]] = {field: [] for field in SPECIALS}  # Prose has those
        self.left_out: list[str] = []
        self._harmed_only_by: tuple[str, ...] = ()

    def take(self, field: str) -> str:
        """The field's text, marked as read. The caller must report it if it cannot read it."""
        self._rest[field] = []
        return self._text(field)

    def _take_if(self, field: str, whole: re.Pattern[str]) -> str:
        """The field's text, marked as read only if all of it matches `whole`."""
        printed = self._text(field)
        self._rest[field] = [] if whole.fullmatch(printed) else [printed]
        return printed

    def _text(self, field: str) -> str:
        return self.printed.get(field, "")

    def check(self, field: str, read: str, printed: str | None = None) -> None:
        """Leaves over the clauses that `read` lacks. `printed` stands in for the field's text."""
        self._rest[field] = unused(self._text(field) if printed is None else printed, read)

    def leftovers(self) -> Iterator[Leftover]:
        """The unread parts of the fields. Call it after all the fields have been read.

        A part that the report has already quoted is kept only for the monster's card.
        """
        said = " ".join(self.left_out)
        for field, printed in self.printed.items():
            text, rest = f"{field[0].upper()}{field[1:]}: {printed}", self._rest.get(field)
            if rest == [] or NOTHING.fullmatch(printed):
                continue
            place = "size and kind" if field == "kind" else field
            words = ", ".join(each for each in rest or [printed] if f"“{each}”" not in said)
            if f"“{printed}”" in said or not words:
                yield Leftover(text, weight=AMONG_NUMBERS)
            elif not rest and is_routine(printed):
                yield Leftover(text, place=place)
            else:
                yield Leftover(text, words, place, AMONG_NUMBERS)

    def health(self, number: int) -> Health | None:
        dice, points = self._text("hit dice"), self._text("hit points")
        own_dice, own_points = (_UNKNOWN_LABEL.split(each)[0] for each in (dice, points))
        if health := read_health(own_dice, own_points, number):
            self.left_out += health.left_out
            read = f"{split_hit_dice(own_dice)[0]} , {health.dice} , {health.hp} ab {health.bonus}"
            self.check("hit dice", own_dice if health.each else read)
            self.check("hit points", own_points if health.each else read)
        return health

    def modifiers(self) -> dict[str, int]:
        return numbers.modifiers(self._take_if("modifiers", _MODIFIERS))

    def expect(self, field: str) -> None:
        if not self.printed.get(field) and field not in self.format.lacks:
            self.left_out.append(f"Found no {field}.")

    def read(self, field: str, reader: Callable[[str], Value | None]) -> Value | None:
        if not (printed := self._text(field)):
            return None
        main, aside = numbers.split_remark(printed)
        value = reader(main)
        self._rest[field] = [aside] if unused(aside, "") else []
        if value is None:
            self._cannot_read(field)
        elif field == "armour class" and aside in WORDS.armour_marks:
            self.take(field)
            self._harmed_only_by = WORDS.armour_marks[aside]
            harms = listed(self._harmed_only_by, "or")
            self.left_out.append(f"Read the mark on its armour class as harmed only by {harms}.")
        return value

    def armour_class(self) -> int | None:
        self.expect("armour class")
        reader = partial(numbers.armour_class, direction=self.format.armour)
        ac = self.read("armour class", reader)
        lone, _ = numbers.split_remark(self._text("armour class"))
        if ac is not None and lone.isdigit() and self._may_count_either_way(int(lone)):
            way = "ascending" if ac == int(lone) else "descending"
            self.left_out.append(f"Took its armour class of {lone} to be {way}.")
        elif ac is not None and numbers.halves_differ(lone) and self.format.armour != "descending":
            self.left_out.append(f"Took the ascending half of the armour class {quoted(lone)}.")
        return ac

    def _may_count_either_way(self, armour: int) -> bool:
        if armour >= LOWEST_BARE_ASCENDING:
            return armour == LOWEST_BARE_ASCENDING and self.format.armour != "ascending"
        if self.format.armour == "ascending":
            return self.printed.keys().isdisjoint({"scores", "modifiers", "action dice"})
        return not (self.format.armour or self._is_like_the_basic_rules())

    def treasure(self) -> str:
        printed = self._take_if("treasure", _TREASURE)
        return printed.strip(" .,;")

    def bonus(self, health: Health, level: int | None) -> int | None:
        if self.format.bonus_is_level and "attack bonus" not in self.printed:
            return level
        if "THAC0" not in self.printed and "attack bonus" in self.printed:
            return self.read("attack bonus", numbers.whole_number)
        if "THAC0" not in self.printed and health.bonus is not None:
            return health.bonus
        return self.read("THAC0", numbers.bonus_from_thac0)

    def morale(self) -> int | None:
        if self.format.morale_is_2d6:
            self.expect("morale")
            return self.read("morale", numbers.morale)
        return None

    def initiative(self) -> int:
        """The bonus in `+4 (14)`. The number in brackets is for tables that do not roll."""
        printed, aside = numbers.split_aside(self._text("initiative"))
        self._rest["initiative"] = [] if _LEVEL.fullmatch(aside) else [aside]
        bonus = numbers.whole_number(printed)
        if printed and bonus is None:
            self._cannot_read("initiative")
        return bonus or 0

    def speed(self) -> int | None:
        """Feet in a round. Where that took a conversion or a choice, the report says so."""
        if not (printed := self._text("movement")):
            return None
        pace = self.format.pace or ("round" if self._is_like_basic_fantasy() else "")
        movement = read_movement(printed, pace, self.format.counts_inches)
        if movement is None:
            self._cannot_read("movement")
            return None
        self.check("movement", movement.read)
        # Basic Fantasy saves as a class. Other games with its armour class have rates for a turn.
        knows_pace = self.format.pace or numbers.save_as(self._text("saving throws"))
        if not movement.is_plain or (movement.needs_pace and movement.feet and not knows_pace):
            said = f"{movement.feet} ft a round"
            self.left_out.append(f"Read the movement {quoted(printed)} as {said}.")
        return movement.feet

    def _is_like_basic_fantasy(self) -> bool:
        ascends = re.match(r"[12][0-9]\b(?! ?\[)", self.printed.get("armour class", ""))
        return bool(ascends) and not self._is_like_the_basic_rules()

    def _is_like_the_basic_rules(self) -> bool:
        has_five_saves = numbers.saves(numbers.split_aside(self._text("saving throws"))[0])
        return bool(has_five_saves) or "THAC0" in self.printed

    def skills(self) -> dict[str, int]:
        printed = self.take("skills")
        bonuses = numbers.bonuses(printed)
        if printed and not (bonuses or NOTHING.fullmatch(printed)):
            self._cannot_read("skills")
        return bonuses or {}

    def experience(self, hp: int) -> int | None:
        challenge = re.search(
            r"(?i)([0-9,]+) ?XP|XP ([0-9][0-9,]*[0-9]|[0-9])",
            self._take_if("challenge", _CHALLENGE),
        )
        if challenge:
            return numbers.experience(challenge[1] or challenge[2], hp)
        field = "XP" if self._text("XP") else "level and XP"
        printed = _LEVEL_FIRST.sub("", self.take("XP"))
        printed = printed or self._take_if(field, _LEVEL_AND_XP).partition("/")[2]
        amount, aside = numbers.split_aside(printed)
        xp = numbers.experience(amount.rstrip(", "), hp)
        if printed and (xp is None or aside):
            self._rest[field] = self._rest[field] or [printed]
        if printed and xp is None:
            self.left_out.append(f"Could not read the XP {quoted(printed)}.")
        elif not printed and "challenge" in self.printed:
            self.left_out.append("Found no XP beside its challenge.")
        return xp

    def kind(self, abilities: tuple[PrintedAbility, ...]) -> str:
        if found := _KIND.findall(self._text("kind").lower()):
            # A `construct (undead)` is both, but a `humanoid (giant)` is only of that people.
            first, *tags = dict.fromkeys(found)
            return " ".join([first, *(each for each in tags if each in WORDS.natures)])
        said = (each.text if each.name == "Special" else each.name for each in abilities)
        is_undead = any(
            re.search(r"(?:^|, ?|greater )un-?dead(?: traits)?(?:,|$)", each.lower())
            for each in said
        )
        return "undead" if is_undead else ""

    def with_saves(self, monster: StatBlock) -> StatBlock:
        printed, aside = numbers.split_aside(self._text("saving throws"))
        # The level that five saves are for says nothing more than they do.
        rest = [] if _LEVEL.fullmatch(aside) or numbers.save_as(aside) else [aside]
        if not numbers.saves(printed):
            rest += printed.split("; ")[1:]
        self._rest["saving throws"] = rest
        scores, in_the_table = numbers.scores(self._take_if("scores", _SCORES))
        monster = replace(
            monster,
            scores=scores,
            saves=numbers.saves(printed) or {},
            save_as=numbers.save_as(printed),
            save_number=numbers.save_number(printed),
            save_bonuses=numbers.bonuses(printed.partition("; ")[0]) or in_the_table,
        )
        if printed and not (
            monster.saves or monster.save_as or monster.save_number or monster.save_bonuses
        ):
            self._cannot_read("saving throws")
        elif monster.saves and max(monster.saves.values()) + (monster.level or 0) < _LOW_SAVES:
            self.left_out.append(f"Took the saves {quoted(printed)} for targets, not bonuses.")
        return monster

    def with_defences(self, monster: StatBlock, stated: dict[str, tuple[str, ...]]) -> StatBlock:
        immune, conditions = self._defences("immunities")
        return replace(
            monster,
            resist=self._defences("resistances")[0] + stated.get("resist", ()),
            weak=self._defences("vulnerabilities")[0] + stated.get("weak", ()),
            immune=tuple(dict.fromkeys([*immune, *stated.get("immune", ())])),
            harmed_only_by=stated.get("harmed_only_by", self._harmed_only_by),
            immune_conditions=conditions + self._defences("condition immunities")[1],
        )

    def _defences(self, field: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        types, conditions, self._rest[field] = read_defences(self._text(field))
        return tuple(types), tuple(conditions)

    def _cannot_read(self, field: str) -> None:
        self._rest.pop(field, None)
        self.left_out.append(f"Could not read the {field} {quoted(self.printed[field])}.")
