"""The level and the duration of a condition that is typed after an attack's dice."""

import pytest

from bot.engine.mechanics.abilities.steps.base import steps_text
from bot.engine.model.events import Warned
from bot.engine.parsing.riders import read_rider
from bot.engine.refusal import Refusal
from tests.support.fight import Fight, ann_against


@pytest.mark.parametrize(
    ("typed", "level", "rounds"),
    [
        ("Confused 2", 2, 10),
        ("Confused 2 rounds", 1, 2),
        ("Confused 1 minute", 1, 10),
        ("Poisoned 2", 2, 0),
        ("Poisoned level 3", 3, 0),
        ("Poisoned 3 for 1 minute", 3, 10),
        ("Poisoned 3 2 rounds", 3, 2),
        ("Dazed 2", 1, 2),
    ],
)
def test_a_bare_number_is_the_level_of_a_condition_that_has_one(striker, typed, level, rounds):
    striker.add("Snake", hp=5, ac=10, attacks=f"bite 1d4 + save vs Health 14 or {typed}")
    striker.attack("Snake", "Ann", dice=[19, 1, 2])
    (given,) = striker["Ann"].conditions
    assert (given.level, given.ends) == (level, rounds)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("poisoned 2 for 3", "Poisoned 2 for 3 rounds"),
        ("poisoned 2 3", "Poisoned 2 for 3 rounds"),
        ("poisoned 2", "Poisoned 2"),
        ("dazed 1", "Dazed 1 round"),
    ],
)
def test_a_summary_tells_a_level_from_a_duration(striker, typed, told):
    assert steps_text(striker.book, read_rider(striker.book, typed)) == told


@pytest.mark.parametrize(
    ("rider", "dice", "ends"),
    [
        ("Dazed and Dulled", [], {"dazed": 0, "dulled": 0}),
        ("save vs Health 12 or Blinded and Dulled 2 rounds", [3], {"blinded": 2, "dulled": 2}),
        ("save vs Health 12 or Blinded and Dulled 2 rounds", [12], {}),
        ("knocked prone and Stunned for 1 round", [], {"prone": 0, "stunned": 1}),
        ("Stunned and Prone for 1 round", [], {"prone": 0, "stunned": 1}),
        ("Stunned 1 round and Prone 2 rounds", [], {"prone": 2, "stunned": 1}),
        ("Dazed 3 rounds and Stunned 1 round", [], {"dazed": 3, "stunned": 1}),
        ("Blinded and Dulled 1d6 rounds", [4], {"blinded": 4, "dulled": 4}),
        ("Blinded 1d6 rounds and Dulled 1d4 rounds", [4, 2], {"blinded": 4, "dulled": 2}),
        ("Dazed and sad", [], {}),
    ],
)
def test_a_hit_can_bring_several_conditions(striker, rider, dice, ends):
    striker.attack("Gob", "Ann", f"prod 1d4 + {rider}", dice=[19, 1, *dice])
    assert {each.name: each.ends for each in striker["Ann"].conditions} == ends


def test_each_hit_rolls_its_own_duration(striker):
    striker.edit("Gob", attacks="2 x prod 1d4 + Blinded and Dulled 1d6 rounds")
    striker.attack("Gob", "Ann", dice=[19, 1, 2, 19, 19, 1, 5])
    assert {each.name: each.ends for each in striker["Ann"].conditions} == {
        "blinded": 5,
        "dulled": 5,
    }


@pytest.mark.parametrize("rules", ["ose", "striker", "5e"])
def test_the_example_for_an_unread_rider_can_be_read_in_that_book(rules):
    fight = Fight(rules)
    (warned,) = fight.add("Imp", hp=5, attacks="bite 1d4 + woe").events(Warned)
    example = warned.text.partition("type it like ")[2]
    fight.add("Elf", hp=5, ac=12, attacks=f"bite 1d4 + {example}")
    (save,) = fight["Elf"].sheet.routines[0][0].on_hit
    assert save.on_fail and save.vs == (None if rules == "ose" else 12)


def test_a_sheet_shows_the_number_that_a_riders_save_must_beat(striker):
    striker.edit("Gob", attacks="bite 1d4 + save vs Agility 12 or Prone")
    assert "save vs Agility 12 or Prone" in striker.show("Gob")


def test_a_natural_attack_can_have_flat_damage():
    fight = ann_against("Wasp", hp=1, attacks="2 × sting 1 + poison")
    sting, _ = fight["Wasp"].sheet.routines[0]
    assert (sting.name, sting.damage, bool(sting.on_hit)) == ("sting", "1", True)


@pytest.mark.parametrize("typed", ["claws 2", "sword 1", "colt 45"])
def test_a_number_that_may_be_a_count_a_plus_or_a_model_is_no_damage(typed):
    with pytest.raises(Refusal, match="No weapon called"):
        ann_against("Wasp", hp=1, attacks=typed)
