"""Whether one of format 2's copies of a character can be dropped in favour of another.

A migration cannot be run again, so any doubt keeps the copy.
"""

from collections.abc import Iterable

from bot.engine.mechanics.core.class_sheets import class_sheet
from bot.engine.model.book import Book
from bot.engine.model.state import Actor, CounterLimit, Sheet

# Each thing that a character has, and how much of it. More is better.
Assets = dict[tuple[object, ...], int]


def holds_more(book: Book, copy: Actor, other: Actor) -> bool:
    """Whether a benched copy has anything that the other lacks, or has more of it."""
    own, its = _assets(copy), _assets(other)
    if copy.sheet.class_name == other.sheet.class_name and copy.sheet.level <= other.sheet.level:
        # What the class gave at that level, it has given the other too, or has since improved.
        given = _on_sheet(class_sheet(book, copy.sheet.class_name, copy.sheet.level))
        later = _on_sheet(class_sheet(book, other.sheet.class_name, other.sheet.level))
        own = {
            thing: amount
            for thing, amount in own.items()
            if given.get(thing) != amount or later.get(thing) == amount
        }
    return any(thing not in its or amount > its[thing] for thing, amount in own.items())


def _assets(actor: Actor) -> Assets:
    """Wounds, spent slots and conditions that run out are left out, since time mends those."""
    sheet = actor.sheet
    assets = _on_sheet(sheet)
    if actor.max_hp is not None:
        assets["hit points",] = actor.max_hp
    for name, count in actor.counters.items():
        if sheet.counters.get(name, CounterLimit()).reset == "never":
            assets["count", name] = count
    # To be free of a death or a curse is as much to lose as a blessing, so these must be the same.
    lasting = (c for c in actor.conditions if not (c.ends or c.until or c.save or c.sustainer))
    assets["state", actor.hp == 0, frozenset((each.name, each.level) for each in lasting)] = 1
    return assets


def _on_sheet(sheet: Sheet) -> Assets:
    amounts = {
        "level": sheet.level,
        "attack": sheet.bonus,
        "initiative": sheet.initiative,
        "ac": sheet.ac,
        "morale": sheet.morale,
    }
    lists: dict[str, Iterable[object]] = {
        "class": [sheet.class_name] if sheet.class_name else [],
        # A score may be better high or low, so only an equal one is as good.
        "score": sheet.scores.items(),
        "weapon": sheet.all_weapons(),
        "ability": sheet.abilities,
        "spell": sheet.spells,
        "trait": sheet.traits,
        "resist": sheet.resist,
        "immune": sheet.immune,
        "weak": sheet.weak,
        "harmed only by": sheet.harmed_only_by,
    }
    assets: Assets = {(kind,): n for kind, n in amounts.items() if n is not None}
    assets |= {(kind, repr(each)): 1 for kind, things in lists.items() for each in things}
    assets |= {("bonus", name): n for name, n in sheet.bonuses.items()}
    return assets | {("limit", name): each.most or 0 for name, each in sheet.counters.items()}
