"""Who is out of the fight for good, and the list of them that an encounter keeps."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics.actors.wounds import is_dead
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.sides import in_play, is_of_party, may_rise
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.model.book import Book
from bot.engine.model.holdings import ON_BODIES, Holding, Pile, together
from bot.engine.model.state import Actor, Casualty, Encounter
from bot.engine.text import stem


def is_beaten(book: Book, actor: Actor) -> bool:
    """Whether it is out of play, or has a condition that the book counts as defeat."""
    if not actor.conditions:
        return False
    return not (in_play(book, actor) and profile(book, actor).traits.isdisjoint(book.system.beaten))


def is_defeated_foe(book: Book, actor: Actor) -> bool:
    return not (is_of_party(actor) or actor.hidden) and is_beaten(book, actor)


def has_escaped(book: Book, actor: Actor) -> bool:
    """Whether it ran, and has not since been brought down."""
    traits, system = profile(book, actor).traits, book.system
    if traits.isdisjoint(system.escaped) or is_dead(book, actor):
        return False
    downing = set(system.beaten) - set(system.escaped)
    return not in_play(book, actor) or traits.isdisjoint(downing)


def is_body(book: Book, actor: Actor) -> bool:
    """Whether it lies out of play, with its things there for the taking.

    Whoever ran took them along, and one of the party who only gave up still has a say over them.
    """
    if in_play(book, actor) or has_escaped(book, actor):
        return False
    return not is_of_party(actor) or actor.hp == 0 or is_dead(book, actor)


def is_far_away(book: Book, actor: Actor) -> bool:
    """Whether it has run right out of the fight."""
    return not in_play(book, actor) and has_escaped(book, actor)


def earns_xp(book: Book, actor: Actor) -> bool:
    """Whether it is a living character or retainer, and not a mule or a summoned ally."""
    marks = (book.system.retainer_trait, *book.system.half_xp)
    counts = actor.character or any(trait in marks for trait in actor.sheet.traits)
    return counts and is_of_party(actor) and not (is_dead(book, actor) or is_unpaid(book, actor))


def is_unpaid(book: Book, actor: Actor) -> bool:
    """Whether it takes no share even if a player runs it, as a horse does not."""
    sheet = actor.sheet
    return not sheet.class_name and any(trait in book.system.no_share for trait in sheet.traits)


def witnesses(book: Book, actors: Iterable[Actor]) -> tuple[int, ...]:
    """The ids of those who would share a foe's experience now. No actor has the id 0."""
    return tuple(a.id for a in actors if not a.away and earns_xp(book, a)) or (0,)


def with_casualties(
    book: Book, earlier: Iterable[Casualty], actors: Iterable[Actor]
) -> tuple[Casualty, ...]:
    """The earlier ones, and these actors' dead and defeated."""
    fallen = list(earlier)
    for actor in actors:
        if is_defeated_foe(book, actor):
            sheet = actor.sheet
            is_empty = actor.searched or has_escaped(book, actor)
            kind = Casualty(stem(actor.name), xp=sheet.xp, owed=actor.owed)
            fallen.append(replace(kind, treasure=sheet.treasure, searched=is_empty))
        elif is_dead(book, actor) and not actor.hidden:
            fallen.append(Casualty(actor.name, of_party=True))
    return merged(fallen)


def with_remains(book: Book, encounter: Encounter, leaving: list[Actor]) -> Encounter:
    """The encounter with the casualties among these actors, and the things on their bodies."""
    bodies = [actor for actor in leaving if can_be_searched(book, actor)]
    left = [Holding(actor.gear, actor.coins) for actor in bodies]
    encounter = replace(encounter, ceded=_ceded_after(encounter, leaving, bodies))
    if any(left):
        earlier = [pile.things for pile in encounter.ground if pile.spot == ON_BODIES]
        others = (pile for pile in encounter.ground if pile.spot != ON_BODIES)
        encounter = replace(encounter, ground=(*others, Pile(ON_BODIES, together(earlier + left))))
    return replace(encounter, casualties=with_casualties(book, encounter.casualties, leaving))


def _ceded_after(
    encounter: Encounter, leaving: list[Actor], bodies: list[Actor]
) -> dict[int, Holding]:
    """What the bodies had from the party goes with their things, and the rest is gone."""
    pooled = [actor.id for actor in bodies]
    pooled += [ON_BODIES.owner for pile in encounter.ground if pile.spot == ON_BODIES]
    gone = {ON_BODIES.owner, *(actor.id for actor in leaving)}
    kept = {id: things for id, things in encounter.ceded.items() if id not in gone}
    on_bodies = together(encounter.ceded.get(id, Holding()) for id in pooled)
    return kept | {ON_BODIES.owner: on_bodies} if on_bodies else kept


def can_be_searched(book: Book, actor: Actor) -> bool:
    return is_defeated_foe(book, actor) and not has_escaped(book, actor)


def note_captive(tx: Transaction, actor: Actor) -> None:
    """Keeps the defeat of a foe that is about to join the party, as if it had left."""
    if is_defeated_foe(tx.book, actor):
        tx.update_encounter(casualties=with_casualties(tx.book, tx.encounter.casualties, [actor]))
        tx.update_actor(actor.id, owed=(), searched=True)


def is_captive(actor: Actor) -> bool:
    """Whether it came to the party as a defeated foe."""
    return is_of_party(actor) and actor.owed == ()


def is_prisoner(book: Book, actor: Actor) -> bool:
    """Whether it is a living captive that stays out of play until the referee frees it."""
    if actor.character or not is_captive(actor):
        return False
    return not (in_play(book, actor) or is_dead(book, actor) or has_escaped(book, actor))


def merged(casualties: Iterable[Casualty]) -> tuple[Casualty, ...]:
    """Those of one kind put together. Past the limit, those who are owed nothing are forgotten."""
    counts = Counter[Casualty]()
    for casualty in casualties:
        counts[replace(casualty, count=1)] += casualty.count
    kinds = [replace(kind, count=count) for kind, count in counts.items()]
    if len(kinds) > limits.ACTORS:
        kinds.sort(key=lambda kind: not kind.xp or kind.owed == ())
    return tuple(kinds[: limits.ACTORS])


def beaten_foes(tx: Transaction) -> list[Actor]:
    """The monsters that everyone has seen beaten, but for bodies that will get up again."""
    beaten = (actor for actor in tx.actors.values() if is_defeated_foe(tx.book, actor))
    return [actor for actor in beaten if not may_rise(tx.book, actor)]
