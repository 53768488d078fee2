"""Which of several attackers join in, and how one with a place closes, shoots or waits."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.actions.combat.armoury import arms_of
from bot.engine.actions.combat.target_shares import TargetShares
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.name_finder import Way
from bot.engine.actions.core.targets import Aim, attack_aim, user_obstacle
from bot.engine.mechanics.combat.weapons import bans_on_routine, usual_routine
from bot.engine.mechanics.conditions.lifecycle import ended_by, trigger
from bot.engine.mechanics.core.effects import bans_for, because
from bot.engine.mechanics.core.spent import spend
from bot.engine.mechanics.core.transaction import PendingTrigger
from bot.engine.mechanics.gear.arms import is_used_up
from bot.engine.mechanics.places.leeway import Leeway, is_running
from bot.engine.mechanics.places.moves import move, pay_to_stand, run_away
from bot.engine.mechanics.places.ranges import longest_range, reach_of, swung
from bot.engine.model.events import Reasons, Remark, ref
from bot.engine.model.plans import AttackRoutine
from bot.engine.model.rules import Routine
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal, listed
from bot.engine.text import stem


class Choice(NamedTuple):
    """An attacker's plan and its target. With no target, `why` is what the post has yet to say."""

    plan: AttackRoutine
    target: Actor | None = None
    why: Reasons = ()


def front_first(
    ctx: ActionContext, plans: list[AttackRoutine], targets: Sequence[Actor]
) -> list[AttackRoutine]:
    """Those who are nearest to a target go first, so that they keep the front."""
    places = {target.place for target in targets if target.place is not None}

    @cache
    def gap(place: int | None) -> int:
        return 0 if place is None else min(abs(place - each) for each in places)

    return sorted(plans, key=lambda plan: gap(ctx.actors[plan.actor].place)) if places else plans


def choose_attack(
    ctx: ActionContext, plan: AttackRoutine, shares: TargetShares, any_weapon: bool
) -> Choice:
    """Whom it attacks, and with what. If it can attack nobody, it makes what move it can."""
    attacker = ctx.actors[plan.actor]
    if plan.instead and stays_in_cover(ctx, attacker):
        return Choice(plan, None, plan.instead)
    aim = attack_aim(ctx.book, attacker, plan.weapons, plan.overrides.forced)
    is_down = attacker.conditions and ended_by(ctx.book, attacker, "stood")
    if is_down and _would_stand(ctx, aim):
        _get_up(ctx, attacker)
        attacker = ctx.actors[attacker.id]
        aim = replace(aim, user=attacker)
    if attacker.place is None or aim.forced:
        return Choice(plan, *shares.pick(ctx, aim, plan.weapons))
    if user_obstacle(ctx, aim):
        if is_running(ctx.book, attacker):
            run_away(ctx, attacker.id)
        if ctx.actors[attacker.id].place != attacker.place:
            return Choice(plan)
        return Choice(plan, *shares.pick(ctx, replace(aim, routine=()), plan.weapons))
    if any_weapon:
        plan = _back_to_first_attack(ctx, attacker, plan)
        _come_within_range(ctx, attacker, plan.weapons, shares)
        attacker = ctx.actors[attacker.id]
    choice = _first_that_works(ctx, plan, shares, any_weapon)
    if choice.target or not any(reason.advice for reason in choice.why):
        return choice
    waits = _advance(ctx, attacker, plan.weapons, shares)
    if ctx.actors[attacker.id].place != attacker.place:
        spend(ctx, attacker.id, "any act")
        choice = _first_that_works(ctx, plan, shares, any_weapon)._replace(why=())
    if waits and not choice.target:
        ctx.emit(Remark(ref(attacker), "waits"))
        return Choice(plan)
    return choice


def stays_in_cover(ctx: ActionContext, actor: Actor) -> bool:
    """Whether only its cover keeps it from shooting, and no enemy is upon it."""
    book, cover = ctx.book, ended_by(ctx.book, actor, "moved")
    usual = usual_routine(book, actor)
    in_the_open = replace(actor, conditions=tuple(c for c in actor.conditions if c not in cover))
    if not bans_on_routine(book, actor, usual) or bans_on_routine(book, in_the_open, usual):
        return False
    return actor.place is None or not Leeway(book, ctx.encounter, actor).is_beset


def _would_stand(ctx: ActionContext, aim: Aim) -> bool:
    """Whether it is a monster that is about to strike in melee. A player chooses for herself."""
    is_melee = aim.routine[0].kind == "melee"
    return is_melee and not (aim.user.character or aim.forced or user_obstacle(ctx, aim))


def _get_up(ctx: ActionContext, actor: Actor) -> None:
    """It stands, if it may and has enough of its move left."""
    if not bans_for(ctx.book, actor, {ctx.book.system.stand_tag}):
        with suppress(Refusal):
            pay_to_stand(ctx, actor.id)
            trigger(ctx, PendingTrigger("stood", actor.id))


