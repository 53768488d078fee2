"""Speeds, ranges and areas, as stat blocks print them and as people type them."""

import pytest
from msgspec.structs import astuple

from bot.engine.books.loader import shipped_book
from bot.engine.parsing.statblock.extents import read_extent
from bot.engine.parsing.statblock.reading import read_blocks
from bot.engine.parsing.typed_weapons import read_weapon
from bot.engine.refusal import Refusal
from tests.support.fight import Fight

OSE = "Newt: AC 7 [12], HD 2, Att 1 × bite (1d6), THAC0 18 [+1], MV {}, ML 8"
BASIC_FANTASY = "Newt: AC 13, HD 2, #At 1 bite, Dam 1d6, Mv {}, Sv F2, Ml 8"
WIZARDRY = "Newt: HD 2; AC 7[12]; Atk 1 bite (1d6); Move {}; Save 16; CL/XP 2/30"
ADVANCED = "Newt\nFREQUENCY: Rare\nARMOR CLASS: 7\nMOVE: {}\nHIT DICE: 2"
SHADOWDARK = "Newt\nAC 12, HP 9, ATK 1 bite +2 (1d6), MV {}, LV 2"
KNAVE = "Newt: AC 13, HP 8, LVL 2, ATK bite (d6), MOV {}, MRL 8"
FIFTH = "Newt\nSmall beast, unaligned\nArmor Class 12\nHit Points 9 (2d8)\nSpeed {}\nChallenge 1"


@pytest.mark.parametrize(
    ("block", "printed", "feet", "is_told"),
    [
        (OSE, "120' (40')", 40, False),
        (OSE, "30’ (10’)", 10, False),
        (OSE, "(40')", 40, False),
        (OSE, "90'", 30, True),
        (OSE, "40'", 40, False),
        (OSE, "30' (10') / 180' (60') flying", 60, True),
        (OSE, "60' (20') / 120' (40') swimming", 20, False),
        (OSE, "30' (10') / 90' (30') swimming", 30, True),
        (OSE, "None", 0, False),
        (BASIC_FANTASY, "30' (10')", 30, False),
        (BASIC_FANTASY, "60'", 60, False),
        (BASIC_FANTASY, "20' Unarmored 40'", 20, False),
        (BASIC_FANTASY, "30' Fly 80' (15')", 80, True),
        (WIZARDRY, "12", 40, True),
        (WIZARDRY, "3 (Fly 18)", 60, True),
        (WIZARDRY, "0/18 (swimming)", 60, True),
        (WIZARDRY, "30", 100, True),
        (ADVANCED, '9"', 30, True),
        (ADVANCED, "120ft; 30ft burrowing", 40, True),
        (ADVANCED, "6, Fl 24 (C)", 80, True),
        (SHADOWDARK, "double near (fly)", 60, True),
        (KNAVE, "30'", 30, False),
        (FIFTH, "30 ft., climb 40 ft.", 30, False),
        (FIFTH, "0 ft., fly 50 ft. (hover)", 50, True),
        (FIFTH, "9 m", None, True),
        (WIZARDRY, "6 or 12", None, True),
        (OSE, "varies", None, True),
    ],
)
def test_movement_is_feet_in_a_round_and_any_conversion_is_told(block, printed, feet, is_told):
    (newt,) = read_blocks(block.format(printed))
    assert newt.speed == feet
    assert any("movement" in each for each in newt.left_out) == is_told


@pytest.mark.parametrize(
    ("text", "carries", "area"),
    [
        ("It spews tar in a 30-foot cone. Each creature there must save.", 0, ("line", 30)),
        ("A jet in a line that is 40 feet long and 5 feet wide.", 0, ("line", 40)),
        ("Cone of soot: end 10’ wide, 50’ long.", 0, ("line", 50)),
        ("Gob of mud, 100’ range, 20’ diameter. Save or sink.", 100, ("burst", 20)),
        (
            "It picks a point within 90 feet. Each foe within 10 feet of it saves.",
            90,
            ("burst", 20),
        ),
        ("Each creature within 15 feet of the newt must save.", 0, ("aura", 15)),
        ("Each creature in a 20-foot Emanation must save.", 0, ("aura", 20)),
        ("It eyes one creature within 30 feet, which must save.", 30, None),
        ("The victim must save. It is dropped within 10 feet.", 0, None),
    ],
)
def test_an_ability_has_the_range_and_area_that_it_prints(text, carries, area):
    extent = read_extent(text)
    assert (extent.range, extent.area and astuple(extent.area)[:2]) == (carries, area)


