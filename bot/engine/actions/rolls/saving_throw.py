"""/save"""

from collections.abc import Sequence

from bot.engine.actions.abilities import use
from bot.engine.actions.conditions.terms import mentioned, read_source
from bot.engine.actions.core.attempts import CASTING, HARM, aims_at_others, attempt_as_player
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.options import RollOptions
from bot.engine.actions.core.rights import need_control
from bot.engine.actions.core.skills import skill_named
from bot.engine.actions.rolls.rollers import (
    Circumstances,
    allowed_tests,
    own_number_typed,
    rollers_named,
)
from bot.engine.actions.rolls.stakes import Stakes, save_with_stakes
from bot.engine.mechanics.abilities.activation import Cause, activate
from bot.engine.mechanics.core.effects import with_effect
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.mechanics.rolls.saves_and_checks import skill_test
from bot.engine.mechanics.time.tick import need_bearable_tick
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.events import Overrides
from bot.engine.model.plans import Test
from bot.engine.model.state import ActiveCondition, Actor
from bot.engine.parsing.skills import bare_skill, find_skill, names_a_mishap
from bot.engine.refusal import Refusal


class Save(Action, frozen=True, tag="save"):
    """A save by one or many. With stakes it is a spell that has been typed out."""

    skill: str
    actor: str | None = None
    vs: int | None = None
    stakes: Stakes = Stakes()
    circumstances: Circumstances = Circumstances()
    options: RollOptions = RollOptions()

    def is_secret(self) -> bool:
        return self.options.secret

    def number_options(self, book: Book) -> tuple[object, ...]:
        skill = find_skill(book, self.skill, "save")
        return own_number_typed(book, book.roll_name(skill or "", "save"), self.vs, self.options)

    def run(self, ctx: ActionContext) -> None:
        procedure = f"{bare_skill(self.skill)} save"
        if not find_skill(ctx.book, self.skill, "save") and use.is_procedure(ctx, procedure):
            use.Use(procedure, self.actor, options=self.options).run(ctx)
            return
        if names_a_mishap(ctx.book, self.skill):
            called = ctx.book.system.mishap_name
            raise Refusal(f"A {called} is no save. Roll it with /check.")
        book, skill = ctx.book, skill_named(ctx, self.skill, "save")
        overrides = self.options.overrides(ctx, book.roll_rule(book.roll_name(skill, "save")))
        rollers, tags = rollers_named(ctx, self.actor), self.circumstances.tags(book)
        for roller in rollers if self.options.secret else ():
            need_control(ctx, roller, "roll its save in secret")
        each: Sequence[Actor | None] = rollers or [None]
        plans = [skill_test(book, actor, skill, "save", self.vs, overrides, tags) for actor in each]
        if self.stakes == Stakes():
            for plan in allowed_tests(ctx, plans):
                resolve(ctx, plan, ctx.caller.seat)
        else:
            step = save_with_stakes(ctx, skill, self.vs, self.stakes, tags)
            _need_verdicts(ctx, plans)
            self._cast(ctx, step, plans, overrides)

    def _cast(
        self, ctx: ActionContext, step: steps.SaveStep, plans: list[Test], overrides: Overrides
    ) -> None:
        targets, caster = [ctx.actors[plan.actor] for plan in plans], 0
        source = read_source(ctx, self.stakes.source)
        if aims_at_others(ctx, targets):
            goes_ahead, caster = attempt_as_player(ctx, CASTING | HARM, targets, "cast that")
            if not goes_ahead:
                return
        ctx.undoable = True
        targets = [ctx.actors[plan.actor] for plan in allowed_tests(ctx, plans)]
        tags = ("magic",) if caster else ()
        spell = Ability(tags=tags, target="enemy", most_targets=len(targets), steps=(step,))
        mentions = mentioned(ctx, ActiveCondition("", source=source[0], source_id=source[1]))
        cause = Cause(seat=ctx.caller.seat, overrides=overrides, source=source, mentions=mentions)
        activate(ctx, spell, ctx.actors.get(caster), targets, cause, resolve)
        need_bearable_tick(ctx.book, ctx.actors.values())


def _need_verdicts(ctx: ActionContext, plans: list[Test]) -> None:
    for plan in plans:
        if not plan.actor:
            raise Refusal("on_fail and damage need an actor in an encounter. /join puts one in.")
        if plan.vs is None and not with_effect(plan.reasons, "fail", "hit", "forbid"):
            name = ctx.actors[plan.actor].name
            raise Refusal(f"{name}'s {plan.skill} save has no number to beat. Give it as vs.")
