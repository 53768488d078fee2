"""What monsters do, with scripted dice. Ann and Bo have AC 10, and pass any save on a 12."""

import pytest

from bot.engine.model import events
from bot.engine.refusal import Question, Refusal
from tests.support.fight import Fight

NUMBERS = "death 12, wands 12, paralysis 12, breath 12, spells 12, strength 9"
HIT, MISS, PASS, FAIL = 15, 1, 12, 11


def against(monster, hp=30):
    """A fight with the monster, which is renamed Foe."""
    fight = Fight()
    for name in ("Ann", "Bo"):
        fight.join(name, hp=60, ac="9 [10]", numbers=NUMBERS, level=3)
    fight.add(monster, hp=hp)
    fight.edit(list(fight.encounter.actors.values())[-1].name, name="Foe")
    return fight


def wait(fight, rounds, dice=()):
    fight.tick(f"{rounds} rounds", dice=dice)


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


def test_a_cockatrice_turns_flesh_to_stone_that_takes_no_damage():
    fight = against("Cockatrice")
    fight.attack("Foe", "Ann", dice=[HIT, 3, FAIL])
    fight.attack("Foe", "Bo", dice=[HIT, 3, PASS])
    fight.damage("Ann, Bo", 5)
    assert (fight.has("Ann"), fight["Ann"].hp) == (["petrified"], 57)
    assert (fight.has("Bo"), fight["Bo"].hp) == ([], 52)


def test_a_gaze_spares_those_who_avert_their_eyes():
    fight = against("Medusa")
    fight.give("Bo", "averting eyes")
    fight.use("Foe", "gaze", "Ann, Bo", dice=[FAIL])
    assert (fight.has("Ann"), fight.has("Bo")) == (["petrified"], ["averting eyes"])


def test_melee_with_a_basilisk_meets_its_gaze_and_a_bow_does_not():
    fight = against("Basilisk")
    fight.attack("Ann", "Foe", "sword", dice=[MISS, FAIL])
    fight.attack("Bo", "Foe", "long bow", dice=[MISS])
    assert (fight.has("Ann"), fight.has("Bo")) == (["petrified"], [])


@pytest.mark.parametrize("guard", ["averting eyes", "using a mirror"])
def test_a_guard_against_a_gaze_ends_with_the_fight(guard):
    fight = against("Basilisk")
    fight.give("Ann", guard)
    fight.damage("Foe", "99")
    fight.explore(dice=[])
    assert fight.has("Ann") == []


def test_averting_the_eyes_costs_four_to_hit():
    fight = against("Basilisk")
    fight.give("Ann", "averting eyes")
    fight.attack("Ann", "Foe", "sword", dice=[18])
    fight.attack("Ann", "Foe", "sword", dice=[19, 5])
    assert fight["Foe"].hp == 25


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


def test_a_mummy_halves_a_blow_of_several_types_as_a_whole():
    fight = against("Mummy")
    fight.attack("Ann", "Foe", damage="1d6[fire]+1d6[magic]", dice=[20, 3, 5])
    assert fight["Foe"].hp == 30 - 4


def test_a_dragon_breathes_its_hit_points_three_times_a_day():
    fight = against("Red Dragon", hp=45)
    fight.damage("Foe", 34)
    for _ in range(3):
        fight.use("Foe", "breath", "Ann, Bo", dice=[FAIL, PASS])
    assert (fight["Ann"].hp, fight["Bo"].hp) == (60 - 3 * 11, 60 - 3 * 5)
    with pytest.raises(Refusal):
        fight.use("Foe", "breath", "Ann")


def test_a_gold_dragons_two_breaths_share_their_uses():
    fight = against("Gold Dragon", hp=10)
    fight.use("Foe", "breath", "Ann", dice=[FAIL])
    fight.use("Foe", "gas breath", "Ann", dice=[FAIL])
    assert (fight["Foe"].counters["breath"], fight["Ann"].hp) == (1, 40)


