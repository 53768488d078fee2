"""Party flees, and the buttons of the pursuit that may follow."""

from typing import Literal

from msgspec.structs import replace

from bot.engine.actions.actors.remove import take_out
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.rights import need_referee
from bot.engine.actions.core.stale import need_current
from bot.engine.actions.time import guides
from bot.engine.actions.time.explore import arrive, go_on, set_out
from bot.engine.actions.time.lures import drop_lure
from bot.engine.mechanics.conditions.parting import go_away
from bot.engine.mechanics.core.effects import bans_for, because
from bot.engine.mechanics.core.filters import fits
from bot.engine.mechanics.core.sides import is_of_party, may_rise
from bot.engine.mechanics.gear.lights import lift_lights
from bot.engine.mechanics.gear.load import why_overloaded
from bot.engine.mechanics.places.formation import place_at_distance
from bot.engine.mechanics.time import dungeon_turns, expedition, initiative, tick, turns
from bot.engine.mechanics.time.agenda import Agenda
from bot.engine.mechanics.time.pursuit import RUN, Chase
from bot.engine.mechanics.treasure.worth import kept_finds
from bot.engine.model.events import Chased
from bot.engine.model.state import Actor
from bot.engine.model.viewer import PUBLIC
from bot.engine.refusal import Refusal, listed
from bot.engine.views.panels import key_of


class PartyFlees(Action, frozen=True, tag="party flees"):
    """The whole party runs from the foes in sight. If it is running already, it runs on."""

    def run(self, ctx: ActionContext) -> None:
        need_referee(ctx, "have the party flee")
        chase = Chase(ctx)
        if ctx.encounter.expedition.pursuit:
            _run_on(ctx, chase)
        elif chase.pursuers:
            _set_off(ctx, chase)
        else:
            raise Refusal("There is no foe in sight to flee from.")


class PressPursuit(Action, frozen=True, tag="press pursuit"):
    """A button of a pursuit. `lure` is the key of the name of what is dropped."""

    encounter: int
    turn_id: int
    lure: int = 0
    what: Literal["drop", "shake", "stand"] = "drop"

    def run(self, ctx: ActionContext) -> None:
        need_current(ctx, self.encounter, self.turn_id)
        need_referee(ctx, "decide a pursuit")
        if not ctx.encounter.expedition.pursuit:
            raise Refusal("That pursuit is over.")
        chase = Chase(ctx)
        if self.what == "stand":
            chase.tell("stands")
            _fight(ctx, chase)
        elif self.what == "shake":
            _shake_off(ctx, chase, chase.pursuers)
        else:
            self._drop(ctx, chase)

    def _drop(self, ctx: ActionContext, chase: Chase) -> None:
        name = next((name for name in chase.rules.lures if key_of(name) == self.lure), None)
        if name is None:
            raise Refusal("This book has no such thing to drop.")
        lure, chasing = chase.rules.lures[name], chase.pursuers
        drop_lure(ctx, chase, name, lure)
        tempted = [actor for actor in chasing if fits(ctx.book, lure.tempts, actor)]
        stopping = tempted if tempted and chase.rolls("Distraction", lure.chance) else []
        if going_on := [actor for actor in chasing if actor not in stopping]:
            chase.tell("not lured", going_on)
        ctx.undoable = True
        _shake_off(ctx, chase, stopping, "lured")


def _set_off(ctx: ActionContext, chase: Chase) -> None:
    encounter = ctx.encounter
    has_fought = any(actor.last_target for actor in ctx.actors.values())
    by_days = bool(encounter.expedition.terrain and chase.rules.evasion) and not has_fought
    chase.note(order=encounter.mode, by_days=by_days)
    expedition.note(ctx, exploring=False)
    _muster(ctx, chase)
    chase.tell("flees")
    lift_lights(ctx, chase.fleeing)
    chase.tell_pace()
    if _shake_off(ctx, chase, chase.outrun()):
        return
    (_evade if by_days else _end_round_running)(ctx, chase)


def _run_on(ctx: ActionContext, chase: Chase) -> None:
    _muster(ctx, chase)
    chase.tell("runs on")
    if _shake_off(ctx, chase, chase.outrun()):
        return
    if chase.state.by_days:
        _flee_for_a_day(ctx, chase)
    elif caught := chase.pursuers_run():
        chase.tell("caught", caught)
        _fight(ctx, chase)
    else:
        _end_round_running(ctx, chase)


def _muster(ctx: ActionContext, chase: Chase) -> None:
    """Names those who cannot run, and asks whether they are led, carried or left."""
    guides.offer_to_lead(ctx, RUN, (*chase.state.carried, *chase.state.left), "Carry or leave")
    fleeing, state = chase.fleeing, chase.state
    unable = [actor for actor in fleeing if not chase.run_of(actor)]
    if len(unable) == len(fleeing):
        raise Refusal(f"Nobody of the party can run. {_why_unable(ctx, unable)}".strip())
    held = [actor for actor in unable if _is_held(ctx, actor, chase.pursuers)]
    loose = [actor for actor in unable if actor not in held]
    can_carry = bool(chase.rules.carrying) and len(loose) <= len(fleeing) - len(unable)
    _carry_or_leave(ctx, chase, held, can_carry=False)
    _carry_or_leave(ctx, chase, [a for a in loose if a.id not in state.carried], can_carry)


