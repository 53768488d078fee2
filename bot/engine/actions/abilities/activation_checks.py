"""What casting a spell and using an ability share: finding the targets, and checking the user."""

from collections.abc import Set

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.abilities.areas import chosen_spread
from bot.engine.actions.core.attempts import attempt
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.candidates import need_candidates, sources_aimed_at, whole_sides
from bot.engine.actions.core.options import RollOptions
from bot.engine.actions.core.targets import (
    Aim,
    come_within_reach,
    need_targets,
    target_reminders,
    user_obstacle,
    user_reasons,
)
from bot.engine.actions.history.reaction import latest_hit, react
from bot.engine.books.checking import structs_in
from bot.engine.dice import parse_damage
from bot.engine.mechanics.abilities.activation import Cause, activate
from bot.engine.mechanics.abilities.steps.attack import weapon_for
from bot.engine.mechanics.combat.blows import attack_tags
from bot.engine.mechanics.combat.reactions import cancels, timing_of
from bot.engine.mechanics.core import counters
from bot.engine.mechanics.core.effects import capped, refuse_if_forbidden, with_effect
from bot.engine.mechanics.core.filters import fits
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.scaling import Scale
from bot.engine.mechanics.core.sides import enemies_of, is_present
from bot.engine.mechanics.core.spent import spend
from bot.engine.mechanics.core.turn_order import rounds_left
from bot.engine.mechanics.places.areas import caught_in
from bot.engine.mechanics.places.leeway import Leeway
from bot.engine.mechanics.places.moves import note_casting, why_not_run
from bot.engine.mechanics.places.ranges import swung
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.mechanics.time.tick import need_bearable_tick
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Ability
from bot.engine.model.events import Used, ref
from bot.engine.model.rules import RollRule, Routine, Weapon
from bot.engine.model.state import Actor
from bot.engine.model.viewer import PUBLIC
from bot.engine.refusal import Refusal, counted


def use(
    ctx: ActionContext,
    user: Actor,
    ability: Ability,
    targets: list[Actor],
    level: int,
    is_spell: bool = False,
    options: RollOptions = RollOptions(),  # noqa: B008 (it is frozen)
    area: int = 0,
) -> None:
    """Checks the user and the targets, and then announces the ability and activates it.

    With no targets named, one that has an area catches whoever is in it. `area` says where it lies.
    """
    if timing_of(ability) and (hit := latest_hit(ctx, user, [a for a in targets if a != user])):
        react(ctx, hit, ability, level, is_spell)
        return
    _need_right_time(ctx, user, ability, options.force)
    aim = replace(ability_aim(ctx, user, ability, is_spell), forced=options.force)
    overrides = options.overrides(ctx, _first_roll(ctx, ability))
    if not targets and user_obstacle(ctx, aim):
        # There is no use in asking whom.
        refuse_if_forbidden(user_reasons(ctx, aim, []), f"{user.name} cannot {aim.what}")
    if spread := None if targets else chosen_spread(ctx, aim, ability.name, area):
        targets = [*spread.meant, *spread.bystanders]
    else:
        targets = _targets(ctx, aim, ability, targets, most_targets(ctx, user, ability, level))
    cause = Cause(seat=ctx.caller.seat, level=level, overrides=overrides, by_area=bool(spread))
    need_targets(ctx, aim, targets)
    _confirm_second_light(ctx, user, ability)
    come_within_reach(ctx, aim, targets)
    reasons = user_reasons(ctx, aim, targets)
    if not attempt(ctx, user, ability.acts, reasons, aim.what, overrides.secret):
        return
    if ability.once_a_round:
        spend(ctx, user.id, "once a round")
    if is_spell:
        note_casting(ctx, user.id)
    user = ctx.actors[user.id]
    if spread:
        targets = caught_in(ctx.book, ctx.encounter, user, ability, spread)
    reminders = with_effect(reasons, "remind") + target_reminders(ctx, aim, targets)
    ctx.emit(Used(ref(user), ability.name, is_spell, capped(reminders)))
    activate(ctx, ability, user, targets, cause, resolve)
    need_bearable_tick(ctx.book, ctx.actors.values())


def _confirm_second_light(ctx: ActionContext, user: Actor, ability: Ability) -> None:
    """Asks before fuel is spent on a light that has two turns or more left to burn."""
    book, turn = ctx.book, ctx.book.system.seconds.get("turn", 0)
    given = {step.condition for step in ability.steps if isinstance(step, steps.Give)}
    for active in (each for each in user.conditions if each.name in given):
        rule = book.rule_of(active)
        left = rounds_left(ctx.encounter, user, active) * book.system.seconds["round"]
        if rule.hands and left >= 2 * turn and counters.count_of(book, user, ability.counter):
            ctx.ask(f"{user.name}'s {rule.label.lower()} still burns.", {"light": "Light it anew"})


