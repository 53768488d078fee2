"""/check"""

import re
from collections.abc import Sequence
from functools import cache

from msgspec import msgpack
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.abilities import use
from bot.engine.actions.core import lookup, names
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.options import RollOptions
from bot.engine.actions.core.rights import need_control
from bot.engine.actions.core.skills import skill_named, skill_tried_by
from bot.engine.actions.rolls import procedures
from bot.engine.actions.rolls.rollers import (
    Circumstances,
    allowed_tests,
    own_number_typed,
    rollers_named,
)
from bot.engine.mechanics.abilities.activation import Cause, scope_of
from bot.engine.mechanics.core.effects import reasons_for
from bot.engine.mechanics.core.levels import condition_level
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.mechanics.rolls.die_rolls import with_overrides
from bot.engine.mechanics.rolls.saves_and_checks import skill_test
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.events import REFEREE_ONLY, Offered, Reminded, ref
from bot.engine.model.plans import AbilityUse, Test
from bot.engine.model.rules import RollRule
from bot.engine.model.state import Actor
from bot.engine.parsing.skills import bare_skill, find_skill, names_a_mishap
from bot.engine.parsing.typed import read_chance, tidy
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold

_LEVELLED = re.compile(r"(.*?)[- ]*(?<![0-9])([1-9][0-9]{0,2})")  # as in mishap(poison-3)


