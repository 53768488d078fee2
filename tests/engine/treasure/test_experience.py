"""Experience: who gets it, how much, and that it is given once."""

import pytest

from bot.engine.actions.characters.level_up import LevelUp
from bot.engine.model import events as ev
from bot.engine.refusal import Question, Refusal
from tests.engine.treasure.rig import Table
from tests.support.fight import Fight


def shares(said):
    (event,) = said.events(ev.Closed | ev.Earned)
    given = event.spoils.shares if isinstance(event, ev.Closed) else event.shares
    return {share.who.name: share.xp for share in given}


def with_class(name, numbers="", level=1):
    table = Table()
    table.join("Ann", hp=8, class_name=name, level=level, numbers=numbers or None)
    return table


@pytest.mark.parametrize(
    ("name", "numbers", "xp"),
    [
        ("fighter", "", 1000),
        ("fighter", "str 5", 800),
        ("dwarf", "str 8", 900),
        ("thief", "dex 12, str 18", 1000),
        ("cleric", "wis 13", 1050),
        ("magic-user", "int 16", 1100),
        ("elf", "int 18, str 12", 1000),
        ("elf", "int 13, str 18", 1050),
        ("elf", "int 16, str 13", 1100),
        ("elf", "int 3, str 3", 1000),
        ("halfling", "str 13, dex 9", 1050),
        ("halfling", "str 13, dex 13", 1100),
    ],
)
def test_prime_requisites(name, numbers, xp):
    table = with_class(name, numbers)
    table.xp(1000)
    assert table["Ann"].xp == xp


def test_strength_that_is_sapped_for_a_while_costs_no_experience():
    table = with_class("fighter", "strength 16")
    table.give("Ann", "sapped", level=5)
    table.xp(1000)
    assert table["Ann"].xp == 1100


def test_experience_stops_short_of_two_levels():
    table = with_class("fighter")
    said = table.xp("10,000")
    (share,) = said.events(ev.Earned)[0].shares
    assert (table["Ann"].xp, share.lost, share.needs) == (3999, 6001, 2000)
    assert "3,999/2,000" in said and "Level up" in said.buttons


@pytest.mark.parametrize("presses", [True, False])
@pytest.mark.parametrize("night", [True, False])
def test_a_session_gives_one_level_whenever_level_up_is_pressed(presses, night):
    table = with_class("fighter")
    table.xp("10,000")
    if presses:
        table.do(LevelUp(table["Ann"].id, 2), dice=[4])
    table.slay("Ogre")
    table.rest("night") if night else table.end()
    assert table["Ann"].xp == 3999
    if not night:
        assert shares(table.xp(100)) == {"Ann": 0}
        table.start(party=True)
    table.xp("10,000")
    assert table["Ann"].xp == 7999


def test_a_correction_moves_the_cap():
    table = with_class("fighter")
    table.xp(100)
    table.xp("=9,000", "Ann")
    assert shares(table.xp(100)) == {"Ann": 100}


def test_a_share_is_rounded_down_once():
    table = with_class("fighter", "str 16")
    table.join("Bo", hp=8)
    assert shares(table.xp(19))["Ann"] == 10


def test_one_who_was_made_at_a_higher_level_starts_from_it():
    table = with_class("fighter", level=3)
    table.xp(100)
    assert table["Ann"].xp == 4100


def test_the_last_levels_have_no_cap():
    table = with_class("halfling", level=7)
    table.xp(500_000)
    assert table["Ann"].xp == 564_000


def test_xp_shares_gives_to_each_and_corrects():
    table = Table("Ann", "Bo", "Cy")
    assert shares(table.xp(100, "Ann, Bo")) == {"Ann": 50, "Bo": 50}
    assert shares(table.xp("20 each")) == {"Ann": 20, "Bo": 20, "Cy": 20}
    table.xp("-30", "Bo, Cy")
    table.xp("=2,100", "Ann")
    assert [table[name].xp for name in ("Ann", "Bo", "Cy")] == [2100, 40, 0]


@pytest.mark.parametrize(
    ("amount", "target", "why"),
    [("lots", None, "not an amount"), ("0", None, "not an amount"), ("9" * 30, None, "too many"),
     ("10", "Orc", "no character"), ("foes", None, "No experience is owed")],
)  # fmt: skip
def test_xp_refuses(amount, target, why):
    table = Table("Ann")
    table.add("Orc", hp=4)
    with pytest.raises(Refusal, match=why):
        table.xp(amount, target)


def test_a_foe_counts_for_those_who_were_there_and_survive():
    table = Table("Ann", "Bo", "Dee")
    table.slay("Orc", 6)
    table.join("Cy", hp=8)
    table.edit("Bo", away=True)
    table.slay("Gnoll")
    table.give("Dee", "dead")
    assert shares(table.end()) == {"Ann": 40, "Bo": 30, "Cy": 10}
    table.undo()
    assert table["Ann"].xp == 0
    assert shares(table.end())["Ann"] == 40


def test_one_who_left_early_has_a_share_of_what_fell_before():
    table = Table("Ann", "Bo")
    table.slay("Orc", 2)
    table.remove("Bo")
    table.slay("Orc")
    assert shares(table.end()) == {"Ann": 20, "Bo": 10}
    table.join("Bo", by="Bo")
    assert table["Bo"].xp == 10


