"""The targets that panels, suggestions and All attack offer for an aim, the likeliest first."""

from collections.abc import Iterable, Iterator, Sequence

from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.targets import Aim, need_targets, with_leeway
from bot.engine.mechanics.core.sides import enemies_and_friends, is_fighting, is_present
from bot.engine.mechanics.places.distance import distance
from bot.engine.model.book import Book
from bot.engine.model.state import Actor
from bot.engine.refusal import Question, Refusal
from bot.engine.text import fold
from bot.engine.views.panels import Group


def candidates(ctx: ActionContext, aim: Aim) -> list[Actor]:
    """Those at whom the caller could aim it, the likeliest first."""
    return likeliest_first(ctx.book, aim, _allowed(ctx, aim))


def has_candidate(ctx: ActionContext, aim: Aim) -> bool:
    return any(_allowed(ctx, aim))


def _allowed(ctx: ActionContext, aim: Aim) -> Iterator[Actor]:
    """Nothing hostile is offered against its user, and an escape only against the holder."""
    aim = with_leeway(ctx, aim)
    among = [aim.user] if aim.at == "self" else sources_aimed_at(ctx, aim)
    for actor in among or filter(ctx.viewer.sees, ctx.actors.values()):
        if (aim.at != "enemy" or actor.id != aim.user.id) and allows(ctx, aim, actor):
            yield actor


def whole_sides(book: Book, aim: Aim, among: Sequence[Actor], most: int) -> list[Group]:
    """The groups of up to `most` candidates that one choice can take. The hidden go by name."""
    seen = [actor for actor in among if not actor.hidden and is_present(book, actor)]
    not_meant = {"friend": "enemies", "enemy": "friends"}.get(aim.at)
    return [
        Group(name, tuple(sorted(actor.id for actor in members)))
        for name, members in enemies_and_friends(aim.user, seen).items()
        if name != not_meant and 1 < len(members) <= most
    ]


def need_candidates(ctx: ActionContext, aim: Aim, name: str, side: bool = False) -> list[Actor]:
    """The candidates, with `side` only those of the side that it is for. Refuses if there is none.

    The refusal says what rules out the likeliest, or else that `name` needs a target.
    """

    def is_meant(actor: Actor) -> bool:
        return (actor.side == aim.user.side) != (aim.at == "enemy")

    if found := [actor for actor in candidates(ctx, aim) if not side or is_meant(actor)]:
        return found
    fighting = (a for a in ctx.viewer.actors(ctx.encounter) if is_fighting(ctx.book, a))
    for actor in likeliest_first(ctx.book, aim, filter(is_meant, fighting))[:1]:
        need_targets(ctx, aim, [actor])
    raise Refusal(f"{name} needs a target, and there is none.")


def allows(ctx: ActionContext, aim: Aim, target: Actor) -> bool:
    try:
        need_targets(ctx, aim, [target])
    except Refusal as refusal:
        return isinstance(refusal, Question)
    return True


def sources_aimed_at(ctx: ActionContext, aim: Aim) -> list[Actor]:
    """Those who gave the user the ability's `source_of` condition: the seen, or else one unseen."""
    if not (aim.ability and aim.ability.source_of):
        return []
    wanted = ctx.book.spellings.get(fold(aim.ability.source_of))
    ids = {a.source_id for a in aim.user.conditions if wanted in dict(ctx.book.implied(a))}
    sources = [actor for actor in ctx.actors.values() if actor.id in ids]
    return [actor for actor in sources if ctx.viewer.sees(actor)] or sources[:1]


def likeliest_first(book: Book, aim: Aim, actors: Iterable[Actor]) -> list[Actor]:
    """For help, the user's hurt friends lead. Otherwise its nearest enemies do.

    Of those who are as near, its last target is first.
    """
    user, helpful = aim.user, aim.at in ("friend", "self")

    def unlikeliness(actor: Actor) -> tuple[int, ...]:
        first = not is_fighting(book, actor), (actor.side == user.side) != helpful
        if helpful:
            return *first, actor.hp == actor.max_hp
        feet = max(distance(user, actor) or 0, book.system.reach)
        return *first, actor.hp == 0, feet, actor.id != user.last_target

    return sorted(actors, key=unlikeliness)
