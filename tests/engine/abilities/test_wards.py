"""The OSE spells that protect or strengthen their bearer."""

import pytest

from bot.engine.model import events
from bot.engine.refusal import Refusal
from tests.engine.abilities.rig import (
    assert_not_cast,
    fight_with,
    hits,
    needs,
    passes,
)


@pytest.mark.parametrize(("condition", "face", "damage"), [("blessed", 12, 5), ("blighted", 14, 3)])
def test_bless_and_blight_move_attacks_and_damage_by_one(condition, face, damage):
    fight = fight_with("Orc")
    fight.give("Bo", condition)
    assert needs(fight, "Bo", "Orc") == face
    fight.attack("Bo", "Orc", "sword", dice=[face, 4])
    assert fight["Orc"].hp == 50 - damage


@pytest.mark.parametrize(("condition", "holds_on"), [("blessed", 7), ("blighted", 5)])
def test_bless_and_blight_move_morale_by_one(condition, holds_on):
    fight = fight_with("Orc")  # morale 6
    fight.give("Orc", condition)
    checks = [
        fight.check("Orc", "morale", dice=[2, total - 2]) for total in (holds_on, holds_on + 1)
    ]
    assert [said.events(events.Tested)[0].passed for said in checks] == [True, False]


def test_the_shield_spell_is_better_against_missiles():
    fight = fight_with("Orc")
    fight.cast("Mab", "shield")
    assert [needs(fight, "Orc", "Mab", weapon) for weapon in ("sword", "short bow")] == [15, 17]


def test_protection_from_evil_is_worth_one_until_it_is_toggled():
    fight = fight_with("Orc")
    fight.cast("Cleo", "protection from evil")
    assert needs(fight, "Orc", "Cleo") == 13
    assert [passes(fight, "Cleo", "death", face) for face in (4, 5)] == [False, True]
    fight.toggle("Cleo", "protected from evil")
    assert needs(fight, "Orc", "Cleo") == 12


def test_an_enchanted_creature_is_kept_off_until_one_of_the_warded_closes_with_it():
    fight = fight_with("Gargoyle")
    fight.cast("Cleo", "protection from evil 10' radius", "Bo")
    fight.attack("Bo", "Gargoyle", "short bow", dice=[2])
    with pytest.raises(Refusal):
        fight.attack("Gargoyle", "Cleo", "sword")
    fight.attack("Bo", "Gargoyle", "sword", dice=[2])
    assert hits(fight, "Gargoyle", "Cleo", 19)


def test_a_broken_ward_is_one_casters_and_one_castings():
    fight = fight_with("Gargoyle")
    for caster in ("Cleo", "Mab"):
        fight.cast(caster, "protection from evil")
    fight.attack("Cleo", "Gargoyle", "sword", dice=[2])
    assert hits(fight, "Gargoyle", "Cleo", 19)
    with pytest.raises(Refusal, match="Mab is Protected from Evil"):
        fight.attack("Gargoyle", "Mab", "sword")
    fight.attack("Mab", "Gargoyle", "dagger", dice=[2])
    fight.lift("Cleo", "protected from evil")
    fight.cast("Cleo", "protection from evil")
    with pytest.raises(Refusal, match="Cleo is Protected from Evil"):
        fight.attack("Gargoyle", "Cleo", "sword")
    assert hits(fight, "Gargoyle", "Mab", 19)


def test_a_crowd_can_be_warded_at_once():
    fight = fight_with("Gargoyle")
    fight.add("Orc", count=100, hp=5)
    assert "too long" not in fight.give("foes", "protected from evil").referees_text


def test_closing_to_melee_breaks_every_ward_that_the_attacker_is_under():
    fight = fight_with("Gargoyle")
    for caster in ("Cleo", "Mab"):
        fight.cast(caster, "protection from evil 10' radius", "Bo")
    fight.attack("Bo", "Gargoyle", "sword", dice=[2])
    assert all(hits(fight, "Gargoyle", name, 19) for name in ("Bo", "Cleo", "Mab"))


