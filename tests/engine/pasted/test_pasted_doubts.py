"""What an invented block prints is read rightly, or else named in the report."""

import pytest

from bot.engine.parsing.statblock.damage import read_damage
from bot.engine.parsing.statblock.reading import read_blocks
from tests.engine.pasted.rig import FIFTH, OLD, blows, one, report


@pytest.mark.parametrize(
    "above",
    [
        "# Reed Stalker\n*Small, Plant, Unaligned*",
        "Reed Stalker\nMedium Humanoid (Elf)",
        "Reed Stalker\n\nMedium Plant",
        "Reed Stalker\n\n5e logo\n\nSmall plant, unaligned",
        "## Reed Stalker <!-- https://example.com/?1;2 -->",
    ],
)
def test_a_line_under_the_title_is_not_the_name(above):
    (block,) = read_blocks(f"{above}\n\n{FIFTH}")
    assert block.name == "Reed Stalker"


def test_a_size_and_a_kind_may_still_be_a_name():
    (block,) = read_blocks(f"Large Elemental (Air)\n{FIFTH}")
    assert block.name == "Large Elemental (Air)"


def test_a_title_that_was_passed_over_is_named():
    assert "not “Reed Stalker”" in report(f"Reed Stalker\nTerror of the Fens\n{FIFTH}", "5e")
    assert "for its name" not in report(f"Reed Stalker\n{FIFTH}", "5e")
    assert "Took “Newt” for its name." in report(f"The Wet Cellar\n{OLD}Att 1 × bite (1d4)")


def test_the_kind_above_a_bulleted_list_is_kept():
    bullets = "".join(f"- {line}\n" for line in FIFTH.splitlines())
    (block,) = read_blocks(f"## Bog Lord\n*Medium undead, neutral evil*\n___\n{bullets}")
    assert (block.name, block.kind, block.ac, block.xp) == ("Bog Lord", "undead", 12, 200)


@pytest.mark.parametrize("special", ["See below", "croak", "venomous skin"])
def test_a_list_of_specials_does_not_hide_a_rule(special):
    told = report(f"{OLD}Att 1 × bite (1d4); Special: {special}\n\nHearers must save or flee.")
    assert "Not played: “Hearers must save or flee.”" in told


def test_an_armour_class_in_a_sentence_does_not_cut_off_the_description():
    text = f"{OLD}Att 1 × bite (1d4)\n\nBog Kin\nSave or sink, in mud its AC 3, tail 1d8 dmg"
    assert "Save or sink" in report(text)


@pytest.mark.parametrize(
    ("reach", "told"),
    [
        ("reach 5ft., up to two targets", "“up to two targets” in its Lash"),
        ("reach 5 ft., one sleeping creature", "“one sleeping creature” in its Lash"),
        ("range 30l90 ft., one target", "“range 30l90 ft.” in its Lash"),
    ],
)
def test_the_terms_of_an_attack_that_are_not_played_are_named(reach, told):
    lash = "Lash. Melee Weapon Attack: +3 to hit, {}. Hit: 3 (1d6) slashing damage."
    assert told in report(f"Newt\n{FIFTH}{lash.format(reach)}", "5e")
    assert "Lash" not in report(f"Newt\n{FIFTH}{lash.format('reach 5 ft., one target')}", "5e")


def test_an_attack_that_runs_on_from_a_trait_is_named():
    trait = "Slick. It slides. ~ Nip. Melee Weapon Attack: +3 to hit, one target. Hit: 2 damage."
    assert "an attack in the text of “Slick”" in report(f"Newt\n{FIFTH}{trait}", "5e")


@pytest.mark.parametrize(
    ("attacks", "told"),
    [
        ("1 × tongue (1d4 + special)", "“1 × tongue (1d4 + special)” in its attacks"),
        ("bite (1d4) or breath (2d6)", "“breath” is rolled to hit"),
    ],
)
def test_an_attack_that_is_more_than_a_blow_is_named(attacks, told):
    assert told in report(f"{OLD}Att {attacks}")


def test_ability_scores_by_their_initials_are_not_modifiers():
    (block,) = read_blocks(f"{OLD}MV 60' (20')\nS 15 I 10 W 12 D 13 C 14 Ch 11")
    assert (block.speed, block.modifiers) == (20, {})


def crawler(name="Newt", attacks="bite +1 melee (1d4)", rest="Act 1d20"):
    return f"{name}: Init +0; Atk {attacks}; AC 12; HD 1d8; {rest}; SV Fort +1, Ref +0, Will +0"


def test_a_name_keeps_the_bracket_that_opens_it():
    (block,) = read_blocks(crawler("(Lesser) Newt"))
    assert block.name == "(Lesser) Newt"


