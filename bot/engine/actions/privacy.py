"""Keeps an action's options from giving a secret away.

Discord shows everyone the options behind a public answer, so an action whose options hold a
secret is answered in private, and its public part is posted separately.
"""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from bot.engine.actions.base import Action, ActionContext, Member
from bot.engine.model.state import Actor
from bot.engine.text import fold, singular, stem

S = TypeVar("S", bound=Struct)


def needs_private_answer(action: Action, ctx: ActionContext) -> bool:
    concerns_monster = not all(actor.character for actor in (*ctx.named, *ctx.grouped))
    has_numbers = any(option is not None for option in action.number_options(ctx.book))
    return (
        action.is_secret()
        or ctx.options_are_secret
        or any(actor.hidden for actor in ctx.named)
        or (has_numbers and concerns_monster and ctx.is_referee)
        or any(hidden_actor_in(ctx, text, sides=True) for text in texts_of(action))
    )


def confirm_posting(action: Action, ctx: ActionContext) -> None:
    """Asks a referee before the channel is shown words of theirs that name a hidden actor."""
    subjects = [*ctx.named, *ctx.grouped]
    if action.is_secret() or (subjects and all(actor.hidden for actor in subjects)):
        return
    for text in filter(None, action.posted_options()):
        if actor := hidden_actor_in(ctx, text):
            question = f"That names {actor.name}, who is hidden, and everyone would read it."
            ctx.ask(question, {"post": "Post it anyway"})


def hidden_actor_in(ctx: ActionContext, text: str, sides: bool = False) -> Actor | None:
    """A hidden actor whose name, or with `sides` whose side, a referee's words give away."""
    hidden = [actor for actor in ctx.actors.values() if actor.hidden] if ctx.is_referee else []
    if not hidden:
        return None
    visible = [actor for actor in ctx.actors.values() if not actor.hidden]
    known = {_words(name) for actor in visible for name in (stem(actor.name), actor.side)}
    words = _words(text).split()
    readings = (words, map(singular, words), (word.removesuffix("s") for word in words))
    forms = "|".join(f" {' '.join(reading)} " for reading in readings)
    for actor in hidden:
        names = {_words(actor.name), _words(stem(actor.name))}
        if sides:
            names.add(_words(actor.side))
        if any(name.strip() and name in forms for name in names - known):
            return actor
    return None


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"\w+", fold(text))) + " "


def texts_of(options: Struct) -> Iterator[str]:
    for value in astuple(options):
        if isinstance(value, Struct):
            yield from texts_of(value)
        elif isinstance(value, str):
            yield value


def member_named_in(options: Struct) -> int | None:
    """The id of the person whom one of the options names."""
    if isinstance(options, Member):
        return options.id
    inner = (value for value in astuple(options) if isinstance(value, Struct))
    return next(filter(None, map(member_named_in, inner)), None)


def with_texts_changed(options: S, change: Callable[[str], str]) -> S:
    """The action or query with this change made to every text among its options."""
    changed: dict[str, object] = {}
    for name, value in asdict(options).items():
        if isinstance(value, Struct):
            changed[name] = with_texts_changed(value, change)
        elif isinstance(value, str):
            changed[name] = change(value)
    return replace(options, **changed)
