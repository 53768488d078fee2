"""/condition add and /condition custom"""

from collections.abc import Set

from msgspec.structs import replace

from bot.engine.actions.actors.add import targets_or_newcomer
from bot.engine.actions.conditions.change import may_end
from bot.engine.actions.conditions.fire import give_fire
from bot.engine.actions.conditions.terms import PendingCondition, Terms, read_terms
from bot.engine.actions.core.attempts import (
    HARM,
    HEALING,
    MAIN_ACT,
    aims_at_others,
    attempt_as_player,
    is_known_to_be_futile,
)
from bot.engine.actions.core.base import Action, ActionContext, Options
from bot.engine.actions.core.rights import characters
from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.conditions.condition_views import condition_view
from bot.engine.mechanics.conditions.hindrances import hinders
from bot.engine.mechanics.core.levels import source_of
from bot.engine.mechanics.places.distance import distance, far, in_reach
from bot.engine.mechanics.places.formation import place_next_to
from bot.engine.mechanics.places.speed import MOVING
from bot.engine.mechanics.time.tick import need_bearable_tick
from bot.engine.model.book import Book
from bot.engine.model.effects import Advantage, Bonus, Disadvantage, Effect
from bot.engine.model.events import Gained, Reminded, Unaffected, ref
from bot.engine.model.rules import Condition
from bot.engine.model.state import ActiveCondition, Actor
from bot.engine.parsing.amounts import EACH_ROUND, read_each_round
from bot.engine.parsing.entries import condition_named
from bot.engine.parsing.typed import read_name
from bot.engine.refusal import Refusal
from bot.engine.text import fold, without_stop

# The rolls that a made-up condition can favour or hinder, as the keys of an effect.
ROLLS: dict[str, dict[str, object]] = {
    "attacks": {"when": ("attack",)},
    "saves": {"when": ("save",)},
    "checks": {"when": ("check",), "unless": ("attack",)},
    "all its rolls": {"when": ("attack", "check", "save")},
    "attacks against it": {"when": ("attack",), "on": "against"},
}


def _save_number(terms: Terms) -> tuple[object, ...]:
    """The `save` option if it ends in a number, which may be a monster's secret."""
    return (terms.save if terms.save and terms.save.rstrip()[-1:].isdecimal() else None,)


class AddCondition(Action, frozen=True, tag="condition add"):
    """Gives one of the book's conditions."""

    target: str
    condition: str
    terms: Terms = Terms()

    def number_options(self, book: Book) -> tuple[object, ...]:
        return _save_number(self.terms)

    def run(self, ctx: ActionContext) -> None:
        if ctx.book.is_fire(self.condition):
            give_fire(ctx, self.target, self.terms)
            return
        condition_named(ctx.book, self.condition)  # a slip is refused before anything is asked
        targets = targets_or_newcomer(ctx, self.target)
        active = condition_named(ctx.book, self.condition)  # the book is now the targets'
        _give_all(ctx, targets, read_terms(ctx, active, self.terms))


class MadeUp(Options, frozen=True):
    """The options that say what a made-up condition does."""

    each_round: str | None = None
    attack: int | None = None
    saves: int | None = None
    checks: int | None = None
    ac: int | None = None
    advantage: str | None = None
    disadvantage: str | None = None


class AddCustomCondition(Action, frozen=True, tag="condition custom"):
    """Gives a condition that is made up on the spot."""

    target: str
    name: str
    made_up: MadeUp = MadeUp()
    terms: Terms = Terms()

    def number_options(self, book: Book) -> tuple[object, ...]:
        return _save_number(self.terms)

    def run(self, ctx: ActionContext) -> None:
        label = read_name(self.name)
        if fold(label) in ctx.book.spellings or ctx.book.is_fire(label):
            raise Refusal(f"{label} is in the book. Use /condition add, or choose another name.")
        rule = _rule(label, self.made_up)
        targets = targets_or_newcomer(ctx, self.target)
        pending = read_terms(ctx, ActiveCondition(fold(label), custom=rule), self.terms)
        _give_all(ctx, targets, pending)
        if dice := rule.healing_each_round or rule.damage_each_round:
            does = f"heals {dice}" if rule.healing_each_round else f"{dice} damage"
            for target in targets:
                ctx.emit(Reminded(ref(ctx.actors[target.id]), label, f"{does} each round"))


def _rule(label: str, options: MadeUp) -> Condition:
    # A word such as Blessed or Stunned reads after "is", and one such as Torch after "has".
    adjective = fold(label).split()[0].endswith(("ed", "ing", "ble", "ous", "ful", "less"))
    rule = Condition(label, noun=not adjective, effects=tuple(_effects(options)))
    words = EACH_ROUND.sub("", without_stop(fold(options.each_round or ""))).split()
    dice = " ".join(word for word in words if word not in ("heal", "heals", "healing", "damage"))
    if not words:
        return rule
    if dice.startswith(("+", "-")):
        raise Refusal("A sign could mean either. Type 2 for damage, or heal 2 for healing.")
    if any(word.startswith("heal") for word in words):
        return replace(rule, healing_each_round=read_each_round(dice).text)
    return replace(rule, damage_each_round=read_each_round(dice).text)


def _effects(options: MadeUp) -> list[Effect]:
    bonuses = {
        "attacks": options.attack,
        "saves": options.saves,
        "checks": options.checks,
        "attacks against it": -(options.ac or 0),
    }
    effects: list[tuple[Bonus | Advantage | Disadvantage, str | None]] = [
        *((Bonus(when=(), amount=amount), rolls) for rolls, amount in bonuses.items() if amount),
        (Advantage(when=()), options.advantage),
        (Disadvantage(when=()), options.disadvantage),
    ]
    return [replace(effect, situational=True, **ROLLS[rolls]) for effect, rolls in effects if rolls]