@pytest.mark.parametrize(
    ("breather", "victim", "dice", "hp"),
    [
        ("Red Dragon", "Gold Dragon", [], 40),
        ("Red Dragon", "White Dragon", [1], 10),
        ("Green Dragon", "Gold Dragon", [], 40),
        ("Green Dragon", "Red Dragon", [1], 10),
    ],
)
def test_a_breath_does_not_harm_its_own_kind(breather, victim, dice, hp):
    fight = against(breather)
    fight.add(victim, hp=40)
    fight.use("Foe", "breath", victim, dice=dice)
    assert fight[victim].hp == hp


def test_a_hellhound_breathes_a_die_for_each_hit_die():
    fight = against("hellhound (4 hd)")
    fight.use("Foe", "breath", "Ann", dice=[FAIL, 1, 2, 3, 4])
    assert fight["Ann"].hp == 50


def test_a_storm_giant_waits_five_rounds_between_bolts():
    fight = against("Storm Giant", hp=20)
    fight.use("Foe", "lightning bolt", "Ann", dice=[FAIL])
    wait(fight, 4)
    with pytest.raises(Refusal):
        fight.use("Foe", "lightning bolt", "Ann")
    wait(fight, 1)
    fight.use("Foe", "lightning bolt", "Ann", dice=[PASS])
    assert fight["Ann"].hp == 30


def test_a_troll_heals_after_three_rounds_but_never_its_burns():
    fight = against("Troll")
    fight.damage("Foe", 7)
    fight.damage("Foe", 5, "fire")
    wait(fight, 3)
    assert fight["Foe"].hp == 18
    wait(fight, 1)
    assert fight["Foe"].hp == 21
    wait(fight, 9)
    assert fight["Foe"].hp == 25


def test_a_troll_gets_up_after_2d6_rounds():
    fight = against("Troll")
    fight.damage("Foe", 30, dice=[2, 3])
    wait(fight, 4)
    assert "dead" in fight.has("Foe")
    wait(fight, 1)
    assert (fight.has("Foe"), fight["Foe"].hp) == (["regenerating"], 3)


@pytest.mark.parametrize("by_sword", [0, 30])
def test_a_burnt_troll_stays_dead(by_sword):
    fight = against("Troll")
    if by_sword:
        fight.damage("Foe", by_sword, dice=[1, 1])
    fight.damage("Foe", 31 - by_sword, "fire")
    wait(fight, 20)
    assert (fight.has("Foe"), fight["Foe"].hp) == (["dead"], 0)


def test_a_thoul_heals_only_while_it_lives():
    fight = against("Thoul")
    fight.damage("Foe", 5)
    wait(fight, 2)
    assert fight["Foe"].hp == 27
    fight.damage("Foe", 27)
    wait(fight, 2)
    assert fight["Foe"].hp == 0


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


@pytest.mark.parametrize(
    ("monster", "damage", "lost"),
    [
        ("Wight", "1d6", 0),
        ("Wight", "1d6[silver]", 6),
        ("Wight", "1d6[magic]", 6),
        ("Werewolf", "1d6", 0),
        ("Werewolf", "1d6[silver]", 6),
        ("Wraith", "1d6[silver]", 3),
        ("Wraith", "1d6[magic]", 6),
        ("Spectre", "1d6[silver]", 0),
        ("Spectre", "1d6[magic]", 6),
        ("Mummy", "1d6", 0),
        ("Mummy", "1d6[fire]", 3),
        ("Fire Giant", "1d6[fire]", 0),
        ("Fire Giant", "1d6[cold]", 6),
        ("Red Dragon", "1d6[fire]", 0),
        ("Black Pudding", "1d6[magic]", 0),
        ("Black Pudding", "1d6[fire]", 6),
    ],
)
def test_what_harms_a_monster(monster, damage, lost):
    fight = against(monster)
    fight.attack("Ann", "Foe", damage=damage, dice=[20, 6])
    assert fight["Foe"].hp == 30 - lost


@pytest.mark.parametrize(("victim", "dice", "has"), [("Zombie", [], []), ("Orc", [1], ["dead"])])
def test_poison_does_nothing_to_the_undead(victim, dice, has):
    fight = against("Pit Viper")
    fight.add(victim, hp=9)
    fight.attack("Foe", victim, dice=[19, 1, *dice])
    assert fight.has(victim) == has


