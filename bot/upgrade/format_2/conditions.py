"""Today's rules for the conditions that an actor bore in 0.2.0, and the numbers that follow."""

from itertools import chain

from msgspec.structs import replace

from bot.engine.mechanics.core.derivation import rederived
from bot.engine.model.abilities import Give, Remind, Steps
from bot.engine.model.state import ActiveCondition, Actor
from bot.upgrade.format_2.books import GAMES, Editions, editions_of_game
from bot.upgrade.format_2.merging import merged

# These changed the sheet by steps, so it counts them already.
_COUNTED = ("sapped", "aided")
# Aided had a level for each 5 hit points, and noted in a counter what it had added.
_AIDED, _AID, _HP_A_LEVEL = "aided", "aid", 5
# These spells only reminded, and now give a condition.
_REMINDERS = ("fly", "longstrider")
# One actor could have both, and only the better counted.
_LESSER_COVER, _BETTER_COVER = "partial cover", "heavy cover"


def with_todays_conditions(books: Editions, actor: Actor) -> Actor:
    pairs = [(each, renewed_condition(books, each)) for each in actor.conditions]
    better = (books.now.rule_of(new) for _, new in pairs if new.name == _BETTER_COVER)
    if any(_LESSER_COVER in rule.replaces for rule in better):
        pairs = [(old, new) for old, new in pairs if new.name != _LESSER_COVER]
    if any(old.level != new.level for old, new in pairs):
        actor = replace(actor, counters={k: n for k, n in actor.counters.items() if k != _AID})
    as_counted = tuple(
        new if old.name in _COUNTED else replace(old, custom=books.was.rule_of(old))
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
    if active.name == _AIDED and books.now.rule_of(today).strongest:
        counts_hp = books.was.rule_of(active).strongest
        return today if counts_hp else replace(today, level=today.level * _HP_A_LEVEL)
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
    if spell in _REMINDERS and spell in books.was.spells and active.custom:
        match books.was.spells[spell].steps, books.now.spells[spell].steps:
            case [Remind(text=text)], [Give(condition=name)] if active.custom.notes == (text,):
                return name
    return ""


def renewed_steps(books: Editions, spell: str, steps: Steps) -> Steps:
    """Those of a casting, so that its replay gives what the upgrade made of its condition."""
    was = books.was.spells.get(spell) if spell in (*_REMINDERS, _AID) else None
    return books.now.spells[spell].steps if was and was.steps == steps else steps