def _back_to_first_attack(
    ctx: ActionContext, attacker: Actor, plan: AttackRoutine
) -> AttackRoutine:
    """Returns a monster to its first listed attack, if it had changed between melee and missile."""
    own = attacker.sheet.routines
    if attacker.character or plan.instead or plan.weapons not in own[1:]:
        return plan
    if (own[0][0].kind == "melee") == (plan.weapons[0].kind == "melee"):
        return plan
    usable = (arms.routine for arms in arms_of(ctx, attacker).values() if arms.is_usable)
    first = next((each for each in usable if each[0].name == own[0][0].name), None)
    return replace(plan, weapons=first) if first else plan


def _come_within_range(
    ctx: ActionContext, attacker: Actor, usual: Routine, shares: TargetShares
) -> None:
    """An archer that could close and strike, but not yet shoot, comes only as near as it must."""
    carries = longest_range(ctx.book, ctx.encounter, usual[0])
    if usual[0].kind == "melee" or carries is None:
        return
    leeway = Leeway(ctx.book, ctx.encounter, attacker)
    goal = min(shares.placed(ctx, attacker), key=leeway.feet_to, default=None)
    if goal is None or goal.place is None or leeway.is_beset:
        return
    reach, place = reach_of(ctx.book, usual[0]), leeway.towards(goal.place, carries)
    if place != attacker.place and abs(goal.place - leeway.towards(goal.place, reach)) <= reach:
        move(ctx, attacker.id, place, "closes", goal)


def _first_that_works(
    ctx: ActionContext, plan: AttackRoutine, shares: TargetShares, any_weapon: bool
) -> Choice:
    leeway = Leeway(ctx.book, ctx.encounter, ctx.actors[plan.actor])
    first_why: Reasons = ()
    for weapons in _routines(ctx, leeway, plan.weapons) if any_weapon else [plan.weapons]:
        aim = replace(attack_aim(ctx.book, leeway.actor, weapons), leeway=leeway)
        target, why = shares.pick(ctx, aim, weapons)
        if target:
            is_usual = weapons[0].name == plan.weapons[0].name
            instead = plan.instead if is_usual else ()
            return Choice(replace(plan, weapons=weapons, instead=instead), target)
        first_why = first_why or why
    return Choice(plan, None, first_why)


def _routines(ctx: ActionContext, leeway: Leeway, usual: Routine) -> Iterator[Routine]:
    """The ways in which it would attack, the likeliest first.

    An archer shoots until an enemy is upon it. Anyone else would rather close than shoot, and
    rather shoot than throw its blade.
    """
    is_archer = usual[0].kind != "melee" and not leeway.is_beset
    if is_archer or usual[0].kind == "melee":
        yield usual if is_archer else _kept_in_hand(usual)
    actor = leeway.actor
    plain = (arms for arms in arms_of(ctx, actor).values() if not arms.missile)
    usable = [arms.routine for arms in plain if arms.is_usable]
    if actor.character:  # whether to spend a flask or a grenade is for its player to say
        usable = [each for each in usable if not is_used_up(ctx.book, actor, each[0])]
    # With nothing usable it tries its usual weapon, so that the post says what is amiss.
    routines = usable or [usual]
    blades = [each for each in routines if each[0].kind == "melee"]
    missiles = [each for each in routines if each[0].kind != "melee"]
    swings = [_kept_in_hand(each) for each in blades if each != usual]
    yield from (missiles + swings) if is_archer else (swings + missiles)
    yield from (each for each in blades if each[0].range)


def _kept_in_hand(routine: Routine) -> Routine:
    return tuple(swung(each) if each.kind == "melee" else each for each in routine)


def _advance(ctx: ActionContext, attacker: Actor, usual: Routine, shares: TargetShares) -> bool:
    """Moves it up to its nearest target, or behind a front that is full. True if that is full."""
    leeway = Leeway(ctx.book, ctx.encounter, attacker)
    goal = min(shares.placed(ctx, attacker), key=leeway.feet_to, default=None)
    if goal is None or goal.place is None:
        return False
    reach = reach_of(ctx.book, usual[0])
    if usual[0].kind == "melee":
        place, is_full = leeway.up_to(goal, reach)
    else:
        place, is_full = leeway.towards(goal.place, reach + ctx.book.system.rank_gap), False
    move(ctx, attacker.id, place, "closes", None if is_full else goal)
    return is_full


def willing(ctx: ActionContext, actors: list[Actor], ways: Mapping[int, Way] = {}) -> list[Actor]:
    """Leaves out and names those who could attack, but would not choose their side's enemies.

    Naming one overrules that. Naming its kind overrules only what is in the nature of that kind.
    """
    bans = {
        actor.id: tuple(
            ban
            for ban in bans_for(ctx.book, actor, {"all-attack"})
            if not (ban.innate and ways.get(actor.id) == "kind")
        )
        for actor in actors
        if ways.get(actor.id) != "name"
    }
    sent = [actor for actor in actors if not bans.get(actor.id)]
    if unwilling := list(dict.fromkeys(_as_a_kind(why) for why in bans.values() if why)):
        text = f"Left out: {listed(unwilling, most=8)}. Act can run them."
        if not sent:
            raise Refusal(f"Nobody attacks. {text}")
        ctx.warn(text)
    return sent


def _as_a_kind(why: Reasons) -> str:
    """What is in a monster's nature is said once of them all."""
    if not all(each.innate and each.who for each in why):
        return because(why)
    return f"{stem(why[0].who.name if why[0].who else '')} ({why[0].label.lower()})"
