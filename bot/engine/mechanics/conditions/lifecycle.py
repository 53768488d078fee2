"""Giving and ending conditions, with all that either sets off."""

from collections.abc import Container, Sequence
from typing import assert_never

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics.conditions.condition_views import condition_view
from bot.engine.mechanics.conditions.number_changes import tell_numbers
from bot.engine.mechanics.conditions.repeats import merged, outlasting, terms_of
from bot.engine.mechanics.conditions.ties import is_spread_by, note_ties, tied_to
from bot.engine.mechanics.core.defences import Defences
from bot.engine.mechanics.core.effects import is_source
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.shorthand import condition_abilities
from bot.engine.mechanics.core.sides import in_play, is_gone, is_of_party, may_rise
from bot.engine.mechanics.core.transaction import PendingTrigger, Transaction
from bot.engine.mechanics.core.turn_order import last_round
from bot.engine.mechanics.gear.ground import let_fall
from bot.engine.mechanics.gear.hand_changes import refit
from bot.engine.model.abilities import Moment
from bot.engine.model.book import Book
from bot.engine.model.effects import DETAIL_TAG
from bot.engine.model.events import ActorRef, Doused, EndCause, Gained, Lost, Remark, ref
from bot.engine.model.rules import OnApply
from bot.engine.model.state import ActiveCondition, Actor
from bot.engine.refusal import Refusal, listed


def lasting(
    tx: Transaction, bearer: Actor, active: ActiveCondition, rounds: int
) -> ActiveCondition:
    """The condition set to last so many rounds. With 0, it has no end.

    It covers so many of the bearer's turns, and hurts or heals at exactly so many ticks.
    """
    rules = [rule for _, rule in tx.book.implied(active)]
    last_tick = tx.encounter.round + rounds - (0 if tx.round_is_over else 1)
    ends = rounds and max(last_round(tx.encounter, bearer, rounds), last_tick)
    ticks = any(each.when == "tick" for rule in rules for each in condition_abilities(rule))
    if not (rounds and ticks):
        return replace(active, ends=ends, last_tick=None)
    sways_turns = any(rule.effects for rule in rules)
    return replace(active, ends=ends if sways_turns else last_tick, last_tick=last_tick)


def immunity(book: Book, actor: Actor, active: ActiveCondition) -> str:
    """The name or tag by which the actor is immune to the condition, if it is."""
    return Defences(book, actor).immunity_to((active.name, *book.rule_of(active).tags))


def give(tx: Transaction, id: int, active: ActiveCondition, working: str = "") -> None:
    """Gives a condition to an actor, and a linked one to its source as well."""
    _give_one(tx, id, active, working)
    if tx.book.rule_of(active).linked and active.source_id not in (0, id):
        mirrored = replace(active, source=tx.actors[id].name, source_id=id, save=None)
        need_room(tx.book, tx.actors[active.source_id])
        _give_one(tx, active.source_id, mirrored)


def need_room(book: Book, actor: Actor) -> None:
    if len(actor.conditions) >= limits.CONDITIONS:
        raise Refusal(f"{actor.name} bears {limits.CONDITIONS} conditions, the most. Remove one.")
    if profile(book, actor).effect_count >= limits.EFFECTS:
        raise Refusal(
            f"{actor.name}'s conditions have {limits.EFFECTS} effects, the most. Remove one."
        )


def _give_one(tx: Transaction, id: int, active: ActiveCondition, working: str = "") -> None:
    book, was = tx.book, tx.actors[id]
    conditions, standing = merged(book, was.conditions, active)
    longer = outlasting(book, conditions, standing)
    bearer = was if longer else replace(was, conditions=conditions)
    view = condition_view(book, tx.encounter, bearer, longer or standing)
    if conditions == was.conditions:
        tx.emit(Gained(ref(was), view, how="is already"))
        return
    had = profile(book, was).conditions
    now = tx.update_actor(id, conditions=conditions)
    note_ties(tx, id, standing)
    if longer:
        tx.emit(Gained(ref(was), view, how="is already"))
    else:
        tx.emit(Gained(ref(was), view, working if standing.ends == active.ends else ""))
    note_numbers(tx, was, now, [standing])
    trigger(tx, PendingTrigger("given", id, condition=standing))
    _set_off_by_tags(tx, "gained", id, book.rule_of(standing).tags, standing.detail)
    if in_play(book, was) and not in_play(book, tx.actors[id]):
        go_with_bearer(tx, was)
    for key, rule in book.implied(active):
        if rule.replaces:
            _displace(tx, id, rule.replaces)
        for consequence in () if key in had else rule.on_apply:
            _on_apply(tx, id, consequence, active)
        if rule.hands:
            refit(tx, id, lit=True)
        for name in rule.leaves:
            _leave_behind(tx, id, name, active)


