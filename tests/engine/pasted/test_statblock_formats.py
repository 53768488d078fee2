"""An invented block in each game's format, and the layouts that books put them in."""

import textwrap

import pytest
from msgspec.structs import replace

from bot.engine.parsing.statblock.printed import Outcome, PrintedAttack, PrintedSave
from bot.engine.parsing.statblock.reading import read_blocks
from bot.engine.refusal import Refusal
from tests.engine.pasted.blocks import (
    ADVANCED,
    BASIC_FANTASY,
    BLOCKS,
    FIFTH,
    FIFTH_2024,
    LABYRINTH_LORD,
    OSRIC,
    SHADOWDARK,
    SHORTHAND,
    SWORDS_AND_WIZARDRY,
)
from tests.engine.pasted.rig import blows, one
from tests.support.fight import Fight

SCORES = "STR DEX CON INT WIS CHA\n17 (+3) 6 (−2) 15 (+2) 6 (−2) 12 (+1) 8 (−1)"


def with_actions(*actions):
    return one("\n".join(["Ogre", "Armor Class 11", "Hit Points 18 (4d8)", "Actions", *actions]))


def action(name, hit="4 (1d8) slashing damage.", kind="Melee"):
    return f"{name}. {kind} Weapon Attack: +4 to hit, one target. Hit: {hit}"


def test_basic_fantasy():
    bear = one(BASIC_FANTASY)

    assert (bear.name, bear.ac, bear.hp, bear.level, bear.bonus) == ("Peat Bear", 15, 40, 9, 8)
    assert (bear.save_as, bear.morale, bear.xp) == (("fighter", 3), 9, 1150)


@pytest.mark.parametrize("damage", ["1d4 paw, 1d8 bite, 2d6 hug", "1d4/1d4/1d8 + 2d6"])
def test_a_hug_waits_for_both_paws(damage):
    bear = one(BASIC_FANTASY.replace("1d4 paw, 1d8 bite, 2d6 hug", damage))

    assert blows(bear) == [[(2, "paws", "1d4"), (1, "bite", "1d8"), (1, "hug", "2d6")]]
    assert [attack.needs_hits for attack in bear.routines[0]] == [0, 0, 2]


@pytest.mark.parametrize(
    "fields",
    [
        "2 claws, 1 bite or breath, 1 tail\nDamage: 1d4 claw, 2d8 bite or breath, 1d6 tail",
        "2 claws/1 bite or breath/1 tail\nDamage: 1d4/1d4/2d8 or breath/1d6",
    ],
)
def test_a_choice_in_the_middle_keeps_the_attacks_around_it(fields):
    assert blows(one(f"Drake\nHit Dice: 6\nAttacks: {fields}")) == [
        [(2, "claws", "1d4"), (1, "bite", "2d8"), (1, "tail", "1d6")],
        [(2, "claws", "1d4"), (1, "breath", None), (1, "tail", "1d6")],
    ]


def test_labyrinth_lord():
    stalker = one(LABYRINTH_LORD)

    assert (stalker.ac, stalker.hit_dice, stalker.save_as) == (14, "3d8+1", ("fighter", 2))
    assert blows(stalker) == [[(2, "claws", "1d3"), (1, "bite", "1d8")]]
    assert stalker.routines[0][1].note == "poison"


def test_swords_and_wizardry_with_a_wrapped_special_line():
    moth = one(SWORDS_AND_WIZARDRY)

    assert (moth.ac, moth.save_number, moth.xp) == (12, 16, 60)
    assert [each.text for each in moth.abilities] == [
        "Dazzling dust, immune to fire, save for half against anything that glows"
    ]


def test_osric():
    hound = one(OSRIC)

    assert (hound.name, hound.ac, hound.hp, hound.xp) == ("Mire Hound", 14, 9, 48)
    assert blows(hound) == [[(1, "bite", "1d6")], [(1, "burr", "1d2")]]
    assert hound.routines[1][0].kind == "ranged"


def test_advanced_armour_class_10_descends_and_its_morale_is_not_for_2d6():
    clerk = one(ADVANCED)

    assert (clerk.name, clerk.ac, clerk.bonus, clerk.morale) == ("Marsh Clerk", 9, 4, None)
    assert blows(clerk) == [[(2, "attack", "1d3"), (1, "attack", "1d4+1")]]
    assert [(each.name, each.text) for each in clerk.abilities] == [("Special attacks", "Ink")]
    assert "morale" in [each.place for each in clerk.leftovers]


