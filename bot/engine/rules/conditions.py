"""Giving and ending conditions, with all that either sets off."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import Any

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.books.rulebook import Book, Moment, OnApply
from bot.engine.play import Play
from bot.engine.refusal import Refusal, listed
from bot.engine.rules.effects import borne, causes, in_play, rule_of, rules_of, source_of
from bot.engine.stored.events import Bearing, Doused, Gained, Lost, Offered, Remark, Who, Why, who
from bot.engine.stored.state import Actor, Applied, Table


def bearing_of(book: Book, table: Table, applied: Applied) -> Bearing:
    rule, actors = rule_of(book, applied), table.actors
    until, save = applied.until, applied.save
    return Bearing(
        label=rule.label,
        level=applied.level if rule.levelled or applied.level > 1 else 0,
        ends=applied.ends,
        source=who(actors[applied.source_id]) if applied.source_id else applied.source,
        detail=applied.detail,
        until=(until.moment, who(actors[until.actor])) if until else None,
        save=(book.skill_label(save.skill), save.vs) if save else None,
        sustainer=who(actors[applied.sustainer]) if applied.sustainer else None,
        suspended=applied.suspended,
        borrowed_from=rule.book if applied.name in book.borrowed else "",
        implies=tuple(book.conditions[key].label for key in rule.implies),
        icon=rule.icon,
    )


def give(play: Play, id: int, applied: Applied, working: str = "") -> None:
    """Gives a condition to an actor, and a linked one to its source as well."""
    _give_one(play, id, applied, working)
    if rule_of(play.book, applied).linked and applied.source_id not in (0, id):
        partner = play.actors[applied.source_id]
        need_room(partner)
        mirrored = replace(applied, source=play.actors[id].name, source_id=id, save=None)
        _give_one(play, partner.id, mirrored)


def need_room(actor: Actor) -> None:
    if len(actor.conditions) >= limits.CONDITIONS:
        raise Refusal(f"{actor.name} bears {limits.CONDITIONS} conditions, the most. Remove one.")


def _give_one(play: Play, id: int, applied: Applied, working: str = "") -> None:
    book, was = play.book, play.actors[id]
    conditions, standing = _merged(was.conditions, applied)
    bearing = bearing_of(book, play.table, standing)
    if conditions == was.conditions:
        play.tell(Gained(who(was), bearing, how="is already"))
        return
    had = borne(book, was)
    play.change(id, conditions=conditions)
    _note_ties(play, id, standing)
    play.tell(Gained(who(was), bearing, working if standing.ends == applied.ends else ""))
    for key, rule in rules_of(book, applied):
        if rule.replaces:
            kept = (
                entry for entry in play.actors[id].conditions if entry.name not in rule.replaces
            )
            play.change(id, conditions=tuple(kept))
        for trigger in () if key in had else rule.on_apply:
            _ON_APPLY[trigger](play, id)
        for name in rule.leaves:
            _leave_behind(play, id, name, applied)


def _merged(entries: tuple[Applied, ...], new: Applied) -> tuple[tuple[Applied, ...], Applied]:
    """From the same source the later end stands. Ends that cannot be compared are both kept."""
    for index, old in enumerate(entries):
        if old.name == new.name and _terms(old) == _terms(new):
            standing = replace(
                new if (new.ends or inf) >= (old.ends or inf) else old,
                level=max(old.level, new.level),
                # Giving it again must not hand a player the right to end someone else's.
                giver=old.giver if old.giver == new.giver else 0,
            )
            return (*entries[:index], standing, *entries[index + 1 :]), standing
    return (*entries, new), new


def _terms(applied: Applied) -> tuple[Any, ...]:
    ending = applied.until, applied.save, applied.sustainer
    return applied.name, source_of(applied), applied.detail, ending


def _leave_behind(play: Play, id: int, name: str, cause: Applied) -> None:
    left = Applied(name, giver=cause.giver)
    if play.book.conditions[name].linked:
        left = replace(left, source=cause.source, source_id=cause.source_id)
    if not any(_terms(e) == _terms(left) and not e.ends for e in play.actors[id].conditions):
        give(play, id, left)


def end(
    play: Play, id: int, doomed: Sequence[Applied], why: Why = "", other: Who | None = None
) -> None:
    book, entries = play.book, play.actors[id].conditions
    doomed = [applied for applied in doomed if applied in entries]
    if not doomed:
        return
    actor = play.change(id, conditions=tuple(entry for entry in entries if entry not in doomed))
    for name, applied in {applied.name: applied for applied in doomed}.items():
        label = rule_of(book, applied).label
        play.tell(Lost(who(actor), label, why, _kept_by(book, actor, name), other))
    for applied in doomed:
        if applied.source_id and rule_of(book, applied).linked:
            partner = play.actors[applied.source_id]
            end(play, partner.id, _held(book, partner, applied.name, id), "link", who(actor))


def _kept_by(book: Book, actor: Actor, name: str) -> str:
    again = any(entry.name == name for entry in actor.conditions)
    return listed(causes(book, actor, name)) or ("another source" if again else "")


def _held(book: Book, actor: Actor, link: str, holder: int) -> list[Applied]:
    """A linked condition from this holder, and whatever rests on it, as a pin does on a grapple."""
    entries = (entry for entry in actor.conditions if entry.source_id == holder)
    return [entry for entry in entries if link in book.closures.get(entry.name, ())]


def tied_to(play: Play, id: int) -> list[tuple[int, Applied]]:
    """Conditions that the actor sustains or is the source of, each with its bearer.

    Indexed once for an action, since a search for each of many deaths would be quadratic.
    """
    if play.ties is None:
        play.ties = {}
        for actor in play.actors.values():
            for entry in actor.conditions:
                _note_ties(play, actor.id, entry)
    bearers = (play.actors[bearer] for bearer in sorted(play.ties.get(id, ())))
    return [(a.id, e) for a in bearers for e in a.conditions if id in (e.sustainer, e.source_id)]


def _note_ties(play: Play, bearer: int, entry: Applied) -> None:
    if play.ties is not None and (entry.sustainer or entry.source_id):
        for other in (entry.sustainer, entry.source_id):
            play.ties.setdefault(other, set()).add(bearer)


def end_concentration(play: Play, id: int) -> None:
    sustainer = who(play.actors[id])
    for bearer, applied in tied_to(play, id):
        if applied.sustainer == id:
            end(play, bearer, [applied], "concentration", sustainer)


def end_links(play: Play, id: int) -> None:
    book, actor = play.book, play.actors[id]
    for applied in actor.conditions:
        if rule_of(book, applied).linked:
            end(play, id, _held(book, actor, applied.name, applied.source_id))
    offer_source_gone(play, id)


def _put_out(play: Play, id: int) -> None:
    if play.actors[id].fire:
        play.tell(Doused(who(play.change(id, fire=None))))


_ON_APPLY: dict[OnApply, Callable[[Play, int], None]] = {
    "drop-held": lambda play, id: play.tell(Remark(who(play.actors[id]), "dropped held")),
    "end-concentration": end_concentration,
    "end-links": end_links,
    "put-out": _put_out,
}


def ended_by(book: Book, actor: Actor, moment: Moment) -> list[Applied]:
    return [entry for entry in actor.conditions if moment in rule_of(book, entry).ends_when]


def mark(play: Play, id: int, moment: Moment) -> None:
    """Something befell the actor: end what ends with it, and offer to end what may."""
    actor, book = play.actors[id], play.book
    for entry in actor.conditions:
        rule = rule_of(book, entry)
        if moment in rule.ends_when or moment in rule.offer_end_when:
            _befall(play, actor, actor.conditions, moment)
            return


def offer_source_gone(play: Play, id: int) -> None:
    for bearer, applied in tied_to(play, id):
        if applied.source_id == id:
            _befall(play, play.actors[bearer], [applied], "source-gone")


def _befall(play: Play, actor: Actor, entries: Sequence[Applied], moment: Moment) -> None:
    book = play.book
    doomed = [entry for entry in entries if moment in rule_of(book, entry).ends_when]
    end(play, actor.id, doomed, moment if moment in ("attacked", "stood") else "")
    if in_play(book, actor):
        for offer in dict.fromkeys(_offers(book, actor, entries, moment)):
            play.tell(offer)


def _offers(
    book: Book, actor: Actor, entries: Sequence[Applied], moment: Moment
) -> Iterator[Offered]:
    for entry in entries:
        rule = rule_of(book, entry)
        if moment in rule.offer_end_when:
            source = entry.source if moment == "source-gone" else ""
            label = rule.end_button or f"End {rule.label}:"
            yield Offered(who(actor), "end", label, entry.name, source)
