"""Today's rules for the conditions that an actor bore in 0.2.0, and the numbers that follow."""

from functools import cache
from importlib.resources import files
from itertools import chain

from msgspec import Struct, toml
from msgspec.structs import replace

from bot.engine.mechanics.core.derivation import rederived
from bot.engine.model.abilities import Give, Remind, Steps
from bot.engine.model.state import ActiveCondition, Actor
from bot.upgrade.format_2.books import GAMES, Editions, editions_of_game
from bot.upgrade.format_2.merging import merged


class _Change(Struct, frozen=True, forbid_unknown_fields=True):
    """How 0.2.0 played a condition. `changed.toml` explains the keys."""

    counted: bool = False
    level_worth: int = 1
    counter: str = ""
    gives_way_to: str = ""


class _Changes(Struct, frozen=True):
    spells: frozenset[str]
    conditions: dict[str, _Change]


@cache
def _changes() -> _Changes:
    text = files("data").joinpath("migrations", "003", "changed.toml").read_bytes()
    return toml.decode(text, type=_Changes)


def _change_in(active: ActiveCondition) -> _Change:
    return _changes().conditions.get(active.name, _Change())


def with_todays_conditions(books: Editions, actor: Actor) -> Actor:
    pairs = [(each, renewed_condition(books, each)) for each in actor.conditions]
    replaced = {(n, new.name) for _, new in pairs for n in books.now.rule_of(new).replaces}
    pairs = [(o, new) for o, new in pairs if (o.name, _change_in(o).gives_way_to) not in replaced]
    if gone := {_change_in(old).counter for old, new in pairs if old.level != new.level}:
        actor = replace(actor, counters={k: n for k, n in actor.counters.items() if k not in gone})
    as_counted = tuple(
        new if _change_in(old).counted else replace(old, custom=books.was.rule_of(old))
        for old, new in pairs
    )
    now = replace(actor, conditions=tuple(new for _, new in pairs))
    return rederived(books.now, replace(actor, conditions=as_counted), now) if pairs else actor


def renewed_condition(books: Editions, active: ActiveCondition) -> ActiveCondition:
    """The condition with today's copy of any shipped rules, which may be another game's."""
    today = None
    if active.custom:
        editions = chain([books], map(editions_of_game, GAMES))
        today = next(filter(None, (_today(each, active) for each in editions)), None)
    today = today or active
    if books.now.rule_of(today).strongest and not books.was.rule_of(active).strongest:
        return replace(today, level=today.level * _change_in(active).level_worth)
    return today


def _today(books: Editions, active: ActiveCondition) -> ActiveCondition | None:
    """A step may have given it with a key of its own, such as its damage each round."""
    was, own = books.was.find_condition(active.name), books.was.rule_of(active)
    if was and (old := books.was.rule_of(was)).book == own.book != "":
        now = books.now.find_condition(active.name)
        return now and replace(active, custom=merged(own, old, books.now.rule_of(now)))
    now = books.now.find_condition(_given_in_place_of(books, active))
    return now and replace(active, name=now.name, custom=now.custom)


def _given_in_place_of(books: Editions, active: ActiveCondition) -> str:
    """The condition that a spell gives today, if this is the tag that kept its reminder's time."""
    spell = active.name.strip()
    if spell in _changes().spells and spell in books.was.spells and active.custom:
        match books.was.spells[spell].steps, books.now.spells[spell].steps:
            case [Remind(text=text)], [Give(condition=name)] if active.custom.notes == (text,):
                return name
    return ""


def renewed_steps(books: Editions, spell: str, steps: Steps) -> Steps:
    """Those of a casting, so that its replay gives what the upgrade made of its condition."""
    was = books.was.spells.get(spell) if spell in _changes().spells else None
    return books.now.spells[spell].steps if was and was.steps == steps else steps
