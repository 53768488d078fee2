"""Changing an actor that is on the table, and taking it off."""

from msgspec.structs import replace

from bot.engine import rights
from bot.engine.parsing import names
from bot.engine.parsing.sheets import (
    Numbers,
    amended,
    clears,
    read_hit_points,
    sheet_facts,
)
from bot.engine.parsing.typed import fold
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.rules import conditions, turns
from bot.engine.rules.attempts import allowed
from bot.engine.rules.effects import reasons_for
from bot.engine.rules.turn_order import current_slot
from bot.engine.rules.wounds import HEALING, drop_at_zero, need_healer
from bot.engine.stored.events import Edited, Remark, Seated, who
from bot.engine.stored.state import Actor, Slot
from bot.engine.table.encounter import introduce, without_source
from bot.engine.table.roster import Standing, make_way, read_actor_name, read_side
from bot.engine.table.rounds import go_on_from, pass_turn


def edit(play: Play, target: str, name: str | None, numbers: Numbers, standing: Standing) -> None:
    rights.need_player(play)
    if replace(standing, away=None) != Standing():
        rights.need_referee(play, "change an actor's side or player, or hide it")
    if (name, numbers, standing) == (None, Numbers(), Standing()):
        raise Refusal("Give something to change, such as hp or ac.")
    targets = names.several(play, target, with_dead=True)
    if name and len(targets) > 1:
        raise Refusal("Rename one actor at a time.")
    held = _turn_is_held(play)
    play.undoable = True
    for actor in targets:
        rights.need_control(play, actor, "edit it")
        play.discreet |= bool(standing.hidden) or (numbers != Numbers() and not actor.character)
        _edit(play, actor, name, numbers, standing)
    _keep_turn_moving(play, held)


def _edit(play: Play, was: Actor, name: str | None, numbers: Numbers, standing: Standing) -> None:
    if standing.hidden and not was.hidden:
        play.tell(Remark(who(was), "vanished"))
        play.change(was.id, hidden=True)
    plain = _rename(play, was, name) + _restation(play, was, standing)
    figures = _renumber(play, was, numbers)
    actor = play.actors[was.id]
    if plain or figures or standing.hidden in (None, was.hidden):
        play.tell(Edited(replace(who(actor), name=was.name), tuple(plain), tuple(figures)))
    if standing.hidden is False and was.hidden:
        introduce(play, play.change(was.id, hidden=False), "appears")
    if numbers.hp:
        _follow_hit_points(play, was)
    _replace_in_order(play, was, numbers)


def _rename(play: Play, actor: Actor, typed: str | None) -> list[str]:
    if not typed:
        return []
    name = read_actor_name(typed)
    for other in play.actors.values():
        if other.id != actor.id and fold(other.name) == fold(name) and play.viewer.sees(other):
            raise Refusal(f"There is already a {other.name} here. Choose another name.")
    make_way(play, [name], besides=actor.id)
    play.change(actor.id, name=name)
    return [f"now called {name}"]


def _restation(play: Play, actor: Actor, standing: Standing) -> list[str]:
    changes = []
    if standing.side:
        changes.append(f"side: {play.change(actor.id, side=read_side(play, standing.side)).side}")
    if standing.away is not None:
        play.change(actor.id, away=standing.away)
        changes.append("away" if standing.away else "back")
    if standing.seat:
        play.change(actor.id, seat=standing.seat, character=True)
        play.set(barred=tuple(seat for seat in play.table.barred if seat != standing.seat))
        changes.append("has a new player")
    return changes


def _renumber(play: Play, was: Actor, numbers: Numbers) -> list[str]:
    actor = play.change(was.id, sheet=amended(play, was.sheet, numbers))
    before, after = sheet_facts(play.book, was.sheet), sheet_facts(play.book, actor.sheet)
    changes = [fact for fact in after if fact not in before]
    if not changes:
        changes = [f"no longer {fact}" for fact in before if fact not in after]
    if numbers.hp and clears(numbers.hp):
        rights.need_seated_referee(play, "hp: none")
        play.change(was.id, hp=None, max_hp=None, temp=0)
        return ["no hit points", *changes]
    if numbers.hp:
        hp, most = read_hit_points(play, numbers.hp, least=0)
        if was.hp is not None and hp > was.hp and not play.is_referee:
            # For a player this would be a way round whatever stops healing.
            need_healer(play, was)
            allowed(play, [(was, reasons_for(play.book, None, HEALING, was))], "be healed")
        actor = play.change(was.id, hp=hp, max_hp=most or max(hp, was.max_hp or 1))
        return [f"{actor.hp}/{actor.max_hp} HP", *changes]
    return changes


