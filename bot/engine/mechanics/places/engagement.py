"""Whether an attacker can get at a target: from where it strikes, and with which weapons."""

from msgspec import Struct

from bot.engine.mechanics.places.distance import distance, far, scale
from bot.engine.mechanics.places.leeway import Leeway, names_of, way_to
from bot.engine.mechanics.places.ranges import as_used, can_shoot, longest_range, reach_of
from bot.engine.model.events import Reason, Reasons, ref
from bot.engine.model.rules import Routine, Weapon
from bot.engine.model.state import Actor


class Engagement(Struct, frozen=True):
    """How an attack would be made. With `bans` it cannot be."""

    weapons: Routine  # as they are used at that distance, less any that do not carry
    place: int | None = None  # None: one of the two has no place, so distance does not count
    bans: Reasons = ()

    @property
    def is_melee(self) -> bool:
        return any(weapon.kind == "melee" for weapon in self.weapons)


def engage(leeway: Leeway, routine: Routine, target: Actor, run_up: int = 0) -> Engagement:
    """A melee attacker closes until all its weapons reach, or else until its longer ones do.

    `run_up` is the least that it must close over, in feet as they are printed.
    """
    book, feet = leeway.book, distance(leeway.actor, target)
    if feet is None or target.id == leeway.actor.id:
        return Engagement(routine)
    used = as_used(book, leeway.encounter, routine, feet)
    reaches = {reach_of(book, w) for w in used if w.kind == "melee" and not w.needs_hits}
    crowded_out = False
    for reach in sorted(reaches):
        place = leeway.towards(target.place or 0, reach)
        gap = abs((target.place or 0) - place)
        if gap <= reach and leeway.has_room(place):
            weapons = _that_carry(leeway, routine, gap, melee=True)
            return Engagement(weapons, place, _short_run(leeway, target, feet - gap, run_up))
        crowded_out |= gap <= reach
    if missiles := _that_carry(leeway, routine, feet, melee=False):
        return Engagement(missiles, leeway.place)
    if crowded_out:
        return Engagement(used, leeway.place, _no_room(leeway))
    # What can be thrown, and does not carry so far, is out of reach like any other blade.
    bans = out_of_reach(leeway, target) if reaches else _no_shot(leeway, used[0], target, feet)
    return Engagement(used, leeway.place, bans)


def _that_carry(leeway: Leeway, routine: Routine, feet: int, melee: bool) -> Routine:
    """The blows that can be struck over so many feet. What follows a hit goes with the first."""
    book, encounter = leeway.book, leeway.encounter
    used = as_used(book, encounter, routine, feet)

    def carries(weapon: Weapon) -> bool:
        if weapon.needs_hits and weapon is not used[0]:
            return carries(used[0])
        if weapon.kind == "melee":
            return melee and feet <= reach_of(book, weapon)
        return leeway.forced or can_shoot(book, encounter, weapon, feet)

    return tuple(filter(carries, used))


def out_of_reach(leeway: Leeway, target: Actor) -> Reasons:
    """Why it cannot come within reach of the target, with how far that is and what would work."""
    book, encounter, name = leeway.book, leeway.encounter, leeway.actor.name
    limit = leeway.limit(way_to(leeway.place, target.place or 0))
    away = f"{far(book, encounter, leeway.feet_to(target))} away"
    if limit.by == "conditions" and limit.reasons:
        advice = f"{name} cannot go nearer, unless the referee uses force."
        return *limit.reasons, _ban(target, away, advice)
    if limit.by == "enemies":
        advice = "Whoever is in the way must fall first, unless the referee uses force."
        return (_ban(target, f"{away}, behind {names_of(limit.enemies)}", advice),)
    move = f"/move to:{target.name}"
    move = f"Close in, or {move}," if _closes_on(leeway, target) else move
    closer = f" {move} goes that far." if limit.feet else ""
    return (_ban(target, away, f"{leeway.explain(limit)}.{closer}"),)


def _closes_on(leeway: Leeway, target: Actor) -> bool:
    """Whether Close in, which makes for the nearest enemy, leads to this target."""
    enemy = leeway.nearest_enemy
    return enemy is not None and enemy.place == target.place


def _short_run(leeway: Leeway, target: Actor, feet: int, run_up: int) -> Reasons:
    """Why closing so many feet is no clear run. It must start outside any melee, and pass none."""
    if leeway.forced or not run_up:
        return ()
    book, encounter = leeway.book, leeway.encounter
    needed = run_up * scale(book, encounter)
    in_the_way = leeway.first_to_fight(way_to(leeway.place, target.place or 0))[:1]
    enemy = leeway.nearest_enemy if leeway.is_beset else next(iter(in_the_way), None)
    if enemy and leeway.feet_to(enemy) < leeway.feet_to(target):
        target, feet = enemy, leeway.feet_to(enemy) - book.system.reach
    if feet >= needed:
        return ()
    advice = f"That needs a run of {far(book, encounter, needed)}. A plain attack would work."
    return (_ban(target, "too near", advice),)


def _no_room(leeway: Leeway) -> Reasons:
    width = leeway.encounter.width
    advice = f"There is room for {width} to fight there, and it is taken. The others shoot or wait."
    return (_ban(leeway.actor, "crowded out", advice),)


def _no_shot(leeway: Leeway, weapon: Weapon, target: Actor, feet: int) -> Reasons:
    book, encounter = leeway.book, leeway.encounter
    longest, name = longest_range(book, encounter, weapon), weapon.name or "attack"
    if longest is not None and feet > longest:
        move = (
            "Close in first"
            if _closes_on(leeway, target)
            else f"/move to:{target.name} goes nearer"
        )
        advice = f"The {name} carries {far(book, encounter, longest)}. {move}."
        return (_ban(target, f"{far(book, encounter, feet)} away", advice),)
    if feet <= book.system.reach:
        return (_ban(target, "too close for a missile", "Fight hand to hand, or fall back first."),)
    return (_ban(target, f"{far(book, encounter, feet)} away", "This book allows no such shot."),)


def _ban(who: Actor, label: str, advice: str) -> Reason:
    return Reason("forbid", ref(who), label, advice=advice)
