"""A character's conditions, taken out of one encounter and put into another."""

from collections.abc import Collection, Iterator, Mapping, Set
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from bot.engine.mechanics.conditions.lifecycle import ended_by
from bot.engine.mechanics.core.derivation import rederived
from bot.engine.mechanics.core.sides import in_play
from bot.engine.mechanics.core.turn_order import has_had_turn
from bot.engine.mechanics.encounters.casualties import is_prisoner
from bot.engine.mechanics.fire.burns import on_ladder
from bot.engine.mechanics.time.expedition import shifted
from bot.engine.model.book import Book
from bot.engine.model.rules import Condition
from bot.engine.model.state import ActiveCondition, Actor, Encounter
from bot.engine.text import fold

_NOT_HERE = -1  # in place of the id of a source or sustainer who has been left behind


def without(book: Book, actor: Actor, ended: Collection[ActiveCondition]) -> Actor:
    """The actor without these conditions, and with the numbers that it then has."""
    if not ended:
        return actor
    lasting = tuple(active for active in actor.conditions if active not in ended)
    return rederived(book, actor, replace(actor, conditions=lasting))


def regrouped(book: Book, actor: Actor) -> Actor:
    """The actor without the conditions that end when a fight is over."""
    if is_prisoner(book, actor):
        return actor
    return without(book, actor, ended_by(book, actor, "regrouping"))


def lives_on(book: Book, actor: Actor) -> bool:
    """Whether it can go on with the party, even if only as its prisoner."""
    return in_play(book, actor) or is_prisoner(book, actor)


def without_sources(actor: Actor, gone: Mapping[int, Actor]) -> Iterator[ActiveCondition]:
    """Its conditions once these have left. Each keeps its source's name, unless that is hidden.

    Sources that were apart stay apart, so that their levels still add.
    """
    ids = {(c.name, fold(c.source), c.namesake): 0 for c in actor.conditions if not c.source_id}
    for active in actor.conditions:
        if source := gone.get(active.source_id):
            name, namesake = "" if source.hidden else source.name, 0
            while ids.setdefault((active.name, fold(name), namesake), source.id) != source.id:
                namesake += 1
            active = replace(active, source_id=0, source=name, namesake=namesake)
        yield active


def detached(book: Book, old: Encounter, actor: Actor) -> Actor:
    """The actor apart from its encounter and its book.

    Its conditions carry their rules, name their sources, and count from round 1.
    """

    def detach(was: ActiveCondition, named: ActiveCondition) -> ActiveCondition:
        active = replace(named, source_id=was.source_id)
        if active.mentions and old.actors.get(active.mentions, Actor("", hidden=True)).hidden:
            active = replace(active, detail="", source=active.source if active.source_id else "")
        # A turn that it has had is not given again by the round starting anew.
        last = max(active.ends - has_had_turn(old, actor), active.last_tick or 0, old.round)
        ends = last if active.ends or active.until else 0
        active = replace(active, mentions=0, ends=ends, until=None, custom=book.rule_of(active))
        return shifted(active, 1 - old.round)

    actives = map(detach, actor.conditions, without_sources(actor, old.actors))
    return replace(actor, conditions=tuple(actives))


def attached(book: Book, actor: Actor, round_seconds: int, round: int) -> Actor:
    """A detached actor in this book and this round. Its conditions keep their game time."""
    actor = retimed(converted(book, book, actor), pace(book, round_seconds))
    return replace(actor, conditions=tuple(shifted(each, round - 1) for each in actor.conditions))


def renumbered(actor: Actor, ids: Mapping[int, int]) -> Actor:
    """A detached actor under a new id. `ids` has those of all who stay with it, and its own."""

    def follow(active: ActiveCondition) -> ActiveCondition:
        return replace(
            active,
            source_id=active.source_id and ids.get(active.source_id, _NOT_HERE),
            sustainer=active.sustainer and ids.get(active.sustainer, _NOT_HERE),
            given_by=active.given_by and ids.get(active.given_by, 0),
        )

    return replace(actor, id=ids[actor.id], conditions=tuple(map(follow, actor.conditions)))


def among(book: Book, actor: Actor, present: Set[int]) -> Actor:
    """An attached actor, less any condition that someone who is not present was holding on it."""

    def is_let_go(active: ActiveCondition) -> bool:
        rules = (rule for _, rule in book.implied(active))
        held = any(rule.linked or "source-gone" in rule.ends_when for rule in rules)
        return not {active.sustainer, active.source_id if held else 0} - {0} <= present

    actor = without(book, actor, list(filter(is_let_go, actor.conditions)))
    actives = (c if c.source_id in present else replace(c, source_id=0) for c in actor.conditions)
    return replace(actor, conditions=tuple(actives))


def converted(book: Book, old: Book, actor: Actor) -> Actor:
    """The actor with this book's conditions. One that the book lacks brings its own rules.

    Its numbers follow the rules that its conditions now have. Its fire goes out if the book has
    none.
    """
    actives = []
    for active in actor.conditions:
        adopted = book.adopted(active.name, old.rule_of(active))
        actives.append(replace(active, name=adopted.name, custom=adopted.custom))
    fire = on_ladder(book, actor.fire) if actor.fire and book.rules.fire else None
    now = replace(actor, conditions=tuple(actives), fire=fire)
    as_they_were = tuple(
        _with_effects_of(book, active, old.rule_of(was))
        for was, active in zip(actor.conditions, actives, strict=True)
    )
    if as_they_were == now.conditions:
        return now
    return rederived(book, replace(now, conditions=as_they_were), now)


def _with_effects_of(book: Book, active: ActiveCondition, other: Condition) -> ActiveCondition:
    rule = book.rule_of(active)
    if rule.effects == other.effects:
        return active
    return replace(active, custom=replace(rule, effects=other.effects))


def pace(book: Book, round_seconds: int) -> Fraction:
    """How many of the book's rounds pass in one round of this length."""
    return Fraction(round_seconds, book.system.seconds["round"])


def retimed(actor: Actor, pace: Fraction, round: int = 1) -> Actor:
    """The actor with `pace` rounds for each that its conditions have left, from this one on."""

    def moved(last: int) -> int:
        return last if last < round else round - 1 + ceil((last - round + 1) * pace)

    actives = (
        replace(each, ends=moved(each.ends), last_tick=each.last_tick and moved(each.last_tick))
        for each in actor.conditions
    )
    return replace(actor, conditions=tuple(actives))
