"""Whom an ability can affect, and how many of them it reaches."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.books.checking import structs_in
from bot.engine.dice import parse_damage
from bot.engine.mechanics.abilities.context import NEARBY, StepContext
from bot.engine.mechanics.abilities.steps.amounts import shared_dice
from bot.engine.mechanics.actors.wounds import is_dead
from bot.engine.mechanics.core.defences import Defences
from bot.engine.mechanics.core.effects import bans_for, because
from bot.engine.mechanics.core.levels import level_of
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.sides import can_be_affected, may_rise
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Ability, Filter
from bot.engine.model.data import Amount
from bot.engine.model.state import Actor
from bot.engine.refusal import listed


def unaffected_among(
    ctx: StepContext, ability: Ability, targets: Sequence[Actor]
) -> dict[int, str]:
    """Why the ability can do nothing to them, for each of the targets that it cannot affect."""
    whys = {actor.id: _why_unaffected(ctx.changed(target=actor.id), ability) for actor in targets}
    for actor in _too_big_for_a_group(ctx, ability, [a for a in targets if not whys[a.id]]):
        whys[actor.id] = "too strong for it, unless alone"
    return {id: why for id, why in whys.items() if why}


def _too_big_for_a_group(ctx: StepContext, ability: Ability, targets: list[Actor]) -> list[Actor]:
    """Those whom it takes only alone. If there is nobody else, it takes the first of them."""
    who = ability.only_alone
    big = [a for a in targets if who and ctx.changed(target=a.id).target_fits(who)]
    return big[1:] if len(big) == len(targets) else big


def still_in_question(ctx: StepContext, ability: Ability, targets: Sequence[Actor]) -> list[Actor]:
    """The targets, less those whom anyone can see to be past the ability, such as the dead."""
    return [actor for actor in targets if not _why_past(ctx.changed(target=actor.id), ability)]


def _why_past(ctx: StepContext, ability: Ability) -> str:
    """Why the target is dead, gone or in the wrong state for the ability, or "" if it is not."""
    if ability.target != "friend" and may_rise(ctx.book, ctx.target):
        return ""
    if is_dead(ctx.book, ctx.target) and not _works_on_the_dead(ctx, ability):
        return f"{ctx.target.name} is {ctx.book.conditions[ctx.book.killed].label}"
    if ability.target == "enemy" and not can_be_affected(ctx.book, ctx.target):
        return "out of the fight"
    return _state_lacked(ctx, ability.affects.only)


def _state_lacked(ctx: StepContext, wanted: Sequence[str]) -> str:
    """Why the target is ruled out for lacking a visible condition that is wanted, or ""."""
    rules = [ctx.book.conditions.get(name) for name in wanted if name != "self"]
    labels = [rule.label for rule in rules if rule and not (rule.secret or rule.noun)]
    if not labels or len(labels) < len(rules) or ctx.target_fits(Filter(only=tuple(wanted))):
        return ""
    states = listed(labels, "or")
    if "self" in wanted:
        return f"it is only for its user, or for someone {states}"
    return f"{ctx.target.name} is not {states}"


def _why_unaffected(ctx: StepContext, ability: Ability) -> str:
    """Why the ability can do nothing to this context's target, or "" if it can."""
    if fate := _why_past(ctx, ability):
        return fate
    if ctx.scope.tags and (immune := _immunity(ctx, ability)):
        return f"immune to {immune}"
    if barrier := _barrier(ctx, ability):
        return barrier
    if ctx.has_undergone(ability):
        return f"{ctx.target.name} has faced it in this round already"
    if ctx.target_fits(ability.affects):
        return ""
    of_any_strength = replace(ability.affects, most_level=None, most_hp=None)
    if ctx.target_fits(of_any_strength):
        return "too strong for it"
    if NEARBY in ability.affects.never and ctx.target_fits(Filter(only=(NEARBY,))):
        return "too close"
    return _condition_against(ctx, ability) or "not a creature that it works on"


