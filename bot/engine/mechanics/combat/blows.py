"""One attack, in the books' order: bans, automatic results, advantage, the roll, the critical."""

from collections.abc import Set
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.mechanics.actors.wounds import Harm, after_wound, wound
from bot.engine.mechanics.combat.hit_damage import HitDamage, roll_hit_damage
from bot.engine.mechanics.combat.reactions import open_to
from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.core import counters
from bot.engine.mechanics.core.defences import qualities_of
from bot.engine.mechanics.core.effects import aim, capped, reasons_for, with_effect
from bot.engine.mechanics.core.gear_effects import ITEM_COUNTER
from bot.engine.mechanics.core.number_effects import unseen_change
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.transaction import LatestHit, PendingTrigger, Transaction
from bot.engine.mechanics.core.weapon_tags import weapon_tags
from bot.engine.mechanics.fire.burns import may_catch_fire
from bot.engine.mechanics.gear.arms import is_a_light
from bot.engine.mechanics.gear.ground import after_throw
from bot.engine.mechanics.places.distance import distance
from bot.engine.mechanics.places.ranges import distance_tags, range_modifiers
from bot.engine.mechanics.rolls.die_rolls import passes, roll_dice, with_overrides
from bot.engine.model.book import Book
from bot.engine.model.effects import AC, ATTACK, WEAPON_TAG
from bot.engine.model.events import (
    FRUITLESS,
    Attacked,
    AttackResult,
    DieRoll,
    Harmed,
    Overrides,
    Reason,
    Reasons,
    Unaffected,
    ref,
)
from bot.engine.model.record import BlowId
from bot.engine.model.rules import Weapon
from bot.engine.model.state import Actor, Encounter
from bot.engine.refusal import listed
from bot.engine.text import fold


class Blow(Struct, frozen=True):
    """An attack that is about to be rolled."""

    attacker: int
    target: int
    weapon: Weapon
    overrides: Overrides
    vs: int | None = None  # in place of the target's armour class
    sure: bool = False  # it hits with no roll
    double: bool = False  # its damage is doubled
    instead: Reasons = ()  # why this is not the attacker's usual weapon


class Struck(Struct, frozen=True):
    """How a blow fell. If it is "open", with no number to beat, `harm` has not been applied."""

    result: AttackResult
    roll: DieRoll | None
    harm: Harm | None
    dealt: int = 0  # the damage as the target felt it

    @property
    def hit(self) -> bool:
        return self.result in ("hit", "critical")


class _Rolled(Struct, frozen=True):
    """A roll to hit, after any reaction to it."""

    result: AttackResult
    roll: DieRoll | None
    reasons: Reasons  # all the effects on the blow
    why: Reasons  # those that the post gives for the roll


@lru_cache(maxsize=256)
def attack_tags(book: Book, weapon: Weapon) -> frozenset[str]:
    """The words by which effects pick out an attack with this weapon, such as melee or small."""
    name = WEAPON_TAG + weapon.name
    missile = {weapon.ammunition} if weapon.ammunition.startswith(ITEM_COUNTER) else ()
    of_roll = book.roll_tags("attack", "attack")
    return frozenset({*of_roll, weapon.kind, name, *weapon_tags(weapon), *missile})


def attack_reasons(
    book: Book, encounter: Encounter, attacker: Actor, target: Actor | None, weapon: Weapon
) -> Reasons:
    """Every effect, of either side or of the distance between them, that meets the attack."""
    tags = attack_tags(book, weapon) | aim(attacker, target)
    tags |= distance_tags(book, encounter, attacker, target, weapon)
    return range_modifiers(book, attacker, tags) + reasons_for(book, attacker, tags, target)


def strike(tx: Transaction, blow: Blow) -> Struck | Reasons:
    """Rolls the attack and applies its damage. If it is not made, gives what forbids it."""
    book, attacker, reasons = tx.book, tx.actors[blow.attacker], _reasons(tx, blow)
    lack = () if blow.overrides.forced else lack_of_weapons(attacker, (blow.weapon,))
    if bans := _bans(book, attacker, blow, reasons) or lack:
        return bans
    id, hit = _counted(tx, blow), LatestHit(blow.target)
    tags = {blow.weapon.kind, *weapon_tags(blow.weapon)}
    rolled = _roll_with_reactions(tx, blow, id, hit, reasons, tags)
    target = tx.actors[blow.target]
    struck, harmed, tags = _land(tx, blow, attacker, rolled, tags)
    _queue_triggers(tx, blow, struck, tags)
    if struck.harm and harmed:
        hit.taken = _taken_from(tx, target)
        after_wound(tx, struck.harm, harmed)
    if struck.hit and tx.interrupt:
        tx.interrupt(tx, id, "after hit", tags)
    _use_up(tx, attacker, target, blow.weapon)
    return struck


