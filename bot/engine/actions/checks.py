"""/roll, /check and /save"""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions import abilities, names, procedures
from bot.engine.actions.attempts import (
    CASTING,
    RollOptions,
    aims_at_others,
    attempt_as_player,
    without_banned,
)
from bot.engine.actions.base import Action, ActionContext, Options
from bot.engine.actions.rights import need_control, need_player
from bot.engine.actions.skills import skill_named
from bot.engine.actions.stakes import Stakes, save_with_stakes
from bot.engine.actions.terms import (
    mentioned,
    read_source,
)
from bot.engine.dice import parse
from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.abilities.targeting import with_shared_dice
from bot.engine.mechanics.die_rolls import with_overrides
from bot.engine.mechanics.effects import reasons_for, with_effect
from bot.engine.mechanics.profiles import condition_level, profile
from bot.engine.mechanics.resolution import resolve
from bot.engine.mechanics.saves import skill_test
from bot.engine.mechanics.tick import need_bearable_tick
from bot.engine.model import abilities as steps
from bot.engine.model.book import Book
from bot.engine.model.effects import SKILL_TAG
from bot.engine.model.events import REFEREE_ONLY
from bot.engine.model.plans import AbilityUse, Overrides, PlainRoll, Scope, Test
from bot.engine.model.rules import RollRule
from bot.engine.model.state import ActiveCondition, Actor
from bot.engine.parsing.skills import bare_skill, find_skill
from bot.engine.parsing.typed import read_chance, tidy
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold


class Roll(Action, frozen=True, tag="roll"):
    """Plain dice, which need no encounter."""

    dice: str
    times: int = 1
    secret: bool = False

    def is_secret(self) -> bool:
        return self.secret

    def posted_options(self) -> tuple[str | None, ...]:
        return (self.dice,)

    async def run(self, ctx: ActionContext) -> None:
        if not 1 <= self.times <= limits.ROLL_TIMES:
            raise Refusal(f"times is from 1 to {limits.ROLL_TIMES}.")
        formula, seat = parse(self.dice), ctx.caller.seat
        plan = PlainRoll(formula.text, tidy(formula.label, "A label"), seat if self.secret else 0)
        for _ in range(self.times):
            await resolve(ctx, plan, seat)


class Circumstances(Options, frozen=True):
    """What a check is about, which some conditions care for."""

    sense: str | None = None
    related: bool = False
    category: str | None = None

    def tags(self, book: Book) -> set[str]:
        categories = [key for key, skill in book.skills.items() if skill.category]
        if self.category and fold(self.category) not in categories:
            known = f"Type {listed(categories, 'or')}." if categories else "Leave it out."
            raise Refusal(f"{book.system.title} has no category {quoted(self.category)}. {known}")
        tags = {"related": self.related, SKILL_TAG + fold(self.category or ""): self.category}
        return {tag for tag, has in tags.items() if has}

    def sense_in(self, book: Book) -> str:
        return book.sense(tidy(self.sense or "", "A sense", limits.NAME))


