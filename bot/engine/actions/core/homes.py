"""Finding characters wherever they live on the server, and making this channel their home."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.core.base import ActionContext, Located
from bot.engine.mechanics.core.sides import fate_of, is_of_party, is_retainer
from bot.engine.mechanics.homes import bench
from bot.engine.mechanics.homes.bench import game_of, terms
from bot.engine.mechanics.homes.conditions import lives_on
from bot.engine.mechanics.homes.secrets import may_know, sealed
from bot.engine.model.state import Actor
from bot.engine.refusal import Question, Refusal
from bot.engine.text import fold


def new_key(*makings: object) -> str:
    """A character's id on its server. It is a hash, so that it gives no channel's id away."""
    return blake2b(repr(makings).encode(), digest_size=8).hexdigest()


def keyed(ctx: ActionContext, actor: Actor) -> Actor:
    """The actor, with a key if it is of the party."""
    if actor.key or not is_of_party(actor):
        return actor
    return replace(actor, key=new_key(ctx.facts.channel, ctx.seq, actor.id), joined=ctx.seq)


def give_keys(ctx: ActionContext) -> None:
    """Gives a key to whoever has become one of the party, by whatever route."""
    if ctx.encounter.open:
        ctx.actors |= {
            a.id: keyed(ctx, a) for a in ctx.actors.values() if not a.key and is_of_party(a)
        }


def take_back_keys(ctx: ActionContext, since: int) -> None:
    """In an encounter that has ended again, takes back the keys that its reopening gave.

    Only an undo can have given one after the record `since`, which is being redone.
    """
    if not ctx.encounter.open:
        late = (a for a in ctx.actors.values() if a.key and a.joined > since)
        members = ctx.encounter.party.members
        ctx.actors |= {a.id: replace(a, key="") for a in late if a.key not in members}


def need_room_for_another(ctx: ActionContext) -> None:
    if ctx.services.homes.count() >= limits.SAVED:
        raise Refusal(f"You can keep {limits.SAVED} at most. /character delete makes room.")


def at_home(ctx: ActionContext) -> list[Located]:
    """Those who live in this channel, and are not in a running encounter."""
    now = ctx.encounter
    actors = now.bench.values() if now.open else bench.residents(now)
    return [Located(actor, here=True) for actor in actors]


def own(ctx: ActionContext, name: str | None = None) -> list[Located]:
    """The caller's characters who are not in this encounter, or just those of one name."""
    ctx.looked_elsewhere = True
    here = [each for each in at_home(ctx) if 0 < each.actor.seat == ctx.caller.seat]
    named = [each for each in here if name is None or fold(each.actor.name) == fold(name)]
    return named + _guarded(ctx, ctx.services.homes.own(name))


def _guarded(ctx: ActionContext, found: Sequence[Located]) -> list[Located]:
    """Seals the secrets of characters from elsewhere, except for a query that may see them.

    An undo can leave an arrival under another referee. So a stored action gets every character
    sealed, and unseals what its referee may know.
    """

    def guarded(each: Located) -> Actor:
        is_safe = not ctx.is_referee or may_know(ctx.encounter, each.keepers, each.actor.seat)
        if is_safe and not ctx.is_stored:
            return each.actor
        return sealed(ctx.book, each.actor, each.keepers)

    return [replace(each, actor=guarded(each)) for each in found]


def with_keys(ctx: ActionContext, keys: Sequence[str]) -> list[Located]:
    """Those of these who are still on the server and not in this encounter, in this order."""
    found = {each.actor.key: each for each in at_home(ctx)} if keys else {}
    present = {actor.key for actor in ctx.actors.values()}
    if missing := [key for key in keys if key not in found and key not in present]:
        ctx.looked_elsewhere = True
        away = _guarded(ctx, ctx.services.homes.with_keys(missing))
        found |= {each.actor.key: each for each in away}
    return [found[key] for key in keys if key in found]


def living(ctx: ActionContext, found: Iterable[Located]) -> list[Located]:
    return [each for each in found if lives_on(ctx.book, each.actor)]


def is_of_this_game(ctx: ActionContext, each: Located) -> bool:
    return terms(each.actor).game == game_of(ctx.book)


def likeliest(ctx: ActionContext, found: Sequence[Located]) -> list[Located]:
    """Prefers in turn the living, this game's, the latest to play here, and non-retainers."""
    found = living(ctx, found) or found
    found = [each for each in found if is_of_this_game(ctx, each)] or found
    latest = max((_last_played_here(ctx, each) for each in found), default=0)
    found = [each for each in found if _last_played_here(ctx, each) == latest]
    return [each for each in found if not is_retainer(ctx.book, each.actor)] or found


