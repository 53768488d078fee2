"""Attacks, in the books' order: bans, automatic results, advantage, the roll, the critical."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.books.rulebook import Book, Kind, Weapon
from bot.engine.dice import parse_damage
from bot.engine.parsing import names
from bot.engine.parsing.amounts import read_amount, typed_as
from bot.engine.parsing.sheets import armour_text, read_armour
from bot.engine.parsing.weapons import (
    Routine,
    natural_routine,
    own_weapons,
    routine_named,
    usual_routine,
    weapon_tags,
)
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.rights import need_control, need_player
from bot.engine.rules import conditions
from bot.engine.rules.attempts import Manner, Reasons, aim, allowed, gets_to_act, note_acted, throw
from bot.engine.rules.effects import in_play, on_the_throw, reasons_for, refuse_if_forbidden, that
from bot.engine.rules.wounds import aftermath, wound
from bot.engine.stored.events import Attacked, ByType, Offered, Throw, who
from bot.engine.stored.plans import Swing
from bot.engine.stored.state import Actor

Outcome = Literal["hit", "critical", "miss", "open"]


class Blow(Struct, frozen=True):
    weapon: str | None = None
    kind: Kind | None = None
    damage: str | None = None
    vs: str | None = None


def attack(play: Play, target: str, actor: str | None, blow: Blow, manner: Manner) -> None:
    need_player(play)
    manner.check(play)
    targets = names.several(play, target)
    attacker = names.acting(play, actor, besides=targets)
    need_control(play, attacker, "attack with it")
    routine = _routine(play, attacker, blow, manner)
    if len(targets) * len(routine) > limits.ACTION_ATTACKS:
        raise Refusal(f"One action makes {limits.ACTION_ATTACKS} attacks at most. Split it up.")
    secret = manner.seat_of_secret(play)
    swings = {each.id: _swings(play, attacker, each, routine, blow, manner) for each in targets}
    tries = [(each, tuple(r for s in swings[each.id] for r in s.reasons)) for each in targets]
    own = tuple(r for _, reasons in tries for r in reasons if r.who and r.who.id == attacker.id)
    refuse_if_forbidden(own, f"{attacker.name} cannot make that attack")
    reachable = allowed(play, tries, "be attacked", secret)
    play.undoable = True
    note_acted(play, attacker.id)
    if gets_to_act(play, attacker, own, secret):
        for each, _ in reachable:
            for plan in swings[each.id]:
                play.step(swing, plan, attacker.seat)


def _tags(weapon: Weapon) -> set[str]:
    return {"attack", "check", "main-act", weapon.kind, *weapon_tags(weapon)}


def _routine(play: Play, attacker: Actor, blow: Blow, manner: Manner) -> Routine:
    if blow.weapon:
        routine = routine_named(play.book, attacker.sheet, blow.weapon)
    else:
        routine = _unnamed_routine(play.book, attacker, blow, manner.force)
    if blow.damage:
        read_amount(blow.damage)
        routine = tuple(replace(each, damage=blow.damage.strip()) for each in routine)
    return tuple(replace(each, kind=blow.kind) for each in routine) if blow.kind else routine


def _unnamed_routine(book: Book, attacker: Actor, blow: Blow, force: bool) -> Routine:
    sheet = attacker.sheet
    routine = usual_routine(book, sheet)
    if blow.kind and blow.kind != routine[0].kind:
        fitting = (each for each in own_weapons(sheet) if each.kind == blow.kind)
        routine = (next(fitting, Weapon("", book.system.damage, blow.kind)),)
    bans = (that(reasons_for(book, attacker, _tags(each)), "forbid") for each in routine)
    if blow.kind in (None, "melee") and attacker.conditions and not force and any(bans):
        routine = natural_routine(book, sheet)
    # Dice of its own describe one blow, which need not be with the usual weapon.
    return (replace(routine[0], name="", note="", ignites=False),) if blow.damage else routine


def _swings(
    play: Play, attacker: Actor, target: Actor, routine: Routine, blow: Blow, manner: Manner
) -> list[Swing]:
    book, swings = play.book, list[Swing]()
    vs = read_armour(book, blow.vs) if blow.vs else target.sheet.ac
    play.discreet |= bool(blow.vs) and play.is_referee and not target.character
    for weapon in routine:
        if len(swings) == 1:
            # The first blow of a routine breaks what any attack breaks.
            broken = conditions.ended_by(book, target, "attacked")
            target = replace(
                target, conditions=tuple(c for c in target.conditions if c not in broken)
            )
        reasons = reasons_for(book, attacker, _tags(weapon) | aim(attacker, target), target)
        swings.append(
            Swing(
                attacker.id,
                target.id,
                weapon,
                attacker.sheet.bonus + weapon.bonus if manner.bonus is None else manner.bonus,
                vs,
                manner.reasons(reasons),
                follows=bool(swings),
                entered=0 if swings else manner.entered(20),
                forced=manner.force,
                secret=manner.seat_of_secret(play),
            )
        )
    return swings


def swing(play: Play, plan: Swing) -> None:
    attacker, target = play.actors[plan.actor], play.actors[plan.target]
    if plan.follows and target.hp == 0:
        return
    outcome, thrown, reasons = _to_hit(play, plan)
    damage: ByType = ()
    shown = ""
    if outcome != "miss" and plan.weapon.damage:
        outcome, damage, shown, more = _damage(play, plan, outcome, thrown)
        reasons += more
    lands = outcome in ("hit", "critical")
    harm = wound(play, target.id, damage, who(attacker)) if lands and damage else None
    play.tell(
        Attacked(
            who(attacker),
            who(target),
            outcome,
            thrown,
            plan.weapon.name,
            shown,
            harm,
            armour_text(play.book, plan.vs) if thrown else "",
            reasons,
            plan.weapon.note if outcome != "miss" else "",
            plan.forced,
            plan.secret,
        )
    )
    conditions.mark(play, target.id, "attacked")
    if harm:
        aftermath(play, harm)
    if outcome == "open" and damage:
        _offer_damage(play, plan, damage)
    elif lands and plan.weapon.ignites:
        offer_ignite(play, target.id, plan.secret)


def _offer_damage(play: Play, plan: Swing, damage: ByType) -> None:
    label = f"Apply {sum(part for _, part in damage)} to"
    offer = Offered(who(play.actors[plan.target]), "apply", label, by=who(play.actors[plan.actor]))
    play.tell(replace(offer, damage=damage, ignites=plan.weapon.ignites, secret=plan.secret))


def offer_ignite(play: Play, id: int, secret: int = 0) -> None:
    target = play.actors[id]
    if target.fire is None and in_play(play.book, target):
        play.tell(Offered(who(target), "ignite", "Ignite", secret=secret))


def _to_hit(play: Play, plan: Swing) -> tuple[Outcome, Throw | None, Reasons]:
    if failing := that(plan.reasons, "fail"):
        return "miss", None, failing
    if hitting := that(plan.reasons, "hit"):
        return "hit", None, hitting
    reasons = on_the_throw(plan.reasons)
    thrown = throw(play, reasons, plan.bonus, plan.vs, plan.entered)
    if plan.vs is None:
        return "open", thrown, reasons
    reaches = thrown.kept + (thrown.bonus or 0) >= plan.vs
    hits = thrown.kept == 20 or (thrown.kept != 1 and reaches)
    return "hit" if hits else "miss", thrown, reasons


def _damage(
    play: Play, plan: Swing, outcome: Outcome, thrown: Throw | None
) -> tuple[Outcome, ByType, str, Reasons]:
    rule = play.book.system.critical
    mode: Literal["normal", "maximum", "doubled"] = "normal"
    reasons = that(plan.reasons, "critical") if rule != "none" else ()
    if rule != "none" and (reasons or (thrown and thrown.kept == 20)):
        mode, outcome = rule, "critical" if outcome == "hit" else outcome
    if maximum := that(plan.reasons, "maximum"):
        mode, reasons = "maximum", reasons + maximum
    formula = parse_damage(plan.weapon.damage)
    rolled = formula.roll(play, mode)
    damage = typed_as(rolled, formula.label)
    if rolled.total < 1:
        return (
            outcome,
            ((damage[0][0] if damage else "", 1),),
            "~~".join(rolled.working) + ", at least 1",
            reasons,
        )
    return outcome, damage, "~~".join(rolled.working), reasons
