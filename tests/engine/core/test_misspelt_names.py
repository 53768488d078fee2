"""Names that are cut short or misspelt, and refusals that must say what to do instead."""

import pytest

from bot.engine.actions.characters.save_ability import SaveAbility
from bot.engine.actions.controls.open_panel import OpenPanel
from bot.engine.actions.controls.post_buttons import PressAllAttack
from bot.engine.model.events import Remark, Warned
from bot.engine.refusal import Question, Refusal
from bot.engine.views.panels import PanelId
from tests.support.fight import STRANGER, Fight, Seeded
from tests.support.refusals import refused


def table(rules="ose", **numbers):
    fight = Fight(rules)
    fight.join("Ann", hp=90, ac=12, **numbers)
    fight.add("Blob", hp=90, ac=10)
    return fight


def panel(fight):
    return OpenPanel(PanelId(fight.encounter.number, fight.encounter.turn_id, fight["Ann"].id))


def test_a_referee_is_told_when_ac_keeps_the_bestiary_out():
    said = Fight().add("Ogre", hp=47, ac=17)
    assert said.events(Warned) and "bestiary" not in said


def test_a_slip_for_a_monster_is_queried_and_a_door_is_not():
    fight = Fight()
    with pytest.raises(Question):
        fight.add("gobiln", 2)
    fight.add("gobiln", 2, pick="Goblin", dice=[4, 4])
    fight.add("gobiln", pick="An object")
    for thing in ("Door", "Cart", "Boat", "Wagon", "Rope", "Table", "Tree", "Barrel", "Bridge"):
        fight.add(thing)
    assert (fight["Goblin 2"].hp, fight["gobiln"].hp) == (3, None)


def test_the_plural_of_a_monsters_short_name_is_queried():
    fight = Fight()
    with pytest.raises(Question):
        fight.add("wolves", 2)
    fight.add("wolves", 2, pick="Wolf", dice=[4, 4, 4, 4])
    assert fight["Wolf 2"].hp == 10


@pytest.mark.parametrize("counted", [False, True])
def test_a_refill_needs_a_maximum(counted):
    fight = table("striker")
    if counted:
        fight.counter("Ann", "ammo", set="0")
    with pytest.raises(Refusal, match="no maximum"):
        fight.use("Ann", "reload")


def test_an_empty_gun_points_to_what_fills_it():
    fight = table("striker", weapon="pistol")
    fight.counter("Ann", "ammo", max=6, set="0")
    with pytest.raises(Refusal, match=r"(?i)out of ammo. /use ability:reload"):
        fight.attack("Ann", "Blob")


def test_a_blind_characters_panel_rules_out_weapons_and_hostile_spells():
    fight = table(weapon="sword", spells="magic missile, shield")
    fight.give("Ann", "blind")
    shown = fight.do(panel(fight), by="Ann")
    assert {"sword", "Magic Missile"} <= {option.name for option in shown.ruled_out}
    assert "Shield" in [deed.name for deed in shown.deeds.items]
    assert [(foe.forbidden, foe.reasons) for foe in shown.foes] == [(True, ())]


def test_part_of_a_name_finds_the_only_weapon_or_spell_that_it_fits():
    fight = table(weapon="short bow")
    assert "short bow" in fight.attack("Ann", "Blob", weapon="bow", dice=[15, 3])
    fight.damage("Ann", 10)
    fight.cast("Ann", "cure light", dice=[3])
    assert fight["Ann"].hp == 84
    fight.edit("Ann", weapon="short bow, long bow")
    with pytest.raises(Refusal, match="Did you mean"):
        fight.attack("Ann", "Blob", weapon="bow")


@pytest.mark.parametrize(
    ("pick", "known"), [("Magic Missile", ("Sleep", "Magic Missile")), ("Leave", ("Sleep",))]
)
def test_a_misspelt_spell_is_queried(pick, known):
    assert table(spells="sleep, magic misile", pick=pick)["Ann"].sheet.spells == known


@pytest.mark.parametrize(
    ("rules", "typed", "weapons"),
    [
        ("ose", "longsword", ["sword"]),
        ("ose", "longsword +1", ["sword +1"]),
        ("ose", "sword and shield, sling & dagger", ["sword", "sling", "dagger"]),
        ("ose", "ball and chain 1d6", ["ball and chain"]),
        ("ose", "sling and stones 1d4", ["sling and stones"]),
        ("ose", "crossbow and bolts 1d6", ["crossbow and bolts"]),
        ("ose", "sword and shield 1d8", ["sword and shield"]),
        ("ose", "flail 1d6 and shield", ["flail"]),
        ("striker", "rifle and machete 1d8", ["rifle", "machete"]),
        ("striker", "machete 1d8 & rifle", ["machete", "rifle"]),
        ("striker", "baton 1d6 and taser 1d4 ranged", ["baton", "taser"]),
        ("striker", "knife", ["dagger"]),
        ("5e", "longsword and shield", ["longsword"]),
    ],
)
def test_weapons_as_people_list_them(rules, typed, weapons):
    assert [each.name for each in table(rules, weapon=typed)["Ann"].sheet.weapons] == weapons


def test_a_stranger_is_told_of_the_seat_only_while_it_is_empty():
    fight = Fight(start=False)
    fight.join("Zed", hp=5)
    with pytest.raises(Refusal, match="/encounter start"):
        fight.damage("Zed", 1)
    fight.start()
    with pytest.raises(Refusal, match=r"character in\.$"):
        fight.damage("Zed", 1, by=STRANGER)


