"""All that an actor could do now besides attacking, each with the command that does it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions.abilities import Use, usable_abilities
from bot.engine.actions.acts import TryAct
from bot.engine.actions.attempts import obstacle_in, own_reasons
from bot.engine.actions.base import Action, ActionContext
from bot.engine.actions.fire import Smother, smothering
from bot.engine.actions.spells import Cast, castable_spells, prepared
from bot.engine.actions.using import has_occasion, most_targets, obstacle_to, sources_aimed_at
from bot.engine.mechanics.conditions import ended_by
from bot.engine.mechanics.effects import reasons_of
from bot.engine.mechanics.filters import fits
from bot.engine.mechanics.levels import level_of
from bot.engine.mechanics.sides import enemies_of, in_play, is_fighting, is_object, likeliest_first
from bot.engine.model.abilities import Ability, Filter
from bot.engine.model.rules import Act
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal
from bot.engine.views.events import visible_reasons
from bot.engine.views.panels import PanelOption
from bot.engine.views.sheets import steps_text

Ids = tuple[int, ...]


class Deed(Struct, frozen=True):
    """A spell, an ability or an act. `command` takes the ids of its `actor` and `target`."""

    option: PanelOption
    command: Callable[..., Action]
    aim: Literal["self", "friend", "enemy", "any", "other"] = "self"
    most: int = 1
    only: list[Actor] | None = None  # its possible targets, where not everyone is one
    affects: Filter = Filter()


def key_of(text: str) -> int:
    """A number for a control's id, which has no room for a name."""
    return crc32(text.encode())


def deeds_of(ctx: ActionContext, actor: Actor) -> list[Deed]:
    """All that the actor could do besides attacking, the most pressing first.

    Of two abilities with one name only the first is kept, because that is the one that /use takes.
    """
    own = ctx.services.own_abilities()
    usable = [each for each in usable_abilities(ctx.book, actor) if has_occasion(ctx, actor, each)]
    spells = [each for each in castable_spells(ctx.book, actor) if has_occasion(ctx, actor, each)]
    common = {id(ability) for ability in ctx.book.abilities.values()}
    smother = list(_smothering(ctx, actor))
    seen = ctx.viewer.actors(ctx.encounter)
    friend_burns = any(each.fire and each.side == actor.side for each in seen)
    deeds = [
        *(smother if friend_burns else ()),
        *_acts(ctx, actor),
        *(_using(ctx, actor, each) for each in (*own, *usable) if id(each) not in common),
        *(_casting(ctx, actor, spell) for spell in spells),
        *(_using(ctx, actor, each) for each in usable if id(each) in common),
        *(() if friend_burns else smother),
    ]
    by_key: dict[int, Deed] = {}
    for deed in deeds:
        by_key.setdefault(deed.option.key, deed)
    return list(by_key.values())


def deed_with_key(ctx: ActionContext, actor: Actor, key: int) -> Deed:
    for deed in deeds_of(ctx, actor):
        if deed.option.key == key:
            return deed
    raise Refusal(f"{actor.name} can no longer do that.")


def _smothering(ctx: ActionContext, actor: Actor) -> Iterator[Deed]:
    alight = [each for each in ctx.viewer.actors(ctx.encounter) if each.fire]
    if not alight or is_object(actor):
        return
    first = actor if actor.fire else alight[0]
    obstacle = obstacle_in(ctx, actor, smothering(ctx, actor, first))
    if actor.smothered == ctx.encounter.round:
        obstacle = obstacle or "once a round"
    several = len(alight) > 1
    name = "Smother a fire" if several else f"Smother {first.name}'s fire"
    option = PanelOption(key_of(name), name, "Takes it down a step", obstacle, several)
    yield Deed(option, Smother, "friend", only=alight)


