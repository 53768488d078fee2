"""What the table must have a chance to answer, and so stops a span or keeps it from starting."""

from bot.engine.mechanics.actors.wounds import is_dead
from bot.engine.mechanics.conditions.condition_views import is_fatal
from bot.engine.mechanics.core.sides import in_play, is_of_party
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.model.book import Book
from bot.engine.model.events import Interrupted, ref
from bot.engine.model.state import ActiveCondition, Actor
from bot.engine.refusal import Refusal

_STOPS_TIME = "stops time"  # the tag of a condition whose end the referee must answer


def is_dying(book: Book, actor: Actor) -> bool:
    """Whether it is alive, and has the condition of a character at 0 hit points."""
    if not actor.conditions:
        return False
    key = book.condition_key(book.system.character_at_zero)
    return any(active.name == key for active in actor.conditions) and in_play(book, actor)


def awaited(book: Book, actor: Actor) -> int:
    """How many of the actor's conditions will stop a span of time when they end."""
    return sum(_STOPS_TIME in book.rule_of(active).tags for active in actor.conditions)


def _is_known(actor: Actor) -> bool:
    """Whether a player knows of the actor. Stopping time for any other would reveal it."""
    return not actor.hidden or bool(actor.seat)


def _fatal(book: Book, actor: Actor) -> list[ActiveCondition]:
    """Its conditions that the table can see will kill it as they run out."""
    timed = ((active, book.rule_of(active)) for active in actor.conditions if active.ends)
    fatal = [active for active, rule in timed if is_fatal(rule) and not rule.secret]
    return fatal if fatal and in_play(book, actor) else []


def peril(book: Book, actor: Actor, round: int) -> Interrupted | None:
    """An interruption if the actor is dying, or would die as this round ends."""
    if not _is_known(actor):
        return None
    if is_dying(book, actor):
        key = book.condition_key(book.system.character_at_zero) or ""
        return Interrupted(ref(actor), "at zero", book.conditions[key].label)
    return _doomed(book, actor, [each for each in _fatal(book, actor) if each.ends <= round])


def _doomed(book: Book, actor: Actor, fatal: list[ActiveCondition]) -> Interrupted | None:
    return Interrupted(ref(actor), "doomed", book.rule_of(fatal[0]).label) if fatal else None


def upset(book: Book, was: Actor, now: Actor) -> Interrupted | None:
    """An interruption if the actor has just dropped, died, risen, been doomed or come due."""
    if not _is_known(now) or (was.conditions is now.conditions and (now.hp or not was.hp)):
        return None
    if awaited(book, now) < awaited(book, was):
        return Interrupted(ref(now), "due")
    # One of the party who had only fled or surrendered is back with no fight to go on with.
    was_out = is_dead(book, was) if is_of_party(now) else not in_play(book, was)
    if was_out and in_play(book, now):
        return Interrupted(ref(now), "risen")
    if (was.hp and not now.hp) or (is_dead(book, now) and not is_dead(book, was)):
        return peril(book, now, 0) or Interrupted(ref(now), "dropped")
    before = {active.name for active in _fatal(book, was)}
    anew = [active for active in _fatal(book, now) if active.name not in before]
    return peril(book, now, 0) or _doomed(book, now, anew)


def first_peril(tx: Transaction) -> Interrupted | None:
    """What keeps a span from starting in this round, if anything does."""
    perils = (peril(tx.book, actor, tx.encounter.round) for actor in tx.actors.values())
    return next(filter(None, perils), None)


def need_no_peril(tx: Transaction) -> None:
    """Refuses to pass more than a round, and names each way to go on."""
    if not (found := first_peril(tx)):
        return
    book, name, label = tx.book, found.who.name, found.condition
    dead = book.conditions.get(book.killed)
    death = f", or give {dead.label} with /condition add" if dead else ""
    tick = "/tick" if tx.encounter.open else "/encounter start party:True and then /tick"
    if found.why == "doomed":
        raise Refusal(
            f"{name} dies as this round ends ({label}), so time goes round by round. "
            f"Cure it, end it with /condition remove{death}. {tick} passes the round."
        )
    raise Refusal(
        f"{name} is {label}, so time goes round by round. Heal {name}, end {label} with "
        f"/condition remove{death}. {tick} passes one round."
    )
