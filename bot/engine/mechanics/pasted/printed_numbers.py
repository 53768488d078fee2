"""The attack bonus, saves and XP of a pasted monster: as printed, or else by its hit dice."""

from bot.engine.books.hit_dice import row_for, xp_in
from bot.engine.mechanics.core.class_sheets import class_level, is_score
from bot.engine.model.book import Book
from bot.engine.parsing.entries import entries_named, monsters_named
from bot.engine.parsing.skills import skills_for
from bot.engine.parsing.statblock.printed import StatBlock
from bot.engine.refusal import listed


class NumberReader:
    """Reads them in the terms of one book, and remembers which came from that book's table."""

    def __init__(self, book: Book, block: StatBlock, left_out: list[str]) -> None:
        self.book, self.block, self.left_out = book, block, left_out
        self.row = None if block.level is None else row_for(book, block.level, block.hit_dice)
        self.looked_up: list[str] = []

    def bonus(self) -> int:
        own = (each.bonus for routine in self.block.routines for each in routine)
        printed = next((each for each in (self.block.bonus, *own) if each is not None), None)
        if printed is None and self.row:
            self.looked_up.append("attack bonus")
            return self.row.bonus
        if printed is None and self.block.routines:
            self.left_out.append("Found no attack bonus, so it has +0.")
        return printed or 0

    def xp(self) -> int:
        if self.block.xp is not None or not (self.row and self.row.xp):
            return self.block.xp or 0
        self.looked_up.append("XP")
        return xp_in(self.row, self.block.level or 0, self.block.stars)

    def saves(self) -> dict[str, int]:
        book, block = self.book, self.block
        saves = [key for key in skills_for(book, "save") if book.skills[key].rolled_as == "save"]
        saves = [key for key in saves if is_score(book, key)]
        if block.save_number:
            return dict.fromkeys(saves, block.save_number)
        numbers = block.saves or self._saves_as()
        if saves and not numbers and self.row:
            self.looked_up.append("saves")
            numbers = self.row.numbers
        elif saves and not numbers:
            self.left_out.append("It has no saves of this book's.")
        return {key: numbers[key] for key in saves if key in numbers}

    def _saves_as(self) -> dict[str, int]:
        if not self.block.save_as:
            return {}
        name, level = self.block.save_as
        for kind in entries_named(self.book.classes.items(), name).values():
            return class_level(kind, level).numbers
        for monster in monsters_named(self.book, name).values():
            return monster.numbers
        self.left_out.append(f"The saves of a {name}, which this book does not have.")
        return {}

    def report(self) -> None:
        if self.looked_up:
            self.left_out.append(f"Took its {listed(self.looked_up)} from its hit dice.")