def test_a_monsters_save_is_the_referees_to_reroll():
    fight = table(level=1)
    fight.edit("Blob", numbers="spells 15")
    said = fight.cast("Ann", "curse", "Blob", by="Ann", dice=Seeded(1))
    with pytest.raises(Refusal, match="Only the referee"):
        fight.reroll(said, by="Ann")


def test_a_spell_out_of_turn_is_marked():
    fight = table(level=1)
    fight.initiative(dice=[1, 6])
    marks = [fight.cast(name, "shield").events(Remark) for name in ("Ann", "Blob")]
    assert [[mark.what for mark in each] for each in marks] == [["out of turn"], []]


def test_a_saved_spell_points_to_cast():
    assert "/cast" in table().look(SaveAbility("Mend", heal="1", spell=True))


def test_a_grappled_attacker_is_told_what_would_work():
    fight = table(weapon="sword")
    fight.give("Ann", "grappled", source="Blob")
    with pytest.raises(Refusal, match="Small or natural"):
        fight.attack("Ann", "Blob", weapon="sword")


def test_all_attack_leaves_out_one_who_has_used_an_ability():
    fight = table()
    fight.add("Ooze", hp=9, ac=10)
    fight.cast("Blob", "shield")
    now = fight.encounter
    fight.do(PressAllAttack(now.number, now.turn_id, fight["Blob"].id), dice=[2])
    assert fight["Ooze"].last_target and not fight["Blob"].last_target


def test_a_listed_weapon_with_a_rider_keeps_its_modifier_unless_dice_are_typed():
    fight = table("5e", weapon="longsword + shiny", numbers="strength 16")
    fight.attack("Ann", "Blob", dice=[15, 4])
    assert fight["Blob"].hp == 90 - 7
    fight.attack("Ann", "Blob", damage="1d8", dice=[15, 4])
    assert fight["Blob"].hp == 90 - 7 - 4


def test_an_unknown_spell_or_class_names_the_book_by_its_title():
    fight = table()
    with pytest.raises(Refusal, match=r"^Old-School Essentials has no spell called"):
        fight.cast("Ann", "magic missle")
    with pytest.raises(Refusal, match=r"^Old-School Essentials has no class called"):
        fight.join("Zed", class_name="plumber")


def goblins_and_friends():
    fight = Fight()
    fight.join("Ann", hp=9)
    fight.join("Bo", hp=9)
    for name, count in (("Goblin", 3), ("Ogre", 1), ("Rock and Roller", 1), ("Dark Elf", 1)):
        fight.add(name, count, hp=9)
    return fight


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ann and Bo", "Ann, Bo"),
        ("Ann & Bo.", "Ann, Bo"),
        ("party.", "Ann, Bo"),
        ("@Ann", "Ann"),
        ("“Ann”", "Ann"),
        ("the ogre", "Ogre"),
        ("goblin #2", "Goblin 2"),
        ("goblins 1-2", "Goblin 1, Goblin 2"),
        ("goblins 1, 2, and 3", "Goblin 1, Goblin 2, Goblin 3"),
        ("Ann, rock and roller", "Ann, Rock and Roller"),
    ],
)
def test_a_list_of_names_may_be_written_as_a_phrase(typed, meant):
    fight = goblins_and_friends()
    fight.damage(typed, 1)
    assert ", ".join(a.name for a in fight.encounter.actors.values() if a.hp == 8) == meant


@pytest.mark.parametrize(
    ("typed", "source"),
    [("the ogre", "Ogre"), ("ogre.", "Ogre"), ("the dark", "the dark"), ("none", "")],
)
def test_a_source_is_an_actor_only_if_all_of_its_name_follows_the(typed, source):
    fight = goblins_and_friends()
    fight.give("Ann", "Blind", source=typed)
    assert fight["Ann"].conditions[0].source == source


@pytest.mark.parametrize("typed", ["foe", "Foes."])
def test_another_spelling_of_a_side_makes_no_new_side(typed):
    fight = goblins_and_friends()
    fight.add("Orc.", hp=4, side=typed)
    assert fight["Orc"].side == "foes"


def test_a_slip_of_a_side_is_asked_about():
    with pytest.raises(Question, match="No side is called “paty”"):
        goblins_and_friends().add("Orc", hp=4, side="paty")


def test_a_whole_name_wins_and_a_start_that_fits_several_is_refused():
    table = Fight()
    table.join("Annette")
    table.join("Ann", hp=5)
    table.add("Goblin", 2, hp=3)
    table.damage("ann", 1)
    assert table["Ann"].hp == 4
    with refused("Did you mean Goblin 1 or Goblin 2?"):
        table.damage("gob", 1)


@pytest.mark.parametrize(
    ("skill", "option"),
    [("stealth adv", "edge"), ("stealth +5", "bonus"), ("agility vs 12", "vs")],
)
def test_an_option_inside_a_skill_makes_no_new_skill(skill, option):
    fight = Fight("striker")
    fight.join("Ann", hp=9)
    with pytest.raises(Refusal, match=f"Use the {option} option"):
        fight.check("Ann", skill)


@pytest.mark.parametrize("typed", ["2 orcs", "two orcs.", "Orc x2"])
def test_a_number_beside_a_monsters_name_is_its_count(typed):
    fight = Fight()
    fight.add(typed, hp=4)
    assert [actor.name for actor in fight.encounter.actors.values()] == ["Orc 1", "Orc 2"]


def test_a_newcomer_who_is_a_target_is_added_under_the_name_typed():
    fight = Fight()
    fight.give("2 orcs", "Blind", pick="Add")
    assert fight.has("2 orcs") == ["blind"]