class Check(Action, frozen=True, tag="check"):
    """A skill check, a chance such as 2-in-6, a mishap, or one of the book's tables."""

    skill: str
    actor: names.Whom | None = None
    vs: int | None = None
    circumstances: Circumstances = Circumstances()
    options: RollOptions = RollOptions()
    against: names.Whom | None = None  # an actor, who rolls to oppose it unless `vs` is given
    their_skill: str | None = None

    def is_secret(self) -> bool:
        return self.options.secret

    def number_options(self, book: Book) -> tuple[object, ...]:
        skill = find_skill(book, self.skill, "check")
        return own_number_typed(book, book.roll_name(skill or "", "check"), self.vs, self.options)

    def run(self, ctx: ActionContext) -> None:
        chance = read_chance(self.skill)
        if chance:
            _refuse_unused(quoted(self.skill), vs=self.vs)
        elif not find_skill(ctx.book, self.skill, "check"):
            contest = {"vs": self.vs, "against": self.against, "their_skill": self.their_skill}
            if procedure := procedures.procedure_named(ctx.book, self.skill):
                _refuse_unused(procedure.name, **contest)
                procedures.check_procedure(ctx, procedure, self.actor, self.options)
                return
            if use.is_procedure(ctx, self.skill):
                _refuse_unused(quoted(self.skill), **contest)
                use.Use(self.skill, self.actor, options=self.options).run(ctx)
                return
        is_mishap = names_a_mishap(ctx.book, self.skill)
        if self.against and (chance or is_mishap):
            raise Refusal(f"Nobody opposes {quoted(self.skill)}. Leave against out.")
        if self.against:
            lookup.need_player(ctx, self.actor, self.against)
            self._against(ctx, names.one(ctx, self.against))
            return
        if self.their_skill:
            raise Refusal("their_skill is for an opposed check. Name the other party in against.")
        named = cache(lambda: rollers_named(ctx, self.actor))  # which may ask, and only once
        skill = "" if chance or is_mishap else skill_named(ctx, self.skill, "check", named)
        # A referee's X-in-6 is about the world, unless an actor is named.
        rollers = [] if chance and ctx.is_referee and not self.actor else named()
        for roller in rollers:
            need_control(ctx, roller, "roll its checks")
        each: Sequence[Actor | None] = rollers or [None]
        if chance:
            plans = [self._chance(ctx, roller, *chance) for roller in each]
        elif is_mishap:
            plans = [self._mishap(ctx, roller) for roller in each]
        else:
            plans = [self._skill_check(ctx, a, self._tried(ctx, a, skill)) for a in each]
        for plan in allowed_tests(ctx, plans):
            if plan.overrides.secret == REFEREE_ONLY and not ctx.is_referee:
                self._ask_referee(ctx, plan)
            else:
                resolve(ctx, plan, ctx.caller.seat)

    def _tried(self, ctx: ActionContext, roller: Actor | None, skill: str) -> str:
        return skill_tried_by(ctx, roller, skill, self.skill) if self.vs is None else skill

    def _ask_referee(self, ctx: ActionContext, plan: Test, against: Actor | None = None) -> None:
        """Posts a button for the referee, who can only be told a secret by pressing one."""
        who = ref(ctx.actors[plan.actor])
        check = replace(self, actor=(who.id,), against=(against.id,) if against else None)
        ctx.emit(Reminded(who, plan.skill, "This is rolled in secret."))
        ctx.emit(Offered(who, "Roll in secret for", (), check=msgpack.encode(check)))

    def _against(self, ctx: ActionContext, other: Actor) -> None:
        acting = cache(lambda: [names.acting(ctx, self.actor, [other])])
        skill = skill_named(ctx, self.skill, "check", acting)
        typed = self.their_skill
        theirs = skill_named(ctx, typed, "check", lambda: [other]) if typed else ""
        (actor,) = acting()
        need_control(ctx, actor, "roll its checks")
        if actor.id == other.id:
            raise Refusal(f"{actor.name} cannot roll against itself.")
        (plan,) = allowed_tests(ctx, [self._skill_check(ctx, actor, skill, other)])
        if ctx.book.skill(skill).secret or ctx.book.skill(theirs).secret:
            plan = replace(plan, overrides=replace(plan.overrides, secret=REFEREE_ONLY))
        if plan.overrides.secret == REFEREE_ONLY and not ctx.is_referee:
            self._ask_referee(ctx, plan, other)
        elif self.vs is not None:
            resolve(ctx, plan)
        else:
            about = self.circumstances
            step = steps.Contest(skill=skill, against=theirs, sense=about.sense_in(ctx.book))
            tags = tuple(sorted(about.tags(ctx.book)))
            scope = scope_of(Ability(tags=tags), actor, [other], Cause(overrides=plan.overrides))
            resolve(ctx, AbilityUse(scope, (step,)))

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
        tags = self.circumstances.tags(ctx.book) | ({"check", "sense"} if sense else {"check"})
        reasons = with_overrides(reasons_for(ctx.book, actor, tags, sense=sense), overrides)
        id, name = actor.id if actor else 0, f"{faces}-in-{sides}"
        return Test(
            id, "chance", name, roll="", vs=faces, reasons=reasons, overrides=overrides, sides=sides
        )

    def _mishap(self, ctx: ActionContext, actor: Actor | None) -> Test:
        called = ctx.book.system.mishap_name
        if self.options.bonus:
            raise Refusal(f"The {called} roll takes no bonus. For another level, give it as vs.")
        levels = mishaps(ctx.book, actor) if actor else {}
        name = bare_skill(self.skill).replace(fold(called), "").strip(" ():")
        level = self.vs
        if printed := _LEVELLED.fullmatch(name):
            name, level = printed[1], int(printed[2]) if level is None else level
        name = tidy(name, f"The {called}'s name", limits.NAME)
        if not name and levels and (level is None or len(levels) == 1):
            name = ctx.choose(f"Which {called}?", {each: each for each in levels})
        level = levels.get(name) if level is None else level
        if level is None:
            risks = listed(f"{called}({each})" for each in levels) or "none"
            has = f"{actor.name} risks {risks}. " if actor else ""
            raise Refusal(f"There is no level for {quoted(self.skill)}. {has}Give the level as vs.")
        sides = ctx.book.system.mishap_die
        # Nothing sways a mishap's die.
        options = replace(self.options, edge=None)
        overrides = options.overrides(ctx, RollRule(sides=sides))
        id = actor.id if actor else 0
        return Test(id, "mishap", name, roll="", vs=level, overrides=overrides, sides=sides)


def _refuse_unused(what: str, **options: object) -> None:
    if given := [name for name, value in options.items() if value is not None]:
        raise Refusal(f"{what} takes a bonus, but not {listed(given, 'or')}. Leave that out.")


def mishaps(book: Book, actor: Actor) -> dict[str, int]:
    """The level of each mishap that the actor's conditions give it."""
    levels: dict[str, int] = {}
    for key, rule in profile(book, actor).conditions.items():
        if name := fold(rule.mishap):
            levels[name] = levels.get(name, 0) + condition_level(book, actor, key)
    return levels
