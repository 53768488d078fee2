"""A light that changes hands. It is a condition, and may burn in a thing, as a lantern's does."""

from collections.abc import Iterable

from bot.engine.mechanics.core.sides import in_play
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.gear.hand_changes import set_hands, tell_of_hands
from bot.engine.mechanics.gear.hands import (
    can_take_up,
    lights,
    lights_set_down,
    with_ready,
    with_shield_up,
)
from bot.engine.model.abilities import Give
from bot.engine.model.book import Book
from bot.engine.model.state import ActiveCondition, Actor


def vessel_of(book: Book, light: ActiveCondition) -> str:
    """The counter of the thing that a light burns in, such as a lantern, or ""."""
    for ability in book.abilities.values():
        gives = (step.condition for step in ability.steps if isinstance(step, Give))
        if ability.needs and light.name in gives:
            return book.counter(ability.needs)
    return ""


def lights_without_a_vessel(book: Book, actor: Actor) -> list[ActiveCondition]:
    lit = (active for active in actor.conditions if book.rule_of(active).hands)
    return [active for active in lit if vessel_of(book, active) in actor.run_out]


def lift_lights(tx: Transaction, actors: Iterable[Actor]) -> None:
    """Those who move on pick up the lights that they had set down."""
    for actor in [each for each in actors if lights_set_down(tx.book, each)]:
        lifted = with_ready(tx.book, actor, (), lift=lights(tx.book, actor))
        set_hands(tx, with_shield_up(tx.book, lifted))
        tell_of_hands(tx, actor)


def pass_lights(tx: Transaction, lit: list[ActiveCondition], giver: int, taker: int) -> None:
    """Moves these lights from the giver to the taker, with their time left, and posts nothing.

    If the taker has no hand free and cannot make room, they are set down beside it.
    """
    borne = tx.actors[giver].conditions
    passed = [active for active in borne if active in lit]
    if passed and in_play(tx.book, tx.actors[taker]):
        kept = tuple(active for active in borne if active not in passed)
        set_hands(tx, with_shield_up(tx.book, tx.update_actor(giver, conditions=kept)))
        down = lights_set_down(tx.book, tx.actors[taker])
        now = tx.update_actor(taker, conditions=(*tx.actors[taker].conditions, *passed))
        if can_take_up(tx.book, now):
            lift = [rule for rule in lights(tx.book, now) if rule not in down]
            lift += map(tx.book.rule_of, passed)
            set_hands(tx, with_ready(tx.book, now, (), lift=lift))
