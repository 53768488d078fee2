"""The turns between fights: lights burn down, a rest falls due, and monsters are checked for.

In a dungeon a turn is minutes long. In the wilderness it is a day, to which `travel` adds its part.
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Literal

from msgspec.structs import replace

from bot.engine.mechanics.core.sides import is_present, party_in_play, party_present
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.core.turn_order import can_act
from bot.engine.mechanics.plans.resolution import do_to_each
from bot.engine.mechanics.time import expedition, travel, wandering
from bot.engine.mechanics.time.spans import Span
from bot.engine.model.book import Book
from bot.engine.model.events import Countdown, Explored, RestDue, Stopped, Travelled, ref
from bot.engine.model.exploring import Exploring
from bot.engine.model.state import Actor, Encounter, Expedition
from bot.engine.parsing.durations import fixed_rounds
from bot.engine.refusal import Refusal


def rules_of(book: Book, encounter: Encounter) -> Exploring:
    """The rules of the turns by which time now passes."""
    if (rules := expedition.rules_in_force(book, encounter)) is None:
        raise Refusal(
            f"{book.name} has no dungeon turns. /tick passes time, and a rules file adds "
            "[exploring]."
        )
    return rules


def turn_length(book: Book, encounter: Encounter) -> int:
    """The rounds in one turn."""
    return fixed_rounds(rules_of(book, encounter).turn, book.system)


def _turns_and_rounds(book: Book, encounter: Encounter) -> tuple[int, int]:
    """The whole turns since the party went in, and the rounds of the one that is under way."""
    rounds = expedition.rounds_passed(encounter) - encounter.expedition.entered
    return divmod(rounds, turn_length(book, encounter))


def pass_turns(
    span: Span, turns: int, checking: bool = True, resting: bool = False
) -> tuple[int, Stopped]:
    """Gives the turns that passed, and "limit" if they ran into that.

    Without `checking`, the checks for wandering monsters are left for the next turn that has it.
    """
    tx = span.tx
    rules, length = rules_of(tx.book, tx.encounter), turn_length(tx.book, tx.encounter)
    for passed in range(1, turns + 1):
        left = length - _turns_and_rounds(tx.book, tx.encounter)[1]
        due = expedition.rounds_passed(tx.encounter) + left
        marches = tx.encounter.expedition.terrain and not resting
        speed, stopped = (
            _march_for(span, left) if marches else (0, expedition.pass_time(span, left))
        )
        if expedition.rounds_passed(tx.encounter) < due:
            return passed - 1, stopped
        _round_down_watched(tx, rules, length)
        lost = _end_day(tx, speed, checking, resting)
        if not resting:
            _tire(tx, rules)
        expedition.note(tx, unchecked=tx.encounter.expedition.unchecked + 1)
        met = checking and wandering.check(tx, rules)
        span.gather()
        if met or lost or span.interruption or (span.needs_decision and not resting):
            return passed, ""
        if span.is_full and passed < turns:
            return passed, "limit"
    return turns, ""


def _march_for(span: Span, rounds: int) -> tuple[int, Stopped]:
    """Passes a day's rounds on the march, and gives the party's speed in them."""
    tx = span.tx
    due = expedition.rounds_passed(tx.encounter) + rounds
    travel.put_off_bed_rest(tx, rounds)
    speed = travel.days_speed(tx.book, tx.encounter, rounds)
    stopped = expedition.pass_time(span, rounds)
    # The day may have stopped short.
    travel.put_off_bed_rest(tx, expedition.rounds_passed(tx.encounter) - due)
    return speed, stopped


def _end_day(tx: Transaction, speed: int, checking: bool, resting: bool) -> bool:
    """In the wilderness the party marches and eats. Says whether it has lost its way."""
    rules, terrain = tx.book.rules.travel, expedition.terrain_of(tx.book, tx.encounter)
    if not (rules and terrain):
        return False
    if not resting:
        travel.march(tx, rules, terrain, speed)
    travel.eat(tx, rules, foraging=not resting)
    day = _turns_and_rounds(tx.book, tx.encounter)[0]
    return checking and not resting and travel.check_direction(tx, terrain, day)


def _round_down_watched(tx: Transaction, rules: Exploring, length: int) -> None:
    """The turn in which a watched condition began counts as the first of its turns."""
    for actor in [each for each in tx.actors.values() if each.conditions]:
        actives = (
            replace(active, ends=active.ends - active.ends % length)
            if active.ends > length and expedition.is_watched(tx.book, rules, active)
            else active
            for active in actor.conditions
        )
        tx.update_actor(actor.id, conditions=tuple(actives))


def _tire(tx: Transaction, rules: Exploring) -> None:
    """Counts a turn without rest, and gives the book's penalty to each whose rest is overdue.

    The turn does not count for one who can do nothing, and so is carried.
    """
    so_far, count = tx.encounter.expedition, _count_in_force(tx.encounter)
    expedition.note(tx, **{count: getattr(so_far, count) + 1})
    party = [
        tx.update_actor(actor.id, **{count: getattr(actor, count) + int(can_act(tx.book, actor))})
        for actor in party_present(tx.book, tx.encounter)
    ]
    overdue = [actor for actor in party if _due(rules, getattr(actor, count)) == "overdue"]
    do_to_each(tx, rules.unrested, overdue)


def note_rest(tx: Transaction, breaks_journey: bool = False) -> None:
    """Resets the count of turns without rest. With `breaks_journey`, that of days marched too."""
    counts = {"unrested": 0, "marched": 0} if breaks_journey else {"unrested": 0}
    expedition.note(tx, **counts)
    for actor in party_in_play(tx.book, tx.encounter):
        tx.update_actor(actor.id, **counts)


def rest_due(book: Book, encounter: Encounter) -> RestDue:
    """Whether a rest is due, judged by whoever of the party has gone longest without one."""
    counted: Sequence[Actor | Expedition] = party_present(book, encounter) or [encounter.expedition]
    turns = max(getattr(each, _count_in_force(encounter)) for each in counted)
    return _due(rules_of(book, encounter), turns)


def _count_in_force(encounter: Encounter) -> Literal["marched", "unrested"]:
    return "marched" if encounter.expedition.terrain else "unrested"


def _due(rules: Exploring, turns: int) -> RestDue:
    after = rules.rest_after
    return "" if not after or turns < after else "overdue" if turns > after else "due"


def progress(
    book: Book, encounter: Encounter, passed: int = 0, stopped: Stopped = "", miles: int = 0
) -> Explored | Travelled:
    """How the exploring or the journey stands, after so many more turns and miles."""
    rules, rest = rules_of(book, encounter), rest_due(book, encounter)
    turn, rounds = _turns_and_rounds(book, encounter)
    if terrain := expedition.terrain_of(book, encounter):
        paces = travel.paces(book, encounter) if miles else []
        so_far = turn, terrain.name, miles, encounter.expedition.miles, rest
        return Travelled(*so_far, travel.slowest(paces), travel.carried(paces), passed, stopped)
    bearers = (a for a in encounter.actors.values() if is_present(book, a))
    return Explored(
        turn,
        (turn * turn_length(book, encounter) + rounds) * book.system.seconds["round"],
        rules.watch,
        tuple(each for actor in bearers for each in _countdowns(book, rules, actor)),
        rest,
        passed,
        stopped,
    )


def _countdowns(book: Book, rules: Exploring, actor: Actor) -> Iterator[Countdown]:
    for active in actor.conditions:
        if expedition.is_watched(book, rules, active):
            turns = ceil(active.ends / fixed_rounds(rules.turn, book.system)) or None
            yield Countdown(ref(actor), book.rule_of(active).label, turns)
