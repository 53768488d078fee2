"""Whatever an invented block prints and nothing plays is on its card, and named in the report."""

import pytest

from bot.engine import limits
from bot.engine.model.viewer import Viewer
from bot.engine.parsing.statblock.printed import Unreadable
from bot.engine.parsing.statblock.reading import read_blocks
from bot.engine.views.encounter import actor_card
from bot.render.encounters.listings import card_lines
from tests.engine.pasted.rig import BITE, FIFTH, LINES, OLD, blows, one, report, sheets
from tests.support.fight import Fight

TABLE = "Newt\n\tSmall\tGreat\nArmor Class:\t7\t5\nHit Dice:\t1\t3\nAttacks:\t1 bite\t1 bite\n"


def notes(sheet):
    return " ".join(sheet.notes)


@pytest.mark.parametrize("row", range(1, len(LINES)))
@pytest.mark.parametrize(
    "added", [" (37% by moonlight)", ", 37% by moonlight", "\n37% by moonlight"]
)
def test_words_added_to_any_line_are_kept_and_named(row, added):
    text = "\n".join(line + added * (at == row) for at, line in enumerate(LINES))
    if isinstance(refused := read_blocks(text)[0], Unreadable):
        assert "moonlight" in refused.why
        return
    (sheet,) = sheets(text)
    assert "37% by moonlight" in repr(sheet)
    assert "moonlight" in report(text)


def test_a_block_that_is_played_whole_has_no_notes():
    (sheet,) = sheets("\n".join(LINES[:-1]))
    assert sheet.notes == ()


def test_the_report_quotes_rules_before_colour():
    text = f"{OLD}Att 1 × bite (1d4), AL Neutral\nIt is green. It is wet. It always attacks last."
    assert "“It always attacks last.”, “It is green.” and “It is wet.”" in report(text)
    assert notes(sheets(text)[0]) == (
        "Alignment: Neutral. It is green. It is wet. It always attacks last."
    )


def test_the_end_of_a_long_trait_is_kept():
    (sheet,) = sheets(f"{OLD}Att None\nSlime: {'It drips. ' * 25}It dries at noon.")
    assert notes(sheet).endswith("It dries at noon.")


def test_a_full_card_keeps_the_rules_and_says_that_it_is_full():
    text = f"{OLD}Att None\n{'It is very green indeed. ' * 80}Hearers must save or flee."
    (sheet,) = sheets(text)
    assert len(notes(sheet)) == limits.CARD_NOTES
    assert "Hearers must save or flee." in notes(sheet)
    assert "no room" in report(text)


def test_only_the_referee_reads_the_notes():
    fight = Fight("ose")
    fight.paste(f"{OLD}Att None\nIt fears salt.")
    (newt,) = fight.encounter.actors.values()
    cards = (
        actor_card(each, fight.book, fight.encounter, newt)
        for each in (Viewer(referee=True), Viewer())
    )
    assert ["It fears salt." in "".join(card_lines(card)) for card in cards] == [True, False]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{OLD}Att fist or club (1d8)", "to be 1 × fist (1d8); or 1 × club (1d8)."),
        ("Newt: Init +0; Atk bite +1 melee (1d4); AC 9; HD 1d8; Act 3d20", "to be 3 × bite (1d4)."),
        (f"It came from the pond, they say.\n\nNewt\n{FIFTH}", "Took “Newt” for its name."),
        (f"{OLD}Att None\nGlare: Save versus spells or be stunned.", "you /use it: Glare."),
        (f"Newt\n{FIFTH}Multiattack. It makes two melee attacks.\nNip. {BITE}", "be 2 × Nip."),
        (f"Ode to a Newt\n{FIFTH}", "Took “Ode to a Newt” for its name."),
        (f"{OLD}Att None\nIts eggs are immune to fire.", "a defence from “Its eggs are immune"),
        (f"{OLD}Att None\nNewts are the undead young of olms.", "Took undead from its description"),
        (f"{OLD}Att None\n\nIt is green.\n\nMove: 90'", "apart from its numbers: movement."),
    ],
)
def test_a_guess_is_said(text, said):
    assert said in report(text)


def test_the_text_under_a_table_is_for_each_monster_that_it_may_be_about():
    below = "\nNewts are immune to fire. Great newts are immune to cold."
    small, great = sheets(TABLE + below)
    assert (small.immune, great.immune) == (("fire",), ("fire", "cold"))
    assert "Great newts are immune to cold." in notes(small)


