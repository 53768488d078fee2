"""What a monster's hit leaves behind: poison, paralysis, disease, slime and drained levels."""

import pytest

from bot.engine.model import events
from bot.engine.model.viewer import REFEREE
from bot.engine.refusal import Refusal
from bot.engine.views.encounter import encounter_view
from bot.render.actors.roster import roster
from tests.engine.actors.rig import FAIL, HIT, MISS, PASS, against, wait


@pytest.mark.parametrize(("save", "has"), [(FAIL, ["dead"]), (PASS, [])])
def test_a_vipers_poison_kills_at_once(save, has):
    fight = against("Pit Viper")
    fight.attack("Foe", "Ann", dice=[HIT, 2, save])
    assert fight.has("Ann") == has


def test_a_miss_asks_for_no_save():
    fight = against("Pit Viper")
    assert fight.attack("Foe", "Ann", dice=[MISS]).asked == [20]


def test_a_black_widows_poison_kills_after_a_turn():
    fight = against("Black Widow")
    fight.attack("Foe", "Ann", dice=[HIT, 1, 1, FAIL])
    fight.attack("Foe", "Bo", dice=[HIT, 1, 1, PASS])
    wait(fight, 59)
    assert fight.has("Ann") == ["envenomed"]
    wait(fight, 1)
    assert (fight.has("Ann"), fight.has("Bo")) == (["dead"], [])


@pytest.mark.parametrize(("save", "has"), [(9, ["envenomed"]), (10, [])])
def test_a_crab_spiders_poison_is_saved_against_at_plus_two(save, has):
    fight = against("Crab Spider")
    fight.attack("Foe", "Ann", dice=[HIT, 1, save] + [4] * len(has))
    assert fight.has("Ann") == has


@pytest.mark.parametrize(("save", "has"), [(FAIL, ["dead"]), (PASS, [])])
def test_a_sea_snakes_save_comes_turns_later(save, has):
    fight = against("Sea Snake")
    fight.attack("Foe", "Ann", dice=[HIT, 1])
    wait(fight, 179)
    wait(fight, 1, dice=[save])
    wait(fight, 59)
    fight.tick()
    assert fight.has("Ann") == has


def test_a_tarantellas_victim_drops_after_five_turns_until_the_dance_ends():
    fight = against("Tarantella")
    fight.attack("Foe", "Ann", dice=[HIT, 1, FAIL, 3, 3])
    fight.attack("Foe", "Bo", dice=[HIT, 1, FAIL, 2, 2])
    wait(fight, 300)
    assert (fight.has("Ann"), fight.has("Bo")) == (["danced out", "dancing"], [])
    wait(fight, 60)
    assert fight.has("Ann") == []


def test_a_killer_bee_dies_and_leaves_its_sting():
    fight = against("Killer Bee")
    fight.attack("Foe", "Ann", dice=[MISS])
    assert fight.has("Foe") == []
    fight.attack("Foe", "Ann", dice=[HIT, 2, PASS])
    wait(fight, 3)
    assert (fight.has("Foe"), fight["Ann"].hp) == (["dead"], 55)


def test_a_ghoul_paralyses_for_2d4_turns():
    fight = against("Ghoul")
    fight.attack("Foe", "Ann", dice=[HIT, 1, PASS, MISS, HIT, 2, FAIL, 1, 2])
    wait(fight, 179)
    assert (fight.has("Ann"), fight["Ann"].hp) == (["paralysed"], 57)
    wait(fight, 1)
    assert fight.has("Ann") == []


@pytest.mark.parametrize(("victim", "saves"), [("Elf", 0), ("Hill Giant", 0), ("Ogre", 1)])
def test_a_ghoul_cannot_paralyse_an_elf_or_a_giant(victim, saves):
    fight = against("Ghoul")
    fight.add(victim, hp=20)
    fight.attack("Foe", victim, dice=[MISS, MISS, 19, 2] + [1, 1, 1] * saves)
    assert fight.has(victim) == ["paralysed"] * saves


def test_a_crawlers_tentacle_deals_no_damage():
    fight = against("Carcass Crawler")
    fight.attack("Foe", "Ann", dice=[MISS] * 7 + [HIT, FAIL, 1, 1])
    assert (fight.has("Ann"), fight["Ann"].hp) == (["paralysed"], 60)


@pytest.mark.parametrize(
    ("monster", "dice", "level", "max_hp"),
    [("Wight", [HIT], 2, 40), ("Spectre", [HIT, 1], 1, 20), ("Wight", [MISS], 3, 60)],
)
def test_energy_drain_takes_levels_and_their_hit_points(monster, dice, level, max_hp):
    fight = against(monster)
    fight.attack("Foe", "Ann", dice=dice)
    assert (fight["Ann"].sheet.level, fight["Ann"].max_hp) == (level, max_hp)


def test_a_shadows_drain_comes_back_whole_after_eight_turns():
    fight = against("Shadow")
    for _ in range(2):
        fight.attack("Foe", "Ann", dice=[HIT, 1])
    wait(fight, 479)
    assert fight["Ann"].sheet.scores["strength"] == 7
    assert "regains 2" in fight.tick()
    assert fight["Ann"].sheet.scores["strength"] == 9


@pytest.mark.parametrize(
    ("dice", "has"),
    [([2], []), ([1, PASS], []), ([1, FAIL, 2], ["diseased"]), ([1, FAIL, 1, 1], ["dead"])],
)
def test_one_rat_bite_in_twenty_brings_disease(dice, has):
    fight = against("Giant Rat")
    fight.attack("Foe", "Ann", dice=[HIT, 1, *dice])
    fight.tick("1 day")
    fight.tick()  # a span stops short of a death
    assert fight.has("Ann") == has


