"""The end of a round: fire, other damage, saves to end, expiry, and the next round's order."""

from bot.engine.dice import Formula, parse_damage
from bot.engine.parsing.amounts import typed_as
from bot.engine.play import Play
from bot.engine.rules import conditions, turns
from bot.engine.rules.attempts import Manner
from bot.engine.rules.checks import Context, skill_test
from bot.engine.rules.effects import borne, in_play, lingers, that
from bot.engine.rules.fire import burn
from bot.engine.rules.rolls import tested
from bot.engine.rules.wounds import can_be_healed, hurt, restore
from bot.engine.stored.events import RoundBegan, RoundEnded
from bot.engine.stored.plans import Burn, Expire, Linger, Shake
from bot.engine.stored.state import Actor


def end_round(play: Play) -> None:
    play.tell(RoundEnded(play.table.round))
    finish_turns(play)
    upkeep(play)
    open_round(play, play.table.round + 1)


def finish_turns(play: Play) -> None:
    """Turns that a tick cuts short still count for whatever was waiting on them."""
    order, turn = play.table.order, play.table.turn
    turns.at_end(play, order[turn : turn + 1])
    turns.pass_over(play, order[turn + 1 :])


def open_round(play: Play, round: int) -> None:
    play.set(round=round, passes=play.table.passes + 1)
    play.tell(RoundBegan(round))
    if play.table.mode != "off":
        if play.book.system.initiative_each_round:
            turns.roll_order(play)
        turns.begin_turn(play, 0)


def upkeep(play: Play) -> None:
    """All that befalls the actors at one tick."""
    round, book = play.table.round, play.book
    burning, lingerers, shakers, expiring = [], {}, [], {}
    for id, actor in play.actors.items():
        if actor.fire and actor.fire.burned != round:
            burning.append(id)
        for entry in actor.conditions:
            if 0 < entry.ends <= round:
                expiring[id] = True
            if entry.save:
                shakers.append(Shake(id, entry))
            if (entry.custom or entry.name in book.lingering) and lingers(book, entry):
                lingerers[id] = actor
    # However many burn, a round is never refused for its dice.
    play.dice_are_capped = False
    for id in burning:
        play.step(burn, Burn(id))
    for actor in lingerers.values():
        _linger_all(play, actor)
    for plan in shakers:
        play.step(shake, plan, play.actors[plan.actor].seat)
    # Only those who rolled need their expiry kept apart, for a reroll to replay.
    for id in [id for id in expiring if id in play.left]:
        play.step(expire, Expire(id, round))
    for id in expiring:
        expire(play, Expire(id, round))


def _linger_all(play: Play, actor: Actor) -> None:
    for key, rule in borne(play.book, actor).items():
        if rule.lingers and in_play(play.book, actor):
            play.step(linger, Linger(actor.id, key))


def linger(play: Play, plan: Linger) -> None:
    actor = play.actors[plan.actor]
    rule = borne(play.book, actor).get(plan.condition)
    if rule is None or not in_play(play.book, actor):
        return
    if rule.damage_each_round:
        formula = parse_damage(rule.damage_each_round)
        rolled = formula.roll(play)
        hurt(play, actor.id, typed_as(rolled, formula.label), cause=_cause(rule.label, formula))
    actor = play.actors[plan.actor]
    if rule.healing_each_round and actor.hp != actor.max_hp and can_be_healed(play, actor):
        formula = parse_damage(rule.healing_each_round)
        restore(play, actor.id, max(0, formula.roll(play).total), cause=_cause(rule.label, formula))


def _cause(label: str, formula: Formula) -> str:
    return f"{label}, {formula.text}" if formula.random else label


def shake(play: Play, plan: Shake) -> None:
    actor, save = play.actors[plan.actor], plan.applied.save
    if save is None or plan.applied not in actor.conditions:
        return
    test = skill_test(play, actor, save.skill, "save", save.vs, Context(), Manner())
    if not that(test.reasons, "forbid") and tested(play, test):
        conditions.end(play, actor.id, [plan.applied], "saved")


def expire(play: Play, plan: Expire) -> None:
    actor = play.actors[plan.actor]
    due = [entry for entry in actor.conditions if 0 < entry.ends <= plan.round]
    if in_play(play.book, actor):
        conditions.end(play, actor.id, due, "time")
    elif due:
        # Nobody needs to hear that a corpse is no longer stunned.
        play.change(actor.id, conditions=tuple(e for e in actor.conditions if e not in due))