def test_a_harpys_song_is_saved_against_once():
    fight = against("Harpy")
    fight.use("Foe", "song", "Ann, Bo", dice=[FAIL, PASS])
    assert (fight.has("Ann"), fight.has("Bo")) == (["charmed to serve them"], ["deaf to the song"])
    for refused in (lambda: fight.attack("Ann", "Foe"), lambda: fight.use("Foe", "song", "Bo")):
        with pytest.raises(Refusal):
            refused()


def test_a_troglodytes_stench_is_saved_against_once():
    fight = against("Troglodyte")
    fight.attack("Ann", "Foe", "sword", dice=[MISS, FAIL])
    fight.attack("Bo", "Foe", "sword", dice=[MISS, PASS])
    fight.attack("Ann", "Foe", "sword", dice=[15])
    fight.attack("Bo", "Foe", "sword", dice=[15, 4])
    assert fight["Foe"].hp == 26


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


def test_a_warp_beast_is_harder_to_hit():
    fight = against("Warp Beast")
    fight.attack("Ann", "Foe", "sword", dice=[16])
    fight.attack("Ann", "Foe", "sword", dice=[17, 4])
    assert fight["Foe"].hp == 26


def test_a_bronze_golems_heat_is_only_part_of_its_blow():
    fight = against("Bronze Golem")
    fight.add("Fire Giant", hp=50)
    fight.attack("Foe", "Fire Giant", dice=[HIT, 1, 2, 3, 10])
    assert fight["Fire Giant"].hp == 44


def test_a_bronze_golems_blood_burns_when_the_referee_says_it_was_cut():
    fight = against("Bronze Golem")
    hit = fight.attack("Ann", "Foe", damage="1d8[magic]", dice=[20, 4])
    assert fight["Ann"].hp == 60
    fight.take_offer(hit, dice=[FAIL, 3, 4])
    assert fight["Ann"].hp == 53


def test_a_salamanders_aura_needs_no_roll_to_hit():
    fight = against("Flame Salamander")
    fight.add("Fire Giant", hp=50)
    fight.use("Foe", "heat aura", "Ann, Fire Giant", dice=[5])
    assert (fight["Ann"].hp, fight["Fire Giant"].hp) == (55, 50)


def test_an_earth_elemental_hits_harder_on_the_ground():
    fight = against("earth elemental (8 hd)")
    fight.give("Bo", "flying")
    fight.attack("Foe", "Ann", dice=[HIT, 2, 3])
    fight.attack("Foe", "Bo", dice=[HIT, 2])
    assert (fight["Ann"].hp, fight["Bo"].hp) == (55, 58)


def test_green_slime_kills_unless_it_is_burnt_off():
    fight = against("Green Slime")
    fight.attack("Foe", "Ann, Bo", dice=[HIT, 1, HIT, 1])
    fight.take_offer(fight.damage("Bo", 2, "fire"))
    wait(fight, 7)
    fight.tick()  # a span stops short of a death
    assert ("dead" in fight.has("Ann"), fight.has("Bo")) == (True, [])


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


def test_a_red_dragon_takes_half_of_a_fire_ball_with_no_roll():
    fight = against("Red Dragon")
    fight.cast("Bo", "fire ball", "Foe", dice=[6, 6, 6])
    assert fight["Foe"].hp == 21


@pytest.mark.parametrize("monster", ["Wight", "Gargoyle", "Wood Golem"])
def test_sleep_cannot_affect_the_sleepless(monster):
    fight = against(monster)
    with pytest.raises(Refusal):
        fight.cast("Bo", "sleep", "Foe")


def test_one_blow_of_the_usual_routine_can_be_named():
    fight = against("Carcass Crawler")
    assert fight.attack("Foe", "Ann", "tentacle", dice=[MISS]).asked == [20]


def test_a_hug_that_is_named_lands_with_no_roll():
    fight = against("Owl Bear")
    fight.attack("Foe", "Ann", "hug", dice=[3, 4])
    assert fight["Ann"].hp == 53


