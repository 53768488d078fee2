"""Giving typed numbers back to the book."""

from bot.engine.actions.core.base import ActionContext
from bot.engine.mechanics.characters.overrides import DRAINED, override_labels, without_override
from bot.engine.model.effects import AC, ATTACK, LEVEL, MAX_HP
from bot.engine.model.state import Actor
from bot.engine.parsing.typed import tidy
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold

ALL = "all"
_OPTIONS = {"hp": MAX_HP, "bonus": ATTACK, "thac0": ATTACK, "armour": AC, "armor": AC}


def without_overrides(ctx: ActionContext, actor: Actor, typed: str) -> Actor:
    """The actor with the book's numbers in place of those named. No hit die is rolled yet."""
    labels = override_labels(ctx.book, actor)
    names = [name for name in map(fold, tidy(typed, "A list of numbers", 1000).split(",")) if name]
    if fold(DRAINED) in names and LEVEL not in labels:
        raise Refusal(
            f"{actor.name} has no drain on record. To give levels back, type the level and hit "
            "points that it had, in the options level and hp."
        )
    if not labels:
        raise Refusal(f"{actor.name} has no typed number that the book would give instead.")
    keys = labels if ALL in names else [_key(ctx, actor, labels, name) for name in names]
    for key in keys:
        actor = without_override(ctx.book, actor, key)
    return actor


def _key(ctx: ActionContext, actor: Actor, labels: dict[str, str], name: str) -> str:
    skills = {fold(n): key for key, rule in ctx.book.skills.items() for n in rule.aliases}
    key = (skills | _OPTIONS | {fold(label): key for key, label in labels.items()}).get(name, name)
    if key not in labels:
        raise Refusal(
            f"{quoted(name)} is none of {actor.name}'s typed numbers. "
            f"Name {listed([*labels.values(), ALL], 'or')}."
        )
    return key
