"""/rest"""

from bot.engine.actions.base import Action, ActionContext
from bot.engine.actions.rights import need_referee
from bot.engine.mechanics import counters, expedition
from bot.engine.mechanics.resolution import resolve
from bot.engine.mechanics.spans import Span
from bot.engine.model.events import Rested
from bot.engine.model.plans import AbilityUse, Scope
from bot.engine.model.rules import Rest
from bot.engine.parsing.durations import fixed_rounds, read_duration
from bot.engine.parsing.entries import entries_named
from bot.engine.refusal import Refusal, listed, quoted


class TakeRest(Action, frozen=True, tag="rest"):
    """The party rests. `span` is the name of one of the book's rests, or a length of time."""

    span: str | None = None

    async def run(self, ctx: ActionContext) -> None:
        need_referee(ctx, "call a rest")
        rounds, began = self._rounds(ctx), expedition.rounds_passed(ctx.encounter)
        span = Span(ctx)
        await expedition.leave_fight(ctx)
        stopped = await expedition.pass_time(span, rounds)
        passed = expedition.rounds_passed(ctx.encounter) - began
        rest = self._named(ctx) if passed == rounds else None
        rest = rest or _longest_within(ctx, passed)
        seconds = passed * ctx.book.system.seconds["round"]
        span.tell(Rested(rest.name if rest else "", seconds, stopped))
        if rest:
            await _recover(ctx, rest, passed // _length(ctx, rest))

    def _named(self, ctx: ActionContext) -> Rest | None:
        rests = ctx.book.rules.rests
        return next(
            iter((entries_named(rests.items(), self.span) if self.span else rests).values()), None
        )

    def _rounds(self, ctx: ActionContext) -> int:
        rests = ctx.book.rules.rests.values()
        if not rests:
            raise Refusal(
                f"{ctx.book.name} has no rests. /tick passes time, and a rules file adds [rests]."
            )
        if rest := self._named(ctx):
            return _length(ctx, rest)
        known = listed((f"{rest.name} ({rest.lasts})" for rest in rests), "or")
        unknown = Refusal(
            f"{quoted(self.span or '')} is not a rest. Type {known}, or a longer time."
        )
        try:
            duration = read_duration(self.span or "", ctx.book.system)
        except Refusal:
            raise unknown from None
        rounds, _ = duration.roll(ctx)
        if not _longest_within(ctx, rounds):
            raise unknown
        return rounds


def _length(ctx: ActionContext, rest: Rest) -> int:
    return fixed_rounds(rest.lasts, ctx.book.system)


def _longest_within(ctx: ActionContext, rounds: int) -> Rest | None:
    fitting = (rest for rest in ctx.book.rules.rests.values() if _length(ctx, rest) <= rounds)
    return max(fitting, key=lambda rest: _length(ctx, rest), default=None)


async def _recover(ctx: ActionContext, rest: Rest, times: int) -> None:
    for actor in expedition.party(ctx):
        counters.reset(ctx, actor.id, *rest.resets)
        await resolve(ctx, AbilityUse(Scope(rest.name, actor.id, actor.id, times), rest.steps))
