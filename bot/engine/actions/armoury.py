"""The ways in which an actor can attack, as a panel offers them."""

from msgspec import Struct

from bot.engine.actions.attempts import obstacle_in, own_reasons
from bot.engine.actions.base import ActionContext
from bot.engine.actions.deeds import key_of
from bot.engine.actions.weapon_choice import WeaponChoice
from bot.engine.mechanics import counters
from bot.engine.mechanics.blows import attack_tags
from bot.engine.mechanics.weapons import routines_of
from bot.engine.model.rules import Routine
from bot.engine.model.state import Actor
from bot.engine.text import fold
from bot.engine.views.panels import PanelOption
from bot.engine.views.sheets import routine_text


class Arms(Struct, frozen=True):
    """A weapon or routine, and the `weapon` option of /attack that asks for it."""

    option: PanelOption
    routine: Routine
    typed: str | None


def arms_of(ctx: ActionContext, actor: Actor) -> dict[int, Arms]:
    """By key. First, with key 0, is what /attack uses when no weapon is named."""
    default, _ = WeaponChoice().routine_of(ctx.book, actor)
    found = [_arms(ctx, actor, default, None)]
    for routine in routines_of(actor.sheet):
        if routine in actor.sheet.routines:
            typed = f"routine {actor.sheet.routines.index(routine) + 1}"
        else:
            typed = routine[0].name
        if typed and routine != default:
            found.append(_arms(ctx, actor, routine, typed))
    return {arms.option.key: arms for arms in found}


def _arms(ctx: ActionContext, actor: Actor, routine: Routine, typed: str | None) -> Arms:
    text, weapons = routine_text(ctx.book, routine), dict.fromkeys(routine)
    name = ", ".join(dict.fromkeys(weapon.name or "attack" for weapon in weapons))
    tags = (attack_tags(ctx.book, weapon) | {"other"} for weapon in weapons)
    reasons = tuple(reason for each in tags for reason in own_reasons(ctx, actor, each))
    lacking = (counters.shortage(actor, fold(weapon.ammunition), 1) for weapon in weapons)
    obstacle = obstacle_in(ctx, actor, reasons) or next(filter(None, lacking), "")
    return Arms(PanelOption(key_of(text) if typed else 0, name, text, obstacle), routine, typed)
