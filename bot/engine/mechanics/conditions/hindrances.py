"""Whether a condition is bad for its bearer, which makes giving it a hostile act."""

from bot.engine.model import effects
from bot.engine.model.book import Book
from bot.engine.model.data import Amount, Scaled
from bot.engine.model.state import ActiveCondition

_BAD_FOR_ROLLER = ("forbid", "gate", "fail", "disadvantage", "halve", "half speed", "top speed")
_GOOD_FOR_ROLLER = ("hit", "advantage", "critical", "maximum", "double")


def hinders(book: Book, active: ActiveCondition) -> bool:
    return any(
        rule.damage_each_round or any(map(_is_bad, rule.effects))
        for _, rule in book.implied(active)
    )


def _is_bad(effect: effects.Effect) -> bool:
    if isinstance(effect, effects.AddToNumber):
        return _is_negative(effect.amount)
    if isinstance(effect, effects.Bonus | effects.ExtraDamage):
        return _is_negative(effect.amount) == (effect.on == "own")
    if isinstance(effect, effects.RollEffect):
        return effect.kind in (_BAD_FOR_ROLLER if effect.on == "own" else _GOOD_FOR_ROLLER)
    return isinstance(effect, effects.Weak | effects.DivideNumber)


def _is_negative(amount: Amount) -> bool:
    return str(amount.each if isinstance(amount, Scaled) else amount).startswith("-")
