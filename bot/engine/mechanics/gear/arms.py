"""The weapons that an actor has at hand: those that it carries, and those on its sheet."""

from functools import lru_cache

from msgspec.structs import replace

from bot.engine.mechanics.core.supplies import has_parted_with_arms
from bot.engine.model.abilities import AttackStep
from bot.engine.model.book import Book
from bot.engine.model.holdings import Holding, Stack
from bot.engine.model.rules import Weapon
from bot.engine.model.state import Actor, Sheet
from bot.engine.parsing.gear.entries import Entry, as_one_of
from bot.engine.parsing.weapons import enchanted, is_alike, name_as_a_thing
from bot.engine.text import fold


@lru_cache(maxsize=512)
def weapon_of(book: Book, stack: Stack) -> Weapon | None:
    """The weapon that a thing is, if it is one."""
    item = book.item_of(stack)
    weapon = stack.weapon or book.weapons.get(item.weapon)
    if weapon is None:
        return None
    if item.counter == weapon.ammunition and not item.consumed:
        weapon = replace(weapon, ammunition="")  # a javelin is not spent: it lands
    elif stack.weapon and weapon.kind == "thrown" and not item.counter:
        weapon = replace(weapon, ammunition="")  # a frag grenade goes itself, not a plain one
    if not stack.weapon and fold(item.name) != item.weapon and not item.counter:
        weapon = replace(weapon, name=item.name)
    if stack.look:
        # Its plus comes as a secret effect, so that nothing that lists weapons can show it.
        return replace(weapon, name=stack.look, tags=(*weapon.tags, "magic"))
    return enchanted(weapon, f"{stack.plus:+}") if stack.plus and weapon.damage else weapon


def weapon_names(book: Book, things: Holding) -> set[str]:
    """The folded names of the weapons among these things."""
    return {fold(weapon.name) for stack in things.gear if (weapon := weapon_of(book, stack))}


def is_used_up(book: Book, actor: Actor, weapon: Weapon) -> bool:
    """Whether one attack is the end of it, as with a flask or a grenade and not with a javelin."""
    stack = carried_weapons(book, actor).get(fold(weapon.name))
    return book.item_of(stack or Stack(weapon.name, 1, weapon=weapon)).consumed


def carried_weapons(book: Book, actor: Actor) -> dict[str, Stack]:
    """The weapons among its gear, by their folded names. Of two alike, it is the one in hand."""
    found: dict[str, Stack] = {}
    for stack in actor.gear:
        if (weapon := weapon_of(book, stack)) and (stack.ready or fold(weapon.name) not in found):
            found[fold(weapon.name)] = stack
    return found


def with_range_of_its_power(book: Book, actor: Actor, weapon: Weapon) -> Weapon:
    """Gives a thrown weapon with no range that of its item's own throwing ability, if any."""
    if weapon.kind != "thrown" or weapon.range:
        return weapon
    stack = carried_weapons(book, actor).get(fold(weapon.name))
    for power in book.item_of(stack).abilities if stack else ():
        throws = any(isinstance(s, AttackStep) and s.kind == "thrown" for s in power.steps)
        if throws and isinstance(power.range, int) and power.range:
            return replace(weapon, range=(power.range,))
    return weapon


def listed_weapons(book: Book, actor: Actor) -> dict[str, Stack]:
    """The weapons that only its sheet lists, and that it has not parted with, as things."""
    absent = {*actor.lacks, *carried_weapons(book, actor)}
    found: dict[str, Stack] = {}
    for weapon in filter(is_a_thing, actor.sheet.all_weapons()):
        if fold(weapon.name) not in absent:
            found.setdefault(fold(weapon.name), Stack(weapon.name, 1, weapon=weapon))
    return found


def is_a_thing(weapon: Weapon) -> bool:
    """Whether it can be put down, as a claw or a ray cannot."""
    return bool(weapon.name) and not weapon.natural and "spell" not in weapon.tags