def _barrier(ctx: StepContext, ability: Ability) -> str:
    """What keeps the ability from passing between its user and the target, or ""."""
    user, tags = ctx.user, {"reach", *ability.tags}
    if not user or user.id == ctx.target.id:
        return ""
    if ability.range == "touch":
        tags.add("touch")
    return because(bans_for(ctx.book, user, tags, ctx.target))


def _condition_against(ctx: StepContext, ability: Ability) -> str:
    """Says so, if it is a condition of the target's that rules it out, and not its nature."""
    borne = profile(ctx.book, ctx.target).conditions
    rule = next((borne[name] for name in ability.affects.never if name in borne), None)
    if rule is None:
        return ""
    if rule.secret:
        return "proof against it for now"
    return f"{ctx.target.name} {'has' if rule.noun else 'is'} {rule.label}"


def _immunity(ctx: StepContext, ability: Ability) -> str:
    """The tag that the target is immune to. A type of damage stops only the damage."""
    wounding = any(
        isinstance(s, steps.DamageStep) or getattr(s, "damage", "") for s in ability.steps
    )
    tags = (t for t in ctx.scope.tags if not wounding or t not in ctx.book.system.damage_types)
    return Defences(ctx.book, ctx.target).immunity_to(tags)


def _works_on_the_dead(ctx: StepContext, ability: Ability) -> bool:
    """False for an attack, and for healing or a boon that does not bring its target back."""
    if ability.target == "enemy" or not ctx.target_fits(ability.affects):
        return False
    parts = [part for _, part in structs_in(ability.steps)]
    needs_life = any(isinstance(part, steps.HealStep | steps.Give) for part in parts)
    return ability.target != "friend" or ctx.book.revives(parts) or not needs_life


def covered_by(
    ctx: StepContext, ability: Ability, targets: Sequence[Actor], by_area: bool = False
) -> list[Actor]:
    """The targets that the ability's number of targets and its budget cover."""
    if by_area or len(targets) > 1:
        counting = ctx if by_area else for_dice_among(ctx, targets, least=2)
        most = max(1, _shared_number(counting, ability.most_targets, "Targets"))
        # The hidden come last, or one in sight would be seen to lose its place to nobody.
        targets = sorted(targets, key=lambda actor: actor.hidden)[:most]
    exempt = ability.outside_budget
    free = [a for a in targets if exempt and ctx.changed(target=a.id).target_fits(exempt)]
    if not ability.budget or len(free) == len(targets):
        return list(targets)
    by_hp = ability.budget_of == "hp"
    paying = for_dice_among(ctx, [actor for actor in targets if actor not in free])
    budget = _shared_number(paying, ability.budget, "Hit points" if by_hp else "Hit dice")
    costs = {a.id: (a.hp or 0) if by_hp else level_of(a) for a in targets if a not in free}
    covered = {actor.id for actor in free}
    # Of two that cost the same, the one worth less experience is the weaker.
    for id in sorted(costs, key=lambda id: (costs[id], ctx.tx.actors[id].sheet.xp)):
        budget -= costs[id]
        if budget >= 0 or (ability.at_least_one and not covered):
            covered.add(id)
    return [actor for actor in targets if actor.id in covered]


def for_dice_among(ctx: StepContext, targets: Sequence[Actor], least: int = 1) -> StepContext:
    """The context for dice that are rolled only if there are `least` targets.

    With fewer in sight, the dice would give a hidden target away. So they count as that one's.
    """
    hidden = [actor for actor in targets if actor.hidden]
    is_telling = hidden and len(targets) - len(hidden) < least
    return ctx.changed(target=hidden[0].id) if is_telling else ctx


def _shared_number(ctx: StepContext, amount: Amount, label: str) -> int:
    return parse_damage(shared_dice(ctx, amount, label)[0]).most