def test_a_ghoul_leaves_the_paralysed_for_someone_else():
    fight = against("Ghoul")
    fight.add("Orc", hp=4)
    fight.attack("Foe", "Ann", dice=[HIT, 1, FAIL, 1, 1])
    assert fight["Ann"].hp == 59
    fight.attack("Foe, Orc", "Ann, Bo", dice=[MISS] * 3)
    assert fight["Foe"].last_target == fight["Bo"].id


def test_a_worm_does_not_sting_what_it_has_swallowed():
    fight = against("Purple Worm")
    fight.attack("Foe", "Ann", dice=[20, 1, 1])
    assert (fight.has("Ann"), fight["Ann"].hp) == (["swallowed"], 58)


def test_a_mummys_terror_ends_for_all_when_it_attacks_anyone():
    fight = against("Mummy")
    fight.add("Orc", hp=4)
    fight.use("Foe", "terror", "Ann, Bo", dice=[FAIL, PASS])
    fight.attack("Orc", "Ann", "long bow", dice=[MISS])
    assert fight.has("Ann") == ["terrified"]
    fight.attack("Foe", "Bo", dice=[MISS])
    assert fight.has("Ann") == []


@pytest.mark.parametrize(
    ("monster", "weapon", "lost"),
    [
        ("Mummy", "torch", 2),
        ("Black Pudding", "torch", 4),
        ("Wight", "torch", 0),
        ("Wight", "holy water", 4),
        ("Mummy", "holy water", 2),
    ],
)
def test_a_torch_is_fire_and_holy_water_harms_the_undead(monster, weapon, lost):
    fight = against(monster)
    fight.attack("Ann", "Foe", weapon, dice=[20, 4])
    assert fight["Foe"].hp == 30 - lost


@pytest.mark.parametrize(
    ("dice", "hp", "has"), [([51], 60, []), ([50, 3, FAIL], 57, ["envenomed"])]
)
def test_a_torch_burns_yellow_mould_and_may_loose_its_spores(dice, hp, has):
    fight = against("Yellow Mould")
    fight.attack("Ann", "Foe", "torch", dice=[4, *dice])
    assert (fight["Foe"].hp, fight["Ann"].hp, fight.has("Ann")) == (26, hp, has)


def test_spores_need_no_roll_to_hit():
    fight = against("Yellow Mould")
    fight.attack("Foe", "Ann", dice=[3, PASS])
    assert fight["Ann"].hp == 57


def test_a_troll_that_fire_finishes_stays_dead():
    fight = against("Troll")
    fight.damage("Foe", 27)
    fight.attack("Ann", "Foe", "torch", dice=[20, 3])
    wait(fight, 20)
    assert (fight.has("Foe"), fight["Foe"].hp) == (["dead"], 0)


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


def test_a_medusa_that_is_stone_has_no_gaze():
    fight = against("Medusa")
    fight.use("Foe", "gaze", "Foe", dice=[1])
    assert not fight.attack("Ann", "Foe", "sword").events(events.Tested)
    with pytest.raises(Refusal):
        fight.use("Foe", "gaze", "Ann")


def test_a_gorgons_breath_spares_gorgons():
    fight = against("Gorgon")
    fight.add("Gorgon", hp=30)
    fight.use("Foe", "breath", "Ann, Gorgon", dice=[FAIL])
    assert (fight.has("Ann"), fight.has("Gorgon")) == (["petrified"], [])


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


def test_a_hit_on_a_rust_monster_reminds_of_the_weapon_and_a_miss_does_not():
    fight = against("Rust Monster")
    assert not fight.attack("Ann", "Foe", "sword", dice=[MISS]).events(events.Reminded)
    assert fight.attack("Ann", "Foe", "sword", dice=[20, 1]).events(events.Reminded)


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


@pytest.mark.parametrize("monster", ["Orc", "Gargoyle"])
def test_holy_water_does_nothing_to_the_living(monster):
    fight = against(monster)
    assert "Foe is unaffected" in fight.attack("Ann", "Foe", "holy water", dice=[20])
    assert fight["Foe"].hp == 30