def test_a_mummy_terrifies_and_rots():
    fight = against("Mummy")
    fight.use("Foe", "terror", "Ann, Bo", dice=[FAIL, PASS])
    assert (fight.has("Ann"), fight.has("Bo")) == (["terrified"], [])
    fight.attack("Foe", "Bo", dice=[HIT, 4])
    assert fight.has("Bo") == ["rotting"]


@pytest.mark.parametrize(("victim", "dice", "has"), [("Zombie", [], []), ("Orc", [1], ["dead"])])
def test_poison_does_nothing_to_the_undead(victim, dice, has):
    fight = against("Pit Viper")
    fight.add(victim, hp=9)
    fight.attack("Foe", victim, dice=[19, 1, *dice])
    assert fight.has(victim) == has


def test_green_slime_kills_unless_it_is_burnt_off():
    fight = against("Green Slime")
    fight.attack("Foe", "Ann, Bo", dice=[HIT, 1, HIT, 1])
    fight.take_offer(fight.damage("Bo", 2, "fire"))
    wait(fight, 7)
    fight.tick()  # a span stops short of a death
    assert ("dead" in fight.has("Ann"), fight.has("Bo")) == (True, [])


@pytest.mark.parametrize(
    ("rider", "dice", "has"),
    [
        ("poison", [FAIL], ["dead"]),
        ("poison", [PASS], []),
        ("paralysis", [FAIL, 1, 1], ["paralysed"]),
        ("turn to stone", [FAIL], ["petrified"]),
        ("disease", [1, FAIL, 4], ["diseased"]),
        ("blood sucking", [], ["blood drain"]),
        ("constriction", [], ["constricted"]),
        ("stun", [FAIL], ["reeling"]),
        ("blindness", [FAIL], ["blind"]),
    ],
)
def test_a_typed_rider_acts(rider, dice, has):
    fight = against("Orc")
    fight.add("Thing", hp=5, ac=5, attacks=f"bite 1d6 + {rider}")
    fight.attack("Thing", "Ann", dice=[HIT, 1, *dice])
    assert fight.has("Ann") == has


def test_magic_does_not_heal_the_rotting():
    fight = against("Mummy")
    fight.attack("Foe", "Ann", dice=[HIT, 9])
    with pytest.raises(Refusal, match="Ann cannot be healed: Ann is Rotting"):
        fight.cast("Bo", "cure light wounds", "Ann")
    fight.cast("Bo", "cure disease", "Ann")
    fight.cast("Bo", "cure light wounds", "Ann", dice=[3])
    assert fight["Ann"].hp == 55


def test_a_cure_in_time_stops_a_slow_poison():
    fight = against("Black Widow")
    fight.attack("Foe", "Ann", dice=[HIT, 1, 1, FAIL])
    fight.cast("Bo", "neutralize poison", "Ann")
    wait(fight, 60)
    assert fight.has("Ann") == []


def test_a_ghoul_leaves_the_paralysed_for_someone_else():
    fight = against("Ghoul")
    fight.add("Orc", hp=4)
    fight.attack("Foe", "Ann", dice=[HIT, 1, FAIL, 1, 1])
    assert fight["Ann"].hp == 59
    fight.attack("Foe, Orc", "Ann, Bo", dice=[MISS] * 3)
    assert fight["Foe"].last_target == fight["Bo"].id


@pytest.mark.parametrize(
    ("monster", "victim", "dice"),
    [
        ("Wight", "Zombie", [20]),
        ("Gelatinous Cube", "Zombie", [20, 1, 1]),
        ("Pit Viper", "Bronze Golem", [20, 1]),
    ],
)
def test_a_rider_does_nothing_to_one_that_it_cannot_harm(monster, victim, dice):
    fight = against(monster)
    fight.add(victim, hp=20)
    said = fight.attack("Foe", victim, dice=dice)
    assert said.events(events.Unaffected)
    assert (fight.has(victim), fight[victim].max_hp) == ([], 20)


def test_green_slime_goes_with_a_victim_who_leaves_it_behind():
    fight = against("Green Slime")
    fight.attack("Foe", "Ann", dice=[HIT, 1])
    fight.remove("Foe")
    assert fight.has("Ann") == ["slimed"]


@pytest.mark.parametrize("by_spell", [True, False])
def test_green_slime_dies_on_its_victim(by_spell):
    fight = against("Green Slime")
    fight.attack("Foe", "Ann", dice=[HIT, 1])
    if by_spell:
        fight.cast("Bo", "cure disease", "Foe")
    else:
        fight.damage("Foe", 30, "cold")
    assert fight.has("Ann") == []


@pytest.mark.parametrize("doom", ["envenomed", "mortally ill", "withering", "drowning", "slimed"])
@pytest.mark.parametrize("is_stone", [False, True])
def test_what_kills_flesh_in_time_does_not_kill_stone(doom, is_stone):
    fight = against("Ogre")
    fight.give("Ann", doom, duration="2 rounds")
    if is_stone:
        fight.give("Ann", "petrified")
    for _ in range(3):
        fight.tick()
    assert (fight.has("Ann"), fight["Ann"].hp) == (
        (["petrified"], 60) if is_stone else (["dead"], 0)
    )


def test_slow_poison_is_shown_as_fatal_and_named_at_the_death(delvers):
    delvers.add("Crab Spider", hp=9, hidden=True)
    assert "then dies" in delvers.attack("Crab Spider", "Bo", dice=[19, 3, 2, 1])
    assert "fatal in 1 turn" in "".join(roster(encounter_view(REFEREE, delvers.encounter)))
    delvers.explore()
    assert "Bo is Dead (poison)" in delvers.tick()
