"""/sheet, and its forms."""

import pytest

from bot.engine.actions.characters.edit_sheet import EditSheet, ResetSheet
from bot.engine.actions.characters.sheet import SheetPage, ShowSheet
from bot.engine.refusal import Question, Refusal
from bot.engine.views.sheet_boxes import sheet_boxes
from bot.render.posts.answers import answer_post
from tests.support.fight import Fight


@pytest.fixture
def fight():
    fight = Fight()
    scores = "STR 15, DEX 13, CON 16, D9"
    fight.join("Ann", class_name="thief", level=2, numbers=scores, weapon="sword", dice=[3, 4])
    fight.join("Bo", hp=5)
    return fight


def controls(fight, page="sheet", **who):
    post = answer_post(fight.do(SheetPage(fight["Ann"].id, page), **who))
    return [getattr(each, "label", None) or each.placeholder for each in post.controls]


def fill(fight, by="Ann", **boxes):
    held = sheet_boxes(fight.book, fight["Ann"])
    return fight.do(EditSheet(fight["Ann"].id, held | boxes), by=by)


def test_the_sheet_is_in_short_lines(fight):
    lines = fight.look(ShowSheet(), by="Ann").splitlines()
    assert lines[:2] == ["Ann", "11/11 HP · level 2 thief · XP 1,200/2,400"]
    assert fight.show("Ann", by="Ann").splitlines() == lines
    assert "STR 15 (+1) · DEX 13 (+1) · CON 16 (+2)" in lines
    assert "Death 9 · Wands 14 · Paralysis 13" in lines
    assert "Open Locks 20%" in "\n".join(lines) and "Listen 2-in-6" in "\n".join(lines)


def test_each_number_says_where_it_comes_from(fight):
    fight.give("Ann", "sapped", level=2)
    lines = fight.look(SheetPage(fight["Ann"].id, "sources"), by="Ann").splitlines()
    assert "Hit points 11: 7 rolled (3, 4), +4 Constitution" in lines
    assert "AC 8 [11]: 10 base, +1 Dexterity" in lines
    assert "Strength 13: 15 rolled or typed, -2 Sapped" in lines
    assert {"Typed: Death 9", "Rolled or typed: Dexterity 13, Constitution 16"} <= set(lines)


def test_only_its_player_and_the_referee_get_controls_that_change_it(fight):
    assert controls(fight, by="Bo") == ["Why these numbers?"]
    assert controls(fight, by="Ann") == ["Edit", "Scores and weapons", "Why these numbers?"]
    assert controls(fight)[0] == "Level up"
    assert controls(fight, "sources", by="Bo") == ["Sheet"]
    with pytest.raises(Refusal, match="not your character"):
        fill(fight, by="Bo", ac="19")


def test_a_monsters_sheet_is_the_referees(fight):
    fight.add("Orc", hp=7)
    assert "7/7 HP" in fight.look(ShowSheet("Orc"))
    with pytest.raises(Refusal, match="Only the referee"):
        fight.do(ShowSheet("Orc"), by="Ann")


def test_a_form_changes_only_what_was_changed_in_it(fight):
    with pytest.raises(Refusal, match="Nothing in that form"):
        fill(fight)
    before = fight["Ann"]
    fill(fight, ac="15", name="Ann")
    assert (fight["Ann"].sheet.ac, fight["Ann"].build.hp, fight["Ann"].build.bonus) == (
        15,
        None,
        None,
    )
    fight.undo()
    assert fight["Ann"] == before


def test_an_emptied_box_goes_by_the_book_again(fight):
    before = fight["Ann"]
    fill(fight, hp="6", ac="15", bonus="+3", speed="20")
    assert (fight["Ann"].max_hp, fight["Ann"].sheet.bonus) == (6, 3)
    fill(fight, hp="", ac="", bonus="", speed="")
    assert fight["Ann"] == before
    fill(fight, numbers="", scores="9 9 9 9 9 9")
    assert (fight["Ann"].sheet.scores["death"], fight["Ann"].max_hp) == (13, 7)


def test_the_menu_gives_an_override_back(fight):
    fight.do(ResetSheet(fight["Ann"].id, ("death",)), by="Ann")
    assert fight["Ann"].sheet.scores["death"] == 13


@pytest.mark.parametrize(
    ("rules", "typed"), [("5e", "Wis 16, Wis save +5, Dex +2, Stealth +4"), ("striker", "Lore +3")]
)
def test_a_form_reads_back_the_numbers_that_it_holds(rules, typed):
    fight = Fight(rules)
    fight.join("Ann", numbers=typed)
    before = fight["Ann"]
    fill(fight, numbers=sheet_boxes(fight.book, before)["numbers"] + ",")
    assert fight["Ann"] == before


def test_it_is_shown_and_edited_between_encounters(fight):
    fight.end()
    id = fight.do(ShowSheet(), by="Ann").handle
    fight.do(EditSheet(id, {"ac": "15"}), by="Ann")
    assert "AC 4 [15]" in fight.look(ShowSheet(), by="Ann")
    fight.edit("Ann", by="Ann", ac=16)
    fight.undo()
    fight.start(party=True)
    assert fight["Ann"].sheet.ac == 15


def test_between_encounters_it_has_what_a_friend_sustains():
    fight = Fight("5e")
    fight.join("Ann", hp=9, ac=12)
    fight.join("Bo", hp=9)
    fight.cast("Bo", "shield of faith", "Ann")
    fight.end()
    handle = fight.do(ShowSheet(), by="Ann").handle
    for query in (ShowSheet(), SheetPage(handle, "sheet")):
        sheet = fight.look(query, by="Ann")
        assert "Shield of Faith" in sheet and "AC 14" in sheet


def test_a_player_raises_their_own_hit_points_between_encounters(fight):
    fight.damage("Ann", 4)
    fight.end()
    fight.edit("Ann", by="Ann", hp=15)
    assert "11/15 HP" in fight.look(ShowSheet(), by="Ann")


def test_a_maximum_that_cannot_hold_the_wounds_is_asked_about(fight):
    fight.edit("Ann", hp="8/20")
    with pytest.raises(Question, match="12 hit points down"):
        fill(fight, hp="2")
    fill(fight, hp="13")
    assert (fight["Ann"].hp, fight["Ann"].max_hp) == (1, 13)
