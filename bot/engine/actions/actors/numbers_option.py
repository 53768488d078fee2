"""The saves, scores and skills that the option `numbers` gives."""

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.skills import skill_named
from bot.engine.mechanics.core.class_sheets import with_numbers
from bot.engine.model.book import Book
from bot.engine.model.state import Sheet
from bot.engine.parsing.actor_numbers import read_named_numbers
from bot.engine.parsing.typed import clears, read_number
from bot.engine.refusal import Refusal, quoted


def _least(book: Book, skill: str) -> int:
    """Morale is no lower than its dice can show."""
    if skill != book.system.morale_skill:
        return -limits.NUMBER
    return book.roll_rule(book.roll_name(skill, "check")).count


def with_typed_numbers(ctx: ActionContext, sheet: Sheet, typed: str) -> Sheet:
    """A list that starts with `none` takes the place of all that was typed before."""
    book, (first, _, rest) = ctx.book, typed.partition(",")
    if clears(first):
        sheet, typed = replace(sheet, scores={}, bonuses={}, morale=None), rest
    given: dict[tuple[str, bool], int] = {}
    for name, text in read_named_numbers(book, typed):
        skill = skill_named(ctx, name, "any")
        number = read_number(text, name.title(), least=_least(book, skill))
        rule, signed = book.skill(skill), text.startswith(("+", "-"))
        for_saves = name.endswith((" save", " saves"))
        has_bonus = rule.ability_score and book.roll_rule("check").numbers == "bonuses"
        is_bonus = bool(has_bonus and (signed or for_saves))
        key = f"{skill} save" if is_bonus and for_saves else skill
        if (earlier := given.setdefault((key, is_bonus), number)) != number:
            raise Refusal(f"That gives {rule.label} both {earlier} and {number}. Leave one out.")
        if rule.ability_score and signed and not has_bonus:
            raise Refusal(f"{rule.label} takes its score, such as 13, and not {quoted(text)}.")
        if is_bonus:
            # Wisdom 16 is a score, Wisdom +3 its bonus, and Wisdom save +5 is for saves alone.
            sheet = replace(sheet, bonuses=sheet.bonuses | {key: number})
        else:
            sheet = with_numbers(book, sheet, {skill: number})
    if len(sheet.scores) + len(sheet.bonuses) > limits.SKILLS:
        raise Refusal(f"An actor has {limits.SKILLS} saves, scores and skills at most.")
    return sheet