def _follow_hit_points(play: Play, was: Actor) -> None:
    actor, roles = play.actors[was.id], play.book.roles
    if actor.hp == 0:
        drop_at_zero(play, actor.id)
    elif was.hp == 0:
        at_zero = (roles.character_at_zero, roles.monster_at_zero)
        conditions.end(
            play, actor.id, [entry for entry in actor.conditions if entry.name in at_zero]
        )


def _replace_in_order(play: Play, was: Actor, numbers: Numbers) -> None:
    actor, mode, slot = play.actors[was.id], play.table.mode, current_slot(play.table)
    fixed_anew = numbers.initiative and actor.sheet.initiative_fixed and play.is_referee
    if mode == "side" and actor.side != was.side:
        turns.place_latecomers(play, [actor.id])
    elif mode == "individual" and fixed_anew and not (slot and slot.actor == actor.id):
        turns.drop_slots(play, {actor.id})
        turns.place_latecomers(play, [actor.id])


def _turn_is_held(play: Play) -> bool:
    slot = current_slot(play.table)
    return slot is not None and turns.is_stop(play, slot)


def _keep_turn_moving(play: Play, was_held: bool) -> None:
    """The turn passes when the last who could take it has gone, unless nobody at all is left."""
    order, turn = play.table.order, play.table.turn
    anyone = any(turns.is_stop(play, slot) for slot in order)
    if anyone and turn >= len(order) and not was_held:
        turns.begin_turn(play, 0)
    elif anyone and was_held and not _turn_is_held(play):
        pass_turn(play)


def remove(play: Play, target: str, bar: bool = False) -> None:
    rights.need_player(play)
    if bar:
        rights.need_referee(play, "bar a player")
    leaving = names.several(play, target, with_dead=True)
    for actor in leaving:
        rights.need_control(play, actor, "remove it")
    if bar:
        leaving = _barred(play, leaving)
    held, slot, ids = _turn_is_held(play), current_slot(play.table), {a.id for a in leaving}
    for actor in leaving:
        play.tell(Remark(who(actor), "left"))
    _untie(play, ids)
    for id in ids:
        del play.actors[id]
    turns.drop_slots(play, ids)
    if not (slot and slot.actor in ids):
        _keep_turn_moving(play, held)
    elif any(turns.is_stop(play, each) for each in play.table.order):
        go_on_from(play, play.table.turn)
    else:
        play.set(turn=len(play.table.order), passes=play.table.passes + 1)


def _barred(play: Play, leaving: list[Actor]) -> list[Actor]:
    """A barred player takes all their characters with them."""
    seats = sorted({actor.seat for actor in leaving} - {0, *play.table.referees})
    if not seats:
        raise Refusal("bar keeps a player out, and that is no player's character. Leave bar out.")
    play.set(barred=(*play.table.barred, *seats))
    for seat in seats:
        play.tell(Seated(seat, "barred"))
    return [actor for actor in play.actors.values() if actor in leaving or actor.seat in seats]


def _untie(play: Play, ids: set[int]) -> None:
    """Nothing that stays may point at an actor who has left."""
    for id in sorted(ids):
        if any(bearer not in ids for bearer, _ in conditions.tied_to(play, id)):
            conditions.end_concentration(play, id)
            conditions.end_links(play, id)
    turns.release_waiting(play, [Slot(0, id) for id in ids])
    for actor in list(play.actors.values()):
        if any(entry.source_id in ids for entry in actor.conditions):
            entries = (
                without_source(e, play.actors[e.source_id]) if e.source_id in ids else e
                for e in actor.conditions
            )
            play.change(actor.id, conditions=tuple(entries))
