"""The weapons that an actor has, and the thing that each is. Only this joins a sheet to gear.

Each weapon is one thing, in one place. It is among the gear, or else only the sheet lists it, or
else the actor `lacks` it.
"""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from bot.engine.mechanics.core.supplies import keeps_arms
from bot.engine.model.abilities import AttackStep
from bot.engine.model.book import Book
from bot.engine.model.holdings import Holding, Stack
from bot.engine.model.rules import UNNAMED_WEAPON, Routine, Weapon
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


def carried_weapons(book: Book, actor: Actor) -> dict[str, Stack]:
    """The weapons among its gear, by their folded names. Of two alike, it is the one in hand."""
    found: dict[str, Stack] = {}
    for stack in actor.gear:
        if (weapon := weapon_of(book, stack)) and (stack.ready or fold(weapon.name) not in found):
            found[fold(weapon.name)] = stack
    return found


def listed_weapons(book: Book, actor: Actor) -> dict[str, Stack]:
    """The weapons that only its sheet lists, and that it has not parted with, as things."""
    absent = {*actor.lacks, *carried_weapons(book, actor)}
    return {name: stack for name, stack in _sheets_things(actor).items() if name not in absent}


def _sheets_things(actor: Actor) -> dict[str, Stack]:
    found: dict[str, Stack] = {}
    for weapon in filter(is_a_thing, actor.sheet.all_weapons()):
        found.setdefault(fold(weapon.name), Stack(name_as_a_thing(weapon), 1, weapon=weapon))
    return found


def weapon_things(book: Book, actor: Actor) -> dict[str, Stack]:
    """Every weapon that it has and could part with, by its folded name."""
    return carried_weapons(book, actor) | listed_weapons(book, actor)


def thing_for(book: Book, actor: Actor, weapon: Weapon) -> Stack | None:
    """The thing of its own with which it makes an attack with this weapon, in any grip."""
    if not is_a_thing(weapon):
        return None
    named = _thing_called(book, actor, fold(weapon.name))
    return next((s for s in (named, *actor.gear) if s and weapon_of(book, s) == weapon), named)


def _thing_called(book: Book, actor: Actor, name: str) -> Stack | None:
    things = weapon_things(book, actor)
    gripped = (stack for stack in things.values() if name in book.item_of(stack).grips)
    return things.get(name) or max(gripped, key=lambda stack: stack.ready, default=None)


def as_gripped(book: Book, actor: Actor, weapon: Weapon) -> Weapon:
    """Another grip of an enchanted thing, such as in two hands, has that thing's plus."""
    stack = thing_for(book, actor, weapon)
    if stack and stack.plus and not stack.look and weapon.listed_as in book.item_of(stack).grips:
        return replace(enchanted(weapon, f"{stack.plus:+}"), name=weapon.name)
    return weapon


def held(book: Book, actor: Actor) -> list[Stack]:
    """The things of which it has one in hand. With no gear, a weapon takes no hand."""
    ready = [stack for stack in actor.gear if stack.ready and book.item_of(stack).hands]
    last = last_wielded(book, actor) if actor.equipped or ready else None
    return [*ready, replace(last, ready=True)] if last and last not in actor.gear else ready


def last_wielded(book: Book, actor: Actor) -> Stack | None:
    """The weapon that it last took up, if it still has that."""
    return _thing_called(book, actor, fold(actor.wielded)) if actor.wielded else None


def weapons_in_hand(book: Book, actor: Actor) -> list[Weapon]:
    """The one that it last took up comes first."""
    last = last_wielded(book, actor)
    stacks = sorted(held(book, actor), key=lambda stack: not last or stack.kind != last.kind)
    return [weapon for stack in stacks if (weapon := weapon_of(book, stack))]


def is_used_up(book: Book, actor: Actor, weapon: Weapon) -> bool:
    """Whether one attack is the end of it, as with a flask or a grenade and not with a javelin."""
    stack = thing_for(book, actor, weapon)
    return book.item_of(stack or Stack(weapon.name, 1, weapon=weapon)).consumed


def with_range_of_its_power(book: Book, actor: Actor, weapon: Weapon) -> Weapon:
    """Gives a thrown weapon with no range that of its item's own throwing ability, if any."""
    if weapon.kind != "thrown" or weapon.range:
        return weapon
    stack = thing_for(book, actor, weapon)
    for power in book.item_of(stack).abilities if stack else ():
        throws = any(isinstance(s, AttackStep) and s.kind == "thrown" for s in power.steps)
        if throws and isinstance(power.range, int) and power.range:
            return replace(weapon, range=(power.range,))
    return weapon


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
        alike = [weapon for weapon in typed if fold(name_as_a_thing(weapon)) == fold(stack.name)]
        has_new_dice = stack.weapon in earlier or any(not weapon.listed_as for weapon in alike)
        bare = replace(stack, weapon=None) if has_new_dice and not stack.plus else stack
        entry = Entry(stack.name, Holding((bare,)), known=fold(stack.name) in book.items)
        (own,) = as_one_of(book, entry, typed).things.gear
        is_new_kind = all(own.kind != other.kind for other in (*now.gear, *gear))
        gear.append(own if alike and is_new_kind and not stack.look else stack)
    return replace(now, gear=tuple(gear))


def as_gained(book: Book, actor: Actor, things: Holding) -> Holding:
    """What joins its gear when it gets these from elsewhere.

    If it has never kept weapons in its gear, one that it lost from its sheet returns to the sheet.
    If it gains a second sword while only its sheet lists the first, both join its gear.
    """
    own = _sheets_things(actor)
    if not keeps_arms(book, actor):
        things -= Holding(tuple(own[n] for n in actor.lacks if own.get(n) in things.gear))
    listed, names = listed_weapons(book, actor), weapon_names(book, things)
    twins = (s for name, s in listed.items() if name in names and not book.item_of(s).consumed)
    return things + Holding(tuple(twins))