class Check(Action, frozen=True, tag="check"):
    """A skill check, a chance such as 2-in-6, a mishap, or one of the book's tables."""

    skill: str
    actor: str | None = None
    vs: int | None = None
    circumstances: Circumstances = Circumstances()
    options: RollOptions = RollOptions()
    against: str | None = None  # an actor, who rolls to oppose it unless `vs` is given
    their_skill: str | None = None

    def is_secret(self) -> bool:
        return self.options.secret

    def number_options(self, book: Book) -> tuple[object, ...]:
        skill = find_skill(book, self.skill, "check")
        return _own_number_typed(book, book.roll_name(skill or "", "check"), self.vs, self.options)

    async def run(self, ctx: ActionContext) -> None:
        chance = read_chance(self.skill)
        if not (chance or find_skill(ctx.book, self.skill, "check")):
            if procedure := procedures.procedure_named(ctx.book, self.skill):
                await procedures.check_procedure(ctx, procedure, self.actor, self.options)
                return
            if abilities.is_procedure(ctx, self.skill):
                await abilities.Use(self.skill, self.actor, options=self.options).run(ctx)
                return
        if self.against:
            await self._against(ctx, names.one(ctx, self.against))
            return
        if self.their_skill:
            raise Refusal("their_skill is for an opposed check. Name the other party in against.")
        # A referee's X-in-6 is about the world, unless an actor is named.
        rollers = [] if chance and ctx.is_referee and not self.actor else _rollers(ctx, self.actor)
        for roller in rollers:
            need_control(ctx, roller, "roll its checks")
        each: Sequence[Actor | None] = rollers or [None]
        if chance:
            plans = await ctx.for_each(each, lambda roller: self._chance(ctx, roller, *chance))
        elif bare_skill(self.skill).startswith("mishap"):
            plans = [self._mishap(ctx, roller) for roller in each]
        else:
            skill = skill_named(ctx, self.skill, "check")
            plans = await ctx.for_each(each, lambda roller: self._skill_check(ctx, roller, skill))
        for plan in _allowed(ctx, plans):
            if plan.overrides.secret == REFEREE_ONLY and not ctx.is_referee:
                await self._ask_referee(ctx, plan)
            else:
                await resolve(ctx, plan, ctx.caller.seat)

    async def _ask_referee(self, ctx: ActionContext, plan: Test) -> None:
        """Posts a button for the roll, since the referee is told secrets only in answers."""
        skill, how = skill_named(ctx, self.skill, "check"), plan.overrides
        check = steps.Check(skill=skill, vs=self.vs, bonus=how.bonus, edge=how.edge)
        to_do = (
            steps.Remind(text="This is rolled in secret."),
            steps.Offer(label="Roll in secret for", steps=(check,)),
        )
        tags = tuple(sorted(self.circumstances.tags(ctx.book)))
        await resolve(ctx, AbilityUse(Scope(plan.skill, 0, plan.actor, tags=tags), to_do))

    async def _against(self, ctx: ActionContext, other: Actor) -> None:
        need_player(ctx)
        actor, skill = names.acting(ctx, self.actor, [other]), skill_named(ctx, self.skill, "check")
        need_control(ctx, actor, "roll its checks")
        if actor.id == other.id:
            raise Refusal(f"{actor.name} cannot roll against itself.")
        (plan,) = _allowed(ctx, [self._skill_check(ctx, actor, skill, other)])
        if self.vs is not None:
            await resolve(ctx, plan)
            return
        theirs = skill_named(ctx, self.their_skill, "check") if self.their_skill else ""
        step = steps.Contest(
            skill=skill, against=theirs, sense=self.circumstances.sense_in(ctx.book)
        )
        tags = tuple(sorted(self.circumstances.tags(ctx.book)))
        scope = Scope("", actor.id, other.id, tags=tags, overrides=plan.overrides)
        await resolve(ctx, AbilityUse(scope, (step,)))

    def _skill_check(
        self, ctx: ActionContext, actor: Actor | None, skill: str, against: Actor | None = None
    ) -> Test:
        book, about = ctx.book, self.circumstances
        overrides = self.options.overrides(ctx, book.roll_rule(book.roll_name(skill, "check")))
        tags, sense = about.tags(book), about.sense_in(book)
        return skill_test(book, actor, skill, "check", self.vs, overrides, tags, sense, against)

    def _chance(self, ctx: ActionContext, actor: Actor | None, faces: int, sides: int) -> Test:
        overrides = self.options.overrides(ctx, RollRule(sides=sides))
        sense = self.circumstances.sense_in(ctx.book)
        tags = {"check", *self.circumstances.tags(ctx.book), *["sense"] * bool(sense)}
        reasons = with_overrides(reasons_for(ctx.book, actor, tags, sense=sense), overrides)
        id, name = actor.id if actor else 0, f"{faces}-in-{sides}"
        return Test(id, "chance", name, "", 0, faces, reasons, overrides, sides)

    def _mishap(self, ctx: ActionContext, actor: Actor | None) -> Test:
        levels = mishaps(ctx.book, actor) if actor else {}
        name = bare_skill(self.skill).removeprefix("mishap").strip(" ():")
        name = tidy(name, "A mishap's name", limits.NAME) or "".join(
            list(levels) * (len(levels) == 1)
        )
        level = levels.get(name) if self.vs is None else self.vs
        if level is None:
            has = f"{actor.name} has {listed(levels) or 'none'}. " if actor else ""
            raise Refusal(f"There is no level for {quoted(self.skill)}. {has}Give the level as vs.")
        sides = ctx.book.system.mishap_die
        # Nothing sways a mishap's die.
        overrides = replace(self.options, bonus=None, edge=None).overrides(
            ctx, RollRule(sides=sides)
        )
        return Test(actor.id if actor else 0, "mishap", name, "", 0, level, (), overrides, sides)


