"""What a rest gives back."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine.mechanics.abilities.activation import Cause, activate
from bot.engine.mechanics.actors.wounds import bans_on_healing
from bot.engine.mechanics.core.sides import party_in_play
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.mechanics.time import expedition
from bot.engine.mechanics.time.interruptions import is_dying
from bot.engine.mechanics.treasure.experience import end_session, pay_for_foes
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.events import Unaffected, ref
from bot.engine.model.exploring import Rest
from bot.engine.model.state import Encounter
from bot.engine.refusal import counted
from bot.engine.text import fold


def camp_of(book: Book, encounter: Encounter) -> Rest | None:
    """In the wilderness, the rest that each day of travel includes."""
    travel = book.rules.travel if encounter.expedition.terrain else None
    return book.rules.rests.get(fold(travel.camp)) if travel else None


def rounds_until_healable(tx: Transaction) -> dict[int, int]:
    """For each of the party whom a timed condition keeps from healing, how long that goes on."""
    waits: dict[int, int] = {}
    for actor in party_in_play(tx.book, tx.encounter):
        for active in (each for each in actor.conditions if each.ends):
            if bans_on_healing(tx.book, replace(actor, conditions=(active,))):
                left = active.ends - tx.encounter.round + 1
                waits[actor.id] = max(left, waits.get(actor.id, 0))
    return waits


def recover(tx: Transaction, rest: Rest, times: int, lost: Mapping[int, int] = {}) -> None:
    """Refills everyone's counters, and then heals the party, but for any who are dying.

    `lost` says for how many of the rests an actor could not be healed.
    """
    # Of several such rests in a row, only the first was begun too badly hurt.
    began = tx.as_found().values()
    too_hurt = {a.id for a in began if a.hp is not None and a.hp < rest.least_hp}
    expedition.refill(tx, *rest.resets, but_for=too_hurt if times == 1 else ())
    recovery = Ability(name=rest.name, steps=rest.steps)
    for actor in [
        each for each in party_in_play(tx.book, tx.encounter) if not is_dying(tx.book, each)
    ]:
        if level := times - (actor.id in too_hurt):
            level = max(0, level - lost.get(actor.id, 0))
            activate(tx, recovery, actor, [actor], Cause(level=level, quiet=True), resolve)
        else:
            why = f"the rest needs {counted(rest.least_hp, 'hit point')} at its start"
            tx.emit(Unaffected(ref(actor), "", why))
    expedition.pull_together(tx)  # some may have come round meanwhile
    # A party may explore for weeks in one encounter, so its experience cannot wait for the end.
    if not (rest.exploring or _is_short(rest)):
        if (earned := pay_for_foes(tx)).shares:
            tx.emit(earned)
        end_session(tx)


def _is_short(rest: Rest) -> bool:
    return "short rest" in rest.resets and "rest" not in rest.resets
