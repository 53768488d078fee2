"""What harms a monster, what it does to whoever strikes it, and which get up again."""

import pytest

from bot.engine.model import events
from bot.engine.refusal import Refusal
from tests.engine.actors.rig import FAIL, HIT, MISS, against, wait


def test_a_mummy_halves_a_blow_of_several_types_as_a_whole():
    fight = against("Mummy")
    fight.attack("Ann", "Foe", damage="1d6[fire]+1d6[magic]", dice=[20, 3, 5])
    assert fight["Foe"].hp == 30 - 4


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


def test_a_red_dragon_takes_half_of_a_fire_ball_with_no_roll():
    fight = against("Red Dragon")
    fight.cast("Bo", "fire ball", "Foe", dice=[6, 6, 6])
    assert fight["Foe"].hp == 21


@pytest.mark.parametrize("monster", ["Wight", "Gargoyle", "Wood Golem"])
def test_sleep_cannot_affect_the_sleepless(monster):
    fight = against(monster)
    with pytest.raises(Refusal):
        fight.cast("Bo", "sleep", "Foe")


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


def test_a_troll_that_fire_finishes_stays_dead():
    fight = against("Troll")
    fight.damage("Foe", 27)
    fight.attack("Ann", "Foe", "torch", dice=[20, 3])
    wait(fight, 20)
    assert (fight.has("Foe"), fight["Foe"].hp) == (["dead"], 0)


def test_a_hit_on_a_rust_monster_reminds_of_the_weapon_and_a_miss_does_not():
    fight = against("Rust Monster")
    assert not fight.attack("Ann", "Foe", "sword", dice=[MISS]).events(events.Reminded)
    assert fight.attack("Ann", "Foe", "sword", dice=[20, 1]).events(events.Reminded)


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


@pytest.mark.parametrize("monster", ["Basilisk", "Medusa", "Troglodyte", "Yellow Mould"])
@pytest.mark.parametrize("form", ["petrified", "transformed"])
def test_a_monster_in_another_form_is_safe_to_strike(monster, form):
    fight = against(monster)
    fight.give("Foe", form)
    dice = [MISS] * (form == "transformed")
    if monster == "Yellow Mould" and dice:
        dice = [2, 1]  # It has no armour class, so the damage is rolled unless the die shows 1.
    assert not fight.attack("Ann", "Foe", "sword", dice=dice).events(events.Tested)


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


def test_death_gives_a_transformed_troll_its_powers_back():
    fight = against("Troll")
    fight.give("Foe", "transformed")
    fight.damage("Foe", 30, dice=[1, 1])
    wait(fight, 3)
    assert "dead" not in fight.has("Foe")
