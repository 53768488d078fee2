"""Gives experience: shared evenly, halved for some, swayed by prime requisites, and capped."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from fractions import Fraction

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics.characters.levels import (
    earned_level,
    next_level_xp,
    own_level,
    xp_for,
    xp_of,
)
from bot.engine.mechanics.core.derivation import without_conditions
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.encounters.casualties import (
    earns_xp,
    is_defeated_foe,
    with_casualties,
    witnesses,
)
from bot.engine.model.book import Book
from bot.engine.model.events import Earned, Share, ref
from bot.engine.model.party import Session
from bot.engine.model.state import Actor, Encounter

Pot = tuple[int, Collection[int]]  # some experience, and the ids of those who share it


def share_out(tx: Transaction, pots: Iterable[Pot]) -> tuple[Share, ...]:
    """Each one's parts are added up before they are rounded down."""
    parts: dict[int, Fraction] = defaultdict(Fraction)
    for xp, ids in pots:
        for id in ids:
            parts[id] += Fraction(xp, len(ids))
    everyone = tx.encounter.bench | tx.actors
    began = _session_levels(tx, [everyone[id] for id in parts])
    return tuple(_earn(tx, everyone[id], parts[id], began[id]) for id in sorted(parts))


def _session_levels(tx: Transaction, gainers: list[Actor]) -> dict[int, int]:
    """The level from which each began this session, whether or not Level up has been pressed."""
    party, number = tx.encounter.party, tx.encounter.number
    session = party.session
    levels = dict(session.levels) if session and session.encounter == number else {}
    for actor in gainers:
        earned = earned_level(tx.book, actor)
        # If it is now lower, or further on than one level, the referee or a drain has moved it.
        if earned - levels.setdefault(actor.id, earned) not in (0, 1):
            levels[actor.id] = earned
    if gainers and tx.book.system.one_level_at_a_time:
        tx.update_encounter(party=replace(party, session=Session(number, levels)))
    return levels


def end_session(tx: Transaction) -> None:
    """Lets everyone gain another level."""
    if tx.encounter.party.session:
        tx.update_encounter(party=replace(tx.encounter.party, session=None))


def _earn(tx: Transaction, actor: Actor, part: Fraction, began: int) -> Share:
    book, had = tx.book, xp_of(tx.book, actor)
    half = any(trait in book.system.half_xp for trait in actor.sheet.traits)
    percent = prime_bonus(book, actor)
    due = part * (100 + percent) // (200 if half else 100)
    gained = max(0, min(due, _ceiling(book, actor, began) - had))
    return replace(set_xp(tx, actor, had + gained), half=half, percent=percent, lost=due - gained)


def set_xp(tx: Transaction, actor: Actor, xp: int) -> Share:
    """Sets its experience, with no bonus and no cap, and says what that changed."""
    now = replace(actor, xp=max(0, min(xp, limits.XP)))
    if actor.id in tx.actors:
        tx.update_actor(actor.id, xp=now.xp)
    else:
        tx.update_encounter(bench=tx.encounter.bench | {actor.id: now})
    has, needs = xp_of(tx.book, now), next_level_xp(tx.book, now) or 0
    gained = has - xp_of(tx.book, actor)
    level = own_level(now) + 1
    return Share(ref(now), gained, has=has, needs=needs, next_level=level, floored=has > xp)


def _ceiling(book: Book, actor: Actor, began: int) -> int:
    """One short of two levels past `began`, in a book that gives one level at a time."""
    kind, level = book.classes.get(actor.sheet.class_name), began + 2
    if book.system.one_level_at_a_time and kind and level <= len(kind.levels):
        return (xp_for(book, actor, level) or limits.XP + 1) - 1
    return limits.XP


def prime_bonus(book: Book, actor: Actor) -> int:
    """The percentage that its prime requisites add. A score that is not on its sheet adds none.

    Conditions that lower a score for a while, as a shadow's touch does, do not count.
    """
    kind = book.classes.get(actor.sheet.class_name)
    scores = without_conditions(book, actor).sheet.scores
    if kind and kind.prime_bonus:
        fitting = (
            row.percent
            for row in kind.prime_bonus
            if all(scores.get(score, 0) >= least for score, least in row.least.items())
        )
        return max(fitting, default=0)
    rows = book.system.prime_bonus
    if not (kind and kind.prime and rows) or (score := scores.get(kind.prime[0])) is None:
        return 0
    return next((row for row in rows if score <= row.upto), rows[-1]).bonus


def owed_for_foes(book: Book, encounter: Encounter) -> list[Pot]:
    """The experience that has not been given, with those who were there for it and survive."""
    sharers = _sharers_in(book, encounter)
    fallen = with_casualties(book, encounter.casualties, encounter.actors.values())
    return [(c.count * c.xp, sharers(c.owed)) for c in fallen if c.xp and c.owed != ()]


def _sharers_in(book: Book, encounter: Encounter) -> Callable[[tuple[int, ...] | None], set[int]]:
    """A function that narrows a foe's `owed` to the ids of those who can take a share.

    One who has left the encounter still has a share, while this channel is its home.
    """
    actors = encounter.actors
    bench = encounter.bench.values()
    left = {a.id: a for a in bench if a.benched and a.benched.encounter == encounter.number}
    survivors = {id for id, actor in (left | actors).items() if earns_xp(book, actor)}
    here = witnesses(book, actors.values())
    return lambda owed: survivors.intersection(here if owed is None else owed)


def pay_for_foes(tx: Transaction) -> Earned:
    """Gives what is owed for defeated foes, and marks it as given. The caller tells of it.

    What no survivor can share stays owed, since they may yet be raised.
    """
    pots, sharers = owed_for_foes(tx.book, tx.encounter), _sharers_in(tx.book, tx.encounter)
    if shared := [(xp, ids) for xp, ids in pots if ids]:
        for foe in [a for a in tx.actors.values() if a.sheet.xp and is_defeated_foe(tx.book, a)]:
            if sharers(foe.owed):
                tx.update_actor(foe.id, owed=())
        fallen = tx.encounter.casualties
        paid = tuple(replace(c, owed=()) if c.xp and sharers(c.owed) else c for c in fallen)
        tx.update_encounter(casualties=paid)
    return Earned(sum(xp for xp, _ in shared or pots), share_out(tx, pots), "foes")
