"""From what was typed to the actors meant, among those that the caller can see."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.name_finder import EVERYONE, NameFinder, Way
from bot.engine.actions.core.rights import characters
from bot.engine.mechanics.core.sides import (
    in_play,
    is_gone,
    is_object,
    is_present,
    is_retainer,
)
from bot.engine.mechanics.core.turn_order import whose_turn
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal, quoted

Whom = str | tuple[int, ...]  # names as typed, or the ids that a button or menu holds
RESERVED = ("me", *EVERYONE)


class Selection(Struct, frozen=True):
    """The actors that a list of names means, and how it came to them."""

    actors: list[Actor]
    ways: dict[int, Way]  # for each of them by id, the most exact

    @property
    def is_one(self) -> bool:
        """Whether it means just one actor, and not a group of which one is left."""
        return list(self.ways.values()) == ["name"]

    @property
    def has_group(self) -> bool:
        return "group" in self.ways.values()

    @property
    def out_of_hiding(self) -> list[Actor]:
        """Those to send somewhere. A word for a whole side leaves its hidden members be."""
        return [a for a in self.actors if not a.hidden or self.ways[a.id] != "group"] or self.actors


def several(ctx: ActionContext, typed: Whom, with_dead: bool = False) -> list[Actor]:
    """`me`, `Goblin 1, Ann`, `Goblin 1-4`, `Goblins`, a side, `all` or `all except Ann`."""
    return select(ctx, typed, with_dead).actors


def victims(ctx: ActionContext, typed: Whom, user: Whom | None = None) -> list[Actor]:
    return select_victims(ctx, typed, user).actors


def select_victims(ctx: ActionContext, typed: Whom, user: Whom | None = None) -> Selection:
    """The targets of harm. A group includes a body that will rise, as harm may keep it down."""
    return _select(ctx, typed, lambda actor: not is_gone(ctx.book, actor), user)


def select(ctx: ActionContext, typed: Whom, with_dead: bool = False) -> Selection:
    return _select(ctx, typed, lambda actor: with_dead or in_play(ctx.book, actor))


def _select(
    ctx: ActionContext, typed: Whom, counts: Callable[[Actor], bool], user: Whom | None = None
) -> Selection:
    if not isinstance(typed, str):
        return Selection(_by_ids(ctx, typed), dict.fromkeys(typed, "name"))
    find_user = partial(_user, ctx, user) if user or not ctx.is_referee else None
    finder = NameFinder(ctx, counts, partial(_own_character, ctx), find_user)
    found = finder.several(typed)
    if not found:
        raise Refusal(f"{quoted(typed)} leaves nobody. Pick a name from the list.")
    return Selection(found, {actor.id: finder.ways[actor.id] for actor in found})


def _user(ctx: ActionContext, typed: Whom | None) -> Actor:
    return several(ctx, typed)[0] if typed else acting(ctx, None)


def _by_ids(ctx: ActionContext, ids: tuple[int, ...]) -> list[Actor]:
    if not all(id in ctx.actors and ctx.viewer.sees(ctx.actors[id]) for id in ids):
        raise Refusal("Someone whom that names is no longer here.")
    found = [ctx.actors[id] for id in dict.fromkeys(ids)]
    ctx.named += found
    return found


def one(ctx: ActionContext, typed: Whom) -> Actor:
    found = several(ctx, typed)
    if isinstance(typed, str) and len(found) > 1:
        raise Refusal(f"{quoted(typed)} is {len(found)} actors, and this takes one. Type one name.")
    return found[0]


def choose(ctx: ActionContext, candidates: Sequence[Actor], question: str) -> Actor:
    """The only candidate, or the one that the caller picks from a menu."""
    actor = ctx.actors[int(ctx.choose(question, {str(a.id): a.name for a in candidates}))]
    ctx.assume(question, str(actor.id))
    ctx.named.append(actor)
    return actor


def _own_character(ctx: ActionContext) -> Actor:
    mine = characters(ctx)
    if not mine:
        raise Refusal("You have no character here. /join brings one, or makes one.")
    own = _without_retainers(ctx, mine)
    living = [actor for actor in own if in_play(ctx.book, actor)]
    return choose(ctx, living or own, "Which of your characters?")


def _without_retainers(ctx: ActionContext, actors: list[Actor]) -> list[Actor]:
    return [actor for actor in actors if not is_retainer(ctx.book, actor)] or actors


def _present(ctx: ActionContext, actors: Sequence[Actor]) -> list[Actor]:
    return [actor for actor in actors if is_present(ctx.book, actor)]


def likely_actors(ctx: ActionContext) -> list[Actor]:
    """Who the caller may mean by leaving `actor` out. For a player, that is their first."""
    if not ctx.is_live:
        return []
    mine, acting = characters(ctx), whose_turn(ctx.book, ctx.encounter)
    if ctx.is_referee:
        candidates = acting or mine or list(ctx.actors.values())
        return _present(ctx, candidates) or candidates
    candidates = [actor for actor in acting if actor in mine] or _present(ctx, mine) or mine
    return _without_retainers(ctx, candidates)[:1]


def acting(ctx: ActionContext, typed: Whom | None, against: Sequence[Actor] = ()) -> Actor:
    """The actor that was named, or else the one that the table would take to be acting.

    `against` are the targets of a hostile act, which a referee means to come from their enemies.
    """
    if typed:
        return one(ctx, typed)
    likely = likely_actors(ctx)
    if not likely:
        raise Refusal("There is nobody to act. /join or /actor add puts someone in.")
    targets, sides = {actor.id for actor in against}, {actor.side for actor in against}
    if ctx.is_referee:
        pools = (likely, _present(ctx, list(ctx.actors.values())))
        enemies = ([actor for actor in pool if actor.side not in sides] for pool in pools)
        likely = next(filter(None, enemies), likely)
        likely = [actor for actor in likely if not is_object(actor)] or likely
    return choose_actor(ctx, [actor for actor in likely if actor.id not in targets] or likely)


def choose_actor(ctx: ActionContext, candidates: Sequence[Actor]) -> Actor:
    return choose(ctx, candidates, "Who is acting?")
