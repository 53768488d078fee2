"""/travel"""

from bot.engine import limits
from bot.engine.actions.actors import roster
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.rights import need_referee
from bot.engine.actions.time.explore import go_on
from bot.engine.mechanics.core.sides import party_present
from bot.engine.mechanics.plans.resolution import do_to_each
from bot.engine.mechanics.time import expedition
from bot.engine.parsing.entries import entries_named
from bot.engine.parsing.typed import suggestion
from bot.engine.refusal import Refusal, listed, quoted


class Journey(Action, frozen=True, tag="travel"):
    """Passes days in the wilderness, in the terrain that is named or else in the last one."""

    terrain: str | None = None
    days: int | None = None

    def is_secret(self) -> bool:
        # Fewer days passing than were typed would show that monsters came, or the way was lost.
        return (self.days or 0) > 1

    def run(self, ctx: ActionContext) -> None:
        roster.ensure_open(ctx)
        need_referee(ctx, "pass a day of travel")
        rules = ctx.book.rules.travel
        if rules is None or not ctx.book.terrains:
            advice = "/tick passes time, and a rules file adds [travel] and [terrains]."
            raise Refusal(f"{ctx.book.name} has no travel. {advice}")
        days = 1 if self.days is None else self.days
        if not 0 <= days <= limits.EXPLORE_TURNS:
            raise Refusal(f"days is from 0 to {limits.EXPLORE_TURNS}.")
        expedition.enter(ctx, self._terrain(ctx))
        do_to_each(ctx, rules.setting_out, party_present(ctx.book, ctx.encounter))
        go_on(ctx, days)

    def _terrain(self, ctx: ActionContext) -> str:
        terrains = ctx.book.terrains
        if not self.terrain:
            choices = {key: terrain.name for key, terrain in terrains.items()}
            return ctx.encounter.expedition.terrain or ctx.choose("Through what terrain?", choices)
        for key in entries_named(terrains.items(), self.terrain):
            return key
        hint = suggestion(self.terrain, terrains, f"Type {listed(terrains, 'or')}.")
        raise Refusal(f"{quoted(self.terrain)} is not a terrain. {hint}")
