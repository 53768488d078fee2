"""Scores and spells as people type them."""

import pytest

from bot.engine.parsing.ability_scores import score_keys, split_off_scores
from bot.engine.refusal import Refusal
from tests.support.fight import Fight

PRINTED = [
    "STR 15 (+1) INT 9 (0) WIS 8 (−1) DEX 13 (+1) CON 12 (–) CHA 10",
    "Strength: 15\nIntelligence: 9\nWisdom: 8\nDexterity: 13\nConstitution: 12\nCharisma: 10",
    "15 STR, 9 INT, 8 WIS, 13 DEX, 12 CON, 10 CHA",
    "15 (+1) Str 9 Int 8 (-1) Wis 13 Dex 12 Con 10 Cha",
    "S 15 I 9 W 8 D 13 C 12 Ch 10",
    "S15 D13 Co12 I9 W8 C10",
    "15 9 8 13 12 10",
    "15/9/8/13/12/10",
    "15 (+1), 9, 8 (-1), 13 (+1), 12, 10",
    "STR 15 +1 | INT 9 +0 | WIS 8 -1 | DEX 13 +1 | CON 12 | CHA 10",
    "STR DEX CON INT WIS CHA\n15 (+1) 13 (+1) 12 (+0) 9 (+0) 8 (-1) 10 (+0)",
    "STR +1 (15) INT +0 (9) WIS -1 (8) DEX +1 (13) CON +0 (12) CHA +0 (10)",
    "str15 int9 wis8 dex13 con12 cha10",
]


def scores(typed, rules="ose"):
    fight = Fight(rules)
    fight.join("Ann", numbers=typed)
    return [fight["Ann"].sheet.scores.get(key) for key in score_keys(fight.book)]


@pytest.mark.parametrize("typed", PRINTED)
@pytest.mark.parametrize(
    ("before", "read"), [("", ""), ("fighter 3, ", "fighter 3"), ("elf ", "elf")]
)
def test_six_scores_as_sheets_print_them_after_any_class_and_level(typed, before, read):
    rest, numbers = split_off_scores(Fight().book, before + typed)
    assert (rest, scores(numbers)) == (read, [15, 9, 8, 13, 12, 10])


def test_bare_scores_are_in_the_books_order_and_other_numbers_may_follow():
    fight = Fight("5e")
    fight.join("Ann", numbers="15 9 8 13 12 10, Wis save +5, Perception +3")
    sheet = fight["Ann"].sheet
    assert (sheet.scores["dexterity"], sheet.bonuses) == (9, {"wisdom save": 5, "perception": 3})


@pytest.mark.parametrize("typed", ["fighter 15 9 8 13 12", "fighter 3, 15 9 8 13 12"])
def test_too_few_bare_scores_are_refused_with_their_order(typed):
    with pytest.raises(Refusal, match="STR, INT, WIS, DEX, CON and CHA, and that has 5"):
        scores(split_off_scores(Fight().book, typed)[1])


def test_one_unknown_spell_is_named_and_the_rest_are_kept():
    fight = Fight()
    said = fight.join("Ann", class_name="elf", hp=5, spells="sleep, Qwxz's Gambit, light")
    assert fight["Ann"].sheet.spells == ("Sleep", "Light")
    assert "Qwxz's Gambit" in said.referees_text
    fight.edit("Ann", spells="Qwxz")
    assert fight["Ann"].sheet.spells == ("Sleep", "Light")


def test_initials_are_scores_only_as_a_whole_set():
    book = Fight().book
    assert split_off_scores(book, "Cleric 1, S 12 I 9 W 16 D 8 C 13 Ch 14")[0] == "cleric 1"
    assert scores("D 12 W 13 P 14 B 15 S 16") == [None] * 6


@pytest.mark.parametrize(
    ("option", "typed", "words"),
    [
        ("resist", "no fire", "cannot hold “no fire”"),
        ("immune", "all except fire", "cannot hold “all except fire”"),
        ("attacks", "claw 1d4 x2", "2 × claw 1d4"),
        ("attacks", "claw/bite 1d3/1d6", "divide one roll by another"),
        ("numbers", "str +1", "takes its score"),
        ("numbers", "str 13, strength 15", "both 13 and 15"),
        ("damage", "+2", "the whole of it"),
        ("speed", "+10", "a round's move"),
    ],
)
def test_a_number_that_would_be_misread_is_refused(option, typed, words):
    with pytest.raises(Refusal, match=words):
        Fight().join("Ann", hp=9, **{option: typed})


def test_numbers_as_a_phone_ends_and_joins_them():
    fight = Fight()
    fight.join("Ann", hp="7/9.", ac="14.", resist="fire & cold.")
    sheet = fight["Ann"].sheet
    assert (sheet.ac, sheet.resist) == (14, ("fire", "cold"))


@pytest.mark.parametrize("typed", ["non magical fire", "non-magical fire"])
def test_nonmagical_may_be_typed_as_two_words(typed):
    fight = Fight()
    fight.join("Ann", hp=9, resist=typed)
    assert fight["Ann"].sheet.resist == ("nonmagical fire",)


@pytest.mark.parametrize(("typed", "blows"), [("two claws 1d3", 2), ("two handed maul 1d8", 1)])
def test_a_count_of_attacks_may_be_a_word(typed, blows):
    fight = Fight()
    fight.join("Ann", hp=9, attacks=typed, weapon="sword and shield.")
    assert len(fight["Ann"].sheet.routines[0]) == blows


def test_damage_is_not_lost_beside_attacks():
    fight = Fight()
    with pytest.raises(Refusal, match="either damage or attacks"):
        fight.join("Ann", hp=9, damage="1d8", attacks="bite 1d4")
    fight.join("Ann", hp=9, damage="1d8", attacks="none")
    assert fight["Ann"].sheet.routines[0][0].damage == "1d8"


def test_spells_may_be_joined_by_and_unless_that_is_in_a_name():
    fight = Fight()
    fight.join("Bo", hp=9, spells="sleep and web; purify food and water, and light")
    assert fight["Bo"].sheet.spells == ("Sleep", "Web", "Purify Food and Water", "Light")


def test_an_edit_of_a_monster_tells_a_slip_of_a_trait_and_a_new_level():
    fight = Fight()
    fight.add("Ogre", hp=9)
    assert "Did you mean undead?" in fight.edit("Ogre", traits="undaed").referees_text
    assert "counts as 6 hit dice" in fight.edit("Ogre", level=6).referees_text
