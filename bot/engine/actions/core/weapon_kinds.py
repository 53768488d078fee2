"""The warnings for a typed weapon whose kind was guessed, or whose effect was not read."""

import re
from collections.abc import Iterable

from bot.engine.actions.core.base import ActionContext
from bot.engine.model.book import Book
from bot.engine.model.rules import Weapon
from bot.engine.parsing.skills import skills_for
from bot.engine.parsing.weapons import is_melee_by_default
from bot.engine.refusal import listed, quoted
from bot.engine.text import fold


def warn_of_kinds(ctx: ActionContext, weapons: Iterable[Weapon], typed: str) -> None:
    """Warns of the weapons that were guessed to be melee, unless `typed` says that they are."""
    settled = " ".join(part for part in re.split(",| or ", fold(typed)) if "melee" in part)
    guessed = (each.name for each in weapons if is_melee_by_default(ctx.book, each))
    if names := [name for name in dict.fromkeys(guessed) if fold(name) not in settled]:
        ctx.warn(
            f"Took {listed(names, most=4)} for melee. If that is wrong, undo, and type ranged or "
            "thrown after the dice."
        )


def warn_of_notes(ctx: ActionContext, weapons: Iterable[Weapon]) -> None:
    for note in dict.fromkeys(weapon.note for weapon in weapons if not weapon.listed_as):
        if note:
            hint = f"To have it rolled, type it like {_example(ctx.book)}."
            ctx.warn(f"{quoted(note)} stays a note on each hit. {hint}")


def _example(book: Book) -> str:
    """What a hit might bring, in this book's words."""
    saves = (book.skill(key).label for key in skills_for(book, "save"))
    conditions = (rule.label for rule in book.listed_conditions if not rule.noun)
    vs = " 12" * (book.roll_rule("save").numbers != "targets")
    return f"save vs {next(saves, 'SKILL')}{vs} or {next(conditions, 'CONDITION')} for 2 rounds"
