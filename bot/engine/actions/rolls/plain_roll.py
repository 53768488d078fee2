"""/roll"""

from bot.engine import limits
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.dice import parse
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.model.plans import PlainRoll
from bot.engine.parsing.numerals import refuse_range
from bot.engine.parsing.typed import tidy
from bot.engine.refusal import Refusal


class Roll(Action, frozen=True, tag="roll"):
    """Plain dice, which need no encounter."""

    dice: str
    times: int = 1
    secret: bool = False

    def is_secret(self) -> bool:
        return self.secret

    def run(self, ctx: ActionContext) -> None:
        if not 1 <= self.times <= limits.ROLL_TIMES:
            raise Refusal(f"times is from 1 to {limits.ROLL_TIMES}.")
        refuse_range(self.dice)
        formula, seat = parse(self.dice), ctx.caller.seat
        plan = PlainRoll(formula.text, tidy(formula.label, "A label"), seat if self.secret else 0)
        for _ in range(self.times):
            resolve(ctx, plan, seat)
