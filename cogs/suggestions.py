"""Autocomplete. Each label is also its value, because a pasted command can submit either."""

from collections.abc import Callable, Coroutine, Iterable
from itertools import islice
from typing import Any

from discord.app_commands import Choice

from bot.client import Interaction
from bot.engine.books.shelf import BOOKS
from bot.engine.parsing.names import likely_actors
from bot.engine.parsing.skills import RolledAs, skills_for
from bot.engine.parsing.typed import fold
from bot.engine.parsing.weapons import own_weapons
from bot.engine.play import Play
from bot.engine.rules.acts import ACTS
from bot.engine.rules.checks import mishaps
from bot.engine.rules.effects import rule_of
from bot.engine.stored.state import FOES, PARTY, Actor
from cogs.base import guild_of

Suggest = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Source = Callable[[Play, Interaction], Iterable[str]]


def _choices(names: Iterable[str], typed: str, before: str = "") -> list[Choice[str]]:
    wanted = fold(typed)
    fitting = (before + name for name in dict.fromkeys(names) if name and wanted in fold(name))
    ranked = sorted(fitting, key=lambda name: not fold(name[len(before) :]).startswith(wanted))
    return [Choice(name=n, value=n) for n in islice((n for n in ranked if len(n) <= 100), 25)]


def suggesting(source: Source, lists: bool = False) -> Suggest:
    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        play = await interaction.client.dispatcher.preview(interaction)
        earlier, comma, last = typed.rpartition(",") if lists else ("", "", typed)
        return _choices(source(play, interaction), last, f"{earlier}, " if comma else "")

    return suggest


def among(*names: str) -> Suggest:
    return suggesting(lambda play, _: names, lists=True)


def _seen(play: Play) -> list[Actor]:
    return play.viewer.actors(play.table) if play.table.open else []


def _named(play: Play, typed: object) -> list[Actor]:
    return [actor for actor in _seen(play) if fold(actor.name) == fold(str(typed or ""))]


def _known(play: Play, interaction: Interaction) -> list[Actor]:
    """The actor that is being asked about, if the caller may know its numbers."""
    actors = _named(play, interaction.namespace.actor) or likely_actors(play)[:10]
    return [actor for actor in actors if play.viewer.knows(actor)]


def _targets(play: Play, _: Interaction) -> list[str]:
    seen = _seen(play)
    groups = [*(actor.side for actor in seen), "all"] if len(seen) > 1 else []
    return [*(actor.name for actor in seen), *groups]


def _conditions(play: Play, _: Interaction) -> list[str]:
    return [play.book.fire.label, *(rule.label for rule in play.book.own_first())]


def _borne(play: Play, interaction: Interaction) -> list[str]:
    actors = _named(play, interaction.namespace.target) or _seen(play)
    labels = [rule_of(play.book, entry).label for actor in actors for entry in actor.conditions]
    return labels + [play.book.fire.label] * any(actor.fire for actor in actors)


def _skills(play: Play, interaction: Interaction, rolled_as: RolledAs) -> list[str]:
    own = [key for actor in _known(play, interaction) for key in actor.sheet.bonuses]
    keys = skills_for(play.book, rolled_as) + own * play.book.system.open_skills
    return [play.book.skill_label(key) for key in keys]


def _checks(play: Play, interaction: Interaction) -> list[str]:
    risks = [f"mishap {name}" for a in _known(play, interaction) for name in mishaps(play.book, a)]
    return [*_skills(play, interaction, "check"), "morale", *risks, "1-in-6", "2-in-6", "3-in-6"]


def _weapons(play: Play, interaction: Interaction) -> list[str]:
    sheets = [actor.sheet for actor in _known(play, interaction)]
    routines = [
        f"routine {number}: {', '.join(weapon.name for weapon in routine)}"[:100]
        for sheet in sheets[:1]
        for number, routine in enumerate(sheet.routines, 1)
        if len(routine) > 1
    ]
    own = [weapon.name for sheet in sheets for weapon in own_weapons(sheet)]
    return [*routines, *own, *(weapon.name for weapon in play.book.weapons.values())]


def _details(play: Play, interaction: Interaction) -> Iterable[str]:
    key = play.book.spellings.get(fold(str(interaction.namespace.condition or "")))
    rule = play.book.conditions.get(key or "")
    return (*rule.details, *(play.book.roles.senses.values() if rule.sense else ())) if rule else ()


def _durations(play: Play, _: Interaction) -> list[str]:
    long = "1 turn" if "turn" in play.book.system.seconds else "1 scene"
    return ["1 round", "2 rounds", "3 rounds", "1d4 rounds", "1 minute", long, "1 hour"]


async def books(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return _choices(
        (*BOOKS, *await interaction.client.servers.books.names(guild_of(interaction))), typed
    )


async def saved(interaction: Interaction, typed: str) -> list[Choice[str]]:
    names = await interaction.client.servers.characters.names(
        guild_of(interaction), interaction.user.id
    )
    return _choices(names, typed)


async def joinable(interaction: Interaction, typed: str) -> list[Choice[str]]:
    play = await interaction.client.dispatcher.preview(interaction)
    names = await interaction.client.servers.characters.names(
        guild_of(interaction), interaction.user.id
    )
    return _choices([*(a.name for a in _seen(play) if a.character and not a.seat), *names], typed)


targets = suggesting(_targets, lists=True)
actors = suggesting(lambda play, _: (actor.name for actor in _seen(play)))
burning = suggesting(lambda play, _: (a.name for a in _seen(play) if a.fire), lists=True)
sides = suggesting(lambda play, _: (PARTY, FOES, *(actor.side for actor in _seen(play))))
conditions = suggesting(_conditions)
borne = suggesting(_borne)
cards = suggesting(lambda play, asked: (*_borne(play, asked), *_conditions(play, asked)))
saves = suggesting(lambda play, asked: _skills(play, asked, "save"))
checks = suggesting(_checks)
weapons = suggesting(_weapons, lists=True)
details = suggesting(_details)
durations = suggesting(_durations)
senses = suggesting(lambda play, _: play.book.roles.senses.values())
dice = suggesting(lambda play, _: (f"d{die}" for die in play.book.fire.ladder))
moments = suggesting(
    lambda play, _: (f"{moment} of {a.name}" for a in _seen(play) for moment in ("start", "end"))
)
acts = among(*ACTS)
damage_types = among("fire", "cold", "lightning", "acid", "poison", "holy", "silver")
