"""Does an ability's steps, and sets off the abilities that they trigger in turn."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.engine import limits
from bot.engine.mechanics.abilities.activation import activate
from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.abilities.steps.base import run
from bot.engine.mechanics.abilities.triggers import activation_of, is_awaited, triggered
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.transaction import PendingTrigger, Transaction
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Step, Steps
from bot.engine.model.events import Halted
from bot.engine.model.plans import AbilityUse
from bot.engine.refusal import Refusal

_STEPS_FOR_A_MEMBER = 5  # of a group, added to the limit on a chain
_AS_MUCH_AS_A_STEP = 25  # so many dice or effects count as one more step
_IMPLICATIONS_IN_AN_EFFECT = 4  # following so many takes as long as matching one effect


class ChainCut(Refusal):
    """Abilities have set each other off for too long."""


class StepRunner:
    """Runs steps and all that they set off, and stops a chain that would not end by itself."""

    def __init__(self, tx: Transaction) -> None:
        self.tx = tx
        self._depth, self._dice_counted, self._is_cut = 0, tx.dice_thrown, False
        self._stop_at = min(tx.steps_done + limits.CHAIN_STEPS, limits.ACTION_STEPS)

    def run(self, ctx: StepContext, to_do: Steps) -> None:
        """Does the steps in order. What each sets off happens before the next."""
        ctx = StepContext(ctx.tx, ctx.scope, ctx.is_first)  # each list rolls its own durations
        self._depth += 1
        try:
            for step in to_do:
                if ctx.scope.target:
                    self._run_for_each(ctx.group(step.to), step)
                elif isinstance(step, steps.RollTable | steps.UseAbility):
                    # With nobody to do anything to, tables can still be rolled.
                    self._run_step(ctx, step)
        finally:
            self._depth -= 1

    def carry_out(self, tx: Transaction, use: AbilityUse) -> None:
        """Does an ability's steps for one target, as part of the plan that is under way."""
        self.run(StepContext(tx, use.scope, use.is_first), use.steps)

    def run_or_halt(self, ctx: StepContext, to_do: Steps) -> None:
        with self._halting(ctx.scope.name):
            self.run(ctx, () if self._is_cut else to_do)

    @contextmanager
    def _halting(self, name: str) -> Iterator[None]:
        """For steps that go off by themselves: a refusal stops them, and not the whole action."""
        try:
            yield
        except Refusal as refusal:
            if self._depth and isinstance(refusal, ChainCut):
                raise
            self._is_cut = self.tx.steps_done > self._stop_at
            self.tx.pending_triggers.clear()
            self.tx.emit(Halted(f"{name or 'An ability'}: {refusal}"))

    def _run_for_each(self, group: list[StepContext], step: Step) -> None:
        # A large group is no runaway chain, so each further member brings room for its steps.
        room = _STEPS_FOR_A_MEMBER * max(0, len(group) - 1)
        self._stop_at = min(self._stop_at + room, limits.ACTION_STEPS)
        for ctx in group:
            self._run_step(ctx, step)

    def _run_step(self, ctx: StepContext, step: Step) -> None:
        self._count_step(ctx, step)
        if step.to == "user" and ctx.user:
            ctx = ctx.changed(target=ctx.user.id)
        roller, entered = ctx.user, False
        if isinstance(step, steps.BaseTest):
            roller = ctx.target if step.roller == "target" else ctx.user
            entered = bool(ctx.scope.overrides.real_dice)
        label = str(step.__struct_config__.tag)
        with self.tx.rolling(label, roller.seat if roller else 0, entered):
            following = run(step, ctx)
            self.run_triggers()
            if following:
                self.run(*following)

    def _count_step(self, ctx: StepContext, step: Step) -> None:
        """Counts a step, with its dice and effects, and cuts a chain that is over the limit."""
        tx, target = self.tx, self.tx.actors.get(ctx.scope.target)
        rolls = isinstance(step, steps.AttackStep | steps.BaseTest)
        parties = [profile(tx.book, actor) for actor in (ctx.user, target) if actor]
        effects = sum(each.effect_count for each in parties) if rolls else 0
        implications = max((each.implication_count for each in parties), default=0)
        work = effects + implications // _IMPLICATIONS_IN_AN_EFFECT
        tx.steps_done += (
            1 + rolls + (work + tx.dice_thrown - self._dice_counted) // _AS_MUCH_AS_A_STEP
        )
        self._dice_counted = tx.dice_thrown
        if self._depth > limits.CHAIN_DEPTH or tx.steps_done > self._stop_at:
            raise ChainCut("The chain of abilities is cut here, because it went on for too long.")

    def run_triggers(self) -> None:
        """Runs the abilities that wait on whatever has happened since this was last called."""
        while self.tx.pending_triggers:
            pending_triggers, self.tx.pending_triggers = self.tx.pending_triggers, []
            for pending in pending_triggers:
                if is_awaited(self.tx, pending):
                    # What no step caused begins a chain of its own, with a limit of its own.
                    (self if self._depth else StepRunner(self.tx))._react(pending)

    def _react(self, pending: PendingTrigger) -> None:
        """Runs the abilities that one trigger sets off."""
        for key, ability, active in triggered(self.tx, pending):
            if self._is_cut:
                return
            if found := activation_of(self.tx, pending, key, ability, active):
                with self._halting(found[0].name):
                    activate(self.tx, *found, self.carry_out)