def _roll_with_reactions(
    tx: Transaction, blow: Blow, id: BlowId, hit: LatestHit, reasons: Reasons, tags: set[str]
) -> _Rolled:
    """Rolls to hit. A reaction may block the hit, or have the same dice judged again."""
    result, roll, why = _to_hit(tx, blow, reasons)
    tx.hit = hit
    if result == "hit" and tx.interrupt and tx.interrupt(tx, id, "before hit", tags):
        if hit.blocked:
            result = "blocked"
        else:
            tx.pick_up_dice()
            result, roll, why = _to_hit(tx, blow, reasons := _reasons(tx, blow))
    return _Rolled(result, roll, reasons, why)


def _land(
    tx: Transaction, blow: Blow, attacker: Actor, rolled: _Rolled, tags: set[str]
) -> tuple[Struck, Harmed | None, set[str]]:
    """Deals any damage and tells of the blow. Gives how it fell, the wound, and all of its tags."""
    book, target, result, roll = tx.book, tx.actors[blow.target], rolled.result, rolled.roll
    lands = result not in FRUITLESS
    critical = lands and _is_critical(book, rolled.reasons, roll)
    harmless = lands and not _can_harm(book, blow.weapon, target)
    damage = HitDamage()
    if lands and not harmless:
        damage = roll_hit_damage(
            tx, blow.weapon.damage, target, rolled.reasons, critical, blow.double
        )
    if critical and result == "hit" and damage.by_type:
        result = "critical"
    tags = tags | _tags_of(damage, critical)
    harm = Harm(damage.by_type, tags, attacker.id, throw=damage.throw) if damage.by_type else None
    harmed = wound(tx, target.id, harm) if harm and result != "open" else None
    struck = Struck(result, roll, harm, harmed.amount if harmed else 0)
    event = _attacked(tx, blow, attacker, target, struck, tags)
    why = capped(blow.instead + rolled.why + damage.reasons)
    tx.emit(replace(event, damage=damage.working, harm=harmed, reasons=why))
    if harmless and not blow.overrides.secret:
        only = f"it harms only {listed(blow.weapon.harms, 'or')}"
        tx.emit(Unaffected(ref(target), blow.weapon.name, only, ref(attacker)))
    return struck, harmed, tags


def _attacked(
    tx: Transaction, blow: Blow, attacker: Actor, target: Actor, struck: Struck, tags: set[str]
) -> Attacked:
    """The blow's event, without its damage and reasons."""
    return Attacked(
        who=ref(attacker),
        target=ref(target),
        result=struck.result,
        roll=struck.roll,
        weapon=blow.weapon.name,
        armour=tx.book.armour_text(struck.roll.vs) if struck.roll else "",
        note="" if struck.result in FRUITLESS else _note(tx, blow),
        forced=blow.overrides.forced,
        secret=blow.overrides.secret,
        reactions=open_to(tx.book, tx.encounter, target, attacker, tags, _is_felled(tx, target))
        if struck.hit
        else (),
        thrown=blow.weapon.kind == "thrown" and bool(distance(attacker, target)),
    )


def _bans(book: Book, attacker: Actor, blow: Blow, reasons: Reasons) -> Reasons:
    """The conditions that forbid it, or else its lack of ammunition."""
    lack = counters.shortage(book, attacker, book.counter(blow.weapon.ammunition), 1)
    empty = (Reason("forbid", ref(attacker), lack),) if lack else ()
    return with_effect(reasons, "forbid") or empty


def lack_of_weapons(attacker: Actor, weapons: tuple[Weapon, ...]) -> Reasons:
    """A reason if it has parted with all of them, as by throwing its last at an earlier target."""
    if weapons and all(fold(weapon.name) in attacker.lacks for weapon in weapons):
        return (Reason("forbid", ref(attacker), f"left with no {weapons[0].name}"),)
    return ()


def _use_up(tx: Transaction, attacker: Actor, target: Actor, weapon: Weapon) -> None:
    """Spends the missile, or leaves a thrown weapon where it fell. A thrown light goes out."""
    counters.spend(tx, attacker.id, tx.book.counter(weapon.ammunition))
    if weapon.kind == "thrown" and (attacker.gear or attacker.equipped):
        thrower = tx.actors[attacker.id]
        if is_a_light(tx.book, weapon):
            lit = [each for each in thrower.conditions if each.name == fold(weapon.name)]
            lifecycle.end(tx, thrower.id, lit)
        else:
            after_throw(tx, thrower, target, weapon)


