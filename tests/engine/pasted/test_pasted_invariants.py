"""What holds for any text: nothing added to a block goes unnamed, and no guess is silent."""

import random
import re

import pytest

from bot.engine.mechanics.pasted.printed_notes import left_with
from bot.engine.mechanics.pasted.printed_sheets import printed_sheet
from bot.engine.model.abilities import HealStep
from bot.engine.parsing.statblock.printed import Unreadable
from bot.engine.parsing.statblock.reading import read_blocks
from tests.engine.pasted.rig import BITE, FIFTH, LINES, OLD, blows, one, report, sheets
from tests.support.fight import Fight

BLOCKS = [
    "\n".join(LINES),
    f"{OLD}Att 1 × bite (1d4 + poison), MV 90' (30'), SV D12 W13 P14 B15 S16 (2), AL N, TT C\n"
    "- Poison: Causes death (save vs poison).\n- Undead: Makes no noise.\nIt is immune to fire.",
    "Newt\nHit Dice: 3\nArmor Class: 5 [14]\nAttacks: Bite (1d6)\nSaving Throw: 14\n"
    "Special: Immune to cold.\nMove: 9\nAlignment: Chaos\nChallenge Level/XP: 4/120\n\n"
    + "It is very green. "
    * 12,
    'NEWT\nFREQUENCY: Rare\nARMOR CLASS: 6\nMOVE: 9"\nHIT DICE: 2 to 4\nNO. OF ATTACKS: 1\n'
    "DAMAGE/ATTACK: 1-6\nSIZE: M\nMORALE: 12\nXP: 35",
    "Newt\nSmall beast, unaligned\nAC 12, Initiative +1 (11)\nHit Points 9 (2d8)\nSpeed 30 ft.\n"
    "Str 8 Dex 12 Con 10 Int 2 Wis 10 Cha 4\nSkills Stealth +3\nSenses darkvision 60 ft.\n"
    f"Challenge 1/2 (100 XP)\nSlick. It slips away.\nActions\nNip. {BITE}",
    "NEWT\nAC 12, HP 9, ATK 1 bite +2 (1d6), MV near, S +1, D +1, C +0, I -3, W +0, Ch -2, LV 2",
]
ODD_LINES = [
    "{} immune to acid",
    "{}: 37%",
    "{} 14",
    "{} the Great",
    "## {}",
    "Variant: {} kin have 5 HD.",
    "{} kin are immune to cold.",
    "- {}: Save or die.",
    "{}: AC 5, HD 3, Att 1 × bite (1d6)",
    "{}\nArmor Class: 4\nMorale: 7\nAttacks: 2",
    "{}. It bites twice.",
    "{} The beast glows.",
    "{} victims must save vs poison or die.",
    "{}\t4\t5",
]
ODD_ENDS = [" ({} 3)", ", {} 3", "; {} is immune", " {} burns well", ". {} burns."]
END_OF_A_FIELD = re.compile(r"(?m)(?<=[0-9)\"a-z])(?=, [A-Z]{2}|$)(?<!Actions)")


def named(book, text):
    """The names and the warnings, and not the facts: to be on the card is not to be named."""
    for block in read_blocks(text):
        yield block.name
        if isinstance(block, Unreadable):
            yield from (block.why, *left_with(block.pieces))
        else:
            yield from (*block.left_out, *printed_sheet(book, block)[1])


@pytest.mark.parametrize("block", BLOCKS)
def test_no_odd_lines_go_unnamed(block):
    book, rng = Fight("ose").book, random.Random(1)
    for _ in range(40):
        lines, marks = block.split("\n"), ["Zorq", "Quix", "Vung"][: rng.randint(1, 3)]
        for mark in marks:
            lines.insert(rng.randint(0, len(lines)), rng.choice(ODD_LINES).format(mark))
        said = " ".join(named(book, text := "\n".join(lines)))
        assert [mark for mark in marks if mark not in said] == [], text


@pytest.mark.parametrize("block", BLOCKS)
@pytest.mark.parametrize("end", ODD_ENDS)
def test_no_words_after_a_field_go_unnamed(block, end):
    book = Fight("ose").book
    for at in (found.start() for found in END_OF_A_FIELD.finditer(block)):
        text = block[:at] + end.format("Zorq") + block[at:]
        assert "zorq" in " ".join(named(book, text)).lower(), text


def test_a_clean_block_has_no_warning():
    clean = f"{OLD}Att 2 × claw (1d3), 1 × bite (1d6), MV 90' (30'), SV D12 W13 P14 B15 S16, XP 20"
    assert report(clean) == ""