def note_numbers(tx: Transaction, was: Actor, now: Actor, cause: Sequence[ActiveCondition]) -> None:
    """Tells what these conditions' coming or going has done to their bearer's numbers."""
    if now.sheet is was.sheet:
        return
    if not all(tx.book.rule_of(active).secret for active in cause):
        tell_numbers(tx, was, now)
    if (now.hp or 0) > (was.hp or 0):
        trigger(tx, PendingTrigger("healed", now.id))


def _displace(tx: Transaction, id: int, names: Sequence[str]) -> None:
    """Ends these conditions without a word, since another has taken their place."""
    actives = tx.actors[id].conditions
    tx.update_actor(id, conditions=tuple(each for each in actives if each.name not in names))
    for active in (each for each in actives if each.name in names):
        trigger(tx, PendingTrigger("ended", id, condition=active))


def _on_apply(tx: Transaction, id: int, consequence: OnApply, cause: ActiveCondition) -> None:
    match consequence:
        case "drop-held":
            let_fall(tx, id)
            _put_out_lights(tx, id)
        case "end-concentration":
            end_concentration(tx, id)
        case "end-links":
            end_links(tx, id)
        case "put-out":
            if tx.actors[id].fire:
                tx.emit(Doused(ref(tx.update_actor(id, fire=None))))
            _put_out_lights(tx, id)
        case "pull-in":
            if source := tx.actors.get(cause.source_id):
                _pull_in(tx, tx.actors[id], source)
        case _:
            assert_never(consequence)


def _put_out_lights(tx: Transaction, id: int) -> None:
    end(tx, id, [active for active in tx.actors[id].conditions if tx.book.rule_of(active).hands])


def _pull_in(tx: Transaction, actor: Actor, source: Actor) -> None:
    """Brings it into reach, from the side on which it stood."""
    if actor.place is not None and source.place is not None:
        reach = tx.book.system.reach
        place = max(source.place - reach, min(actor.place, source.place + reach))
        tx.update_actor(actor.id, place=place)


def _leave_behind(tx: Transaction, id: int, name: str, cause: ActiveCondition) -> None:
    left = ActiveCondition(name, giver=cause.giver)
    if immunity(tx.book, tx.actors[id], left):
        return
    if tx.book.conditions[name].linked:
        left = replace(left, source=cause.source, source_id=cause.source_id)
    if not any(
        terms_of(each) == terms_of(left) and not each.ends for each in tx.actors[id].conditions
    ):
        give(tx, id, left)


def end(
    tx: Transaction,
    id: int,
    doomed: Sequence[ActiveCondition],
    why: EndCause = "",
    other: ActorRef | None = None,
) -> None:
    """Ends those of these conditions that the actor bears, and their links to others."""
    book, was = tx.book, tx.actors[id]
    actives = was.conditions
    doomed = [active for active in doomed if active in actives]
    if not doomed:
        return
    was_in_play, was_rising = in_play(book, tx.actors[id]), may_rise(book, tx.actors[id])
    actor = tx.update_actor(id, conditions=tuple(each for each in actives if each not in doomed))
    for name, active in {active.name: active for active in doomed}.items():
        rule = book.rule_of(active)
        # Nobody needs to hear that a corpse is no longer stunned.
        if was_in_play or why != "time" or rule.out_of_play:
            still = _kept_by(book, actor, name)
            told = rule.noun, rule.secret, rule.end_says
            tx.emit(Lost(ref(actor), rule.label, why, still, other, *told))
        # Its own tags were lost once already, if its bearer had gone out of play with it.
        tags = rule.tags if was_in_play or rule.out_of_play else ()
        _set_off_by_tags(tx, "lost", id, tags, active.detail)
        if rule.hands and was_in_play:
            refit(tx, id)
    if was_in_play:
        note_numbers(tx, was, actor, doomed)
        _tell_what_stays(tx, id, doomed)
    elif in_play(book, actor):
        go_with_bearer(tx, actor, "gained")
    if was_rising and why != "time" and is_gone(book, actor):
        tx.emit(Remark(ref(actor), "stays down"))
    for active in doomed:
        trigger(tx, PendingTrigger("ended", id, condition=active))
        if why == "time":
            trigger(tx, PendingTrigger("expired", id, condition=active))
        if active.source_id and book.rule_of(active).linked:
            partner = tx.actors[active.source_id]
            end(tx, partner.id, _held(book, partner, active.name, id), "link", ref(actor))
        if active.aura and why not in ("time", "concentration"):  # those end its copies anyway
            end_spread(tx, id, active)


def end_spread(tx: Transaction, id: int, active: ActiveCondition, but: Container[int] = ()) -> None:
    """Ends what the aura of the actor's condition gives, for all `but` these."""
    for bearer, copy in tied_to(tx, id):
        if bearer not in but and is_spread_by(tx.book, copy, id, active):
            end(tx, bearer, [copy])