def _tags_of(damage: HitDamage, critical: bool) -> set[str]:
    """What a hit's damage says of the blow, such as that it was critical, magic or silver."""
    tags = {"critical"} if critical else set()
    for reason in with_effect(damage.reasons, "magic"):
        tags |= {"magic", reason.dice or "magic"}
    # A weapon is magic or silver as a whole, whichever of its dice says so.
    return tags | {quality for type, _ in damage.by_type for quality in qualities_of(type)}


def _reasons(tx: Transaction, blow: Blow) -> Reasons:
    attacker, target = tx.actors[blow.attacker], tx.actors[blow.target]
    reasons = attack_reasons(tx.book, tx.encounter, attacker, target, blow.weapon)
    reasons = with_overrides(reasons, blow.overrides)
    if blow.weapon.whole_bonus is None:
        reasons += unseen_change(tx.book, attacker, ATTACK, attacker.sheet.bonus)
    if blow.vs is None:
        reasons += unseen_change(tx.book, target, AC, target.sheet.ac)
    return reasons


def _counted(tx: Transaction, blow: Blow) -> BlowId:
    parties = blow.attacker, blow.target
    tx.blows[parties] = nth = tx.blows.get(parties, 0) + 1
    return BlowId(*parties, nth)


def _is_felled(tx: Transaction, target: Actor) -> bool:
    return tx.actors[target.id].hp == 0


def _note(tx: Transaction, blow: Blow) -> str:
    """The weapon's note, unless the weapon ignites and its target cannot catch fire."""
    futile = blow.weapon.ignites and not may_catch_fire(tx.book, tx.actors[blow.target])
    return "" if futile else blow.weapon.note


def _can_harm(book: Book, weapon: Weapon, target: Actor) -> bool:
    return not weapon.harms or not profile(book, target).traits.isdisjoint(weapon.harms)


def _to_hit(
    tx: Transaction, blow: Blow, reasons: Reasons
) -> tuple[AttackResult, DieRoll | None, Reasons]:
    """Whether the blow hits, its roll if it took one, and the effects that bore on that."""
    if failing := with_effect(reasons, "fail"):
        return "miss", None, failing
    if (hitting := with_effect(reasons, "hit")) or blow.sure:
        return "hit", None, hitting
    vs = tx.actors[blow.target].sheet.ac if blow.vs is None else blow.vs
    armour = tuple(r for r in with_effect(reasons, "armour") if vs is None or r.amount > vs)
    vs = max(reason.amount for reason in armour) if armour else vs
    rule, bonus = tx.book.roll_rule("attack"), blow.weapon.whole_bonus
    bonus = tx.actors[blow.attacker].sheet.bonus if bonus is None else bonus
    roll, why = roll_dice(tx, rule, reasons, bonus + blow.weapon.bonus, vs, blow.overrides)
    # A face that always misses needs no number to beat, and leaves the referee nothing to apply.
    verdict = False if vs is None and roll.kept in rule.fails_on else passes(rule, roll)
    return "open" if verdict is None else "hit" if verdict else "miss", roll, why + armour


def _is_critical(book: Book, reasons: Reasons, roll: DieRoll | None) -> bool:
    by_face = roll is not None and roll.kept in book.roll_rule("attack").critical_on
    return book.system.critical != "none" and (by_face or bool(with_effect(reasons, "critical")))


def _queue_triggers(tx: Transaction, blow: Blow, struck: Struck, tags: Set[str]) -> None:
    """Notes what the blow was, such as a hit or a fumble, for the abilities that wait on it."""
    attacker, target, frozen = blow.attacker, blow.target, frozenset(tags)
    rule, face = tx.book.roll_rule("attack"), struck.roll.kept if struck.roll else 0
    lifecycle.trigger(tx, PendingTrigger("attacked", target, attacker, frozen))
    lifecycle.trigger(tx, PendingTrigger("attacking", attacker, target, frozen))
    lifecycle.trigger_from_source(tx, attacker, "source-attacking")
    if struck.hit:
        lifecycle.trigger(tx, PendingTrigger("hit", attacker, target, frozen))
    if struck.result == "critical" or (struck.hit and face in rule.critical_on):
        lifecycle.trigger(tx, PendingTrigger("critical", attacker, target, frozen))
    if face in rule.fails_on:
        lifecycle.trigger(tx, PendingTrigger("fumble", attacker, target, frozen))


def _taken_from(tx: Transaction, was: Actor) -> tuple[int, int]:
    """The hit points, and the temporary ones, that the actor has lost."""
    now = tx.actors[was.id]
    return (was.hp or 0) - (now.hp or 0), was.temp - now.temp