def test_a_title_outranks_a_line_that_repeats_it_with_its_kind():
    (block,) = read_blocks(f"Newt\n\nNewt Tiny beast, unaligned 0 xp\n\n{FIFTH}")
    assert block.name == "Newt"


def test_a_space_in_a_bonus_makes_no_further_attacks():
    (block,) = read_blocks(crawler(attacks="tail slap + 4 melee (1d5)"))
    ((slap,),) = block.routines
    assert (slap.name, slap.count, slap.bonus, slap.damage) == ("tail slap", 1, 4, "1d5")


@pytest.mark.parametrize(("dice", "is_told"), [(1, False), (2, False), (3, True)])
def test_action_dice_that_do_not_fit_the_attacks_are_named(dice, is_told):
    text = crawler(attacks="horn +1 melee (1d4) and tail +1 melee (1d3)", rest=f"Act {dice}d20")
    assert ("Any mix is yours" in report(text, "5e")) == is_told


@pytest.mark.parametrize(
    ("special", "immune", "riders"),
    [
        ("Special Defenses: immune to cold, charm, poison", ("cold", "charm", "poison"), []),
        ("Special: immune to cold, poison and fire", ("cold", "poison", "fire"), []),
        ("Special: immune to cold, poison", ("cold",), ["poison"]),
        ("Special Defenses: poison", (), []),
    ],
)
def test_a_defence_is_not_taken_for_an_attack(special, immune, riders):
    (block,) = read_blocks(f"{OLD}Att 1 × bite (1d4)\n{special}")
    assert block.immune == immune
    assert [rider.words for each in block.abilities for rider in each.riders] == riders


def test_the_next_special_is_not_the_rule_of_a_rider():
    (block,) = read_blocks(f"{OLD}Att 1 × bite (1d4 + gulp); Special: gulp, +2 to hide in reeds")
    assert [rider.text for rider in block.routines[0][0].riders] == [""]


def test_a_multiattack_that_may_be_mixed_is_named():
    actions = "".join(
        f"\n{name}. Melee Attack Roll: +3, reach 5 ft. Hit: 3 (1d6) Slashing damage."
        for name in ("Hook", "Gaff")
    )
    mixed = "Multiattack. It makes two attacks, using Hook and Gaff in any combination."
    assert "multiattack to be 2 × Hook" in report(f"Newt\n{FIFTH}{mixed}{actions}", "5e")


def test_scores_are_read_with_no_space_before_their_modifiers():
    scores = "Str 8(-1), Dex 12(+1), Con 10(+0), Int 3(- 4), Wis 9(-1), Cha 4(-3)"
    (block,) = read_blocks(f"Newt\n{FIFTH}{scores}")
    assert list(block.scores.values()) == [8, 12, 10, 3, 9, 4]


def test_a_line_with_no_known_label_is_named():
    assert "“Grip: +3”" in report("Newt\nArmor Class: 7\nHit Dice: 2\nGrip: +3\nMorale: 8")


def test_a_challenge_with_no_xp_is_named():
    assert "no XP" in report(f"Newt\n{FIFTH.replace(' (200 XP)', '')}", "5e")
    assert "no XP" not in report(f"Newt\n{FIFTH}", "5e")


def test_a_row_with_no_known_label_does_not_cut_a_table_in_two():
    table = (
        "Newt\n\n\tRed\tGrey\nMovement:\t60' (20')\t90' (30')\nMud:\t30'\tNone\n"
        "Armor Class:\t7\t5\nHit Dice:\t1\t2"
    )
    read = [(each.name, each.speed, each.ac) for each in read_blocks(table)]
    assert read == [("Newt, Red", 20, 12), ("Newt, Grey", 30, 14)]


def test_a_save_among_its_defences_is_no_part_of_a_rider():
    (newt,) = read_blocks(
        "Newt\nARMOR CLASS: 7\nHIT DICE: 2\nNO. OF ATTACKS: 1\nDAMAGE/ATTACK: 1-4 + poison\n"
        "SPECIAL DEFENSES: Saves at +3"
    )
    (poison,) = newt.routines[0][0].riders
    (defences,) = newt.abilities
    assert (poison.text, poison.bonus, defences.is_played) == ("", 0, False)


def test_saves_so_low_that_they_may_be_bonuses_are_named():
    assert "for targets, not bonuses" in report(f"{OLD}SV D2 W1 P2 B1 S1")
    assert "for targets" not in report(f"{OLD}SV D8 W9 P10 B13 S12")


