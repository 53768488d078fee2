"""Checks the actors in an export."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.actors.roster import read_actor_name
from bot.engine.actions.conditions.terms import read_level
from bot.engine.actions.encounters.imported_gear import with_checked_gear
from bot.engine.actions.encounters.imported_treasure import owed_among
from bot.engine.actions.encounters.imported_values import SLACK, check_sizes, need
from bot.engine.mechanics.core.derivation import checked_build
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.fire.burns import check_fire
from bot.engine.model.book import Book
from bot.engine.model.state import ActiveCondition, Actor, Sheet
from bot.engine.parsing.amounts import read_amount, read_each_round
from bot.engine.parsing.entries import condition_named
from bot.engine.parsing.files import at
from bot.engine.parsing.typed_weapons import need_few_enough
from bot.engine.refusal import quoted
from bot.engine.text import fold


def checked_actors(
    book: Book, playing: Sequence[Actor], absent: Sequence[Actor]
) -> tuple[dict[int, Actor], dict[int, Actor]]:
    """Those who are in the encounter, and those of the party who are not."""
    given, count = [*playing, *absent], len(playing)
    first_free = max((actor.id for actor in given), default=0) + 1
    ids = [actor.id or first_free + index for index, actor in enumerate(given)]
    present = set(ids)
    need(len(present) == len(ids) and all(id > 0 for id in ids), "At actors: ids must differ.")
    actors, here = {}, set(ids[:count])
    for index, (id, actor) in enumerate(zip(ids, given, strict=True)):
        with at(f"actors[{index}]" if id in here else f"absent[{index - count}]"):
            actors[id] = _actor(book, replace(actor, id=id), present, here if id in here else {id})
    unique = len({fold(actor.name) for actor in actors.values()}) == len(actors)
    need(unique, "At actors: two of them have the same name.")
    return {id: actors[id] for id in sorted(here)}, {id: actors[id] for id in ids[count:]}


def _actor(book: Book, actor: Actor, everyone: set[int], beside: set[int]) -> Actor:
    need(len(actor.conditions) <= SLACK * limits.CONDITIONS, "it bears too many conditions.")
    _check_sheet_lengths(actor.sheet)
    need(not (actor.sealed or actor.brings), "sealed and brings are no keys of an export.")
    check_sizes(msgspec.to_builtins(actor))
    sheet, most = actor.sheet, actor.hp if actor.max_hp is None else actor.max_hp
    for dice in {sheet.hit_dice, *(weapon.damage for weapon in sheet.all_weapons())} - {""}:
        read_amount(dice)
    _check_ranges(actor, most)
    if actor.fire:
        check_fire(book, actor.fire)
    actor = replace(
        actor,
        name=read_actor_name(actor.name),
        side=read_actor_name(actor.side),
        seat=0,
        benched=None,
        counters={fold(name): value for name, value in actor.counters.items()},
        max_hp=None if actor.hp is None else most,
        conditions=tuple(_condition(book, active, beside) for active in actor.conditions),
    )
    with at("gear"):
        actor = with_checked_gear(book, actor)
    effects = profile(book, actor).effect_count
    need(effects <= SLACK * limits.EFFECTS, "its conditions have too many effects.")
    return checked_build(book, owed_among(actor, everyone))


def _check_sheet_lengths(sheet: Sheet) -> None:
    need(len(sheet.scores | sheet.bonuses) <= 2 * limits.SKILLS, "it has too many numbers.")
    for routine in (sheet.routines, sheet.weapons, *sheet.routines):
        need_few_enough(len(routine))
    need(all(sheet.routines), "a routine is empty.")
    need(len(sheet.abilities) <= 2 * limits.WEAPONS, "it has too many abilities.")


def _check_ranges(actor: Actor, max_hp: int | None) -> None:
    in_range = actor.hp is None or 0 <= actor.hp <= (max_hp or 0) <= limits.HIT_POINTS
    need(in_range, f"hp is from 0 to max_hp, and max_hp {limits.HIT_POINTS:,} at most.")
    moved = actor.spent.moved if actor.spent else 0
    need(-limits.NUMBER <= moved <= 2, "spent.moved is the share of a move that it has used.")
    need(0 <= actor.temp <= limits.HIT_POINTS, f"temp is from 0 to {limits.HIT_POINTS:,}.")
    need(0 <= actor.xp <= limits.XP, f"xp is from 0 to {limits.XP:,}.")
    need(min(actor.unrested, actor.marched) >= 0, "unrested or marched is negative.")
    counts = actor.counters.values()
    need(all(0 <= count <= limits.HIT_POINTS for count in counts), "a counter is negative.")


def _condition(book: Book, active: ActiveCondition, ids: set[int]) -> ActiveCondition:
    strangers = active.linked_actors() - ids
    need(not strangers, f"{quoted(active.name)} points at an actor who is not in the file.")
    need(active.ends >= 0, f"{quoted(active.name)} ends before round 1.")
    read_level(active.level)
    rule = active.custom
    if rule is None:
        named = condition_named(book, active.name)
        return replace(active, name=named.name, custom=named.custom, giver=0)
    links = {*rule.implies, *rule.leaves}
    need(
        links <= book.conditions.keys(), f"{quoted(active.name)} needs a condition that is missing."
    )
    for dice in {rule.damage_each_round, rule.healing_each_round} - {""}:
        read_each_round(dice)
    return replace(active, giver=0)