def _last_played_here(ctx: ActionContext, each: Located) -> int:
    """The number of the last encounter of this channel that it is known to have been in."""
    outing, is_member = ctx.encounter.outing, each.actor.key in ctx.encounter.party.members
    with_party = outing.number if outing and is_member else 0
    return max(with_party, terms(each.actor).encounter if each.here else 0)


def homes_of_namesakes(ctx: ActionContext, found: Sequence[Located]) -> dict[str, int]:
    """By key, the channel of each who shares its name with another of these, or 0 for none."""
    counts = Counter(fold(each.actor.name) for each in found)
    return {
        each.actor.key: ctx.facts.channel if each.here else max(0, each.channel)
        for each in found
        if counts[fold(each.actor.name)] > 1
    }


def choose_key(
    ctx: ActionContext, question: str, found: Sequence[Located], others: Mapping[str, str]
) -> str:
    """The key of the one that the caller picks, or of another choice. Namesakes are told apart."""
    homes = homes_of_namesakes(ctx, found)
    labels = {e.actor.key: _label(ctx, e) if e.actor.key in homes else e.actor.name for e in found}
    try:
        return ctx.choose(question, {**labels, **others})
    except Question as asked:
        values = (value for value, _ in asked.choices)
        asked.channels = {v: homes.get(key, 0) for v, key in zip(values, labels, strict=False)}
        raise


def _label(ctx: ActionContext, each: Located) -> str:
    actor, sheet = each.actor, each.actor.sheet
    calling = sheet.class_name and sheet.level_and_class
    health = f"{actor.hp}/{actor.max_hp} HP" if actor.max_hp else ""
    return ", ".join(filter(None, (actor.name, calling, health, *standing(ctx, each))))


def standing(ctx: ActionContext, each: Located) -> list[str]:
    """Whatever keeps it from simply joining here, in words."""
    game = "" if is_of_this_game(ctx, each) else f"for {terms(each.actor).game}"
    playing = "in an encounter elsewhere" if each.playing else ""
    return list(filter(None, (fate_of(ctx.book, each.actor), game, playing)))


def choose(ctx: ActionContext, found: Sequence[Located]) -> Located:
    """The only one, or the one that the caller picks from a menu."""
    key = choose_key(ctx, "Which character?", found, {})
    return next(each for each in found if each.actor.key == key)


def clear(ctx: ActionContext) -> None:
    """Between encounters, puts the last one's party on the bench."""
    if ctx.actors and not (ctx.encounter.open or ctx.lent):
        ctx.switch_to(bench.cleared(ctx.encounter, ctx.facts.erased_seats))


def bring_home(ctx: ActionContext, found: Sequence[Located], as_party: bool = False) -> list[Actor]:
    """Puts these on this channel's bench, and gives them as they are there.

    Undo does not send back those who came from elsewhere. A query only looks at them.
    """
    clear(ctx)
    away = [each for each in found if not each.here]
    if away and ctx.is_stored:
        away = _guarded(ctx, ctx.services.homes.fetch([each.actor.key for each in away], as_party))
    for channel in dict.fromkeys(each.channel for each in away):
        actors = [each.actor for each in away if each.channel == channel]
        in_ranks = as_party and len(actors) == len(found)
        ctx.keep_through_undo(add_to_bench(ctx, actors, in_ranks))
    by_key = {actor.key: actor for actor in ctx.encounter.bench.values()}
    return [by_key[each.actor.key] for each in found if each.actor.key in by_key]


def add_to_bench(
    ctx: ActionContext, actors: Sequence[Actor], in_ranks: bool = False
) -> list[Actor]:
    """Gives benched actors of another channel, or copies, their ids here.

    A party that comes whole, `in_ranks`, brings its marching order if there is none here.
    Anyone else has the rank that it left here with, if any.
    """
    brings_order = in_ranks and any(actor.rank for actor in actors)
    if not brings_order or any(actor.rank for actor in ctx.actors.values()):
        actors = [replace(a, rank=ctx.encounter.party.ranks.get(a.key, 0)) for a in actors]
    last = ctx.encounter.last_id
    ids = {actor.id: last + number for number, actor in enumerate(actors, 1)}
    new = {id: keyed(ctx, _as_newcomer(a)) for id, a in bench.under_ids(actors, ids).items()}
    ctx.update_encounter(last_id=last + len(actors), bench=ctx.encounter.bench | new)
    return list(new.values())


def _as_newcomer(actor: Actor) -> Actor:
    """Without another channel's seats, records or encounter."""
    actives = tuple(replace(active, giver=0) for active in actor.conditions)
    return replace(actor, conditions=actives, joined=0, benched=replace(terms(actor), encounter=0))