def _is_held(ctx: ActionContext, actor: Actor, pursuers: list[Actor]) -> bool:
    """Whether a pursuer has swallowed or seized it. A wrestler is borne along instead."""
    ids = {pursuer.id for pursuer in pursuers}
    rules = (ctx.book.rule_of(active) for active in actor.conditions if active.source_id in ids)
    return any("source-parted" in rule.offer_end_when and not rule.linked for rule in rules)


def _carry_or_leave(ctx: ActionContext, chase: Chase, anew: list[Actor], can_carry: bool) -> None:
    if not anew:
        return
    state, names = chase.state, listed((actor.name for actor in anew), most=3)
    choices = {"carry": f"Carry {names}, and run slower"} if can_carry else {}
    question = f"{names} cannot run. {_why_unable(ctx, anew)}".strip()
    ids = tuple(actor.id for actor in anew)
    if ctx.ask(question, choices | {"leave": f"Leave {names} behind"}) == "carry":
        chase.note(carried=state.carried + ids)
        chase.tell("carried", anew)
    else:
        chase.note(left=state.left + ids)
        chase.tell("left", anew)


def _why_unable(ctx: ActionContext, actors: list[Actor]) -> str:
    bans = (ban for actor in actors[:6] for ban in bans_for(ctx.book, actor, {"move", RUN}))
    whys = [f"{why}."] if (why := because(tuple(bans))) else []
    if loads := why_overloaded(ctx.book, ctx.encounter, actors):
        whys.append(loads)
    return " ".join(whys)


def _end_round_running(ctx: ActionContext, chase: Chase) -> None:
    chase.party_runs()
    tick.close_round(ctx, Agenda(ctx))
    tick.begin_round(ctx, ctx.encounter.round + 1)
    turns.start_turns_of(ctx, list(ctx.actors.values()))


def _evade(ctx: ActionContext, chase: Chase) -> None:
    if (percent := chase.evasion()) and chase.rolls("Evasion", f"{percent}%"):
        _shake_off(ctx, chase, chase.pursuers)
    else:
        chase.tell("trailing", chase.pursuers)
        ctx.update_encounter(turn_id=ctx.seq)


def _flee_for_a_day(ctx: ActionContext, chase: Chase) -> None:
    """A day's march in no chosen direction, at whose end the party is caught or tries to evade."""
    state = chase.state
    _part_with_the_left(ctx, chase)
    go_on(ctx, 1, checking=False)
    expedition.note(ctx, exploring=False, pursuit=state)
    if not (chase.pursuers and chase.party_run()):
        _fight(ctx, chase)  # something ended the day early, and the referee sees to it
    elif chase.fastest_pursuer() > chase.party_run() and chase.rolls(
        "Catching up", chase.rules.catching_up
    ):
        if placed := [actor.id for actor in chase.pursuers if actor.place is not None]:
            place_at_distance(ctx, placed, -ctx.book.system.reach)
        chase.tell("caught", chase.pursuers)
        _fight(ctx, chase)
    else:
        _evade(ctx, chase)


def _fight(ctx: ActionContext, chase: Chase) -> None:
    """Ends the pursuit where it is, and rolls the turn order anew if the fight had one."""
    mode = chase.state.order
    expedition.note(ctx, pursuit=None)
    ctx.update_encounter(mode=mode, turn_id=ctx.seq, had_turn=())
    if mode != "off":
        initiative.roll_order(ctx)
        turns.begin_turn(ctx, 0)


def _shake_off(
    ctx: ActionContext,
    chase: Chase,
    foes: list[Actor],
    how: Literal["shaken off", "lured"] = "shaken off",
) -> bool:
    """Takes these pursuers out, undefeated. If they were the last, the party gets away."""
    if foes:
        chase.tell(how, foes)
    escapes = len(foes) == len(chase.pursuers)
    # With no turn order, no turn begins as the one who had it leaves.
    expedition.end_turn_order(ctx)
    take_out(ctx, foes)
    if escapes:
        _get_away(ctx, chase)
    return escapes


def _get_away(ctx: ActionContext, chase: Chase) -> None:
    """Ends the fight, and leaves all that lay there behind. Exploring goes on."""
    _part_with_the_left(ctx, chase)
    others = (actor for actor in PUBLIC.actors(ctx.encounter) if not is_of_party(actor))
    take_out(ctx, [actor for actor in others if may_rise(ctx.book, actor)])
    expedition.leave_fight(ctx)
    span = set_out(ctx)
    expedition.pass_time(span, 1)
    explores = expedition.rules_in_force(ctx.book, ctx.encounter) is not None
    card = [dungeon_turns.progress(ctx.book, ctx.encounter)] if explores else []
    span.tell(Chased("gets away"), *card)
    arrive(ctx, span, exploring=explores)


def _part_with_the_left(ctx: ActionContext, chase: Chase) -> None:
    """The party is too far off to go back for what is on the ground, or for those that it left."""
    party = replace(ctx.encounter.party, found=kept_finds(ctx.book, ctx.encounter))
    ctx.update_encounter(ground=(), party=party)
    left = [ctx.actors[id] for id in chase.state.left if id in ctx.actors]
    if left := [ctx.update_actor(actor.id, away=True) for actor in left if not actor.away]:
        chase.tell("parted", left)
    for actor in left:
        go_away(ctx, actor.id)
