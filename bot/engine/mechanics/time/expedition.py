"""The time between fights. It ends the turn order, and the next fight counts from round 1."""

from collections.abc import Container
from typing import Any

from msgspec.structs import replace

from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.conditions.condition_views import is_fatal
from bot.engine.mechanics.core import counters
from bot.engine.mechanics.core.sides import foes_among, in_play, is_of_party
from bot.engine.mechanics.core.transaction import PendingTrigger, Transaction
from bot.engine.mechanics.core.turn_order import has_had_turn
from bot.engine.mechanics.encounters.casualties import is_prisoner
from bot.engine.mechanics.fire.burns import without_early_burn
from bot.engine.mechanics.gear.ground import gather
from bot.engine.mechanics.places.formation import regroup
from bot.engine.mechanics.time import tick, turns
from bot.engine.mechanics.time.agenda import Agenda
from bot.engine.mechanics.time.interruptions import need_no_peril
from bot.engine.mechanics.time.spans import Span
from bot.engine.model.book import Book
from bot.engine.model.data import Reset
from bot.engine.model.events import Attacked, Event, Joined, RoundEnded, Stopped
from bot.engine.model.exploring import Exploring, Terrain
from bot.engine.model.record import events_in
from bot.engine.model.state import OPEN, ActiveCondition, Actor, Encounter, Expedition
from bot.engine.model.viewer import PUBLIC
from bot.engine.parsing.durations import fixed_rounds

_LONGEST_FIGHT = 3_600  # seconds


def rounds_passed(encounter: Encounter) -> int:
    """All the game time so far."""
    return encounter.expedition.elapsed + encounter.round - 1


def note(tx: Transaction, **fields: Any) -> None:
    """Sets fields of the expedition."""
    tx.update_encounter(expedition=replace(tx.encounter.expedition, **fields))


def same_dungeon(expedition: Expedition, encounter: Encounter) -> Expedition:
    """The expedition with the level, chance, initiative and width that the referee set before."""
    was = encounter.expedition
    return replace(
        expedition, level=was.level, chance=was.chance, initiative=was.initiative, width=was.width
    )


def rules_in_force(book: Book, encounter: Encounter) -> Exploring | None:
    """Those of travel in the wilderness, and otherwise those of the dungeon."""
    return book.rules.travel if encounter.expedition.terrain else book.rules.exploring


def is_watched(book: Book, rules: Exploring | None, active: ActiveCondition) -> bool:
    """Whether exploring counts this condition down in turns, as it does a lit torch."""
    rule = book.rule_of(active)
    return bool(rules and not rule.secret and any(tag in rules.watch for tag in rule.tags))


def terrain_of(book: Book, encounter: Encounter) -> Terrain | None:
    key = encounter.expedition.terrain
    return book.terrains.get(key) if key else None


def enter(tx: Transaction, terrain: str) -> None:
    """Takes the party to a terrain, or with "" a dungeon. Between the two, turns count anew."""
    if bool(terrain) != bool(tx.encounter.expedition.terrain):
        # The rounds of a fight at the entrance are the start of the first dungeon turn.
        rules, fought = tx.book.rules.exploring, tx.encounter.round - 1
        begun = fought % fixed_rounds(rules.turn, tx.book.system) if rules and not terrain else 0
        note(tx, entered=rounds_passed(tx.encounter) - begun, unchecked=0, miles=0)
        tx.update_encounter(width=OPEN if terrain else tx.encounter.expedition.width)
    note(tx, terrain=terrain)


def resume(tx: Transaction, so_far: Expedition) -> None:
    """Continues an earlier encounter's expedition. A party that never explored keeps rounds."""
    now, has_explored = tx.encounter, bool(so_far.counted_from or so_far.exploring)
    fighting = now.round > 1 or now.mode != "off" or bool(foes_among(PUBLIC.actors(now)))
    so_far = replace(so_far, exploring=has_explored and not fighting, pursuit=None)
    so_far = fitted(tx.book, replace(so_far, counted_from=tx.seq if has_explored else 0))
    enter(tx, so_far.terrain)
    tx.update_encounter(expedition=replace(so_far, began=so_far.elapsed))


def fitted(book: Book, so_far: Expedition) -> Expedition:
    """The expedition without whatever this book has no rules for."""
    rules, terrain = book.rules, so_far.terrain
    terrain = terrain if terrain and rules.travel and terrain in book.terrains else ""
    exploring = so_far.exploring and bool(terrain or rules.exploring)
    pursuit = so_far.pursuit if rules.pursuit else None
    return replace(so_far, terrain=terrain, exploring=exploring, pursuit=pursuit)


def notice_fight(tx: Transaction) -> None:
    """Ends exploring or a pursuit once the table has seen a fight begin, so Next passes a round."""
    encounter, so_far = tx.encounter, tx.encounter.expedition
    if not (so_far.exploring or so_far.pursuit):
        return
    events = events_in(tx.outcomes)
    fighting = encounter.mode != "off" or any(_is_hostile(tx, event) for event in events)
    if so_far.pursuit:
        ticked = encounter.round != tx.start.round and so_far == tx.start.expedition
        if fighting or ticked:
            note(tx, pursuit=None)
            tx.update_encounter(turn_id=tx.seq)
    elif fighting or encounter.round > 1:
        note(tx, exploring=False)
        tx.update_encounter(turn_id=tx.seq)
        forget_preparations(tx)


