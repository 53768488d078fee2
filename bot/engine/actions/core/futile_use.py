"""Refuses an ability that is known to do nothing to any of its targets."""

from collections.abc import Sequence

from bot.engine.actions.core.attempts import (
    is_known_to_be_futile,
)
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.traits import ask_for_missing_traits
from bot.engine.mechanics.abilities import affected
from bot.engine.mechanics.abilities.activation import Cause, scope_of
from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.abilities.cures import bans_on_cure, leaves_a_note
from bot.engine.mechanics.core import counters
from bot.engine.mechanics.core.effects import (
    because,
    refuse_if_forbidden,
)
from bot.engine.model.abilities import Ability
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal
from bot.engine.views.events import visible_reasons


def need_effect(
    ctx: ActionContext, user: Actor, ability: Ability, targets: Sequence[Actor]
) -> None:
    refills = counters.refilled_by(ctx.book, ability)
    if len(refills) == len(targets) == 1:
        counters.need_room_to_refill(targets[0], refills[0])
    aimed = StepContext(ctx, scope_of(ability, user, targets, Cause()))
    seen = [each for each in targets if ctx.is_referee or not each.hidden]
    _need_someone_to_heal(ctx, ability, [aimed.changed(target=each.id) for each in seen])
    in_question = affected.still_in_question(aimed, ability, targets)
    ask_for_missing_traits(ctx, ability.name, ability.affects.only, in_question)
    spared = affected.unaffected_among(aimed, ability, targets)
    if is_known_to_be_futile(ctx, in_question, spared):
        raise Refusal(f"{ability.name} cannot affect {targets[0].name}: {spared[targets[0].id]}.")


def _need_someone_to_heal(ctx: ActionContext, ability: Ability, tries: list[StepContext]) -> None:
    """Refuses a cure that can heal no target. If it also has a note, asks whether to post that."""
    each = [bans_on_cure(aimed, ability) for aimed in tries]
    if not (each and all(why and visible_reasons(ctx.viewer, why) == why for why in each)):
        return
    who = tries[0].target.name + " cannot" if len(tries) == 1 else "None of them can"
    bans = tuple(ban for why in each for ban in why)
    if not any(leaves_a_note(aimed, ability) for aimed in tries):
        refuse_if_forbidden(bans, f"{who} be healed")
    ctx.ask(f"{who} be healed: {because(bans)}.", {"note": "Use it for its note alone"})
