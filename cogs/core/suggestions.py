"""What each option of a command suggests."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from discord.app_commands import Choice

from bot.client import Interaction
from bot.engine.actions.actors.add import SUGGESTION_SEPARATOR, monster_numbers
from bot.engine.actions.combat.armoury import weapons_to_suggest
from bot.engine.actions.conditions.change import may_end
from bot.engine.actions.core import lookup
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.rights import characters, may_take_seat
from bot.engine.actions.rolls.check import mishaps
from bot.engine.actions.rolls.procedures import procedures
from bot.engine.books.loader import shipped_books
from bot.engine.mechanics.actors.known_abilities import usable_abilities
from bot.engine.mechanics.actors.known_spells import (
    class_spells,
    spell_list,
)
from bot.engine.mechanics.characters.overrides import override_labels
from bot.engine.mechanics.core.counters import counter_names
from bot.engine.mechanics.core.sides import is_of_party
from bot.engine.mechanics.places.formation import marching_order
from bot.engine.model.state import FOES, PARTY, Actor
from bot.engine.parsing.gear.wording import label_of
from bot.engine.parsing.skills import RolledAs, skills_for
from bot.engine.refusal import Refusal
from bot.engine.text import fold
from bot.timeslice import in_slices
from cogs.core.autocomplete import MOST_CHOICES, Source, Suggest, best_fits, matcher, suggesting
from cogs.core.base import guild_of, owner_of
from cogs.core.suggested_actors import (
    actors_named,
    controlled_names,
    everyone_for,
    goals_of_move,
    known_actors,
    targets_of_ability,
    targets_of_attack,
    with_groups,
)


def _find_party(ctx: ActionContext) -> None:
    with suppress(Refusal):
        lookup.need_player(ctx)


def _with_party(source: Source) -> Source:
    """For an option of a command that works between encounters too."""

    def names(ctx: ActionContext, interaction: Interaction) -> Iterable[str]:
        _find_party(ctx)
        return source(ctx, interaction)

    return names


def among(*names: str) -> Suggest:
    return suggesting(lambda ctx, _: names, lists=True)


def _places(ctx: ActionContext, _: Interaction) -> list[str]:
    return ["30", "60", "120", "-30", "none", *(actor.name for actor in ctx.actors_in_sight())]


async def orders(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """The order as it stands, or what was typed with one more of the party."""
    ctx = await interaction.client.dispatcher.preview(interaction)
    party = [actor for actor in await in_slices(lookup.party, ctx) if ctx.viewer.sees(actor)]
    ranks = marching_order(ctx.book, party) if party else []
    if not typed.strip():
        whole = " / ".join(", ".join(actor.name for actor in rank) for rank in ranks)
        return best_fits([whole, *(actor.name for actor in party), "none"], "")
    cut = max(typed.rfind(","), typed.rfind("/")) + 1
    named = set(map(fold, typed[:cut].replace("/", ",").split(",")))
    left = (actor.name for rank in ranks for actor in rank if fold(actor.name) not in named)
    return best_fits(left, typed[cut:], f"{typed[:cut]} " if cut else "")


def _conditions(ctx: ActionContext, _: Interaction) -> list[str]:
    rules = [*ctx.book.listed_conditions, *(r for r in ctx.book.common_conditions if r.secret)]
    labels = [r.label for r in rules if ctx.is_referee or not (r.referee_only or r.secret)]
    return [ctx.book.fire.label, *labels] if ctx.book.rules.fire else labels


def _borne(ctx: ActionContext, interaction: Interaction) -> list[str]:
    actors = actors_named(ctx, interaction.namespace.target) or ctx.actors_in_sight()
    rules = (ctx.book.rule_of(active) for actor in actors for active in actor.conditions)
    labels = [rule.label for rule in rules if ctx.is_referee or not rule.secret]
    return labels + [ctx.book.fire.label for actor in actors if actor.fire]


def _endable(ctx: ActionContext, interaction: Interaction) -> list[str]:
    actors = actors_named(ctx, interaction.namespace.target) or ctx.actors_in_sight()
    given = (active for actor in actors for active in actor.conditions if may_end(ctx, active))
    labels = {ctx.book.rule_of(active).label for active in given}
    if any(actor.fire and (ctx.is_referee or actor in characters(ctx)) for actor in actors):
        labels.add(ctx.book.fire.label)
    return [label for label in _borne(ctx, interaction) if label in labels]


def _skills(ctx: ActionContext, interaction: Interaction, rolled_as: RolledAs) -> list[str]:
    keys = [*skills_for(ctx.book, rolled_as)]
    if ctx.book.system.open_skills:
        keys += (key for actor in known_actors(ctx, interaction) for key in actor.sheet.bonuses)
    return [ctx.book.skill(key).label for key in keys]


def _checks(ctx: ActionContext, interaction: Interaction) -> list[str]:
    risks = [
        f"{ctx.book.system.mishap_name} {name}"
        for a in known_actors(ctx, interaction)
        for name in mishaps(ctx.book, a)
    ]
    tables = [each.name for each in procedures(ctx.book).values()]
    return [*tables, *_skills(ctx, interaction, "check"), *risks, "1-in-6", "2-in-6", "3-in-6"]


def _weapons(ctx: ActionContext, interaction: Interaction) -> list[str]:
    return weapons_to_suggest(ctx.book, known_actors(ctx, interaction))


def _details(ctx: ActionContext, interaction: Interaction) -> Iterable[str]:
    key = ctx.book.spellings.get(fold(str(interaction.namespace.condition or "")))
    rule = ctx.book.conditions.get(key or "")
    return (*rule.details, *(ctx.book.system.senses.values() if rule.sense else ())) if rule else ()


def _durations(ctx: ActionContext, _: Interaction) -> list[str]:
    long = "1 turn" if "turn" in ctx.book.system.seconds else "1 scene"
    return ["1 round", "2 rounds", "3 rounds", "1d4 rounds", "1 minute", long, "1 hour"]


def _spells(ctx: ActionContext, interaction: Interaction) -> list[str]:
    """Those that the caster knows, then those that its class allows, from the lowest level up."""
    caster = next(iter(known_actors(ctx, interaction)), Actor(""))
    if spell_list(ctx.book, caster) is None:
        others = sorted(ctx.book.spells.values(), key=lambda spell: spell.level)
    else:
        others = class_spells(ctx.book, caster)
    return [*caster.sheet.spells, *(spell.name for spell in others)]


def _counters(ctx: ActionContext, interaction: Interaction) -> list[str]:
    return [name for a in known_actors(ctx, interaction) for name in counter_names(ctx.book, a)]


def _sheets(ctx: ActionContext, _: Interaction) -> list[str]:
    """The party's, with the caller's own first."""
    seen = (a for a in lookup.nameable(ctx) if is_of_party(a) and ctx.viewer.knows(a))
    return [actor.name for actor in sorted(seen, key=lambda each: each.seat != ctx.caller.seat)]


def _overrides(ctx: ActionContext, interaction: Interaction) -> list[str]:
    wanted, everyone = fold(str(interaction.namespace.target or "")), lookup.nameable(ctx)
    named = [actor for actor in everyone if fold(actor.name) == wanted]
    named = named or [actor for actor in everyone if actor.seat == ctx.caller.seat][:1]
    known = (actor for actor in named if ctx.viewer.knows(actor))
    return [*(n for actor in known for n in override_labels(ctx.book, actor).values()), "all"]


async def own_abilities(interaction: Interaction, typed: str) -> list[Choice[str]]:
    store = interaction.client.servers.abilities
    return best_fits(await store.names(*owner_of(interaction)), typed)


async def abilities(interaction: Interaction, typed: str) -> list[Choice[str]]:
    ctx = await interaction.client.dispatcher.preview(interaction)
    await in_slices(_find_party, ctx)
    usable = (
        a for actor in known_actors(ctx, interaction) for a in usable_abilities(ctx.book, actor)
    )
    own = await own_abilities(interaction, typed)
    names = [*(each.value for each in own), *(ability.name for ability in usable)]
    things = (label_of(stack) for actor in known_actors(ctx, interaction) for stack in actor.gear)
    taken = set(map(fold, names))
    return best_fits([*names, *(each for each in things if fold(each) not in taken)], typed)


async def monsters(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """The caller's saved ones, then the bestiary's. Only a referee is shown their numbers."""
    ctx = await interaction.client.dispatcher.preview(interaction)
    book, seated = ctx.book, ctx.is_referee and ctx.encounter.open
    may_know = seated or may_take_seat(ctx)
    # Whoever could take a seat may be a player, and a server's own monsters are in no rulebook.
    secret = {} if seated else book.rules.monsters
    known = [each for key, each in book.monsters.items() if may_know or key not in secret]
    choices = {fold(each.value): each for each in await saved(interaction, typed)}
    fits = matcher(typed)
    fitting = (each for each in known if any(map(fits, (each.name, *each.aliases))))
    for monster in sorted(fitting, key=lambda each: not fold(each.name).startswith(fold(typed))):
        shown = may_know and monster not in secret.values()
        numbers = SUGGESTION_SEPARATOR + monster_numbers(book, monster) if shown else ""
        label = monster.name + numbers
        choices.setdefault(fold(monster.name), Choice(name=label[:100], value=monster.name))
        if len(choices) >= MOST_CHOICES:
            break
    return list(choices.values())[:MOST_CHOICES]


async def books(interaction: Interaction, typed: str) -> list[Choice[str]]:
    uploaded = await interaction.client.servers.books.names(guild_of(interaction))
    return best_fits((*shipped_books(), *uploaded), typed)


async def _own_names(interaction: Interaction) -> list[str]:
    entries = await interaction.client.servers.characters.of_user(*owner_of(interaction))
    return [entry.name for entry in entries]


async def _saved_monsters(interaction: Interaction) -> list[str]:
    return await interaction.client.servers.monsters.names(*owner_of(interaction))


async def saved(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return best_fits([*await _own_names(interaction), *await _saved_monsters(interaction)], typed)


async def savable(interaction: Interaction, typed: str) -> list[Choice[str]]:
    ctx = await interaction.client.dispatcher.preview(interaction)
    own = (each.value for each in await saved(interaction, typed))
    return best_fits(
        [*own, *(actor.name for actor in ctx.actors_in_sight() if ctx.is_referee)], typed
    )


async def joinable(interaction: Interaction, typed: str) -> list[Choice[str]]:
    ctx = await interaction.client.dispatcher.preview(interaction)
    names = await _own_names(interaction)
    return best_fits(
        [*(a.name for a in ctx.actors_in_sight() if a.character and not a.seat), *names], typed
    )


targets = suggesting(_with_party(lambda ctx, _: with_groups(ctx.actors_in_sight())), lists=True)
enemies = suggesting(_with_party(partial(everyone_for, helpful=False)), lists=True)
friends = suggesting(_with_party(partial(everyone_for, helpful=True)), lists=True)
attack_targets = suggesting(targets_of_attack, lists=True)
ability_targets = suggesting(_with_party(targets_of_ability), lists=True)
controlled = suggesting(_with_party(controlled_names), lists=True)
actors = suggesting(lambda ctx, _: (actor.name for actor in ctx.actors_in_sight()))
burning = suggesting(lambda ctx, _: (a.name for a in ctx.actors_in_sight() if a.fire), lists=True)
sides = suggesting(lambda ctx, _: (PARTY, FOES, *(actor.side for actor in ctx.actors_in_sight())))
places = suggesting(_places)
goals = suggesting(goals_of_move)
widths = suggesting(lambda ctx, _: ("1", "2", "3", "4", "open", "none"))
conditions = suggesting(_conditions)
borne = suggesting(_with_party(_borne))
endable = suggesting(_with_party(_endable))
cards = suggesting(lambda ctx, asked: (*_borne(ctx, asked), *_conditions(ctx, asked)))
saves = suggesting(lambda ctx, asked: _skills(ctx, asked, "save"))
checks = suggesting(_checks)
weapons = suggesting(_weapons, lists=True)
details = suggesting(_details)
durations = suggesting(_durations)
senses = suggesting(lambda ctx, _: ctx.book.system.senses.values())
dice = suggesting(
    lambda ctx, _: (f"d{die}" for die in (ctx.book.fire.ladder if ctx.book.rules.fire else ()))
)
moments = suggesting(
    lambda ctx, _: (
        f"{moment} of {a.name}" for a in ctx.actors_in_sight() for moment in ("start", "end")
    )
)
acts = suggesting(lambda ctx, _: (n for n, act in ctx.book.rules.acts.items() if act.suggested))
damage_types = suggesting(lambda ctx, _: ctx.book.system.damage_types, lists=True)
categories = suggesting(lambda ctx, _: (key for key, s in ctx.book.skills.items() if s.category))
classes = suggesting(lambda ctx, _: (kind.name for kind in ctx.book.classes.values()))
spell_lists = suggesting(lambda ctx, _: (s.name for s in ctx.book.spells.values()), lists=True)
spells = suggesting(_with_party(_spells))
sheets = suggesting(_sheets)
overrides = suggesting(_overrides, lists=True)
counters = suggesting(_with_party(_counters))
