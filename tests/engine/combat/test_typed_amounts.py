"""Amounts whose words or signs ask for something other than their number."""

import pytest

from tests.support.fight import Fight
from tests.support.refusals import refused


@pytest.fixture
def fight():
    fight = Fight()
    fight.join("Ann", hp="20/30", resist="fire")
    return fight


@pytest.mark.parametrize("amount", ["6 each", "6 damages", "6."])
def test_a_stray_word_does_not_take_the_place_of_the_type(fight, amount):
    fight.damage("Ann", amount, type="fire")
    assert fight["Ann"].hp == 17


def test_temp_among_the_words_gives_temporary_hit_points(fight):
    fight.heal("Ann", "5 temp hp")
    assert (fight["Ann"].hp, fight["Ann"].temp) == (20, 5)


@pytest.mark.parametrize(
    ("command", "amount", "words"),
    [
        ("damage", "5 healing", "use /heal"),
        ("damage", "1d4 per round", "each_round"),
        ("damage", "2-8", "Type its dice: 2d4"),
        ("heal", "25/30", "new total"),
    ],
)
def test_an_amount_that_means_something_else_is_refused(fight, command, amount, words):
    with refused(words):
        getattr(fight, command)("Ann", amount)


def test_an_amount_can_still_be_halved(fight):
    fight.damage("Ann", "12/2")
    assert fight["Ann"].hp == 14


def test_per_round_is_no_type_of_a_made_up_condition(fight):
    fight.custom("Ann", "Acid", each_round="1d4 per round")
    assert fight["Ann"].conditions[0].custom.damage_each_round == "1d4"


@pytest.mark.parametrize(
    ("dice", "words"),
    [("1-100", "1d100"), ("d20 secret", "secret option"), ("d20 advantge", "1d20+5 adv")],
)
def test_a_roll_is_not_made_without_what_its_words_ask(fight, dice, words):
    with refused(words):
        fight.roll(dice)


@pytest.mark.parametrize(("typed", "words"), [("+5", "use change"), ("5/20", "set:5 max:20")])
def test_a_counter_is_set_only_to_a_plain_total(fight, typed, words):
    with refused(words):
        fight.counter("Ann", "arrows", set=typed)


@pytest.mark.parametrize(
    ("damage", "words"), [("3d6 healing", "/heal"), ("1d6 a round", "each_round")]
)
def test_the_damage_of_a_save_is_read_in_the_same_way(fight, damage, words):
    with refused(words):
        fight.save("Ann", "spells", vs=12, damage=damage)
