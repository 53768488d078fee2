"""A monster's numbers, routines and holds, and what takes them from it."""

import pytest

from bot.engine.model import events
from bot.engine.model.events import Counted
from bot.engine.refusal import Question, Refusal
from bot.render.posts.narration import Narration
from tests.engine.actors.rig import FAIL, HIT, MISS, PASS, against, wait
from tests.support.fight import Fight


def test_a_ghoul_has_its_printed_numbers():
    fight = Fight()
    fight.add("Ghoul", dice=[3, 8])
    ghoul = fight["Ghoul"]
    assert (ghoul.hp, ghoul.sheet.ac, ghoul.sheet.bonus, ghoul.sheet.morale) == (11, 13, 1, 9)
    assert ghoul.sheet.scores == {
        "death": 12,
        "wands": 13,
        "paralysis": 14,
        "breath": 15,
        "spells": 16,
    }


def test_a_hydra_asks_its_size_and_has_eight_hit_points_for_each_head():
    fight = Fight()
    with pytest.raises(Question) as asked:
        fight.add("Hydra")
    assert len(asked.value.choices) == 8
    fight.add("Hydra", pick="Hydra, HD 6 (48 hp)")
    assert (fight["Hydra"].hp, len(fight["Hydra"].sheet.routines[0])) == (48, 6)


@pytest.mark.parametrize(
    ("damage", "healing", "bites"), [(7, 0, 5), (8, 0, 4), (39, 0, 1), (17, 2, 4)]
)
def test_a_hydra_loses_a_bite_for_each_eight_damage(damage, healing, bites):
    fight = against("hydra (5 hd)", hp=40)
    fight.damage("Foe", damage)
    if healing:
        fight.heal("Foe", healing)
    assert fight.attack("Foe", "Ann", dice=[MISS] * bites).asked == [20] * bites


@pytest.mark.parametrize(
    ("dice", "hp"),
    [([HIT, 1, HIT, 2, 8, 8, MISS], 41), ([HIT, 1, MISS, HIT, 2], 57)],
)
def test_a_bear_hugs_only_after_both_paws(dice, hp):
    fight = against("Black Bear")
    fight.attack("Foe", "Ann", dice=dice)
    assert fight["Ann"].hp == hp


def test_a_stirge_dives_then_drinks_until_it_is_killed():
    fight = against("Stirge")
    fight.attack("Foe", "Ann", dice=[8, 1])
    wait(fight, 2, dice=[2, 3])
    assert (fight["Ann"].hp, fight["Foe"].hp) == (54, 30)
    with pytest.raises(Refusal):
        fight.attack("Foe", "Bo")
    fight.attack("Ann", "Foe", "sword", dice=[MISS])
    fight.damage("Foe", 30)
    wait(fight, 1)
    assert (fight.has("Ann"), fight["Ann"].hp) == ([], 54)


def test_only_a_stirges_first_attack_has_the_bonus():
    fight = against("Stirge")
    fight.attack("Foe", "Ann", dice=[7])
    fight.attack("Foe", "Ann", dice=[9])
    assert fight.has("Ann") == []


def test_each_tentacle_of_an_octopus_squeezes_and_hinders():
    fight = against("Giant Octopus")
    fight.attack("Foe", "Ann", dice=[HIT, 1, HIT, 1] + [MISS] * 7)
    wait(fight, 1, dice=[3, 2])
    fight.attack("Ann", "Foe", "sword", dice=[13])
    fight.attack("Ann", "Foe", "sword", dice=[14, 4])
    assert (fight["Ann"].hp, fight["Foe"].hp) == (53, 26)


@pytest.mark.parametrize(
    ("monster", "dice", "swallowed"),
    [
        ("Caecilia", [19, 1], True),
        ("Caecilia", [18, 1], False),
        ("Purple Worm", [4, 1, 1], True),
        ("Purple Worm", [3, 1, 1, MISS], False),
        ("Giant Toad", [20, 1], False),
    ],
)
def test_a_good_enough_bite_swallows(monster, dice, swallowed):
    fight = against(monster)
    fight.attack("Foe", "Ann", dice=dice)
    assert fight.has("Ann") == ["swallowed"] * swallowed


def test_the_swallowed_are_digested_until_the_monster_dies():
    fight = against("Caecilia")
    fight.attack("Foe", "Ann", dice=[19, 1])
    wait(fight, 1, dice=[8])
    fight.attack("Ann", "Foe", "dagger", dice=[16])
    fight.damage("Foe", 30)
    wait(fight, 1)
    assert (fight.has("Ann"), fight["Ann"].hp) == ([], 51)