def test_protection_from_normal_missiles_stops_arrows_but_not_swords_or_boulders():
    fight = fight_with("Orc", "Stone Giant")
    fight.cast("Mab", "protection from normal missiles", "Bo")
    fight.attack("Orc", "Bo", "short bow")
    assert fight["Bo"].hp == 50
    assert hits(fight, "Orc", "Bo", 12)
    assert hits(fight, "Stone Giant", "Bo", 12, "boulder")


def test_each_attack_takes_a_mirror_image_in_place_of_the_caster():
    fight = fight_with("Orc")
    fight.cast("Mab", "mirror image", dice=[2])
    for left in (["mirror images"], []):
        fight.attack("Orc", "Mab", "sword")
        assert (fight["Mab"].hp, fight.has("Mab")) == (30, left)
    assert hits(fight, "Orc", "Mab", 10)


def test_invisibility_ends_with_an_attack_or_a_spell_but_not_with_a_move():
    fight = fight_with("Orc")
    fight.cast("Mab", "invisibility 10' radius", "Mab, Bo, Cleo")
    fight.attack("Bo", "Orc", "sword", dice=[2])
    fight.cast("Mab", "knock")
    fight.act("Cleo", "move")
    assert [fight.has(name) for name in ("Bo", "Mab", "Cleo")] == [[], [], ["invisible"]]


def test_striking_adds_a_die():
    fight = fight_with("Orc")
    fight.cast("Cleo", "striking", "Bo")
    fight.attack("Bo", "Orc", "sword", dice=[13, 8, 6])
    assert fight["Orc"].hp == 36


def test_striking_makes_the_whole_blow_magic():
    fight = fight_with("Gargoyle")
    fight.attack("Bo", "Gargoyle", "sword", dice=[19, 8])
    assert fight["Gargoyle"].hp == 50
    fight.cast("Cleo", "striking", "Bo")
    fight.attack("Bo", "Gargoyle", "sword", dice=[19, 8, 6])
    assert fight["Gargoyle"].hp == 36


def test_bless_adds_no_damage_on_top_of_striking():
    fight = fight_with("Orc")
    fight.cast("Cleo", "striking", "Bo")
    fight.cast("Cleo", "bless", "Bo")
    said = fight.attack("Bo", "Orc", "sword", dice=[12, 8, 6])
    assert fight["Orc"].hp == 36
    reasons = said.events(events.Attacked)[0].reasons
    assert [(r.does, r.label) for r in reasons] == [("bonus", "Blessed"), ("damage", "Striking")]


def test_a_circle_of_protection_wards_each_creature_once():
    fight = fight_with()
    said = fight.cast("Cleo", "protection from evil 10' radius", pick="All")
    assert [event.who.name for event in said.events(events.Gained)] == ["Cleo", "Mab", "Bo"]


def test_a_grown_animal_deals_double_damage():
    fight = fight_with("Wolf")
    fight.cast("Cleo", "growth of animal", "Wolf")
    fight.attack("Wolf", "Bo", dice=[19, 4])
    assert fight["Bo"].hp == 42


def test_resist_fire_adds_two_to_saves_against_fire_alone():
    fight = fight_with()
    fight.cast("Cleo", "resist fire", "Bo")
    fight.cast("Mab", "lightning bolt", "Bo", level=1, dice=[14, 6])
    assert fight["Bo"].hp == 44
    fight.cast("Mab", "fire ball", "Bo", level=1, dice=[14, 6])
    assert fight["Bo"].hp == 42


def test_an_anti_magic_shell_stops_spells_but_not_swords():
    fight = fight_with("Orc")
    fight.cast("Mab", "anti-magic shell")
    assert_not_cast(fight, "Cleo", "bless", "Mab")
    assert hits(fight, "Orc", "Mab", 10)
    fight.attack("Orc", "Mab", "magic sword 1d8", dice=[19, 4])
    assert fight["Mab"].hp == 26


