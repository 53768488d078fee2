"""Does an ability's steps, and sets off the abilities that they trigger in turn."""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics import counters
from bot.engine.mechanics.abilities import branches, changes, ending
from bot.engine.mechanics.abilities.branches import Next
from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.profiles import (
    condition_level,
    in_play,
    level_of,
    profile,
)
from bot.engine.mechanics.shorthand import condition_abilities, offers_to_end
from bot.engine.mechanics.transaction import PendingTrigger, Transaction
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Ability, Step, Steps
from bot.engine.model.book import Book
from bot.engine.model.events import REFEREE_ONLY, Halted
from bot.engine.model.plans import Scope
from bot.engine.model.state import ActiveCondition, Actor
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

    def run_or_halt(self, ctx: StepContext, to_do: Steps) -> None:
        """For steps that go off by themselves: a refusal stops them, and not the whole action."""
        try:
            self.run(ctx, () if self._is_cut else to_do)
        except Refusal as refusal:
            if self._depth and isinstance(refusal, ChainCut):
                raise
            self._is_cut = self.tx.steps_done > self._stop_at
            self.tx.pending_triggers.clear()
            self.tx.emit(Halted(f"{ctx.scope.name or 'An ability'}: {refusal}"))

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
        tested = isinstance(step, steps.BaseTest)
        roller = (
            ctx.target if isinstance(step, steps.BaseTest) and step.roller == "target" else ctx.user
        )
        label = str(step.__struct_config__.tag)
        entered = tested and bool(ctx.scope.overrides.real_dice)
        with self.tx.rolling(label, roller.seat if roller else 0, entered):
            following = _do(ctx, step)
            self.run_triggers()
            if following:
                self.run(*following)

    def _count_step(self, ctx: StepContext, step: Step) -> None:
        """Counts a step, with its dice and effects, and cuts a chain that is over the limit."""
        tx, target = self.tx, self.tx.actors.get(ctx.scope.target)
        rolls = isinstance(step, steps.Attack | steps.BaseTest)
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
                # What no step caused begins a chain of its own, with a limit of its own.
                (self if self._depth else StepRunner(self.tx)).react(pending)

    def react(self, pending: PendingTrigger, only: str = "") -> None:
        """Runs the abilities that one trigger sets off, or `only` those of one condition."""
        actor = self.tx.actors.get(pending.actor)
        for key, ability, active in _triggered(self.tx, actor, pending) if actor else ():
            if self._is_cut:
                return
            if only in ("", key) and (ctx := _context(self.tx, pending, key, ability, active)):
                counters.spend(
                    self.tx, pending.actor, ctx.book.counter(ability.counter), ability.cost
                )
                self.run_or_halt(ctx, ability.steps)


def _do(ctx: StepContext, step: Step) -> Next | None:
    """Does one step, and gives those that follow from it."""
    match step:
        case steps.Attack():
            return branches.attack(ctx, step)
        case steps.Save() | steps.Check():
            return branches.test(ctx, step)
        case steps.Contest():
            return branches.contest(ctx, step)
        case steps.RollTable():
            return branches.roll_table(ctx, step)
        case steps.Chart():
            return branches.chart(ctx, step)
        case steps.If():
            return branches.choose(ctx, step)
        case steps.UseAbility():
            return branches.use(ctx, step)
        case steps.Damage():
            changes.damage(ctx, step.amount, step.half, step.throw)
        case steps.SetHitPoints():
            changes.set_hit_points(ctx, step)
        case steps.Heal():
            changes.heal(ctx, step)
        case steps.Give():
            changes.give(ctx, step)
        case steps.End():
            ending.end(ctx, step)
        case steps.ChangeCounter():
            changes.change_counter(ctx, step)
        case steps.Offer():
            changes.offer(ctx, step, REFEREE_ONLY if step.secret else ctx.scope.overrides.secret)
        case steps.Remind():
            changes.remind(ctx, step)
        case steps.Ignite():
            changes.ignite(ctx)
        case steps.Kill():
            changes.kill(ctx, step.cause)
        case steps.Drain():
            changes.drain(ctx, step)
        case steps.CancelHit():
            changes.cancel_hit(ctx)
        case _:
            assert_never(step)
    return None


def _triggered(
    tx: Transaction, actor: Actor, pending: PendingTrigger
) -> Iterator[tuple[str, Ability, ActiveCondition | None]]:
    """Each of the actor's abilities that has this trigger.

    One that a condition gives comes with that condition's key, and the active one that brought it.
    """
    when, only = pending.when, pending.condition
    known = profile(tx.book, actor)
    if not only and when not in known.triggers:
        return
    if not only:
        yield from (("", each, None) for each in known.own_abilities if each.when == when)
    done = set()
    for active in [only] if only else actor.conditions:
        if (
            when == "tick"
            and active.last_tick is not None
            and active.last_tick < tx.encounter.round
        ):
            continue
        for key, rule in tx.book.implied(active):
            if rule.stacks or key not in done:
                done.add(key)
                offers = offers_to_end(active, rule) if key == active.name else ()
                abilities = (*condition_abilities(rule), *offers)
                yield from [(key, each, active) for each in abilities if each.when == when]


def _context(
    tx: Transaction,
    pending: PendingTrigger,
    key: str,
    ability: Ability,
    active: ActiveCondition | None,
) -> StepContext | None:
    """What a triggered ability works on, or None if it does not go off after all."""
    book, owner = tx.book, tx.actors[pending.actor]
    target = pending.other if ability.target == "other" else owner.id
    wanted, by_tag = set(ability.given), not pending.tags.isdisjoint(ability.given)
    damage = [part for type, part in pending.damage if not wanted or by_tag or type in wanted]
    if (
        target not in tx.actors
        or (wanted and not by_tag and not damage)
        or (ability.once_a_round and owner.used_ability == tx.encounter.round)
        or not (ability.while_dead or in_play(book, owner) or _is_its_own(book, active))
        or owner.counters.get(book.counter(ability.counter), ability.cost) < ability.cost
    ):
        return None
    user, name, level = owner, ability.name, level_of(owner)
    if active:
        rule = dict(book.implied(active))[key]
        user, name = tx.actors.get(active.source_id, owner), name or rule.label
        level = active.level if rule.stacks else condition_level(book, owner, key) or active.level
    scope = Scope(
        name=name,
        user=user.id,
        target=owner.id,
        level=level,
        tags=ability.tags,
        source=(user.name, user.id),
    )
    secret = user.hidden or (active and book.rule_of(active).secret)
    ctx = StepContext(tx, replace(scope, damage=sum(damage), cause="" if secret else name))
    if not ctx.target_fits(ability.user):
        return None
    ctx = ctx.changed(target=target)
    return ctx if ctx.target_fits(ability.affects) else None


def _is_its_own(book: Book, active: ActiveCondition | None) -> bool:
    """A condition that takes its bearer out of play still has its own abilities."""
    return active is not None and book.rule_of(active).out_of_play