def _need_right_time(ctx: ActionContext, user: Actor, ability: Ability, forced: bool) -> None:
    """Refuses an ability that must wait for a hit, the next round or the end of the fight."""
    if cancels(ability):
        raise Refusal(f"No attack has hit {user.name} in this round or the last.")
    if _has_had_this_round(ctx, user, ability):
        raise Refusal(
            f"{ability.name} comes once a round, by itself as the turn starts, and {user.name} "
            "has none left in this one. Only the referee can call for another."
        )
    if _must_wait(ctx, user, ability) and not forced:
        raise Refusal(
            f"{user.name} cannot use {ability.name} in a fight. "
            "The referee's force:True overrules that."
        )


def _first_roll(ctx: ActionContext, ability: Ability) -> RollRule:
    """The rule for a typed die: that of the ability's opening check, or else up to a d100."""
    if ability.steps and isinstance(first := ability.steps[0], steps.CheckStep):
        return ctx.book.roll_rule(ctx.book.roll_name(first.skill, "check"))
    return RollRule(sides=100)


def _has_had_this_round(ctx: ActionContext, user: Actor, ability: Ability) -> bool:
    """Whether a player asks for a second use of an ability that comes once a round."""
    spent = user.spent_in(ctx.encounter.round)
    had = spent.turn_began or spent.times("once a round") > 0
    return ability.once_a_round and had and not ctx.is_referee


def _must_wait(ctx: ActionContext, user: Actor, ability: Ability) -> bool:
    """Whether the ability is only for use between fights, and a fight is going on."""
    now = ctx.encounter
    has_just_rested = now.expedition.counted_from and now.round == 1 and not now.order
    if not ability.between_fights or now.expedition.exploring or has_just_rested:
        return False
    return bool(enemies_of(ctx.book, user, PUBLIC.actors(now)))


def has_occasion(ctx: ActionContext, user: Actor, ability: Ability) -> bool:
    """Whether the ability is worth offering to its user now.

    It is not if it needs a thing that the user never had, an enemy in sight or an end to the
    fight, or if it only answers a hit.
    """
    thing = ctx.book.counter(ability.needs or ability.counter)
    is_lacking = thing in ctx.book.counted_items and counters.shortage(ctx.book, user, thing, 1)
    if is_lacking and thing not in (*user.run_out, *user.counters):
        return False
    if _must_wait(ctx, user, ability):
        return False
    if ability.facing:
        enemies = enemies_of(ctx.book, user, PUBLIC.actors(ctx.encounter))
        return any(fits(ctx.book, ability.facing, enemy) for enemy in enemies)
    return not cancels(ability)


def obstacle_to(ctx: ActionContext, aim: Aim, ability: Ability) -> str:
    """Why the user cannot use the ability now on anyone, in a few words, or "" if it can."""
    return (
        user_obstacle(ctx, aim)
        or ("once a round" if _has_had_this_round(ctx, aim.user, ability) else "")
        or counters.shortage_for(ctx.book, aim.user, ability)
        or _obstacle_to_running(ctx, aim.user, ability)
    )


def _obstacle_to_running(ctx: ActionContext, user: Actor, ability: Ability) -> str:
    """Why the user of an ability that flees could not run, even with the conditions it gives."""
    if ability.target != "self" or not any(isinstance(s, steps.RunAway) for s in ability.steps):
        return ""
    names = (step.condition for step in ability.steps if isinstance(step, steps.Give))
    given = filter(None, map(ctx.book.find_condition, names))
    runner = replace(user, conditions=(*user.conditions, *given))
    return why_not_run(Leeway(ctx.book, ctx.encounter, runner))


def ability_aim(ctx: ActionContext, user: Actor, ability: Ability, is_spell: bool = False) -> Aim:
    tags = set(ability.acts)
    if ability.concentration:
        tags.add("concentrate")
    if ability.target == "enemy":
        tags.add("harmful")
    if ability.run_up:
        tags.add("move")
    what = f"{'cast' if is_spell else 'use'} {ability.name}"
    blows = _blows_of(ctx, user, ability)
    touch = ability.range == "touch" and not blows
    attacks = _attacks_of(ctx, user, ability)
    against = attacks[0] if attacks else frozenset(ability.acts) & {"attack"}
    all_tags = (tags, *attacks)
    return Aim(user, ability.target, what, all_tags, against, ability, routine=blows, touch=touch)


