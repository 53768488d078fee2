"""Every attacker's condition against every target's, with each kind of attack, in each book.

The tables below are the books' rules written out again, independently of the rules files.
"""

from itertools import product

import pytest

from bot.engine.books.loader import shipped_book
from bot.engine.model.events import Attacked
from bot.engine.refusal import Refusal
from tests.engine.conftest import duel

KINDS = {"melee", "thrown", "bow", "ranged"}
MELEE, MISSILES = {"melee"}, KINDS - {"melee"}
HELPLESS = {"hit": MELEE, "maximum": MELEE}
SENSELESS = {"advantage": KINDS, "critical": KINDS}

# For each condition: what it does to its bearer's attacks, and to attacks on its bearer.
SHARED = {
    "grappled": ({"forbid": MISSILES}, {}),
    "helpless": ({"forbid": KINDS}, HELPLESS),
    "sleeping": ({"forbid": KINDS}, HELPLESS),
    "pinned": ({"forbid": KINDS}, HELPLESS),
    "dulled": ({}, {}),
    "confused": ({}, {}),
    "dazed": ({"disadvantage": KINDS}, {}),
    "enthralled": ({"disadvantage": KINDS}, {"advantage": KINDS}),
    "frightened": ({"disadvantage": KINDS}, {}),
    "incapacitated": ({"forbid": KINDS}, {}),
    "prone": ({"disadvantage": KINDS - {"ranged"}}, {"advantage": MELEE, "disadvantage": MISSILES}),
    "restrained": ({"disadvantage": KINDS}, {"advantage": KINDS}),
    "sickened": ({"disadvantage": KINDS}, {}),
    "poisoned": ({"disadvantage": KINDS}, {}),
    "stunned": ({"forbid": KINDS}, {"advantage": KINDS}),
    "dead": ({"forbid": KINDS}, {"forbid": KINDS}),
}
BOOKS = {
    "ose": SHARED
    | {"blind": ({"forbid": KINDS}, {"hit": MELEE})}
    | dict.fromkeys(("paralysed", "unconscious", "dying"), ({"forbid": KINDS}, HELPLESS)),
    "striker": SHARED
    | {"blinded": ({"disadvantage": KINDS}, {"advantage": KINDS})}
    | {"paralysed": ({"forbid": KINDS}, SENSELESS)}
    # They fall Prone, so a missile has disadvantage as well.
    | dict.fromkeys(
        ("unconscious", "dying"), ({"forbid": KINDS}, SENSELESS | {"disadvantage": MISSILES})
    ),
}


class HighThenLow:
    """The first d20 hits and the second misses; damage is 2, and the roll to act passes."""

    def __init__(self):
        self.d20s = [15, 3]

    def roll(self, sides):
        return self.d20s.pop(0) if sides == 20 else {2: 2, 6: 2, 12: 12}[sides]


def expected(book, own, against, kind):
    """The damage dealt, and who is named for what; None if the attack is refused."""
    rules = {"Ann": BOOKS[book][own][0], "Gob": BOOKS[book][against][1]}
    named = {(who, does) for who in rules for does, kinds in rules[who].items() if kind in kinds}
    effects = {does for _, does in named}
    if "forbid" in effects:
        return None
    # Grappled, and with no weapon of her own, she is down to her fists.
    most = 2 if own == "grappled" else 6
    named |= {("Ann", "forbid")} if own == "grappled" else set()
    if "hit" in effects:
        return most if "maximum" in effects else 2, {
            n for n in named if n[1] in ("hit", "maximum", "forbid")
        }
    if "disadvantage" in effects and "advantage" not in effects:
        return 0, named - {("Gob", "critical")}
    return most if "critical" in effects else 2, named


def outcome(fight, kind):
    before = fight.snapshot()
    try:
        said = fight.attack("Ann", "Gob", kind=kind, dice=HighThenLow())
    except Refusal:
        assert fight.snapshot() == before
        return None, ""
    (event,) = (each for each in said.record.events() if isinstance(each, Attacked))
    dealt = 20 - fight["Gob"].hp
    fight.undo()
    assert fight.snapshot() == before
    return (dealt, {(reason.who.name, reason.does) for reason in event.reasons}), said.text


def table_with(book, *gifts):
    fight = duel(book)
    for target, condition in gifts:
        fight.give(target, condition)
    return fight


@pytest.mark.parametrize("book", BOOKS)
def test_the_tables_here_cover_every_condition(book):
    assert BOOKS[book].keys() == shipped_book(book).conditions.keys()


@pytest.mark.parametrize("book", BOOKS)
def test_each_pair_gives_the_books_result_and_names_only_what_mattered(book):
    for own, against in product(BOOKS[book], repeat=2):
        fight = table_with(book, ("Ann", own), ("Gob", against))
        mirror = table_with(book, ("Gob", against), ("Ann", own))
        for kind in sorted(KINDS):
            result = outcome(fight, kind)
            assert result[0] == expected(book, own, against, kind), (own, against, kind)
            assert result == outcome(mirror, kind)


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("bearer", ["Ann", "Gob"])
def test_the_order_of_two_conditions_on_one_actor_never_matters(book, bearer):
    for first, second in product(BOOKS[book], repeat=2):
        if first < second:
            one = table_with(book, (bearer, first), (bearer, second))
            other = table_with(book, (bearer, second), (bearer, first))
            for kind in ("melee", "bow"):
                assert outcome(one, kind) == outcome(other, kind), (first, second, kind)
