"""Answering a hit with a reaction: a replay of its action, with the reaction added."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.core import names
from bot.engine.actions.core.base import Action, ActionContext, RecordLinks
from bot.engine.actions.core.rights import need_control, need_player
from bot.engine.actions.core.stale import standing_post, stored_post
from bot.engine.actions.history.corrections import as_they_stood
from bot.engine.actions.history.replay import Replay, need_offers_kept
from bot.engine.mechanics.combat.reactions import known_reactions
from bot.engine.mechanics.core.levels import level_of
from bot.engine.model import events as ev
from bot.engine.model.abilities import Ability
from bot.engine.model.record import BlowId, Reaction, Record, events_in
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal
from bot.engine.views.events import visible_events
from bot.engine.views.panels import key_of


class Hit(Struct, frozen=True):
    """A blow that hit, and the post that tells of it."""

    post: Record
    blow: BlowId
    event: ev.Attacked


class PressReaction(Action, frozen=True, tag="press reaction"):
    """A reaction's button, on the post of a hit. `key` stands for the reaction's name."""

    post: int
    actor: int
    key: int

    def run(self, ctx: ActionContext) -> None:
        post = standing_post(ctx, self.post)
        need_player(ctx)
        user = names.one(ctx, (self.actor,))
        need_control(ctx, user, "react for it")
        if not _is_recent(ctx, post):
            raise Refusal("That hit was before the last round, so it is too late to answer it.")
        hits = [h for h in _hits_on(user, post) if self.key in map(key_of, h.event.reactions)]
        known = {key_of(each[0].name): each for each in known_reactions(ctx.book, user)}
        if not hits or self.key not in known:
            raise Refusal(f"{user.name} can no longer answer that hit in that way.")
        (ability, slot), hit = known[self.key], _chosen(ctx, hits)
        by_slot = slot is not None and ctx.book.system.spell_level == "slot"
        react(ctx, hit, ability, (slot or 0) if by_slot else level_of(user), slot is not None)


def _chosen(ctx: ActionContext, hits: list[Hit]) -> Hit:
    labels = {}
    for place, hit in enumerate(hits):
        seen = (e for e in visible_events(ctx.viewer, [hit.event]) if isinstance(e, ev.Attacked))
        what = next((f"{e.who.name}'s hit" for e in seen), "A hit")
        harm = f", for {hit.event.harm.amount}" if hit.event.harm else ""
        labels[str(place)] = f"{place + 1}. {what}{harm}"
    return hits[int(ctx.choose("Which hit?", labels))]


def latest_hit(ctx: ActionContext, user: Actor, attackers: list[Actor]) -> Hit | None:
    """The last hit on the user in this round or the one before, by one of these or by anyone."""
    seq, ids = ctx.facts.cursor.undo, {actor.id for actor in attackers}
    for _ in range(limits.REPLAYED):
        record = ctx.services.record(seq)
        if record is None or (record.kind == "action" and not _is_recent(ctx, record)):
            break
        if record.kind == "action" and record.action:
            hits = _hits_on(user, stored_post(ctx, record.seq).record)
            if fitting := [hit for hit in hits if not ids or hit.blow.attacker in ids]:
                return fitting[-1]
        seq = record.previous
    return None


def _is_recent(ctx: ActionContext, post: Record) -> bool:
    now = ctx.encounter
    same_count = post.encounter == now.number and post.post >= now.expedition.counted_from
    return same_count and post.round >= now.round - 1


def _hits_on(user: Actor, post: Record) -> Iterator[Hit]:
    struck = Counter[int]()
    for event in post.events():
        if isinstance(event, ev.Attacked) and event.target.id == user.id:
            struck[event.who.id] += 1
            if event.result in ("hit", "critical"):
                yield Hit(post, BlowId(event.who.id, user.id, struck[event.who.id]), event)


def _as_it_fell(hit: Hit) -> tuple[ev.Event, ...]:
    """The hit, and what followed from its roll."""
    rolls = (each.events[r.start : r.stop] for each in hit.post.outcomes for r in each.rolls)
    holding = [events for events in rolls if any(event is hit.event for event in events)]
    return tuple(holding[-1]) if holding else (hit.event,)  # an inner roll is listed last


def react(ctx: ActionContext, hit: Hit, ability: Ability, level: int, is_spell: bool) -> None:
    """Plays the hit's action again with the reaction. What was told so far announces it."""
    post, user = hit.post, ctx.actors[hit.blow.target]
    if any(each.blow == hit.blow for each in post.course.reactions):
        raise Refusal(f"{user.name} has answered that hit already.")
    ctx.emit(ev.Used(ev.ref(user), ability.name, is_spell))
    told = tuple(events_in(ctx.take_outcomes()))
    reaction = Reaction(hit.blow, ability, level, ctx.caller.seat, told, ctx.seq, _as_it_fell(hit))
    course = replace(post.course, reactions=(*post.course.reactions, reaction))
    new = Replay(ctx, post).run(course)
    for event in new.events():
        if isinstance(event, ev.Halted) and event not in post.events():
            raise Refusal(event.why)
    need_offers_kept(ctx, post, new)
    if len(list(_hits_on(user, post))) > 1:
        new = _noting_how_they_stood(ctx, new)
    ctx.links = RecordLinks(replayed=new)


def _noting_how_they_stood(ctx: ActionContext, new: Record) -> Record:
    """Adds everyone's earlier state for an undo, as the answered hit alone omits later hits."""
    outcomes, stood = list(new.outcomes), as_they_stood(ctx, new)
    for place in [n for n, each in enumerate(outcomes) if each.changed_in == ctx.seq][-1:]:
        outcomes[place] = replace(outcomes[place], if_undone=outcomes[place].if_undone + stood)
    return replace(new, outcomes=outcomes)
