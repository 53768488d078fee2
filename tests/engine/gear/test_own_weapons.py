"""A weapon on a sheet and the thing of its name are one, in whatever hands."""

import pytest

from bot.engine.actions.combat.armoury import arms_of, weapons_to_suggest
from bot.engine.actions.gear.trade import Buy
from bot.engine.actions.treasure.loot import AddLoot
from bot.engine.model import events as ev
from bot.engine.refusal import Refusal
from tests.support.gear import GearFight
from tests.support.refusals import refused


@pytest.fixture
def squad():
    fight = GearFight("striker")
    fight.join("Ann", hp=60, weapon="rifle 2d6, knife 1d6+3, laser rifle 2d8, blade 1d4")
    fight.join("Bo", hp=60, weapon="pistol")
    fight.add("Raider", hp=700, ac=2)
    return fight


def damage(fight, name, weapon, *faces):
    said = fight.attack(name, "Raider", weapon=weapon, dice=[15, *faces])
    return said.events(ev.Attacked)[0].harm.amount


@pytest.mark.parametrize(
    ("weapon", "faces", "total"),
    [
        ("rifle", (1, 2), 3),
        ("knife", (6,), 9),
        ("laser rifle", (8, 8), 16),
        ("blade", (1,), 1),
    ],
)
def test_it_keeps_its_dice_when_it_is_handed_over(squad, weapon, faces, total):
    assert "not in the book" not in squad.gain("Ann", weapon)
    assert squad.owns("Ann") == {weapon: 1}
    squad.hand("Ann", weapon, "Bo")
    assert (squad.owns("Ann"), squad["Ann"].lacks) == ({}, (weapon,))
    assert damage(squad, "Bo", weapon, *faces) == total


@pytest.mark.parametrize("at_once", [True, False])
def test_two_that_are_given_back_are_still_two(squad, at_once):
    squad.gain("Ann", "knife x2")
    squad.hand("Ann", "knife x2", "Bo")
    for items in ["knife x2"] if at_once else ["knife", "knife"]:
        squad.hand("Bo", items, "Ann")
    assert (squad.owns("Ann"), squad.owns("Bo")) == ({"knife": 2}, {})


def test_a_weapon_with_the_books_dice_is_the_books(camp):
    camp.edit("Ann", weapon="sword 1d8")
    camp.gain("Ann", "sword")
    assert camp["Ann"].gear[0].weapon is None


def test_grenades_and_magazines_are_spent(squad):
    squad.gain("Bo", "pistol, grenades (2), magazines (1)")
    squad.counter("Bo", "ammo", max=1)
    damage(squad, "Bo", "pistol", 3)
    damage(squad, "Bo", "grenade 1d6", 3)
    squad.use("Bo", "reload")
    assert squad.owns("Bo") == {"pistol": 1, "grenade": 1}
    damage(squad, "Bo", "pistol", 3)
    with refused("out of magazines"):
        squad.use("Bo", "reload")


@pytest.mark.parametrize("name", ["rifle", "laser rifle"])
@pytest.mark.parametrize("first_typed", [None, "1d4"])
def test_it_keeps_dice_that_were_typed_after_it_was_added(squad, name, first_typed):
    squad.join("Cy", hp=9, weapon=first_typed and f"{name} {first_typed}")
    squad.gain("Cy", name)
    squad.edit("Cy", weapon=f"{name} 3d4")
    squad.hand("Cy", name, "Bo")
    assert damage(squad, "Bo", name, 1, 2, 3) == 6


@pytest.mark.parametrize(
    ("gun", "in_hand"),
    [
        ("sniper rifle 2d8", {"pistol"}),
        ("combat shotgun 3d6", {"pistol"}),
        ("laser pistol 1d8", {"laser pistol", "pistol"}),
    ],
)
def test_a_long_gun_of_ones_own_takes_both_hands(squad, gun, in_hand):
    squad.gain("Bo", f"{gun}, pistol")
    squad.attack("Bo", "Raider", weapon=gun, dice=[1])
    squad.attack("Bo", "Raider", weapon="pistol", dice=[1])
    assert {stack.name for stack in squad["Bo"].gear if stack.ready} == in_hand