def test_a_long_text_is_named_in_short_lines_with_its_rules_first():
    colour = " ".join(f"Pond {number} is very green and very deep." for number in range(90))
    (block,) = read_blocks(f"{OLD}Att None\n{colour} Hearers must save or flee.")
    said = [each for each in printed_sheet(Fight("ose").book, block)[1] if "“" in each]
    assert said[0] == "Not played: “Hearers must save or flee.”"
    assert all(f"“Pond {number} " in " ".join(said) for number in range(90))
    assert max(map(len, said)) < 800


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{OLD}Att 2 claws (1d3), bite (1d6) or tail (1d8)", "Took its attacks to be 2 × claws"),
        (
            f"{OLD}Att 2 claws, bite, Damage 1d3/1d3/1d4 + paralysis",
            "its last dice to be about that attack alone.",
        ),
        (f"{OLD}Att 1 poisonous bite (1d4)", "“poisonous bite” brings no poison."),
        (f"{OLD}Att 1 quill (1d4)", "Took “quill” for a melee attack."),
        (
            f"{OLD}Att bite (1d4 + poison)\nThe bitten must save vs poison or die.",
            "terms of a hit from",
        ),
        (f"{OLD}Att bite (1d4 + poison)\nPoison: Save or die.", "to play from its Poison."),
        (f"{OLD}Att None\nChief: Immune to fire.", "Took a defence from “Immune to fire.”"),
        (f"{OLD}Att None\nA skeletal thing of the fens.", "undead, though its text has “skeletal”"),
        (f"{OLD}Att None\nIt is green.\nHp 7", "Took its hp, “7”, from the text below."),
        ("Newt: AC 3, HD 2, Save F2", "Took its armour class of 3 to be descending."),
        ("Newt: AC 4 [16], HD 2", "Took the ascending half of the armour class “4 [16]”."),
        ("Newts\nAdult: AC 4 [15], HD 2", "Took “Adult” for its name."),
        (f"Newt\n{FIFTH}Multiattack. It makes two attacks.\nNip. {BITE}\nJab. {BITE}", "2 × Nip."),
        (f"{OLD}Att sword (1d8), bow (1d6)", "to be 1 × sword (1d8), 1 × bow (1d6)."),
        ("Newt*\nAC 4 [15], HD 2", "The * after its name is not played."),
        ("Newt: AC 5, HD 2, LV 2", "Took its armour class of 5 to be ascending."),
        ("Newt: AC 14, HD 2, Move 120'", "Read the movement “120'” as 120 ft a round."),
        (f"New Monster Newt\n{FIFTH}", "Took “New Monster Newt” for its name."),
        (f'"N" Is For "Newt"\n{FIFTH}', "for its name."),
        (f"Newt\n{FIFTH}Reactions\nNip. {BITE}", "“Reactions” in its Nip"),
    ],
)
def test_what_could_be_otherwise_is_said(text, said):
    assert said in report(text)


def test_a_line_of_saves_is_no_second_line_of_scores():
    scores = "STR: 11 DEX: 16 CON: 10 INT: 11 WIS: 13 CHA: 12"
    (block,) = read_blocks(
        f"Newt\n{FIFTH}{scores}\nSaves: STR: 0 DEX: 5 CON: 0\nINT: -1 WIS: 1 CHA: 1"
    )
    assert (block.scores["dexterity"], *block.save_bonuses.values()) == (16, 0, 5, 0, -1, 1, 1)


def test_a_trait_needs_no_stop_after_its_name():
    (block,) = read_blocks(f"Newt\n{FIFTH}Nip. {BITE}\nPond Skin The newt takes the water's hue.")
    assert (block.routines[0][0].note, block.abilities[0].name) == ("", "Pond Skin")


def test_a_row_of_scores_may_have_lost_its_names():
    row = "20 (+5) 14 (+2) 10 (+0) 12 (+1) 16 (+3) 8 (-1)\n\nSenses darkvision 60 ft.\nChallenge"
    (block,) = read_blocks("Newt\n" + FIFTH.replace("Challenge", f"\n{row}"))
    assert (list(block.scores.values()), block.xp) == ([20, 14, 10, 12, 16, 8], 200)


def test_a_label_may_have_spaces_around_its_slash():
    text = "Newt\nARMOR CLASS: 5\nHIT DICE: 3\nNO. OF ATTACKS: 1\nDAMAGE/ ATTACK: 2-5"
    assert blows(one(text)) == [[(1, "attack", "1d4+1")]]


@pytest.mark.parametrize(("lead", "heals"), [("The newt", True), ("While wet, it", False)])
def test_regeneration_on_terms_is_left_to_the_referee(lead, heals):
    text = f"Newt\n{FIFTH}Regeneration. {lead} regains 5 hit points at the start of its turn."
    ((trait,),) = (sheet.abilities for sheet in sheets(text, "5e"))
    assert isinstance(trait.steps[0], HealStep) == heals


def test_a_trait_that_the_book_replaces_is_named():
    text = f"Newt\n{FIFTH}Magic Resistance. It has advantage against all spells but fire."
    assert "the book's rule of that name: Magic Resistance." in report(text, "5e")


def test_twelve_is_a_number():
    text = f"Newt\n{FIFTH}Multiattack. It makes twelve nip attacks.\nNip. {BITE}"
    assert blows(one(text))[0] == [(12, "Nip", "1d6[slashing]")]
