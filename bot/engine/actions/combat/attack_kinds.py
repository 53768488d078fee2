"""Which weapons can make a melee, thrown or ranged attack, and how each then counts."""

from msgspec.structs import replace

from bot.engine.actions.core.base import ActionContext
from bot.engine.mechanics.gear.arms import (
    armed_sheet,
    is_a_thing,
    is_used_up,
    with_range_of_its_power,
)
from bot.engine.mechanics.places.ranges import swung, thrown
from bot.engine.model.book import Book
from bot.engine.model.data import AttackKind
from bot.engine.model.rules import Routine, Weapon
from bot.engine.model.state import Actor


def own_weapons(ctx: ActionContext, actor: Actor) -> list[Weapon]:
    return armed_sheet(ctx.book, actor).all_weapons()


def weapons_for(ctx: ActionContext, attacker: Actor, kind: AttackKind) -> list[Weapon]:
    """Its weapons of that kind. Failing those, what is swung can be thrown, and the reverse."""
    own = sorted(own_weapons(ctx, attacker), key=lambda each: each.kind != kind)
    fitting = [each for each in own if is_of_kind(each, kind)]
    # Oil that is carried for a lantern is not thrown unasked.
    flasks = [each for each in fitting if attacker.gear and (each.ignites or each.harms)]
    if proper := [each for each in fitting if each not in flasks]:
        return proper
    # A flask is no weapon in the hand.
    held = (each for each in own if each.name and not (each.natural or each.ignites or each.harms))
    adaptable = [each for each in held if {each.kind, kind} == {"melee", "thrown"}]
    return ([each for each in adaptable if each.small] or adaptable) + flasks


def improvised(book: Book, usual: Routine, kind: AttackKind) -> Routine:
    """An attack of a kind that it has no weapon for. Dice given with no weapon suit any kind."""
    plain = usual if not usual[0].name else (Weapon("", book.system.damage),)
    spends = book.system.ammunition if kind == "ranged" else ""
    return tuple(replace(each, kind=kind, ammunition=spends) for each in plain)


def is_of_kind(weapon: Weapon, kind: AttackKind) -> bool:
    """People say "ranged" of a bow too."""
    return weapon.kind == kind or (kind == "ranged" and weapon.kind != "melee")


def as_kind(book: Book, attacker: Actor, weapon: Weapon, kind: AttackKind) -> Weapon:
    """The weapon as it makes that kind of attack, however far off the target is."""
    if kind == "melee":
        is_spent = weapon.kind == "thrown" and is_used_up(book, attacker, weapon)
        return replace(swung(weapon), ammunition=weapon.ammunition) if is_spent else swung(weapon)
    missile = replace(thrown(weapon), kind=weapon.kind if is_of_kind(weapon, kind) else kind)
    missile = with_range_of_its_power(book, attacker, missile)
    if (weapon.kind, kind) == ("melee", "thrown") and is_a_thing(weapon) and not missile.range:
        # What was not made for throwing carries no further than the least of those that were.
        ranges = (w.range for w in book.weapons.values() if w.kind == "melee" and w.range)
        return replace(missile, range=min(ranges, key=max, default=()))
    return missile