@pytest.mark.parametrize("gun", ["laser rifle", "pulse gun 1d6", "zapper 1d6 ranged"])
def test_a_gun_of_ones_own_spends_ammo(squad, gun):
    squad.counter("Ann", "ammo", max=1)
    squad.attack("Ann", "Raider", weapon=gun, dice=[1])
    with refused("out of ammo"):
        squad.attack("Ann", "Raider", weapon=gun, dice=[1])


@pytest.mark.parametrize("weapon", ["heavy crossbow 1d8", "rifle butt 1d4", "blade"])
def test_what_is_no_gun_spends_no_ammo(squad, weapon):
    squad.counter("Ann", "ammo", max=1)
    squad.attack("Ann", "Raider", weapon=weapon, dice=[1])
    assert squad["Ann"].counters == {"ammo": 1}


@pytest.mark.parametrize("plain", [{}, {"grenade": 1}])
def test_a_grenade_of_ones_own_is_used_up_and_leaves_nothing_to_pick_up(squad, plain):
    squad.gain("Bo", ", ".join(["pistol", "2 plasma grenade 1d6", *plain]))
    damage(squad, "Bo", "plasma grenade", 3)
    assert squad.owns("Bo") == {"pistol": 1, "plasma grenade": 1, **plain}
    assert not squad.encounter.ground


def test_a_grenade_that_is_not_among_gear_spends_the_counter(squad):
    squad.counter("Raider", "grenades", max=1)
    squad.attack("Raider", "Ann", weapon="plasma grenade 1d6", dice=[15, 3])
    with refused("out of grenades"):
        squad.attack("Raider", "Ann", weapon="plasma grenade 1d6", dice=[15, 3])


@pytest.mark.parametrize("parting", ["thrown", "handed", "let fall"])
def test_one_that_was_in_its_gear_returns_to_its_gear(squad, parting):
    squad.gain("Ann", "knife")
    if parting == "thrown":
        squad.attack("Ann", "Raider", weapon="knife", kind="thrown", dice=[1])
    elif parting == "handed":
        squad.hand("Ann", "knife", "Bo")
    else:
        squad.ready("Ann", "knife")
        squad.give("Ann", "unconscious")
        squad.lift("Ann", "unconscious")
        squad.lift("Ann", "prone")
    assert squad.owns("Ann") == {}
    if parting == "handed":
        squad.hand("Bo", "knife", "Ann")
    else:
        squad.take("Ann", "knife")
    assert (squad.owns("Ann"), squad["Ann"].lacks) == ({"knife": 1}, ())
    assert damage(squad, "Ann", "knife", 6) == 9


@pytest.mark.parametrize(("gear", "after"), [("grenade", {}), ("knife", {"blade": 1})])
def test_one_that_only_its_sheet_listed_returns_there_until_weapons_are_gear(squad, gear, after):
    squad.gain("Ann", gear)
    squad.hand("Ann", f"{gear}, blade", "Bo")
    squad.hand("Bo", "blade", "Ann")
    assert squad.owns("Ann") == after
    assert damage(squad, "Ann", "blade", 4) == 4


@pytest.mark.parametrize("flask", ["molotov 2d4 fire", "firebomb 2d4 thrown ignites"])
def test_a_flask_of_ones_own_breaks_and_may_set_its_target_alight(squad, flask):
    name = flask.split()[0]
    squad.gain("Bo", f"pistol, 2 {flask}")
    said = squad.attack("Bo", "Raider", weapon=name, dice=[15, 1, 1])
    assert [offer.label for offer in said.events(ev.Offered)] == ["Ignite"]
    assert squad.owns("Bo") == {"pistol": 1, name: 1}
    assert not squad.encounter.ground


