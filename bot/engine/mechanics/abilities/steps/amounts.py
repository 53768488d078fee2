"""A step's amounts: in words, and rolled once for all its targets."""

from bot.engine.dice import parse_damage
from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.actors.each_die import roll_damage
from bot.engine.model.abilities import Throw
from bot.engine.model.data import Amount, Scaled
from bot.engine.parsing.amounts import as_dice
from bot.engine.refusal import counted

# What an amount can grow with, where its key is not the table's word.
_SCALES = {
    "own level": "level",
    "hp": "hit point",
    "max hp": "maximum hit point",
    "lost hp": "lost hit point",
    "damage": "damage point",
}


def damage_text(amount: Amount) -> str:
    return amount_text(amount, " damage")


def amount_text(amount: Amount, unit: str = "") -> str:
    """Such as "2d6 damage", or "1d6 damage for each level, up to 10 times"."""
    if not isinstance(amount, Scaled):
        return f"{amount}{unit}"
    of = _SCALES.get(amount.of, amount.of)
    each = f"every {amount.every} {of}s" if amount.every > 1 else f"each {of}"
    scaled = f"{amount.each}{unit} for {each}" + (f" over {amount.after}" if amount.after else "")
    scaled += f", at least {counted(amount.least, 'time')}" if amount.least else ""
    scaled += f", up to {counted(amount.most, 'time')}" if amount.most else ""
    plus = amount_text(amount.plus) if amount.plus else ""
    return " + ".join(filter(None, (str(amount.base or ""), scaled, plus)))


def shared_dice(ctx: StepContext, amount: Amount, label: str) -> tuple[str, Throw | None]:
    """The amount as it fell, in text that comes to the same, and its faces if anyone needs them."""
    formula = parse_damage(ctx.scale.dice(amount))
    if not formula.random:
        return formula.text, None
    with ctx.tx.rolling(f"shared {label}", ctx.user.seat if ctx.user else 0):
        rolled, throw = roll_damage(ctx.tx, formula, ctx.tx.actors.values())
        ctx.tell_dice(rolled, label)
    return as_dice(rolled.by_type), throw
