"""/explore, and the buttons that bring wandering monsters in and reveal them."""

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.actors import roster
from bot.engine.actions.actors.add import AddActors
from bot.engine.actions.actors.remove import take_out
from bot.engine.actions.actors.roster import Placement
from bot.engine.actions.core import rights
from bot.engine.actions.core.base import Action, ActionContext, RecordLinks
from bot.engine.actions.core.stale import need_not_taken, post_to_decide
from bot.engine.actions.time import guides
from bot.engine.actions.time.meeting import meet
from bot.engine.mechanics.core.sides import in_play, is_object, is_of_party, party_present
from bot.engine.mechanics.core.turn_order import can_act
from bot.engine.mechanics.encounters import casualties
from bot.engine.mechanics.gear.lights import lift_lights
from bot.engine.mechanics.gear.load import why_overloaded
from bot.engine.mechanics.time import dungeon_turns, expedition, rests, travel, wandering
from bot.engine.mechanics.time.interruptions import awaited, need_no_peril
from bot.engine.mechanics.time.spans import Span
from bot.engine.model.events import Lurking, Remark, Wandered, WanderingSet, ref
from bot.engine.model.record import Record
from bot.engine.model.state import FOES, Actor
from bot.engine.parsing.typed import read_chance
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold, stem
from bot.engine.views.controls import lurkers

_BRING_IN = "wanderers"  # the key under which that button counts as taken
EXPLORE = "explore"  # the tag of going on through a dungeon


class Explore(Action, frozen=True, tag="explore"):
    """Passes dungeon turns. With only a level or a chance, it sets those and passes none.

    A dungeon level takes a travelling party inside.
    """

    turns: int | None = None
    level: int | None = None
    chance: str | None = None

    def is_secret(self) -> bool:
        # Fewer turns passing than were typed would show that wandering monsters came.
        return self._sets_wandering or (self.turns or 0) > 1

    @property
    def _sets_wandering(self) -> bool:
        return self.level is not None or self.chance is not None

    def run(self, ctx: ActionContext) -> None:
        roster.ensure_open(ctx)
        rights.need_referee(ctx, "pass a dungeon turn")
        if not 0 <= (self.turns or 0) <= limits.EXPLORE_TURNS:
            raise Refusal(f"turns is from 0 to {limits.EXPLORE_TURNS}. For longer, use /rest.")
        if self._sets_wandering:
            self._set_wandering(ctx)
        if self.turns is not None or not self._sets_wandering:
            expedition.enter(ctx, "")
            go_on(ctx, 1 if self.turns is None else self.turns)
        elif self.level is not None and ctx.encounter.outdoors:
            if ctx.encounter.expedition.pursuit:
                raise Refusal("The party is being pursued outdoors. End that first.")
            expedition.enter(ctx, "")
            if ctx.encounter.expedition.exploring:
                go_on(ctx, 0)

    def _set_wandering(self, ctx: ActionContext) -> None:
        if self.level is not None:
            if not 1 <= self.level <= limits.NUMBER:
                raise Refusal(f"level is from 1 to {limits.NUMBER}.")
            expedition.note(ctx, level=self.level)
        if self.chance is not None:
            expedition.note(ctx, chance=read_wandering_chance(self.chance))
        so_far = ctx.encounter.expedition
        # Only on and off bear on a journey. Anything else was meant for the dungeon.
        if (self.level, self.turns) != (None, None) or so_far.chance not in ("", wandering.OFF):
            so_far = replace(so_far, terrain="")
        there = replace(ctx.encounter, expedition=so_far)
        rules = dungeon_turns.rules_of(ctx.book, there)
        terrain = expedition.terrain_of(ctx.book, there)
        chance = wandering.chance_of(rules, so_far, terrain)
        ctx.emit(WanderingSet(0 if terrain else so_far.level, chance, rules.check_every))