def test_a_charge_deals_double_damage():
    fight = against("Triceratops")
    fight.use("Foe", "charge", "Ann", dice=[HIT, 1, 2, 3])
    fight.attack("Foe", "Bo", dice=[HIT, 1, 2, 3])
    assert (fight["Ann"].hp, fight["Bo"].hp) == (48, 54)


def test_trampling_is_easier_against_the_man_sized():
    fight = against("Normal Rhinoceros")
    fight.add("Orc", hp=20)
    fight.add("Ogre", hp=20)
    fight.attack("Foe", "Orc", "trample", dice=[5, 1, 1])
    fight.attack("Foe", "Ogre", "trample", dice=[8])
    assert (fight["Orc"].hp, fight["Ogre"].hp) == (18, 20)


def test_an_earth_elemental_hits_harder_on_the_ground():
    fight = against("earth elemental (8 hd)")
    fight.give("Bo", "flying")
    fight.attack("Foe", "Ann", dice=[HIT, 2, 3])
    fight.attack("Foe", "Bo", dice=[HIT, 2])
    assert (fight["Ann"].hp, fight["Bo"].hp) == (55, 58)


@pytest.mark.parametrize(("claw", "hp"), [([HIT, 1], 58), ([MISS], 60)])
def test_a_scorpion_stings_better_after_a_claw(claw, hp):
    fight = against("Giant Scorpion")
    fight.attack("Foe", "Ann", dice=[MISS, *claw, 5] + [1, PASS] * (hp < 60))
    wait(fight, 1)
    assert (fight["Ann"].hp, fight.has("Foe")) == (hp, [])


def test_a_manticore_has_spikes_for_four_volleys():
    fight = against("Manticore")
    for name in ("routine 2", "tail spike", "tail spikes", "Tail Spike"):
        fight.attack("Foe", "Ann", name, dice=[MISS] * 6)
    assert fight["Foe"].counters["tail spikes"] == 0


def test_a_volleys_count_is_told_to_the_referee_once():
    said = against("Manticore").attack("Foe", "Ann", "tail spikes", dice=[MISS] * 6)
    narration = Narration(str)
    narration.add(said.events(Counted))
    assert narration.lines() == ["🔢 Foe's tail spikes: **18**/24 (-6)"]


@pytest.mark.parametrize("condition", ["petrified", "sleeping", "swaying"])
@pytest.mark.parametrize(
    ("monster", "bite", "squeeze"), [("Rock Python", [1], [2, 2]), ("Giant Weasel", [1, 1], [2, 2])]
)
def test_a_hold_does_no_harm_while_the_holder_cannot_act(monster, bite, squeeze, condition):
    fight = against(monster)
    fight.attack("Foe", "Ann", dice=[HIT, *bite])
    bitten = fight["Ann"].hp
    fight.give("Foe", condition)
    fight.tick(dice=[])
    assert fight["Ann"].hp == bitten
    fight.lift("Foe", condition)
    fight.tick(dice=squeeze)
    assert fight["Ann"].hp == bitten - 4


def test_one_who_ran_from_a_shrew_is_back_after_a_turn():
    fight = against("Giant Shrew")
    fight.attack("Foe", "Ann", dice=[MISS, FAIL, MISS])
    assert fight.has("Ann") == ["fleeing"]
    fight.tick("1 turn")
    fight.tick()
    assert fight.has("Ann") == []


def test_one_blow_of_the_usual_routine_can_be_named():
    fight = against("Carcass Crawler")
    assert fight.attack("Foe", "Ann", "tentacle", dice=[MISS]).asked == [20]


def test_a_hug_that_is_named_lands_with_no_roll():
    fight = against("Owl Bear")
    fight.attack("Foe", "Ann", "hug", dice=[3, 4])
    assert fight["Ann"].hp == 53


def test_a_worm_does_not_sting_what_it_has_swallowed():
    fight = against("Purple Worm")
    fight.attack("Foe", "Ann", dice=[20, 1, 1])
    assert (fight.has("Ann"), fight["Ann"].hp) == (["swallowed"], 58)


@pytest.mark.parametrize("bat", ["Giant Bat", "Giant Vampire Bat"])
def test_silence_blinds_a_bat_and_light_does_not(bat):
    fight = against(bat)
    fight.cast("Bo", "light", "Foe", dice=[1])
    fight.attack("Foe", "Ann", dice=[MISS])
    fight.give("Foe", "silenced")
    with pytest.raises(Refusal):
        fight.attack("Foe", "Ann")
    fight.attack("Ann", "Foe", "sword", dice=[4])
    assert fight["Foe"].hp == 26