def test_resist_cold_adds_two_to_saves_against_cold_alone():
    fight = fight_with("White Dragon")
    fight.cast("Cleo", "resist cold", "Bo")
    assert not passes(fight, "Bo", "breath", 13)
    fight.use("White Dragon", "breath", "Bo", dice=[13])
    assert fight["Bo"].hp == 49 - 25


def test_resist_fire_takes_one_from_each_die_of_a_shared_roll_for_its_bearer_alone():
    fight = fight_with("Orc")
    fight.cast("Cleo", "resist fire", "Bo")
    said = fight.cast("Mab", "fire ball", "Bo, Orc", level=3, dice=[1, 2, 6, 2, 2])
    assert (fight["Bo"].hp, fight["Orc"].hp) == (50 - (1 + 1 + 5), 50 - 9)
    assert "-1 on each die" in said
    fight.reroll(said, which=1, dice=[20])
    assert fight["Bo"].hp == 50 - 7 // 2
    fight.reroll(said, which=0, dice=[5, 5, 5])
    assert (fight["Bo"].hp, fight["Orc"].hp) == (50 - 12 // 2, 50 - 15)


@pytest.mark.parametrize(
    ("amount", "type", "dice", "lost"),
    [
        ("2d6", "magic cold", [1, 4], 4),
        ("2d6", "cold", [1, 4], 0),
        ("2d6", "fire", [1, 4], 5),
        ("1d8 + 1d6[magic cold]", None, [5, 5], 9),
        ("9", "magic cold", [], 9),
    ],
)
def test_resist_cold_lowers_only_the_dice_of_cold(amount, type, dice, lost):
    fight = fight_with()
    fight.cast("Cleo", "resist cold", "Bo")
    fight.damage("Bo", amount, type, dice=dice)
    assert fight["Bo"].hp == 50 - lost


def test_a_flammable_monster_takes_one_more_from_each_die_of_fire():
    fight = fight_with("Wood Golem")
    fight.attack("Bo", "Wood Golem", damage="2d4[magic fire]", dice=[20, 4, 1])
    assert fight["Wood Golem"].hp == 50 - 7


def test_haste_gives_two_attacks_a_round_at_one_target_or_one_at_each_of_two():
    fight = fight_with("Orc", "Ogre")
    fight.cast("Mab", "haste", "Bo")
    assert "Twice: Bo is Hasted" in fight.attack("Bo", "Orc", "sword", dice=[20, 3, 20, 4])
    fight.tick()
    fight.attack("Bo", "Orc, Ogre", "sword", dice=[20, 1, 20, 2])
    assert (fight["Orc"].hp, fight["Ogre"].hp) == (42, 48)


def test_a_hasted_attack_that_kills_leaves_the_second_for_another_target():
    fight = fight_with("Orc", "Ogre")
    fight.cast("Mab", "haste", "Bo")
    fight.damage("Orc", 49)
    fight.attack("Bo", "Orc", "sword", dice=[20, 3])
    fight.attack("Bo", "Ogre", "sword", dice=[20, 3])
    assert (fight["Orc"].hp, fight["Ogre"].hp) == (0, 47)


def test_resist_fire_stops_oil_and_burning_but_not_a_monsters_own_fire():
    fight = fight_with("Orc", "Chimera", "Flame Salamander")
    fight.ignite("Bo")
    fight.cast("Cleo", "resist fire", "Bo")
    fight.attack("Orc", "Bo", "burning oil", dice=[20, 8])
    fight.burn_now("Bo", dice=[6, 3])
    assert fight["Bo"].hp == 50
    fight.use("Chimera", "breath", "Bo", dice=[2, 4, 4, 4])
    assert fight["Bo"].hp == 50 - 9
    fight.use("Flame Salamander", "heat aura", "Bo", dice=[5])
    assert fight["Bo"].hp == 41 - 4
    fight.save("Bo", "breath", damage="7 fire", dice=[2])
    assert fight["Bo"].hp == 37 - 7
