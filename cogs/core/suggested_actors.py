"""The actors whose names autocomplete offers, the likeliest first."""

from contextlib import suppress

from msgspec.structs import replace

from bot.client import Interaction
from bot.engine.actions.abilities.activation_checks import ability_aim
from bot.engine.actions.combat.armoury import arms_of
from bot.engine.actions.combat.weapon_choice import WeaponChoice
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.candidates import candidates, likeliest_first
from bot.engine.actions.core.names import likely_actors
from bot.engine.actions.core.rights import characters
from bot.engine.actions.core.rights import controlled as controlled_actors
from bot.engine.actions.core.targets import Aim, attack_aim
from bot.engine.mechanics.actors.known_abilities import usable_abilities
from bot.engine.mechanics.actors.known_spells import castable_spells, prepared
from bot.engine.mechanics.core.sides import in_play
from bot.engine.model.state import PARTY, Actor
from bot.engine.refusal import Refusal
from bot.engine.text import fold, squeezed

_NAMES_BEFORE_GROUPS = 20


def actors_named(ctx: ActionContext, typed: object) -> list[Actor]:
    wanted = fold(str(typed or ""))
    return (
        [actor for actor in ctx.actors_in_sight() if fold(actor.name) == wanted] if wanted else []
    )


def known_actors(ctx: ActionContext, interaction: Interaction) -> list[Actor]:
    """The named actor, or else the likeliest few, if the caller may know their numbers."""
    actors = actors_named(ctx, interaction.namespace.actor) or likely_actors(ctx)[:10]
    return [actor for actor in actors if ctx.viewer.knows(actor)]


def with_groups(actors: list[Actor]) -> list[str]:
    """The actors' names, with the words for several of them early enough to be among the first."""
    names = [actor.name for actor in actors]
    groups = [*dict.fromkeys(actor.side for actor in actors), "all"] if len(actors) > 1 else []
    return [*names[:_NAMES_BEFORE_GROUPS], *groups, *names[_NAMES_BEFORE_GROUPS:]]


def _about_to_act(ctx: ActionContext, interaction: Interaction) -> Actor:
    """The named or likeliest actor, or else a stand-in on the party's side."""
    actors = actors_named(ctx, interaction.namespace.actor) or likely_actors(ctx)
    return next(iter(actors), Actor("", side=PARTY))


def everyone_for(ctx: ActionContext, interaction: Interaction, helpful: bool) -> list[str]:
    """For a command that anyone can be the target of."""
    aim = Aim(_about_to_act(ctx, interaction), "friend" if helpful else "enemy")
    return with_groups(likeliest_first(ctx.book, aim, ctx.actors_in_sight()))


def _sure_actor(ctx: ActionContext, interaction: Interaction) -> Actor | None:
    """Who will act, if that is settled. For a referee it can depend on the target."""
    if not interaction.namespace.actor:
        return None if ctx.is_referee else next(iter(likely_actors(ctx)), None)
    named = actors_named(ctx, interaction.namespace.actor)
    return next((actor for actor in named if actor in controlled_actors(ctx)), None)


def targets_of_attack(ctx: ActionContext, interaction: Interaction) -> list[str]:
    """Those whom the named weapon can attack, or else any of the attacker's weapons."""
    options, attacker = interaction.namespace, _sure_actor(ctx, interaction)
    anyone = Actor("", side=_about_to_act(ctx, interaction).side)
    aims = [Aim(anyone, "enemy", against={"attack"})]
    if attacker and (options.weapon or options.kind):
        with suppress(Refusal):
            routine, _ = WeaponChoice(options.weapon, options.kind).routine_of(ctx, attacker)
            aims = [attack_aim(ctx.book, attacker, routine)]
    elif attacker:
        aims = [arms.aim for arms in arms_of(ctx, attacker).values()]
    return _among(ctx, [replace(aim, forced=bool(options.force)) for aim in aims])


def targets_of_ability(ctx: ActionContext, interaction: Interaction) -> list[str]:
    """Those at whom the named spell or ability can be aimed."""
    options, user = interaction.namespace, _sure_actor(ctx, interaction)
    actor, wanted = _about_to_act(ctx, interaction), str(options.spell or options.ability or "")
    if options.spell:
        known = [*castable_spells(ctx.book, user or Actor("")), *ctx.book.spells.values()]
    else:
        known = list(usable_abilities(ctx.book, actor if ctx.viewer.knows(actor) else Actor("")))
    ability = next((each for each in known if squeezed(each.name) == squeezed(wanted)), None)
    if ability and user:
        with suppress(Refusal):
            if options.spell:
                ability = prepared(ctx.book, user, ability, ability.level)
            return _among(ctx, [ability_aim(ctx, user, ability)])
    return everyone_for(ctx, interaction, bool(ability and ability.target in ("friend", "self")))


def _among(ctx: ActionContext, aims: list[Aim]) -> list[str]:
    """The candidates of any of these aims. An unseen source of a condition is not named."""
    found = {a.id: a for aim in aims for a in candidates(ctx, aim) if ctx.viewer.sees(a)}
    return with_groups(list(found.values())) if ctx.is_live else []


def controlled_names(ctx: ActionContext, _: Interaction) -> list[str]:
    """Those whom the caller may act for, starting with the likeliest."""
    own = ctx.actors_in_sight() if ctx.is_referee else characters(ctx) if ctx.is_live else []
    actors = {actor.id: actor for actor in (*likely_actors(ctx), *own) if in_play(ctx.book, actor)}
    return with_groups([*actors.values()]) if ctx.is_referee else [a.name for a in actors.values()]


def goals_of_move(ctx: ActionContext, interaction: Interaction) -> list[str]:
    mover = _about_to_act(ctx, interaction)
    others = (actor for actor in ctx.actors_in_sight() if actor.id != mover.id)
    return [actor.name for actor in likeliest_first(ctx.book, Aim(mover, "enemy"), others)]