@pytest.mark.parametrize("name", ["breath", "spell"])
def test_a_special_attack_that_does_nothing_is_named(name):
    assert f"“{name}” is only rolled to hit" in report(f"{OLD}Att 1 × bite (1d4) or {name}")


def test_a_special_attack_with_a_rider_does_more_than_hit():
    assert "only rolled" not in report(f"{OLD}Att 1 × gaze (petrification)")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Reed Stalker[edit]", "Reed Stalker"),
        ("Reed Stalker[young]", "Reed Stalker (young)"),
        ("[Reed Stalker](bestiary/reed-stalker.md#top)", "Reed Stalker"),
    ],
)
def test_a_web_pages_brackets_do_not_run_into_the_name(title, name):
    (block,) = read_blocks(f"{title}\n{FIFTH}")
    assert block.name == name


@pytest.mark.parametrize("line", ["*Tiny* *Undead*", "*Tiny undead*", "- Tiny undead, unaligned"])
def test_a_kind_is_read_in_italics_or_after_a_bullet(line):
    (block,) = read_blocks(f"# Bog Wisp\n{line}\n{FIFTH}")
    assert (block.name, block.kind) == ("Bog Wisp", "undead")


def test_an_empty_field_or_section_holds_nothing():
    text = f"Bog Wisp\n{FIFTH}Skills ⏤\nLanguages:\n\n### Traits\n\nNone.\n"
    (block,) = read_blocks(text)
    assert (block.abilities, block.left_out) == ((), ("Found no attacks.",))
    assert not block.leftovers


@pytest.mark.parametrize(("health", "hp"), [("HD 2", 9), ("HP 7", 7)])
def test_an_unknown_label_after_its_health_is_quoted(health, hp):
    text = f"Newt: AC 13, {health}, GRT 4, Att 1 × bite (1d4), ML 8"
    assert read_blocks(text)[0].hp == hp
    assert "“GRT 4”" in report(text)


def test_a_remark_after_the_damage_is_no_rider():
    line = "Newt: AC 7; HD 2; #AT 1; Dmg 1-6; "
    remark = "turns to stone when it dies"
    assert not read_blocks(line + remark)[0].routines[0][0].riders
    assert f"“{remark}”" in report(line + remark)
    (rider,) = read_blocks(f"{line}its poison kills in a day")[0].routines[0][0].riders
    assert rider.kind == "poison"


@pytest.mark.parametrize(
    ("printed", "damage"),
    [
        ("#AT 1; D By weapon type", "1d6"),
        ("Att 1 weapon, Dam as weapon +2", "1d6+2"),
        ("Att weapon -1", "1d6-1"),
        ("Att 1 × weapon (by weapon)", "1d6"),
    ],
)
def test_a_weapon_with_no_printed_damage_deals_the_usual_and_says_so(printed, damage):
    assert blows(one(OLD + printed)) == [[(1, "weapon", damage)]]
    assert "Took 1d6 for a weapon whose damage is not printed." in report(OLD + printed)


def test_a_weapon_keeps_its_printed_damage():
    text = OLD + "Att 1 × weapon (1d10 or weapon)"
    assert blows(one(text)) == [[(1, "weapon", "1d10")]]
    assert "stays a note" not in report(text)


def test_names_in_capitals_share_the_damage_after_them():
    assert blows(one(OLD + "Att Hook/Flail (2d4)")) == [[(1, "Hook/Flail", "2d4")]]


@pytest.mark.parametrize(("times", "damage"), [(2, "1d4"), (3, "1d4*3")])
def test_a_multiplier_that_repeats_the_count_is_no_more_damage(times, damage):
    assert blows(one(OLD + f"Att 2 claws (1d4 x{times})")) == [[(2, "claws", damage)]]


def test_attacks_with_no_label_are_read_and_named():
    text = "Newt HD 2 AC 7 2 claws (1d4) or 1 bite (1d8) MV 9 ML 8"
    assert blows(one(text)) == [[(2, "claws", "1d4")], [(1, "bite", "1d8")]]
    assert "though it has no label" in report(text)


def test_words_with_no_label_never_displace_labelled_attacks():
    text = "Newt: HD 2, AC 7, spines (1d4), ML 8, Att 1 × bite (1d8)"
    assert blows(one(text)) == [[(1, "bite", "1d8")]]
    assert "spines (1d4)" in report(text)


def test_a_level_beside_a_thac0_does_not_make_armour_ascend():
    (block,) = read_blocks("Newt: AC: 6, HD: 2, THAC0: 18, ML: 8, LV: 2")
    assert block.ac == 13


