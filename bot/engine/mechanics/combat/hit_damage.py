"""The damage of a hit, as effects and a critical hit change its dice."""

from itertools import filterfalse

from msgspec import Struct

from bot.engine.dice import Mode, Rolled, parse_damage
from bot.engine.dice.terms import UNTYPED
from bot.engine.mechanics.actors.each_die import roll_damage
from bot.engine.mechanics.core.effects import with_effect
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.model.abilities import Throw
from bot.engine.model.events import ByType, Reason, Reasons, Working
from bot.engine.model.state import Actor
from bot.engine.parsing.weapons import first_type


class HitDamage(Struct, frozen=True):
    """The damage of a hit, its dice, and the effects that changed them."""

    by_type: ByType = ()
    working: Working = ()
    reasons: Reasons = ()
    throw: Throw | None = None


def roll_hit_damage(
    tx: Transaction, dice: str, target: Actor, reasons: Reasons, critical: bool, double: bool
) -> HitDamage:
    """Rolls the damage of a hit, with the effects that add to, double or halve it."""
    system, formula = tx.book.system, parse_damage(dice or "0")
    if not (formula.random or formula.most):
        return HitDamage()
    mode: Mode = "normal"
    if with_effect(reasons, "maximum"):
        mode = "maximum"
    elif critical and system.critical != "none":
        mode = system.critical
    formula = parse_damage(_damage_dice(formula.text, reasons, double))
    rolled, throw = roll_damage(tx, formula, [target], mode)
    why = with_effect(reasons, "damage", "double", "halve", "maximum", "magic")
    why += with_effect(reasons, "critical") if critical else ()
    floor = max([each.amount for each in with_effect(reasons, "minimum")], default=0)
    least = max(system.least_damage, min(floor, rolled.total))
    for reason in filter(_is_penalty, reasons):
        rolled = _less(rolled, parse_damage(reason.dice).roll(tx))
    if rolled.total < least:
        *pieces, last = rolled.working
        return HitDamage(
            ((rolled.by_type[0][0], least),), (*pieces, f"{last}, at least {least}"), why
        )
    return HitDamage(rolled.by_type, rolled.working, why, throw)


def _is_penalty(reason: Reason) -> bool:
    """Whether it takes dice off the damage. They are rolled apart, as no critical doubles them."""
    return reason.does == "damage" and reason.dice.startswith("-")


def _less(damage: Rolled, penalty: Rolled) -> Rolled:
    """The damage with a negative roll added to its first type."""
    (type, amount), *others = damage.by_type
    *pieces, last = damage.working
    first, *later = penalty.working
    working = (*pieces, f"{last} - {first.removeprefix('-')}", *later)
    return Rolled(damage.total + penalty.total, working, ((type, amount + penalty.total), *others))


def _damage_dice(dice: str, reasons: Reasons, double: bool) -> str:
    """The weapon's dice as the effects change them: 1d8 may become (1d8+1d6)*2."""
    own_type = first_type(dice)
    for reason in filterfalse(_is_penalty, with_effect(reasons, "damage")):
        extra = reason.dice or str(reason.amount)
        if "[" not in extra:
            # A bare number would share the type of the dice before it.
            extra += own_type or (f"[{UNTYPED}]" if "[" in dice and not reason.dice else "")
        dice += extra if extra.startswith("-") else f"+{extra}"
    if double or with_effect(reasons, "double"):
        dice = f"({dice})*2"
    return f"({dice})/2" if with_effect(reasons, "halve") else dice
