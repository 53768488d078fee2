"""/fire and its buttons, and what /condition does when the condition is fire."""

from typing import Any, Literal

from bot.engine.actions.actors.add import targets_or_newcomer
from bot.engine.actions.conditions.smother import Smother, smothering
from bot.engine.actions.conditions.terms import Terms, is_endless
from bot.engine.actions.core import lookup, names
from bot.engine.actions.core.attempts import (
    attempt_as_player,
    bans,
    without_banned,
)
from bot.engine.actions.core.base import Action, ActionContext, Query
from bot.engine.actions.core.rights import (
    confirm_seat,
    need_control,
    need_encounter,
    need_referee,
)
from bot.engine.actions.core.stale import need_current, standing_post
from bot.engine.mechanics.core.effects import with_effect
from bot.engine.mechanics.core.sides import is_object
from bot.engine.mechanics.fire import burns
from bot.engine.mechanics.fire.forecast import ROUNDS, Odds, forecast
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.model.events import Ignited
from bot.engine.model.plans import Burn
from bot.engine.model.rules import FireRules
from bot.engine.model.state import Actor, Fire
from bot.engine.parsing.durations import read_duration
from bot.engine.parsing.typed import read_chance, tidy
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold
from bot.engine.views.answers import FireForecast
from bot.engine.views.encounter import actor_view


class Ignite(Action, frozen=True, tag="ignite"):
    """Sets actors on fire, or changes the die or fuel of their fires."""

    target: str
    die: str | None = None
    fuel: str | None = None

    def run(self, ctx: ActionContext) -> None:
        if ctx.encounter.open:
            need_referee(ctx, "set something on fire")
        targets = targets_or_newcomer(ctx, self.target)
        given = _read_fuel(ctx, self.fuel) if self.fuel else {}
        if self.die:
            given["die"] = _read_die(ctx.book.fire, self.die)
        tries = [(actor, burns.bans_on_igniting(ctx.book, actor)) for actor in targets]
        ctx.undoable = True
        for actor in without_banned(ctx, tries, "burn"):
            burns.ignite(ctx, actor.id, **given)


def give_fire(ctx: ActionContext, target: str, terms: Terms) -> None:
    """/condition add, for a fire."""
    if terms != Terms(terms.duration):
        raise Refusal(
            f"{ctx.book.fire.label} takes only a duration, which is its fuel. "
            "/fire ignite has its other options."
        )
    Ignite(target, fuel=terms.duration).run(ctx)


def edit_fire(ctx: ActionContext, target: str, terms: Terms) -> None:
    """/condition edit, for a fire."""
    duration = terms.duration
    if not duration or terms != Terms(duration):
        raise Refusal("A fire has only a duration, which is its fuel. /fire ignite sets its die.")
    for actor in names.victims(ctx, target):
        if not actor.fire:
            raise Refusal(f"{actor.name} is not on fire.")
    Ignite(target, fuel="endless" if is_endless(duration) else duration).run(ctx)


def _read_die(rules: FireRules, typed: str) -> int:
    for die in rules.ladder:
        if fold(typed) in (f"{die}", f"d{die}", f"1d{die}"):
            return die
    dice = listed((f"d{die}" for die in rules.ladder), "or")
    raise Refusal(f"{quoted(typed)} is not on the fire's ladder. Type {dice}.")


def _read_fuel(ctx: ActionContext, typed: str) -> dict[str, Any]:
    if fold(typed) in ("none", "spent"):
        raise Refusal("With no fuel it goes out: use /fire douse. For no limit, type endless.")
    if fold(typed) == "endless":
        return {"fuel": 0, "chance": None}
    if chance := read_chance(typed):
        return {"fuel": 0, "chance": chance}
    try:
        rounds, _ = read_duration(typed, ctx.book.system).roll(ctx)
    except Refusal as refusal:
        raise Refusal(f"Fuel is a duration, or a chance like 2-in-6 or 25%. {refusal}") from None
    return {"fuel": rounds, "chance": None}


def burning(ctx: ActionContext, target: str) -> list[tuple[Actor, Fire]]:
    """Those of the targets who are on fire, each with its fire."""
    targets = names.victims(ctx, target)
    alight = [(actor, actor.fire) for actor in targets if actor.fire]
    if not alight:
        subject = f"{targets[0].name} is not" if len(targets) == 1 else "None of them is"
        hint = " The referee sets things alight with /fire ignite." * bool(ctx.book.rules.fire)
        raise Refusal(f"{subject} on fire.{hint}")
    return alight