@pytest.mark.parametrize("weapon", ["mace", "Frostbrand 1d8"])
def test_one_who_hands_over_its_only_weapon_is_unarmed_whatever_that_was_called(fray, weapon):
    name = weapon.split()[0]
    fray.gain("Bo", weapon)
    fray.hand("Bo", name, "Ann")
    assert "fists" in fray.attack("Bo", "Orc", dice=[1])
    fray.hand("Ann", name, "Bo")
    assert name in fray.attack("Bo", "Orc", dice=[1])
    assert fray["Bo"].lacks == ()


@pytest.mark.parametrize("gear_first", [False, True])
@pytest.mark.parametrize("typed", ["Rapier +5 (1d8+4)", "Rapier +5 to hit 1d8+4"])
def test_a_bonus_to_hit_in_its_name_does_not_make_it_another_weapon(typed, gear_first):
    fight = GearFight("5e")
    fight.join("Ann", hp=20, weapon="dagger" if gear_first else typed)
    fight.add("Raider", hp=700, ac=15)
    fight.gain("Ann", "rapier")
    if gear_first:
        fight.edit("Ann", weapon=typed)
    said = fight.attack("Ann", "Raider", weapon="rapier", dice=[10, 3])
    assert said.events(ev.Attacked)[0].harm.amount == 7
    assert sum(fight.owns("Ann").values()) == 1


def test_a_bonus_to_hit_is_no_enchantment_among_gear():
    fight = GearFight("5e")
    fight.join("Ann", hp=20, weapon="Rapier +5 (1d8+4)")
    fight.join("Bo", hp=20)
    fight.add("Raider", hp=700, ac=2)
    fight.gain("Ann", "Rapier +5")
    fight.hand("Ann", "rapier", "Bo")
    assert damage(fight, "Bo", "rapier", 3) == 7


def test_one_that_is_bought_is_the_sheets_too():
    fight = GearFight("ose")
    fight.join("Ann", hp=20, weapon="Sword +4 (1d8+2)")
    fight.add("Raider", hp=700, ac=19)
    fight.gain("Ann", "10 gp")
    fight.do(Buy("sword", "Ann"))
    assert damage(fight, "Ann", "sword", 3) == 5


def grenadier(items):
    fight = GearFight("striker")
    for name in ("Ann", "Bo"):
        fight.join(name, hp=20)
    fight.gain("Ann", items)
    return fight


def test_an_attack_knows_a_weapon_by_the_names_that_gear_does():
    fight = grenadier("2 frag grenades")
    fight.add("Guard", hp=20, ac=15)
    fight.attack("Ann", "Guard", weapon="frag grenade", dice=[2])
    assert fight.owns("Ann") == {"grenade": 1}


def test_a_things_own_name_comes_before_the_books_alias():
    fight = grenadier("3 frag grenade 3d6, 2 grenades")
    fight.hand("Ann", "frag grenades", "Bo")
    assert (fight.owns("Ann"), fight.owns("Bo")) == ({"grenade": 2}, {"frag grenade": 3})


def test_a_sheets_grenade_that_is_handed_over_comes_out_of_its_supply():
    fight = GearFight("striker")
    fight.join("Ann", hp=20, weapon="frag grenade 3d6")
    fight.join("Bo", hp=20)
    fight.gain("Ann", "2 frag grenades")
    fight.hand("Ann", "frag grenade", "Bo")
    assert (fight.owns("Ann"), fight.owns("Bo")) == ({"grenade": 1}, {"grenade": 1})
    fight.add("Guard", hp=20, ac=10)
    fight.attack("Ann", "Guard", weapon="frag grenade", dice=[15, 1, 2, 3])
    assert (fight["Guard"].hp, fight.owns("Ann")) == (14, {})
    with pytest.raises(Refusal, match="has no"):
        fight.hand("Ann", "frag grenade", "Bo")


def test_a_comma_ends_what_a_weapons_hit_brings():
    fight = grenadier("taser 1d4 ranged + Stunned 1 round, handcuffs")
    assert fight.owns("Ann") == {"taser": 1, "handcuffs": 1}
    fight.add("Guard", hp=20, ac=10)
    assert "Guard is Stunned for 1 round" in fight.attack("Ann", "Guard", dice=[15, 2])