def test_shorthand_with_no_labels():
    ox = one(SHORTHAND)

    assert (ox.name, ox.bonus, ox.morale, ox.save_as) == ("Bog Ox", 3, 7, ("fighter", 2))
    assert blows(ox) == [[(2, "hoof", "1d4"), (1, "horn", "1d8")], [(1, "ram", "2d6")]]


def test_shorthand_with_one_armour_class_and_half_a_hit_die():
    calf = one(SHORTHAND.replace("AC6[13],HD4*", "AC6,HD½"))

    assert (calf.ac, calf.hp, calf.level, calf.routines) == (13, 2, 0, one(SHORTHAND).routines)


def test_shadowdark():
    wight = one(SHADOWDARK)
    (claw,), stones = wight.routines
    (chill,) = claw.riders

    assert (wight.name, wight.ac, wight.hp, wight.level) == ("SILT WIGHT", 9, 14, 3)
    assert (list(wight.modifiers.values()), wight.kind) == ([2, -1, 1, -2, 0, -3], "undead")
    assert claw == PrintedAttack("claw", 2, "1d6", "chill", bonus=3, riders=(chill,))
    assert (chill.skill, chill.vs) == ("constitution", 12)
    assert chill.outcome == Outcome(condition="paralyzed", duration="1d4 rounds")
    assert stones == (PrintedAttack("stone", 1, "1d4", "", bonus=1, kind="ranged"),)


def test_hit_points_are_enough():
    imp, thug = read_blocks("Imp\nHit Points: 18 (4d8)\n\nThug: AC 14, HP 14, ATK 2 club +3 (1d8)")

    assert (imp.hit_dice, imp.hp, imp.level) == ("4d8", 18, 4)
    assert (thug.hit_dice, thug.hp, thug.level, thug.ac) == ("14", 14, None, 14)
    assert thug.routines == ((PrintedAttack("club", 2, "1d8", "", bonus=3),),)


def test_fifth_edition_numbers():
    drake = one(FIFTH)

    assert (drake.name, drake.kind, drake.ac, drake.xp) == ("Fen Drake", "dragon", 8, 1100)
    assert (drake.hit_dice, drake.hp) == ("7d10+14", 52)
    assert list(drake.scores.values()) == [17, 6, 15, 6, 12, 8]
    assert drake.save_bonuses == {"constitution": 4, "wisdom": 3}
    assert drake.skill_bonuses == {"animal handling": 3, "stealth": 0}
    assert drake.resist == ("fire", "nonmagical piercing", "nonmagical slashing")
    assert (drake.weak, drake.immune) == (("cold",), ("acid",))
    assert drake.immune_conditions == ("poisoned", "prone")
    assert drake.left_out == ()


def test_fifth_edition_actions():
    drake = one(FIFTH)
    bite = PrintedAttack("Bite", 1, "1d8+3[piercing]+2d6[acid]", "", 5, "melee", reach=5)
    trip = PrintedSave("strength", 11, condition="prone")
    rider = "DC 11 Strength or be knocked prone."
    claw = PrintedAttack("Claw", 1, "1d4+3[slashing]", rider, 5, "melee", trip, reach=5)

    assert drake.routines == ((bite, replace(claw, count=2)), (bite,), (claw,))
    assert [(each.name, each.save, each.recharge, each.uses) for each in drake.abilities] == [
        ("Magic Resistance", None, 0, 0),
        ("Multiattack", None, 0, 0),
        ("Silt Breath", PrintedSave("dexterity", 12, "4d6[acid]", half=True), 5, 0),
        ("Croak", PrintedSave("wisdom", 10, "", False, "frightened", "1 minute", True), 0, 2),
    ]


def test_the_2024_layout():
    imp = one(FIFTH_2024)

    assert (imp.name, imp.kind, imp.ac, imp.hp, imp.xp) == ("Tar Imp", "fiend", 13, 10, 200)
    assert (imp.scores["dexterity"], imp.save_bonuses["dexterity"]) == (17, 5)
    assert (imp.immune, imp.immune_conditions) == (("fire", "poison"), ("poisoned",))
    assert blows(imp)[0] == [(2, "Tar Ball", "1d4+3[fire]")]
    assert imp.abilities[-1].save == PrintedSave(
        "constitution", 11, "2d4[poison]", True, "poisoned", "1 round"
    )


