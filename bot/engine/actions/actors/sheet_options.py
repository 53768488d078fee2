"""The options that set an actor's numbers, and the sheet that they make."""

from typing import Any

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.actors.defence_options import defences_named
from bot.engine.actions.actors.numbers_option import with_typed_numbers
from bot.engine.actions.actors.spell_option import spells_named
from bot.engine.actions.core.base import ActionContext, Options
from bot.engine.actions.core.weapon_kinds import warn_of_kinds, warn_of_notes
from bot.engine.mechanics.core.class_sheets import class_named
from bot.engine.mechanics.core.derivation import build_of, rebuilt, with_maximum
from bot.engine.mechanics.core.number_effects import armour_from_magic
from bot.engine.mechanics.gear.arms import with_gear_as_typed
from bot.engine.mechanics.gear.hands import with_ready_if_free
from bot.engine.model.book import Book
from bot.engine.model.rules import Weapon
from bot.engine.model.state import Actor, Build, Sheet
from bot.engine.parsing.actor_numbers import (
    read_armour,
    read_initiative,
    read_names,
)
from bot.engine.parsing.amounts import read_amount
from bot.engine.parsing.entries import entries_named
from bot.engine.parsing.lengths import read_speed
from bot.engine.parsing.typed import clears, slips_of, suggestion, tidy
from bot.engine.parsing.typed_weapons import read_routines, read_weapons, split_riders, with_riders
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import article_for, fold

# The fields of an actor that these options can change.
_EDITED = ("build", "sheet", "hp", "max_hp", "temp", "counters", "debts", "memory")


class Numbers(Options, frozen=True, kw_only=True):
    """A sheet's options as typed. None leaves a number as it is, and `none` clears it."""

    hp: str | None = None
    ac: str | None = None
    bonus: int | None = None
    damage: str | None = None
    weapon: str | None = None
    attacks: str | None = None
    numbers: str | None = None
    initiative: str | None = None
    resist: str | None = None
    immune: str | None = None
    weak: str | None = None
    class_name: str | None = None
    level: int | None = None
    spells: str | None = None
    traits: str | None = None
    speed: str | None = None


def with_choices(ctx: ActionContext, actor: Actor, given: Numbers) -> Actor:
    """The actor with these options, apart from `hp`. What is typed wins over what a class gives."""
    book, was = ctx.book, build_of(ctx.book, actor)
    build = _with_overrides(ctx, _with_class(book, was, actor, given), given)
    if given.ac and build.ac is not None:
        build = replace(build, ac=build.ac - armour_from_magic(book, actor))
    if was.class_name and build.class_name and _spell_list(book, was) != _spell_list(book, build):
        actor = replace(actor, sheet=replace(actor.sheet, spells=()), memory={})
    fields = _attacks(ctx, given)
    for name in ("resist", "weak"):
        if typed := getattr(given, name):
            fields[name] = () if clears(typed) else defences_named(ctx, name, typed)
    if given.immune and clears(given.immune):
        fields["harmed_only_by"] = ()
    if given.initiative:
        is_fixed = not clears(given.initiative) and read_initiative(given.initiative)[1]
        fields["initiative_fixed"] = is_fixed
    if given.speed:
        fields["speed"] = None if clears(given.speed) else read_speed(given.speed)
    if given.spells:
        known = actor.sheet.spells
        fields["spells"] = () if clears(given.spells) else spells_named(ctx, given.spells) or known
    return rebuilt(book, replace(actor, sheet=replace(actor.sheet, **fields)), build)


def _spell_list(book: Book, build: Build) -> str:
    return class_named(book, build.class_name).spell_list


def _with_overrides(ctx: ActionContext, build: Build, given: Numbers) -> Build:
    fields = dict[str, Any]()
    if given.ac:
        fields["ac"] = None if clears(given.ac) else read_armour(ctx.book, given.ac)
    if given.bonus is not None:
        fields["bonus"] = given.bonus
    if typed := given.initiative:
        fields["initiative"] = None if clears(typed) else read_initiative(typed)[0]
    if typed := given.immune:
        fields["immune"] = () if clears(typed) else defences_named(ctx, "immune", typed)
    if typed := given.traits:
        fields["traits"] = () if clears(typed) else _traits(ctx, typed)
    build = replace(build, **fields)
    if not given.numbers:
        return build
    own = Sheet(
        scores=build.scores, bonuses=build.bonuses, morale=build.morale, traits=build.traits
    )
    own = with_typed_numbers(ctx, own, given.numbers)
    return replace(
        build, scores=own.scores, bonuses=own.bonuses, morale=own.morale, traits=own.traits
    )