def _attacks_of(ctx: ActionContext, user: Actor, ability: Ability) -> list[Set[str]]:
    """The tags of each attack of an ability that only attacks, so that bans on them stop it."""
    attacks = [step for step in ability.steps if isinstance(step, steps.AttackStep)]
    does_more = any(not isinstance(s, steps.AttackStep | steps.Remind) for s in ability.steps)
    if ability.target != "enemy" or ability.area or does_more:
        return []
    name, tags, touch = ability.name, ability.tags, ability.range == "touch"
    weapons = (weapon_for(ctx.book, user, step, name, tags, touch) for step in attacks)
    return [attack_tags(ctx.book, weapon) for weapon in weapons]


def _blows_of(ctx: ActionContext, user: Actor, ability: Ability) -> Routine:
    """If it is an attack by hand or with the user's weapon, what decides how near it must be."""
    if user.place is None or ability.target != "enemy" or (ability.area and not ability.run_up):
        return ()
    kinds = {step.kind: step for step in ability.steps if isinstance(step, steps.AttackStep)}
    if None in kinds and ability.range in (0, "touch"):
        weapon = weapon_for(ctx.book, user, kinds[None], "", (), touch=bool(ability.range))
        return (swung(weapon) if weapon.kind == "melee" else weapon,)
    is_melee = ability.range == "touch" or ("melee" in kinds and not ability.range)
    return (Weapon(),) if is_melee else ()


def most_targets(ctx: ActionContext, user: Actor, ability: Ability, level: int) -> int:
    """How many may be named. Where dice decide how many it reaches, that is any number."""
    scale = Scale(ctx.book, user, level)
    bounds = (parse_damage(scale.dice(a)) for a in (ability.most_targets, ability.shots) if a)
    return max(1, min((limits.ACTORS if b.random else b.most for b in bounds), default=1))


def _targets(
    ctx: ActionContext, aim: Aim, ability: Ability, named: list[Actor], most: int
) -> list[Actor]:
    """Those who were named, or else whoever is plainly meant, or else the caller's choice."""
    if len(named) > most and aim.at != "self":
        raise Refusal(f"{ability.name} takes {counted(most, 'target')} at most.")
    if named:
        return named
    user, sources = ctx.actors[aim.user.id], sources_aimed_at(ctx, aim)
    if _is_for_its_user(ctx, user, ability):
        _confirm_empty_area(ctx, user, ability)
        return [user]
    if len(sources) == 1:
        return sources
    found = need_candidates(ctx, aim, ability.name, side=not sources)
    seen = ctx.viewer.actors(ctx.encounter)
    if found == [user] == [a for a in seen if a.side == user.side and is_present(ctx.book, a)]:
        return found
    return ask_whom(ctx, aim, ability.name, found, most)


def _confirm_empty_area(ctx: ActionContext, user: Actor, ability: Ability) -> None:
    """Asks before an area that can be laid on enemies is spent with all of them out of range."""
    if ability.area and ability.target == "any" and user.place is not None:
        enemies = enemies_of(ctx.book, user, ctx.viewer.actors(ctx.encounter))
        if any(enemy.place is not None for enemy in enemies):
            ctx.ask(f"{ability.name} would catch no enemy from here.", {"anyway": "Go ahead"})


def ask_whom(ctx: ActionContext, aim: Aim, name: str, found: list[Actor], most: int) -> list[Actor]:
    groups = whole_sides(ctx.book, aim, found, most)
    choices = {group.key: f"All {group.name}" for group in groups}
    choices |= {str(actor.id): actor.name for actor in found}
    chosen = ctx.ask(f"{name} on whom?", choices)
    ids = next((group.ids for group in groups if group.key == chosen), None) or [int(chosen)]
    return [ctx.actors[id] for id in ids]


def _is_for_its_user(ctx: ActionContext, user: Actor, ability: Ability) -> bool:
    """Whether naming no target means the user."""
    for_several_friends = ability.target == "friend" and ability.most_targets != 1
    if ability.target == "enemy" or for_several_friends:
        return False
    if ability.target in ("self", "other"):
        return True
    return _works_on_its_user(ctx, user, ability) and not _is_needless_cure(ctx, user, ability)


def _is_needless_cure(ctx: ActionContext, user: Actor, ability: Ability) -> bool:
    """Whether it heals or ends conditions, gives nothing, and finds nothing to mend in the user."""
    parts = [part for _, part in structs_in(ability.steps, "")]
    if any(isinstance(p, steps.Give) or (isinstance(p, steps.HealStep) and p.temp) for p in parts):
        return False
    heals = any(isinstance(part, steps.HealStep) for part in parts)
    ends = {name for part in parts if isinstance(part, steps.End) for name in part.conditions}
    needed = (heals and user.hp != user.max_hp) or ends & profile(ctx.book, user).traits
    return bool(heals or ends) and not needed


def _works_on_its_user(ctx: ActionContext, user: Actor, ability: Ability) -> bool:
    return fits(ctx.book, ability.affects, user, {"self", "friend", "alone"})
