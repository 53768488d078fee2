"""What an actor fights with when no weapon is named."""

from collections.abc import Iterator, Set
from itertools import chain

from msgspec.structs import replace

from bot.engine.mechanics.combat.blows import attack_tags
from bot.engine.mechanics.core.effects import bans_for
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.weapon_tags import weapon_tags
from bot.engine.mechanics.gear.arms import armed_sheet
from bot.engine.mechanics.gear.hands import must_draw
from bot.engine.model.book import Book
from bot.engine.model.events import Reasons
from bot.engine.model.rules import Routine, Weapon
from bot.engine.model.state import Actor, Sheet


def usual_routine(book: Book, actor: Actor) -> Routine:
    return armed_sheet(book, actor).usual_weapons() or (Weapon("", book.system.damage),)


def melee_weapon(book: Book, actor: Actor) -> Weapon:
    """Its usual weapon, or else the first that it could use hand to hand as its conditions are."""
    own = (usual_routine(book, actor)[0], *armed_sheet(book, actor).all_weapons())
    melee = [each for each in own if each.kind == "melee"] or [Weapon("", book.system.damage)]
    return next((each for each in melee if not bans_on_routine(book, actor, (each,))), melee[0])


def lit_weapons(book: Book, actor: Actor) -> list[Weapon]:
    """The book's weapons that it has as a condition of the same name, such as a light."""
    return [book.weapons[each.name] for each in actor.conditions if each.name in book.weapons]


def routines_of(sheet: Sheet) -> list[Routine]:
    """Each way in which the actor can attack, the usual one first."""
    return list(dict.fromkeys([*sheet.routines, *((weapon,) for weapon in sheet.weapons)]))


def sequels(book: Book, actor: Actor, blows: Routine) -> Routine:
    """For one weapon out of a routine, the allowed blows that follow a hit of it there."""
    if len(blows) > 1 or blows in actor.sheet.routines:
        return ()
    routine = next((each for each in actor.sheet.routines if each[:1] == blows), ())
    following = (each for each in routine[1:] if each.needs_hits == 1)
    return tuple(each for each in following if not bans_on_routine(book, actor, (each,)))


def spares(book: Book, routine: Routine, target: Actor) -> bool:
    """Whether all of these weapons would rather be used on someone else."""
    return all(
        each.spares and not profile(book, target).traits.isdisjoint(each.spares) for each in routine
    )


def acts_of(book: Book, actor: Actor, routine: Routine) -> tuple[Set[str], ...]:
    """The tags of each attack, and then of drawing each weapon that is not in hand."""
    weapons = dict.fromkeys(routine)
    draws = ({"draw", *weapon_tags(each)} for each in weapons if must_draw(book, actor, each))
    return (*(attack_tags(book, weapon) for weapon in weapons), *draws)


def bans_on_routine(book: Book, actor: Actor, routine: Routine) -> Reasons:
    """The actor's own conditions that forbid any of these weapons."""
    bans = (bans_for(book, actor, tags) for tags in acts_of(book, actor, routine))
    return tuple(dict.fromkeys(chain.from_iterable(bans)))


def is_banned_at_anyone(book: Book, actor: Actor, routine: Routine) -> bool:
    """Whether those bans hold even at a condition's source, such as what has swallowed it."""
    at_source = (
        bans_for(book, actor, {*tags, "related"}) for tags in acts_of(book, actor, routine)
    )
    return bool(bans_on_routine(book, actor, routine)) and any(at_source)


def fallback_routine(book: Book, actor: Actor) -> Routine | None:
    """What it can still fight with when its usual weapons are forbidden, if anything."""
    for routine in _fallbacks(book, actor):
        allowed = tuple(each for each in routine if not bans_on_routine(book, actor, (each,)))
        if allowed:
            return allowed
    return None


def _fallbacks(book: Book, actor: Actor) -> Iterator[Routine]:
    usual = usual_routine(book, actor)
    if not usual[0].name and (actor.sheet.routines or not actor.character):
        # A creature that was given dice and no weapon is taken to fight with its body.
        yield tuple(replace(weapon, natural=True) for weapon in usual)
    sheet = armed_sheet(book, actor)
    yield from sorted(routines_of(sheet), key=lambda routine: not routine[0].small)
    if unarmed := book.weapons.get(book.system.unarmed):
        yield (unarmed,)