def _as_an_act(ctx: ActionContext, targets: list[Actor], active: ActiveCondition) -> Set[str]:
    """The tags of the act of giving it, or none where a player only notes their own ailment."""
    rule = ctx.book.rule_of(active)
    if rule.healing_each_round:
        return HEALING
    if active.custom and "moved" in rule.ends_when and not aims_at_others(ctx, targets):
        return MOVING  # as cover is taken
    if aims_at_others(ctx, targets) and hinders(ctx.book, active):
        return HARM
    helps = bool(active.custom and (rule.effects or rule.abilities))
    holds_another = rule.linked and bool(active.source_id)
    return MAIN_ACT if aims_at_others(ctx, targets) or helps or holds_another else set()


def _bring_together(ctx: ActionContext, bearer: Actor, active: ActiveCondition) -> None:
    """Those whom a condition links must be in reach. A referee is offered to put them so."""
    source, rule = ctx.actors.get(active.source_id), ctx.book.rule_of(active)
    if not (source and rule.linked) or source.hidden or bearer.hidden:
        return
    if not in_reach(ctx.book, source, bearer):
        away = far(ctx.book, ctx.encounter, distance(source, bearer) or 0)
        why = f"{source.name} is {away} from {bearer.name}, and {rule.label} needs them in reach."
        if not ctx.is_referee:
            raise Refusal(f"{why} Move there first.")
        ctx.ask(why, {"place": f"Put {source.name} next to {bearer.name}"})
        place_next_to(ctx, [source.id], bearer.id)


def _completes(ctx: ActionContext, actor: Actor, pending: PendingCondition) -> bool:
    """Names the source of a condition that was given with none, if that is all that is new.

    Levels from several sources add, so a levelled one is given anew, as is a link.
    """
    new, rule = pending.active, ctx.book.rule_of(pending.active)
    has_terms = pending.rounds or new.until or new.save or new.sustainer
    if has_terms or not new.source or rule.levelled or rule.linked or rule.stacks:
        return False
    for old in actor.conditions:
        is_bare = (old.name, old.source, old.custom) == (new.name, "", new.custom)
        is_theirs = ctx.is_referee or old.giver == new.giver
        has_an_end = old.ends or old.until or old.save or old.sustainer
        if is_bare and is_theirs and not has_an_end and new.detail == old.detail:
            lifecycle.swap(ctx, actor.id, old, new)
            view = condition_view(ctx.book, ctx.encounter, ctx.actors[actor.id], new)
            ctx.emit(Gained(ref(actor), view, how="is now"))
            return True
    return False


def _make_way(ctx: ActionContext, actor: Actor, new: ActiveCondition) -> None:
    """A made-up name has one meaning on each bearer, since a condition applies only once.

    New numbers take the place of those from the same source, and are refused beside any others.
    """
    if not new.custom or new.custom.book:
        return
    rule = new.custom
    rivals = [
        old
        for old in actor.conditions
        if old.name == new.name and replace(ctx.book.rule_of(old), label=rule.label) != rule
    ]
    for old in rivals:
        if source_of(old) != source_of(new) or not (ctx.is_referee or old.giver == new.giver):
            raise Refusal(
                f"{actor.name} already has {rule.label} with other numbers, and only one could "
                "count. Give this one another name, or the same numbers."
            )
    if rivals:
        ctx.update_actor(actor.id, conditions=tuple(a for a in actor.conditions if a not in rivals))


def _need_right_to_swap(ctx: ActionContext, actor: Actor, new: ActiveCondition) -> None:
    """Swapping an enemy's condition for its like, as with cover, takes the right to end it."""
    if actor.side in {own.side for own in characters(ctx)}:
        return
    for old in actor.conditions:
        rule = ctx.book.rule_of(old)
        is_swap = new.name in rule.replaces and old.name in ctx.book.rule_of(new).replaces
        if is_swap and not may_end(ctx, old):
            raise Refusal(
                f"You did not give {actor.name} {rule.label}, so only the referee can replace it."
            )


def _give_all(ctx: ActionContext, targets: list[Actor], pending: PendingCondition) -> None:
    book, label = ctx.book, ctx.book.rule_of(pending.active).label
    immunities = {actor.id: lifecycle.immunity(book, actor, pending.active) for actor in targets}
    if is_known_to_be_futile(ctx, targets, {id for id, why in immunities.items() if why}):
        raise Refusal(
            f"{targets[0].name} cannot be {label}: it is immune to {immunities[targets[0].id]}."
        )
    if tags := _as_an_act(ctx, targets, pending.active):
        what = f"{'give' if book.rule_of(pending.active).noun else 'make'} anyone {label}"
        goes_ahead, _ = attempt_as_player(ctx, tags, targets, what)
        if not goes_ahead:
            return
    ctx.undoable = True
    for id, immunity in immunities.items():
        actor = ctx.actors[id]
        if immunity:
            is_state = not book.rule_of(pending.active).noun
            ctx.emit(Unaffected(ref(actor), label, f"immune to {immunity}", is_state=is_state))
        elif not _completes(ctx, actor, pending):
            _need_right_to_swap(ctx, actor, pending.active)
            _make_way(ctx, actor, pending.active)
            lifecycle.need_room(book, ctx.actors[id])
            _bring_together(ctx, actor, pending.active)
            lifecycle.give(ctx, id, pending.for_bearer(ctx, actor), pending.working)
    need_bearable_tick(book, ctx.actors.values())