def test_saves_in_small_capitals_are_read():
    (block,) = read_blocks("Newt\nAC 7 [12] Hd 2 Mv 90′ (30′) sv D8 W9 P10 B11 S12 ML 8")
    assert block.saves["death"] == 8


def test_a_description_that_runs_on_from_the_xp_leaves_it_read():
    (block,) = read_blocks("Newt Armor Class: 14 Hit Dice: 2 XP: 75 It basks on warm stones.")
    assert block.xp == 75


def test_attack_and_damage_may_be_one_label():
    assert blows(one("Newt\nHit Dice: 2\nNo. of Attacks: 1\nAttack/Damage: 2d3")) == [
        [(1, "attack", "2d3")]
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Reed Stalker Small plant, unaligned\nAC: 12 HP: 9 (2d8)",
        f"Reed Stalker\n\nSmall plant, as its maker\n\n{FIFTH}",
    ],
)
def test_a_size_and_kind_are_told_from_the_name(text):
    (block,) = read_blocks(text)
    assert (block.name, block.kind) == ("Reed Stalker", "plant")


@pytest.mark.parametrize(
    "table",
    [
        "STRDEXCONINTWISCHA\n9 (-1)15 (+2)10 (+0)3 (-4)12 (+1)6 (-2)",
        "Strength Dexterity Constitution Intelligence Wisdom Charisma\n"
        "9 (-1) 15 (+2) 10 (+0) 3 (-4) 12 (+1) 6 (-2)",
    ],
)
def test_scores_are_read_under_names_in_full_or_run_together(table):
    text = FIFTH.replace("Challenge", f"\n{table}\n\nSenses passive Perception 11\nChallenge")
    (block,) = read_blocks(f"Reed Stalker\n{text}")
    assert (list(block.scores.values()), block.xp) == ([9, 15, 10, 3, 12, 6], 200)


def test_the_attacks_that_were_taken_claim_no_rider_that_stays_a_note():
    told = report(f"{OLD}#AT 3; D 1-3/1-3/1-6; its cold touch causes paralysis")
    assert "Took its attacks to be 2 × attack (1d3), 1 × attack (1d6)." in told


def test_a_rider_that_may_be_for_every_blow_is_queried():
    query = "after its last dice to be about that attack alone"
    assert query in report(f"{OLD}#AT 2; D 1-3/1-6 + poison")
    assert query not in report(f"{OLD}#AT 2; D 1-3 + poison/1-6 + poison")


@pytest.mark.parametrize(
    ("movement", "feet", "is_told"), [("150' (75')", 75, True), ("50' (10')", 50, False)]
)
def test_a_bracket_too_wide_to_be_room_to_turn_is_the_rate(movement, feet, is_told):
    text = f"Newt: AC 15, HD 2, Att 1 bite (1d4), Save F2, MV {movement}"
    (block,) = read_blocks(text)
    assert (block.speed, "Read the movement" in report(text)) == (feet, is_told)


@pytest.mark.parametrize(("used", "routine"), [("Spit", ["Spit", "Nip"]), ("Croak", ["Nip"])])
def test_what_a_multiattack_uses_first_is_made_or_named(used, routine):
    text = (
        f"Newt\n{FIFTH}Multiattack. The newt uses {used} and makes two nip attacks.\n"
        "Nip. Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 2 piercing damage.\n"
        "Spit. Ranged Weapon Attack: +3 to hit, range 20 ft., one target. Hit: 3 acid damage."
    )
    (block,) = read_blocks(text)
    assert [each.name for each in block.routines[0]] == routine
    assert "Took its multiattack to be" in report(text, "5e")


@pytest.mark.parametrize(
    ("printed", "damage", "note"),
    [
        ("1d4 plus 1d8 acid", "1d4+1d8", "acid"),
        ("1d4 plus 1d8 cold plus paralysis", "1d4+1d8", "cold plus paralysis"),
        ("1d4 plus 1d8 poison", "1d4", "1d8 poison"),
        ("1d4 plus 1d8 acid per round", "1d4", "1d8 acid per round"),
        ("1d4 plus 1d8 fire if it charged", "1d4", "1d8 fire if it charged"),
    ],
)
def test_dice_after_plus_are_dealt_unless_they_depend_on_something(printed, damage, note):
    assert read_damage(printed) == (damage, note)


def test_a_rider_that_no_attack_brings_is_not_said_to_come_with_each_hit():
    said = report(
        "Newt\nArmor Class: 7 [12]\nHit Dice: 2\nAttacks: 1 Nip (1d4)\nSpecial: Poison\n\n"
        "POISON: Whoever licks it in spring must make a saving throw or see visions."
    )
    assert "so it is for /use" in said
    assert "using it tells" in said
    assert "each hit" not in said