@pytest.mark.parametrize(
    "scores",
    [
        "STR\n17 (+3)\nDEX\n6 (-2)\nCON\n15 (+2)\nINT\n6 (-2)\nWIS\n12 (+1)\nCHA\n8 (-1)",
        "\n|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:--:|\n|17 (+3)|6 (-2)|15 (+2)|6 (-2)|12 (+1)|8 (-1)|\n",
        "Str 17, Dex 6, Con 15, Int 6, Wis 12, Cha 8",
    ],
)
def test_scores_in_any_layout(scores):
    assert one(FIFTH.replace(SCORES, scores)) == one(FIFTH)


@pytest.mark.parametrize("block", [FIFTH, FIFTH_2024])
def test_a_pdf_may_wrap_a_fifth_edition_block_at_any_width(block):
    for width in range(36, 90):
        lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in block.split("\n"))

        assert one("\n".join(lines)) == one(block), width


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_blocks_of_every_format_may_follow_one_another(gap):
    for first in BLOCKS:
        for second in BLOCKS:
            assert read_blocks(first + gap + second) == [one(first), one(second)]


@pytest.mark.parametrize(
    ("text", "routine"),
    [
        ("makes two axe attacks.", [(2, "Axe")]),
        ("makes two ranged attacks or one melee attack.", [(2, "Sling")]),
        ("makes three attacks, using Axe or Sling in any order.", [(3, "Axe")]),
        (
            "can roar. It then makes two attacks with its axe and one with its sling.",
            [(2, "Axe"), (1, "Sling")],
        ),
        (
            "makes two attacks: one with its sling and one with its axe or fist.",
            [(1, "Sling"), (1, "Axe")],
        ),
        ("makes four attacks: one with its sling and one with its axe.", None),
        ("makes two attacks, only one of which can be an axe.", [(2, "Sling")]),
        ("makes 1d4 axe attacks.", None),
        ("makes two attacks with its tail.", None),
    ],
)
def test_multiattack(text, routine):
    ogre = with_actions(f"Multiattack. It {text}", action("Axe"), action("Sling", kind="Ranged"))
    read = [[(each.count, each.name) for each in attacks] for attacks in ogre.routines]

    assert read == [routine] * bool(routine) + [[(1, "Axe")], [(1, "Sling")]]
    assert any("not read the multiattack" in line for line in ogre.left_out) == (routine is None)


@pytest.mark.parametrize(
    ("hit", "damage", "save"),
    [
        ("1 piercing damage.", "1[piercing]", None),
        (
            "4 (1d8) cold damage, or 5 (1d10) cold damage in both hands, plus 2 (1d4) fire damage.",
            "1d8[cold]+1d4[fire]",
            None,
        ),
        ("It is grappled (escape DC 12) and takes 2 (1d4) acid damage each turn.", None, None),
        ("2 (1d4) cold damage. A DC 12 Strength check frees it.", "1d4[cold]", None),
        (
            "2 (1d4) cold damage. DC 9 Constitution save or take 3 (1d6) cold damage each turn.",
            "1d4[cold]",
            PrintedSave("constitution", 9),
        ),
        (
            "It makes a DC 9 Wisdom save. If it fails by 5 or more, it is stunned.",
            None,
            PrintedSave("wisdom", 9),
        ),
    ],
)
def test_only_what_a_hit_always_does_is_its_damage(hit, damage, save):
    ((attack,),) = with_actions(action("Touch", hit)).routines

    assert (attack.damage, attack.save) == (damage, save)


def test_breaths_share_the_recharge_of_their_heading():
    ogre = with_actions(
        "Breath Weapons (Recharge 5-6). It uses one of the following.",
        "Hot Breath. It is hot.",
        "Nap. It sleeps.",
    )

    assert [each.recharge for each in ogre.abilities] == [5, 5, 0]


def test_a_resistance_with_a_condition_is_left_out():
    drake = one(FIFTH.replace("from nonmagical attacks", "from holy blades"))

    assert drake.resist == ("fire",)
    assert any("holy blades" in each.words for each in drake.leftovers)


