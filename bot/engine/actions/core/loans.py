"""Lending benched characters to one action, so that it can treat them as it does any actor."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.engine.actions.core import homes
from bot.engine.actions.core.base import ActionContext, Located
from bot.engine.books.loader import open_book
from bot.engine.mechanics.homes.bench import game_of, terms, terms_of
from bot.engine.mechanics.homes.conditions import among, attached, detached
from bot.engine.mechanics.homes.secrets import unseal
from bot.engine.mechanics.treasure.defeats import note_defeat_of_member
from bot.engine.model.book import Book
from bot.engine.model.state import Actor, Benched
from bot.engine.refusal import Refusal


def lend(ctx: ActionContext, found: Sequence[Located]) -> list[Actor]:
    """Puts these, who are of one game, among `ctx.actors` until the action ends."""
    if not found:
        return []
    homes.clear(ctx)
    _turn_to_game(ctx, found[0].actor)
    benched = homes.bring_home(ctx, found)
    ids = {*ctx.actors, *(actor.id for actor in benched)}
    for actor in benched:
        if actor.id not in ctx.lent:
            here = attached(ctx.book, actor, terms(actor).round_seconds, ctx.encounter.round)
            # The place that it left is kept for its return, but it is near nobody meanwhile.
            ctx.actors[actor.id] = replace(among(ctx.book, here, ids), benched=None, place=None)
            ctx.lent[actor.id] = ctx.actors[actor.id]
    unseal(ctx)
    ctx.ties = None
    return [ctx.actors[actor.id] for actor in benched]


def _turn_to_game(ctx: ActionContext, actor: Actor) -> None:
    """Switches `ctx.book` to the character's, or refuses if another game is in play here."""
    own, is_taken = terms(actor), ctx.encounter.open or bool(ctx.actors)
    if is_taken and own.game == game_of(ctx.book):
        return
    if is_taken and ctx.is_stored:
        raise Refusal(
            f"{actor.name} was made for another game than the one that is played here. "
            "Do that in a channel with no encounter running."
        )
    ctx.book = book_of(ctx, actor)
    ctx.actors.clear()
    ctx.lent.clear()


def book_of(ctx: ActionContext, actor: Actor) -> Book:
    """The book that a benched actor last played by, or else another of its game."""
    own = terms(actor)
    for book in _books(ctx, own):
        if game_of(book) == own.game:
            return book
    raise Refusal(f"{actor.name}'s book, {own.rules}, is not on this server. Upload it first.")


def _books(ctx: ActionContext, own: Benched) -> Iterator[Book]:
    """The books that may be a character's, the likeliest first."""
    if ctx.book.name == own.rules:
        yield ctx.book
    for name in (own.rules, own.game):
        with suppress(Refusal):
            yield open_book(ctx.services.book(name))
        if ctx.encounter.book:
            yield open_book(ctx.encounter.book)


def put_back(ctx: ActionContext) -> None:
    """Returns those who were lent to the bench, with whatever has happened to them."""
    changed = {id: _returned(ctx, id) for id, was in ctx.lent.items() if ctx.actors[id] != was}
    for id, was in ctx.lent.items():
        note_defeat_of_member(ctx, was, ctx.actors.pop(id))
    ctx.lent.clear()
    if changed:
        ctx.update_encounter(bench=ctx.encounter.bench | changed)


def _returned(ctx: ActionContext, id: int) -> Actor:
    was, lent, now = ctx.encounter.bench[id], ctx.lent[id], ctx.actors[id]
    # It is in no round, and not on the line.
    now = replace(now, spent=was.spent, last_target=was.last_target, place=was.place)
    now = replace(now, fire=was.fire) if now.fire == lent.fire else now
    if now.conditions == lent.conditions:
        return replace(now, conditions=was.conditions, benched=was.benched)
    own = replace(terms_of(ctx.book, terms(was).encounter), rooms=terms(was).rooms)
    return replace(detached(ctx.book, ctx.encounter, now), benched=own)