def test_an_effect_that_cannot_be_read_is_named_as_the_weapon_is_gained():
    fight = grenadier("10 gp")
    assert "“tickles” stays a note" in fight.gain("Ann", "whip 1d4 + tickles").referees_text
    assert "“stings” stays a note" in fight.buy("Ann", "cane 1d4 + stings 2 gp").referees_text
    assert "“hums” stays a note" in fight.do(AddLoot("rod 1d4 + hums")).referees_text


def test_it_keeps_its_dice_in_the_hands_of_one_whose_sheet_has_that_name(squad):
    squad.join("Cy", hp=9, weapon="rifle 1d4")
    squad.hand("Cy", "rifle", "Bo")
    squad.hand("Ann", "rifle", "Cy")
    assert damage(squad, "Cy", "rifle", 6, 6) == 12
    squad.edit("Cy", weapon="rifle 3d4")
    assert damage(squad, "Cy", "rifle", 1, 1, 1) == 3


def test_lending_a_weapon_to_one_who_has_its_like_costs_the_borrower_nothing(fray):
    fray.edit("Bo", weapon="sword")
    fray.hand("Ann", "sword", "Bo")
    fray.hand("Bo", "sword", "Ann")
    assert fray.attack("Bo", "Orc", dice=[1]).events(ev.Attacked)[0].weapon == "sword"


def test_parting_with_a_weapon_of_ones_own_brings_none_of_the_books(fray):
    fray.gain("Bo", "rope, Frostbrand 1d8")
    fray.drop("Bo", "Frostbrand")
    with refused("Bo has no mace"):
        fray.attack("Bo", "Orc", "mace")


def test_a_bow_from_the_sheet_needs_no_arrows_for_having_been_dropped(fray):
    fray.edit("Bo", weapon="long bow")
    fray.gain("Bo", "dagger")
    fray.drop("Bo", "long bow")
    fray.take("Bo", "long bow")
    assert fray.attack("Bo", "Orc", "long bow", dice=[1]).events(ev.Attacked)


def test_an_unrevealed_sword_is_the_sword_that_an_attack_names(fray):
    fray.gain("Bo", "mace")
    fray.gain("Orc", "sword +2", dice=[1])
    (stack,) = fray["Orc"].gear
    fray.hand("Orc", stack.look, "Bo")
    fray.attack("Bo", "Orc", "sword", dice=[10, 5])
    assert (fray["Orc"].hp, fray.holds("Bo")) == (83, {stack.look, "mace"})


@pytest.mark.parametrize("rules", ["ose", "striker", "5e"])
@pytest.mark.parametrize("limb", ["wing", "feelers", "pseudopod"])
def test_a_limb_is_no_thing_to_part_with(rules, limb):
    fight = GearFight(rules)
    fight.add("Horror", hp=9, attacks=f"{limb} 1d6")
    with refused("Horror has no"):
        fight.drop("Horror", limb)


def test_typing_one_weapon_brings_back_no_other(fray):
    fray.edit("Bo", attacks="mace")
    fray.hand("Bo", "mace", "Ann")
    fray.edit("Bo", weapon="dagger")
    with refused("Bo has no mace"):
        fray.attack("Bo", "Orc", "mace")


@pytest.mark.parametrize("typed", ["throwing knife", "throwing knives"])
def test_one_of_several_weapons_is_named_in_the_singular(squad, typed):
    assert "3 throwing knives" in squad.gain("Bo", "3 throwing knives 1d4")
    (throw,) = squad.attack("Bo", "Raider", weapon=typed, dice=[15, 2]).events(ev.Attacked)
    assert (throw.weapon, squad.owns("Bo")) == ("throwing knife", {"throwing knife": 2})


