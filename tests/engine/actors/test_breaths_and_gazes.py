"""Powers that need no hit: breaths, gazes, songs and auras."""

import pytest

from bot.engine.actions.controls.deeds import deeds_of
from bot.engine.model import events
from bot.engine.refusal import Refusal
from bot.engine.views.panels import key_of
from tests.engine.actors.rig import FAIL, HIT, MISS, PASS, against, wait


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


def test_a_salamanders_aura_needs_no_roll_to_hit():
    fight = against("Flame Salamander")
    fight.add("Fire Giant", hp=50)
    fight.use("Foe", "heat aura", "Ann, Fire Giant", dice=[5])
    assert (fight["Ann"].hp, fight["Fire Giant"].hp) == (55, 50)


def test_a_mummys_terror_ends_for_all_when_it_attacks_anyone():
    fight = against("Mummy")
    fight.add("Orc", hp=4)
    fight.use("Foe", "terror", "Ann, Bo", dice=[FAIL, PASS])
    fight.attack("Orc", "Ann", "long bow", dice=[MISS])
    assert fight.has("Ann") == ["terrified"]
    fight.attack("Foe", "Bo", dice=[MISS])
    assert fight.has("Ann") == []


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


def test_the_panel_offers_to_avert_the_eyes_only_with_a_gazer_in_sight(delvers):
    def offered():
        deeds = deeds_of(delvers.context(by="Ann"), delvers["Ann"])
        return [deed for deed in deeds if deed.option.key == key_of("use Avert Eyes")]

    delvers.add("Basilisk", hp=20, hidden=True)
    assert not offered()
    delvers.edit("Basilisk", hidden=False)
    (deed,) = offered()
    delvers.do(deed.command(), by="Ann")
    assert (delvers.has("Ann"), offered()) == (["averting eyes"], [])
