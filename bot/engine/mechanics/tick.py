"""The end of a round: fire, other damage, saves to end, expiry, and the next round's order."""

from collections.abc import Iterable

from bot.engine import limits
from bot.engine.mechanics import initiative, turns
from bot.engine.mechanics.profiles import profile
from bot.engine.mechanics.resolution import resolve, run_triggers
from bot.engine.mechanics.transaction import Transaction
from bot.engine.model.book import Book
from bot.engine.model.events import RoundBegan, RoundEnded
from bot.engine.model.plans import Burn, Expiry, Plan, Triggered
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal


def pass_turn(tx: Transaction) -> None:
    """Ends the current turn, and after the last one the round."""
    order, turn = tx.encounter.order, tx.encounter.turn
    turns.at_end(tx, order[turn : turn + 1])
    go_on_from(tx, turn + 1)


def go_on_from(tx: Transaction, start: int) -> None:
    """Begins the first turn from this place in the order, or else ends the round."""
    if start >= len(tx.encounter.order):
        tx.update_encounter(turn=len(tx.encounter.order))
        end_round(tx)
    elif not turns.begin_turn(tx, start):
        end_round(tx)


def end_round(tx: Transaction) -> None:
    tx.emit(RoundEnded(tx.encounter.round))
    finish_turns(tx)
    upkeep(tx)
    open_round(tx, tx.encounter.round + 1)


def finish_turns(tx: Transaction) -> None:
    """Ends the round's remaining turns untaken, with the conditions that waited on them."""
    order, turn = tx.encounter.order, tx.encounter.turn
    turns.at_end(tx, order[turn : turn + 1])
    turns.pass_over(tx, order[turn + 1 :])


def open_round(tx: Transaction, round: int) -> None:
    run_triggers(tx)
    tx.update_encounter(round=round, turn_id=tx.seq, had_turn=())
    tx.emit(RoundBegan(round))
    if tx.encounter.mode == "off":
        turns.start_turns_of(tx, list(tx.actors.values()))
        return
    if tx.book.system.initiative_each_round:
        initiative.roll_order(tx)
    turns.begin_turn(tx, 0)


def upkeep(tx: Transaction) -> None:
    """All that befalls the actors at one tick."""
    round = tx.encounter.round
    burns: list[Plan] = []
    abilities: list[Plan] = []
    saves: list[Plan] = []
    for id, actor in tx.actors.items():
        if actor.fire and actor.fire.burned != round:
            burns.append(Burn(id))
        if "tick" in profile(tx.book, actor).triggers:
            abilities.append(Triggered(id, "tick", round))
        saves += turns.saves_at_tick(tx, actor)
    # However many burn, a round is never refused for its dice.
    tx.dice_are_limited = False
    for plan in (*burns, *abilities, *saves):
        resolve(tx, plan)
    actors = tx.actors.values()
    for id in dict.fromkeys([a.id for a in actors for c in a.conditions if 0 < c.ends <= round]):
        resolve(tx, Expiry(id, round))


def need_bearable_tick(book: Book, actors: Iterable[Actor], slack: int = 1) -> None:
    """Refuses conditions that would give a tick too many rolls, as a tick cannot be refused."""
    rolls = sum(
        profile(book, actor).triggers["tick"] + sum(bool(each.save) for each in actor.conditions)
        for actor in actors
    )
    if rolls > slack * limits.ROUND_EFFECTS:
        raise Refusal(
            f"An encounter rolls {limits.ROUND_EFFECTS} effects and saves a round at most. "
            "Remove some first."
        )
