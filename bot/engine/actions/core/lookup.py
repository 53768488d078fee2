"""How an action finds characters, whether or not an encounter is running."""

from bot.engine.actions.core import homes, loans, names, rights
from bot.engine.actions.core.base import ActionContext, Located
from bot.engine.actions.core.brought_treasure import put_down_treasure
from bot.engine.mechanics.core.sides import in_play, party_in_play
from bot.engine.mechanics.encounters.casualties import earns_xp
from bot.engine.mechanics.homes.bench import terms
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal, listed
from bot.engine.text import fold, words_of


def party(ctx: ActionContext) -> list[Actor]:
    """The living party. From here on its members are in `ctx.actors`, and can be named.

    Between encounters it is the last one's, less any who are in a fight elsewhere.
    """
    if not ctx.encounter.open:
        homes.clear(ctx)
        _lend_members(ctx, homes.with_keys(ctx, ctx.encounter.party.members))
        _unpack_treasure(ctx)
    return party_in_play(ctx.book, ctx.encounter)


def _unpack_treasure(ctx: ActionContext) -> None:
    """Puts down the party's own treasure, which an undone move to a thread has left packed."""
    for actor in list(ctx.actors.values()):
        if actor.brings and {*actor.brings.members} == {*ctx.encounter.party.members}:
            put_down_treasure(ctx, actor, actor.brings)


def whole_party(ctx: ActionContext, loss: str, earners: bool = False) -> list[Actor]:
    """As `party`, but it asks before it leaves a member out. `loss` is what that one would miss.

    With `earners` it does not ask about those who never have a share, such as a mule.
    """
    living = party(ctx)
    others = [each for each in absent(ctx) if not earners or earns_xp(ctx.book, each.actor)]
    if living and others:
        who = listed((each.actor.name for each in others), most=8)
        where = "In an encounter elsewhere" if all(e.playing for e in others) else "Not here"
        ctx.ask(f"{where}: {who}, who would {loss}.", {"on": "Go on anyway"})
    return living


def absent(ctx: ActionContext) -> list[Located]:
    """The living members of the party who are not in `ctx.actors`."""
    members = homes.living(ctx, homes.with_keys(ctx, ctx.encounter.party.members))
    keys = {actor.key for actor in ctx.actors.values()}
    return [each for each in members if each.actor.key not in keys]


def lend_bodies(ctx: ActionContext) -> None:
    """Puts this channel's dead who still carry something in `ctx.actors`, whenever they fell."""
    laden = (each for each in homes.at_home(ctx) if each.actor.gear or each.actor.coins)
    dead = (each for each in laden if not in_play(ctx.book, each.actor))
    loans.lend(ctx, [each for each in dead if homes.is_of_this_game(ctx, each)])


def need_player(ctx: ActionContext, *named: names.Whom | None) -> None:
    """As `rights.need_player`, for what can be done between encounters too.

    The party is then in `ctx.actors`, with the caller's character and any who are `named`.
    """
    if not ctx.encounter.open:
        party(ctx)
        if not (ctx.is_referee or rights.characters(ctx)):
            if ctx.lent:
                rights.need_not_barred(ctx)
            make_nameable(ctx, "me")
        for whom in filter(None, named):
            if not (isinstance(whom, str) and fold(whom) in names.RESERVED):
                make_nameable(ctx, whom)
    rights.need_player(ctx)


def _lend_members(ctx: ActionContext, found: list[Located]) -> None:
    """Lends those who are free to come, as far as they are of one game and differ in name."""
    taken = {fold(actor.name) for actor in ctx.actors.values()}
    free = [each for each in found if not (each.playing or fold(each.actor.name) in taken)]
    if free and not ctx.lent:
        loans.lend(ctx, [each for each in free if _game(each) == _game(free[0])])
    else:
        loans.lend(ctx, [each for each in free if homes.is_of_this_game(ctx, each)])


def _game(each: Located) -> str:
    return terms(each.actor).game