def _tell_what_stays(tx: Transaction, id: int, ended: Sequence[ActiveCondition]) -> None:
    """Names the conditions that these leave behind, which nobody gave and so nobody expects."""
    book, actor = tx.book, tx.actors[id]
    rules = (rule for a in ended if not book.rule_of(a).secret for _, rule in book.implied(a))
    left = {name for rule in rules for name in rule.leaves}
    for active in actor.conditions if left and in_play(book, actor) else ():
        if active.name in left and active.name not in profile(book, actor).causes:
            left.remove(active.name)
            view = condition_view(book, tx.encounter, actor, active)
            tx.emit(Gained(ref(actor), view, how="is still"))


def _set_off_by_tags(
    tx: Transaction, when: Moment, id: int, tags: Sequence[str], detail: str = ""
) -> None:
    if noticed := frozenset((*tags, *[DETAIL_TAG + detail] * bool(detail))) - tx.unnoticed:
        trigger(tx, PendingTrigger(when, id, tags=noticed))


def go_with_bearer(tx: Transaction, bearer: Actor, when: Moment = "lost") -> None:
    """What the actor bears, such as a light, is lost as it leaves play, and gained as it returns.

    That is so only for those who stay. The bearer keeps it, and with it whatever its detail ties.
    """
    for active in bearer.conditions:
        _set_off_by_tags(tx, when, bearer.id, tx.book.rule_of(active).tags)


def _kept_by(book: Book, actor: Actor, name: str) -> str:
    """What still gives the actor this condition after it lost one of them, in words, or ""."""
    again = any(active.name == name for active in actor.conditions)
    causes = dict.fromkeys(profile(book, actor).causes.get(name, ()))
    return listed(causes, most=3) or ("another source" if again else "")


def _held(book: Book, actor: Actor, link: str, holder: int) -> list[ActiveCondition]:
    """A linked condition from this holder, and whatever rests on it, as a pin does on a grapple."""
    actives = (active for active in actor.conditions if active.source_id == holder)
    return [active for active in actives if link in dict(book.implied(active))]


def end_concentration(tx: Transaction, id: int) -> None:
    sustainer = ref(tx.actors[id])
    for bearer, active in tied_to(tx, id):
        if active.sustainer == id:
            end(tx, bearer, [active], "concentration", sustainer)


def end_links(tx: Transaction, id: int) -> None:
    """The actor has died or is leaving: its grapples end, and what it gave has no source left."""
    book, actor = tx.book, tx.actors[id]
    for active in actor.conditions:
        if book.rule_of(active).linked:
            end(tx, id, _held(book, actor, active.name, active.source_id))
    _pass_to_band(tx, id)
    trigger_from_source(tx, id, "source-gone")


def _pass_to_band(tx: Transaction, id: int) -> None:
    """What the actor gave as one of a band now comes from another of it, if any is in sight."""
    book = tx.book
    for bearer, active in tied_to(tx, id):
        if active.source_id == id and (rule := book.rule_of(active)).from_band:
            others = (a for a in tx.actors.values() if a.id not in (id, bearer) and not a.hidden)
            heirs = (a for a in others if is_source(rule, active, a) and in_play(book, a))
            if heir := next(heirs, None):
                passed = replace(active, source=heir.name, source_id=heir.id)
                swap(tx, bearer, active, passed)
                note_ties(tx, bearer, passed)


def trigger_from_source(tx: Transaction, id: int, moment: Moment) -> None:
    """Raises the moment on each condition whose source is this actor."""
    for bearer, active in tied_to(tx, id):
        if active.source_id == id:
            trigger(tx, PendingTrigger(moment, bearer, condition=active))


def end_what_the_dead_left(tx: Transaction) -> None:
    """Once a fight is over, ends what a button offered to end as its source died."""

    def has_fallen(actor: Actor) -> bool:
        return actor.hp == 0 or any(each.name == tx.book.killed for each in actor.conditions)

    for source in [a for a in tx.actors.values() if has_fallen(a) and is_gone(tx.book, a)]:
        for bearer, active in () if source.hidden else tied_to(tx, source.id):
            offered = "source-gone" in tx.book.rule_of(active).offer_end_when
            if offered and active.source_id == source.id and is_of_party(tx.actors[bearer]):
                end(tx, bearer, [active])


def ended_by(book: Book, actor: Actor, moment: str) -> list[ActiveCondition]:
    return [active for active in actor.conditions if moment in book.rule_of(active).ends_when]


def trigger(tx: Transaction, pending: PendingTrigger) -> None:
    """Raises a moment: ends the conditions that end with it, and queues it for abilities."""
    when, only = pending.when, pending.condition
    doomed = [c for c in ended_by(tx.book, tx.actors[pending.actor], when) if only in (None, c)]
    if doomed:
        end(tx, pending.actor, doomed, when if when in ("attacked", "stood") else "")
    tx.pending_triggers.append(pending)


def swap(tx: Transaction, id: int, old: ActiveCondition, new: ActiveCondition) -> None:
    """Changes one of the actor's conditions in place, and tells nobody."""
    actives = tx.actors[id].conditions
    tx.update_actor(id, conditions=tuple(new if each == old else each for each in actives))
