"""/tick, /next and /initiative"""

from functools import partial

from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.rights import need_encounter, need_referee
from bot.engine.actions.time.explore import GoOn, go_on
from bot.engine.actions.time.flee import PartyFlees
from bot.engine.mechanics.core.turn_order import current_slot, members, still_to_act
from bot.engine.mechanics.time import expedition, initiative, tick, turns
from bot.engine.mechanics.time.dungeon_turns import turn_length
from bot.engine.mechanics.time.expedition import forget_preparations, pass_rounds
from bot.engine.model.events import Ordered, Remark, ref
from bot.engine.model.rules import TurnMode
from bot.engine.parsing.durations import read_duration
from bot.engine.refusal import Refusal


class Tick(Action, frozen=True, tag="tick"):
    """Ends the round, or passes a longer span."""

    span: str | None = None

    def run(self, ctx: ActionContext) -> None:
        need_referee(ctx, "pass time" if self.span else "end the round")
        rounds, working = (
            read_duration(self.span, ctx.book.system).roll(ctx) if self.span else (1, "")
        )
        turn = turn_length(ctx.book, ctx.encounter) if ctx.encounter.next_passes == "dungeon" else 0
        if turn and rounds % turn == 0:
            go_on(ctx, rounds // turn, checking=False)
        else:
            pass_rounds(ctx, rounds, working)


class RollInitiative(Action, frozen=True, tag="initiative"):
    """Rolls a turn order, or turns it off. Nobody who has had this round's turn gets another."""

    mode: TurnMode | None = None

    def run(self, ctx: ActionContext) -> None:
        need_referee(ctx, "roll initiative")
        old = ctx.encounter
        usual = ctx.book.system.initiative
        known = (old.mode, old.expedition.initiative)
        mode = self.mode or next((each for each in known if each != "off"), usual)
        ctx.undoable = True
        turns.end_used_turns(ctx, ctx.actors.values())
        initiative.note_turns_had(ctx, ctx.actors.values())
        rules = expedition.rules_in_force(ctx.book, old)
        turns.recount_turns(ctx, mode, partial(expedition.is_watched, ctx.book, rules))
        if mode == "off":
            turns.release_waiting(ctx, old.order)
            ctx.update_encounter(mode=mode, order=(), turn=0, done=(), turn_id=ctx.seq)
            ctx.emit(Ordered(mode))
            return
        if old.mode == "off" and old.round == 1 and not old.had_turn:
            forget_preparations(ctx)
        ctx.update_encounter(mode=mode)
        expedition.note(ctx, initiative="off" if mode == usual else mode)
        initiative.roll_order(ctx)
        if not turns.begin_turn(ctx, 0) and ctx.encounter.had_turn:
            tick.end_round(ctx)


class NextTurn(Action, frozen=True, tag="next"):
    """Ends the turn. On a side's turn, a player's Next ends it only for their own characters."""

    def run(self, ctx: ActionContext) -> None:
        need_encounter(ctx)
        if ctx.encounter.expedition.exploring or ctx.encounter.expedition.pursuit:
            (PartyFlees() if ctx.encounter.expedition.pursuit else GoOn()).run(ctx)
            return
        encounter, slot = ctx.encounter, current_slot(ctx.encounter)
        acting = members(encounter, slot) if slot else []
        mine = [actor for actor in acting if actor.seat == ctx.caller.seat and not actor.hidden]
        if ctx.is_referee or not mine:
            need_referee(ctx, "end someone else's turn" if slot else "end the round")
            tick.pass_turn(ctx)
            return
        fresh = [actor for actor in mine if actor.id not in encounter.done]
        if not fresh:
            raise Refusal(
                "You are done for this turn. It ends when your side is, or at the referee's Next."
            )
        # One who could not have acted, such as the player's dead character, goes unnamed.
        able = [actor for actor in still_to_act(ctx.book, encounter) if actor in fresh]
        ctx.update_encounter(done=(*encounter.done, *(actor.id for actor in fresh)))
        awaited = tuple(map(ref, still_to_act(ctx.book, ctx.encounter)))
        if not awaited:
            tick.pass_turn(ctx)
            return
        for actor in able or fresh:
            ctx.emit(Remark(ref(actor), "done", awaited))