def _traits(ctx: ActionContext, typed: str) -> tuple[str, ...]:
    """Takes any word as a trait, and warns of a misspelt one, which no spell would match."""
    traits, known = read_names(typed, "A list of traits"), ctx.book.monster_traits
    for trait in traits:
        if trait not in known and (near := slips_of(trait, sorted(known))):
            ctx.warn(f"No monster has the trait {quoted(trait)}. Did you mean {near[0]}?")
    return tuple(traits)


def is_other_class(book: Book, sheet: Sheet, given: Numbers) -> bool:
    """Whether a class is typed for a sheet that has another."""
    if not (sheet.class_name and given.class_name) or clears(given.class_name):
        return False
    return read_class(book, given.class_name) != sheet.class_name


def _with_class(book: Book, build: Build, actor: Actor, given: Numbers) -> Build:
    if given.class_name is None and given.level is None:
        return build
    name = build.class_name
    if given.class_name:
        name = "" if clears(given.class_name) else read_class(book, given.class_name)
    level = given.level or build.level or int(bool(name))
    most = len(book.classes[name].levels) if name in book.classes else limits.NUMBER
    if not 0 <= level <= most:
        if not name:
            raise Refusal(f"A level goes up to {most}.")
        raise Refusal(f"{article_for(name).capitalize()} {name} goes up to level {most}.")
    if not name and build.hp is None and actor.max_hp:
        build = with_maximum(book, actor, actor.max_hp)
    return replace(build, class_name=name, level=level, drained=0 if given.level else build.drained)


def read_class(book: Book, typed: str) -> str:
    for key in entries_named(book.classes.items(), typed):
        return key
    known = [kind.name for kind in book.classes.values()]
    hint = suggestion(typed, known, f"Type {listed(known, 'or')}." if known else "Leave class out.")
    raise Refusal(f"{book.title} has no class called {quoted(typed)}. {hint}")


def _attacks(ctx: ActionContext, given: Numbers) -> dict[str, Any]:
    book, fields = ctx.book, dict[str, Any]()
    if given.weapon:
        typed = tidy(given.weapon, "A list of weapons", 1000)
        fields["weapons"] = () if clears(typed) else read_weapons(book, typed)
    if given.damage and given.attacks and not (clears(given.damage) or clears(given.attacks)):
        raise Refusal("Give either damage or attacks, not both. Dice follow an attack's name.")
    if given.damage:
        dice, *riders = split_riders(given.damage)
        weapon = None if clears(dice) else Weapon("", _read_damage(dice))
        fields["routines"] = ((with_riders(book, weapon, riders),),) if weapon else ()
    if given.attacks and clears(given.attacks):
        fields.setdefault("routines", ())
    elif given.attacks:
        fields["routines"] = read_routines(book, given.attacks)
    routines = fields.get("weapons", ()), *fields.get("routines", ())
    for routine in routines:
        warn_of_notes(ctx, routine)
    warn_of_kinds(ctx, sum(routines, ()), f"{given.weapon},{given.attacks}")
    return fields


def _read_damage(typed: str) -> str:
    if fold(typed).startswith("+"):
        raise Refusal(f"damage is the whole of it, like 1d8+2, and not {quoted(typed)}.")
    try:
        return read_amount(typed).text
    except Refusal as refusal:
        how = "A weapon with a name goes in attacks, like attacks:short bow 1d6"
        raise Refusal(f"{refusal} {how}") from None


def store_edits(ctx: ActionContext, actor: Actor) -> None:
    """Gives the encounter's actor the numbers of this edited copy of it."""
    was = ctx.actors[actor.id]
    now = replace(was, **{name: getattr(actor, name) for name in _EDITED})
    now = with_gear_as_typed(ctx.book, was, now)
    ctx.actors[actor.id] = with_ready_if_free(ctx.book, now, ())  # a weapon may need more hands
