"""Naming, aiming and paying for a fifth edition spell, and what ends with it."""

import pytest

from bot.engine.actions.characters.save_ability import SaveAbility
from bot.engine.actions.rolls.stakes import Stakes
from bot.engine.model import events as ev
from bot.engine.refusal import Question, Refusal
from bot.render.conditions.cards import card
from tests.engine.abilities.fifth_rig import cast, caster_and_foe, lost
from tests.support.fight import Fight, Seeded


@pytest.fixture
def fight():
    return caster_and_foe()


def test_a_slot_is_spent_at_the_level_named_and_a_cantrip_spends_none(fight):
    fight.counter("Ann", "level 2 spells", max=1)
    fight.cast("Ann", "bless", level=2)
    cast(fight, "fire bolt", dice=[1, 1])
    assert fight["Ann"].counters == {"level 2 spells": 0}
    with pytest.raises(Refusal, match="level 3 or higher"):
        fight.cast("Ann", "fireball", "Gob", 2)


def test_one_roll_of_a_fireball_serves_all_and_darts_and_rays_go_round(fight):
    fight.add("Orc", hp=100, ac=12)
    fight.cast("Ann", "fireball", "Gob, Orc", dice=[*[2] * 8, 12, 13])
    assert (lost(fight), fight["Orc"].hp) == (16, 92)
    fight.cast("Ann", "magic missile", "Gob, Orc", dice=[2, 2, 2])
    assert (lost(fight), fight["Orc"].hp) == (22, 89)
    fight.cast("Ann", "scorching ray", "Gob", 3, dice=[7, 1, 1, 6, 7, 1, 1, 6])
    assert lost(fight) == 26


def test_a_spell_with_a_choice_asks(fight):
    fight.cast("Ann", "protection from energy", pick="Protection from Cold")
    assert fight.has("Ann") == ["warded from cold"]


@pytest.mark.parametrize(
    ("spell", "dice"), [("fear", [1]), ("gust of wind", [1]), ("heat metal", [1, 1, 1])]
)
def test_nothing_of_a_spell_outlasts_its_minute(fight, spell, dice):
    cast(fight, spell, dice=dice)
    fight.tick("2 minutes")
    assert fight.has("Gob") == fight.has("Ann") == []


@pytest.mark.parametrize("spell", ["counterspell", "dispel magic"])
def test_a_spell_against_magic_may_name_its_target(fight, spell):
    assert cast(fight, spell).events(ev.Reminded)


@pytest.mark.parametrize(
    ("typed", "spell"),
    [
        ("Ada’s Hideous Laughter", "Hideous Laughter"),
        ("adas acid arrow", "Acid Arrow"),
        ("Iris' Hideous Laughter", "Hideous Laughter"),
        ("Ada's Mark", "Hunter's Mark"),
    ],
)
def test_a_spell_is_found_with_an_owner_before_its_name(fifth, typed, spell):
    fifth.edit("Ann", numbers="spell dc 13, spell attack +5")
    assert fifth.cast("Ann", typed, "Gob", dice=Seeded(1)).events(ev.Used)[0].name == spell


def test_a_name_with_other_words_is_confirmed_since_it_may_be_another_spell(fifth):
    with pytest.raises(Question):
        fifth.cast("Ann", "Mass Cure Wounds")
    assert "casts Invisibility" in fifth.cast("Ann", "Greater Invisibility", pick="Invisibility")


def test_a_card_says_who_makes_a_roll_against_its_bearer(fifth):
    text = " ".join(card(fifth.book, fifth.book.conditions["charmed"]))
    assert "rolls of Charisma by its source have advantage" in text
    assert "abilities directed at its source" in text


@pytest.mark.parametrize(
    ("rules", "spell"),
    [
        ("5e", "cure wounds"),
        ("5e", "healing word"),
        ("5e", "bless"),
        ("5e", "spare the dying"),
        ("ose", "cure light wounds"),
    ],
)
def test_a_spell_that_cannot_help_the_dead_is_refused_and_says_why(rules, spell):
    fight = Fight(rules)
    fight.join("Zed", hp=8)
    fight.join("Cy", hp=8)
    fight.give("Cy", "dead")
    with pytest.raises(Refusal, match="Cy is Dead"):
        fight.cast("Zed", spell, "Cy", by="Zed")


def test_a_saved_spell_uses_its_casters_numbers(fifth):
    fifth.edit("Ann", numbers="spell dc 15, spell attack +7")
    fifth.do(SaveAbility("Orb", kind="ranged", stakes=Stakes(damage="3"), spell=True), by="Ann")
    fifth.do(SaveAbility("Hail", "Dex", stakes=Stakes(damage="5"), spell=True), by="Ann")
    fifth.cast("Ann", "orb", "Gob", by="Ann", dice=[5])
    fifth.cast("Ann", "hail", "Gob", by="Ann", dice=[14])
    fifth.cast("Ann", "hail", "Gob", by="Ann", dice=[15])
    assert fifth["Gob"].hp == 12


@pytest.mark.parametrize(("level", "left"), [(None, 2), (1, 1)])
def test_a_saved_spell_spends_the_slot_that_it_is_cast_with(fifth, level, left):
    fifth.counter("Ann", "level 1 spells", set="2")
    fifth.do(SaveAbility("Zap", stakes=Stakes(damage="3"), spell=True), by="Ann")
    fifth.cast("Ann", "zap", "Gob", level, by="Ann")
    assert fifth["Ann"].counters["level 1 spells"] == left


def test_a_save_for_concentration_is_told_apart_from_the_next_dart(fight):
    fight.cast("Ann", "blur")
    said = fight.cast("Gob", "magic missile", "Ann", dice=[1, 15] * 3)
    assert said.text.count("Ann takes 2 force") == said.text.count("(Concentration)\n") == 3


@pytest.mark.parametrize("spell", ["mirror image", "goodberry"])
def test_a_spells_count_ends_with_it(fight, spell):
    fight.cast("Ann", spell)
    assert fight["Ann"].counters
    fight.tick("25 hours")
    assert fight["Ann"].counters == {}


@pytest.mark.parametrize(("who", "condition"), [("Ann", "blinded"), ("Gob", "invisible")])
def test_a_caster_who_cannot_see_its_target_is_reminded(fight, who, condition):
    assert "can see" not in cast(fight, "sacred flame", dice=[20])
    fight.give(who, condition)
    assert "a target that the caster can see" in cast(fight, "sacred flame", dice=[20])