def test_a_night_gives_what_is_owed_and_the_end_does_not_give_it_again():
    table = Table("Ann")
    table.slay("Orc", 2)
    assert shares(table.rest("night")) == {"Ann": 20}
    table.slay("Orc")
    said = table.end()
    assert shares(said) == {"Ann": 10}
    assert "3 × Orc (30 XP)" in said and "20 XP was given earlier" in said


def test_what_the_dead_could_not_share_was_not_given_earlier():
    table = Table("Ann")
    table.slay("Orc", 2)
    table.give("Ann", "dead")
    table.rest("night")
    assert "given earlier" not in table.end()


def test_a_night_leaves_the_share_of_the_dead_until_they_are_raised():
    table = Table("Ann")
    table.slay("Orc", 2)
    table.give("Ann", "dead")
    table.join("Bo", hp=4)
    table.slay("Orc")
    assert table.rest("night").events(ev.Earned)[0].xp == 10
    table.lift("Ann", "dead")
    said = table.end()
    assert shares(said) == {"Ann": 20} and "10 XP was given earlier" in said


def test_a_short_rest_is_no_night():
    fight = Fight("5e")
    fight.join("Ann", hp=9)
    fight.paste("Ogre: AC 11, HP 9, XP 450")
    fight.damage("Ogre", 9)
    assert not fight.rest("short").events(ev.Earned)
    assert shares(fight.rest("long")) == {"Ann": 450}


def test_a_foe_that_is_beaten_twice_counts_once():
    table = Table("Ann")
    table.add("Orc", hp=4)
    table.give("Orc", "sleeping")
    table.xp("foes")
    table.lift("Orc", "sleeping")
    table.damage("Orc", 9)
    assert table["Ann"].xp == 10
    assert shares(table.end()) == {}


def test_only_the_referee_is_told_that_a_hidden_foe_counts_once_it_is_revealed():
    table = Table("Ann")
    table.add("Orc", 2, hp=4, hidden=True)
    said = table.damage("orcs", 9)
    assert "gives no experience: Orc 1 and Orc 2" in said.referees_text and not said.text
    assert shares(table.end()) == {}
    table.undo()
    table.edit("Orc 1", hidden=False)
    assert shares(table.end()) == {"Ann": 10}


def test_the_book_says_who_gets_half():
    table = Table("Ann", house='name = "fair"\nextends = "ose"\n[system]\nhalf_xp = []')
    assert "half" not in table.join("Hob", by="Ann", hp=4).referees_text
    table.edit("Hob", numbers="loyalty 7")
    assert shares(table.xp(100)) == {"Ann": 50, "Hob": 50}


@pytest.mark.parametrize("state", ["surrendered", "sleeping"])
def test_a_captive_who_is_taken_along_counts_once_and_stops_no_time(state):
    table = Table("Ann")
    table.add("Orc", hp=4)
    table.give("Orc", state)
    table.edit("Orc", side="party")
    said = table.explore()
    assert not said.events(ev.Interrupted) and table.encounter.expedition.exploring
    table.edit("Orc", side="foes")
    table.damage("Orc", 9)
    assert shares(table.end()) == {"Ann": 10}


def test_a_character_who_fled_comes_back_without_stopping_time():
    table = Table("Ann", "Bo")
    table.give("Bo", "fled")
    assert table.explore().events(ev.Explored)[0].turn == 1
    assert table.has("Bo") == []


def test_divide_asks_before_it_leaves_out_one_who_sits_this_encounter_out():
    table = Table("Ann", "Bo")
    table.add("Mule", hp=9, side="party")
    table.loot("100 gp")
    table.end()
    table.start()
    table.join("Ann", by="Ann")
    assert shares(table.xp(10)) == {"Ann": 10}
    with pytest.raises(Question, match="Bo"):
        table.divide()
    table.join("Bo", by="Bo")
    assert shares(table.divide()) == {"Ann": 50, "Bo": 50}


def with_a_retainer():
    table = Table("Ann")
    table.add("Orc", hp=4)
    table.edit("Orc", name="Hob", side="party", seat=table["Ann"].seat)
    table.loot("30 gp")
    table.divide()
    return table


def test_a_retainer_that_turns_for_good_is_a_foe_whose_pay_counts_once():
    table = with_a_retainer()
    table.edit("Hob", side="foes", pick="Yes")
    assert shares(table.xp(100)) == {"Ann": 100}
    table.damage("Hob", 9)
    table.loot("foes")
    assert table.chest.coins == {"gp": 10}
    assert not table.divide().events(ev.Earned)
    assert shares(table.end()) == {"Ann": 10}


def test_a_retainer_that_turns_for_a_while_keeps_its_share():
    table = with_a_retainer()
    table.edit("Hob", side="foes", pick="No")
    assert shares(table.xp(100)) == {"Ann": 50, "Hob": 25}


def test_a_retainer_that_changes_sides_with_its_employer_stays_unasked():
    table = with_a_retainer()
    table.edit("Hob, Ann", side="rebels")
    assert table["Hob"].character