class GoOn(Action, frozen=True, tag="go on"):
    """Passes a dungeon turn, or in the wilderness a day."""

    def run(self, ctx: ActionContext) -> None:
        days = ctx.encounter.expedition.terrain
        rights.need_referee(ctx, "pass a day of travel" if days else "pass a dungeon turn")
        go_on(ctx, 1)


def read_wandering_chance(typed: str) -> str:
    """A chance, or "off", or "" for the book's own."""
    text = fold(typed)
    if text in ("", "on"):
        return ""
    if len(text) > limits.NAME or not (text == wandering.OFF or read_chance(text)):
        raise Refusal(f"{quoted(typed)} is not a chance. Type one like 2-in-6 or 25%, or off.")
    return text


def go_on(ctx: ActionContext, turns: int, checking: bool = True) -> None:
    """Ends any fight, passes dungeon turns or days of travel, and tells how things stand.

    Without `checking`, nobody is asked whether they can go on, and the checks for wandering
    monsters are put off to a later turn. That is for callers such as the timer, whose questions
    and secret results no referee would be shown.
    """
    dungeon_turns.rules_of(ctx.book, ctx.encounter)  # refuses a book that has no such turns
    travels, miles = ctx.encounter.expedition.terrain, ctx.encounter.expedition.miles
    if not turns and (ctx.encounter.round > 1 or ctx.encounter.mode != "off"):
        unit = "day" if travels else "turn"
        raise Refusal(f"A fight takes up the rest of its {unit}. Leave {unit}s out.")
    if turns:
        need_no_peril(ctx)
    if not ctx.encounter.expedition.exploring:
        expedition.leave_fight(ctx)
        if not travels:
            mention_foes(ctx)
    if turns and checking:
        guides.need_all_able(ctx, travel.TRAVEL if travels else EXPLORE)
        if travels:
            travel.need_a_walker(ctx.book, ctx.encounter)
            _need_none_overloaded(ctx)
            _part_from_foes(ctx)
    lift_lights(ctx, party_present(ctx.book, ctx.encounter) if turns else ())
    if camp := rests.camp_of(ctx.book, ctx.encounter):
        ctx.unnoticed = frozenset(camp.unnoticed)
    span = set_out(ctx)
    passed, stopped = dungeon_turns.pass_turns(span, turns, checking)
    miles = ctx.encounter.expedition.miles - miles
    span.tell(dungeon_turns.progress(ctx.book, ctx.encounter, passed, stopped, miles))
    arrive(ctx, span, exploring=True)
    if camp and passed:
        dungeon_turns.note_rest(ctx)
        rests.recover(ctx, camp, passed)


def mention_foes(ctx: ActionContext) -> None:
    """Names the undefeated foes in sight, beside whom time is about to pass.

    One with no numbers counts only on the side of the foes, as a table may keep none for a foe.
    """
    for foe in _unbeaten(ctx):
        if not foe.hidden and (foe.side == FOES or not is_object(foe)):
            ctx.emit(Remark(ref(foe), "still here"))


def end_any_fight(ctx: ActionContext) -> None:
    """Ends the last fight before the party meets the next, unless foes in sight come along.

    In a dungeon the rest of its turn passes, and a check for wandering monsters waits.
    """
    encounter = ctx.encounter
    foes = [foe for foe in _unbeaten(ctx) if not (foe.hidden or is_object(foe))]
    if foes and not offer_to_leave(ctx, foes, "Still here"):
        return
    has_met = foes or encounter.mode != "off" or encounter.round > 1 or casualties.beaten_foes(ctx)
    if encounter.expedition.exploring or not has_met:
        return
    if ctx.book.rules.exploring and not encounter.expedition.terrain:
        go_on(ctx, 1, checking=False)
    else:
        expedition.leave_fight(ctx)
        _leave_behind(ctx)
        ctx.update_encounter(turn_id=ctx.seq, had_turn=())


def set_out(ctx: ActionContext) -> Span:
    """Begins the time between fights, so that the beaten do not wake up beside the party."""
    _leave_behind(ctx)
    return Span(ctx)


