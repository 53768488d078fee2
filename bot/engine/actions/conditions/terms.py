"""The terms on which a condition is given, from the options as typed."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.core import names
from bot.engine.actions.core.base import ActionContext, Options
from bot.engine.actions.core.lookup import need_party_referee
from bot.engine.actions.core.name_finder import Nobody
from bot.engine.actions.core.privacy import hidden_actor_in
from bot.engine.actions.core.skills import skill_named
from bot.engine.mechanics.conditions.lifecycle import lasting
from bot.engine.mechanics.core.effects import reasons_for, refuse_if_forbidden
from bot.engine.mechanics.rolls.saves_and_checks import skill_test
from bot.engine.model.state import ActiveCondition, Actor, SaveToEnd, Until
from bot.engine.parsing.durations import read_duration
from bot.engine.parsing.typed import clears, read_name, read_number, tidy
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold


class Terms(Options, frozen=True):
    """The options that say where a condition comes from, and how it ends."""

    duration: str | None = None
    level: int | None = None
    source: str | None = None
    detail: str | None = None
    until: str | None = None
    save: str | None = None
    sustained_by: str | None = None


class PendingCondition(Struct, frozen=True):
    """A condition that has been parsed but not yet given. Its end depends on who gets it."""

    active: ActiveCondition
    rounds: int = 0
    working: str = ""

    def for_bearer(self, ctx: ActionContext, actor: Actor) -> ActiveCondition:
        save = self.active.save
        if save and skill_test(ctx.book, actor, save.skill, "save", save.vs).vs is None:
            label = ctx.book.skill(save.skill).label
            raise Refusal(f"{actor.name}'s save needs a number to beat. Type one, like {label} 14.")
        return lasting(ctx, actor, self.active, self.rounds)


def need_right_to_give(ctx: ActionContext, active: ActiveCondition) -> None:
    rule = ctx.book.rule_of(active)
    if rule.referee_only or rule.secret:
        need_party_referee(ctx, f"{'give' if rule.noun else 'declare'} someone {rule.label}")


def read_terms(ctx: ActionContext, active: ActiveCondition, terms: Terms) -> PendingCondition:
    need_right_to_give(ctx, active)
    if terms.duration and terms.until:
        raise Refusal("Give either a duration or until, not both.")
    source, source_id = read_source(ctx, terms.source)
    active = replace(
        active,
        level=level_of_giving(active, terms.level),
        source=source,
        source_id=source_id,
        detail=tidy(terms.detail or ""),
        until=_until(ctx, terms.until) if terms.until else None,
        save=read_save(ctx, terms.save) if terms.save else None,
        sustainer=_sustainer(ctx, terms.sustained_by) if terms.sustained_by else 0,
        giver=ctx.caller.seat,
    )
    active = replace(active, mentions=mentioned(ctx, active))
    duration, by_level = terms.duration, ctx.book.rule_of(active).level_durations
    open_ended = not (duration or terms.until or terms.save or terms.sustained_by)
    if open_ended and active.level <= len(by_level):
        duration = by_level[active.level - 1]
    return PendingCondition(active, *read_rounds(ctx, duration))


def mentioned(ctx: ActionContext, active: ActiveCondition) -> int:
    """The hidden actor that the words of its source or detail name, or 0."""
    actor = hidden_actor_in(ctx, f"{'' if active.source_id else active.source}, {active.detail}")
    return actor.id if actor else 0


def is_endless(duration: str) -> bool:
    return fold(duration) in ("", "none", "until removed")


def read_rounds(ctx: ActionContext, duration: str | None) -> tuple[int, str]:
    """The rounds of a duration, or 0 for none, and how it came to them."""
    if duration is None or is_endless(duration):
        return 0, ""
    return read_duration(duration, ctx.book.system).roll(ctx)


def read_level(level: int) -> int:
    if not 1 <= level <= limits.NUMBER:
        raise Refusal(f"A level is a number from 1 to {limits.NUMBER}.")
    return level


def level_of_giving(named: ActiveCondition, option: int | None) -> int:
    """The level that is typed after a condition's name, or in its own option."""
    if option is not None and named.level not in (1, option):
        raise Refusal(f"That gives two levels, {named.level} and {option}. Leave one out.")
    return read_level(named.level if option is None else option)


def read_source(ctx: ActionContext, typed: str | None) -> tuple[str, int]:
    """An actor's name and id if one is meant, and otherwise any words, such as “the dark”."""
    if not typed or not fold(typed) or clears(typed):
        return "", 0
    try:
        actor = names.one(ctx, typed)
    except Nobody:
        if any(fold(typed) in fold(actor.name) for actor in ctx.viewer.actors(ctx.encounter)):
            raise
        return read_name(typed), 0
    return actor.name, actor.id


def _until(ctx: ActionContext, typed: str) -> Until:
    moment, _, name = fold(typed).removeprefix("the ").partition(" of ")
    if moment not in ("start", "end") or not name:
        raise Refusal(f"{quoted(typed)} is not a moment. Type one like start of Ann or end of Ann.")
    if ctx.encounter.mode == "off":
        raise Refusal("until needs a turn order. Roll /initiative, or give a duration.")
    name = name.removesuffix(" turn").removesuffix(" next").removesuffix("'s")
    actor = names.one(ctx, "me" if name == "my" else name)
    return Until("start" if moment == "start" else "end", actor.id)


def read_save(ctx: ActionContext, typed: str) -> SaveToEnd:
    skill, _, last = fold(typed).rpartition(" ")
    if skill and last.isdecimal():
        return SaveToEnd(skill_named(ctx, skill, "save"), read_number(last, "The number to beat"))
    return SaveToEnd(skill_named(ctx, typed, "save"))


def _sustainer(ctx: ActionContext, typed: str) -> int:
    actor = names.one(ctx, typed)
    reasons = reasons_for(ctx.book, actor, {"concentrate"})
    refuse_if_forbidden(reasons, f"{actor.name} cannot concentrate")
    return actor.id
