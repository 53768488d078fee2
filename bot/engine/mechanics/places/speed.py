"""How far an actor can move in a round."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.mechanics.core.effects import reasons_of, with_effect
from bot.engine.mechanics.core.memo import once_per_actor
from bot.engine.mechanics.core.sides import in_play
from bot.engine.mechanics.gear.load import load_of
from bot.engine.mechanics.places.distance import scale
from bot.engine.model.book import Book
from bot.engine.model.effects import SPEED_KINDS
from bot.engine.model.events import Reason, Reasons, ref
from bot.engine.model.state import Actor, Encounter
from bot.engine.refusal import listed

MOVING = frozenset({"move"})


@once_per_actor
def speed_reasons(book: Book, actor: Actor) -> Reasons:
    """The effects that change its speed, or forbid it to move at all."""
    return reasons_of(book, actor, "own", MOVING, None, does=("forbid", *SPEED_KINDS))


def speed_of(book: Book, encounter: Encounter, actor: Actor) -> int:
    """The speed in force, as a sheet prints it."""
    return changed_speed(usual_speed(book, encounter, actor), speed_reasons(book, actor))


def speed_for(book: Book, encounter: Encounter, actor: Actor, tag: str) -> int:
    """Its speed for a kind of movement that effects can single out, such as travel."""
    reasons = reasons_of(book, actor, "own", MOVING | {tag}, None, does=("forbid", *SPEED_KINDS))
    return changed_speed(usual_speed(book, encounter, actor), reasons)


def next_round(encounter: Encounter, actor: Actor) -> Actor:
    """The actor without the conditions that end with this round, such as surprise."""
    lasting = tuple(active for active in actor.conditions if active.ends != encounter.round)
    return actor if lasting == actor.conditions else replace(actor, conditions=lasting)


def usual_speed(book: Book, encounter: Encounter, actor: Actor) -> int:
    """What was typed or printed for it, or else what its load leaves it."""
    if actor.sheet.speed is not None:
        return actor.sheet.speed
    load = load_of(book, encounter, actor)
    return load.speed if load else book.system.speed


def goes_by_load(book: Book, actor: Actor) -> bool:
    """Whether its speed comes of its load, and is not typed or set by an effect such as flight."""
    return actor.sheet.speed is None and not with_effect(speed_reasons(book, actor), "speed")


def changed_speed(usual: int, reasons: Reasons) -> int:
    """A speed is set, added to, doubled and halved in that order, and then held to any limit."""
    if with_effect(reasons, "forbid"):
        return 0
    speed = max((each.amount for each in with_effect(reasons, "speed")), default=usual)
    speed = max(0, speed + sum(each.amount for each in with_effect(reasons, "extra speed")))
    speed *= 2 if with_effect(reasons, "double speed") else 1
    speed //= 2 ** len(with_effect(reasons, "half speed"))
    return min([speed, *(each.amount for each in with_effect(reasons, "top speed"))])


def full_move(book: Book, encounter: Encounter, actor: Actor) -> int:
    """The feet that it can cover in a round, here and now."""
    speed = changed_speed(usual_speed(book, encounter, actor), move_reasons(book, encounter, actor))
    return speed * scale(book, encounter)


def move_reasons(book: Book, encounter: Encounter, actor: Actor) -> Reasons:
    """The effects on its speed, and the weight of anyone in sight whom it drags."""
    held = dragged_by(book, encounter.actors.values(), actor)
    heavy = [each.name for each, how in held if how == "at half speed" and not each.hidden]
    drag = Reason("half speed", ref(actor), f"dragging {listed(heavy, most=3)}")
    return speed_reasons(book, actor) + (drag,) * bool(heavy)


def dragged_by(book: Book, among: Iterable[Actor], actor: Actor) -> list[tuple[Actor, str]]:
    """Those whom its moves take along, each with how fast it then goes."""
    return [
        (other, how)
        for other in among
        for active in other.conditions
        if active.source_id == actor.id and (how := book.rule_of(active).dragged)
        if other.place is not None and in_play(book, other)
    ]
