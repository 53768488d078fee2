"""/condition remove, edit and toggle"""

from math import inf

from msgspec.structs import replace

from bot.engine.actions.conditions.fire import Douse, edit_fire
from bot.engine.actions.conditions.terms import (
    Terms,
    mentioned,
    read_level,
    read_rounds,
    read_source,
)
from bot.engine.actions.core import lookup, names
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.name_finder import EVERYONE
from bot.engine.actions.core.rights import characters
from bot.engine.mechanics.actors.wounds import drop_at_zero
from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.conditions.condition_views import condition_view
from bot.engine.mechanics.core.levels import source_of
from bot.engine.mechanics.core.profiles import profile
from bot.engine.model.effects import RollEffect
from bot.engine.model.events import Gained, ref
from bot.engine.model.rules import Condition
from bot.engine.model.state import ActiveCondition, Actor
from bot.engine.parsing.entries import condition_named, level_after
from bot.engine.parsing.typed import clears, tidy
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold


class RemoveCondition(Action, frozen=True, tag="condition remove"):
    """Ends a condition, from every source or from one."""

    target: str
    condition: str
    source: str | None = None

    def run(self, ctx: ActionContext) -> None:
        lookup.need_player(ctx, self.target)
        if ctx.book.is_fire(self.condition):
            Douse(self.target).run(ctx)
            return
        for actor, actives in _bearers(ctx, self.target, self.condition, self.source):
            _end_by_hand(ctx, actor, actives)


def _end_by_hand(ctx: ActionContext, actor: Actor, actives: list[ActiveCondition]) -> None:
    book, key = ctx.book, actives[0].name
    label = book.rule_of(actives[0]).label
    holding = [a for a in actor.conditions if any(key in r.leaves for _, r in book.implied(a))]
    if holding:
        raise _implied(actor, label, [book.rule_of(active).label for active in holding])
    own = [active for active in actives if may_end(ctx, active)]
    if not own:
        raise Refusal(
            f"You did not give {actor.name} {label}, so it ends through play or by the referee."
        )
    lifecycle.end(ctx, actor.id, own)
    # A character who is not dead after all is as 0 hit points would have left it.
    if actor.character and key == book.killed != book.condition_key(book.system.character_at_zero):
        drop_at_zero(ctx, actor.id)


def may_end(ctx: ActionContext, active: ActiveCondition) -> bool:
    return ctx.is_referee or _gave(ctx, active)


def _gave(ctx: ActionContext, active: ActiveCondition) -> bool:
    """Whether the caller, or one of their characters, gave the condition."""
    own = (actor.id for actor in characters(ctx))
    return active.giver == ctx.caller.seat or active.given_by in own


def _implied(actor: Actor, label: str, by: list[str]) -> Refusal:
    return Refusal(f"{actor.name} is {label} because of {listed(by)}. End that instead.")


def _bearers(
    ctx: ActionContext, target: str, condition: str, source: str | None = None
) -> list[tuple[Actor, list[ActiveCondition]]]:
    """Those of the targets who bear the condition, each with it from every source that fits."""
    book, actors = ctx.book, names.several(ctx, target, with_dead=True)
    seen = {
        actor.id: [a for a in actor.conditions if ctx.is_referee or not book.rule_of(a).secret]
        for actor in actors
    }
    made_up = {a.name: a.custom for each in seen.values() for a in each if a.custom}
    rules = {key: rule for key, rule in made_up.items() if fold(rule.label) == fold(condition)}
    if not rules and fold(condition) in EVERYONE:
        raise Refusal("Name one condition at a time. /condition list shows who has what.")
    if not rules:
        named = condition_named(book, condition, also=[rule.label for rule in made_up.values()])
        rules = {named.name: book.rule_of(named)}
    name, id = read_source(ctx, source)

    def fits(active: ActiveCondition) -> bool:
        return active.name in rules and (not name or _is_from(active, name, id))

    level = level_after(condition)
    borne = [(actor, [*filter(fits, seen[actor.id])]) for actor in actors]
    at_level = [(actor, [a for a in actives if a.level == level]) for actor, actives in borne]
    if found := [each for each in at_level if each[1]] or [each for each in borne if each[1]]:
        return found
    raise _not_borne(ctx, actors, *next(iter(rules.items())), name)


def _is_from(active: ActiveCondition, name: str, id: int) -> bool:
    return source_of(active) == source_of(ActiveCondition("", source=name, source_id=id))


def _not_borne(
    ctx: ActionContext, actors: list[Actor], key: str, rule: Condition, source: str
) -> Refusal:
    for actor in actors:
        if through := profile(ctx.book, actor).causes.get(key):
            return _implied(actor, rule.label, sorted(set(through)))
    is_, is_not = ("has", "does not have") if rule.noun else ("is", "is not")
    subject = f"{actors[0].name} {is_not}" if len(actors) == 1 else f"None of them {is_}"
    whence = f" from {quoted(source)}" if source else ""
    return Refusal(f"{subject} {rule.label}{whence}. /condition list shows who has what.")


