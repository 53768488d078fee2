import random
import re
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from icepool import d

from bot.engine.dice import parse, parse_damage
from bot.engine.refusal import Refusal
from tests.support.fight import Seeded

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
modes = st.sampled_from(["normal", "maximum", "doubled"])


class OutOfFaces(Exception):
    pass


class Branch:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides):
        if face := next(self.faces, 0):
            return face
        raise OutOfFaces(sides)


def odds(text, mode="normal", most_dice=6):
    """Exact chances, from every way that up to `most_dice` dice can fall."""
    chances = Counter()
    branches = [((), Fraction(1))]
    while branches:
        faces, chance = branches.pop()
        try:
            chances[parse(text).roll(Branch(faces), mode).total] += chance
        except OutOfFaces as wanted:
            (sides,) = wanted.args
            if len(faces) < most_dice:
                branches += [((*faces, face + 1), chance / sides) for face in range(sides)]
    return dict(chances)


def odds_of(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("2d6+1", 2 @ d(6) + 1),
        ("d%", d(100)),
        ("1d4x10-1d6", d(4) * 10 - d(6)),
        ("(1d6-4)/1d3", (d(6) - 4) // d(3)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("4d6pl1", d(6).highest(4, 3)),
        ("4d4dh1", d(4).lowest(4, 3)),
        ("3d6kl2", d(6).lowest(3, 2)),
        ("3d6k>4", 3 @ d(6).map(lambda face: face if face > 4 else 0)),
        ("3d6p2", 3 @ d(6).map({2: 0})),
        ("2d6ro<3", 2 @ d(6).reroll([1, 2], depth=1)),
        ("3d4ro1kh2", d(4).reroll([1], depth=1).highest(3, 2)),
        ("2d6mi2ma5", 2 @ d(6).clip(2, 5)),
        ("1d20+2 adv", d(20).highest(2) + 2),
        ("1d20 dis", d(20).lowest(2)),
    ],
)
def test_the_odds_are_exactly_icepools(text, die):
    assert odds(text) == odds_of(die)


def test_a_critical_has_the_odds_of_twice_the_dice():
    assert odds("2d4+1", "doubled") == odds_of(4 @ d(4) + 1)


def test_explosions_have_icepools_odds():
    # A total below 20 takes at most four explosions, so six dice reach all of them.
    ours, theirs = odds("2d4!"), odds_of(2 @ d(4).explode(depth=6))

    assert all(ours.get(total) == theirs.get(total) for total in range(20))


def test_rerolls_have_icepools_odds():
    ours = odds("2d6rr<3")
    finished = sum(ours.values())

    assert {total: chance / finished for total, chance in ours.items()} == odds_of(
        2 @ d(6).reroll([1, 2], depth="inf")
    )


pools = st.builds(
    "{}d{}{}".format,
    st.sampled_from(["", "1", "3", "40"]),
    st.sampled_from(["4", "6", "20", "%"]),
    st.sampled_from(["", "", "kh2", "dl", "p>3", "rr1", "ro<3", "!", "e1kl3", "mi2", "ma3"]),
)
tags = st.sampled_from(["", "", "[fire]", "[Cold Iron]"])
formulas = st.recursive(
    st.builds("{}{}".format, pools | st.integers(0, 30), tags),
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from(["+", " - ", "×", "+-"]), inner)
        | st.builds("({}){}/2".format, inner, tags)
    ),
    max_leaves=6,
)
pieces = st.sampled_from(
    [
        *"0126d%+-*/x()[]<>!kphle ",
        *("1d6", "d20", "999", "rr", "ro", "mi", "ma", " adv", "[fire]", "İ", "²", "\n", "@", "_"),
    ]
)


parsers = st.sampled_from([parse, parse_damage])


def check_the_promises(read, formula, mode):
    rolled = formula.roll(Seeded(0), mode)
    again = read(formula.text)

    assert (again.text, again.label) == (formula.text, "")
    assert again.roll(Seeded(0), mode) == rolled
    assert sum(amount for _, amount in rolled.by_type) == rolled.total
    assert len("".join(rolled.working)) <= 600
    assert len(rolled.working) % 2 == 1
    assert all(face.isdigit() for face in rolled.working[1::2])
    assert not re.search(r"[@#*_`|:\\\n~]|\]\(", "".join(rolled.working))


@seeded
@given(parsers, formulas, modes)
def test_a_legal_formula_rolls_and_survives_being_written_out(read, text, mode):
    assume(read is parse or "×" not in text or not ("fire" in text and "Cold" in text))
    check_the_promises(read, read(text), mode)


@seeded
@given(
    parsers, st.text() | st.lists(pieces, max_size=12).map("".join), st.just("") | formulas, modes
)
def test_any_text_gives_a_result_or_a_refusal(read, text, opening, mode):
    try:
        formula = read(opening + text)
        formula.roll(Seeded(0), mode)
    except Refusal:
        return
    check_the_promises(read, formula, mode)


WORDS = ["fire", "Stealth", "sword,", "the", "and", "extra", "(axe)", "[cold]", "damage", "dex"]
NUMBERS = ["17", "t17", "r17", "k17", "x17", "17x", "(17)", "3d17", "d17", "+17", "-17", ".17"]
OPERATORS = ["+", "-", "*", "×", "/", "x", "plus", "%", "^", ";", ">=", "<", "=", "!"]
# Each rule, and what the canonical text must hold if it was accepted.
RULES = {
    "adv": "kh1",
    "with advantage": "kh1",
    "(disadvantage)": "kl1",
    "drop lowest": "pl",
    "keep the highest": "kh",
    "dl": "pl",
    "reroll ones": "rr1",
    "exploding": "e",
    "halved": "/2",
}


@pytest.mark.parametrize("read", [parse, parse_damage])
@pytest.mark.parametrize("dice", ["1d20", "4d6+2", "8", "(2d6)", "4d6kh3", "1d6[fire]"])
def test_no_number_operator_or_rule_after_the_dice_is_dropped(read, dice):
    generator = random.Random(0)
    accepted = 0
    for _ in range(600):
        kinds = generator.choices([WORDS, WORDS, NUMBERS, OPERATORS, list(RULES)], k=3)
        tail = [generator.choice(kind) for kind in kinds[: generator.randint(1, 3)]]
        try:
            formula = read(" ".join([dice, *tail]))
        except Refusal:
            continue
        accepted += 1
        rolled = re.sub(r"\[.*?\]", "", formula.text)

        assert rolled.count("17") == sum(piece in NUMBERS for piece in tail), tail
        assert all(RULES[piece] in rolled for piece in tail if piece in RULES), tail
        words = re.findall(r"[^\s\[\]]+", formula.label) + re.findall(r"\[(.*?)\]", formula.text)
        assert not set(" ".join(words).split()) & set(OPERATORS), tail
    assert accepted > 40
