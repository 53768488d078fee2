"""The spells that the option `spells` names."""

import re

from bot.engine import limits
from bot.engine.actions.core.base import ActionContext
from bot.engine.model.book import Book
from bot.engine.parsing.entries import entries_like
from bot.engine.parsing.typed import close_to, tidy
from bot.engine.refusal import listed, quoted
from bot.engine.text import split_at_and


def spells_named(ctx: ActionContext, typed: str) -> tuple[str, ...]:
    pieces = re.split(",|;| / ", tidy(typed, "A list of spells", 1000))
    parts = (part for piece in pieces for part in _spells_joined(ctx.book, piece.strip()) if part)
    names = (_spell_meant(ctx, part) for part in parts)
    return tuple(dict.fromkeys(filter(None, names)))[: limits.SKILLS]


def _spells_joined(book: Book, typed: str) -> list[str]:
    """`sleep and web` as two, unless the words are one spell's."""
    return [typed] if entries_like(book.spells.items(), typed) else split_at_and(typed)


def _spell_meant(ctx: ActionContext, typed: str) -> str:
    """The spell's name, or "" if it is left out."""
    spells = ctx.book.spells
    fitting = list(dict.fromkeys(s.name for s in entries_like(spells.items(), typed).values()))
    if len(fitting) == 1:
        return fitting[0]
    near = (fitting or close_to(typed, (spell.name for spell in spells.values())))[:8]
    finding = f"{ctx.book.title} has no spell called {quoted(typed)}."
    if not near:
        ctx.warn(f"{finding} It is left out. /ability save makes a spell of your own.")
        return ""
    choices = {name: name for name in near} | {"": "Leave it out"}
    return ctx.ask(f"{finding} {listed(near, 'or')}?", choices)