def _acts(ctx: ActionContext, actor: Actor) -> Iterator[Deed]:
    """The book's acts that would change something: standing up, and those with steps."""
    for name, act in ctx.book.rules.acts.items():
        if name in ctx.book.abilities:
            continue  # it is listed as that ability
        victims = _defenceless(ctx, actor, act) if act.needs_defenceless else None
        stands = "stand" in act.tags and ended_by(ctx.book, actor, "stood")
        if stands or (act.steps and victims != []):
            tags = {*act.tags, "other"} if victims else set(act.tags)
            obstacle = obstacle_in(ctx, actor, own_reasons(ctx, actor, tags))
            option = PanelOption(
                key_of(f"act {name}"), name.capitalize(), "", obstacle, bool(victims)
            )
            yield Deed(option, partial(TryAct, name), "enemy", only=victims)


def _defenceless(ctx: ActionContext, actor: Actor, act: Act) -> list[Actor]:
    """The enemies whom the caller knows that the act would hit with no roll."""

    def is_defenceless(enemy: Actor) -> bool:
        reasons = reasons_of(ctx.book, enemy, "against", {*act.tags, "other"}, actor, does=("hit",))
        return bool(reasons and visible_reasons(ctx.viewer, reasons))

    ailing = (each for each in ctx.viewer.actors(ctx.encounter) if each.conditions)
    return enemies_of(ctx.book, actor, filter(is_defenceless, ailing))


def _using(ctx: ActionContext, actor: Actor, ability: Ability) -> Deed:
    deed = _deed(ctx, actor, "use", ability, obstacle_to(ctx, actor, ability))
    sources = sources_aimed_at(ctx, actor, ability)
    if len(sources) == 1:
        return replace(deed, option=replace(deed.option, aimed=False))
    return replace(deed, only=sources or None)


def _casting(ctx: ActionContext, actor: Actor, spell: Ability) -> Deed:
    try:
        obstacle = obstacle_to(ctx, actor, prepared(ctx.book, actor, spell, spell.level))
    except Refusal:
        obstacle = f"no level {spell.level} slot left"
    return _deed(ctx, actor, "cast", spell, obstacle)


def _deed(ctx: ActionContext, actor: Actor, verb: str, ability: Ability, obstacle: str) -> Deed:
    text = ability.text or steps_text(ctx.book, ability.steps)
    key, aimed = key_of(f"{verb} {ability.name}"), ability.target != "self"
    by_slot = verb == "cast" and ctx.book.system.spell_level == "slot"
    most = most_targets(ctx, actor, ability, ability.level if by_slot else level_of(actor))
    option = PanelOption(key, ability.name, text, obstacle, aimed, is_spell=verb == "cast")
    command = partial(Cast if verb == "cast" else Use, ability.name)
    return Deed(option, command, ability.target, most, affects=ability.affects)


def possible_targets(ctx: ActionContext, actor: Actor, deed: Deed) -> list[Actor]:
    """The likeliest first. The fallen come last, and are no target for a hostile deed."""
    present = [each for each in deed.only or ctx.viewer.actors(ctx.encounter) if not each.away]
    if deed.aim == "enemy":
        present = [each for each in present if _can_be_harmed(ctx, actor, deed, each)]
    return likeliest_first(ctx.book, actor, present, helpful=deed.aim == "friend")


def _can_be_harmed(ctx: ActionContext, actor: Actor, deed: Deed, target: Actor) -> bool:
    """Only friends are tested against the deed: leaving a monster out would tell its kind."""
    if target.id == actor.id or not in_play(ctx.book, target):
        return False
    is_friend = target.character and target.side == actor.side
    return not is_friend or fits(ctx.book, deed.affects, target, {"friend", "alone"})


def target_groups(ctx: ActionContext, actor: Actor, deed: Deed) -> dict[str, Ids]:
    """The whole sides that it can take in one choice. The hidden must be chosen by name."""
    seen = [a for a in ctx.actors.values() if not a.hidden and is_fighting(ctx.book, a)]
    groups = {
        "enemies": tuple(a.id for a in seen if a.side != actor.side and deed.aim != "friend"),
        "friends": tuple(a.id for a in seen if a.side == actor.side and deed.aim != "enemy"),
    }
    return {name: ids for name, ids in groups.items() if 1 < len(ids) <= deed.most}
