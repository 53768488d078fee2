"""The damage types and conditions that the options `resist`, `immune` and `weak` name."""

import re

from bot.engine.actions.core.base import ActionContext
from bot.engine.model.effects import TAGS, split_qualifiers
from bot.engine.parsing.actor_numbers import (
    read_names,
)
from bot.engine.parsing.amounts import read_damage_type
from bot.engine.parsing.typed import close_to
from bot.engine.refusal import quoted


def defences_named(ctx: ActionContext, option: str, typed: str) -> tuple[str, ...]:
    names = (_defence(ctx, option, word) for word in read_names(typed, "A list of damage types"))
    return tuple(dict.fromkeys(names))


def _defence(ctx: ActionContext, option: str, word: str) -> str:
    """A type of damage, or for `immune` a condition too. One that nothing here has is queried."""
    book = ctx.book
    known = [*book.system.damage_types, *book.rules.tags, *TAGS, "all", ""]
    qualifiers, name = split_qualifiers(word)
    type = name and read_damage_type(name)
    if type in known or type in _types_dealt(ctx):
        return word if qualifiers else type
    conditions = [rule.label for rule in book.listed_conditions] if option == "immune" else []
    if conditions and (active := book.find_condition(word)):
        return active.name
    near = close_to(word, [*book.system.damage_types, *conditions])[:4]
    choices = {name: name for name in near} | {word: f"Keep “{word}”, as a damage type of our own"}
    what = "damage type or condition" if conditions else "damage type"
    chosen = ctx.ask(f"{quoted(word)} is no {what} that this book knows.", choices)
    return word if chosen == word else _defence(ctx, option, chosen.lower())


def _types_dealt(ctx: ActionContext) -> set[str]:
    sheets = (a.sheet for a in ctx.viewer.actors(ctx.encounter) if ctx.viewer.knows(a))
    weapons = set(ctx.book.weapons.values()).union(*(sheet.all_weapons() for sheet in sheets))
    return {type for weapon in weapons for type in re.findall(r"\[([^]]+)\]", weapon.damage)}