def arrive(ctx: ActionContext, span: Span, exploring: bool) -> None:
    """Ends that time, so that the next fight starts clean. One who has risen begins it."""
    _leave_behind(ctx)
    risen = span.interruption is not None and span.interruption.why == "risen"
    expedition.note(ctx, exploring=exploring and not risen)
    ctx.update_encounter(turn_id=ctx.seq)


def _leave_behind(ctx: ActionContext) -> None:
    """Takes out the beaten foes, with a word for each whose fate was not yet told."""
    beaten = [foe for foe in casualties.beaten_foes(ctx) if not awaited(ctx.book, foe)]
    for foe in beaten:
        if in_play(ctx.book, foe):
            ctx.emit(Remark(ref(foe), "got away" if can_act(ctx.book, foe) else "left behind"))
    if beaten:
        take_out(ctx, beaten)


class BringWanderers(Action, frozen=True, tag="bring wanderers"):
    """Adds a post's wandering monsters, hidden, and rolls in secret how they are met."""

    post: int

    def is_secret(self) -> bool:
        return True

    def run(self, ctx: ActionContext) -> None:
        checks = [e for e in post_to_decide(ctx, self.post).events() if isinstance(e, Wandered)]
        if not checks:
            raise Refusal("That post has no wandering monsters.")
        wandered = checks[-1]
        need_not_taken(ctx, self.post, _BRING_IN)
        ids = roster.next_ids(ctx, wandered.count)
        hidden = Placement(hidden=True)
        AddActors(wandered.monster, wandered.count, placement=hidden).run(ctx)
        meet(ctx, ids)
        ctx.links = RecordLinks(offer=(self.post, _BRING_IN))


def reveal(ctx: ActionContext, post: int) -> bool:
    """Shows everyone the hidden monsters that came in or struck in a post. False if none is."""
    record = post_to_decide(ctx, post)
    lurking = still_hidden(ctx, record)
    unmet = lurkers(event for event in record.events() if isinstance(event, Lurking))
    roster.appear(ctx, lurking, set(unmet))
    return bool(lurking)


def still_hidden(ctx: ActionContext, record: Record) -> tuple[int, ...]:
    """The ids of the monsters that came in or struck in a record, and are here unseen."""
    ids = lurkers(record.events()) if record.encounter == ctx.encounter.number else []
    return tuple(id for id in ids if id in ctx.actors and ctx.actors[id].hidden)


def offer_to_leave(ctx: ActionContext, monsters: list[Actor], how: str, advice: str = "") -> bool:
    """Asks whether monsters stay where they are, undefeated, as the party goes on. True if so."""
    kinds = listed(dict.fromkeys(stem(monster.name) for monster in monsters), most=3)
    question = f"{how}: {kinds}. {advice}".strip()
    if ctx.ask(question, {"leave": "Leave them behind", "keep": "They come along"}) != "leave":
        return False
    for monster in monsters:
        ctx.emit(Remark(ref(monster), "stays behind"))
    take_out(ctx, monsters)
    return True


def _unbeaten(ctx: ActionContext) -> list[Actor]:
    beaten = {foe.id for foe in casualties.beaten_foes(ctx)}
    others = (a for a in ctx.actors.values() if not (is_of_party(a) or a.character or a.away))
    return [actor for actor in others if actor.id not in beaten]


def _need_none_overloaded(ctx: ActionContext) -> None:
    """Refuses a journey if a load stops anyone. The party carries the helpless, not the laden."""
    if why := why_overloaded(ctx.book, ctx.encounter, party_present(ctx.book, ctx.encounter)):
        raise Refusal(f"The party cannot travel: {why}")


def _part_from_foes(ctx: ActionContext) -> None:
    """A day's march takes no foe along unasked."""
    if foes := _unbeaten(ctx):
        advice = "To run from a fight, press Act and Party flees instead."
        offer_to_leave(ctx, foes, "Still here", advice)
