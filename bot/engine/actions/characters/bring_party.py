"""The `party` option of /encounter start."""

from math import ceil

from msgspec.structs import replace

from bot.engine.actions.actors import carry_over, roster
from bot.engine.actions.core import homes
from bot.engine.actions.core.base import ActionContext, Located
from bot.engine.mechanics.homes import bench
from bot.engine.mechanics.homes.conditions import pace
from bot.engine.mechanics.time.expedition import resume, same_dungeon
from bot.engine.model.state import Actor, Outing
from bot.engine.refusal import Refusal, listed
from bot.engine.text import fold


def bring_party(ctx: ActionContext) -> None:
    """Brings in the living party of this channel, or of its parent if it has none."""
    keys, outing = ctx.encounter.party.members, ctx.encounter.outing
    if not keys and (parent := ctx.services.homes.parent()):
        keys, outing = bench.members(parent), bench.latest_outing(parent)
    if not keys and any(actor.character for actor in ctx.actors.values()):
        raise Refusal("The party is in this encounter. To start anew, use /encounter end first.")
    if not keys:
        raise Refusal("This channel's last encounter had no characters. Leave party out.")
    missing = _missing(ctx, homes.living(ctx, homes.with_keys(ctx, keys)))
    if not missing and not (ctx.took_seat and any(a.character for a in ctx.actors.values())):
        raise Refusal("Nobody of the last party is left to bring. Leave party out.")
    missing = [_for_this_game(ctx, each) for each in missing]
    own = _free_to_come(ctx, [each for each in missing if homes.is_of_this_game(ctx, each)])
    coming = homes.bring_home(ctx, own, as_party=True)
    coming += [_copy_of(ctx, each) for each in missing if not homes.is_of_this_game(ctx, each)]
    if coming:
        roster.bring_back(ctx, coming)
    if outing and not ctx.encounter.expedition.elapsed:
        _go_on_from(ctx, outing)


def _missing(ctx: ActionContext, party: list[Located]) -> list[Located]:
    """The members who are not yet in the encounter. Refuses if a stranger has one's name."""
    seen = [actor for actor in ctx.actors.values() if not actor.hidden or actor.key]
    here = {fold(actor.name) for actor in seen if actor.key}
    taken = {fold(actor.name) for actor in seen} - here
    by_name = {fold(each.actor.name): each for each in reversed(party)}
    missing = [each for name, each in reversed(by_name.items()) if name not in here]
    for name in (each.actor.name for each in missing if fold(each.actor.name) in taken):
        raise Refusal(f"The name {name} is taken here. Rename it with /actor edit.")
    return missing


def _free_to_come(ctx: ActionContext, party: list[Located]) -> list[Located]:
    """Only its referee or its player can take a character out of a running encounter."""
    busy = [each for each in party if each.playing and each.may_be_taken]
    if busy:
        question = f"In a running encounter in another channel: {_names(busy)}."
        choices = {"take": "Take them out of it, and bring them", "": "Go on without them"}
        busy = busy if ctx.ask(question, choices) else []
    staying = [each for each in party if each.playing and each not in busy]
    if seen := [each for each in staying if not each.actor.hidden]:
        ctx.warn(
            f"Left in a running encounter in another channel: {_names(seen)}. "
            "A player's /join brings a character from there."
        )
    return [each for each in party if each not in staying]


def _names(party: list[Located]) -> str:
    return listed((each.actor.name for each in party), most=8)


def _for_this_game(ctx: ActionContext, member: Located) -> Located:
    """For one of another game, its player's namesake of this game, if they have one."""
    if homes.is_of_this_game(ctx, member):
        return member
    who = member.actor.seat, member.actor.name
    here = (each for each in homes.at_home(ctx) if (each.actor.seat, each.actor.name) == who)
    namesakes = homes.living(ctx, (*here, *ctx.services.homes.namesakes(member.actor.key)))
    return next((each for each in namesakes if homes.is_of_this_game(ctx, each)), member)


def _copy_of(ctx: ActionContext, member: Located) -> Actor:
    """A copy of another game's character, on the bench. The original stays as it is."""
    seat = member.actor.seat or ctx.services.homes.seat_player_of(member.actor.key)
    return carry_over.copied(ctx, replace(member.actor, seat=seat))


def _go_on_from(ctx: ActionContext, outing: Outing) -> None:
    """The party's clock runs on, in this book's rounds."""
    rate, old = pace(ctx.book, outing.round_seconds), outing.expedition
    so_far = replace(
        same_dungeon(old, ctx.encounter),
        elapsed=ceil(old.elapsed * rate),
        entered=ceil(old.entered * rate),
    )
    resume(ctx, so_far)