class EditCondition(Action, frozen=True, tag="condition edit"):
    """Sets the duration, level, source or detail of a condition that has been given."""

    target: str
    condition: str
    terms: Terms = Terms()

    def run(self, ctx: ActionContext) -> None:
        lookup.need_party_referee(ctx, "edit a condition")
        lookup.need_player(ctx, self.target)
        terms = self.terms
        if terms == Terms():
            raise Refusal("Give a duration, level, source or detail to change.")
        if ctx.book.is_fire(self.condition):
            edit_fire(ctx, self.target, terms)
            return
        rounds, working = read_rounds(ctx, terms.duration)
        for actor, borne in _bearers(ctx, self.target, self.condition):
            actives = self._meant(ctx, borne)
            edited = [self._edited(ctx, actor, active, rounds) for active in actives]
            if terms.level is not None:
                # The level typed is their whole level, so they become the one that lasts longest.
                edited = [max(edited, key=lambda active: (not active.until, active.ends or inf))]
                if len(actives) > 1:
                    ctx.warn(
                        f"{actor.name} had that from {len(actives)} sources, which are now one. "
                        "To change one alone, /undo and give its source."
                    )
            _rewrite(ctx, actor, actives, edited, working)
            for active in edited:
                if terms.duration and active.source_id and ctx.book.rule_of(active).linked:
                    _match_partner(ctx, actor, active)

    def _meant(self, ctx: ActionContext, borne: list[ActiveCondition]) -> list[ActiveCondition]:
        """Those from the source that was typed, or all of them if it is a new one."""
        name, id = read_source(ctx, self.terms.source)
        return [active for active in borne if name and _is_from(active, name, id)] or borne

    def _edited(
        self, ctx: ActionContext, actor: Actor, active: ActiveCondition, rounds: int
    ) -> ActiveCondition:
        terms = self.terms
        if terms.duration:
            active = lifecycle.lasting(ctx, actor, replace(active, until=None), rounds)
        if terms.level is not None:
            active = replace(active, level=read_level(terms.level))
        if terms.source:
            if ctx.book.rule_of(active).linked:
                raise Refusal("That condition binds two actors. Remove it and add it anew.")
            source, source_id = read_source(ctx, terms.source)
            active = replace(active, source=source, source_id=source_id)
        if terms.detail:
            active = replace(active, detail="" if clears(terms.detail) else tidy(terms.detail))
        return replace(active, mentions=mentioned(ctx, active) or active.mentions)


def _match_partner(ctx: ActionContext, actor: Actor, active: ActiveCondition) -> None:
    partner = ctx.actors[active.source_id]
    links = [a for a in partner.conditions if (a.name, a.source_id) == (active.name, actor.id)]
    _rewrite(ctx, partner, links, [replace(link, ends=active.ends, until=None) for link in links])


class ToggleCondition(Action, frozen=True, tag="condition toggle"):
    """Suspends or resumes the part of a condition that depends on the situation."""

    target: str
    condition: str
    source: str | None = None

    def run(self, ctx: ActionContext) -> None:
        lookup.need_player(ctx, self.target)
        for actor, actives in _bearers(ctx, self.target, self.condition, self.source):
            rules = [rule for _, rule in ctx.book.implied(actives[0])]
            effects = (effect for rule in rules for effect in rule.effects)
            if not any(isinstance(each, RollEffect) and each.situational for each in effects):
                raise Refusal(
                    f"Nothing in {rules[0].label} depends on the situation. Remove it instead."
                )
            gave = all(_gave(ctx, active) for active in actives)
            if not (ctx.is_referee or actor.seat == ctx.caller.seat or gave):
                raise Refusal(
                    f"Only {actor.name}'s player, the giver or the referee can toggle that."
                )
            suspended = not all(active.suspended for active in actives)
            _rewrite(ctx, actor, actives, [replace(a, suspended=suspended) for a in actives])


def _rewrite(
    ctx: ActionContext,
    actor: Actor,
    old: list[ActiveCondition],
    new: list[ActiveCondition],
    working: str = "",
) -> None:
    was = ctx.actors[actor.id]
    others = (active for active in was.conditions if active not in old)
    now = ctx.update_actor(actor.id, conditions=(*others, *dict.fromkeys(new)))
    for active in dict.fromkeys(new):
        view = condition_view(ctx.book, ctx.encounter, now, active)
        ctx.emit(Gained(ref(actor), view, working, "is now"))
    lifecycle.note_numbers(ctx, was, now, new)