def keep_day_open(tx: Transaction) -> None:
    """Keeps a day of travel in its last round while time goes by rounds.

    Only a march or a rest ends the day, since its miles and its food are counted then.
    """
    was, now, rules = tx.start, tx.encounter, tx.book.rules.travel
    same_count = (was.number, was.expedition) == (now.number, now.expedition)
    if rules and now.outdoors and same_count and now.round > was.round:
        length = fixed_rounds(rules.turn, tx.book.system)
        begun = (rounds_passed(was) - was.expedition.entered) % length
        if (over := begun + now.round - was.round - (length - 1)) > 0:
            note(tx, entered=now.expedition.entered + over)


def forget_preparations(tx: Transaction) -> None:
    """Clears the acts spent before a fight, such as lighting a torch, for its first round."""
    for actor in [a for a in tx.actors.values() if a.spent and not a.last_target]:
        tx.update_actor(actor.id, spent=replace(actor.spent_in(tx.encounter.round), counts={}))


def _is_hostile(tx: Transaction, event: Event) -> bool:
    if isinstance(event, Joined) and event.health and not event.who.hidden:
        return not is_of_party(tx.actors[event.who.id])
    return isinstance(event, Attacked) and not (event.target.hidden or event.secret)


def end_turn_order(tx: Transaction) -> None:
    tick.finish_turns(tx, Agenda(tx))
    turns.release_waiting(tx, tx.encounter.order)
    tx.update_encounter(mode="off", order=(), turn=0, done=())


def leave_fight(tx: Transaction) -> None:
    """Ends the turn order, and the conditions and spent uses that last only for a fight."""
    lifecycle.end_what_the_dead_left(tx)
    _count_turns_had(tx)
    end_turn_order(tx)
    note(tx, pursuit=None)
    pull_together(tx)
    gather(tx)
    refill(tx, "encounter")
    regroup(tx)


def _count_turns_had(tx: Transaction) -> None:
    """Takes a round off the conditions of each actor who has had its turn in this round.

    The time that follows counts this round whole, so that turn would otherwise count twice.
    """
    book, rules = tx.book, rules_in_force(tx.book, tx.encounter)

    def counted(active: ActiveCondition) -> ActiveCondition:
        # A death stays out of this round, so that time can stop ahead of it.
        soonest = max(tx.encounter.round + is_fatal(book.rule_of(active)), active.last_tick or 0)
        # A round less would cost a watched condition a whole turn.
        stays = active.ends <= soonest or is_watched(book, rules, active)
        return active if stays else replace(active, ends=active.ends - 1)

    for id, actor in tx.actors.items():
        if actor.conditions and has_had_turn(tx.encounter, actor):
            tx.actors[id] = replace(actor, conditions=tuple(map(counted, actor.conditions)))


def pull_together(tx: Transaction) -> None:
    """Ends what the party bears only for a fight. Its prisoners stay as they are."""
    for actor in filter(is_of_party, list(tx.actors.values())):
        if not is_prisoner(tx.book, actor):
            lifecycle.trigger(tx, PendingTrigger("regrouping", actor.id))


def refill(tx: Transaction, *occasions: Reset, but_for: Container[int] = ()) -> None:
    """Gives everyone who is in play, friend or foe, what comes back on these occasions."""
    for actor in [a for a in tx.actors.values() if in_play(tx.book, a) and a.id not in but_for]:
        counters.reset(tx, actor.id, *occasions)


def pass_time(span: Span, rounds: int) -> Stopped:
    """Passes the rounds as far as the span can. However many passed, it is round 1 afterwards."""
    tx = span.tx
    stopped = span.roll(rounds)
    _count_anew(tx)
    turns.start_turns_of(tx, list(tx.actors.values()))
    span.gather()
    return stopped


def pass_rounds(tx: Transaction, rounds: int, working: str = "") -> None:
    """Passes so many rounds, or stops where the table has something to answer.

    After more time than any fight lasts, the rounds count from 1 again.
    """
    if rounds == 1:
        tick.end_round(tx)
        return
    need_no_peril(tx)
    first, span = tx.encounter.round, Span(tx)
    stopped = span.roll(rounds, stop_to_decide=True)
    last, seconds = tx.encounter.round, tx.book.system.seconds
    passed = last - first + 1
    if passed < rounds:
        working = ""  # those dice gave the full length, and not the rounds that passed
    if last * seconds["round"] > _LONGEST_FIGHT:
        _count_anew(tx)
        last = 0
    span.tell(RoundEnded(last, passed, working, stopped, seconds["round"], seconds.get("turn", 0)))
    tick.open_round(tx, last + 1)


def _count_anew(tx: Transaction) -> None:
    """Makes the round that follows the present one, which has ended, round 1."""
    passed = tx.encounter.round
    for id, actor in tx.actors.items():
        tx.actors[id] = _recounted(actor, -passed)
    note(tx, elapsed=tx.encounter.expedition.elapsed + passed, counted_from=tx.seq)
    tx.update_encounter(round=1, turn_id=tx.seq, had_turn=())


def _recounted(actor: Actor, shift: int) -> Actor:
    """The actor in a count of rounds that is `shift` higher, and with nothing done in it yet."""
    return replace(
        actor,
        conditions=tuple(shifted(active, shift) for active in actor.conditions),
        fire=without_early_burn(actor.fire),
        spent=None,
        last_target=0,
    )


def shifted(active: ActiveCondition, shift: int) -> ActiveCondition:
    """The condition in a count of rounds that is `shift` higher."""
    last_tick = None if active.last_tick is None else active.last_tick + shift
    return replace(active, ends=active.ends and max(1, active.ends + shift), last_tick=last_tick)
