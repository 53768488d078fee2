"""What becomes of a weapon that is let fall, with gear and without."""

import pytest

from bot.engine.actions.controls.open_panel import OpenPanel
from bot.engine.actions.gear.add import AddGear
from bot.engine.actions.gear.take import Take
from bot.engine.model import events as ev
from bot.engine.refusal import Refusal
from bot.engine.views.panels import PanelId
from tests.support.fight import Fight
from tests.support.gear import GearFight
from tests.support.refusals import refused


@pytest.fixture
def shootout():
    fight = Fight("striker")
    fight.join("Ann", hp=30, ac=12, weapon="rifle, javelin, knife")
    fight.add("Drone", hp=60, ac=11)
    return fight


def faint(fight):
    fight.give("Ann", "unconscious")
    fight.lift("Ann", "unconscious")


def test_what_was_thrown_is_not_dropped_as_well(shootout):
    shootout.attack("Ann", "Drone", "javelin", dice=[2])
    faint(shootout)
    assert shootout["Ann"].lacks == ("rifle",)


def test_the_usual_weapon_needs_no_excuse_once_another_is_dropped(shootout):
    shootout.attack("Ann", "Drone", "knife", dice=[2])
    faint(shootout)
    (shot,) = shootout.attack("Ann", "Drone", dice=[2]).events(ev.Attacked)
    assert shot.weapon == "rifle" and all(each.does != "forbid" for each in shot.reasons)


@pytest.mark.parametrize("weapon", [None, "rifle"])
def test_a_dropped_weapon_is_picked_up_as_an_act(shootout, weapon):
    faint(shootout)
    with refused("Press Act"):
        shootout.attack("Ann", "Drone", "rifle")
    shootout.act("Ann", "pick-up", weapon=weapon)
    assert (shootout["Ann"].lacks, shootout.encounter.ground) == ((), ())


@pytest.mark.parametrize("state", ["dead", "unconscious"])
@pytest.mark.parametrize("with_gear", [False, True])
def test_the_fallen_are_not_said_to_gather(shootout, state, with_gear):
    if with_gear:
        shootout.do(AddGear("rifle", "Ann"))
    shootout.give("Ann", "unconscious")
    shootout.give("Ann", state)
    assert shootout.encounter.ground
    assert not shootout.end().events(ev.GearChanged)


def test_one_who_would_punch_is_asked_and_a_group_picks_up_unasked(shootout):
    shootout.add("Merc", count=2, hp=9, attacks="rifle")
    shootout.give("Merc 1, Merc 2", "unconscious")
    shootout.lift("Merc 1, Merc 2", "unconscious")
    shootout.lift("Merc 1, Merc 2", "prone")
    alone = shootout.attack("Merc 1", "Ann", dice=[2], pick="Pick up")
    shootout.undo()
    both = shootout.attack("Merc 1, Merc 2", "Ann", dice=[2, 2])
    shots = [*alone.events(ev.Attacked), *both.events(ev.Attacked)]
    assert ([shot.weapon for shot in shots], shootout.encounter.ground) == (["rifle"] * 3, ())


@pytest.mark.parametrize("with_gear", [False, True])
def test_a_wrestler_who_would_punch_is_asked_about_her_knife(shootout, with_gear):
    if with_gear:
        shootout.do(AddGear("rifle, knife", "Ann"))
    shootout.give("Drone", "grappled", source="Ann")
    shootout.attack("Ann", "Drone", dice=[2])
    faint(shootout)
    (stab,) = shootout.attack("Ann", "Drone", dice=[2, 2], pick="Pick up").events(ev.Attacked)
    assert (stab.weapon, shootout.encounter.ground) == ("dagger", ())


def test_a_weapon_that_is_back_in_hand_needs_no_excuse_for_one_that_was_thrown(shootout):
    shootout.do(AddGear("rifle, knife", "Ann"))
    faint(shootout)
    shootout.lift("Ann", "prone")
    shootout.attack("Ann", "Drone", "knife", kind="thrown", dice=[2])
    shootout.do(Take("rifle", "Ann"))
    (shot,) = shootout.attack("Ann", "Drone", dice=[2]).events(ev.Attacked)
    assert shot.weapon == "rifle" and all(each.does != "forbid" for each in shot.reasons)


def test_a_weapon_that_was_gripped_in_both_hands_is_dropped():
    fight = Fight("5e")
    fight.join("Ann", hp=30, ac=12, weapon="longbow, longsword")
    fight.add("Orc", hp=60, ac=11)
    fight.attack("Ann", "Orc", "two-handed longsword", dice=[2])
    faint(fight)
    assert fight["Ann"].lacks == ("longsword",)
    with refused("Ann has no two-handed longsword"):
        fight.attack("Ann", "Orc", "two-handed longsword")