@pytest.mark.parametrize("mention", ["or more obey a chief (HD 3)", "cut (AC 10; hp 5)"])
def test_numbers_in_a_description_are_no_monster(mention):
    assert one(f"{BASIC_FANTASY}\n\nIn the fens, any six\n{mention} at dusk.").name == "Peat Bear"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Cursed Treasure: HD 3", "Cursed Treasure"),
        ("Dusk ambush: 3 Mire Hounds. AC 7 [12], HD 2", "Mire Hounds"),
        ("Mire Hound\nThe Big Book of Bogs\nHit Dice: 2\nArmor Class: 7", "Mire Hound"),
        ("# Mire Hound\n*Perils of the Fen*\n\nHit Dice: 2\nArmor Class: 7", "Mire Hound"),
        ("Hungry Book\nHit Dice: 2\nArmor Class: 7", "Hungry Book"),
        ("Imps (3) [AL C, MV 60' (20'), AC 6, HD 1, #AT 1, DG 1d6, ML 8]", "Imps"),
    ],
)
def test_names(text, name):
    assert one(text).name == name


@pytest.mark.parametrize(
    ("printed", "ac"), [("4 [15] (9 [10] as a man)", 15), ("2 [17], belly 5 [14]", 17)]
)
def test_a_second_armour_class_is_reported(printed, ac):
    block = one(f"Fen Thing: HD 2; AC {printed}; ML 7")

    assert block.ac == ac
    assert [each.place for each in block.leftovers if each.words] == ["armour class"]


@pytest.mark.parametrize("gap", ["\t", " ", "\n", " | "])
def test_an_age_table_is_no_monster(gap):
    rows = [["Age Category", "1", "2"], ["Hit Dice", "5", "6"], ["Attack Bonus", "+5", "+6"]]
    table = "\n".join(gap.join(row) for row in rows)

    assert one(f"{BASIC_FANTASY}\n\nBear Age Table\n{table}").hp == 40


@pytest.mark.parametrize("gap", ["\t", " ", " | "])
def test_each_column_is_a_monster(gap):
    rows = [
        ["", "Small", "Great"],
        ["Armor Class:", "13", "15"],
        ["Hit Dice:", "2", "9* (+8)"],
        ["No. of Attacks:", "1 bite", "2 claws, 1 bite"],
        ["Damage:", "1d4", "1d6/1d6/1d8"],
        ["Morale:", "7", "--same--"],
    ]
    small, great = read_blocks("Mire Hound\n" + "\n".join(gap.join(row) for row in rows))

    assert (small.name, small.ac, small.hp) == ("Mire Hound, Small", 13, 9)
    assert (great.name, great.ac, great.bonus) == ("Mire Hound, Great", 15, 8)
    assert blows(great) == [[(2, "claws", "1d6"), (1, "bite", "1d8")]]


@pytest.mark.parametrize("dice", ["3 to 5*", "3 (+3) to 5", "3-5", "3 / 4 / 5", "3, 4 or 5"])
def test_a_choice_of_hit_dice_gives_a_block_for_each(dice):
    eel = one(
        f"Eel: AC 13 to 15, HD {dice} (12 / 18 / 24hp), Att 3 to 5 × bite (1d4) or 1 × breath "
        "(1d6 per HD), THAC0 17 [+2] / 16 [+3] / 15 [+4], XP 50 / 125 / 300"
    )

    assert (eel.level, eel.hp) == (3, 12)
    assert [(each.level, each.hp, each.ac, each.bonus, each.xp) for each in eel.variants] == [
        (3, 12, 13, 2, 50),
        (4, 18, 14, 3, 125),
        (5, 24, 15, 4, 300),
    ]
    assert blows(eel.variants[2]) == [[(5, "bite", "1d4")], [(1, "breath", "5d6")]]


def test_too_many_monsters_are_refused():
    with pytest.raises(Refusal, match="Paste fewer"):
        read_blocks("Eel: HD 1 to 20\n" * 13)


def test_homebrewery_may_put_two_colons_after_the_name_of_an_action():
    block = with_actions(action("Claw").replace("Claw.", "**Claw.** ::"))
    assert blows(block) == [[(1, "Claw", "1d8[slashing]")]]


