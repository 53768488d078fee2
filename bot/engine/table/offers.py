"""Taking up what a post offered the referee: Wake, Ignite, Apply damage, Kill."""

from collections.abc import Iterator

from bot.engine import rights
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.rules import conditions
from bot.engine.rules.attacks import offer_ignite
from bot.engine.rules.effects import in_play
from bot.engine.rules.fire import set_alight
from bot.engine.rules.wounds import hurt
from bot.engine.stored.events import Offered
from bot.engine.stored.record import Record
from bot.engine.stored.state import Actor, Applied
from bot.engine.table.condition_actions import end_by_hand


def offers_of(post: Record) -> Iterator[tuple[str, Offered]]:
    """Each offer with its key, which changes when its roll is rerolled."""
    for index, step in enumerate(post.steps):
        for place, event in enumerate(step.events):
            if isinstance(event, Offered):
                yield f"{index}.{step.rerolled_in}.{place}", event


def take(play: Play, post: Record, undone: bool, key: str, taken: bool) -> None:
    rights.need_current(play, post.encounter)
    rights.need_referee(play, "decide that")
    offer = dict(offers_of(post)).get(key)
    if undone or offer is None:
        raise Refusal("The roll behind that button was undone or rerolled.")
    if taken:
        raise Refusal("That has been done. /undo takes it back.")
    if offer.who.id not in play.actors:
        raise Refusal(f"{offer.who.name} has left the encounter.")
    play.header = {"root": post.post, "offer": key}
    play.undoable = True
    _carry_out(play, offer, play.actors[offer.who.id])


def _carry_out(play: Play, offer: Offered, actor: Actor) -> None:
    match offer.verb:
        case "ignite":
            set_alight(play, [actor])
        case "apply":
            hurt(play, actor.id, offer.damage, offer.by)
            if offer.ignites:
                offer_ignite(play, actor.id)
        case "kill":
            _kill(play, actor)
        case "end":
            entries = [entry for entry in actor.conditions if entry.name == offer.condition]
            if not entries:
                raise Refusal(f"That has already ended for {actor.name}.")
            from_source = [entry for entry in entries if entry.source in (offer.source, "")]
            end_by_hand(play, actor, from_source if offer.source and from_source else entries)


def _kill(play: Play, actor: Actor) -> None:
    if not in_play(play.book, actor):
        raise Refusal(f"{actor.name} is past killing.")
    if actor.hp:
        play.change(actor.id, hp=0, temp=0)
    conditions.give(play, actor.id, Applied(play.book.roles.killed))
