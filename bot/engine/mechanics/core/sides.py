"""Who is in the fight, and who fights whom."""

from collections.abc import Iterable, Sequence

from bot.engine.mechanics.core.profiles import ABOUT_TO_RISE, profile
from bot.engine.model.book import Book
from bot.engine.model.effects import Forbid
from bot.engine.model.state import PARTY, Actor, Encounter
from bot.engine.model.viewer import PUBLIC


def is_object(actor: Actor) -> bool:
    """Whether it is a thing, such as a door, with no hit points and no attacks."""
    return actor.hp is None and not (actor.character or actor.sheet.routines or actor.sheet.weapons)


def in_play(book: Book, actor: Actor) -> bool:
    """False for the dead, and for others whom a condition has taken out of the fight."""
    return not any(map(book.puts_out_of_play, actor.conditions))


def has_yielded(book: Book, actor: Actor) -> bool:
    """Whether it is out of play and yet open to attack, as one who has surrendered is."""
    if in_play(book, actor):
        return False
    fates = (rule for rule in profile(book, actor).conditions.values() if rule.out_of_play)
    bans = (e for rule in fates for e in rule.effects if isinstance(e, Forbid))
    return not any(ban.on == "against" and "attack" in ban.when for ban in bans)


def can_be_affected(book: Book, actor: Actor) -> bool:
    """Whether a spell or a venom can still do something to it."""
    return in_play(book, actor) or has_yielded(book, actor)


def may_rise(book: Book, actor: Actor) -> bool:
    """Whether it is a body that will get up again, unless something is done to it first."""
    return not in_play(book, actor) and ABOUT_TO_RISE in profile(book, actor).traits


def is_gone(book: Book, actor: Actor) -> bool:
    """Whether it is out of play and will stay so, so that groups and areas leave it out."""
    return not (in_play(book, actor) or may_rise(book, actor))


def is_of_party(actor: Actor) -> bool:
    return actor.character or actor.side == PARTY


def is_retainer(book: Book, actor: Actor) -> bool:
    return book.system.retainer_trait in actor.sheet.traits


def fate_of(book: Book, actor: Actor) -> str:
    """The label of the condition that has put it out of play, such as "Dead", or "" if none has."""
    return next((book.rule_of(a).label for a in actor.conditions if book.puts_out_of_play(a)), "")


def is_present(book: Book, actor: Actor) -> bool:
    """False for those who are away, dead or otherwise out of play."""
    return not actor.away and in_play(book, actor)


def party_present(book: Book, encounter: Encounter) -> list[Actor]:
    """The party, less those who are away or out of play."""
    return [a for a in encounter.actors.values() if is_of_party(a) and is_present(book, a)]


def party_in_play(book: Book, encounter: Encounter) -> list[Actor]:
    """The party, with those who are away but not the dead."""
    return [a for a in encounter.actors.values() if is_of_party(a) and in_play(book, a)]


def is_fighting(book: Book, actor: Actor) -> bool:
    """Whether it is present, and no mere object."""
    return not is_object(actor) and is_present(book, actor)


def enemies_of(book: Book, actor: Actor, among: Iterable[Actor]) -> list[Actor]:
    return [other for other in among if other.side != actor.side and is_fighting(book, other)]


def is_in_a_fight(book: Book, encounter: Encounter, actor: Actor) -> bool:
    """Whether it faces an enemy in sight."""
    if not encounter.open or encounter.expedition.exploring:
        return False
    return bool(enemies_of(book, actor, PUBLIC.actors(encounter)))


def enemies_and_friends(actor: Actor, among: Sequence[Actor]) -> dict[str, list[Actor]]:
    """Those meant by each word. One with no numbers counts, as a table may keep none for a foe."""
    return {
        "enemies": [other for other in among if other.side != actor.side],
        "friends": [other for other in among if other.side == actor.side],
    }


def joins_all_attack(book: Book, actor: Actor) -> bool:
    """Whether it attacks when its whole side does. Players' characters and the hidden do not."""
    return not (actor.character or actor.hidden) and is_fighting(book, actor)


def foes_among(actors: Sequence[Actor]) -> list[Actor]:
    """Those who are against the characters, fallen or not. None, unless those are on one side."""
    present = [actor for actor in actors if not actor.away]
    sides = {actor.side for actor in present if actor.character}
    others = [actor for actor in present if actor.side not in sides and not is_object(actor)]
    return others if len(sides) == 1 else []