def test_holy_water_asks_whether_a_made_up_monster_is_undead(ose):
    ose.edit("Ann", weapon="holy water")
    ose.attack("Ann", "Gob", dice=[20], pick="No")
    ose.attack("Ann", "Gob", dice=[20, 4], pick="Yes")
    assert ose["Gob"].hp == 16


def test_burning_oil_does_not_harm_a_monster_that_breathes_fire(veterans):
    veterans.add("Chimera", hp=40)
    veterans.attack("Bo", "Chimera", "burning oil", dice=[20, 8])
    assert veterans["Chimera"].hp == 40
    veterans.cast("Mab", "fire ball", "Chimera", level=1, dice=[1, 6])
    assert veterans["Chimera"].hp == 34


def test_a_troll_gets_up_from_a_coup_de_grace():
    fight = against("Troll")
    fight.give("Foe", "pinned")
    fight.take_offer(fight.act("Ann", "coup de grace", "Foe"), dice=[1, 1])
    wait(fight, 2)
    assert "dead" not in fight.has("Foe")
    assert fight["Foe"].hp == 3


def test_a_troll_gets_up_from_a_spell_that_kills_outright():
    fight = against("Troll")
    assert "No foe is left" not in fight.cast("Ann", "finger of death", "Foe", dice=[1, 1, 1])
    assert fight.has("Foe") == ["dead", "rising"]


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


@pytest.mark.parametrize("monster", ["Basilisk", "Medusa", "Troglodyte", "Yellow Mould"])
@pytest.mark.parametrize("form", ["petrified", "transformed"])
def test_a_monster_in_another_form_is_safe_to_strike(monster, form):
    fight = against(monster)
    fight.give("Foe", form)
    dice = [MISS] * (form == "transformed")
    if monster == "Yellow Mould" and dice:
        dice = [2, 1]  # It has no armour class, so the damage is rolled unless the die shows 1.
    assert not fight.attack("Ann", "Foe", "sword", dice=dice).events(events.Tested)


@pytest.mark.parametrize("monster", ["Flame Salamander", "Frost Salamander"])
@pytest.mark.parametrize("form", ["petrified", "transformed"])
def test_a_salamander_in_another_form_has_no_aura(monster, form):
    fight = against(monster)
    fight.give("Foe", form)
    assert "aura" not in fight.tick().referees_text
    fight.place("Foe", 10)
    fight.tick()
    assert fight["Ann"].hp == 60


def test_nobody_meets_the_gaze_of_an_invisible_medusa():
    fight = against("Medusa")
    fight.give("Foe", "invisible")
    assert not fight.attack("Ann", "Foe", "sword", dice=[MISS]).events(events.Tested)


def test_a_silenced_shrieker_draws_no_monster():
    fight = against("Shrieker")
    fight.give("Foe", "silenced")
    with pytest.raises(Refusal, match="Silenced"):
        fight.use("Foe", "shriek")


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


def test_light_does_not_blind_a_shrew():
    fight = against("Giant Shrew")
    fight.cast("Ann", "light (cleric)", "Foe", dice=[1])
    assert fight.has("Foe") == []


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


@pytest.mark.parametrize("monster", ["Troll", "Thoul"])
def test_a_monster_regenerates_only_in_its_own_form(monster):
    fight = against(monster)
    fight.damage("Foe", 7)
    fight.give("Foe", "transformed")
    wait(fight, 6)
    assert fight["Foe"].hp == 23
    fight.lift("Foe", "transformed")
    wait(fight, 1)
    assert fight["Foe"].hp > 23


@pytest.mark.parametrize(("monster", "power"), [("Red Dragon", "breath"), ("Shrieker", "shriek")])
def test_a_transformed_monster_cannot_use_its_powers(monster, power):
    fight = against(monster)
    fight.give("Foe", "transformed")
    with pytest.raises(Refusal, match=r"cannot use|has no ability"):
        fight.use("Foe", power, "Ann")


def test_death_gives_a_transformed_troll_its_powers_back():
    fight = against("Troll")
    fight.give("Foe", "transformed")
    fight.damage("Foe", 30, dice=[1, 1])
    wait(fight, 3)
    assert "dead" not in fight.has("Foe")