def test_a_pasted_monster_gets_its_speed_ranges_and_reach():
    fight = Fight("5e")
    fight.paste(
        FIFTH.format("25 ft.") + "\nActions\n"
        "Tongue. Melee Weapon Attack: +4 to hit, reach 15 ft., one target. "
        "Hit: 4 (1d8) acid damage.\n"
        "Spear. Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 25/75 ft., "
        "one target. Hit: 3 (1d6) piercing damage."
    )
    sheet = fight["Newt"].sheet
    assert sheet.speed == 25
    assert [(w.kind, w.reach, w.range) for w in sheet.all_weapons()] == [
        ("melee", 15, ()),
        ("melee", 5, (25, 75)),
        ("thrown", 0, (25, 75)),
    ]
    fight.join("Ann", hp=9, ac=10)
    fight.place("Newt", at="60")
    fight.attack("Newt", "Ann", weapon="spear", dice=[19, 19, 4])
    assert fight["Ann"].hp == 5 and fight["Newt"].place - fight["Ann"].place == 60


def test_an_attack_takes_its_range_from_the_rule_of_its_name():
    (newt,) = read_blocks("Newt: AC 7, HD 2, Att 1 × quill (1d6)\n• Quills: 90' range.")
    assert newt.routines[0][0].range == (90,)


@pytest.mark.parametrize(
    ("typed", "bands", "reach"),
    [
        ("dart 1d4 thrown range 10/20/30", (10, 20, 30), 0),
        ("dart 1d4 thrown 20/60 ft + poison", (20, 60), 0),
        ("musket 1d10 range: 200'", (200,), 0),
        ("sling range 30", (30,), 0),
        ("pike 1d8 reach 10", (), 10),
        ("elven longbow 1d8", (70, 140, 210), 0),
        ("bow 1d6", (50, 100, 150), 0),
        ("rock 1d6", (), 0),
        ("tentacle 1d6/2", (), 0),
    ],
)
def test_a_typed_weapon_has_its_range_and_reach(typed, bands, reach):
    weapon = read_weapon(shipped_book("ose"), typed)
    assert (weapon.range, weapon.reach) == (bands, reach)


def test_typed_bands_must_rise():
    with pytest.raises(Refusal, match="nearest first"):
        read_weapon(shipped_book("ose"), "dart 1d4 range 60/20")


def test_double_close_is_a_reach():
    (newt,) = read_blocks("Newt\nAC 12, HP 9, ATK 1 tongue (double close) +2 (1d6), MV near, LV 2")
    ((tongue,),) = newt.routines
    assert (tongue.kind, tongue.reach, tongue.range) == ("melee", 10, ())


def test_a_distance_in_unknown_words_is_kept_as_a_note():
    (newt,) = read_blocks("Newt\nAC 12, HP 9, ATK 1 jet (near line) +2 (1d6), MV near, LV 2")
    assert newt.routines[0][0].note == "near line"


@pytest.mark.parametrize(
    ("name", "kind", "reach", "bands", "is_doubted"),
    [
        ("barbed tongue", "melee", 30, (), False),
        ("tail spike", "ranged", 5, (30,), False),
        ("spit", "ranged", 5, (30,), False),
        ("gaff", "ranged", 5, (30,), True),
    ],
)
def test_near_is_a_limbs_reach_and_a_missiles_range(name, kind, reach, bands, is_doubted):
    (newt,) = read_blocks(f"Newt\nAC 12, HP 9, ATK 1 {name} (near) +2 (1d6), MV near, LV 2")
    ((attack,),) = newt.routines
    assert (attack.kind, attack.reach, attack.range) == (kind, reach, bands)
    assert (f"Took “{name}” for a ranged attack." in newt.left_out) == is_doubted