def test_one_who_is_out_cold_is_not_sent_to_pick_her_weapon_up(shootout):
    shootout.give("Ann", "unconscious")
    with refused("Unconscious"):
        shootout.attack("Ann", "Drone", "rifle")
    shootout.lift("Ann", "unconscious")
    with refused("on the ground"):
        shootout.attack("Ann", "Drone", "rifle")


def test_neither_the_panel_nor_a_bare_attack_spends_a_grenade_for_a_gun_in_reach():
    fight = Fight("striker")
    fight.join("Ann", hp=30, weapon="pistol")
    fight.do(AddGear("pistol, dagger, 2 grenades", "Ann"))
    fight.add("Drone", hp=60, ac=11, distance=60)
    faint(fight)
    fight.lift("Ann", "prone")
    now = fight.encounter
    assert fight.do(OpenPanel(PanelId(now.number)), by="Ann").weapon.name == "dagger"
    (shot,) = fight.attack("Ann", "Drone", dice=[2], pick="Pick up").events(ev.Attacked)
    assert shot.weapon == "pistol"


def test_taking_all_goes_by_the_nearest_weapon_even_on_a_body(shootout):
    for name, weapon, feet in (("Boss", "revolver", 30), ("Merc", "shotgun", 50)):
        shootout.add(name, hp=5, attacks=weapon, distance=feet)
    shootout.give("Merc", "unconscious")
    shootout.damage("Boss", 9)
    with refused("30 ft from Ann"):
        shootout.do(Take("all", "Ann"))
    shootout.place("Ann", "Boss")
    assert "takes a revolver" in shootout.do(Take("all", "Ann"))


def test_a_second_dagger_is_the_usual_weapon_though_something_else_has_run_out(camp):
    camp.gain("Ann", "2 daggers, oil")
    camp.add("Orc", hp=90, ac=12)
    camp.hand("Ann", "oil", "Bo")
    camp.attack("Ann", "Orc", weapon="dagger", kind="thrown", dice=[2])
    assert "no dagger in hand" not in camp.attack("Ann", "Orc", dice=[2])


def test_taking_all_leaves_a_weapon_that_has_no_name(camp):
    camp.add("Gnoll", hp=5)
    camp.damage("Gnoll", 9)
    with refused("have nothing"):
        camp.take("Ann", "all")
    camp.take("Ann", "weapon")
    assert camp.owns("Ann") == {"weapon": 1}


def test_gathering_its_own_weapon_changes_neither_its_counters_nor_its_usual_one(shootout):
    shootout.counter("Ann", "magazines", set="2")
    shootout.attack("Ann", "Drone", "knife", dice=[2])
    faint(shootout)
    shootout.end()
    shootout.start(party=True)
    shootout.add("Drone", hp=60, ac=11)
    (shot,) = shootout.attack("Ann", "Drone", dice=[2]).events(ev.Attacked)
    assert (shot.weapon, shootout["Ann"].counters) == ("rifle", {"magazines": 2})


def test_a_thrown_weapon_that_the_book_does_not_list_is_said_to_be_on_the_ground():
    fight = Fight()
    fight.join("Ann", hp=30)
    fight.add("Orc", hp=20, ac=15, distance=20)
    fight.do(AddGear("chakram 1d6 thrown", "Ann"))
    fight.attack("Ann", "Orc", "chakram", dice=[2])
    with refused("Ann's chakram is on the ground"):
        fight.attack("Ann", "Orc", "chakram")


def test_a_dead_foes_weapon_is_taken_once_after_the_encounter_has_ended():
    table = GearFight("striker")
    table.join("Ann", hp=9)
    table.add("Gunman", hp=5, attacks="rifle")
    table.add("Boss", hp=5, attacks="smg")
    table.damage("Gunman", 5)
    table.end()
    assert "takes a rifle from Gunman" in table.do(Take("rifle"), by="Ann")
    for gone in ("rifle", "smg"):
        with pytest.raises(Refusal, match="have no"):
            table.do(Take(gone), by="Ann")
    table.undo()
    assert "takes a rifle" in table.do(Take("rifle"), by="Ann")
    table.start(party=True)
    assert [actor.name for actor in table.encounter.actors.values()] == ["Ann"]
    assert list(table.owns("Ann").values()) == [1]
