"""/damage and /heal"""

from collections.abc import Sequence

from bot.engine.actions.core import lookup, names
from bot.engine.actions.core.attempts import (
    HARM,
    HEALING,
    aims_at_others,
    attempt_as_player,
    without_banned,
)
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.mechanics.actors.wounds import bans_on_healing, keeps_healing_secret
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.model.book import Book
from bot.engine.model.plans import AmountRoll
from bot.engine.model.state import Actor
from bot.engine.parsing.amounts import TEMPORARY, read_at_once, read_damage, read_damage_type
from bot.engine.refusal import Refusal
from bot.engine.text import fold


class Damage(Action, frozen=True, tag="damage"):
    """Takes hit points from one or many."""

    target: str
    amount: str
    type: str | None = None

    def run(self, ctx: ActionContext) -> None:
        lookup.need_player(ctx, self.target)
        formula = read_damage(self.amount, "To give hit points back, use /heal.")
        targets, type = names.victims(ctx, self.target), read_damage_type(self.type or "")
        goes_ahead, by = True, 0
        if aims_at_others(ctx, targets):
            goes_ahead, by = attempt_as_player(ctx, HARM, targets, "deal damage")
        if goes_ahead:
            ctx.undoable = True
            ids = tuple(actor.id for actor in targets)
            resolve(ctx, AmountRoll(ids, formula.text, type=type, by=by), ctx.caller.seat)


class Heal(Action, frozen=True, tag="heal"):
    """Gives hit points back, or gives temporary ones."""

    target: str
    amount: str
    temp: bool = False

    def number_options(self, book: Book) -> tuple[object, ...]:
        return (self.amount if self._is_temporary else None,)

    @property
    def _is_temporary(self) -> bool:
        return self.temp or bool(TEMPORARY.search(fold(self.amount)))

    def run(self, ctx: ActionContext) -> None:
        lookup.need_player(ctx, self.target)
        formula = read_at_once(self.amount, "To take hit points away, use /damage.")
        targets = names.several(ctx, self.target)
        if self._is_temporary and all(actor.hp is None for actor in targets):
            raise Refusal(f"{targets[0].name} has no hit points. /actor edit gives it some.")
        if ids := tuple(actor.id for actor in patients(ctx, targets)):
            ctx.undoable = True
            from_zero = any(keeps_healing_secret(actor, temp=False) for actor in targets)
            ctx.options_are_secret = from_zero and ctx.is_referee
            plan = AmountRoll(ids, formula.text, heals=True, temp=self._is_temporary)
            resolve(ctx, plan, ctx.caller.seat)


def patients(ctx: ActionContext, targets: Sequence[Actor]) -> list[Actor]:
    """Those of the targets whom the caller gets to heal. A player must be able to act."""
    goes_ahead, _ = attempt_as_player(ctx, HEALING, targets, "heal anyone")
    tries = [(actor, bans_on_healing(ctx.book, actor)) for actor in targets]
    return without_banned(ctx, tries, "be healed") if goes_ahead else []
