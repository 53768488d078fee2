"""The OSE spells that heal, raise and lift curses, and their reverses."""

import pytest

from bot.engine.refusal import Refusal
from tests.engine.abilities.rig import (
    DAY,
    fight_with,
    needs,
    passes,
    rounds_of,
)


@pytest.mark.parametrize(
    ("caster", "spell", "cured"),
    [
        ("Cleo", "cure disease", "diseased"),
        ("Cleo", "cure disease", "withering"),
        ("Cleo", "cure light wounds", "paralysed"),
        ("Cleo", "cure light wounds", "blistered"),
        ("Cleo", "darkness", "magic light"),
        ("Cleo", "continual light", "continual darkness"),
        ("Cleo", "neutralize poison", "envenomed"),
        ("Cleo", "remove curse", "cursed aim"),
        ("Cleo", "remove quest", "quest"),
        ("Mab", "continual darkness", "continual light"),
        ("Mab", "dispel magic", "blessed"),
        ("Mab", "light", "magic darkness"),
        ("Mab", "remove curse", "cursed"),
        ("Mab", "remove geas", "geas"),
        ("Mab", "stone to flesh", "petrified"),
    ],
)
def test_a_cure_ends_its_own_kind_of_condition_and_no_other(caster, spell, cured):
    fight = fight_with()
    fight.give("Bo", "blind")
    fight.give("Bo", cured)
    fight.cast(caster, spell, "Bo")
    assert fight.has("Bo") == ["blind"]


@pytest.mark.parametrize(("size", "dice", "amount"), [("light", [4], 5), ("serious", [4, 3], 9)])
def test_wounds_are_cured_and_caused(size, dice, amount):
    fight = fight_with("Orc")
    fight.damage("Bo", 20)
    fight.cast("Cleo", f"cure {size} wounds", "Bo", dice=dice)
    assert fight["Bo"].hp == 30 + amount
    fight.cast("Cleo", f"cause {size} wounds", "Orc", dice=[7])  # 7 + 5 misses AC 13
    fight.cast("Cleo", f"cause {size} wounds", "Orc", dice=[8, *dice])
    assert fight["Orc"].hp == 50 - amount


def test_cure_light_wounds_heals_the_dying_before_it_frees_them():
    fight = fight_with()
    fight.give("Bo", "paralysed")
    fight.damage("Bo", 50)
    fight.cast("Cleo", "cure light wounds", "Bo", dice=[2])
    assert (fight["Bo"].hp, fight.has("Bo")) == (3, ["paralysed"])


def test_the_referee_picks_what_a_curse_does():
    fight = fight_with("Orc")
    said = fight.cast("Cleo", "curse", "Orc", dice=[2])
    assert needs(fight, "Orc", "Bo") == 12
    fight.take_offer(said, "-4")
    assert needs(fight, "Orc", "Bo") == 16
    fight = fight_with("Orc")
    fight.take_offer(fight.cast("Cleo", "curse", "Orc", dice=[2]), "-2")
    assert [passes(fight, "Orc", "death", face) for face in (13, 14)] == [False, True]


def test_a_caused_disease_weakens_blocks_cures_and_kills():
    fight = fight_with("Orc")
    fight.damage("Bo", 10)
    fight.give("Bo", "withering", duration="2 rounds")
    assert needs(fight, "Bo", "Orc") == 15
    with pytest.raises(Refusal, match="Bo cannot be healed"):
        fight.cast("Cleo", "cure light wounds", "Bo")
    assert fight["Bo"].hp == 40
    fight.tick()
    fight.tick()
    assert fight.has("Bo") == ["dead"]


def test_cure_disease_kills_green_slime_and_nothing_else():
    fight = fight_with("Green Slime", "Orc")
    fight.cast("Cleo", "cure disease", "Green Slime")
    fight.cast("Cleo", "cure disease", "Orc")
    assert (fight.has("Green Slime"), fight.has("Orc")) == (["dead"], [])


def test_remove_fear_adds_the_casters_level_to_a_save():
    fight = fight_with()
    fight.give("Bo", "fleeing")
    fight.cast("Cleo", "remove fear", "Bo", dice=[4])
    assert fight.has("Bo") == ["fleeing"]
    fight.cast("Cleo", "remove fear", "Bo", dice=[5])
    assert "fleeing" not in fight.has("Bo")


def test_remove_fear_frees_one_who_is_frozen_with_terror():
    fight = fight_with()
    fight.give("Bo", "terrified")
    fight.cast("Cleo", "remove fear", "Bo")
    assert "terrified" not in fight.has("Bo")


@pytest.mark.parametrize("condition", ["Petrified", "Swallowed"])
def test_a_cure_by_touch_is_no_use_to_stone_or_through_a_belly(condition):
    fight = fight_with()
    fight.damage("Bo", 5)
    fight.give("Bo", condition)
    with pytest.raises(Refusal, match=condition):
        fight.cast("Cleo", "cure light wounds", "Bo")


def test_a_swallowed_cleric_can_cure_herself():
    fight = fight_with()
    fight.damage("Cleo", 5)
    fight.give("Cleo", "swallowed")
    fight.cast("Cleo", "cure light wounds", "Cleo", dice=[4])
    assert fight["Cleo"].hp == fight["Cleo"].max_hp


