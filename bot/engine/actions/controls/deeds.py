"""All that an actor could do now besides attacking, each with the command that does it."""

from collections.abc import Callable, Iterator, Set
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions.abilities.act import TryAct
from bot.engine.actions.abilities.activation_checks import (
    ability_aim,
    has_occasion,
    most_targets,
    obstacle_to,
)
from bot.engine.actions.abilities.cast import Cast
from bot.engine.actions.abilities.use import Use
from bot.engine.actions.combat.armoury import arms_of
from bot.engine.actions.conditions.fire import Douse
from bot.engine.actions.conditions.smother import Smother, smother_aim, smother_option
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.candidates import allows, candidates, has_candidate, sources_aimed_at
from bot.engine.actions.core.targets import Aim, is_defenceless, user_obstacle
from bot.engine.actions.gear.ready import Ready
from bot.engine.actions.gear.take import PickUp, sources_for
from bot.engine.actions.places.move import is_on_the_line
from bot.engine.mechanics.abilities.steps.attack import with_weapon
from bot.engine.mechanics.abilities.steps.base import steps_text
from bot.engine.mechanics.actors.known_abilities import usable_abilities
from bot.engine.mechanics.actors.known_spells import castable_spells, prepared
from bot.engine.mechanics.conditions.lifecycle import ended_by
from bot.engine.mechanics.core.levels import level_of
from bot.engine.mechanics.gear.arms import weapon_of
from bot.engine.mechanics.gear.ground import PICKING_UP
from bot.engine.mechanics.gear.hands import DRAWING
from bot.engine.mechanics.places.leeway import Leeway
from bot.engine.model.abilities import Ability
from bot.engine.model.holdings import LEFT_BEHIND, Spot
from bot.engine.model.rules import Weapon
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.wording import holding_texts, label_of
from bot.engine.refusal import Refusal, listed
from bot.engine.views.panels import PanelOption, key_of


class Deed(Struct, frozen=True):
    """A spell, an ability or an act. `command` takes the ids of its `actor` and `target`."""

    option: PanelOption
    command: Callable[..., Action]
    aim: Aim
    most: int = 1


def deeds_of(ctx: ActionContext, actor: Actor, weapon: int = 0) -> list[Deed]:
    """All that the actor could do besides attacking, the most pressing first.

    Of two abilities with one name only the first is kept, because that is the one that /use takes.
    `weapon` is the key of the one that the panel shows.
    """
    arms = arms_of(ctx, actor).get(weapon) if weapon else None
    held = arms.routine[0] if arms and arms.typed else Weapon()
    own = ctx.services.own_abilities()
    usable = [each for each in usable_abilities(ctx.book, actor) if has_occasion(ctx, actor, each)]
    spells = [each for each in castable_spells(ctx.book, actor) if has_occasion(ctx, actor, each)]
    common = {id(ability) for ability in ctx.book.abilities.values()}
    option = smother_option(ctx, actor)
    smother = [Deed(option, Smother, smother_aim(actor))] if option else []
    seen = ctx.viewer.actors(ctx.encounter)
    friend_burns = any(each.fire and each.side == actor.side for each in seen)
    deeds = [
        *(smother if friend_burns else ()),
        *([_dousing(actor)] if actor.fire and ctx.is_referee else ()),
        *_acts(ctx, actor),
        *_with_hands(ctx, actor),
        *(_using(ctx, actor, each, held) for each in (*own, *usable) if id(each) not in common),
        *(_casting(ctx, actor, spell) for spell in spells),
        *(_using(ctx, actor, each, held) for each in usable if id(each) in common),
        *(() if friend_burns else smother),
    ]
    by_key: dict[int, Deed] = {}
    for deed in deeds:
        by_key.setdefault(deed.option.key, deed)
    return list(by_key.values())


def options_of(ctx: ActionContext, actor: Actor, weapon: int = 0) -> Iterator[PanelOption]:
    """The deeds as a panel lists them. Of those with no possible target, it names only spells."""
    for deed in deeds_of(ctx, actor, weapon):
        if deed.option.obstacle or has_candidate(ctx, deed.aim):
            yield deed.option
        elif _lacks_only_range(ctx, deed.aim):
            yield replace(deed.option, obstacle="nobody in range")
        elif deed.option.is_spell:
            yield replace(deed.option, obstacle="nobody here that it works on")


def _lacks_only_range(ctx: ActionContext, aim: Aim) -> bool:
    if aim.user.place is None or not aim.ability:
        return False
    unlimited = replace(aim, ability=replace(aim.ability, range=0, area=None))
    if aim.ability.range == "touch":
        unlimited = replace(unlimited, touch=False, routine=())
    return has_candidate(ctx, unlimited)


def deed_with_key(ctx: ActionContext, actor: Actor, key: int, weapon: int = 0) -> Deed:
    for deed in deeds_of(ctx, actor, weapon):
        if deed.option.key == key:
            return deed
    raise Refusal(f"{actor.name} can no longer do that.")


def _dousing(burning: Actor) -> Deed:
    name = f"Douse {burning.name}'s fire"
    option = PanelOption(key_of(name), name, "Puts it out at once", "", False)
    return Deed(option, lambda actor, target: Douse(burning.name), Aim(burning, "self"))


