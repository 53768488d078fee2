"""The ways in which an actor can attack, as a panel offers them."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine.actions.combat.weapon_choice import WeaponChoice
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.targets import Aim, attack_aim, user_obstacle
from bot.engine.mechanics.combat.weapons import lit_weapons, routines_of
from bot.engine.mechanics.core import counters
from bot.engine.mechanics.gear.arms import armed_sheet, is_at_hand, namesakes, typed_names
from bot.engine.mechanics.gear.hands import can_wield
from bot.engine.mechanics.gear.missiles import loaded_weapons
from bot.engine.model.book import Book
from bot.engine.model.rules import Routine
from bot.engine.model.state import Actor
from bot.engine.views.panels import PanelOption, key_of
from bot.engine.views.sheet_facts import routine_text


class Arms(Struct, frozen=True):
    """A weapon or routine, and the `weapon` option of /attack that asks for it."""

    option: PanelOption
    routine: Routine
    typed: str | None
    aim: Aim
    # False with an obstacle, or if a cursed item fills a hand: an obstacle would reveal the curse.
    is_usable: bool
    missile: str = ""  # a silver or enchanted one, which is shot only on purpose


def arms_of(ctx: ActionContext, actor: Actor) -> dict[int, Arms]:
    """By key. First is what /attack uses when no weapon is named."""
    default, _ = WeaponChoice().routine_of(ctx, actor)
    found = [_arms(ctx, actor, default, None)]
    sheet = armed_sheet(ctx.book, actor)
    labels = typed_names(ctx.book, actor)
    spares = [(weapon,) for weapon in labels if weapon not in sheet.all_weapons()]
    for routine in routines_of(sheet) + spares:
        if routine in sheet.routines:
            typed = f"routine {sheet.routines.index(routine) + 1}"
        else:
            typed = labels.get(routine[0], routine[0].name)
        if typed and routine != default:
            found.append(_arms(ctx, actor, routine, typed))
    found += [_arms(ctx, actor, (each,), each.name) for each in lit_weapons(ctx.book, actor)]
    for label, weapon in loaded_weapons(ctx.book, actor).items():
        found.append(_arms(ctx, actor, (weapon,), label, missile=label))
    by_key: dict[int, Arms] = {}
    for arms in found:
        by_key.setdefault(arms.option.key, arms)
    return by_key


def weapons_to_suggest(book: Book, actors: Sequence[Actor]) -> list[str]:
    """What the `weapon` option can name for any of them, their own weapons first."""
    sheets = [armed_sheet(book, actor) for actor in actors]
    routines = [
        f"routine {number}: {', '.join(weapon.name for weapon in routine)}"[:100]
        for sheet in sheets[:1]
        for number, routine in enumerate(sheet.routines, 1)
        if len(routine) > 1
    ]
    own = [weapon.name for sheet in sheets for weapon in sheet.all_weapons()]
    own += (label for actor in actors for label in namesakes(book, actor))
    own += (missile for actor in actors for missile in loaded_weapons(book, actor))
    usable = (
        weapon.name
        for weapon in book.weapons.values()
        if not actors or any(is_at_hand(book, actor, weapon) for actor in actors)
    )
    return [*routines, *own, *usable]


def arms_with_key(arms: dict[int, Arms], key: int) -> Arms | None:
    """The key 0 names no weapon, and so means the first."""
    return arms.get(key or next(iter(arms)))


def _arms(
    ctx: ActionContext, actor: Actor, routine: Routine, typed: str | None, missile: str = ""
) -> Arms:
    text, weapons = routine_text(ctx.book, routine), dict.fromkeys(routine)
    name = ", ".join(dict.fromkeys(weapon.name or "attack" for weapon in weapons))
    if missile:
        name, text = f"{name} with {missile}", f"{text} with {missile}"
    aim = attack_aim(ctx.book, actor, routine)
    lacking = [
        counters.shortage(ctx.book, actor, ctx.book.counter(each.ammunition), 1) for each in weapons
    ]
    obstacle = user_obstacle(ctx, aim) or (lacking[0] if all(lacking) else "")
    is_usable = not obstacle and can_wield(ctx.book, actor, routine)
    option = PanelOption(key_of(text), name, text, obstacle)
    return Arms(option, routine, typed, aim, is_usable, missile)
