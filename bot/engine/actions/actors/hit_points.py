"""An actor's hit points: as typed, as saved, or rolled from its hit dice."""

import re

from msgspec.structs import replace

from bot.engine.actions.actors.overrides import without_overrides
from bot.engine.actions.actors.sheet_options import Numbers, with_choices
from bot.engine.actions.core.base import ActionContext
from bot.engine.dice import parse
from bot.engine.mechanics.characters.class_dice import class_dice, tell_dice, with_rolls
from bot.engine.mechanics.core.derivation import build_of, each_hit_die, rebuilt, with_maximum
from bot.engine.mechanics.core.hit_dice import HitDice
from bot.engine.model.state import Actor, Build
from bot.engine.parsing.actor_numbers import read_hit_points
from bot.engine.parsing.typed import clears
from bot.engine.text import fold

_BARE_DICE = re.compile(r"[0-9]*d[0-9]+")


def with_options(
    ctx: ActionContext,
    actor: Actor,
    given: Numbers,
    is_maximum: bool = False,
    reset: str | None = None,
) -> Actor:
    """The actor, new or not, with the typed options and all that follows from them.

    One number for `hp` keeps a character's wounds. Below the maximum it is what the character
    has left, unless it comes with a new level or class, or `is_maximum`. The numbers named in
    `reset` go by the book again, and any hit dice that this needs are of the new class and level.
    """
    now = with_choices(ctx, without_overrides(ctx, actor, reset) if reset else actor, given)
    build = build_of(ctx.book, now)
    now = replace(now, hp=actor.hp, max_hp=actor.max_hp)
    if reset and build.hp is None and actor.max_hp is not None:
        build = with_rolls(ctx, now, build)
    if not given.hp:
        wants_dice = build.hp is None and (build.rolls or given.class_name or not actor.id)
        build = with_rolls(ctx, now, build) if wants_dice else build
        return rebuilt(ctx.book, replace(now, build=actor.build), build)
    if clears(given.hp):
        return rebuilt(ctx.book, replace(now, temp=0), replace(build, hp=None, rolls=()))
    old, new = actor.sheet, now.sheet
    is_maximum |= actor.character and (new.class_name, new.level) != (old.class_name, old.level)
    return _with_typed(ctx, now, build, given.hp, is_maximum)


def _with_typed(
    ctx: ActionContext, actor: Actor, build: Build, typed: str, is_maximum: bool
) -> Actor:
    book, was = ctx.book, actor.max_hp
    hp, most, dice = _read(ctx, actor, typed, least=1 if was is None or is_maximum else 0)
    if dice.faces and _are_class_dice(ctx, actor, typed):
        now = rebuilt(book, actor, replace(build, hp=None, rolls=tuple(dice.faces)))
    elif dice.faces and actor.character:
        now = rebuilt(book, actor, replace(with_maximum(book, actor, hp), hp=hp))
    else:
        is_left = most is None and was is not None and hp < was and not is_maximum
        now = rebuilt(book, actor, build)
        # Healing to the maximum that it has must not turn rolled hit points into typed ones.
        if not (is_left or (most is not None and most == was == now.max_hp and not is_maximum)):
            now = rebuilt(book, actor, with_maximum(book, now, most or hp))
        if is_left and actor.character:
            return replace(now, hp=min(hp, now.hp or 0))
    is_exact = most is not None or not actor.character
    return replace(now, hp=min(hp, now.max_hp or hp)) if is_exact else now


def as_monster(ctx: ActionContext, actor: Actor, most: int | None, typed: str | None) -> Actor:
    """A new monster with its hit points. `most` is the maximum that it was saved with."""
    sheet = actor.sheet
    text = typed or ("" if most is not None and sheet.fixed_hp else sheet.hit_dice)
    if not (text or most):
        return with_options(ctx, actor, Numbers()) if sheet.class_name else actor
    hp = most
    if clears(text):
        hp = most = None
    elif text:
        hp, stated, _ = _read(ctx, actor, text)
        most = stated or hp
        if "d" in fold(text):
            sheet = replace(sheet, hit_dice=fold(text), fixed_hp=False)
        elif typed:
            sheet = replace(sheet, fixed_hp=True) if sheet.level else replace(sheet, hit_dice="")
    build = actor.build and replace(actor.build, hp=most)
    return replace(actor, hp=hp, max_hp=most, sheet=sheet, build=build)


def _read(
    ctx: ActionContext, actor: Actor, typed: str, least: int = 1
) -> tuple[int, int | None, HitDice]:
    """The hit points, the maximum if one was given, and any dice. A character's dice are shown.

    A class adds to each hit die, unless the dice were typed with a modifier of their own.
    """
    text = _compact(typed)
    are_hit_dice = _BARE_DICE.fullmatch(text) or text == class_dice(ctx.book, actor)
    dice = HitDice(ctx, each_hit_die(ctx.book, actor) if are_hit_dice else 0)
    hp, most = read_hit_points(dice, typed, least)
    tell_dice(ctx, actor, text, dice, hp)
    return hp, most, dice


def _are_class_dice(ctx: ActionContext, actor: Actor, typed: str) -> bool:
    own = class_dice(ctx.book, actor)
    return bool(own) and parse(_compact(typed)).text == parse(own).text


def _compact(typed: str) -> str:
    return "".join(fold(typed).split()).removesuffix("hp")