def test_a_silenced_shrew_is_easier_to_hit():
    fight = against("Giant Shrew")
    fight.attack("Ann", "Foe", "sword", dice=[11])
    fight.give("Foe", "silenced")
    fight.attack("Ann", "Foe", "sword", dice=[11, 4])
    assert fight["Foe"].hp == 26


@pytest.mark.parametrize("monster", ["Shrieker", "Dryad", "Sprite", "Draft Horse"])
def test_a_monster_with_no_attack_makes_none(monster):
    with pytest.raises(Refusal, match="No attacks"):
        against(monster).attack("Foe", "Ann")


def test_rats_do_not_bear_down_one_who_is_down():
    fight = against("Normal Rat")
    fight.attack("Foe", "Ann", dice=[MISS, FAIL])
    assert not fight.attack("Foe", "Ann", dice=[MISS]).events(events.Tested)


def test_a_save_that_comes_by_itself_names_its_cause_unless_that_is_hidden():
    fight = against("Troglodyte")
    assert "Stench" in fight.attack("Foe", "Ann", "bite", dice=[MISS, PASS])
    fight.edit("Foe", hidden=True)
    said = fight.attack("Foe", "Bo", "bite", dice=[MISS, PASS])
    assert [test.cause for test in said.events(events.Tested)] == [""]


@pytest.mark.parametrize(
    ("typed", "name"), [("wolf", "Wolf"), ("giant toad", "Giant Toad"), ("GHOUL", "Ghoul")]
)
def test_a_monster_is_named_with_capitals(typed, name):
    fight = Fight()
    fight.add(typed, hp=5)
    assert [actor.name for actor in fight.encounter.actors.values()] == [name]


@pytest.mark.parametrize(
    ("monster", "weapon", "dice", "lost"),
    [
        ("Gnoll", "sword", [4], 5),
        ("Gnoll", None, [2, 2], 4),
        ("Kobold", "sword", [4], 3),
        ("Minotaur", "sword", [4], 6),
        ("Minotaur", "weapon", [4], 6),
    ],
)
def test_strength_tells_only_with_a_weapon_from_the_list(monster, weapon, dice, lost):
    fight = against(monster)
    fight.attack("Foe", "Ann", weapon, dice=[HIT, *dice])
    assert fight["Ann"].hp == 60 - lost


@pytest.mark.parametrize(
    ("monster", "damage"), [("Stirge", [1]), ("Rock Python", [1]), ("Grey Ooze", [1, 1])]
)
@pytest.mark.parametrize("dies", [True, False])
def test_the_harm_of_a_hold_ends_with_the_hold(monster, damage, dies):
    fight = against(monster)
    fight.attack("Foe", "Ann", dice=[HIT, *damage])
    if dies:
        fight.give("Ann", "dead")
    else:
        fight.lift("Foe", "attached")
    assert fight.has("Ann") == ["dead"] * dies


def test_one_whom_rats_bore_down_is_up_once_the_party_goes_on():
    fight = against("Normal Rat")
    fight.attack("Foe", "Ann", dice=[MISS, FAIL])
    fight.remove("Foe")
    assert fight.has("Ann") == ["knocked down"]
    fight.rest("night")
    assert fight.has("Ann") == []


def test_a_silenced_shrieker_draws_no_monster():
    fight = against("Shrieker")
    fight.give("Foe", "silenced")
    with pytest.raises(Refusal, match="Silenced"):
        fight.use("Foe", "shriek")


def test_light_does_not_blind_a_shrew():
    fight = against("Giant Shrew")
    fight.cast("Ann", "light (cleric)", "Foe", dice=[1])
    assert fight.has("Foe") == []


@pytest.mark.parametrize(("monster", "power"), [("Red Dragon", "breath"), ("Shrieker", "shriek")])
def test_a_transformed_monster_cannot_use_its_powers(monster, power):
    fight = against(monster)
    fight.give("Foe", "transformed")
    with pytest.raises(Refusal, match=r"cannot use|has no ability"):
        fight.use("Foe", power, "Ann")


def test_a_size_typed_in_small_letters_is_named_as_hit_dice_are():
    assert "Hydra (7 HD) joins" in Fight().add("hydra (7 hd)", hp=56)


@pytest.mark.parametrize(
    "name", ["Gecko", "Tuatara", "Crab Spider", "Black Widow", "Fire Beetle", "Tiger Beetle"]
)
def test_one_of_a_giant_kind_may_be_called_giant(name):
    fight = Fight()
    fight.add(name, hp=9)
    fight.add(f"Giant {name}", hp=9)
    assert fight[f"Giant {name}"].sheet.ac == fight[name].sheet.ac is not None