def _acts(ctx: ActionContext, actor: Actor) -> Iterator[Deed]:
    """The book's acts that would change something: standing up, moving, and those with steps."""
    for name, act in ctx.book.rules.acts.items():
        if name in ctx.book.abilities:
            continue  # it is listed as that ability
        if act.moves and is_on_the_line(ctx, actor):
            aim = replace(TryAct(name).aim_of(ctx, actor, name), needs="apart")
            label = f"{name.capitalize()} {act.towards}…"
            obstacle = user_obstacle(ctx, aim) or ("" if act.extra_move else _stuck(ctx, actor))
            option = PanelOption(key_of(f"act {name}"), label, "", obstacle, aimed=True)
            yield Deed(option, partial(TryAct, name), aim)
        elif act.steps or (name in ctx.book.standing_acts and ended_by(ctx.book, actor, "stood")):
            aim, aimed = TryAct(name).aim_of(ctx, actor, name), act.needs_defenceless
            if not aimed or _faces_one_defenceless(ctx, aim):
                obstacle = user_obstacle(ctx, aim if aimed else replace(aim, at="self"))
                option = PanelOption(key_of(f"act {name}"), name.capitalize(), "", obstacle, aimed)
                yield Deed(option, partial(TryAct, name), aim)


def _stuck(ctx: ActionContext, actor: Actor) -> str:
    """Why it can go neither way along the line, or ""."""
    leeway = Leeway(ctx.book, ctx.encounter, actor)
    ahead, behind = leeway.limit(leeway.forwards), leeway.limit(-leeway.forwards)
    return "" if ahead.feet or behind.feet else leeway.explain(behind)


def _with_hands(ctx: ActionContext, actor: Actor) -> Iterator[Deed]:
    """Picking up what lies in reach, and taking up a shield or putting on what is worn."""
    book = ctx.book
    for source in sources_for(ctx, actor) if ctx.encounter.ground else ():
        is_near = source.feet <= book.system.reach and source.holder != LEFT_BEHIND
        if isinstance(source.holder, Spot) and is_near:
            name = f"Pick up {listed(holding_texts(book, source.things), most=3)}"
            yield _handling(ctx, actor, name, PICKING_UP, partial(PickUp, source.holder))
    for stack in actor.gear:
        if not stack.ready and book.item_of(stack).is_readied and not weapon_of(book, stack):
            label = label_of(stack)
            yield _handling(ctx, actor, f"Ready {label}", DRAWING, partial(Ready, label))


def _handling(
    ctx: ActionContext, user: Actor, name: str, tags: Set[str], command: Callable[..., Action]
) -> Deed:
    aim = Aim(user, "self", tags=(tags,))
    option = PanelOption(key_of(name), name, "", user_obstacle(ctx, aim))
    return Deed(option, lambda actor, target: command(actor), aim)


def _faces_one_defenceless(ctx: ActionContext, aim: Aim) -> bool:
    """The user's own conditions are left aside, so that the panel can say how they stop it."""
    seen, unhindered = ctx.viewer.actors(ctx.encounter), replace(aim, tags=())
    ailing = (each for each in seen if each.conditions and each.side != aim.user.side)
    return any(is_defenceless(ctx, aim, each) and allows(ctx, unhindered, each) for each in ailing)


def _using(ctx: ActionContext, actor: Actor, ability: Ability, held: Weapon) -> Deed:
    weapon = "" if ability.run_up and held.kind != "melee" else held.name  # nobody charges to shoot
    aim = ability_aim(ctx, actor, with_weapon(ability, weapon))
    deed = _deed(ctx, aim, "use", ability, obstacle_to(ctx, aim, ability))
    return replace(deed, command=partial(deed.command, weapon=weapon))


def _casting(ctx: ActionContext, actor: Actor, spell: Ability) -> Deed:
    try:
        spell, obstacle = prepared(ctx.book, actor, spell, spell.level), ""
    except Refusal:
        obstacle = f"no level {spell.level} slot left"
    aim = ability_aim(ctx, actor, spell, is_spell=True)
    return _deed(ctx, aim, "cast", spell, obstacle or obstacle_to(ctx, aim, spell))


def _deed(ctx: ActionContext, aim: Aim, verb: str, ability: Ability, obstacle: str) -> Deed:
    actor, text = aim.user, ability.text or steps_text(ctx.book, ability.steps)
    key = key_of(f"{verb} {ability.name}")
    aimed = ability.target != "self" and len(sources_aimed_at(ctx, aim)) != 1
    if verb == "use" and ability.target == "friend":
        friends = (each.id for each in candidates(ctx, aim) if each.side == actor.side)
        aimed = aimed and list(friends) != [actor.id]
    by_slot = verb == "cast" and ctx.book.system.spell_level == "slot"
    most = most_targets(ctx, actor, ability, ability.level if by_slot else level_of(actor))
    option = PanelOption(key, ability.name, text, obstacle, aimed, is_spell=verb == "cast")
    return Deed(option, partial(Cast if verb == "cast" else Use, ability.name), aim, most)