def test_a_flashbang_is_used_up_and_the_next_is_not_the_usual_weapon(squad):
    squad.gain("Bo", "2 flashbangs 1d4")
    squad.attack("Bo", "Raider", weapon="flashbang", dice=[15, 2])
    assert (squad.owns("Bo"), squad.encounter.ground) == ({"flashbang": 1}, ())
    (shot,) = squad.attack("Bo", "Raider", dice=[15, 2]).events(ev.Attacked)
    assert shot.weapon == "pistol"


def test_its_only_rifle_is_meant_before_the_books(squad):
    squad.join("Cy", hp=9, weapon="rifle butt 1d4, sniper rifle 2d8")
    assert damage(squad, "Cy", "rifle", 8, 8) == 16


def test_one_zip_tie_is_found_among_zip_ties(squad):
    squad.gain("Ann", "4 zip ties")
    squad.hand("Ann", "zip tie", "Bo")
    assert (squad.owns("Ann"), squad.owns("Bo")) == ({"zip ties": 3}, {"zip ties": 1})


def test_a_sheets_weapon_in_the_plural_is_the_one_that_is_counted(squad):
    squad.join("Cy", hp=9, weapon="pistol, molotovs 2d4 fire")
    squad.gain("Cy", "3 molotovs 2d4 fire")
    squad.attack("Cy", "Raider", weapon="molotov", dice=[15, 2, 2])
    assert squad.owns("Cy") == {"molotovs": 2}


@pytest.mark.parametrize("thing", ["molotov 2d4 fire", "star 2d4 thrown"])
def test_a_target_for_whom_nothing_is_left_to_throw_is_named(squad, thing):
    name = thing.split()[0]
    squad.add("Thug", hp=9, ac=2)
    squad.gain("Bo", thing)
    said = squad.attack("Bo", "Raider, Thug", weapon=name, dice=[15, 2, 2])
    assert f"Thug cannot be attacked: Bo is left with no {name}" in said
    assert squad["Thug"].hp == 9


def test_a_weapon_that_is_typed_as_two_handed_takes_both_hands(squad):
    squad.gain("Bo", "ram 1d10 two-handed, riot shield 1d4")
    with refused("all at once"):
        squad.ready("Bo", "ram, riot shield")
    assert "[two-handed]" not in squad.attack("Bo", "Raider", weapon="ram", dice=[15, 4])


def test_a_shield_that_the_book_lacks_is_refused_as_unknown_to_it(squad):
    squad.gain("Bo", "shield")
    with refused("what the book knows as held or worn"):
        squad.ready("Bo", "shield")


def test_more_of_a_carried_weapon_need_no_dice(squad):
    squad.gain("Bo", "3 molotovs 2d4 fire")
    assert "in the book" not in squad.gain("Bo", "2 molotovs")
    assert [(stack.name, stack.count) for stack in squad["Bo"].gear] == [("molotov", 5)]


@pytest.mark.parametrize("option", ["weapon", "gear"])
def test_of_two_weapons_of_one_name_either_can_be_chosen(option):
    fight, blades = GearFight("striker"), "blade 1d4, blade 2d6"
    fight.join("Ann", hp=9, weapon=blades if option == "weapon" else None)
    if option == "gear":
        fight.gain("Ann", blades)
    fight.add("Raider", hp=700, ac=2)
    assert {"blade 1d4", "blade 2d6"} <= set(weapons_to_suggest(fight.book, [fight["Ann"]]))
    for dice, faces in [("2d6", (5, 6)), ("1d4", (3,)), ("2d6", (1, 1))]:
        offered = arms_of(fight.context(), fight["Ann"]).values()
        (arms,) = (each for each in offered if each.routine[0].damage == dice)
        assert damage(fight, "Ann", arms.typed, *faces) == sum(faces)


def test_the_one_of_two_namesakes_that_is_thrown_is_the_one_that_goes():
    fight = GearFight("striker")
    fight.join("Ann", hp=9)
    fight.gain("Ann", "chakram 1d4 thrown, chakram 2d6 thrown")
    fight.add("Raider", hp=700, ac=2)
    damage(fight, "Ann", "chakram 2d6", 1, 1)
    assert [stack.weapon.damage for stack in fight["Ann"].gear] == ["1d4"]
