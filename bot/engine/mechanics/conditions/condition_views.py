"""An active condition as events and listings show it, before any secret is taken out."""

from functools import lru_cache

from msgspec.structs import replace

from bot.engine.mechanics.core.levels import condition_level
from bot.engine.mechanics.core.memo import once_per_actor
from bot.engine.mechanics.core.sides import can_be_affected
from bot.engine.mechanics.core.turn_order import has_had_turn, rounds_left
from bot.engine.model.abilities import Kill
from bot.engine.model.book import Book
from bot.engine.model.events import ConditionView, ref
from bot.engine.model.rules import Condition
from bot.engine.model.state import ActiveCondition, Actor, Encounter


def condition_views(book: Book, encounter: Encounter, bearer: Actor) -> tuple[ConditionView, ...]:
    return tuple([condition_view(book, encounter, bearer, each) for each in _counted(book, bearer)])


@once_per_actor
def _counted(book: Book, bearer: Actor) -> tuple[ActiveCondition, ...]:
    """Those of its conditions that count: not what a corpse bears, nor the weaker of two Aids."""
    alive = can_be_affected(book, bearer)
    return tuple(
        active
        for active in bearer.conditions
        if (alive or book.rule_of(active).out_of_play) and not _is_outdone(book, bearer, active)
    )


def _is_outdone(book: Book, bearer: Actor, active: ActiveCondition) -> bool:
    stronger = (e for e in bearer.conditions if e.name == active.name and e.level > active.level)
    return book.rule_of(active).strongest and any(book.rule_of(e).strongest for e in stronger)


def condition_view(
    book: Book, encounter: Encounter, bearer: Actor, active: ActiveCondition
) -> ConditionView:
    view = _without_actors(book, active, rounds_left(encounter, bearer, active))
    if active.ends == encounter.round and has_had_turn(encounter, bearer):
        view = replace(view, last_round=True)
    if view.level and (rule := book.rule_of(active)).levelled and not rule.strongest:
        total = condition_level(book, bearer, active.name)
        view = replace(view, total_level=total) if total > view.level else view
    if not (active.source_id or active.until or active.sustainer or active.mentions):
        return view
    actors, until = encounter.actors, active.until
    mentioned = actors.get(active.mentions)
    return replace(
        view,
        source=ref(actors[active.source_id]) if active.source_id else active.source,
        until=(until.moment, ref(actors[until.actor])) if until else None,
        sustainer=ref(actors[active.sustainer]) if active.sustainer else None,
        mentions_hidden=bool(active.mentions) and (mentioned is None or mentioned.hidden),
    )


@lru_cache(maxsize=128)
def _without_actors(book: Book, active: ActiveCondition, rounds: int) -> ConditionView:
    """The part of a view that names nobody, which all who bear the condition alike share."""
    rule, save = book.rule_of(active), active.save
    return ConditionView(
        label=rule.label,
        level=active.level if rule.levelled or active.level > 1 else 0,
        ends=active.ends,
        source=active.source,
        detail=active.detail,
        save=(book.skill(save.skill).label, save.vs) if save else None,
        suspended=active.suspended and (rule.suspended_says or True),
        borrowed_from=rule.book if book.borrows(rule) else "",
        implies=rule.implies and tuple(book.conditions[key].label for key in rule.implies),
        icon=rule.icon,
        rounds_left=rounds,
        round_seconds=book.system.seconds["round"],
        turn_seconds=book.system.seconds.get("turn", 0) if active.ends else 0,
        noun=rule.noun,
        says=rule.start_says,
        secret=rule.secret,
        fatal=bool(active.ends and rule.abilities) and is_fatal(rule),
    )


def is_fatal(rule: Condition) -> bool:
    """Whether its bearer dies when it runs out."""
    return any(isinstance(step, Kill) and step.to == "target" for step in rule.steps_on_expiry())