@pytest.mark.parametrize(
    "multiattack",
    [
        "Multi Attack: It makes two claw attacks.",
        "Multiattack. It makes two melee attacks, one of which can be replaced with its howl.",
        "Multiattack. It makes two claw attacks, or three if it has all of its hit points.",
    ],
)
def test_a_multiattack_is_read_without_its_provisos(multiattack):
    (claws,) = with_actions(multiattack, action("Claw")).routines[0]
    assert (claws.count, claws.name, claws.note) == (2, "Claw", "")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("**Mire Hound** — *a lean, wet dog.*\n\nAC 7, HD 2, ML 8", "Mire Hound"),
        ("4 Hounds [Night Watch]. AL N; hp 7; AC 5; HD 2; #AT 1", "Hounds (Night Watch)"),
        ("Mire Hound Small beast, unaligned\n\nArmor Class 12\nHit Points 9 (2d8)", "Mire Hound"),
    ],
)
def test_a_name_may_share_its_line_with_a_gloss(text, name):
    assert one(text).name == name


def test_a_sentence_may_follow_the_morale_with_no_stop():
    assert one("Newt: AC 13, HD 2, #At 1 bite, Dam 1d4, Ml 8 A damp thing.").morale == 8


@pytest.mark.parametrize("armour", ["", "2 Armor, "])
def test_a_cairn_block_is_refused_as_one(armour):
    with pytest.raises(Refusal, match="block for Cairn"):
        read_blocks(f"Peat Hag\n5 HP, {armour}9 STR, 11 DEX, 16 WIL, ladle (d6)")


def test_columns_that_have_run_together_are_parted():
    (block,) = read_blocks(
        "Tin Goose\nMovement: 60'Armour Class: 6\nHit Dice: 2\n"
        "Attacks: 1 peckDamage: 1-4\nSave: F1Morale: 10"
    )
    ((peck,),) = block.routines
    assert (block.ac, block.morale, peck.name, peck.damage) == (13, 10, "peck", "1d4")


def test_a_knave_line_may_leave_its_attack_unlabelled():
    (block,) = read_blocks("Tin Goose HD 2, AD14, M 10, peck 1d4")
    ((peck,),) = block.routines
    assert (block.level, block.ac, block.morale, peck.damage) == (2, 14, 10, "1d4")


def test_a_level_in_a_shadowdark_title_is_its_level():
    (block,) = read_blocks("## Tin Goose (LV 2)\nAC 14, HP 9, ATK 1 peck +2 (1d4), MV near, AL N")
    assert (block.name, block.level) == ("Tin Goose", 2)


def test_a_number_before_init_is_a_count():
    (block,) = read_blocks("Tin goose (4): Init +1; Atk peck +2 melee (1d4); AC 14; HD 2d8")
    assert (block.name, block.number) == ("Tin goose", 4)


@pytest.mark.parametrize(
    ("bracket", "note"),
    [("dmg 1d6+1", ""), ("1d6+1/1d6+1", ""), ("with tin darts; 1d6+1", "with tin darts")],
)
def test_the_dice_in_a_bracket_are_found(bracket, note):
    (block,) = read_blocks(f"Tin Goose: HD 2; AC 5[14]; Atk 2 quills ({bracket}); Save 16")
    ((quills,),) = block.routines
    assert (quills.count, quills.damage, quills.note) == (2, "1d6+1", note)


def test_half_damage_may_have_a_hyphen():
    (block,) = read_blocks("Tin Goose: HD 2; AC 5[14]; Save 16; Special: half-damage from cold")
    assert block.resist == ("cold",)


@pytest.mark.parametrize(
    "text",
    [
        "Merc: TC 9, HP 11, Att carbine +3 (1d10), Init +2, Agility +1, Perception +4",
        "Merc\nTC: 9\nHP 11, Init +2\nAtt: carbine +3 (1d10)\nSkills: Agility +1, Perception +4",
    ],
)
def test_a_striker_line_gives_its_tc_initiative_and_skills(text):
    fight = Fight("striker")
    fight.paste(text)
    sheet = fight["Merc"].sheet
    assert (sheet.ac, sheet.initiative) == (9, 2)
    assert sheet.bonuses == {"agility": 1, "perception": 4}
    assert [weapon.name for weapon in sheet.all_weapons()] == ["carbine"]


def test_strikers_name_for_armour_class_is_read():
    (block,) = read_blocks("Marine: TC 13, HP 12, Att carbine (1d10)")
    assert (block.ac, block.hp, block.leftovers) == (13, 12, ())


def test_a_save_in_strikers_notation_is_read_within_an_attack():
    fight = Fight("striker")
    fight.paste("Stalker: TC 14, HP 30, Att claw +4 (1d6 + sv(Health) 13 or Poisoned 2)")
    assert "claw (1d6 + save vs Health 13 or Poisoned 2, melee)" in fight.show("Stalker")