def lacks_after_parting(book: Book, actor: Actor, things: Holding) -> tuple[str, ...]:
    """Its `lacks` once these have left it, less old names that no book or sheet lists."""
    named = {*book.weapons, *_sheets_things(actor)}
    parted = weapon_names(book, things) - carried_weapons(book, actor).keys()
    return tuple(sorted(parted | named.intersection(actor.lacks))) if parted else actor.lacks


def armed_sheet(book: Book, actor: Actor) -> Sheet:
    """Its sheet with the weapons that it has at hand, the one to use if none is named first.

    The sheet's numbers stand for a thing of the same name, unless that came with dice of its own.
    """
    sheet = _with_weapon_named(actor.sheet)
    if not (actor.gear or actor.lacks or actor.equipped):
        return sheet
    things = carried_weapons(book, actor)
    stacks = sorted(things.values(), key=lambda stack: book.item_of(stack).consumed)
    carried = {fold(w.name): w for stack in stacks if (w := weapon_of(book, stack))}

    def kept(weapons: Routine) -> Routine:
        at_hand = (each for each in weapons if fold(each.name) not in actor.lacks)
        return tuple(_as_carried(sheet, each, things, carried) for each in at_hand)

    own, routines = kept(sheet.weapons), tuple(filter(None, map(kept, sheet.routines)))
    by_name = carried | {fold(each.name): each for each in reversed(sum(routines, own))}
    first = tuple(by_name[fold(each.name)] for each in _in_use(book, actor)[:1])
    if first and routines and first[0].name not in (weapon.name for weapon in routines[0]):
        routines = tuple(dict.fromkeys((first, *routines)))
    if not (first or own or routines) and all(book.item_of(s).consumed for s in stacks):
        first = (_bare_attack(book, actor),)
    weapons = tuple(dict.fromkeys((*first, *own, *(by_name[name] for name in carried))))
    return replace(sheet, weapons=weapons, routines=routines)


def _with_weapon_named(sheet: Sheet) -> Sheet:
    """Where its usual attack is only "weapon", the first weapon that it was given comes before."""
    usual = sheet.routines[0] if sheet.weapons and sheet.routines else ()
    if not usual or any(each.name != UNNAMED_WEAPON for each in usual):
        return sheet
    named = sheet.weapons[:1] * len(usual)
    return replace(sheet, routines=tuple(dict.fromkeys((named, *sheet.routines))))


def _as_carried(
    sheet: Sheet, typed: Weapon, things: dict[str, Stack], carried: dict[str, Weapon]
) -> Weapon:
    """A sheet's weapon with its thing's ammunition, or that thing if it has dice of its own."""
    thing = carried.get(name := fold(typed.name), typed)
    own = name in things and things[name].weapon
    is_another = own and not own.listed_as and own not in sheet.all_weapons()
    return thing if is_another else replace(typed, ammunition=thing.ammunition)


def _bare_attack(book: Book, actor: Actor) -> Weapon:
    """One who has parted with its weapons is unarmed. One who never had any does plain damage."""
    unarmed = book.weapons.get(book.system.unarmed) if actor.lacks else None
    return unarmed or Weapon("", book.system.damage)


def _in_use(book: Book, actor: Actor) -> list[Weapon]:
    """The weapons in its hands, or else the one that it has put away, as for a torch."""
    last = last_wielded(book, actor)
    put_away = last and last in actor.gear and weapon_of(book, last)
    return weapons_in_hand(book, actor) or ([put_away] if put_away else [])


def namesakes(book: Book, actor: Actor) -> dict[str, Weapon]:
    """Its weapons that only their dice tell apart, each by its name and dice, as `sword 2d6`."""
    carried = [weapon for stack in actor.gear if (weapon := weapon_of(book, stack))]
    found: dict[str, Weapon] = {}
    for weapons in armed_sheet(book, actor).all_weapons(), carried:
        kinds = Counter(name for name, _ in {(fold(w.name), w.damage) for w in weapons})
        for weapon in (each for each in weapons if each.name and kinds[fold(each.name)] > 1):
            found.setdefault(f"{weapon.name} {weapon.damage}".strip(), weapon)
    return found


def typed_names(book: Book, actor: Actor) -> dict[Weapon, str]:
    """What to type for each of its weapons that shares a name with another."""
    return {weapon: label for label, weapon in namesakes(book, actor).items()}


def is_at_hand(book: Book, actor: Actor, weapon: Weapon) -> bool:
    """False for a weapon that it has parted with, or that is missing among those that it carries.

    One whose weapons nobody has listed among its gear can use any that the book has.
    """
    name = fold(weapon.name)
    if not is_a_thing(weapon) or thing_for(book, actor, weapon):
        return True
    if any(name in (lost, *book.item_of(Stack(lost, 1)).grips) for lost in actor.lacks):
        return False
    has_own_dice = not (weapon.listed_as or is_alike(weapon))
    if has_own_dice or any(fold(active.name) == name for active in actor.conditions):
        return True
    return not (actor.equipped and keeps_arms(book, actor))


def is_a_light(book: Book, weapon: Weapon) -> bool:
    """Whether it is a weapon only while it burns, as a torch is."""
    active = book.find_condition(weapon.name)
    return bool(active and book.rule_of(active).hands)