@pytest.mark.parametrize("damage", [50, 1])
def test_raise_dead_leaves_one_hit_point_for_two_weeks(damage):
    fight = fight_with()
    fight.damage("Bo", damage)
    fight.give("Bo", "dead")
    fight.cast("Cleo", "raise dead", "Bo")
    with pytest.raises(Refusal, match="Bo cannot be healed"):
        fight.cast("Cleo", "cure light wounds", "Bo")
    assert (fight["Bo"].hp, fight.has("Bo")) == (1, ["newly raised"])
    assert rounds_of(fight, "Bo") == 14 * DAY


def test_raise_dead_destroys_undead_that_fail_to_save():
    fight = fight_with("Skeleton")
    fight.cast("Cleo", "raise dead", "Skeleton", dice=[16])
    assert fight.has("Skeleton") == []
    fight.cast("Cleo", "raise dead", "Skeleton", dice=[15])
    assert fight.has("Skeleton") == ["dead"]


def test_neutralize_poison_revives_when_the_referee_agrees():
    fight = fight_with()
    fight.give("Bo", "envenomed", duration="1 round")
    fight.tick()
    said = fight.cast("Cleo", "neutralize poison", "Bo")
    assert fight.has("Bo") == ["dead"]
    fight.take_offer(said)
    assert (fight["Bo"].hp, fight.has("Bo")) == (1, [])


def test_remove_curse_lifts_one_of_several_as_the_referee_chooses():
    fight = fight_with()
    fight.give("Bo", "cursed")
    fight.give("Bo", "cursed", detail="warts")
    said = fight.cast("Cleo", "remove curse", "Bo")
    fight.take_offer(said, "End Cursed on")
    assert [active.detail for active in fight["Bo"].conditions] == ["warts"]
    with pytest.raises(Refusal, match="chosen instead"):
        fight.take_offer(said, "End Cursed (warts)")


def test_a_curse_and_the_penalty_chosen_for_it_are_one_curse():
    fight = fight_with()
    fight.take_offer(fight.cast("Mab", "curse", "Bo", dice=[2]), "-4")
    assert fight.has("Bo") == ["cursed aim"]
    fight.cast("Cleo", "remove curse", "Bo")
    assert fight.has("Bo") == []


def test_remove_curse_says_that_it_found_nothing_and_offers_a_made_up_curse():
    fight = fight_with()
    assert "Bo is unaffected: nothing is seen" in fight.cast("Cleo", "remove curse", "Bo")
    fight.custom("Bo", "Cursed")
    said = fight.cast("Cleo", "remove curse", "Bo")
    assert "The referee's buttons choose what it ends" in said
    fight.take_offer(said, "End Cursed")
    assert fight.has("Bo") == []


def test_a_cure_with_no_target_is_for_its_caster_only_if_she_needs_it():
    fight = fight_with()
    fight.damage("Bo", 10)
    fight.cast("Cleo", "cure light wounds", pick="Bo", dice=[3])
    fight.damage("Cleo", 10)
    fight.cast("Cleo", "cure light wounds", dice=[3])
    assert (fight["Bo"].hp, fight["Cleo"].hp) == (44, 34)


@pytest.mark.parametrize("ban", ["rotting", "withering", "newly raised"])
@pytest.mark.parametrize("spell", ["raise dead", "neutralize poison"])
@pytest.mark.parametrize("is_dead", [True, False])
def test_one_who_cannot_be_healed_comes_back_with_a_hit_point(ban, spell, is_dead):
    fight = fight_with()
    fight.give("Bo", ban)
    fight.damage("Bo", 50)
    if is_dead:
        fight.give("Bo", "dead")
    said = fight.cast("Cleo", spell, "Bo")
    if spell == "neutralize poison":
        fight.take_offer(said)
    assert fight["Bo"].hp == 1
    assert not {"dead", "dying"} & set(fight.has("Bo"))


@pytest.mark.parametrize(
    ("monster", "weapon", "dice", "left"),
    [
        ("Cave Locust", "spit", [19, 1], []),
        ("Swamp Termite", "spray", [19, 1], []),
        ("Troglodyte", "bite", [1, 1], []),
        ("Bull Shark", "ram", [19, 1], ["reeling"]),
    ],
)
def test_neutralize_poison_ends_only_what_a_poison_left(monster, weapon, dice, left):
    fight = fight_with(monster)
    fight.attack(monster, "Bo", weapon, dice=dice)
    assert fight.has("Bo")
    fight.cast("Cleo", "neutralize poison", "Bo")
    assert fight.has("Bo") == left


def test_neutralize_poison_offers_to_end_the_blindness_from_a_cobra():
    fight = fight_with("Spitting Cobra")
    fight.attack("Spitting Cobra", "Bo", "spit", dice=[19, 1])
    said = fight.cast("Cleo", "neutralize poison", "Bo")
    assert fight.has("Bo") == ["blind"]
    fight.take_offer(said, "End Blind")
    assert fight.has("Bo") == []


def test_cure_disease_rids_a_victim_of_green_slime():
    fight = fight_with("Green Slime")
    fight.attack("Green Slime", "Bo", dice=[19, 1])
    fight.cast("Cleo", "cure disease", "Bo")
    assert fight.has("Bo") == []


@pytest.mark.parametrize(
    ("caster", "spell"),
    [
        ("Cleo", "remove fear"),
        ("Cleo", "protection from evil 10' radius"),
        ("Mab", "water breathing"),
    ],
)
def test_a_spell_for_the_living_is_not_spent_on_a_corpse(caster, spell):
    fight = fight_with()
    fight.give("Bo", "dead")
    with pytest.raises(Refusal, match="Bo is Dead"):
        fight.cast(caster, spell, "Bo")