def test_the_text_under_a_table_of_rows_is_shared_and_stops_at_the_next_block():
    rows = "Name\tAC\tHD\tAtt\nEft\t7\t1\tbite (1d4)\nOlm\t5\t3\tbite (1d8)\n\nImmune to fire."
    read = sheets(f"{rows}\n\n{OLD}Att None")
    assert [each.immune for each in read] == [("fire",), ("fire",), ()]


def test_a_rate_of_flight_may_have_its_own_line():
    (block,) = read_blocks("Newt\nMovement: 90' (30')\n  Fly: 180' (60')\nArmor Class: 4\nHD: 2")
    assert (block.speed, block.ac) == (60, 15)


@pytest.mark.parametrize("title", ["{}\n", "**{}**\n\n", "### {}\n"])
def test_an_action_may_have_its_name_on_its_own_line(title):
    both, nip = title.format("Multiattack"), title.format("Nip")
    text = f"Newt\n{FIFTH}Actions\n{both}The newt makes two nip attacks.\n{nip}{BITE}"
    assert blows(one(text)) == [[(2, "Nip", "1d6[slashing]")], [(1, "Nip", "1d6[slashing]")]]


def test_two_types_may_share_the_word_damage():
    text = f"Newt\n{FIFTH}Nip. {BITE.replace('slashing', 'slashing and 13 (3d8) necrotic')}"
    assert blows(one(text)) == [[(1, "Nip", "1d6[slashing]+3d8[necrotic]")]]


@pytest.mark.parametrize(
    ("damage", "read"),
    [
        ("1d6", [[(1, "attack", "1d6")]]),
        ("1-4/1-4 or 2-12", [[(2, "attack", "1d4")], [(1, "attack", "2d6")]]),
    ],
)
def test_damage_alone_gives_the_attacks(damage, read):
    assert blows(one(f"{OLD}Damage: {damage}")) == read
    assert "from its damage" in report(f"{OLD}Damage: {damage}")


def test_a_variant_keeps_its_defences_to_itself():
    (sheet,) = sheets(f"{OLD}Att None\nBone Newt: A skeleton with 3 HD. It is immune to fire.")
    assert sheet.immune == ()


def test_another_creature_being_undead_says_nothing_of_this_one():
    (sheet,) = sheets(f"{OLD}Att None\nIts foes are undead knights.")
    assert sheet.traits == ()


def test_the_rest_of_a_broken_block_is_no_second_monster():
    text = "Newt\nHD 2, AC 7 [12], ML 8, AC 5, Morale: 9, Attacks: bite (1d4)\n\nIt gulps on a 20."
    (sheet,) = sheets(text)
    assert "It gulps on a 20." in notes(sheet)
    assert "apart from its numbers: attacks" in report(text)


@pytest.mark.parametrize(
    "action",
    [
        f"Nip {BITE}",
        f"Nip. {BITE.replace('3 (1d6)', '(1d6)')}",
        "Nip: Melee Weapon Attack, +3 to hit, 1d6 slashing damage.",
    ],
)
def test_an_action_may_be_loosely_punctuated(action):
    assert blows(one(f"Newt\n{FIFTH}{action}")) == [[(1, "Nip", "1d6[slashing]")]]


def test_a_dash_before_the_number_of_targets_is_no_penalty():
    (sheet,) = sheets(f"Newt\n{FIFTH}Nip. Melee Attack - 1 Creature. Hit: 1d6 damage.", "5e")
    assert sheet.bonus == 0


def test_plus_joins_two_attacks_that_each_have_dice():
    assert blows(one(f"{OLD}Att 4 arms (1d8) plus bite (3d6)")) == [
        [(4, "arms", "1d8"), (1, "bite", "3d6")]
    ]


def test_a_web_page_may_put_each_value_on_a_line():
    text = FIFTH.replace("Class 12", "Class\n12\nNatural Armor").replace("200 XP", "200xp")
    (block,) = read_blocks(f"Newt\n{text}Damage Resistances cold damage")
    assert (block.name, block.ac, block.xp, block.resist) == ("Newt", 12, 200, ("cold",))


def test_one_cell_may_span_a_table():
    read = sheets(f"{TABLE}Damage:\t1d6\t\n")
    assert [each.routines[0][0].damage for each in read] == ["1d6", "1d6"]


def test_experience_may_follow_a_level_and_a_line_of_loot():
    (block,) = read_blocks("Newt\nARMOUR CLASS 7\nHIT DICE 2\nLOOT Nil\nEXPERIENCE 2/50 +2/hp")
    assert block.xp == 68