def character(ctx: ActionContext, typed: names.Whom | None = None) -> Actor:
    """The actor that was named, or else the caller's character. It is then in `ctx.actors`.

    One who is in the encounter comes first. After that it may be any of the caller's on the
    server, or anyone who has played in this channel.
    """
    return names.one(ctx, make_nameable(ctx, typed or "me"))


def with_key(ctx: ActionContext, key: str) -> Actor:
    """As `character`, for a control. A key still fits one who lives in another channel."""
    homes.clear(ctx)
    here = [actor for actor in ctx.actors.values() if actor.key == key]
    found = here or [lent(ctx, each) for each in _known(ctx) if each.actor.key == key]
    if not found:
        raise Refusal("That character is no longer here.")
    return character(ctx, (found[0].id,))


def make_nameable(ctx: ActionContext, typed: names.Whom) -> names.Whom:
    """Lends the character that this means, if it is not here. Gives what to pass to `names`."""
    homes.clear(ctx)
    found = _not_here(ctx, typed)
    actor = lent(ctx, homes.choose(ctx, homes.likeliest(ctx, found))) if found else None
    if not ctx.encounter.open:
        members = ctx.encounter.party.members
        _lend_members(ctx, [each for each in homes.at_home(ctx) if each.actor.key in members])
    return (actor.id,) if actor else typed


def lent(ctx: ActionContext, each: Located) -> Actor:
    """One who is not in this encounter, among `ctx.actors` until the action ends."""
    if each.playing and ctx.is_stored:
        raise Refusal(
            f"{each.actor.name} is in a running encounter in another channel. Do that there."
        )
    return loans.lend(ctx, [each, *_companions(ctx, each)])[0]


def _companions(ctx: ActionContext, one: Located) -> list[Located]:
    """Between encounters, the rest of its party. Lent without them, it loses what they sustain."""
    members = ctx.encounter.party.members
    if ctx.encounter.open or not one.here or one.actor.key not in members:
        return []
    taken = {fold(actor.name) for actor in (one.actor, *ctx.actors.values())}
    others = (each for each in homes.at_home(ctx) if each.actor.key in members)
    return [e for e in others if _game(e) == _game(one) and fold(e.actor.name) not in taken]


def _not_here(ctx: ActionContext, typed: names.Whom) -> list[Located]:
    """Those outside the encounter whom this may mean, or none if it means someone in it."""
    if not isinstance(typed, str):
        if ctx.actors.keys() >= set(typed):
            return []
        return [each for each in _known(ctx) if each.here and (each.actor.id,) == typed]
    present = ctx.viewer.actors(ctx.encounter)
    if fold(typed) == "me":
        return [] if ctx.encounter.open and rights.characters(ctx) else homes.own(ctx)
    if any(fold(actor.name) == fold(typed) for actor in present):
        return []
    known, words = _known(ctx), words_of(typed)
    if exact := [each for each in known if fold(each.actor.name) == fold(typed)]:
        return exact
    if not words or any(words <= words_of(actor.name) for actor in present):
        return []
    return [each for each in known if words <= words_of(each.actor.name)]


def _known(ctx: ActionContext) -> list[Located]:
    """Those outside the encounter whom the caller may name."""
    played = [each for each in homes.at_home(ctx) if terms(each.actor).encounter]
    members = homes.with_keys(ctx, ctx.encounter.party.members)
    seen = [each for each in (*played, *members) if ctx.viewer.sees(each.actor)]
    return list({each.actor.key: each for each in (*seen, *homes.own(ctx))}.values())


def nameable(ctx: ActionContext) -> list[Actor]:
    """All whom `character` can find for the caller, for suggestions."""
    present = ctx.actors_in_sight()
    return [*present, *(each.actor for each in _known(ctx))]


def need_party_referee(ctx: ActionContext, deed: str) -> None:
    """Lets the referee through. Between encounters, that is the last one's."""
    if ctx.encounter.open:
        rights.need_referee(ctx, deed)
    elif not ctx.is_referee:
        raise Refusal(f"Only the referee can {deed}. /encounter start makes you the referee.")