class BurnNow(Action, frozen=True, tag="burn"):
    """Rolls this round's burn ahead of the tick, or takes what real dice showed."""

    target: str
    damage: int | None = None
    spread: int | None = None

    def run(self, ctx: ActionContext) -> None:
        need_referee(ctx, "roll a burn")
        round, faces, damage = ctx.encounter.round, len(ctx.book.fire.spread), self.damage
        due = [(actor, own) for actor, own in burning(ctx, self.target) if own.burned != round]
        if not due:
            raise Refusal("That fire has burned this round. Reroll its post, or /tick.")
        if self.spread is not None and not 1 <= self.spread <= faces:
            raise Refusal(f"The Spread Die is a d{faces}, so spread is 1 to {faces}.")
        for actor, own in due:
            if damage is not None and not 1 <= damage <= own.die:
                raise Refusal(f"{actor.name} burns with a d{own.die}, so damage is 1 to {own.die}.")
            resolve(ctx, Burn(actor.id, round, damage or 0, self.spread or 0))


class Douse(Action, frozen=True, tag="douse"):
    """Puts fires out at once."""

    target: str
    reason: str | None = None

    def run(self, ctx: ActionContext) -> None:
        lookup.need_player(ctx, self.target)
        targets = [actor for actor, _ in burning(ctx, self.target)]
        for actor in targets:
            need_control(ctx, actor, "douse it. Anyone can help with /fire smother")
        goes_ahead, _ = attempt_as_player(ctx, {"bonus-act"}, targets, "douse a fire")
        for actor in targets if goes_ahead else ():
            burns.douse(ctx, actor.id, tidy(self.reason or "", "A reason"))


class Forecast(Query, frozen=True, tag="forecast"):
    """The exact odds of a fire, with the smothering that its bearer can really do."""

    target: str

    def answer(self, ctx: ActionContext) -> FireForecast:
        need_encounter(ctx)
        actor = names.choose(ctx, [actor for actor, _ in burning(ctx, self.target)], "Whose fire?")
        fire, first = actor.fire, _first_smother(ctx, actor)
        assert fire
        own = [int(first is not None and ahead >= first) for ahead in range(ROUNDS)]
        plans = [0] * ROUNDS, own, [steps + 1 for steps in own]
        odds = [_odds(ctx, actor, fire, smothers) for smothers in plans]
        view = actor_view(ctx.viewer, ctx.book, ctx.encounter, actor)
        return FireForecast(view, fire, odds[0], odds[1], odds[2], first)


def _first_smother(ctx: ActionContext, actor: Actor) -> int | None:
    """The rounds until the actor can smother its own fire, or None if it cannot."""
    reasons = smothering(ctx, actor, actor)
    if with_effect(reasons, "forbid") or is_object(actor):
        return None
    return int(
        bool(actor.spent_in(ctx.encounter.round).times("smother") or bans(ctx, actor, reasons))
    )


def _odds(ctx: ActionContext, actor: Actor, fire: Fire, smothers: list[int]) -> Odds:
    round, secrets = ctx.encounter.round, ctx.viewer.referee
    odds = ctx.services.in_thread(lambda: forecast(ctx.book, actor, fire, round, smothers, secrets))
    return odds if ctx.viewer.knows(actor) else Odds(odds.out, None)


class PressFire(Action, frozen=True, tag="press fire"):
    """A Smother, Douse or Burn now button, for the fire of an actor, those of a post, or any."""

    encounter: int
    verb: Literal["smother", "douse", "burn"]
    actor: int = 0
    post: int = 0

    def run(self, ctx: ActionContext) -> None:
        if self.encounter or ctx.encounter.open:
            need_current(ctx, self.encounter)
        else:
            lookup.need_player(ctx, (self.actor,) if self.actor else None)
        if self.verb == "smother":
            Smother(self._burning(ctx) if self.actor or self.post else None).run(ctx)
        elif self.verb == "douse":
            # Only older posts have this button. One tap must not let a player skip the rule.
            if not ctx.is_referee:
                raise Refusal("That button is the referee's. Smother, or with water /fire douse.")
            Douse(self._burning(ctx)).run(ctx)
        else:
            need_referee(ctx, "roll a burn")
            confirm_seat(ctx)
            BurnNow(self._burning(ctx)).run(ctx)

    def _burning(self, ctx: ActionContext) -> str:
        return _whose_fire(ctx, self.actor, self.post)


class PressOdds(Query, frozen=True, tag="press odds"):
    """An Odds button, for the fire of an actor, those of a post, or any."""

    encounter: int
    actor: int = 0
    post: int = 0

    def answer(self, ctx: ActionContext) -> FireForecast:
        need_current(ctx, self.encounter)
        return Forecast(_whose_fire(ctx, self.actor, self.post)).answer(ctx)


def _whose_fire(ctx: ActionContext, id: int, post: int) -> str:
    """The name of the burning actor that a fire's button means. Of several, the caller picks."""
    alight = [a for a in ctx.viewer.actors(ctx.encounter) if a.fire and id in (0, a.id)]
    if post:
        events = standing_post(ctx, post).events()
        lit = {event.who.id for event in events if isinstance(event, Ignited)}
        alight = [actor for actor in alight if actor.id in lit]
    if not alight:
        raise Refusal("That fire is out.")
    return names.choose(ctx, alight, "Whose fire?").name