def with_gear_as_typed(book: Book, was: Actor, now: Actor) -> Actor:
    """The actor with the weapons newly typed on its sheet, in the things of those names too.

    So a thing keeps those dice in other hands, whether it or the weapon was entered first.
    """
    earlier = list(was.sheet.all_weapons()) if now.gear else []
    typed = [w for w in now.sheet.all_weapons() if now.gear and is_a_thing(w) and w not in earlier]
    if not typed:
        return now
    gear: list[Stack] = []
    for stack in now.gear:
        bare = replace(stack, weapon=None) if stack.weapon in earlier else stack
        entry = Entry(stack.name, Holding((bare,)), known=fold(stack.name) in book.items)
        (own,) = as_one_of(book, entry, typed).things.gear
        is_retyped = any(fold(name_as_a_thing(weapon)) == fold(stack.name) for weapon in typed)
        is_new_kind = all(own.kind != other.kind for other in (*now.gear, *gear))
        gear.append(own if is_retyped and is_new_kind and not stack.look else stack)
    return replace(now, gear=tuple(gear))


def armed_sheet(book: Book, actor: Actor) -> Sheet:
    """Its sheet with the weapons that it has at hand, the one to use if none is named first.

    Where the sheet lists a weapon that is also carried, the sheet's numbers stand.
    """
    sheet = actor.sheet
    if not (actor.gear or actor.lacks):
        return sheet

    def kept(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        return tuple(each for each in weapons if fold(each.name) not in actor.lacks)

    stacks, typed = carried_weapons(book, actor), {fold(w.name): w for w in sheet.all_weapons()}
    carried = {
        name: weapon
        for name, stack in sorted(stacks.items(), key=lambda each: book.item_of(each[1]).consumed)
        if (weapon := _with_numbers(weapon_of(book, stack), typed.get(name)))
    }
    own = tuple(carried.get(fold(each.name), each) for each in kept(sheet.weapons))
    routines = tuple(filter(None, map(kept, sheet.routines)))
    first = _in_hand(actor, stacks, carried, own)
    if first and routines and first[0].name not in (weapon.name for weapon in routines[0]):
        routines = tuple(dict.fromkeys((first, *routines)))
    if not (first or own or routines) and all(book.item_of(s).consumed for s in stacks.values()):
        unarmed = book.weapons.get(book.system.unarmed) if actor.lacks else None
        first = (unarmed or Weapon("", book.system.damage),)
    weapons = tuple(dict.fromkeys((*first, *own, *carried.values())))
    return replace(sheet, weapons=weapons, routines=routines)


def _with_numbers(carried: Weapon | None, typed: Weapon | None) -> Weapon | None:
    return replace(typed, ammunition=carried.ammunition) if carried and typed else carried


def _in_hand(
    actor: Actor, stacks: dict[str, Stack], carried: dict[str, Weapon], own: tuple[Weapon, ...]
) -> tuple[Weapon, ...]:
    """The weapon that it last took up, or else any that it holds."""
    wielded = fold(actor.wielded)
    ready = sorted((name for name in carried if stacks[name].ready), key=lambda n: n != wielded)
    listed = [each for each in own if each.name == actor.wielded != "" and wielded not in carried]
    return tuple([*(listed if actor.equipped else ()), *(carried[name] for name in ready)][:1])


def is_at_hand(book: Book, actor: Actor, weapon: Weapon) -> bool:
    """False for a weapon that it has parted with, or that is missing among those that it carries.

    One whose weapons nobody has listed among its gear can use any that the book has.
    """
    name = fold(weapon.name)
    if not is_a_thing(weapon) or not (actor.gear or actor.lacks):
        return True
    if any(name in (lost, *book.item_of(Stack(lost, 1)).grips) for lost in actor.lacks):
        return False
    carried = carried_weapons(book, actor)
    others = [each.name for each in actor.sheet.all_weapons()]
    others += (active.name for active in actor.conditions)
    if name in carried or not (weapon.listed_as or is_alike(weapon)) or name in map(fold, others):
        return True
    packed = (name for stack in actor.gear for name in (stack.name, *book.item_of(stack).grips))
    if name in map(fold, packed) and not is_a_light(book, weapon):
        return True
    has_arms = not all(book.item_of(stack).consumed for stack in carried.values())
    return not (actor.equipped and (has_arms or has_parted_with_arms(book, actor)))


def is_a_light(book: Book, weapon: Weapon) -> bool:
    """Whether it is a weapon only while it burns, as a torch is."""
    active = book.find_condition(weapon.name)
    return bool(active and book.rule_of(active).hands)