def mishaps(book: Book, actor: Actor) -> dict[str, int]:
    """The level of each mishap that the actor's conditions give it."""
    levels: dict[str, int] = {}
    for key, rule in profile(book, actor).conditions.items():
        if name := fold(rule.mishap):
            levels[name] = levels.get(name, 0) + condition_level(book, actor, key)
    return levels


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
        return _own_number_typed(book, book.roll_name(skill or "", "save"), self.vs, self.options)

    async def run(self, ctx: ActionContext) -> None:
        procedure = f"{bare_skill(self.skill)} save"
        if not find_skill(ctx.book, self.skill, "save") and abilities.is_procedure(ctx, procedure):
            await abilities.Use(procedure, self.actor, options=self.options).run(ctx)
            return
        book, skill = ctx.book, skill_named(ctx, self.skill, "save")
        overrides = self.options.overrides(ctx, book.roll_rule(book.roll_name(skill, "save")))
        rollers, tags = _rollers(ctx, self.actor), self.circumstances.tags(book)
        for roller in rollers if self.options.secret else ():
            need_control(ctx, roller, "roll its save in secret")
        each: Sequence[Actor | None] = rollers or [None]
        plans = await ctx.for_each(
            each, lambda actor: skill_test(book, actor, skill, "save", self.vs, overrides, tags)
        )
        if self.stakes == Stakes():
            for plan in _allowed(ctx, plans):
                await resolve(ctx, plan, ctx.caller.seat)
        else:
            step = save_with_stakes(ctx, skill, self.vs, self.stakes, tags)
            _need_verdicts(ctx, plans)
            await self._cast(ctx, step, plans, overrides)

    async def _cast(
        self, ctx: ActionContext, step: steps.Save, plans: list[Test], overrides: Overrides
    ) -> None:
        targets, caster = [ctx.actors[plan.actor] for plan in plans], 0
        source = read_source(ctx, self.stakes.source)
        if aims_at_others(ctx, targets):
            goes_ahead, caster = await attempt_as_player(ctx, CASTING, targets, "cast that")
            if not goes_ahead:
                return
        ctx.undoable = True
        ids = [plan.actor for plan in _allowed(ctx, plans)]
        scope = Scope(
            "",
            caster,
            min(ids, key=lambda id: ctx.actors[id].hidden),
            tags=("magic",) * bool(caster),
            source=source,
            giver=ctx.caller.seat,
            overrides=overrides,
            mentions=mentioned(ctx, ActiveCondition("", source=source[0], source_id=source[1])),
        )
        to_do = with_shared_dice(StepContext(ctx, scope), (step,))
        for id in ids:
            await resolve(ctx, AbilityUse(replace(scope, target=id), to_do))
        need_bearable_tick(ctx.book, ctx.actors.values())


def _own_number_typed(
    book: Book, roll: str, vs: int | None, options: RollOptions
) -> tuple[object, ...]:
    """The option that stands for the roller's own number, in a roll of this kind."""
    return (vs if book.roll_rule(roll).numbers == "targets" else options.bonus,)


def _rollers(ctx: ActionContext, typed: str | None) -> list[Actor]:
    """Nobody, for a caller with no actor: a roll needs no encounter."""
    if typed:
        need_player(ctx)
        return names.several(ctx, typed)
    likely = names.likely_actors(ctx)
    if len(likely) > 1:
        choices = {"0": "Nobody: just roll the dice"} | {str(a.id): a.name for a in likely}
        chosen = int(ctx.ask("Who is rolling?", choices))
        likely = [actor for actor in likely if actor.id == chosen]
    ctx.named += likely
    return likely


def _need_verdicts(ctx: ActionContext, plans: list[Test]) -> None:
    for plan in plans:
        if not plan.actor:
            raise Refusal("on_fail and damage need an actor in an encounter. /join puts one in.")
        if plan.vs is None and not with_effect(plan.reasons, "fail", "hit", "forbid"):
            name = ctx.actors[plan.actor].name
            raise Refusal(f"{name}'s {plan.skill} save has no number to beat. Give it as vs.")


def _allowed(ctx: ActionContext, plans: list[Test]) -> list[Test]:
    """The rolls that no condition forbids."""
    if not plans[0].actor:
        return plans
    tries = [(ctx.actors[plan.actor], plan.reasons) for plan in plans]
    free = {a.id for a in without_banned(ctx, tries, "roll that", plans[0].overrides.secret)}
    return [plan for plan in plans if plan.actor in free]
