"""Invented blocks in the layouts that blogs and home-made adventures give them."""

import pytest

from bot.engine.parsing.statblock.natures import hinted_natures
from bot.engine.parsing.statblock.reading import read_blocks
from tests.engine.pasted.rig import blows

LIST = "Armor Class: 7\nHit Dice: 2\nAttacks: 1 peck\nDamage: 1d4\nMorale: 8"


@pytest.mark.parametrize(
    "title",
    [
        "New Monster for any old game at all - Tin Goose",
        "New Monster: Tin Goose",
        "Tin Goose - A New Monster For Your Moat",
        "Tin Goose for Old School Essentials",
        '"T" is for "Tin Goose"',
    ],
)
def test_the_name_is_picked_out_of_the_title_of_a_post(title):
    (block,) = read_blocks(f"{title}\n\n{LIST}")
    assert block.name == "Tin Goose"
    assert "Took “Tin Goose” for its name." in block.left_out
    (rest,) = block.leftovers
    assert rest.text[0] + rest.text[-1] == "()"


def test_a_challenge_between_the_name_and_the_size_is_no_part_of_the_name():
    (block,) = read_blocks(
        "Tin Goose CR 1/4 Small construct, unaligned\n\n"
        "Armor Class 14 Hit Points 7 (2d6) Speed 20 ft.\n\nChallenge 1/4 (50 XP)"
    )
    assert (block.name, block.kind, block.ac, block.xp) == ("Tin Goose", "construct", 14, 50)


@pytest.mark.parametrize("gap", ["", " ", "\n"])
def test_values_may_be_in_square_brackets(gap):
    fields = ["HD: [4+3]", "AC: [5]", "#Att: [2]", "Dmg: [1-4/1-4]", "Lvl: [N/A]"]
    (block,) = read_blocks(f"Tin Goose\n{gap.join(fields)}")
    assert (block.hit_dice, block.level, block.ac) == ("4d8+3", 4, 14)
    assert blows(block) == [[(2, "attack", "1d4")]]


@pytest.mark.parametrize(
    ("printed", "read"),
    [
        ("hp 9, at2, D1-4/1-4, save F2, C.", [[(2, "attack", "1d4")]]),
        ("#AT 1, THAC0 18, D 2-8", [[(1, "attack", "2d4")]]),
        ("#AT: 1, Weapon: Bent Ladle (1d6).", [[(1, "Bent Ladle", "1d6")]]),
        ("Attacks 3 (2 wings, peck), 1-2/1-2/1-6", [[(2, "wings", "1d2"), (1, "peck", "1d6")]]),
        (
            "Attacks: 2 (wings) or 1 (peck), Damage: 1d2/1d2 or 1d6",
            [[(2, "wings", "1d2")], [(1, "peck", "1d6")]],
        ),
        ("Att 2xWing (1d2)", [[(2, "Wing", "1d2")]]),
        ("Attacks: 1 peck, Damage: 1 piercing", [[(1, "peck", "1")]]),
        ("Atk 2 x wings melee +3 (1d5)", [[(2, "wings", "1d5")]]),
    ],
)
def test_attacks_in_an_authors_own_shorthand_are_read(printed, read):
    (block,) = read_blocks(f"Tin Goose: AC 7, HD 2, {printed}")
    assert blows(block) == read


def test_an_alignment_may_follow_the_save_with_no_label():
    (block,) = read_blocks("Tin Goose AC7, HD2, hp 9, at1, D1-4, save F3, C.")
    assert (block.hp, block.save_as) == (9, ("fighter", 3))


def test_a_label_may_run_together_or_have_a_word_more():
    (block,) = read_blocks("Tin Goose\nArmorClass: 4 [15]\nHit Dice: 2\nExperience Points: 35")
    assert (block.ac, block.xp) == (15, 35)


def test_scores_may_have_their_full_names_and_a_line_each():
    names = ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"]
    scores = "\n".join(f"{name}: {score} (+1)" for score, name in enumerate(names, 8))
    (block,) = read_blocks(f"Tin Goose\nArmor Class: 14\nHit Points: 7 (2d6)\n{scores}")
    assert list(block.scores.values()) == [8, 9, 10, 11, 12, 13]


def test_a_bare_proficiency_does_not_cut_off_the_defences():
    (block,) = read_blocks(
        "Tin Goose\nAC 14\nHP 7 (2d6)\n\nProficiency +2\n\nDamage Immunities poison"
    )
    assert block.immune == ("poison",)


FIFTH = "Tin Goose\nSmall construct, unaligned\nArmor Class 14\nHit Points 7 (2d6)\nSpeed 20 ft.\n"
PECK = "Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 2 (1d4) piercing damage."


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        ("ACTIONSPeck. ", "Peck"),
        ("Actions\nPeck.", "Peck"),
        ("Actions\nRusty peck. ", "Rusty peck"),
        ("Actions\npeck. ", "peck"),
        ("## Special Features\nPeck. ", "Peck"),
    ],
)
def test_what_stands_before_an_attack_is_its_name(opening, name):
    (block,) = read_blocks(f"{FIFTH}Challenge 1/4 (50 XP)\n{opening}{PECK}")
    assert blows(block) == [[(1, name, "1d4[piercing]")]]


def test_an_armour_class_may_run_into_the_alignment():
    (block,) = read_blocks(FIFTH.replace("unaligned\n", "unaligned"))
    assert (block.name, block.kind, block.ac) == ("Tin Goose", "construct", 14)


@pytest.mark.parametrize("form", ["• {}{} (+1)\n", "{} – {} (+1)\n", "- {}\n{} (+1) "])
def test_bullets_and_dashes_among_the_scores_do_not_cut_off_the_defences(form):
    names = ["STR", "DEX", "CON", "INT", "WIS", "CHA"]
    scores = "".join(form.format(name, score) for score, name in enumerate(names, 8))
    numbers = "Tin Goose\n• Armor Class 14\n• Hit Points 7 (2d6)\n• Speed 20 ft.\n"
    (block,) = read_blocks(f"{numbers}{scores}\nDamage Immunities poison")
    assert (list(block.scores.values()), block.immune) == ([8, 9, 10, 11, 12, 13], ("poison",))


def test_a_bonus_may_stand_apart_before_the_only_attack():
    (block,) = read_blocks("Tin Goose\nAC: 7 [12] HD: 2 Attacks: +5, peck (1d4)")
    assert (blows(block), block.routines[0][0].bonus) == ([[(1, "peck", "1d4")]], 5)


def test_a_special_that_an_attack_adds_is_no_label():
    (block,) = read_blocks("Tin Goose [AC: 15 | HD: 2 | ATK: 1 peck + special | DMG: 1d4 | ML: 8 ]")
    assert (blows(block), block.morale) == ([[(1, "peck", "1d4")]], 8)


def test_hit_points_for_each_may_follow_the_hit_dice():
    (block,) = read_blocks("Tin Geese (HD 1/2, 3 hp each, AC 7)")
    assert (block.hit_dice, block.hp) == ("1d4", 3)


def test_a_stray_comma_does_not_lose_the_three_saves():
    line = (
        "Tin Goose: Init +1; Atk peck +2 melee (1d4); AC 13; HD 2d6; SV Fort +1, Ref +2, Will{} +3"
    )
    assert read_blocks(line.format(",")) == read_blocks(line.format(""))


def test_a_ghast_hints_at_the_undead():
    assert hinted_natures("Old Tom, ghast") == {"undead": "ghast"}
    assert hinted_natures("a ghastly goose") == {}
