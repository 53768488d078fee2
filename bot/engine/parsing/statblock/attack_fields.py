"""Gathers a monster's routines from its fields of attacks, damage and action dice."""

import re

from msgspec.structs import replace

from bot.engine.parsing.statblock.attacks import Routines, read_routines
from bot.engine.parsing.statblock.fields import Fields
from bot.engine.parsing.statblock.guesses import doubts_of_effects, guess_of_attacks
from bot.engine.parsing.statblock.leftovers import held_by
from bot.engine.parsing.statblock.pairing import blows_in
from bot.engine.parsing.statblock.printed import Routine
from bot.engine.parsing.statblock.prose import NOTHING, Prose
from bot.engine.parsing.statblock.thrown import both_ways
from bot.engine.refusal import quoted

_FIELDS = ("attacks", "ranged attacks", "damage")
_PER_HIT_DIE = re.compile(r"\b1(d[0-9]+) ?(?:per |/ ?)(?:hd|hit die)\b", re.IGNORECASE)


def gather_routines(fields: Fields, level: int | None, prose: Prose) -> Routines:
    """The routines that its sentences describe, and then those of its fields."""
    texts = attacks, ranged, damage = _texts(fields, level, has_prose=bool(prose.routines))
    printed = _read(fields, attacks, damage) + tuple(
        tuple(replace(attack, kind="ranged") for attack in routine)
        for routine in _read(fields, ranged, "")
    )
    routines = tuple(
        tuple(replace(a, riders=prose.riders.of(a), range=prose.range_of(a)) for a in routine)
        for routine in _for_each_action_die(fields, printed)
    )
    fields.left_out += (doubt for routine in routines for doubt in doubts_of_effects(routine))
    both = " or ".join(filter(None, (attacks, ranged)))
    fields.left_out += guess_of_attacks(routines, both, damage)
    read = " , ".join(map(held_by, routines))
    for field, text in zip(_FIELDS, texts, strict=True):
        fields.check(field, read, text)
    return both_ways(prose.routines + routines)


def _texts(fields: Fields, level: int | None, has_prose: bool) -> tuple[str, str, str]:
    """The attacks, ranged attacks and damage. Attacks that are not printed are inferred."""
    texts = (fields.printed.get(field, "") for field in _FIELDS)
    attacks, ranged, damage = (
        _PER_HIT_DIE.sub(rf"{level}\g<1>", text) if level else text for text in texts
    )
    if not (attacks or ranged or damage) and "words with no label" in fields.printed:
        attacks = fields.take("words with no label")
        fields.left_out.append(f"Took {quoted(attacks)} for its attacks, though it has no label.")
    if attacks or ranged or has_prose:
        return attacks, ranged, damage
    if NOTHING.fullmatch(damage):
        fields.left_out.append("Found no attacks.")
    else:
        attacks = blows_in(damage)
        fields.left_out.append(f"Found no number of attacks, so took {attacks} from its damage.")
    return attacks, ranged, damage


def _read(fields: Fields, attacks: str, damage: str) -> Routines:
    if not attacks:
        return ()
    routines, left_out = read_routines(attacks, damage, fields.format.own_bonus)
    fields.left_out += left_out
    return routines


def _for_each_action_die(fields: Fields, routines: Routines) -> Routines:
    """Repeats each attack once for each action die, unless its routine already uses them all."""
    printed = fields.take("action dice") or fields.format.action_dice
    if not printed:
        return routines
    if not re.fullmatch(r"[1-9]d20", printed):
        fields.left_out.append(f"Rolls a d20 for each of the action dice {quoted(printed)}.")
    actions = sum(int(count or 1) for count in re.findall(r"([1-9]?)d[0-9]", printed)) or 1
    fitted: list[Routine] = []
    for routine in routines:
        blows = sum(each.count for each in routine)
        fits = blows == actions or blows > len(routine)
        if not fits and actions > 1 and len(routine) > 1:
            fields.left_out.append(
                f"Spends all {actions} action dice on one attack. Any mix is yours to apply."
            )
        fitted += [routine] if fits else [(replace(each, count=actions),) for each in routine]
    return tuple(fitted)
